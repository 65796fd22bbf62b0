"""What the report, the summary, the JSON and the list of cases say about files and steps."""

import csv
import hashlib
import json

import pytest

from medeval_gui import api
from tests.hospital import STEPS, export, minguo, write_rows

SPREAD = {"step": "spread", "key": ["patient_id"], "names": "finding", "values": "other"}


def test_every_output_has_the_steps_and_none_has_a_patient(medeval, pdf_pages, tmp_path):
    hospital = export(tmp_path / "q1")
    gone = hospital.exams.pop(0)
    hospital.steps.write_text(json.dumps([*STEPS, {"step": "drop", "column": "chart_no", "values": [gone.chart]}]))
    status, summary, _ = medeval(*hospital.words, "--pdf", tmp_path / "r.pdf", "--json", tmp_path / "r.json")
    report, written = " ".join(pdf_pages(tmp_path / "r.pdf")), (tmp_path / "r.json").read_text(encoding="utf-8")
    result = json.loads(written)
    assert (status, result["models"][0]["counts"]) == (0, hospital.counts)
    for step in (*result["steps"], *result["steps"][0]["steps"]):
        for text in (summary, report):
            assert f"{step['text'].removesuffix('.')} ({step['rows_in']} → {step['rows_out']} rows" in text
    assert result["steps"][-1]["text"] == 'Rows with "chart_no" = (not quoted) were left out.'
    assert "  1b. Each " in summary and f"Rows after the steps: {len(hospital.exams)}" in report
    for path in (*hospital.lists, *hospital.logs):
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        assert digest in written and digest in report.replace(" ", "")
    private = [text for exam in (gone, *hospital.exams) for text in (exam.accession, exam.chart, minguo(exam.born))]
    assert [text for text in (*private, str(tmp_path)) if text in summary + report + written] == []
    unsent = [n + 2 for n, exam in enumerate(hospital.exams[39:79]) if exam.score is None]  # February's rows
    assert f"RIS_11402.csv: {unsent[0]}, {unsent[1]}" in report


def test_a_case_leads_back_to_its_files_and_rows(medeval, tmp_path):
    hospital = export(tmp_path / "q1")
    assert medeval(*hospital.words, "--cases", tmp_path / "cases.csv")[0] == 0
    lines = {path.name: path.read_text().splitlines() for path in (*hospital.lists, *hospital.logs)}
    with (tmp_path / "cases.csv").open(encoding="utf-8-sig") as file:
        cases = list(csv.DictReader(file))
    for case, exam in zip(cases, hospital.exams, strict=True):
        assert lines[case["(file)"]][int(next(iter(case.values()))) - 1].startswith(exam.accession)
        if exam.score is None:
            assert case["(file) (AI)"] == case["(first row) (AI)"] == ""
        else:
            logged = lines[case["(file) (AI)"]][int(case["(first row) (AI)"]) - 1]
            assert logged.startswith(exam.accession) and logged.endswith("14:30")


@pytest.fixture
def written(tmp_path):
    """The JSON of 40 invented rows after these steps, as text."""

    def written(*steps):
        head = ("patient_id", "No", "name", "status", "finding", "truth", "score", "other")
        rows = [
            (f"P{n}x", 7654300 + n // 8, f"Person{n}q", "FAILED" if n < 6 else "OK", "Mass", n % 2, n / 40, n % 7)
            for n in range(40)
        ]
        rows[9] = (*rows[9][:4], "Mr Wu left", *rows[9][5:])
        (tmp_path / "steps.json").write_text(json.dumps(steps))
        table = write_rows(tmp_path / "t.csv", [head, *rows])
        return json.dumps(api.evaluate(table, steps=tmp_path / "steps.json", truth="truth", score="score"))

    return written


@pytest.mark.parametrize(
    ("step", "private"),
    [
        ({"step": "drop", "column": "patient_id", "values": ["P7x"]}, "P7x"),
        ({"step": "drop", "column": "patient_id", "contains": "P17"}, "P17"),
        ({"step": "replace", "column": "patient_id", "values": {"P7x": "P8x"}}, "P7x"),
        ({"step": "replace", "column": "patient_id", "values": {"P7x": "P8x"}}, "P8x"),
        ({"step": "drop", "column": "name", "values": ["Person7q"]}, "Person7q"),
        ({"step": "drop", "column": "name", "contains": "son7q"}, "son7q"),
        ({"step": "drop", "column": "No", "values": [7654301]}, "7654301"),
        ({"step": "drop", "column": "No", "contains": "7654301"}, "7654301"),
        ({"step": "replace", "column": "name", "values": {"Person7q": "Person8q"}}, "Person"),
        ({"step": "replace", "column": "finding", "values": {"Mr Wu left": ""}}, "Wu"),
        (SPREAD, "Wu"),
        (SPREAD | {"key": ["name"], "names": "patient_id"}, "P7x"),
        ({"step": "join", "table": "t.csv", "on": {"patient_id": "patient_id"}, "steps": [SPREAD]}, "Wu"),
    ],
)
def test_a_step_quotes_no_id_and_no_rare_value(written, step, private):
    text = written(step)
    assert private not in text and "(not quoted)" in text


@pytest.mark.parametrize("column", ["姓名", "中文姓名", "Name", "LastName"])
def test_a_patient_with_many_rows_is_not_named_by_a_step_or_a_filter(medeval, pdf_pages, tmp_path, column):
    rows = [(f"Person{n // 6}q", n % 2, n / 120) for n in range(120)]
    table = write_rows(tmp_path / "t.csv", [(column, "truth", "score"), *rows])
    (tmp_path / "steps.json").write_text(json.dumps([{"step": "drop", "column": column, "values": ["Person7q"]}]))
    words = ("evaluate", table, "--truth", "truth", "--score", "score", "--steps", tmp_path / "steps.json")
    chosen = ("--where", f"{column}=Person1q", "--where", f"{column}=Person2q")
    assert medeval(*words, *chosen, "--pdf", tmp_path / "r.pdf")[0] == 0
    report = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "(not quoted)" in report and "(chosen ids: 2)" in report and "Person" not in report


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ({"step": "drop", "column": "status", "values": ["FAILED"]}, '= \\"FAILED\\" were left out'),
        ({"step": "drop", "column": "status", "contains": "fail"}, 'containing \\"fail\\"'),
        ({"step": "keep", "column": "other", "from": 1, "to": 5}, "\\u2265 1 and \\u2264 5 were kept"),
        ({"step": "replace", "column": "status", "values": {"FAILED": "Error"}}, '\\"FAILED\\" \\u2192 \\"Error\\"'),
    ],
)
def test_a_common_value_is_quoted(written, step, words):
    assert words in written(step)
