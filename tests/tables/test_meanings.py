"""Listed findings, text scores, filters and other formats. Expected counts are counted in the tables here."""

import io
import zipfile
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

from medeval_gui import api
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import as_cells

FINDINGS = "dx,score\nEffusion|Mass,0.9\nMass,0.8\nmass | EFFUSION,0.3\nNo Finding,0.1\nPleural Effusion,0.2\n,0.7\n"
GRADES = "dx,grade,ai\n1,4B,0.9\n1,5,0.8\n1,4a,0.4\n0,4A,0.3\n0,3,0.2\n0,0,0.1\n"
SITES = (
    "dx,score,site,age>60,age\n1,0.9,North,y,70\n0,0.8,south,n,18\n1,0.3,South,n,40\n0,0.1,East,y,90+\nx,?!,West,n,9\n"
)


@pytest.fixture
def run(write):
    def run(table, **options):
        table = write(table) if isinstance(table, str) else table
        return api.evaluate(table, **{"truth": "dx", "score": "score", "threshold": 0.5, **options})

    return run


def counts(result, model=0):
    return tuple(result["models"][model]["counts"].values())


def refusal(run, table, **options):
    with pytest.raises(api.InputError) as caught:
        run(table, **options)
    return caught.value.code


def test_a_cell_may_list_findings(run):
    assert counts(run(FINDINGS, positive="Effusion", label_separator="|")) == (1, 1, 1, 2)
    assert counts(run(FINDINGS, positive="Effusion", negative="", label_separator="|")) == (1, 1, 2, 2)
    assert refusal(run, FINDINGS, positive="Efusion", label_separator="|") == "value_not_found"


def test_a_listed_finding_never_passes_for_healthy(run):
    assert refusal(run, FINDINGS) == "truth_lists_findings"
    assert refusal(run, FINDINGS, positive="Mass", others="negative") == "truth_lists_findings"


def test_grades_are_ranked_and_the_threshold_is_a_grade(run):
    order = {"score": "grade", "score_order": ["3", "4A", "4B", "5"]}
    assert refusal(run, GRADES, score="grade") == "score_has_text"
    assert refusal(run, GRADES, **order) == "score_value_unplaced"  # BI-RADS 0 is no grade
    result = run(GRADES, **order, text_is_missing=True, threshold="4b")
    assert counts(result) == (2, 1, 0, 2) and result["choices"]["scores"][0]["threshold"] == "4B"
    assert result["models"][0]["metrics"]["auc"]["value"] == 5.5 / 6  # one of six pairs is tied
    assert counts(run(GRADES, **order, text_is_missing=True, threshold="3")) == (3, 0, 2, 0)  # the grade, not rank 3
    assert refusal(run, GRADES, **order, text_is_missing=True, threshold="4") == "threshold_not_a_level"


def test_a_readers_calls_stand_beside_a_model(run):
    calls = {"score_positive": ["4B", "5"], "score_negative": ["3", "4A"]}
    result = run(GRADES, score=["grade", "ai"], **calls, threshold=None)
    assert (counts(result), result["models"][0]["no_result"], counts(result, 1)) == ((2, 1, 0, 2), 1, (3, 0, 0, 3))
    assert refusal(run, GRADES, score="grade", score_positive="4C", score_negative="3") == "value_not_found"


def test_well_known_calls_are_taken_as_made_even_where_they_are_mostly_wrong(run):
    assert counts(run("dx,score\n1,陰性\n1,陰性\n1,陽性\n0,陽性\n", threshold=None)) == (1, 2, 1, 0)
    assert refusal(run, "dx,score\n1,high\n0,low\n") == "score_is_text"


@pytest.mark.parametrize(
    ("where", "expected", "excluded"),
    [
        (["site=South"], (0, 1, 1, 0), {"filtered": 3}),
        (["site=North", "site=East"], (1, 0, 0, 1), {"filtered": 3}),
        (["age>60=y"], (1, 0, 0, 1), {"filtered": 3}),
        (["age>=18", "age<70"], (0, 1, 1, 0), {"filtered": 2, "filter_unknown": 1}),
        (["age>18", "site=south"], (0, 1, 0, 0), {"filtered": 4}),
    ],
)
def test_filters_and_odd_values_outside_them_raise_no_question(run, where, expected, excluded):
    result = run(SITES, where=where)
    assert counts(result) == expected
    assert {part["reason"]: part["count"] for part in result["rows"]["excluded"]} == excluded


def test_a_filter_that_cannot_be_meant_is_refused(run):
    codes = [refusal(run, SITES, where=where) for where in ("site=Nort", "age>100", "site", "age>old")]
    assert codes == ["value_not_found", "filter_leaves_nothing", "filter_unclear", "not_a_number"]


@pytest.mark.parametrize("compress", [False, True])
def test_spss_labels_name_the_truth_while_codes_rank_the_score(run, tmp_path, compress):
    frame = pd.DataFrame({"dx": [1, 1, 2, 2, 9, None], "score": [3, 2, 2, 1, 3, 1]})
    labels = {"dx": {1: "陽性", 2: "陰性"}, "score": {1: "low", 2: "middle", 3: "high"}}
    path = tmp_path / "cases.sav"
    pyreadstat.write_sav(frame, str(path), variable_value_labels=labels, missing_ranges={"dx": [9]}, compress=compress)
    result = run(path, threshold=2)
    assert counts(result) == (2, 0, 1, 1) and result["choices"]["positive"] == ["陽性"]
    assert result["rows"]["excluded"] == [{"reason": "truth_missing", "count": 2}]
    assert counts(run(path, threshold=2, positive=2)) == (1, 1, 2, 0)
    path.write_bytes(path.read_bytes()[:300])
    assert refusal(run, path) == "spss_unreadable"


def test_an_ods_workbook(run, tmp_path):
    def cell(value):
        kind = f'"string"><text:p>{value}</text:p>' if isinstance(value, str) else f'"float" office:value="{value}">'
        return f"<table:table-cell office:value-type={kind}</table:table-cell>"

    rows = "".join(
        f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in (("dx", "score"), (1, 0.9), (0, 0.6))
    )
    with zipfile.ZipFile(tmp_path / "cases.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
        )
    assert counts(run(tmp_path / "cases.ods")) == (1, 0, 1, 0)


def test_cells_on_standard_input(medeval, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"dx\tscore\r\n1\t90%\r\n0\t20%\r\n")))
    assert counts(medeval("evaluate", "-", "--truth", "dx", "--score", "score", "--json", "-")[1]) == (1, 0, 0, 1)


def test_a_filter_may_hide_a_named_value_and_may_need_the_decimal_mark(run):
    table = 'dx,score,site\ncancer,"1,250",B\nbenign,900,B\nunsure,10,B\nnormal,5,A\n'
    named = {"positive": "cancer", "negative": ["benign", "normal"], "decimal": "point", "threshold": 1000}
    assert counts(run(table, where=["site=B", "score>=10"], **named)) == (1, 0, 0, 1)


def test_a_score_named_for_another_finding_is_pointed_out(run):
    result = run(FINDINGS.replace("score", "prob_Mass"), score="prob_Mass", positive="Effusion", label_separator="|")
    assert "score_for_other_finding" in {notice["code"] for notice in result["notices"]}


def test_an_xls_workbook(run):
    # The fifteen invented patients, written by xlwt.
    assert counts(run(Path(__file__).with_name("fifteen.xls"), truth="truth")) == (6, 1, 2, 6)


def test_values_that_differ_after_a_null_character_stay_apart():
    found = categories(as_cells(["?\0a", "?\0b", "1", "1"]))
    assert [value.count for value in found.values] == [1, 1, 2]


PERCENTAGES = "dx,score,EF\n1,0.9,0.5%\n1,0.2,35%\n0,0.8,40%\n0,0.1,55%\n1,0.7,120%\n"


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (["EF<=40"], (1, 1, 1, 0)),
        (["EF<=40%"], (1, 1, 1, 0)),
        (["EF<=0.4"], (1, 1, 1, 0)),
        (["EF>=1", "EF<50"], (0, 1, 1, 0)),
        (["EF>=1%", "EF<150%"], (1, 1, 1, 1)),
        (["EF>0.3", "EF<1.1"], (0, 1, 1, 1)),
    ],
)
def test_a_limit_among_percentages_may_lack_its_sign(run, where, expected):
    assert counts(run(PERCENTAGES, where=where)) == expected


def test_bands_among_percentages_may_lack_their_sign(run):
    bare, signed = (run(PERCENTAGES, group=[f"EF={edges}"]) for edges in ("1,50", "1%,50%"))
    assert bare == signed != run(PERCENTAGES, group=["EF=1,1.1"])
