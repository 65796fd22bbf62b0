"""Starting from a log or from a validated study, and what is typed later."""

import json
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.adding import added
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.editing import typed_baseline, typed_cutoff, with_baseline
from medeval_gui.study.monitoring.question import Baseline, Cutoff
from tests.hospital import EVERY_STEP, export
from tests.study.monitoring.logs import HEAD, ROLES, cases_of, expected, file, month, started


@pytest.fixture
def validated(tmp_path):
    """Saves an evaluation of January and takes its table away; gives the study's file and its first model."""

    def validated(rows=None, columns=HEAD, keep=False, **choices):
        table, saved = file(tmp_path / "pilot.csv", rows or month(1), columns), tmp_path / "pilot.medeval"
        result = api.evaluate(table, save=saved, **ROLES | choices)
        if not keep:
            table.unlink()
        return saved, result["models"][0]

    return validated


def codes(study):
    return [each.code for each in counted(study).notices]


def test_its_cases_are_the_baseline_even_those_without_a_truth(validated, tmp_path):
    rows = month(1)[:50] + [row | {"truth": ""} for row in month(1)[50:]]
    study = started(validated(rows, goal="sensitivity=0.7")[0])
    assert cases_of(study) == expected(rows)
    assert study.question.baselines == (Baseline(date(2024, 1, 1), date(2024, 1, 28)),)
    assert study.question.findings[0].goals[0].minimum == 0.7 and study.name == "pilot"
    assert cases_of(added(study, [file(tmp_path / "2.csv", month(2))])) == expected(rows + month(2))


def test_a_found_threshold_is_carried_as_printed(validated):
    saved, result = validated(threshold=None)
    model = started(saved).question.models[0][1]
    called = sum(row["score"] >= float(model.threshold.text) for row in month(1))
    assert model.is_optimistic and called == result["counts"]["tp"] + result["counts"]["fp"]


@pytest.mark.parametrize(
    ("choices", "start"), [({"date": None}, {}), ({"case_control": True}, {}), ({}, {"validated_cases": "leave-out"})]
)
def test_otherwise_only_its_matrix_is_kept(validated, tmp_path, medeval, choices, start):
    saved, result = validated(**choices)
    study = started(saved, date="date", **start)
    validation = study.question.models[0][1].validation
    assert (
        validation.totals == validation.variances == tuple(result["counts"][each] for each in ("tp", "fn", "fp", "tn"))
    )
    assert (len(study.log), study.question.baselines) == (0, ())
    assert cases_of(added(study, [file(tmp_path / "2.csv", month(2))])) == expected(month(2))
    api.monitor(saved, date="date", **start, save=tmp_path / "m.medeval", pdf=tmp_path / "m.pdf")
    assert medeval("monitor", tmp_path / "m.medeval", "--json", "-")[1]["rows"]["used"] == 0


def test_what_selects_by_dates_truth_or_score_is_dropped(validated, tmp_path):
    steps = tmp_path / "steps.json"
    steps.write_text(json.dumps([{"step": "keep", "column": "date", "from": "2024-01-01", "to": "2024-01-14"}]))
    study = started(validated(steps=steps, where=["score>=0.2", "scanner=A"], group=None)[0], group="scanner")
    assert codes(study) == ["dates_not_selected", "results_not_selected"]
    rows = [row for row in month(1)[:30] + month(2) if row["scanner"] == "A"]
    assert cases_of(added(study, [file(tmp_path / "2.csv", month(2))])) == expected(rows)


def test_the_rows_after_a_range_of_dates_come_with_their_file_and_undo_no_correction(validated, tmp_path):
    steps, rows = tmp_path / "steps.json", month(1)
    steps.write_text(json.dumps([{"step": "keep", "column": "date", "from": "2024-01-08", "to": "2024-01-14"}]))
    study = started(validated(steps=steps, keep=True)[0])
    rows[20] |= {"score": 0.999}
    study = added(study, [file(tmp_path / "a_correction.csv", rows[20:21])])
    file(tmp_path / "pilot_2.csv", month(2))
    assert cases_of(added(study, [tmp_path])) == expected(rows[15:] + month(2))


def test_rows_that_a_step_chose_by_their_score_are_no_baseline(validated, tmp_path):
    (steps := tmp_path / "steps.json").write_text(json.dumps([{"step": "keep", "column": "score", "from": 0.3}]))
    assert not len(started(validated(steps=steps)[0]).log)


def test_one_row_for_each_patient(validated, tmp_path):
    rows = [row | {"chart_no": f"P{at // 2}"} for at, row in enumerate(month(1))]
    study = started(validated(rows, patient="chart_no", per_patient="first")[0])
    assert (len(counted(study).days), codes(study)) == (60, ["all_rows_watched"])
    with pytest.raises(Problem, match="monitoring_needs_rows"):
        started(file(tmp_path / "1.csv", rows), **ROLES, patient="chart_no", per_patient="first")


def test_an_agreement_study_is_watched_without_its_truth(validated):
    study = started(validated(agreement=True)[0])
    assert (counted(study).truths, codes(study)) == ((None,), ["agreement_not_watched"])


@pytest.mark.parametrize("has_its_files", [True, False])
def test_a_study_with_every_kind_of_step(tmp_path, has_its_files):
    first, later = export(tmp_path / "a", (1,)), export(tmp_path / "b", (3,))
    first.steps.write_text(json.dumps(EVERY_STEP))
    api.evaluate(**first.keywords, date="exam_date", group="Old", save=tmp_path / "v.medeval")
    for path in () if has_its_files else first.lists + first.logs:
        path.unlink()
    cases = counted(added(started(tmp_path / "v.medeval"), later.lists + later.logs))
    scores = [exam.score for exam in first.exams + later.exams if exam.score is not None]
    assert sorted(cases.scores["Pneumothorax"][~np.isnan(cases.scores["Pneumothorax"])]) == sorted(scores)
    assert len(cases.days) == 80 and (cases.mixes[0].codes >= 0).all()


def test_a_log_needs_a_threshold_unless_it_holds_calls(tmp_path):
    with pytest.raises(Problem, match="monitoring_needs_threshold"):
        started(file(tmp_path / "1.csv", month(1)), **ROLES | {"threshold": None})
    calls = [row | {"score": "陽性" if row["score"] > 0.5 else "陰性"} for row in month(1)]
    study = started(file(tmp_path / "calls.csv", calls), **ROLES | {"threshold": None})
    assert study.question.models[0][1].threshold == Cutoff(2.0, "陽性") == typed_cutoff(study, 0, "陽性")
    study = added(study, [file(tmp_path / "2.csv", month(2), score="陰性")])
    assert set(counted(study).scores["score"][60:]) == {1.0}


@pytest.mark.parametrize(
    ("choices", "said"),
    [
        ({"group": "truth"}, "cannot describe the case mix"),
        ({"id": "scanner"}, "does not tell one examination"),
        ({"date": "scanner"}, "does not hold dates"),
        ({"score": "empty"}, "is empty"),
    ],
)
def test_a_column_in_the_wrong_role_is_refused(tmp_path, choices, said):
    with pytest.raises(api.InputError, match=said):
        api.monitor(file(tmp_path / "1.csv", month(1), (*HEAD, "empty"), empty=""), **ROLES | choices)


def test_several_findings_keep_their_own_thresholds(tmp_path):
    path = file(tmp_path / "1.csv", month(1), (*HEAD, "mass", "p_mass", "other"), mass=0, p_mass=0.25, other=0.3)
    study = started(path, date="date", finding=["truth=score", "mass=p_mass", "truth=other"], threshold=[0.1, 0.2, 0.3])
    found = [(place, model.score.column, model.threshold.value) for place, model in study.question.models]
    assert found == [(0, "score", 0.1), (0, "other", 0.3), (1, "p_mass", 0.2)]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024-01:2024-12", "2024-01-01", "2024-12-31"),
        ("2024Q1:2024 q2", "2024-01-01", "2024-06-30"),
        ("2024-W05", "2024-01-29", "2024-02-04"),
        ("2023：2024", "2023-01-01", "2024-12-31"),
        ("2024/1/15 ~ 2024-02-20", "2024-01-15", "2024-02-20"),
        ("113/01:11302", "2024-01-01", "2024-02-29"),
        ("113年1月至113年", "2024-01-01", "2024-12-31"),
        ("113/03/05:1130401", "2024-03-05", "2024-04-01"),
        ("202401:20240215", "2024-01-01", "2024-02-15"),
    ],
)
def test_typed_dates(text, first, last):
    assert typed_baseline(text) == Baseline(date.fromisoformat(first), date.fromisoformat(last))


@pytest.mark.parametrize(
    "text", ["", "2024:", "2024-13", "2024-W54", "01/02/2024", "a:b", "2024:2025:2026", "2025:2024", "45000"]
)
def test_unclear_dates_are_refused(text):
    with pytest.raises(Problem, match=r"period_unclear|range_reversed"):
        typed_baseline(text)


def test_a_new_baseline_ends_the_one_before(tmp_path):
    def later(text):
        return replace(typed_baseline(text), set_after=date(2024, 1, 28))  # the last day of the invented month

    study = started(file(tmp_path / "1.csv", month(1)), **ROLES)
    study = with_baseline(study, typed_baseline("2024-07:2024-12"), replacing=False)
    assert study.question.baselines == (typed_baseline("2024-01:2024-06"), later("2024-07:2024-12"))
    assert with_baseline(study, typed_baseline("2025"), replacing=True).question.baselines[1:] == (later("2025"),)
    with pytest.raises(Problem, match="baseline_too_early"):
        with_baseline(study, typed_baseline("2024-03:2024-09"), replacing=False)
