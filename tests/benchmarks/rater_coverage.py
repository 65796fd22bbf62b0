"""Seeded simulation of how often the intervals of agreement between raters hold the truth.

    .venv/bin/python -m tests.benchmarks.rater_coverage [SAMPLES]

A case has a normal severity, which each rater sees through noise of their own and cuts into categories, each rater a
little more readily than the one before. Patients have one case, or 1 + Poisson(3) cases that share half the variance
of severity and noise; or 8% of them have 60 cases and the others 2, which share nine tenths. Beyond two raters, a tenth
of the ratings are missing. The truth is that of 500,000 cases.
"""

import itertools
import sys
from collections import defaultdict
from statistics import NormalDist

import numpy as np

from medeval_gui.present.words.raters import RARE_CATEGORY, rater_notices
from medeval_gui.results.agreement import rater_agreement

SCALES = {"2% positive": (0.98,), "10% positive": (0.9,), "40% positive": (0.6,), "four grades": (0.4, 0.7, 0.9)}
POPULATIONS = list(itertools.product(SCALES, (0.6, 0.9, 0.99), (2, 3, 6)))
"""The scale, the correlation of what two raters see, and the raters."""
SAMPLINGS = [*itertools.product((30, 100, 300, 1000), ("one", "several")), (300, "uneven"), (1000, "uneven")]
"""Cases, and how many of them a patient has."""


def drawn(random, scale, correlation, raters, cases, rows):
    sizes, alike = 1 + random.poisson(3 * (rows == "several"), cases), 0.5
    if rows == "uneven":
        sizes, alike = np.where(random.random(cases) < 0.08, 60, 2), 0.9
    patient = np.repeat(np.arange(cases), sizes)[:cases]
    shared, own = random.normal(size=(2, raters + 1, cases))
    normal = alike**0.5 * shared[:, patient] + (1 - alike) ** 0.5 * own
    seen = correlation**0.5 * normal[0] + (1 - correlation) ** 0.5 * normal[1:]
    cuts = [NormalDist().inv_cdf(share) for share in SCALES[scale]]
    ratings = np.digitize(seen + np.linspace(-0.1, 0.1, raters)[:, None], cuts)
    if raters > 2:
        ratings[random.random(ratings.shape) < 0.1] = -1
    return rater_agreement(ratings, len(cuts) + 1, 0.95, ordered=len(cuts) > 1, patient=patient)


def estimates(found):
    specific = {"agreement on the rarest": found.by_category[-1], "agreement on the commonest": found.by_category[0]}
    return dict(found.measures) | specific


def main(samples):
    random, cells, mistaken = np.random.default_rng(16), defaultdict(list), 0
    for population in POPULATIONS:
        truth = estimates(drawn(random, *population, 500_000, "one"))
        for sampling in SAMPLINGS:
            held, warned = defaultdict(list), 0
            for _ in range(samples):
                found = drawn(random, *population, *sampling)
                mistaken += bool(found.tie_breakers or found.is_withheld)
                notices = rater_notices(found, "abcd"[: len(found.by_category)])
                warned += len(notices) > len(RARE_CATEGORY.among(notices))
                for key, estimate in estimates(found).items():
                    if estimate.lower is not None:
                        held[key].append(estimate.lower <= truth[key].value <= estimate.upper)
            for key, own in held.items():
                cells[key + ", uneven" * ("uneven" in sampling)].append(
                    (np.mean(own), warned / samples, (*population, *sampling))
                )
    print(f"{len(POPULATIONS) * len(SAMPLINGS)} settings of {samples} samples: mean, lowest, lowest unwarned")
    print(f"A rater was taken for a tie-breaker in {mistaken} samples")
    for key, own in sorted(cells.items()):
        quiet = min((each for each in own if each[1] < 0.5), default=[np.nan])
        print(f"{key:36} {np.mean([each[0] for each in own]):.3f} {min(own)[0]:.3f} {quiet[0]:.3f}")
        for coverage, warned, setting in sorted(each for each in own if each[0] < 0.9):
            print(f"    {coverage:.3f}, warned in {warned:.0%}: {setting}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
