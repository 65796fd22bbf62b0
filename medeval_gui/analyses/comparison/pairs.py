"""Models against each other, each pair on the cases that both have scored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from medeval_gui.analyses.comparison.differences import (
    Tested,
    auc_difference,
    fixed_share_difference,
    resampled_share_difference,
    with_matched_caution,
)
from medeval_gui.analyses.comparison.matching import Match
from medeval_gui.analyses.comparison.pairings import Pairing, Spreads, contender, pairings_of, resampled_spreads
from medeval_gui.analyses.comparison.predictive import PREDICTIVE, predictive_difference
from medeval_gui.analyses.comparison.weighted import on_these_cases, weighted_difference
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.topics import Topic
from medeval_gui.problems import Notice, Progress, Severity
from medeval_gui.results.evaluating import evaluate_calls
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.results.rows import Rows
from medeval_gui.results.scored import Scored
from medeval_gui.results.target import OTHER_MEASURE
from medeval_gui.results.threshold import Origin
from medeval_gui.results.verdict import Doubt, Verdict, decide
from medeval_gui.stats.codes import without_gaps
from medeval_gui.stats.counts import Cases
from medeval_gui.stats.estimate import Estimate
from medeval_gui.stats.holm import holm
from medeval_gui.stats.paired_bootstrap import Contender
from medeval_gui.stats.ranking import Integers

COMPARED_AT_MOVED_THRESHOLD = NoticeKind(
    "compared_at_moved_threshold",
    Severity.CAUTION,
    "A threshold was chosen by hand on these data, so differences at it look surer than they are.",
    "The tests take such a threshold as fixed, because a choice by hand cannot be repeated in resamples. To compare "
    "at one sensitivity or specificity, set all models to it by the rule instead.",
    Topic.THRESHOLD,
)
COMPARED_AS_FOUND = NoticeKind(
    "compared_as_found",
    Severity.NOTE,
    "The thresholds give just the tables that a rule finds in these data, so they are compared as found.",
    "Typing a found threshold again does not make it fixed, and tests that took it so would be too sure. If these "
    "were set before the data were seen, declare them as fixed beforehand.",
    Topic.THRESHOLD,
)
COMPARED_ON_SHARED_CASES = NoticeKind(
    "compared_on_shared_cases",
    Severity.NOTE,
    "Each pair is compared on the cases that both have scored, so a difference may not match their own results.",
    "A model that gives no result for difficult cases is not penalised for that. See its rate of no result.",
    Topic.SENSITIVITY,
)
AUC_OF_CALL = NoticeKind(
    "auc_of_call",
    Severity.NOTE,
    "A yes-or-no call has no ROC curve, so its AUC is not compared.",
    "Its AUC is only the mean of its sensitivity and specificity, and understates a reader's skill.",
    Topic.THRESHOLD,
)


COMPARED = ("auc", "sensitivity", "specificity")


@dataclass(frozen=True, eq=False)
class Difference:
    """The first model's value less the second's."""

    tested: Tested
    p_adjusted: float | None
    caveat: Doubt | None
    """Why it supports no conclusion at all."""
    alpha: float
    takes_a_margin: bool
    """A margin of non-inferiority is not meant for a predictive value, whose scale follows the prevalence."""

    @property
    def p(self) -> float | None:
        return self.tested.p

    def estimate(self, margin: float | None) -> Estimate:
        return replace(
            self.tested.estimate, judged_against=(0.0, -margin) if margin and self.takes_a_margin else (0.0,)
        )

    def higher(self) -> Verdict:
        """Return whether the first is higher or lower. Its test must agree, also after adjustment for the pairs."""
        verdict = self._against(0.0)
        if not verdict.is_shown or self.p is None or self.p_adjusted is None or self.p_adjusted < self.alpha:
            return verdict
        return verdict.withheld(Doubt.MULTIPLICITY if self.p < self.alpha else Doubt.EXACT_TEST)

    def non_inferior(self, margin: float) -> Verdict:
        """Return whether the first is less than the margin worse (above), or more (below)."""
        return self._against(-margin)

    def shown_verdicts(self, margin: float | None) -> list[Verdict]:
        """Return those on 0 and on any margin that make a claim."""
        verdicts = [self.higher(), *([self.non_inferior(margin)] if margin and self.takes_a_margin else [])]
        return [each for each in verdicts if each.is_shown]

    def _against(self, bound: float) -> Verdict:
        verdict = decide(self.tested.estimate, bound, self.tested.cautious)
        return verdict.withheld(self.caveat) if self.caveat else verdict


@dataclass(frozen=True, eq=False)
class Together:
    """What a pair does on the same cases. Two that miss the same cases add little to each other."""

    first: Result
    second: Result
    either: Result
    both: Result

    def disagreements(self, *, estimated: bool = False) -> dict[str, tuple[Cases, Cases]]:
        """Return, among the `diseased` and the `healthy`, whom only the first calls positive, and only the second.

        They are cases with a truth, unless they are to be estimated for the cohort that those stand for.
        """
        one, other, both = (each.totals if estimated else each.counts for each in (self.first, self.second, self.both))
        return {
            "diseased": (abs(one.tp - both.tp), abs(other.tp - both.tp)),
            "healthy": (abs(one.fp - both.fp), abs(other.fp - both.fp)),
        }


@dataclass(frozen=True, eq=False)
class Comparison:
    first: int
    second: int
    shared: int
    differences: Mapping[str, Difference]
    """In each of `COMPARED`, and in PPV and NPV where the truth is a reference standard."""
    match: Match | None
    retyped: bool
    """The thresholds were set by hand, but are just those of a rule, and are compared as found by it."""
    together: Together | None
    """`None` where they have no case in common."""
    is_with_comparator: bool

    @property
    def printed(self) -> dict[str, Difference]:
        """The differences that a report states. Predictive values are among them only beside a comparator."""
        return {key: each for key, each in self.differences.items() if self.is_with_comparator or key in COMPARED}

    def may_be_a_trade(self, models: Sequence[ModelResult]) -> bool:
        """Return whether a lead in sensitivity or specificity alone could be had from equal models, by a threshold.

        What it costs in the other measure then hides in that one's interval.
        """
        if self.match or not (models[self.first].exploratory or models[self.second].exploratory):
            return False
        area, *shares = (self.differences[key].higher() for key in COMPARED)
        leads = [each.outcome for each in shares if each.is_shown]
        return len(leads) == 1 and area.outcome is not leads[0]


def compare(
    models: Sequence[ModelResult],
    rows: Sequence[Rows],
    progress: Progress,
    resamples: int | None = None,
    comparator: int | None = None,
) -> tuple[Comparison, ...]:
    """Return the comparison of each pair, or of each model with the comparator. `rows` hold the same cases."""
    intervals, reviewed, design = models[0].intervals, [each.reviewed for each in rows], rows[0].design
    pairings = list(pairings_of(models, rows, comparator))
    spreads = resampled_spreads(pairings, models, reviewed, resamples, lambda share: progress(0.9 * share))
    tests: list[dict[str, Tested]] = []
    together: list[Together | None] = []
    for pairing in pairings:
        progress(0.9 + 0.1 * len(tests) / len(pairings))
        if design:
            paired, weighted = _weighted_tests(pairing, models, rows, spreads.get(pairing))
            tests.append(weighted)
        else:
            paired, predictive = _on_shared_cases(pairing, rows, spreads.get(pairing), models[0])
            tests.append(_tests(pairing, models, rows, spreads.get(pairing)) | predictive)
        together.append(paired)
    caveats = [_caveats(each, models) for each in pairings]
    differences: list[dict[str, Difference]] = [{} for _ in pairings]
    for name in tests[0]:
        adjusted = _adjusted([each[name].p for each in tests], [name in each for each in caveats])
        for own, tested, p, caveat in zip(differences, tests, adjusted, caveats, strict=True):
            own[name] = Difference(tested[name], p, caveat.get(name), 1 - intervals.level, name in COMPARED)
    shared = (int(np.count_nonzero(reviewed[each.first].present & reviewed[each.second].present)) for each in pairings)
    return tuple(
        Comparison(each.first, each.second, cases, own, each.match, each.retyped, paired, comparator is not None)
        for each, cases, own, paired in zip(pairings, shared, differences, together, strict=True)
    )


def comparison_notices(models: Sequence[ModelResult], pairs: Sequence[Comparison]) -> Iterator[Notice]:
    if len(models) < 2:
        return
    as_fixed = [models[index] for pair in pairs if not pair.retyped for index in (pair.first, pair.second)]
    if any(model.threshold.origin is Origin.MOVED and model.exploratory for model in as_fixed):
        yield COMPARED_AT_MOVED_THRESHOLD()
    if any(pair.retyped for pair in pairs):
        yield COMPARED_AS_FOUND()
    if any(model.scored.no_result for model in models):
        yield COMPARED_ON_SHARED_CASES()
    if any(model.scored.is_call for model in models):
        yield AUC_OF_CALL()


def _adjusted(values: Sequence[float | None], void: Sequence[bool]) -> list[float | None]:
    """Return Holm's p over the pairs. One that supports no conclusion is left as it is, and does not count."""
    counted = holm([None if is_void else p for p, is_void in zip(values, void, strict=True)])
    return [p if is_void else adjusted for p, adjusted, is_void in zip(values, counted, void, strict=True)]


def _tests(
    pairing: Pairing, models: Sequence[ModelResult], rows: Sequence[Rows], spread: Spreads | None
) -> dict[str, Tested]:
    """Return the difference in each measure. `spread` is that of the resamples, by class, where there are any."""
    (one, other), own, found = pairing.contenders, (rows[pairing.first], rows[pairing.second]), pairing.match
    shared, level = own[0].present & own[1].present, models[0].intervals.level
    sides = zip((models[pairing.first], models[pairing.second]), own, pairing.contenders, strict=True)
    tests = {"auc": auc_difference((_ranked_on(shared, *side) for side in sides), own[0].only(shared), level)}
    ahead = one.positive.astype(np.int8) - other.positive.astype(np.int8)
    for side, name in enumerate(COMPARED[1:]):
        kept = shared & (own[0].diseased == (side == 0))
        gains = -ahead[kept] if side else ahead[kept]
        if not len(gains):
            method = "tango" if spread is None else "bootstrap"
            tests[name] = Tested(Estimate.undefined(method, "no_healthy" if side else "no_diseased"))
        elif spread is None:
            tests[name] = fixed_share_difference(gains, level)
        else:
            advantages = found.advantages if found and found.held != name else (0.0, 0.0)
            tests[name] = resampled_share_difference(gains, own[0].only(kept), spread[side], advantages, level)
            if found and found.held != name and found.own_limits and (resampled := spread[side]):
                tests[name] = with_matched_caution(tests[name], found.own_limits, resampled.correlation)
    return tests


def _ranked_on(shared: NDArray[np.bool], model: ModelResult, rows: Rows, ranked: Contender) -> tuple[Scored, Integers]:
    """Return these of a model's cases ranked, with each one's index in the values. Mostly they are all, as they are."""
    value = ranked.value[shared]
    if len(value) == len(ranked.order):
        return model.scored, value
    return rows.only(shared).scored("", ranked.rule), without_gaps(value)[1]


def _on_shared_cases(
    pairing: Pairing, rows: Sequence[Rows], spread: Spreads | None, like: ModelResult
) -> tuple[Together | None, dict[str, Tested]]:
    """Return what the pair does together, and its differences in PPV and NPV. `like` gives the study's choices."""
    shared = rows[pairing.first].present & rows[pairing.second].present
    names, cases = () if like.context.agreement else PREDICTIVE, rows[pairing.first].only(shared)
    if not shared.any():
        return None, dict.fromkeys(names, Tested(Estimate.undefined("mover", "no_diseased")))
    calls = [each.positive[shared] for each in pairing.contenders]
    together = _together(calls, cases, like)
    searched = spread[2:] if spread and pairing.is_searched else (None, None)
    tests = {
        name: predictive_difference(name, (together.first, together.second), calls, cases, resampled)
        for name, resampled in zip(names, searched, strict=False)
    }
    return together, tests


def _together(calls: Sequence[NDArray[np.bool]], cases: Rows, like: ModelResult) -> Together:
    one, other = calls
    return Together(
        *(evaluate_calls(each, cases, like.intervals, like.context) for each in (one, other, one | other, one & other))
    )


def _weighted_tests(
    pairing: Pairing, models: Sequence[ModelResult], rows: Sequence[Rows], spread: Spreads | None
) -> tuple[Together | None, dict[str, Tested]]:
    """Return what the pair does together, and all its differences, where the rows have a design."""
    places, found = (pairing.first, pairing.second), pairing.match
    names = (*COMPARED, *(() if models[0].context.agreement else PREDICTIVE))
    shared = [rows[place].only(rows[places[0]].present & rows[places[1]].present) for place in places]
    if not shared[0].weight.any():
        return None, dict.fromkeys(names, Tested(Estimate.undefined("weighted_mover", "no_diseased")))
    pair, tests = [on_these_cases(models[place], own) for place, own in zip(places, shared, strict=True)], {}
    for name, resampled in zip(names, (None, *(spread or [None] * 4)), strict=False):
        matched = found if found and name == OTHER_MEASURE[found.held] else None
        tests[name] = weighted_difference(name, pair, shared, resampled, matched.advantages if matched else (0.0, 0.0))
        if matched and matched.own_limits and resampled:
            tests[name] = with_matched_caution(tests[name], matched.own_limits, 0.0)
    calls = [contender(model, own).positive for model, own in zip(pair, shared, strict=True)]
    return _together(calls, shared[0], models[0]), tests


def _caveats(pairing: Pairing, models: Sequence[ModelResult]) -> dict[str, Doubt]:
    found = pairing.match
    has_call = any(models[place].scored.is_call for place in (pairing.first, pairing.second))
    caveats = {"auc": Doubt.CALL} if has_call else {}
    at_thresholds = (*COMPARED[1:], *PREDICTIVE)
    if found and not found.succeeded:
        caveats |= dict.fromkeys(at_thresholds, Doubt.UNMATCHED)
    elif found:
        caveats |= dict.fromkeys(at_thresholds if found.needed else (), Doubt.TARGET_BEYOND_SAMPLE)
        caveats[found.held] = Doubt.MATCHED
    return caveats | dict.fromkeys(PREDICTIVE if models[0].context.lacks_prevalence else (), Doubt.NEEDS_PREVALENCE)
