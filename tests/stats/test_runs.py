"""The runs test against a count of all orders."""

import itertools
from collections import Counter

from medeval_gui.stats.runs import has_too_few_runs


def test_it_rejects_just_the_orders_whose_runs_are_that_rare():
    examples, counts = {}, Counter()
    for places in itertools.combinations(range(26), 7):
        runs = 1 + 2 * sum(after - before > 1 for before, after in itertools.pairwise(places))
        runs += (places[0] > 0) + (places[-1] < 25)
        examples[runs] = places
        counts[runs] += 1
    rare = {runs: sum(counts[each] for each in range(runs + 1)) < 1e-5 * counts.total() for runs in counts}
    assert {runs: has_too_few_runs([at in own for at in range(26)]) for runs, own in examples.items()} == rare
    assert any(rare.values()) and not all(rare.values())
