"""No output replaces the data that a study came from, wherever its folder has gone."""

import pytest

from medeval_gui import api

DATA = "id,truth,score\na,1,0.9\nb,0,0.2\n"


@pytest.fixture
def moved(tmp_path):
    """Saves a study of a data file, both within one folder, and then renames that folder."""

    def moved(data, study):
        for path in (data, study):
            (tmp_path / "old" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "old" / data).write_text(DATA)
        api.evaluate(tmp_path / "old" / data, truth="truth", score="score", save=tmp_path / "old" / study)
        folder = (tmp_path / "old").rename(tmp_path / "new")
        return folder / data, folder / study

    return moved


@pytest.mark.parametrize("output", ["--cases", "--thresholds", "--json", "--pdf"])
@pytest.mark.parametrize("places", [("d.csv", "s.medeval"), ("data/d.csv", "s.medeval"), ("a/d.csv", "b/s.medeval")])
def test_the_data_moved_with_the_study_and_have_grown_since(medeval, moved, places, output):
    data, study = moved(*places)
    data.write_text(DATA + "c,1,0.5\n")
    status, _, error = medeval("evaluate", study, output, data)
    assert status == 2 and "would overwrite" in error and data.read_text() == DATA + "c,1,0.5\n"


def test_renamed_data_are_known_by_their_content(medeval, moved, tmp_path):
    data, study = moved("d.csv", "s.medeval")
    data = data.rename(tmp_path / "renamed.csv")
    assert medeval("evaluate", study, "--cases", data)[0] == 2 and data.read_text() == DATA


def test_the_earlier_data_are_spared_when_the_study_is_applied(medeval, moved, write):
    data, study = moved("d.csv", "s.medeval")
    new = write("id,truth,score\nx,1,0.8\ny,0,0.3\n")
    assert medeval("evaluate", study, "--data", new, "--cases", data)[0] == 2 and data.read_text() == DATA


def test_another_list_is_still_written_again(medeval, moved):
    _, study = moved("d.csv", "s.medeval")
    assert [medeval("evaluate", study, "--cases", study.with_name("list.csv"))[0] for _ in range(2)] == [0, 0]
