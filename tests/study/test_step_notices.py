"""Steps that make a model look better than it is are said to, and harmless ones are not."""

import json

import pytest

from medeval_gui import api
from tests.hospital import write_rows

HEAD = ("accession", "site", "A", "B", "C", "p", "q", "ef")
ROWS = [
    (f"E{n}", "NS"[n // 20], n % 2, n % 2, n % 2 if n else 1, 0.2 + 0.3 * (n % 2) + n / 100, 0.6 + n / 100, 60 - n)
    for n in range(40)
]
OF_STEPS = {
    *("truth_unresolved", "truth_uses_score", "rows_chosen_by_truth", "adjudicator_differs", "step_value_absent"),
    *("confidence_of_several_calls", "rows_without_key", "partner_shared", "filter_on_score"),
}
AGREED = {"step": "consensus", "name": "y", "readers": ["A", "B"]}
CUT = {"step": "cut", "name": "y", "column": "ef", "rule": "le", "value": 40}
LEAD = {"step": "difference", "name": "d", "first": "p", "second": "q"}
SELF = {"step": "join", "table": "t.csv", "on": {"accession": "accession"}}


@pytest.fixture
def noticed(tmp_path):
    def noticed(steps, rows=(HEAD, *ROWS), **choices):
        (tmp_path / "steps.json").write_text(json.dumps(steps))
        choices = {"truth": "y", "score": "p", "threshold": 0.5} | choices
        result = api.evaluate(write_rows(tmp_path / "t.csv", rows), steps=tmp_path / "steps.json", **choices)
        return {notice["code"] for notice in result["notices"]} & OF_STEPS

    return noticed


@pytest.mark.parametrize(
    ("steps", "choices", "expected"),
    [
        ([AGREED, {"step": "keep", "column": "site", "values": ["N"]}], {}, ""),
        ([AGREED, {"step": "keep", "column": "p", "from": 0}], {}, ""),
        ([AGREED, {"step": "keep", "column": "p", "from": 0.3}], {}, "filter_on_score"),
        ([AGREED, {"step": "keep", "column": "q", "from": 0.7}, LEAD], {"score": "d"}, "filter_on_score"),
        (
            [AGREED, SELF | {"steps": [{"step": "keep", "column": "p", "from": 0.3}]}],
            {"score": "p (t)"},
            "filter_on_score",
        ),
        ([CUT, {"step": "drop", "column": "ef", "from": 38, "to": 45}], {}, "rows_chosen_by_truth"),
        ([CUT], {"score": "ef"}, "truth_uses_score"),
        ([AGREED], {"score": "A"}, "truth_uses_score"),
        ([AGREED | {"readers": ["A", "C"]}], {}, "truth_unresolved"),
        ([AGREED | {"adjudicator": "C"}], {}, "adjudicator_differs"),
        ([AGREED, {"step": "drop", "column": "site", "values": ["W"]}], {}, "step_value_absent"),
        (
            [
                AGREED,
                {
                    "step": "confidence",
                    "name": "sure",
                    "call": "ef",
                    "confidence": "q",
                    "positive": 60,
                    "other_calls": "negative",
                },
            ],
            {},
            "confidence_of_several_calls",
        ),
        (
            [
                AGREED,
                {"step": "replace", "column": "accession", "values": {"E1": ""}},
                {"step": "merge_rows", "key": ["accession"]},
            ],
            {},
            "rows_without_key",
        ),
    ],
)
def test_a_step_gives_its_notice_and_no_other(noticed, steps, choices, expected):
    assert noticed(steps, **choices) == set(expected.split())


def test_exams_that_share_one_result_are_not_independent(noticed, tmp_path):
    write_rows(tmp_path / "echo.csv", [("who", "at", "y"), *((f"P{n}", "2025-03-05", n % 2) for n in range(10))])
    exams = [("who", "day", "p"), *((f"P{n % 10}", f"2025-03-0{1 + n // 10}", n / 20) for n in range(20))]
    window = {"ours": "day", "theirs": "at", "days": [0, 7]}
    steps = [{"step": "join", "table": "echo.csv", "on": {"who": "who"}, "within": window}]
    assert (noticed(steps, exams), noticed(steps, exams, patient="who")) == ({"partner_shared"}, set())


def test_a_truth_that_was_cut_from_a_score_is_known_after_a_spread(noticed):
    log = [("accession", "f", "v"), *((f"E{n}", f, (n * len(f)) % 20) for n in range(40) for f in ("A", "Bee"))]
    spread = {"step": "spread", "key": ["accession"], "names": "f", "values": ["y", "v"]}
    steps = [CUT | {"column": "v", "rule": "ge", "value": 10}, spread]
    assert noticed(steps, log, truth="y_A", score="v_A") == {"truth_uses_score"}
    assert noticed(steps, log, truth="y_A", score="v_Bee") == set()


@pytest.mark.parametrize(("last_day", "changed"), [(7, False), (365, True)])
def test_another_range_of_days_on_new_data_is_another_preparation(tmp_path, last_day, changed):
    def files(letter, days):
        write_rows(
            tmp_path / "echo.csv", [("who", "at", "y"), *((f"{letter}{n}", "2025-03-05", n % 2) for n in range(6))]
        )
        window = {"ours": "day", "theirs": "at", "days": [0, days]}
        join = {"step": "join", "table": "echo.csv", "on": {"who": "who"}, "within": window}
        (tmp_path / "steps.json").write_text(json.dumps([join]))
        exams = [("who", "day", "p"), *((f"{letter}{n}", "2025-03-01", n / 6) for n in range(6))]
        return write_rows(tmp_path / f"{letter}.csv", exams)

    study, steps = tmp_path / "s.medeval", tmp_path / "steps.json"
    api.evaluate(files("A", 7), steps=steps, truth="y", score="p", threshold=0.5, save=study)
    result = api.evaluate(study, data=files("B", last_day), steps=steps)
    assert ("steps_changed" in {notice["code"] for notice in result["notices"]}) == changed
