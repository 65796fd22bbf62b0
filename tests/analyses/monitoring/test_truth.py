"""The measures with truth, where it is whole, sampled, or has come as it happened to."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from scipy import stats

from medeval_gui.analyses.monitoring.answer import headline
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.sentences import signal_sentences
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Severity
from medeval_gui.report.monitoring import monitoring_summary
from medeval_gui.results.context import Goal
from medeval_gui.results.verdict import Outcome
from medeval_gui.study.monitoring.periods import Span, as_day
from medeval_gui.study.monitoring.question import Validation
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, OTHER
from tests.monitored import Month, cases_of, only, watch_on, year_then

SAY = Wording()
FALLEN = {"sensitivity": 0.5}
NEW_YEAR = as_day(date(2025, 1, 1))


def accuracy(watch, measure=Measure.SENSITIVITY):
    return watch.models[0].eras[-1].accuracy[measure]


def with_truth_of(cases, kept):
    return replace(cases, truths=(np.where(kept, cases.truths[0], MISSING).astype(np.int8),))


def falls(watch):
    return [(each.against, each.raised.label) for each in watch.signals if each.measure is Measure.SENSITIVITY]


def test_whole_truth_gives_scipys_wilson_interval():
    cases = year_then({})
    scores = cases.scores["score 0"][(cases.days < NEW_YEAR) & (cases.truths[0] == DISEASED)]
    wilson = stats.binomtest(int((scores >= 0.5).sum()), int((~np.isnan(scores)).sum())).proportion_ci(method="wilson")
    assert accuracy(watch_on(cases)).baseline.estimate.bounded()[1:] == pytest.approx(tuple(wilson))


def test_periods_are_pooled_until_they_mean_something_but_not_with_the_baseline():
    rare = Month(prevalence=0.01)
    latest = accuracy(watch_on(year_then(*[{}] * 9, usual=rare))).latest
    assert (latest.cases >= 50, 3 < len(latest.periods) < 9) == (True, True)
    assert len(accuracy(watch_on(year_then({}, usual=rare))).latest.periods) == 1


def test_a_slow_decline_climbs_past_the_cumulative_limit():
    watch = watch_on(year_then(*({"sensitivity": 0.9 - 0.02 * month} for month in range(1, 13))))
    chart = watch.models[0].eras[0].chart(Measure.SENSITIVITY)
    assert falls(watch)
    assert list(chart.flags[0] == 1) == list(chart.excess > chart.excess_limit)


def test_a_fall_that_has_ended_does_not_take_in_the_better_months():
    watch = watch_on(year_then({"sensitivity": 0.3}, {"sensitivity": 0.3}, *[{"sensitivity": 0.99}] * 3))
    (signal,) = (each for each in watch.signals if each.measure is Measure.SENSITIVITY)
    assert ([each.label for each in signal.periods], signal.goes_on) == (["2025-01", "2025-02"], False)


def test_partial_truth_is_weighted_to_the_calls():
    """Begg and Greenes's estimate, by hand. Without weights it would be near 0.99."""
    cases = year_then({}, usual=Month(cases=20_000, reviewed=(1, 0.1)))
    own = only(cases, (cases.days >= NEW_YEAR) & ~np.isnan(cases.scores["score 0"]))
    positive, truth = own.scores["score 0"] >= 0.5, own.truths[0]
    found, missed = (
        call.sum() * (truth[call & (truth != MISSING)] == DISEASED).mean() for call in (positive, ~positive)
    )
    assert accuracy(watch_on(cases)).latest.estimate.value == pytest.approx(found / (found + missed))


@pytest.mark.parametrize("way", ["strata", "weights"])
def test_a_sample_drawn_by_bands_of_scores_stands_for_all(way):
    """Scores just under the threshold are drawn far more often. The months were made with a sensitivity of 0.9."""
    cases = year_then({}, usual=Month(cases=40_000), spread=0)
    band = np.digitize(np.nan_to_num(cases.scores["score 0"]), [0.3, 0.5])
    chance = np.array([0.05, 0.8, 0.5])[band]
    drawn = np.random.default_rng(1).random(len(band)) < chance
    design = {"strata": band} if way == "strata" else {"weights": {0: np.where(drawn, 1 / chance, np.nan)}}
    watch = watch_on(replace(with_truth_of(cases, drawn), **design), goals=(Goal("sensitivity", 0.8),))
    assert accuracy(watch).baseline.estimate.value == pytest.approx(0.9, abs=0.015)
    assert accuracy(watch).latest.against(0.8, 0.95).outcome is Outcome.ABOVE
    assert accuracy(watch_on(with_truth_of(cases, drawn))).baseline.estimate.value < 0.85


def test_pooled_intervals_of_a_sample_cover():
    """95% of 150 would be 142 ± 3."""
    covered = 0
    for seed in range(150):
        cases = year_then(*[{}] * 4, usual=Month(cases=600, reviewed=(0.6, 0.2)), seed=seed, spread=0)
        _, lower, upper = accuracy(watch_on(cases)).latest.estimate.bounded()
        covered += lower <= 0.9 <= upper
    assert covered >= 137


def test_no_goal_is_met_on_truth_that_came_as_it_happened():
    watch = watch_on(year_then({}, usual=Month(cases=20_000, reviewed=(0.8, 0.5))))
    assert accuracy(watch).latest.against(0.7, 0.95).outcome is Outcome.WITHHELD
    assert "truth_not_sampled" in {notice.code for notice in watch.notices}


def test_truth_for_positive_calls_alone_gives_only_the_ppv():
    watch = watch_on(year_then({}, usual=Month(reviewed=(1, 0))))
    assert (accuracy(watch).latest, accuracy(watch, Measure.SPECIFICITY).latest) == (None, None)
    assert accuracy(watch, Measure.PPV).baseline.estimate.value == pytest.approx(0.27, abs=0.04)
    assert "has not been checked" in headline(watch, SAY)


@pytest.mark.parametrize("healthy", [0, 0.005])
def test_truth_that_comes_first_for_the_ill_is_no_fall(healthy):
    cases = year_then({}, {}, usual=Month(cases=4000))
    by_chance = np.random.default_rng(1).random(len(cases.days)) < healthy
    watch = watch_on(with_truth_of(cases, (cases.days < NEW_YEAR) | (cases.truths[0] == DISEASED) | by_chance))
    assert (falls(watch), "truth_for_the_diseased" in {notice.code for notice in watch.notices}) == ([], True)


def test_a_patients_copied_rows_do_not_narrow_the_interval():
    cases = year_then({})
    rows = np.repeat(np.arange(len(cases.days)), 5)
    once, copied = (
        accuracy(watch_on(each)).baseline.estimate for each in (cases, replace(only(cases, rows), patient=rows))
    )
    assert copied.bounded() == pytest.approx(once.bounded(), abs=1e-3)


def test_a_model_below_its_goal_from_the_start_is_a_signal():
    watch = watch_on(year_then(usual=Month(sensitivity=0.6)), goals=(Goal("sensitivity", 0.85),))
    assert falls(watch) == [("goal", "2024-01")]


def test_a_validated_study_is_the_baseline_from_the_first_month():
    cells = (450.0, 50.0, 40.0, 460.0)
    watch = watch_on(year_then(usual=Month(sensitivity=0.5)), validation=Validation(cells, cells, case_control=True))
    assert falls(watch)[0][1] <= "2024-02"
    assert "0.90 in the validated study" in signal_sentences(watch.signals[0], watch, SAY)[0]
    assert accuracy(watch, Measure.PPV).baseline.periods


def test_a_month_without_a_diseased_case_is_passed_over():
    cases = year_then({}, {})
    truth = np.where(cases.days >= as_day(date(2025, 2, 1)), HEALTHY, cases.truths[0]).astype(np.int8)
    assert accuracy(watch_on(replace(cases, truths=(truth,)))).latest.periods[-1].label == "2025-01"


def test_a_log_of_the_sample_alone_keeps_its_weights():
    """A tenth of the negative calls is in it. The months were made with a sensitivity of 0.9."""
    cases = year_then({}, usual=Month(cases=20_000, reviewed=(1, 0.1)), spread=0)
    sample = only(cases, cases.truths[0] != MISSING)
    watch = watch_on(replace(sample, weights={0: np.where(sample.scores["score 0"] >= 0.5, 1.0, 10.0)}))
    assert accuracy(watch).baseline.estimate.value == pytest.approx(0.9, abs=0.03)


def codes(watch):
    return {notice.code for notice in watch.notices}


def test_a_small_scanner_that_misses_is_a_signal():
    cases = year_then(*[{}] * 4, usual=Month(cases=4000, prevalence=0.1, scanners=(0.6, 0.37, 0.03)))
    scores, missed = cases.scores["score 0"], (cases.mixes[0].codes == 2) & (cases.days >= NEW_YEAR)
    watch = watch_on(replace(cases, scores={"score 0": np.where(missed & (cases.truths[0] == DISEASED), 0.2, scores)}))
    assert [each.place.values for each in watch.signals if each.measure is Measure.SENSITIVITY] == [("C",)]


def test_misses_that_still_await_their_truth_qualify_a_goal():
    cases = year_then(*[{"sensitivity": 0.55}] * 5)
    missed = (cases.days >= NEW_YEAR) & (cases.truths[0] == DISEASED) & (cases.scores["score 0"] < 0.5)
    watch = watch_on(with_truth_of(cases, ~missed), goals=(Goal("sensitivity", 0.8),))
    assert (accuracy(watch).latest.estimate.value, accuracy(watch).latest.worst) == pytest.approx((1, 0.55), abs=0.1)
    assert "truth_lacking" in codes(watch)
    assert "met, unless" in monitoring_summary(watch, SAY)


def test_a_collapse_with_most_of_the_truth_is_not_set_aside():
    later = {"sensitivity": 0.4, "prevalence": 0.15}
    assert falls(watch_on(year_then(later, later, usual=Month(reviewed=(0.9, 0.9))))) == [("baseline", "2025-01")]


@pytest.mark.parametrize(("bad", "severity"), [((9, 10, 11), Severity.SERIOUS), ((4,), Severity.CAUTION)])
def test_a_collapse_that_the_baseline_leaves_out_is_given_with_its_value(bad, severity):
    usual = Month(prevalence=0.2)  # at a sensitivity of 0.9
    months = [replace(usual, sensitivity=0.5) if place in bad else usual for place in range(12)]
    watch = watch_on(cases_of(months, np.random.default_rng(1)))
    (notice,) = (each for each in watch.notices if each.details.get("measure") is Measure.SENSITIVITY)
    assert (notice.code, notice.severity) == ("baseline_periods_set_aside", severity)
    assert notice.details["periods"] == [f"2024-{place + 1:02}" for place in bad]
    assert (notice.details["before"], notice.details["now"]) == pytest.approx((0.9, 0.5), abs=0.07)
    assert "Find out what happened, or end the baseline before it." in monitoring_summary(watch, SAY)


def test_a_fall_that_no_single_month_of_the_baseline_shows_is_given_with_its_values():
    usual = Month(cases=330)  # ten diseased a month, at a sensitivity of 0.9
    cases = cases_of([usual] * 8 + [replace(usual, sensitivity=0.5)] * 4, np.random.default_rng(1))
    watch = watch_on(cases)
    (notice,) = (each for each in watch.notices if each.code == "fell_in_baseline")
    first, last = notice.details["periods"][0].split(" – ")
    assert (notice.severity, last) == (Severity.SERIOUS, "2024-12")
    is_later, ill = cases.days >= as_day(date.fromisoformat(f"{first}-01")), cases.truths[0] == DISEASED
    scores = (cases.scores["score 0"][ill & part] for part in (~is_later, is_later))
    counted = [np.mean(each[~np.isnan(each)] >= 0.5) for each in scores]
    assert [notice.details["before"], notice.details["now"]] == pytest.approx(counted)
    assert "fell within the baseline" in monitoring_summary(watch, SAY)


def test_a_steady_or_rising_baseline_seldom_seems_to_fall():
    random, rising = np.random.default_rng(1), [Month(sensitivity=0.6)] * 6 + [Month()] * 6
    logs = [cases_of(months, random) for months in ([Month()] * 12, rising) for _ in range(50)]
    falls = sum("fell_in_baseline" in codes(watch_on(each)) for each in logs)
    assert falls <= 5  # 2.5% for each of two measures


def test_a_scanner_without_truth_is_named():
    cases = year_then({}, {})
    watch = watch_on(with_truth_of(cases, (cases.days < NEW_YEAR) | (cases.mixes[0].codes != 2)))
    assert 'hardly any case of scanner "C"' in monitoring_summary(watch, SAY)


def test_one_patient_with_many_rows_widens_only_their_own_periods():
    cases = year_then({}, {})
    patient = np.arange(len(cases.days))
    patient[np.flatnonzero((cases.truths[0] == DISEASED) & (cases.scores["score 0"] < 0.5))[:20]] = 0
    plain, clustered = (accuracy(watch_on(each)).latest.estimate for each in (cases, replace(cases, patient=patient)))
    assert clustered.bounded() == pytest.approx(plain.bounded())


def test_the_last_months_of_a_filling_baseline_are_held_against_the_goal():
    cases = only(whole := year_then({"sensitivity": 0.4}, {"sensitivity": 0.4}), whole.days >= as_day(date(2024, 3, 1)))
    assert falls(watch_on(cases, 14, (Goal("sensitivity", 0.75),))) == [("goal", "2025-02")]


def with_a_sample(cases, size, answered=1.0):
    """Return the cases with so many of each call drawn from those of 2025, and their share answered."""
    whole, random = year_then(*[FALLEN] * 3).truths[0], np.random.default_rng(2)
    truth, weights, scores = cases.truths[0].copy(), np.full(len(cases.days), np.nan), cases.scores["score 0"]
    for call in (scores >= 0.5, scores < 0.5):
        frame = np.flatnonzero(call & (cases.days >= NEW_YEAR))
        rows = random.choice(frame, size, replace=False)
        weights[rows], truth[rows] = (
            len(frame) / size,
            np.where(np.arange(size) < answered * size, whole[rows], MISSING),
        )
    return replace(cases, truths=(truth,), weights={0: weights})


def half_with_a_truth():
    cases = year_then(*[FALLEN] * 3)
    return with_truth_of(cases, np.random.default_rng(3).random(len(cases.days)) < 0.6)


@pytest.mark.parametrize("span", Span)
def test_a_drawn_sample_gives_its_own_estimate_whatever_the_period(span):
    """Each answer at its weight, as the review's own study has it."""
    cases = with_a_sample(with_truth_of(year_then(*[FALLEN] * 3), False), 60)
    ill = np.where(cases.truths[0] == DISEASED, cases.weights[0], 0)
    by_hand = ill[cases.scores["score 0"] >= 0.5].sum() / ill.sum()
    latest = accuracy(watch_on(cases, period=span)).latest
    assert latest.estimate.value == pytest.approx(by_hand, abs=0.01 if span is Span.WEEK else 1e-9)


def test_a_review_that_has_just_begun_displaces_nothing():
    watch = watch_on(with_a_sample(half_with_a_truth(), 30, answered=0.1))
    assert (accuracy(watch).latest.cases > 40, "review_unfinished" in codes(watch)) == (True, True)


def test_a_small_sample_does_not_make_a_signal_vanish():
    watch = watch_on(with_a_sample(half_with_a_truth(), 12))
    (signal,) = (each for each in watch.signals if each.measure is Measure.SENSITIVITY)
    assert "The drawn sample gives" in " ".join(signal_sentences(signal, watch, SAY))
    assert (accuracy(watch).latest.cases < 12, "truths_passed_over" in codes(watch)) == (True, True)


def missing_in(cases, scanner, first, last):
    rows = (cases.mixes[0].codes == scanner) & (cases.days >= as_day(first)) & (cases.days <= as_day(last))
    return replace(
        cases, scores={"score 0": np.where(rows & (cases.truths[0] == DISEASED), 0.2, cases.scores["score 0"])}
    )


def test_a_second_scanner_that_fails_after_the_first_is_named_and_not_closed_with_it():
    cases = missing_in(year_then(*[{}] * 5, usual=Month(prevalence=0.15)), 1, date(2025, 1, 1), date(2025, 2, 28))
    earlier = watch_on(only(cases, cases.days < as_day(date(2025, 3, 1))))
    responses = tuple(each.response(date(2025, 2, 28), "B recalibrated") for each in earlier.signals)
    cases = missing_in(cases, 2, date(2025, 3, 1), date(2025, 5, 31))
    for watch, named in ((watch_on(cases), {"B", "C"}), (watch_on(cases, responses=responses), {"C"})):
        signals = [each for each in watch.open_signals if each.measure is Measure.SENSITIVITY]
        assert {value for each in signals if each.place for value in each.place.values} == named
        assert not any(each.continues for each in signals)
    assert signals[0].place.inside.now == 0


def test_a_lasting_fall_from_a_small_validated_study_is_a_signal():
    cells = (210.0, 40.0, 40.0, 460.0)
    cases = year_then(usual=Month(sensitivity=0.63, prevalence=0.1))
    assert falls(watch_on(cases, validation=Validation(cells, cells)))


def test_a_sample_of_one_month_does_not_stand_for_its_quarter():
    cases = year_then({}, {}, {"sensitivity": 0.5, "false_alarms": 0.01}, usual=Month(prevalence=0.1))
    drawn = (cases.days >= as_day(date(2025, 3, 1))) & (np.arange(len(cases.days)) % 2 == 0)
    sample = replace(with_truth_of(cases, drawn), weights={0: np.where(drawn, 2.0, np.nan)})
    by_month, by_quarter = (watch_on(sample, period=span) for span in (Span.MONTH, Span.QUARTER))
    assert accuracy(by_quarter).latest.estimate.value == pytest.approx(
        accuracy(by_month).latest.estimate.value, abs=0.01
    )
    assert ("sample_of_some_days" in codes(by_month), "sample_of_some_days" in codes(by_quarter)) == (False, True)


def test_the_worst_case_of_a_sample_is_what_those_answers_would_give():
    cases = with_a_sample(with_truth_of(year_then(*[FALLEN] * 3), False), 100)
    missed = (cases.truths[0] == DISEASED) & (cases.scores["score 0"] < 0.5)
    unsure = replace(cases, truths=(np.where(missed, OTHER, cases.truths[0]).astype(np.int8),))
    assert accuracy(watch_on(unsure)).latest.worst == pytest.approx(accuracy(watch_on(cases)).latest.estimate.value)


def test_a_signal_within_the_baseline_stays_when_better_months_follow():
    months = [Month(sensitivity=0.4 if place in (5, 6) else 0.9, prevalence=0.1) for place in range(14)]
    watch = watch_on(cases_of(months, np.random.default_rng(1)), goals=(Goal("sensitivity", 0.8),))
    assert [(each.first, each.last) for each in watch.open_signals] == [(date(2024, 6, 1), date(2024, 7, 31))]


@pytest.mark.parametrize("bad", [1, 2])
def test_a_goal_is_judged_on_the_small_months_in_which_the_baseline_ends_worse(bad):
    usual = Month(cases=100, prevalence=0.18, sensitivity=0.97)
    cases = cases_of([usual] * (12 - bad) + [replace(usual, sensitivity=0.45)] * bad, np.random.default_rng(3))
    watch = watch_on(cases, goals=(Goal("sensitivity", 0.7),))
    ill = (cases.days >= as_day(date(2024, 13 - bad, 1))) & (cases.truths[0] == DISEASED)
    scores = cases.scores["score 0"][ill]
    assert accuracy(watch).latest.estimate.value == pytest.approx(np.mean(scores[~np.isnan(scores)] >= 0.5))
    assert "met (in the baseline)" not in monitoring_summary(watch, SAY)
    assert falls(watch) == [("goal", "2024-12")]


def test_a_truth_that_has_nothing_to_do_with_the_calls_is_no_all_clear():
    cases = year_then({}, {})
    unrelated = watch_on(replace(cases, truths=[np.random.default_rng(1).permutation(cases.truths[0])]))
    assert "baseline_like_chance" in codes(unrelated) and "no all-clear" in headline(unrelated, SAY)
    assert "baseline_like_chance" not in codes(watch_on(cases))


def test_a_goal_that_no_truth_bears_on_is_still_listed():
    cases = year_then({})
    watch = watch_on(with_truth_of(cases, cases.scores["score 0"] >= 0.5), goals=(Goal("sensitivity", 0.85),))
    assert "≥ 0.85: cannot tell" in monitoring_summary(watch, SAY)


def test_a_goals_signal_that_continues_another_says_which_periods_its_value_is_of():
    cases, goals = year_then(FALLEN, FALLEN, FALLEN, usual=Month(prevalence=0.2)), (Goal("sensitivity", 0.8),)
    earlier = watch_on(only(cases, cases.days < as_day(date(2025, 3, 1))), goals=goals)
    answers = tuple(each.response(date(2025, 2, 28), "Looked") for each in earlier.signals)
    assert "in 2025-03, and the goal is 0.8" in monitoring_summary(watch_on(cases, goals=goals, responses=answers), SAY)
