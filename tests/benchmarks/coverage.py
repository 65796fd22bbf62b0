"""Seeded simulation of how often the default intervals hold the truth, and of the bias of a found threshold.

    .venv/bin/python -m tests.benchmarks.coverage

Scores are normal with unit variance. Patients have one row, or 1 + Poisson(2) rows with a correlation of 0.5.
"""

import itertools
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import NormalDist

import numpy as np

from medeval_gui.analysis.context import Context
from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.result import evaluate_model
from medeval_gui.analysis.scored import score_cases
from medeval_gui.analysis.slow import ResampledSearch
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import no_progress
from medeval_gui.stats.bootstrap import bootstrap_search
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search

NORMAL = NormalDist()
SAMPLES = 1000
GRID = list(itertools.product((20, 50, 200, 1000), (0.5, 0.2), (0.6, 0.8, 0.9, 0.98), (False, True)))
"""Expected diseased patients, prevalence, the true sensitivity, specificity or AUC, and whether rows repeat."""
STATED_PREVALENCE = 0.05
WARNINGS = {"few_cases", "few_errors", "few_patients", "auc_few_overlaps", "perfect_separation"}


def draw(random, diseased, healthy, repeats):
    """Noise for the diseased rows and the healthy rows, and their patients."""
    rows = 1 + random.poisson(2 * repeats, diseased + healthy)
    patient = np.repeat(np.arange(diseased + healthy), rows)
    noise = (random.normal(size=len(rows))[patient] + random.normal(size=len(patient))) / np.sqrt(2)
    return noise[patient < diseased], noise[patient >= diseased], patient


def truths(value, prevalence):
    def ppv(share):
        return value * share / (value * share + (1 - value) * (1 - share))

    odds = value / (1 - value)
    found = {"sensitivity": value, "specificity": value, "ppv": ppv(prevalence), "npv": ppv(1 - prevalence)}
    found |= {"accuracy": value, "prevalence": prevalence, "lr_positive": odds, "lr_negative": 1 / odds}
    stated = {"ppv at 5%": ppv(STATED_PREVALENCE), "npv at 5%": ppv(1 - STATED_PREVALENCE)}
    return found | {"diagnostic_odds_ratio": odds**2, "auc": value} | stated


def coverage(setting, samples=SAMPLES):
    """For each measure: the share of samples whose interval holds the truth, and the share with a warning."""
    size, prevalence, value, repeats = setting
    random, half_gap = np.random.default_rng(GRID.index(setting)), NORMAL.inv_cdf(value)
    true, total, seen = truths(value, prevalence), round(size / prevalence), defaultdict(list)
    threshold, context = Threshold(0.0, Origin.DECLARED), Context(STATED_PREVALENCE)
    for _ in range(samples):
        diseased = random.binomial(total, prevalence)
        ill, well, patient = draw(random, diseased, total - diseased, repeats)
        for gap, names in ((half_gap, true.keys() - {"auc"}), (half_gap / np.sqrt(2), {"auc"})):
            result = evaluate_model(
                score_cases("", Rule.GE, ill + gap, well - gap, patient), threshold, Intervals(), context
            )
            found = {**result.measures, **{f"{name} at 5%": each for name, each in result.at_prevalence.items()}}
            warned = any(notice.code in WARNINGS for notice in result.notices)
            for name in names:
                if found[name].value is not None:
                    seen[name].append((found[name].lower <= true[name] <= found[name].upper, warned))
    return {name: np.mean(seen[name], axis=0) for name in true}


def search_errors(setting, samples=300, resamples=300):
    """At an AUC of 0.9: Youden's apparent and out-of-bag errors, and the coverage of specificity at 90% sensitivity."""
    size, repeats = setting
    random, gap, rows = np.random.default_rng([size, repeats]), NORMAL.inv_cdf(0.9) * np.sqrt(2), []
    for seed in range(samples):
        ill, well, patient = draw(random, size, size, repeats)
        scored, results = score_cases("", Rule.GE, ill + gap, well, patient), []
        for aim in (Aim(), Aim(Search.SENSITIVITY, 0.9)):
            scored.remembered[ResampledSearch(aim, None, 0.95, 1)] = bootstrap_search(
                scored.ranking, Rule.GE, scored.clusters, aim, None, 0.95, seed, resamples, no_progress
            )
            results.append(evaluate_model(scored, aim, Intervals()))
        youden, target = results[0], results[1].at_target[1]
        true = (1 - NORMAL.cdf(youden.threshold.value - gap) + NORMAL.cdf(youden.threshold.value)) / 2
        apparent = (youden.measures["sensitivity"].value + youden.measures["specificity"].value) / 2
        covered = target.lower <= NORMAL.cdf(gap + NORMAL.inv_cdf(0.1)) <= target.upper
        rows.append((apparent - true, np.mean(youden.search.out_of_bag) - true, covered))
    return np.mean(rows, axis=0)


def main():
    with ProcessPoolExecutor(2) as pool:
        cells = dict(zip(GRID, pool.map(coverage, GRID), strict=True))
        print("| interval | one row: mean | minimum | several rows: mean | minimum |\n" + "| --- " * 5 + "|")
        for name in truths(0.8, 0.5):
            parts = ([cell[name][0] for at, cell in cells.items() if at[3] == repeats] for repeats in (False, True))
            print(f"| {name} |", *(f"{np.mean(part):.1%} | {min(part):.1%} |" for part in parts))
        print("\nUnder 90%, with the share of samples warned:")
        for at, cell in cells.items():
            for name, (covered, warned) in cell.items():
                if covered < 0.9:
                    print(f"  {name} at {at}: {covered:.1%}, warned {warned:.0%}")
        ordinary = [
            warned for at, cell in cells.items() if at[0] >= 200 and at[2] <= 0.9 for _, warned in cell.values()
        ]
        print(f"Warned with 200 or more diseased and a true value up to 0.9: at most {max(ordinary):.1%}\n", flush=True)
        settings = list(itertools.product((20, 50, 200, 1000), (False, True)))
        print(
            "| per class | rows | apparent bias | out-of-bag bias | coverage at 90% sensitivity |\n"
            + "| --- " * 5
            + "|"
        )
        for (size, repeats), errors in zip(settings, pool.map(search_errors, settings), strict=True):
            print("| {:,} | {} | {:+.3f} | {:+.3f} | {:.1%} |".format(size, "several" if repeats else "one", *errors))


if __name__ == "__main__":
    main()
