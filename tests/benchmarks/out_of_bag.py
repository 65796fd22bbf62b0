"""Whether out-of-bag figures are nearer than the apparent ones to what a found threshold truly does. Seeded.

.venv/bin/python -m tests.benchmarks.out_of_bag
"""

import itertools

import numpy as np

from medeval_gui.problems import no_progress
from medeval_gui.stats.bootstrap import bootstrap_search
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search
from tests.benchmarks.claims import evaluated
from tests.benchmarks.populations import PHI, Design, with_auc

RULES = {
    "`youden`": Aim(),
    "`closest`": Aim(Search.CLOSEST),
    "`cost=5`": Aim(Search.COST, 5),
    "`sensitivity=0.9`": Aim(Search.SENSITIVITY, 0.9),
    "`sensitivity=0.99`": Aim(Search.SENSITIVITY, 0.99),
}
SETTINGS = list(
    itertools.product((Design(20, 20), Design(50, 250), Design(200, 200), Design(1000, 1000)), (0.75, 0.92))
)


def error_ratios(aim, design, auc, samples=200, resamples=60):
    """The out-of-bag root mean squared error over the apparent one: of sensitivity, specificity and their mean."""
    random, model, errors = np.random.default_rng(4), with_auc(auc), []
    for seed in range(samples):
        result = evaluated(design.draw(random, [model])[0], aim)
        search = bootstrap_search(result.scored.ranking, Rule.GE, None, aim, None, 0.95, seed, resamples, no_progress)
        true = model.sensitivity(result.printed_threshold), PHI(result.printed_threshold)
        apparent = [result.measures[name].value for name in ("sensitivity", "specificity")]
        errors.append([[*each, each.mean()] for each in np.array([search.out_of_bag, apparent]) - true])
    out_of_bag, apparent = np.sqrt(np.mean(np.square(errors), axis=0))
    return out_of_bag / apparent


if __name__ == "__main__":
    print("| rule | sensitivity | specificity | their mean |\n" + "| --- " * 4 + "|")
    for name, aim in RULES.items():
        ratios = np.array([error_ratios(aim, *setting) for setting in SETTINGS])
        print(f"| {name} |", *(f"{column.min():.2f}–{column.max():.2f} |" for column in ratios.T), flush=True)
