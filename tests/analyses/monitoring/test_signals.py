"""What raises a signal, and what it says. Expected shares are those that the invented months were made with."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from medeval_gui.analyses.monitoring.answer import headline
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.sentences import signal_sentences, signal_title
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.monitoring.counted import Mix
from medeval_gui.study.monitoring.periods import Span, as_day
from medeval_gui.study.monitoring.question import Baseline, Cutoff, Event
from tests.benchmarks.signals import DOUBLED, Setting, one_run
from tests.monitored import Month, cases_of, only, watch_on, year_then

SAY = Wording()
NO_TRUTH = Month(reviewed=(0, 0))
YEAR = Baseline(date(2024, 1, 1), date(2024, 12, 31))


def of(watch, measure):
    (signal,) = (each for each in watch.signals if each.measure is measure)
    return signal


def said(watch, measure):
    return " ".join([signal_title(of(watch, measure), watch, SAY), *signal_sentences(of(watch, measure), watch, SAY)])


def codes(watch):
    return {notice.code for notice in watch.notices}


def test_the_rates_of_the_benchmark_hold_in_a_short_run():
    """The bounds are the product's aims: 10% of steady years, 90% and 80% of the changes."""
    runs = [one_run(Setting(), seed) for seed in range(60)]
    steady, doubled, fallen = (np.mean([run[key] for run in runs]) for key in ("steady", "doubled", "fallen"))
    assert (steady <= 0.1, doubled >= 0.9, fallen >= 0.8) == (True, True, True)


def test_a_signal_says_since_when_how_large_and_never_that_the_model_failed():
    watch = watch_on(year_then({}, {}, DOUBLED, DOUBLED, usual=NO_TRUTH))
    signal = of(watch, Measure.POSITIVE)
    assert (signal.periods[0].label, signal.raised.label, signal.goes_on) == ("2025-03", "2025-03", True)
    assert (signal.shift.before, signal.shift.now) == pytest.approx((0.1, 0.2), abs=0.03)
    assert "More positive calls since 2025-03" in said(watch, Measure.POSITIVE)
    assert "Scores alone cannot show" in headline(watch, SAY)
    assert watch.dates_to_review(signal) == (date(2025, 3, 1), date(2025, 4, 30))


def test_it_names_the_scanner_and_the_event():
    event = Event(date(2025, 1, 20), "New software")
    watch = watch_on(year_then({}, *[{"scanner_b": 2}] * 2, usual=NO_TRUTH), events=(event,))
    place = of(watch, Measure.POSITIVE).place
    assert (place.column, place.values) == ("scanner", ("B",))
    assert place.elsewhere.now == pytest.approx(0.1, abs=0.03)
    assert all(words in said(watch, Measure.POSITIVE) for words in ("do not explain it", "New software"))


def test_a_small_scanner_raises_its_own_signal():
    usual = replace(NO_TRUTH, scanners=(0.6, 0.04, 0.36))
    signal = of(watch_on(year_then({"scanner_b": 2.2}, usual=usual)), Measure.POSITIVE)
    assert (signal.is_local, signal.place.values, signal.rose) == (True, ("B",), True)


def test_sicker_patients_explain_more_positive_calls():
    usual = replace(NO_TRUTH, ward_risks=(1, 10, 0.2, 1, 1))
    watch = watch_on(year_then(*[{"wards": (0.2, 0.45, 0.15, 0.1, 0.1)}] * 3, usual=usual))
    assert of(watch, Measure.POSITIVE).place is None
    assert "The case mix in ward explains most or all" in said(watch, Measure.POSITIVE)
    assert (of(watch, Measure.MIX).column, of(watch, Measure.MIX).value) == ("ward", "ICU")


def test_a_new_scanner_cannot_be_told_from_its_patients():
    usual = replace(NO_TRUTH, scanners=(0.6, 0, 0.4), scanner_b=2)
    watch = watch_on(year_then(*[{"scanners": (0.4, 0.3, 0.3)}] * 2, usual=usual))
    assert all(words in said(watch, Measure.POSITIVE) for words in ("the baseline hardly had", "cannot be told"))


def test_where_every_scanner_is_new_the_case_mix_is_not_ruled_out():
    usual = replace(NO_TRUTH, scanners=(0.6, 0, 0.4), scanner_b=1)
    watch = watch_on(year_then(*[{"scanners": (0, 1, 0)}] * 2, usual=usual))
    assert "may explain it" in said(watch, Measure.POSITIVE)


def test_one_bad_month_is_not_blamed_on_the_next():
    watch = watch_on(year_then({"no_result": 0.4}, {}, {}, usual=NO_TRUTH))
    assert [each.label for each in of(watch, Measure.NO_RESULT).periods] == ["2025-01"]
    assert "in 2025-01" in said(watch, Measure.NO_RESULT)
    assert of(watch, Measure.NO_RESULT).is_open


def test_scores_that_shift_below_the_threshold_are_seen():
    cases = year_then({}, {}, usual=NO_TRUTH)
    scores = cases.scores["score 0"]
    lowered = np.where((cases.days >= as_day(date(2025, 1, 1))) & (scores < 0.5), scores / 2, scores)
    assert [each.measure for each in watch_on(replace(cases, scores={"score 0": lowered})).signals] == [Measure.SCORES]


@pytest.mark.parametrize("span", Span)
def test_an_unfinished_period_is_marked_and_no_signal(span):
    cases = year_then({}, {})
    watch = watch_on(only(cases, cases.days <= as_day(date(2025, 2, 11))), period=span)
    assert [each.is_unfinished for each in watch.periods[-2:]] == [False, True]
    assert not watch.signals


@pytest.mark.parametrize("cases", [0, 12, 150])
def test_a_small_or_missing_period_is_pointed_out_and_no_signal(cases):
    watch = watch_on(year_then({}, {"cases": cases}, {}))
    assert watch.periods[13].is_small
    assert (watch.signals, "periods_short" in codes(watch)) == ([], True)


def test_a_finished_period_with_a_third_of_the_cases_is_a_signal():
    assert not of(watch_on(year_then({"cases": 330}, {"cases": 330})), Measure.CASES).rose


def test_cases_that_await_their_scores_are_not_without_a_result():
    cases = year_then({})
    late = cases.days >= as_day(date(2025, 1, 1))
    scores = {"score 0": np.where(late, np.nan, cases.scores["score 0"])}
    watch = watch_on(replace(cases, scores=scores, awaited={"score 0": late}))
    assert (watch.signals, watch.periods[-1].is_provisional) == ([], True)
    assert "has no scores" in headline(watch, SAY)


def test_a_short_baseline_is_said_to_be_so():
    cases = cases_of([NO_TRUTH] * 5 + [replace(NO_TRUTH, **DOUBLED)] * 2, np.random.default_rng(1))
    watch = watch_on(cases, baseline_months=5)
    assert (watch.signals, "baseline_too_short" in codes(watch)) == ([], True)
    assert headline(watch, SAY).startswith("Cannot tell")


def test_a_change_within_the_baseline_is_pointed_out():
    months = [NO_TRUTH] * 6 + [replace(NO_TRUTH, false_alarms=0.25)] * 8
    assert "baseline_unsteady" in codes(watch_on(cases_of(months, np.random.default_rng(1))))


def test_a_response_closes_a_signal_until_a_later_period_raises_it():
    cases = year_then(DOUBLED, DOUBLED, DOUBLED, usual=NO_TRUTH)
    earlier = only(cases, cases.days < as_day(date(2025, 3, 1)))
    responses = tuple(each.response(date(2025, 3, 5), "Asked the vendor") for each in watch_on(earlier).signals)
    assert not watch_on(earlier, responses=responses).open_signals
    assert "were dealt with" in headline(watch_on(earlier, responses=responses), SAY)
    later = [each for each in watch_on(cases, responses=responses).signals if each.measure is Measure.POSITIVE]
    assert [(each.periods[0].label, each.is_open) for each in later] == [("2025-01", False), ("2025-03", True)]


def test_a_new_baseline_closes_signals_and_may_have_its_own_threshold():
    cases = year_then(*[DOUBLED] * 10, usual=NO_TRUTH)
    anew = Baseline(date(2025, 3, 1), date(2025, 8, 31), "Version 2", (Cutoff(0.9, "0.9"),))
    watch = watch_on(cases, baselines=(YEAR, anew))
    assert (of(watch, Measure.POSITIVE).periods[-1].label, watch.open_signals) == ("2025-02", [])
    scores = cases.scores["score 0"]
    for place, threshold in ((13, 0.5), (14, 0.9)):
        assert watch.models[0].counts[0, place] == np.count_nonzero(scores[watch.periods[place].rows] >= threshold)


def test_a_baseline_that_has_not_begun_leaves_the_present_one_in_force():
    watch = watch_on(
        year_then(DOUBLED, usual=NO_TRUTH), baselines=(YEAR, Baseline(date(2025, 6, 1), date(2026, 5, 31)))
    )
    assert of(watch, Measure.POSITIVE).is_open
    assert "baseline_too_short" not in codes(watch)


def test_a_column_that_has_not_come_is_no_change_of_case_mix():
    cases = year_then({})
    late = cases.days >= as_day(date(2025, 1, 1))
    mixes = tuple(
        Mix(each.column, each.labels, np.where(late, -1, each.codes).astype(np.int16)) for each in cases.mixes
    )
    assert not watch_on(replace(cases, mixes=mixes)).signals


def test_weeks_are_those_of_iso_8601():
    """30 December 2024 is the Monday of the first week of 2025."""
    number = Span.WEEK.number_of(date(2025, 1, 5))
    assert (Span.WEEK.label(number), Span.WEEK.first_date(number)) == ("2025-W01", date(2024, 12, 30))


@pytest.mark.parametrize(
    ("measure", "fault"), [(Measure.NO_RESULT, {"no_result": 0.6}), (Measure.SENSITIVITY, {"sensitivity": 0.3})]
)
@pytest.mark.parametrize("bad", [[4], [8, 9, 10, 11]])
def test_a_bad_month_in_the_baseline_does_not_hide_the_next(measure, fault, bad):
    usual = Month(prevalence=0.1)
    months = [replace(usual, **fault) if place in bad or place > 11 else usual for place in range(15)]
    watch = watch_on(cases_of(months, np.random.default_rng(1)))
    assert of(watch, measure).shift.before == pytest.approx(0.9 if measure.needs_truth else 0.015, abs=0.02)
    assert "baseline_periods_set_aside" in codes(watch)
    assert ("within the baseline, in 2024-09" in said(watch, measure)) == (len(bad) > 1)


def test_an_unsteady_baseline_gives_no_all_clear():
    months = [Month(no_result=0.3 if place % 2 else 0.01) for place in range(14)]
    assert "no all-clear" in headline(watch_on(cases_of(months, np.random.default_rng(1))), SAY)


@pytest.mark.parametrize("share", [0.5, 1 - 1e-9])
def test_an_abrupt_change_does_not_begin_in_the_quiet_months_before_it(share):
    watch = watch_on(year_then({}, {}, {}, {"no_result": share}, usual=replace(NO_TRUTH, no_result=1e-9)))
    assert [each.label for each in of(watch, Measure.NO_RESULT).periods] == ["2025-04"]


def test_two_columns_with_the_same_cases_are_both_named():
    cases = year_then(*[{"scanner_b": 2}] * 2, usual=NO_TRUTH)
    twins = cases.mixes[0], Mix("site", ("North", "South", "East"), cases.mixes[0].codes)
    words = said(watch_on(replace(cases, mixes=twins)), Measure.POSITIVE)
    assert ('scanner "B"' in words, 'site "South"' in words) == (True, True)


def test_a_column_made_from_the_score_explains_nothing():
    cases = year_then(DOUBLED, DOUBLED, usual=NO_TRUTH)
    risk = Mix("risk", ("low", "high"), (cases.scores["score 0"] >= 0.5).astype(np.int16))
    watch = watch_on(replace(cases, mixes=(risk,)))
    assert (list(of(watch, Measure.POSITIVE).effects), "mix_follows_call" in codes(watch)) == ([], True)


def test_dates_without_days_make_months_and_not_weeks():
    cases = year_then(DOUBLED, DOUBLED, usual=NO_TRUTH)
    firsts = cases.days.astype("datetime64[D]").astype("datetime64[M]").astype("datetime64[D]").astype(np.int32)
    watch = watch_on(replace(cases, days=firsts), period=Span.WEEK)
    assert (of(watch, Measure.POSITIVE).periods[0].label, "dates_without_days" in codes(watch)) == ("2025-01", True)


def test_a_signal_that_grows_after_its_response_is_open_again():
    mild, grave = (year_then({"no_result": share}, usual=NO_TRUTH) for share in (0.1, 0.5))
    responses = (of(watch_on(mild), Measure.NO_RESULT).response(date(2025, 1, 9), "A small dip"),)
    assert not of(watch_on(mild, responses=responses), Measure.NO_RESULT).is_open
    assert of(again := watch_on(grave, responses=responses), Measure.NO_RESULT).is_open
    assert "open again" in said(again, Measure.NO_RESULT)


@pytest.mark.parametrize("earlier", [(YEAR,), ()])
def test_a_baseline_that_takes_in_a_fall_says_so(earlier):
    cases = year_then(*[{"sensitivity": 0.55}] * 8)
    watch = watch_on(cases, baselines=(*earlier, Baseline(date(2025, 1, 1), date(2025, 6, 30))))
    notice = next(each for each in watch.notices if each.code == "baseline_differs")
    assert (notice.details["before"], notice.details["now"]) == pytest.approx((0.9, 0.55), abs=0.08)
    assert "no all-clear" in headline(watch, SAY)


def test_a_change_that_outlasts_its_response_is_dated_from_its_start():
    cases = year_then(DOUBLED, DOUBLED, DOUBLED, usual=NO_TRUTH)
    earlier = watch_on(only(cases, cases.days < as_day(date(2025, 3, 1))))
    watch = watch_on(cases, responses=tuple(each.response(date(2025, 2, 28), "Restarted") for each in earlier.signals))
    signal = next(each for each in watch.open_signals if each.measure is Measure.POSITIVE)
    assert "since 2025-01" in signal_title(signal, watch, SAY)
    assert "in spite of what was done: Restarted" in " ".join(signal_sentences(signal, watch, SAY))


def test_signals_within_a_new_baseline_stay_on_record():
    anew = Baseline(date(2025, 1, 1), date(2025, 12, 31), set_after=date(2025, 2, 28))
    watch = watch_on(year_then(*[DOUBLED] * 4, usual=NO_TRUTH), baselines=(YEAR, anew))
    assert (of(watch, Measure.POSITIVE).last, watch.open_signals) == (date(2025, 2, 28), [])
    assert "Closed by the new baseline" in said(watch, Measure.POSITIVE)


def test_scores_in_percent_are_pointed_out():
    cases = year_then({}, usual=NO_TRUTH)
    scores = cases.scores["score 0"] * np.where(cases.days >= as_day(date(2025, 1, 1)), 100, 1)
    assert "scale_changed" in codes(watch_on(replace(cases, scores={"score 0": scores})))


def test_quartiles_are_a_spreadsheets():
    cases = year_then(usual=Month(cases=41))
    watch = watch_on(cases)
    for period in watch.periods:
        wanted = np.nanquantile(cases.scores["score 0"][period.rows], [0.25, 0.5, 0.75])  # as QUARTILE.INC has them
        assert watch.models[0].eras[0].scores.quartiles(period) == pytest.approx(wanted)


def test_a_fix_is_not_said_to_have_failed_before_a_period_has_followed_it():
    cases = year_then(DOUBLED, DOUBLED, usual=NO_TRUTH)
    earlier = watch_on(only(cases, cases.days < as_day(date(2025, 2, 1))))
    watch = watch_on(cases, responses=tuple(each.response(date(2025, 3, 5), "Rolled back") for each in earlier.signals))
    words = " ".join(sentence for each in watch.open_signals for sentence in signal_sentences(each, watch, SAY))
    assert ("Rolled back" in words, "in spite of" in words) == (True, False)


@pytest.mark.parametrize(("cases", "is_blunt"), [(30, True), (1000, False)])
def test_limits_that_could_not_show_a_doubling_are_said_to_be_wide(cases, is_blunt):
    assert ("limits_wide" in codes(watch_on(year_then({}, usual=replace(NO_TRUTH, cases=cases))))) == is_blunt
