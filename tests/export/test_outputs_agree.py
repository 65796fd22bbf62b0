"""What is asked for is computed and stands in every output. `--omit` and `--include` shape the report alone."""

import json

import pytest
import python_calamine

from medeval_gui.report.sections import SECTION_NAMES
from medeval_gui.study.examples import PRODUCTS
from tests.cohorts import cohort

STUDY = (
    "evaluate",
    PRODUCTS,
    "--truth",
    "TB_culture",
    "--score",
    "product_A",
    "--score",
    "product_B",
    "--threshold",
    0.3,
)
ASKED = ("--group", "site", "--calibration", "--precision-recall", "--prevalence", 0.02)


@pytest.fixture
def outputs(medeval, tmp_path):
    def outputs(*words):
        _, summary, _ = medeval(*words, "--json", tmp_path / "r.json", "--xlsx", tmp_path / "r.xlsx")
        book = python_calamine.CalamineWorkbook.from_path(tmp_path / "r.xlsx")
        sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
        return summary, json.loads((tmp_path / "r.json").read_bytes()), sheets

    return outputs


def test_omitting_changes_only_the_report(outputs, tmp_path, pdf_pages):
    omitted = [word for name in SECTION_NAMES for word in ("--omit", name)]
    assert outputs(*STUDY, *ASKED, *omitted, "--pdf", tmp_path / "r.pdf") == outputs(*STUDY, *ASKED)
    report = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert [text for text in ("in subgroups", "Decision curve", "Average precision", "Paired") if text in report] == []


def test_the_change_of_several_findings_is_in_the_summary_though_the_report_omits_it(outputs, write, tmp_path):
    def table(name, first_id):
        rows = [line.split(",")[1:] for line in cohort(40, 50, 40, 50, first_id).split()[1:]]
        return write("a,prob_a,b,prob_b\n" + "\n".join(",".join(row * 2) for row in rows), name)

    study, findings = tmp_path / "s.medeval", ("--finding", "a=prob_a", "--finding", "b=prob_b")
    outputs("evaluate", table("then.csv", 100), *findings, "--omit", "change", "--save", study)
    summary, result, sheets = outputs("evaluate", study, "--data", table("now.csv", 500))
    assert (
        "Differences: now less" in summary
        and "change" in result["findings"][0]["models"][0]
        and "Now and then" in sheets
    )


@pytest.mark.parametrize("request_", [(), ("--calibration",), ("--include", "calibration")])
def test_calibration_and_why_a_score_has_none_are_in_all_or_in_none(outputs, request_):
    summary, result, sheets = outputs(*STUDY, "--score", "age", *request_)
    computed = ["Brier" in summary, "calibration" in result["models"][0], "Calibration" in sheets]
    refused = ["not probabilities" in str(each) for each in (summary, result["notices"], sheets["Notices"])]
    assert computed + refused == [bool(request_)] * 6
