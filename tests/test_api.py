"""A keyword's value works where its meaning is plain, and is otherwise an `InputError`."""

import contextlib
import inspect
from decimal import Decimal

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.commands.evaluate import OPTIONS
from medeval_gui.study.examples import FIFTEEN_PATIENTS

USUAL = {"table": FIFTEEN_PATIENTS, "truth": "truth", "score": "score", "threshold": 0.5}
CELLS = {"tp": 6, "fn": 1, "fp": 2, "tn": 6}
ODD = [True, False, 0, -1, 2.5, float("nan"), float("inf"), "", "x", "\0", b"x", [], [[1]], {"a": 1}, object(), 1j]
ODD += [np.array(0.5), "\ud800", [{"table": np.array([1, 2])}], [{"table": ""}]]


@pytest.mark.parametrize(
    ("keyword", "plain", "others"),
    [
        ("case_control", True, [1, np.True_, "yes", "True", 1.0]),
        ("case_control", False, [0, np.False_, "no", "false", "", None]),
        ("seed", 3, ["3", 3.0, np.int64(3), Decimal(3)]),
        ("header_row", 1, ["1", 1.0]),
        ("title", "2025", [2025]),
        ("threshold", "0.3", [0.3, [0.3], np.float32(0.3), np.array(0.3), np.array([0.3])]),
        ("goal", "sensitivity=0.4", [{"sensitivity": 0.4}, ("sensitivity=0.4",)]),
        ("name", [], [None, [None]]),
        ("join", [], [None]),
    ],
)
def test_a_plain_meaning_works_and_its_study_opens(tmp_path, keyword, plain, others):
    expected = api.evaluate(**USUAL | {keyword: plain})
    for value in others:
        assert api.evaluate(**USUAL | {keyword: value}, save=tmp_path / "s.medeval") == expected
        assert api.evaluate(tmp_path / "s.medeval") == expected


def test_counts_and_one_join_may_be_written_loosely(write):
    assert api.counts(tp="6", fn=1.0, fp=np.int8(2), tn=6, agreement=0, level=None) == api.counts(**CELLS)
    join = {"table": write("id,truth\na,1\nb,0\n", "truth.csv"), "on": "id"}
    given = {"table": write("id,score\na,0.9\nb,0.1\n"), "truth": "truth", "score": "score"}
    assert api.evaluate(**given, join=join | {"header_row": "1"}) == api.evaluate(**given, join=[join])


@pytest.mark.parametrize(
    ("keyword", "value"),
    [("case_control", "maybe"), ("case_control", 2), ("seed", 2.5), ("title", ["a"]), ("join", [{"on": "id"}])],
)
def test_an_unclear_value_is_refused_by_its_keyword(keyword, value):
    with pytest.raises(api.InputError, match=f"^{keyword} takes"):
        api.evaluate(**USUAL | {keyword: value})


@pytest.mark.parametrize("keyword", [*(option.name for option in OPTIONS), "table", "pdf", "save", "xlsx", "lang"])
def test_no_value_of_evaluate_raises_another_error_or_saves_a_broken_study(tmp_path, monkeypatch, keyword):
    monkeypatch.chdir(tmp_path)
    for value in ODD:
        try:
            result = api.evaluate(**USUAL | {"save": "s.medeval"} | {keyword: value})
        except api.InputError:
            continue
        assert keyword == "save" or api.evaluate("s.medeval") == result, value


@pytest.mark.parametrize("keyword", inspect.signature(api.counts).parameters)
def test_no_value_of_counts_raises_another_error(tmp_path, monkeypatch, keyword):
    monkeypatch.chdir(tmp_path)
    for value in ODD:
        with contextlib.suppress(api.InputError):
            assert api.counts(**CELLS | {keyword: value})["models"]


def test_a_result_holds_plain_text():
    assert type(api.evaluate(**USUAL)["models"][0]["name"]) is str


def test_several_tables_may_be_a_list_a_pattern_or_a_folder(write, tmp_path):
    months = [write("id,truth,score\na,1,0.9\n", "1.csv"), write("id,truth,score\nb,0,0.6\n", "2.csv")]
    result = api.evaluate(**USUAL | {"table": months})
    assert result["models"][0]["counts"] == {"tp": 1, "fn": 0, "fp": 1, "tn": 0}
    for table in (map(str, months), tmp_path, f"{tmp_path}/*.csv"):
        assert api.evaluate(**USUAL | {"table": table}) == result
    with pytest.raises(api.InputError, match="saved study"):
        api.evaluate([months[0], tmp_path / "s.medeval"])
