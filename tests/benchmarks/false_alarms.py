"""How often equal models, and equal subgroups, differ at p < 0.05. Seeded.

.venv/bin/python -m tests.benchmarks.false_alarms [SAMPLES]
"""

import itertools
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from medeval_gui.analysis.comparison import COMPARED, compare
from medeval_gui.analysis.measures import Intervals
from medeval_gui.analysis.result import evaluate_model
from medeval_gui.analysis.rows import Rows
from medeval_gui.analysis.subgroups import group_tests, split
from medeval_gui.analysis.threshold import Origin, Threshold
from medeval_gui.problems import no_progress
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Aim, Search

SHIFT = 1.8  # an AUC of 0.9
RESAMPLES = 200
SIZES = ((30, 30), (50, 200), (109, 1087))
THRESHOLDS = {
    "fixed": Threshold(SHIFT / 2, Origin.GIVEN),
    "matched sensitivity": Aim(Search.SENSITIVITY, 0.9),
    "matched specificity": Aim(Search.SPECIFICITY, 0.9),
    "Youden": Aim(Search.YOUDEN),
}


def sample(random, sizes, clustered):
    """Two equally good models that correlate by 0.5, as a patient's rows do for each model."""
    patients = sum(sizes)
    patient = np.repeat(np.arange(patients), 1 + random.poisson(2, patients) if clustered else 1)
    diseased = patient < sizes[0]
    noise = (random.normal(size=(3, patients))[:, patient] + random.normal(size=(3, len(patient)))) / 2
    return [Rows(noise[0] + own + SHIFT * diseased, diseased, patient if clustered else None) for own in noise[1:]]


def model_rates(threshold, sizes, clustered, samples):
    random, alarms = np.random.default_rng(6), []
    for seed in range(samples):
        rows = sample(random, sizes, clustered)
        models = [
            evaluate_model(each.scored("", Rule.GE), THRESHOLDS[threshold], Intervals(seed=seed)) for each in rows
        ]
        (pair,) = compare(models, rows, no_progress, RESAMPLES)
        alarms.append([pair.differences[name].p is not None and pair.differences[name].p < 0.05 for name in COMPARED])
    return np.mean(alarms, axis=0)


def group_rates(layout, sizes, clustered, samples):
    """Three groups with 50%, 30% and 20% of the patients, or of the rows."""
    random, alarms = np.random.default_rng(6), []
    for _ in range(samples):
        rows = sample(random, sizes, clustered)[0]
        group = random.choice(3, len(rows.scores), p=(0.5, 0.3, 0.2))
        group = group[rows.units()] if layout == "groups of patients" else group
        whole = evaluate_model(rows.scored("", Rule.GE), THRESHOLDS["fixed"], Intervals())
        tests = group_tests(split("", "abc", group, rows, whole.scored, no_progress), whole)
        alarms.append([tests[name].p is not None and tests[name].p < 0.05 for name in COMPARED])
    return np.mean(alarms, axis=0)


def main(samples):
    settings = [(model_rates, *each) for each in itertools.product(THRESHOLDS, (False, True))]
    settings += [(group_rates, "groups of patients", False), (group_rates, "groups of patients", True)]
    settings += [(group_rates, "groups of rows", True)]
    print("| setting | rows |", " | ".join(COMPARED), "| (lowest and highest over the sizes)")
    with ProcessPoolExecutor(2) as pool:
        runs = [[pool.submit(run, name, sizes, several, samples) for sizes in SIZES] for run, name, several in settings]
        for (_, name, several), by_size in zip(settings, runs, strict=True):
            rates = np.array([run.result() for run in by_size])
            cells = " | ".join(f"{100 * column.min():.1f}–{column.max():.1%}" for column in rates.T)
            print(f"| {name} | {'several' if several else 'one'} | {cells} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
