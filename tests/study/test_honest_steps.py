"""Steps and stacks must not remove a proviso, misread a number, or count a case twice in silence."""

import json
import random

import pytest

from medeval_gui import api
from tests.hospital import write_rows

HEAD = ["truth", "score"]


def cases(count=400, seed=1):
    chance = random.Random(seed)
    truths = [int(chance.random() < 0.4) for _ in range(count)]
    return [[truth, round(min(max(chance.gauss(0.3 + 0.35 * truth, 0.18), 0.001), 0.999), 4)] for truth in truths]


@pytest.fixture
def run(tmp_path):
    def run(rows, steps=(), name="a.csv", **choices):
        (tmp_path / "steps.json").write_text(json.dumps(steps), encoding="utf-8")
        given = {"truth": "truth", "score": "score", "threshold": 0.5, "prespecified": "protocol"} | choices
        table = write_rows(tmp_path / name, rows) if isinstance(rows, list) else rows
        return api.evaluate(table, steps=tmp_path / "steps.json", goal="sensitivity=0.5", **given)

    return run


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def provisos(result):
    return result["models"][0]["goals"][0]["verdict"]["provisos"]


def diseased(result):
    counts = result["models"][0]["counts"]
    return counts["tp"] + counts["fn"]


def flagged():
    return [[truth, score, "Y" if score >= 0.5 else "N"] for truth, score in cases()]


def verified():
    sought = [(truth, score, score >= 0.5 or at % 7 == 0) for at, (truth, score) in enumerate(cases())]
    return [[truth if done else "", score, "Y" if done else "N"] for truth, score, done in sought]


def failed():
    return [[truth, score if at % 8 else "", "Y" if at % 8 else "N"] for at, (truth, score) in enumerate(cases())]


@pytest.mark.parametrize(
    ("rows", "proviso"),
    [(flagged, "filter_on_score"), (verified, "verification_depends_on_call"), (failed, "unscored_left_out")],
)
def test_a_step_gives_the_proviso_of_the_same_filter_also_when_saved(run, tmp_path, rows, proviso):
    table = [[*HEAD, "flag"], *rows()]
    assert provisos(run(table, where="flag=Y")) == [proviso]
    result = run(table, [{"step": "keep", "column": "flag", "values": ["Y"]}], save=tmp_path / "s.medeval")
    (tmp_path / "a.csv").unlink()
    assert provisos(result) == [proviso] and api.evaluate(tmp_path / "s.medeval") == result


def test_rows_left_out_before_the_scores_are_joined_are_examined_too(run, tmp_path):
    rows = [[f"R{at}", *row] for at, row in enumerate(flagged())]
    write_rows(tmp_path / "ai.csv", [["id", "score"], *([id_, score] for id_, _, score, _ in rows)])
    steps = [
        {"step": "drop", "column": "flag", "values": ["N"]},
        {"step": "join", "table": "ai.csv", "on": {"id": "id"}},
    ]
    table = [["id", "truth", "flag"], *([id_, truth, flag] for id_, truth, _, flag in rows)]
    assert provisos(run(table, steps)) == ["filter_on_score"]


def test_a_step_that_ignores_the_score_gives_no_proviso(run):
    table = [[*HEAD, "site"], *([*row, "NS"[at % 2]] for at, row in enumerate(cases()))]
    assert provisos(run(table, [{"step": "keep", "column": "site", "values": ["N"]}])) == []


@pytest.mark.parametrize(
    ("cell", "value"), [("{}%", 7), ("{}%", "7%"), ("{}", "7%"), ("{}", 7), ("{}e-2", "7%"), ("{}e-2", 0.07)]
)
def test_a_percentage_is_cut_as_it_is_written(run, cell, value):
    table = [["tps", "score"], *([cell.format(percent), 0.5] for percent in range(101))]
    assert diseased(run(table, [{"step": "cut", "name": "truth", "column": "tps", "rule": "ge", "value": value}])) == 94
    kept = run(
        [["tps", *HEAD], *([*row, 1] for row in table[1:])],
        [{"step": "keep", "column": "tps", "to": value}],
        truth="score",
        score="truth",
    )
    assert kept["steps"][0]["rows_out"] == 8  # 0 to 7


def test_a_limit_in_percent_stays_past_its_number(run):
    table = [["tps", "score"], ["<1%", 0.1], ["1%", 0.2], ["50%", 0.9]]
    result = run(table, [{"step": "cut", "name": "truth", "column": "tps", "rule": "ge", "value": 1}])
    assert result["steps"][0]["tally"] == {"ones": 2, "zeros": 1} and "≥ 1%" in result["steps"][0]["text"]


def test_another_unit_in_new_data_withholds_every_verdict_on_the_change(run, tmp_path):
    def table(unit, factor, seed):
        return [
            ["trop", "score"],
            *([f"{(5 + 30 * truth) * factor} {unit}", score] for truth, score in cases(seed=seed)),
        ]

    cut = {"step": "cut", "name": "truth", "column": "trop", "rule": "ge", "value": 14}
    run(table("ng/L", 1, 1), [cut], save=tmp_path / "s.medeval")
    result = api.evaluate(tmp_path / "s.medeval", data=write_rows(tmp_path / "b.csv", table("ng/mL", 0.001, 2)))
    assert "step_scale_changed" in codes(result) and "performance_fell" not in codes(result)
    assert result["models"][0]["change"]["verdicts"]["specificity"]["reason"] == "other_scale"


def test_codes_for_missing_and_calls_made_by_a_cut_are_noticed(run):
    table = [["ef", "score"], *([ef, 0.5] for ef in (-1, 30, 45, 55, 60, 999))]
    result = run(table, [{"step": "cut", "name": "truth", "column": "ef", "rule": "lt", "value": 50}])
    assert result["steps"][0]["tally"]["codes"] == 2 and "suspicious_measurement" in codes(result)
    cut = {"step": "cut", "name": "call", "column": "score", "rule": "ge", "value": 0.28}
    assert provisos(run([HEAD, *cases()], [cut], score="call", threshold=1)) == ["calls_from_cut"]


def test_a_month_in_percent_is_noticed(run, tmp_path):
    write_rows(tmp_path / "m1.csv", [HEAD, *cases(seed=1)])
    write_rows(tmp_path / "m2.csv", [HEAD, *cases(seed=2)])
    assert provisos(run(tmp_path / "m*.csv")) == [] and "rows_in_two_files" not in codes(run(tmp_path / "m*.csv"))
    write_rows(tmp_path / "m3.csv", [HEAD, *([truth, round(100 * score, 2)] for truth, score in cases(seed=3))])
    assert provisos(run(tmp_path / "m*.csv")) == ["scale_differs_by_file"]


@pytest.mark.parametrize("with_ids", [True, False])
def test_overlapping_exports_are_noticed_also_when_saved(run, tmp_path, with_ids):
    rows = [[f"R{7 * at + 100}", f"C{at // 2}", *row][(not with_ids) :] for at, row in enumerate(cases())]
    head = ["accession", "chart_no", *HEAD][(not with_ids) :]
    write_rows(tmp_path / "m1.csv", [head, *rows[:250]])
    write_rows(tmp_path / "m2.csv", [head, *rows[150:]])
    result = run(tmp_path / "m*.csv", patient="chart_no", save=tmp_path / "s.medeval")
    assert "rows_in_two_files" in codes(result) and api.evaluate(tmp_path / "s.medeval") == result


def test_rows_gathered_from_one_patient_get_an_id(run):
    table = [["truth", "left", "right"], *([truth, score, score] for truth, score in cases(60))]
    steps = [{"step": "gather", "columns": ["left", "right"], "names": "side", "values": "score"}]
    assert "repeated_ids" in codes(run(table, steps))
    assert run(table, steps, patient="(row)")["models"][0]["patients"]["all"] == 60


def test_keys_that_differ_by_leading_zeros_are_asked_about(run):
    table, step = (
        [["mrn", *HEAD], ["007", 1, 0.9], ["7", 1, 0.8], ["8", 0, 0.1]],
        {"step": "one_row", "key": ["mrn"], "keep": "last"},
    )
    with pytest.raises(api.InputError) as refusal:
        run(table, [step])
    rows = [run(table, [step | {"leading_zeros": answer}])["rows"]["used"] for answer in ("ignore", "keep")]
    assert refusal.value.code == "key_leading_zeros" and rows == [2, 3]


def test_a_hidden_repeat_is_asked_about(run, tmp_path):
    import xlsxwriter

    with xlsxwriter.Workbook(path := tmp_path / "h.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate([["id", *HEAD], ["a", 1, 0.9], ["b", 0, 0.1], ["a", 1, 0.2]]):
            sheet.write_row(at, 0, row)
        sheet.set_row(3, None, None, {"hidden": True})
    step = {"step": "one_row", "key": ["id"], "keep": "last"}
    with pytest.raises(api.InputError) as refusal:
        run(path, [step])
    found = [
        run(path, [step | {"hidden_rows": answer}])["models"][0]["counts"]["tp"] for answer in ("leave-out", "include")
    ]
    assert refusal.value.code == "repeats_hidden" and found == [1, 0]


def test_new_files_with_the_studys_names_keep_their_roles_in_any_order(tmp_path):
    def quarter(name, seed):
        (folder := tmp_path / name).mkdir()
        rows = [[f"{name}{at}", *row] for at, row in enumerate(cases(seed=seed))]
        write_rows(folder / "truth.csv", [["id", "truth"], *(row[:2] for row in rows)])
        write_rows(folder / "good.csv", [["id", "score"], *([id_, score] for id_, _, score in rows)])
        write_rows(folder / "bad.csv", [["id", "score"], *([id_, 1 - score] for id_, _, score in rows)])
        return [folder / f"{each}.csv" for each in ("truth", "good", "bad")]

    (truth, *scores), (later, good, bad) = quarter("a", 1), quarter("b", 2)
    joins = [{"table": each, "on": "id"} for each in scores]
    api.evaluate(truth, join=joins, truth="truth", score=["score", "score (bad)"], save=tmp_path / "s.medeval")
    assert api.evaluate(tmp_path / "s.medeval", data=[later, bad, good])["models"][0]["metrics"]["auc"]["value"] > 0.5


def test_failed_runs_in_a_log_are_described_as_they_are(run, tmp_path):
    log = [
        ["id", "finding", "p", "status"],
        ["a", "score", 0.9, "OK"],
        ["b", "score", 0.1, "OK"],
        ["c", "", "", "FAILED"],
    ]
    write_rows(tmp_path / "log.csv", log)
    shaping = [
        {"step": "one_row", "key": ["id", "finding"], "keep": "last"},
        {"step": "spread", "key": ["id"], "names": "finding", "values": "p"},
    ]

    def reasons(*first):
        join = {"step": "join", "table": "log.csv", "on": {"id": "id"}, "steps": [*first, *shaping]}
        result = run([["id", "truth"], ["a", 1], ["b", 0], ["c", 1], ["d", 0]], [join])
        assert "rows_without_key" not in codes(result)
        return {part["reason"]: part["count"] for part in result["rows"]["excluded"]}

    assert reasons() == {"score_missing": 1, "unmatched": 1}
    assert reasons({"step": "drop", "column": "status", "values": ["FAILED"]}) == {
        "left_out_of_join": 1,
        "unmatched": 1,
    }


def test_a_bare_percentage_against_a_spreadsheets_shares_is_asked_about(run):
    table = [["ef", "score"], *([percent / 100, 0.5] for percent in range(20, 70))]
    cut = {"step": "cut", "name": "truth", "column": "ef", "rule": "le", "value": 40}
    with pytest.raises(api.InputError) as refusal:
        run(table, [cut])
    result = run(table, [cut | {"percent": True}])
    assert (
        refusal.value.code == "limit_beyond_shares" and diseased(result) == 21 and "≤ 40%" in result["steps"][0]["text"]
    )


def banded():
    return [[truth, score, "N" if 0.4 < score < 0.6 else "Y"] for truth, score in cases()]


def reviewed():
    return [
        [truth, score, "Y" if (score >= 0.5) == truth or at % 5 == 0 else "N"]
        for at, (truth, score) in enumerate(cases())
    ]


@pytest.mark.parametrize(("rows", "proviso"), [(banded, "filter_on_score"), (reviewed, "errors_left_out")])
def test_leaving_out_a_grey_zone_or_the_errors_gives_a_proviso(run, tmp_path, rows, proviso):
    table, steps = [[*HEAD, "flag"], *rows()], [{"step": "drop", "column": "flag", "values": ["N"]}]
    result = run(table, steps, save=tmp_path / "s.medeval")
    assert provisos(run(table, where="flag=Y")) == provisos(result) == [proviso]
    (tmp_path / "a.csv").unlink()
    assert api.evaluate(tmp_path / "s.medeval") == result


def test_leaving_out_the_easy_cases_gives_none(run):
    rows = [[truth, score, "N" if abs(score - truth) < 0.15 else "Y"] for truth, score in cases()]
    assert "errors_left_out" not in codes(run([[*HEAD, "flag"], *rows], where="flag=Y"))


@pytest.mark.parametrize("names_its_finding", [True, False])
def test_failed_runs_dropped_from_a_long_log_are_counted_once_for_each_exam_that_is_gone(run, names_its_finding):
    log = [["id", "truth", "finding", "p", "status"]]
    for at, (truth, score) in enumerate(cases()):
        if at % 8 < 2:  # 50 fail for good, and 50 more are run again
            log += [
                [f"E{at}", truth, each, "", "FAILED"] for each in (["score", "other"] if names_its_finding else [""])
            ]
        if at % 8:
            log += [[f"E{at}", truth, each, score, "OK"] for each in ("score", "other")]
    steps = [
        {"step": "drop", "column": "status", "values": ["FAILED"]},
        {"step": "spread", "key": ["id"], "names": "finding", "values": "p"},
    ]
    result = run(log, steps)
    said = next(notice["message"] for notice in result["notices"] if notice["code"] == "unscored_left_out")
    assert provisos(result) == ["unscored_left_out"] and said.endswith(": 50.")


def test_failed_runs_dropped_within_a_join_still_give_a_proviso(run, tmp_path):
    rows = [[f"R{at}", *row] for at, row in enumerate(failed())]
    write_rows(tmp_path / "ai.csv", [["id", "score", "ok"], *([id_, score, ok] for id_, _, score, ok in rows)])
    kept = [{"step": "keep", "column": "ok", "values": ["Y"]}]
    join = {"step": "join", "table": "ai.csv", "on": {"id": "id"}, "steps": kept}
    assert provisos(run([["id", "truth"], *(row[:2] for row in rows)], [join])) == ["unscored_cases"]
