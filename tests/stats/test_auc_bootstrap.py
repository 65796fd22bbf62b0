import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from medeval_gui.problems import no_progress
from medeval_gui.stats.auc import area
from medeval_gui.stats.auc_bootstrap import resampled_aucs
from medeval_gui.stats.ranking import Rule, rank


@pytest.mark.parametrize(("ill", "well"), [([1, 3, 3], [0, 1, 2]), ([-1, 2, 5], [-2, 0, 1]), ([0, 1], [1, 1, 2])])
def test_resamples_follow_the_distribution_of_all_possible_ones(ill, well):
    every = itertools.product(*(itertools.product(each, repeat=len(each)) for each in (ill, well)))
    exact = Counter(sum(2 * (a > b) + (a == b) for a in first for b in second) for first, second in every)
    found = resampled_aucs(rank(np.array(ill, float), np.array(well, float)), Rule.GE, 50_001, 1, no_progress)
    drawn = Counter(np.rint(found * 2 * len(ill) * len(well)).astype(int).tolist())
    assert drawn.keys() == exact.keys()
    assert chisquare([drawn[key] for key in exact], [50_001 * n / exact.total() for n in exact.values()]).pvalue > 0.001


@pytest.mark.parametrize("healthy", [13_000, 20_000])
def test_large_classes_have_delongs_mean_and_spread(healthy):
    random = np.random.default_rng(1)
    ranking = rank(random.normal(1, 1, 13_000).round(2), random.normal(0, 1, healthy).round(2))
    found, expected = resampled_aucs(ranking, Rule.LE, 1_000, 1, no_progress), area(ranking, Rule.LE)
    assert found.std() == pytest.approx(expected.variance**0.5, rel=0.08)
    assert found.mean() == pytest.approx(expected.value, abs=4 * found.std() / 1_000**0.5)
