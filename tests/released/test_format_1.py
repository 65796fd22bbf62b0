"""Commit b9de6e4 wrote `format_1/`: studies, the JSON that it gave for each, and settings. They never change."""

import json
import re
import shutil
import zipfile

import pytest
from PySide6.QtCore import QSettings

from medeval_gui import api
from medeval_gui.ui.shell.settings import Settings, load_settings
from tests.released.outputs import differences, document, folder_of_tables, report_lines
from tests.released.studies import HERE

SAVED = sorted((HERE / "format_1").glob("*.medeval"))
DOUBTFUL = HERE / "format_1" / "doubtful" / "units_and_ids.medeval"
"""Its score and its filter mix units, and its patient ids are rounded. Each would stop a new study."""
BRACKETED = DOUBTFUL.with_stem("brackets")
"""It left out scores such as `tensor(0.9)` and ages such as `[45]`, which a new study reads."""
CORRECTED = {
    r"/(net_benefit|areas/\w+|at_target/\w+)/(lower|upper|method) ": "these intervals covered too seldom",
    r"/change/differences/\w+/(lower|upper|note) ": "one returning patient removed every interval",
    r"/change/then/metrics/\w+/(lower|upper|method) ": "one study had two intervals for one measure",
    r"^models_on_new_data.*/(threshold_origin|prespecified|exploratory) ": "few returning patients withdrew a claim",
    r"^findings_on_new_data.*/(threshold_origin|prespecified|exploratory) ": "likewise",
    r"/thresholds_meeting_goals/": "goals were met too easily",
    r"/comparisons/\d/\w+/(lower|upper|p|p_adjusted|caveat|non_inferior) ": "differences were claimed too easily",
    r"/models/2/group_tests/site/auc/": "a yes-or-no call had a test of its AUC",
    r"^pooled.*/over_time/periods/": "a pooled patient's period came from the row that the score chose",
}
"""Where that commit was wrong, and how."""


@pytest.mark.parametrize("path", [*SAVED, DOUBTFUL, BRACKETED], ids=lambda path: path.stem)
def test_a_study_gives_what_it_gave(path):
    then, now = json.loads(path.with_suffix(".json").read_bytes()), api.evaluate(path)
    lost = {each["code"] for each in then.pop("notices")} - {each["code"] for each in now["notices"]}
    assert lost <= {"earlier_was_optimistic"}  # it gives way to the notice of a fall
    assert [each for each in differences(now, then, path.stem) if not re.search("|".join(CORRECTED), each)] == []


@pytest.mark.parametrize("path", [each for each in SAVED if "new_data" not in each.stem], ids=lambda path: path.stem)
def test_a_study_opens_whole_and_is_saved_again_whole(path, tmp_path):
    """The snapshot is of the same command on the table itself. Its report has every text and section."""
    expected = json.loads((HERE / "snapshots" / f"{path.stem}.json").read_bytes())
    api.evaluate(path, save=tmp_path / "again.medeval")
    result = api.evaluate(tmp_path / "again.medeval", pdf=tmp_path / "report.pdf")
    never_kept = ["/steps/0/files/0/rows is None and was 192"] if path.stem == "joined" else []
    assert list(differences(document(result), expected["json"])) == never_kept
    assert report_lines(tmp_path / "report.pdf") == expected["report"]


def test_what_a_new_study_refuses_stays_under_a_notice(tmp_path):
    result = api.evaluate(DOUBTFUL, save=tmp_path / "again.medeval")
    assert {"patients_merged", "rows_left_out"} <= {each["code"] for each in result["notices"]}
    assert "patients_merged" in result["models"][0]["goals"][0]["verdict"]["provisos"]
    assert api.evaluate(tmp_path / "again.medeval") == result


def test_a_filter_is_the_same_though_only_the_new_data_had_units():
    """That commit applied a study with `age>=18` to a table in which six ages have a unit."""
    notices = api.evaluate(DOUBTFUL.with_stem("units_in_new_data"))["notices"]
    assert "filter_changed" not in {each["code"] for each in notices}


def test_a_study_goes_to_new_data_as_it_did(tmp_path):
    folder = folder_of_tables(tmp_path)
    study = shutil.copy(HERE / "format_1" / "joined.medeval", folder)
    then = json.loads((HERE / "format_1" / "joined_on_new_data.json").read_bytes())
    now = api.evaluate(study, data=[folder / "truths_2025.csv", folder / "scores_2025.csv"])
    assert list(differences(now, {key: then[key] for key in ("choices", "rows", "joins", "models")})) == []


def test_settings():
    store = QSettings(str(HERE / "format_1" / "settings.ini"), QSettings.Format.IniFormat)
    folder = "D:\\研究, 2025"
    assert load_settings(store) == Settings(
        "zh-TW", "en", True, 3, folder, "cp932", (f"{folder}\\a.medeval", "D:\\b.csv")
    )


@pytest.mark.parametrize("key", ["goals", "prevalence", "threshold", "rule", "positive", "level", "filters", "earlier"])
def test_a_choice_that_is_missing_takes_no_default(key, tmp_path):
    with (
        zipfile.ZipFile(HERE / "format_1" / "joined.medeval") as whole,
        zipfile.ZipFile(tmp_path / "a.medeval", "w") as damaged,
    ):
        for name in whole.namelist():
            damaged.writestr(name, whole.read(name).replace(f'"{key}":'.encode(), b'"misspelt":'))
    with pytest.raises(api.InputError) as refusal:
        api.evaluate(tmp_path / "a.medeval")
    assert refusal.value.code == "study_damaged"
