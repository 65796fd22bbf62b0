"""How often the intervals of a study of several classes hold the true value, and how often equal models differ.

.venv/bin/python -m tests.benchmarks.class_coverage [SAMPLES]
"""

import itertools
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np

from medeval_gui.analyses.classes.differences import adjusted, paired
from medeval_gui.analyses.classes.notices import has_few_patients, small_classes
from medeval_gui.results.classes import class_measures
from tests.benchmarks.class_models import Setting, drawn

SIZES = ((100, 1), (600, 1), (60, 3), (300, 3), (15, 20))
SKILLS = ((1.5, 0), (2.8, 0.05))
SETTINGS = [
    Setting(classes, is_rare, *size, *skill)
    for classes, is_rare, size, skill in itertools.product((3, 5, 7), (False, True), SIZES, SKILLS)
]
WEAKER = 0.85
"""The second model's share of the first's skill in every other sample. In the rest they are equal."""
MAINS = ("macro_sensitivity", "quadratic_kappa")


def simulated(setting, samples):
    """Return each interval's coverage, the share of samples with a warning, and the rates of false verdicts."""
    rng = np.random.default_rng(SETTINGS.index(setting))
    population = drawn(rng, replace(setting, patients=2_000_000, rows=1), (1, WEAKER), 0.99)
    true, weaker = (class_measures(each, 0.95, ordered=True) for each in population)
    gaps = {key: own.estimate.value for key, own in paired(population, (true, weaker), 0.95).items()}
    held, warned, false = defaultdict(list), [], defaultdict(list)

    def note(name, estimate, value):
        if estimate.lower is not None:
            held[name].append(estimate.lower <= value <= estimate.upper)

    for sample in range(samples):
        are_equal = sample % 2
        calls = drawn(rng, setting, (1, 1 if are_equal else WEAKER), (0.5, 0.9, 0.99)[sample % 3])
        found = [class_measures(each, 0.95, ordered=True) for each in calls]
        warned.append(bool(small_classes(found[0])) or has_few_patients(found[0]))
        for key, estimate in found[0].measures.items():
            note(key, estimate, true.measures[key].value)
        for own, whole in zip(found[0].per_class, true.per_class, strict=True):
            for key, estimate in own.measures.items():
                note(f"a class's {key}", estimate, whole.measures[key].value)
        differences = paired(calls, found, 0.95)
        for key, own in differences.items():
            note(
                f"difference in {'a class' if isinstance(key, int) else key}",
                own.estimate,
                0 if are_equal else gaps[key],
            )
        for main in MAINS if are_equal else ():
            (judged,) = adjusted([differences], main, 0.95)
            shown = {key for key, own in judged.items() if own.verdict and own.verdict.is_shown}
            false[f"{main} as the main measure"].append(main in shown)
            false[f"any measure beside {main}"].append(bool(shown))
    return (
        {name: np.mean(own) for name, own in held.items()},
        np.mean(warned),
        {k: np.mean(v) for k, v in false.items()},
    )


def main(samples):
    with ProcessPoolExecutor(2) as pool:
        results = list(pool.map(simulated, SETTINGS, itertools.repeat(samples)))
    several = np.array([setting.rows > 1 for setting in SETTINGS])
    print(f"{len(SETTINGS)} settings of {samples} samples. Mean; one row: mean, minimum; several rows: mean, minimum")
    for name in results[0][0]:
        own = 100 * np.array([held[name] for held, _, _ in results])
        parts = (each for side in (~several, several) for each in (own[side].mean(), own[side].min()))
        print(f"{name:36}", *(f"{each:6.1f}" for each in (own.mean(), *parts)))
    for setting, (held, warned, _) in zip(SETTINGS, results, strict=True):
        if low := {name: round(100 * float(own), 1) for name, own in held.items() if own < 0.9}:
            print(f"under 90%: {setting} {low}; warned in {warned:.0%}")
    for name in results[0][2]:
        rates = [100 * false[name] for _, _, false in results]
        print(f"false verdicts, {name}: mean {np.mean(rates):.1f}%, most {max(rates):.1f}%")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
