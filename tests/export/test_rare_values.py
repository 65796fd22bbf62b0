"""A note typed in the wrong cell reaches no output but the list of cases and the saved study."""

import json
import zipfile

import pytest

NOTES = ["ask Wang about chart 00001221", "問王醫師", "ask Wang"]
SCORE = ("--score", "score", "--threshold", 0.5)


def table(truth="1", call="yes", site="North"):
    """Return 40 ordinary rows, half of them diseased, and one with these cells."""
    rows = [f"{at % 2},0.{at % 9},{'no' if at % 3 else 'yes'},{'North' if at < 20 else 'South'}" for at in range(40)]
    return "\n".join(["truth,score,call,site", *rows, f"{truth},0.4,{call},{site}"])


@pytest.fixture
def outputs(medeval, tmp_path, pdf_pages):
    """Gives the JSON, and all text of the summary, the JSON, the report and the workbook."""

    def outputs(*words):
        pdf, xlsx, document = (tmp_path / name for name in ("r.pdf", "r.xlsx", "r.json"))
        status, summary, error = medeval("evaluate", *words, "--pdf", pdf, "--xlsx", xlsx, "--json", document)
        assert status == 0, error
        with zipfile.ZipFile(xlsx) as archive:
            sheets = [archive.read(name).decode() for name in archive.namelist()]
        texts = [summary, document.read_text("utf-8"), *pdf_pages(pdf), *sheets]
        return json.loads(texts[1]), " ".join(texts)

    return outputs


def is_private(text):
    return not any(part in text for part in ("Wang", "王", "00001221"))


@pytest.mark.parametrize("note", NOTES)
@pytest.mark.parametrize(("rest", "rare"), [(("--negative", 0), 0), (("--others", "negative"), 1)])
def test_a_note_in_the_truth_is_counted(write, outputs, note, rest, rare):
    result, text = outputs(write(table(truth=note)), "--truth", "truth", "--positive", 1, *rest, *SCORE)
    assert is_private(text) and "1 rare value (not quoted)" in text
    assert result["choices"]["negative"] == ["0"] and result["choices"]["rare_values"]["negative"] == rare


def test_a_rare_value_that_was_named_or_is_a_usual_answer_is_quoted(write, outputs):
    path = write(table(truth="suspicious") + "\nindeterminate,0.2,no,North")
    result, text = outputs(
        path, "--truth", "truth", "--positive", 1, "--positive", "suspicious", "--negative", 0, *SCORE
    )
    assert result["choices"]["positive"] == ["1", "suspicious"] and '"indeterminate"' in text


@pytest.mark.parametrize("note", NOTES)
def test_a_note_among_subgroups_keeps_its_case_under_a_number(write, outputs, note):
    result, text = outputs(write(table(site=note)), "--truth", "truth", *SCORE, "--group", "site")
    sizes = {label: sum(group["counts"].values()) for label, group in result["models"][0]["groups"]["site"].items()}
    assert is_private(text) and sizes == {"North": 20, "South": 20, "#1": 1} and "too rare to quote: #1" in text


def test_a_note_that_was_ranked_as_a_call_is_not_quoted(write, outputs):
    calls = ("--score", "call", "--score-positive", "yes", "--score-negative", "no", "--score-negative", NOTES[0])
    result, text = outputs(write(table(call=NOTES[0])), "--truth", "truth", *calls)
    assert is_private(text) and result["choices"]["scores"][0]["levels"] == ["no / …", "yes"]


def test_a_note_among_the_findings_of_new_data_is_counted(write, medeval, outputs, tmp_path):
    finding = ("--truth", "truth", "--label-separator", "|", "--positive", 1)
    medeval("evaluate", write(table()), *finding, *SCORE, "--save", tmp_path / "s.medeval")
    _, text = outputs(tmp_path / "s.medeval", "--data", write(table(truth=f"1|{NOTES[2]}"), "new.csv"))
    assert is_private(text) and "did not have: 1 rare value" in text
