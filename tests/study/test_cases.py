import csv
import zipfile

import pytest
from python_calamine import CalamineWorkbook

from medeval_gui.stats.ranking import Rule
from medeval_gui.study.cases import CaseGroup, Listing, list_cases
from medeval_gui.study.examples import CHEST_XRAY
from tests.cohorts import overview_from

TABLE = "id,dx,score,=1+1\n007,1,0.4,b\n10,1,0.1,=2+2\n9,0,0.6,\n11,0,0.99,Apple\n12,,0.3,a\n13,1,0.5,-3\n"


def ids(write, **listing):
    evaluation = overview_from(write(TABLE), truth="dx", score="score", threshold=0.5).findings[0]
    return evaluation.table.columns["id"][list_cases(evaluation.table, evaluation, Listing(**listing)).rows].tolist()


def test_the_worst_errors_come_first(write):
    groups = (CaseGroup.FN, CaseGroup.FP, CaseGroup.TP, CaseGroup.LEFT_OUT)
    assert [ids(write, group=group) for group in groups] == [["10", "007"], ["11", "9"], ["13"], ["12"]]


def test_search_and_sort(write):
    assert ids(write, search=" APP") == ["11"] and ids(write, search="００７") == ["007"]
    assert ids(write, sort=2) == ["007", "9", "10", "11", "12", "13"]  # as numbers
    assert ids(write, sort=5, descending=True) == ["007", "12", "11", "10", "13", "9"]  # as text, empty last
    assert ids(write, search="nowhere", sort=2) == []


@pytest.mark.parametrize("rule", Rule)
def test_each_list_is_as_long_as_its_cell_of_the_matrix(rule):
    evaluation = overview_from(CHEST_XRAY, truth="pneumonia_on_CT", score="AI_score", rule=rule).findings[0]
    for cell in ("tp", "fn", "fp", "tn"):
        listed = list_cases(evaluation.table, evaluation, Listing(CaseGroup(cell)))
        assert len(listed.rows) == getattr(evaluation.models[0].counts, cell)


def test_an_exported_list_keeps_text_as_text_and_numbers_as_numbers(medeval, write, tmp_path):
    words = (
        "evaluate",
        write(TABLE),
        "--truth",
        "dx",
        "--score",
        "score",
        "--threshold",
        0.5,
        "--list",
        "fn",
        "--cases",
    )
    assert medeval(*words, tmp_path / "fn.xlsx")[0] == medeval(*words, tmp_path / "fn.csv")[0] == 0
    assert CalamineWorkbook.from_path(tmp_path / "fn.xlsx").get_sheet_by_index(0).to_python() == [
        ["Row in the file", "Outcome", "id", "dx", "score", "=1+1"],
        [3, "False negative", "10", "1", 0.1, "=2+2"],
        [2, "False negative", "007", "1", 0.4, "b"],
    ]
    with zipfile.ZipFile(tmp_path / "fn.xlsx") as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
    rows = list(csv.reader((tmp_path / "fn.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[-1] for row in rows] == ["'=1+1", "'=2+2", "b"]
