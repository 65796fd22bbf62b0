"""A sample of the watched cases, and its answers. A stratum's weights must add up to its cases."""

from datetime import date
from pathlib import Path

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.adding import added
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.editing import with_baseline
from medeval_gui.study.monitoring.question import Baseline, Cutoff
from medeval_gui.study.monitoring.reviewing import study_to_review
from medeval_gui.study.monitoring.saved import monitoring_bytes
from medeval_gui.study.restoring import monitoring_file
from medeval_gui.study.review.drawing import enlarged, larger_plan
from medeval_gui.study.review.review import Answer
from medeval_gui.study.saved import read_study, study_bytes
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, OTHER
from tests.study.monitoring.logs import HEAD, ROLES, file, month, started

ROWS = month(1, 200) + month(2, 200)
TRUTHS = {row["accession"]: row["truth"] for row in ROWS}
DRAW = {"size": 40, "prevalence": 0.3}


@pytest.fixture
def study(tmp_path):
    study = started(file(tmp_path / "log.csv", ROWS, HEAD[:-1]), **ROLES | {"truth": None}, patient="chart_no")
    (tmp_path / "m.medeval").write_bytes(monitoring_bytes(study))
    return study


def answered(path, cases, more=0):
    """Saves the review with true answers for so many cases, of which the first is "cannot tell"."""
    reviewed = read_study(path, SETTINGS)
    reviewed = enlarged(reviewed, larger_plan(reviewed, more)) if more else reviewed
    review = reviewed.recipe.review
    answers = {at: Answer(str(TRUTHS[case])) for at, case in enumerate(review.cases[:cases])} | {0: Answer.CANNOT_TELL}
    path.write_bytes(study_bytes(reviewed.with_review(review.answering(0, answers)), None))
    return path


def test_the_study_to_review_has_the_cases_and_the_threshold_of_those_dates(study):
    later = Baseline(date(2024, 2, 1), date(2024, 12, 31), thresholds=(Cutoff(0.4, "0.4"),))
    drawn = study_to_review(
        with_baseline(study, later, replacing=False), 0, date(2024, 2, 1), date(2024, 2, 29), Path("m"), "m"
    )
    for name in HEAD[:-1]:
        assert drawn.table.columns[name].tolist() == [str(row[name]) for row in ROWS[200:]]
    assert drawn.question.findings[0].models[0].threshold.value == 0.4


def test_a_saved_review_is_whole_and_finds_its_monitoring_study(study, tmp_path):
    api.sample(watched := tmp_path / "m.medeval", dates="2024-02", **DRAW, save=tmp_path / "r.medeval")
    reviewed, elsewhere = read_study(tmp_path / "r.medeval", SETTINGS), tmp_path / "a" / "b"
    assert {*HEAD[:-1]} <= reviewed.table.columns.keys() and not reviewed.table.partial
    assert reviewed.question.findings[0].models[0].threshold.source == "Monitoring study m.medeval"
    assert monitoring_file(reviewed, elsewhere) == watched
    elsewhere.mkdir(parents=True)
    assert watched.rename(elsewhere / "m.medeval") == monitoring_file(reviewed, elsewhere)
    assert monitoring_file(reviewed, tmp_path) is None


def test_answers_attach_with_their_weights_and_later_ones_replace_them(study, tmp_path):
    api.sample(tmp_path / "m.medeval", dates="2024-02", **DRAW, save=(path := tmp_path / "r.medeval"))
    for answers, more in ((30, 0), (60, 20)):
        study = added(study, [answered(path, answers, more)])
        cases = counted(study)
        truths, weights = cases.truths[0], cases.weights[0]
        drawn = ~np.isnan(weights)
        assert (drawn.sum(), drawn[:200].any(), np.nansum(weights)) == (40 + more, False, pytest.approx(200))
        assert np.nansum(weights[cases.scores["score"] >= 0.5]) == pytest.approx(
            sum(row["score"] >= 0.5 for row in ROWS[200:])
        )
        assert ((truths == OTHER).sum(), (truths[drawn] == MISSING).sum()) == (1, 40 + more - answers)
        known = np.flatnonzero(truths < MISSING)
        assert truths[known].tolist() == [DISEASED if ROWS[at]["truth"] else HEALTHY for at in known]
        assert added(study, [path]) is study


def test_a_review_of_the_months_own_file_and_a_study_that_starts_from_it(study, tmp_path):
    table = file(tmp_path / "february.csv", ROWS[200:], HEAD[:-1])
    api.sample(table, score="score", threshold=0.5, **DRAW, save=(path := tmp_path / "r.medeval"))
    weights = counted(added(study, [answered(path, 40)])).weights[0]
    begun = started(path, date="date")
    assert np.array_equal(counted(begun).weights[0], weights[200:], equal_nan=True)
    assert len(counted(added(begun, [file(tmp_path / "3.csv", month(3), HEAD[:-1])])).days) == 260


@pytest.mark.parametrize(
    ("code", "rows", "choices"),
    [
        ("review_of_some_cases", ROWS, {"where": "scanner=A"}),
        ("review_of_other_cases", month(3, 200), {}),
        ("review_by_row_numbers", ROWS, {"id": ""}),
    ],
)
def test_a_sample_that_does_not_stand_for_the_cases_is_refused(study, tmp_path, code, rows, choices):
    api.sample(file(tmp_path / "t.csv", rows), score="score", **DRAW, **choices, save=tmp_path / "r.medeval")
    with pytest.raises(Problem, match=code):
        added(study, [tmp_path / "r.medeval"])


def test_a_sample_is_never_saved_over_the_monitoring_study(study, tmp_path):
    before = (path := tmp_path / "m.medeval").read_bytes()
    with pytest.raises(api.InputError):
        api.sample(path, **DRAW, save=path)
    assert path.read_bytes() == before


def test_the_reviewers_workbooks_in_the_folder_are_passed_over(tmp_path):
    path = tmp_path / "m.medeval"
    api.monitor(file(tmp_path / "log.csv", ROWS, truth=""), **ROLES, save=path)
    shown = {"show": ["date", "scanner"], "look_for": "truth"}
    api.sample(path, **DRAW, **shown, save=tmp_path / "r.medeval", workbooks=tmp_path)
    assert list(tmp_path.glob("*.xlsx")) and not api.monitor(path, add=tmp_path)["added"]


def test_no_sample_without_ids(study):
    nameless = study.asking(type(study.question)(study.question.findings, "date"))
    with pytest.raises(Problem, match="review_needs_exam_ids"):
        study_to_review(nameless, 0, date(2024, 1, 1), date(2024, 2, 1), Path("m"), "m")


def test_an_older_copy_of_a_review_does_not_replace_the_finished_one(study, tmp_path):
    api.sample(tmp_path / "m.medeval", dates="2024-02", **DRAW, save=(path := tmp_path / "r.medeval"))
    (older := tmp_path / "older.medeval").write_bytes(answered(path, 10).read_bytes())
    with pytest.raises(Problem, match="review_older"):
        added(added(study, [answered(path, 40)]), [older])
