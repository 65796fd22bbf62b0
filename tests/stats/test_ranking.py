import math
import operator
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from medeval_gui.stats.auc import AucMethod, area, auc_interval
from medeval_gui.stats.average_precision import average_precision
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.ranking import Rule, rank, rank_rows
from medeval_gui.stats.roc import roc_curve
from medeval_gui.stats.threshold_search import Aim, Search, best_cut

COMPARE = {Rule.GE: operator.ge, Rule.GT: operator.gt, Rule.LE: operator.le, Rule.LT: operator.lt}
score = st.sampled_from([-0.0, 0.0, 0.1, 0.3, 0.1 + 0.2, 1, 2]) | st.floats(-1e12, 1e12)
scores = st.lists(score, min_size=2, max_size=25).map(lambda values: np.array(values, float))
rules = st.sampled_from(Rule)


def counted(diseased, healthy, threshold, rule):
    tp, fp = (int(COMPARE[rule](side, threshold).sum()) for side in (diseased, healthy))
    return Counts(tp, len(diseased) - tp, fp, len(healthy) - fp)


@given(scores, scores, score, rules)
def test_counts_are_those_of_comparing_every_case(diseased, healthy, threshold, rule):
    assert rank(diseased, healthy).counts(threshold, rule) == counted(diseased, healthy, threshold, rule)


@given(scores, scores, rules)
def test_every_cut_has_a_threshold_including_everyone_and_no_one(diseased, healthy, rule):
    ranking = rank(diseased, healthy)
    cuts = range(len(ranking.values) + 1)
    assert [ranking.cut(ranking.threshold(cut, rule), rule) for cut in cuts] == list(cuts)


@given(scores, scores, rules)
def test_auc_and_average_precision_match_scikit_learn(diseased, healthy, rule):
    truth = [1] * len(diseased) + [0] * len(healthy)
    oriented = np.concatenate([diseased, healthy]) * (1 if rule.high_is_positive else -1)
    ranking = rank(diseased, healthy)
    curve = roc_curve(ranking, rule)
    assert area(ranking, rule).value == pytest.approx(metrics.roc_auc_score(truth, oriented))
    assert metrics.auc(curve.false_positive_rate, curve.sensitivity) == pytest.approx(area(ranking, rule).value)
    assert average_precision(ranking, rule) == pytest.approx(metrics.average_precision_score(truth, oriented))


@given(scores, scores, rules)
def test_delong_variance_is_that_of_its_definition_over_all_pairs(diseased, healthy, rule):
    wins = (diseased[:, None] > healthy) + 0.5 * (diseased[:, None] == healthy)
    variance = wins.mean(1).var(ddof=1) / len(diseased) + wins.mean(0).var(ddof=1) / len(healthy)
    found = area(rank(diseased, healthy), rule)
    assert (found.variance or 0) == pytest.approx(variance)
    for method in AucMethod:
        value, lower, upper = auc_interval(found, method, 0.95).bounded()
        assert 0 <= lower <= value <= upper <= 1 and lower < upper


@given(
    scores,
    scores,
    rules,
    st.sampled_from(Search),
    st.sampled_from(["0.5", "0.6", "0.9", "1"]),
    st.sampled_from([None, "0.1"]),
)
def test_each_search_finds_the_best_of_all_thresholds_in_exact_arithmetic(
    diseased, healthy, rule, search, value, prevalence
):
    def merit(counts):
        found, cleared, wanted = (
            Fraction(counts.tp, counts.diseased),
            Fraction(counts.tn, counts.healthy),
            Fraction(value),
        )
        share = Fraction(prevalence) if prevalence else Fraction(counts.diseased, counts.total)
        first = {
            Search.YOUDEN: (found + cleared,),
            Search.CLOSEST: (-((1 - found) ** 2) - (1 - cleared) ** 2,),
            Search.SENSITIVITY: (found >= wanted, cleared),
            Search.SPECIFICITY: (cleared >= wanted, found),
            Search.COST: (-wanted * share * (1 - found) - (1 - share) * (1 - cleared),),
        }
        return *first[search], found, cleared

    best = max(merit(counted(diseased, healthy, at, rule)) for at in (-math.inf, *diseased, *healthy, math.inf))
    ranking = rank(diseased, healthy)
    cut = best_cut(ranking, rule, Aim(search, float(value)), prevalence and float(prevalence))
    assert merit(ranking.counts_at(cut, rule)) == best


def test_hanley_and_mcneils_ratings_match_proc():
    # Counts: Hanley and McNeil (1982), Radiology 143:29-36. Interval and standard error: pROC 1.18.0, ci.auc and var.
    ratings = np.arange(1.0, 6)
    ranking = rank(np.repeat(ratings, [3, 2, 2, 11, 33]), np.repeat(ratings, [33, 6, 6, 11, 2]))
    found = auc_interval(area(ranking, Rule.GE), AucMethod.DELONG, 0.95)
    assert (*found.bounded(), found.se) == pytest.approx((0.8931710615, 0.8329523277, 0.9533897954, 0.0307244084))


def test_one_case_against_one_gives_wilsons_interval_for_one_of_one():
    # Newcombe's variance is then θ(1 − θ), so the lower bound is 1 / (1 + z²).
    found = auc_interval(area(rank(np.ones(1), np.zeros(1)), Rule.GE), AucMethod.LOGIT, 0.95)
    assert found.bounded() == pytest.approx((1, 1 / (1 + 1.959964**2), 1)) and found.method == "newcombe"


def test_a_large_cohort_neither_overflows_nor_bends_at_a_large_tie():
    random = np.random.default_rng(3)
    diseased, healthy = (random.normal(mean, 1, 200_000).clip(0, None) for mean in (1, 0))
    ranking = rank(diseased, healthy)
    expected = metrics.roc_auc_score(np.repeat([1, 0], 200_000), np.concatenate([diseased, healthy]))
    curve = roc_curve(ranking, Rule.GE)
    assert area(ranking, Rule.GE).value == pytest.approx(expected)
    assert len(curve.cuts) <= 1500 and {0, 1, len(ranking.values)} <= set(curve.cuts)
    assert metrics.auc(curve.false_positive_rate, curve.sensitivity) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("decimals", [0, 3, 12])
def test_ranking_across_many_blocks_is_that_of_numpys_unique(decimals):
    random = np.random.default_rng(decimals)
    scores, diseased = random.normal(size=100_000).round(decimals), random.random(100_000) < 0.3
    found, values = rank_rows(scores, diseased), np.unique(scores)
    assert np.array_equal(found.values, values)
    for below, own in ((found.diseased_below, scores[diseased]), (found.healthy_below, scores[~diseased])):
        assert np.array_equal(below, np.append(0, np.sort(own).searchsorted(values, "right")))
