"""How often each verdict is given where it is just false, and how often where it is true. Seeded.

    .venv/bin/python -m tests.benchmarks.verdicts [WORD…]

A WORD keeps the rows that hold it. A setting is sampled in batches until its rate lies two standard errors below its
limit, so those that come near the limit get the most samples.
"""

import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from medeval_gui.stats.threshold_search import Aim, Search
from tests.benchmarks.claims import ahead, differs, falsely_met_where_found, fell, met
from tests.benchmarks.populations import CALL, PHI, QUANTILE, RATINGS, Design, Model, with_auc, with_sensitivity

BATCH, MOST_SAMPLES = 500, 4_000
LIMIT = 0.04


class Claim(NamedTuple):
    name: str
    trial: object
    false: list
    """The trial's arguments in each setting where the claim is just false."""
    true: tuple
    """Those of one setting where it is true."""
    true_in_words: str
    limit: float = LIMIT


def required(sensitivity):
    return Aim(Search.SENSITIVITY, sensitivity)


def with_point(sensitivity, specificity, spread=1.0):
    """A continuous score whose curve runs through that point."""
    return Model(QUANTILE(specificity) + spread * QUANTILE(sensitivity), spread)


def ppv(model, cut, prevalence):
    found = model.sensitivity(cut) * prevalence
    return found / (found + PHI(-cut) * (1 - prevalence))


def npv(model, cut, prevalence):
    cleared = PHI(cut) * (1 - prevalence)
    return cleared / (cleared + (1 - model.sensitivity(cut)) * prevalence)


def goal_claims(several):
    designs, usual = [Design(size, size, several) for size in (20, 40, 100, 300, 1000)], Design(100, 100, several)
    good, rated = with_sensitivity(0.9), with_sensitivity(0.88, RATINGS)
    yield Claim(
        "met: sensitivity",
        met,
        [
            (replace(d, healthy=20), model, 1.0, "sensitivity", model.sensitivity(1.0))
            for d in designs
            for model in (*map(with_sensitivity, (0.7, 0.9, 0.99)), replace(with_sensitivity(0.99), blind=0.08))
        ],
        (usual, with_sensitivity(0.92), 1.0, "sensitivity", 0.8),
        "0.92 against 0.8",
    )
    yield Claim(
        "met: PPV or NPV at a prevalence of 5%",
        met,
        [
            (d, good, 1.0, name, true(good, 1.0, 0.05), 0.05)
            for d in designs[:4]
            for name, true in (("ppv", ppv), ("npv", npv))
        ],
        (usual, good, 1.0, "ppv", 0.13, 0.05),
        "0.23 against 0.13",
    )
    yield Claim(
        "met: at Youden's threshold",
        falsely_met_where_found,
        [
            (d, good, name, goal, 0.05)
            for d in designs[:4]
            for name, goal in (("sensitivity", 0.8), ("ppv", 0.2), ("ppv", 0.3))
        ],
        (),
        "",
    )
    areas = [with_auc(0.9), with_auc(0.8, 2), with_auc(0.97, 2), with_auc(0.85, 1, RATINGS)]
    areas.append(replace(with_auc(0.98), blind=0.05))
    yield Claim(
        "met: AUC",
        met,
        [(d, model, 1.0, "auc", model.auc) for d in designs[: 4 if several else 5] for model in areas],
        (usual, with_auc(0.9), 1.0, "auc", 0.8),
        "0.9 against 0.8",
    )
    points = [(with_auc(0.9), p) for p in (0.8, 0.95, 0.98, 0.99)] + [
        (with_auc(0.9, 2), 0.9),
        (rated, 0.9),
        (rated, 0.85),
    ]
    yield Claim(
        "met: specificity at a required sensitivity of 0.8 to 0.99",
        met,
        [(d, model, required(p), "specificity", model.specificity_at(p)) for d in designs for model, p in points],
        (usual, with_point(0.9, 0.85), required(0.9), "specificity", 0.55),
        "0.85 against 0.55, at 0.9",
    )


def comparison_claims(several):
    designs, usual = [Design(size, size, several) for size in (20, 40, 100, 300, 1000)], Design(100, 100, several)
    resampled, fixed = designs[: 4 if several else 5], [1.0, 1.0]

    cliff = replace(with_point(0.9, 0.9), blind=0.08)

    def sensitivities(*values):
        return [with_sensitivity(each, CALL) for each in values]

    def shares(pairs):
        return [
            (replace(d, healthy=20), sensitivities(a, b), fixed, "sensitivity", round(b - a, 3))
            for d in resampled
            for a, b in pairs
        ]

    def areas(pairs):
        return [(d, pair, fixed, "auc", round(pair[1].auc - pair[0].auc, 3)) for d in resampled for pair in pairs]

    def versions(margin):
        """Two versions of a model, of which the first cannot detect a few."""
        pair = [replace(with_auc((0.85 - margin) / 0.96), blind=0.04), with_auc(0.85)]
        return [(replace(d, correlation=0.98), pair, fixed, "auc", margin) for d in resampled]

    def matched(margin, spread):
        """The first has a curve of that spread, and is just the margin worse where the second's specificity is 0.7."""
        return [
            (d, [with_point(p, 0.7 - margin, spread), with_point(p, 0.7)], [required(p)] * 2, "specificity", margin)
            for d in resampled[1:]
            for p in (0.9, 0.99 if d.diseased > 300 else 0.95)
        ]

    def at_own_point(margin):
        """Against a reader's call, and against ratings whose nearest steps are 0.89 and 0.97."""
        score, others = (
            with_point(0.89, PHI(1.0) - margin),
            [with_sensitivity(0.89, edges) for edges in (CALL, RATINGS)],
        )
        thresholds = [[Search.SENSITIVITY, None], [required(0.9)] * 2]
        return [
            (d, [score, other], own, "specificity", margin)
            for d in resampled[1:4]
            for other, own in zip(others, thresholds, strict=True)
        ]

    yield Claim(
        "non-inferior: sensitivity",
        ahead,
        shares([(0.7, 0.8), (0.9, 0.95), (0.94, 0.99)]),
        (usual, sensitivities(0.92, 0.9), fixed, "sensitivity", 0.1),
        "0.92 against 0.9, margin 0.1",
    )
    yield Claim(
        "non-inferior: AUC",
        ahead,
        areas(
            [[with_auc(auc, *kind) for auc in pair] for pair, kind in _AREAS_AT_THE_MARGIN]
            + [[replace(with_auc(0.98), blind=0.04), with_auc(0.98)]]
        )
        + versions(0.034),
        (usual, [with_auc(0.9)] * 2, fixed, "auc", 0.07),
        "0.9 against 0.9, margin 0.07",
    )
    yield Claim(
        "non-inferior: specificity at a matched sensitivity",
        ahead,
        matched(0.1, 1.0)
        + at_own_point(0.1)
        + [
            (d, [cliff, with_point(0.9, 0.9)], [required(0.9)] * 2, "specificity", 0.9 - cliff.specificity_at(0.9))
            for d in designs[1:3]
        ],
        (usual, [with_point(0.9, 0.88), with_point(0.9, 0.75)], [required(0.9)] * 2, "specificity", 0.1),
        "0.88 against 0.75, margin 0.1",
    )
    yield Claim(
        "higher: sensitivity",
        ahead,
        shares([(0.7, 0.7), (0.95, 0.95)]),
        (usual, sensitivities(0.92, 0.75), fixed, "sensitivity"),
        "0.92 against 0.75",
    )
    yield Claim(
        "higher: AUC",
        ahead,
        areas([[with_auc(0.9, 2), with_auc(0.9, 0.7)], [with_auc(0.85), with_auc(0.85, 1, RATINGS)]]) + versions(0),
        (usual, [with_auc(0.9), with_auc(0.82)], fixed, "auc"),
        "0.9 against 0.82",
    )
    yield Claim(
        "higher: specificity at a matched sensitivity, or Youden's",
        ahead,
        matched(0, 2.0) + at_own_point(0) + [(d, [with_auc(0.9)] * 2, [Aim()] * 2, "specificity") for d in designs[:3]],
        (usual, [with_point(0.9, 0.88), with_point(0.9, 0.55)], [required(0.9)] * 2, "specificity"),
        "0.88 against 0.55",
    )


def predictive_claims(several):
    """Two tests with one likelihood ratio have one predictive value. At a correlation of 1 their calls are nested."""
    designs = [Design(size, 3 * size, several) for size in (20, 40, 100, 300)]
    usual, fixed = Design(100, 100, several), [1.0, 1.0]

    def point(sensitivity, specificity):
        """A score that has these at the threshold 1."""
        return Model(1.0 + QUANTILE(sensitivity), healthy_shift=1.0 - QUANTILE(specificity))

    alike = {
        "ppv": [[point(0.9, 0.9), point(0.45, 0.95)], [point(0.8, 0.98)] * 2],
        "npv": [[point(0.95, 0.45), point(0.9, 0.9)], [point(0.97, 0.8)] * 2],
    }
    pairs = [(name, pair) for name, (unlike, twins) in alike.items() for pair in (unlike, unlike[::-1], twins)]
    yield Claim(
        "higher: PPV or NPV, at the sample's prevalence or 5%",
        ahead,
        [(d, pair, fixed, name, None, stated) for d in designs for name, pair in pairs for stated in (None, 0.05)]
        + [
            (replace(d, healthy=400, correlation=1.0), pair, fixed, name, None, 0.05)
            for d in designs[:3]
            for name, pair in pairs
        ],
        (usual, [point(0.9, 0.9), point(0.9, 0.7)], fixed, "ppv", None, 0.05),
        "PPV 0.32 against 0.14",
    )
    found = [
        ([with_auc(0.9)] * 2, [Aim()] * 2),
        ([with_point(0.9, 0.7, 2.0), with_point(0.9, 0.7)], [required(0.9)] * 2),
        ([with_point(0.89, PHI(1.0)), with_sensitivity(0.89, CALL)], [Search.SENSITIVITY, None]),
    ]
    yield Claim(
        "higher: PPV or NPV at found or matched thresholds",
        ahead,
        [(d, pair, own, name, None, 0.05) for d in designs[1:3] for pair, own in found for name in alike],
        (usual, [with_point(0.9, 0.88), with_point(0.9, 0.55)], [required(0.9)] * 2, "ppv", None, 0.05),
        "PPV 0.28 against 0.10",
    )


_AREAS_AT_THE_MARGIN = [((0.9, 0.95), ()), ((0.93, 0.98), (2,)), ((0.85, 0.9), (1, RATINGS))]


def group_and_time_claims(several):
    designs, usual = [Design(size, size, several) for size in (20, 100, 300, 1000)], Design(100, 100, several)
    layouts, resampled = (True, False) if several else (True,), designs[: 3 if several else 4]
    equal = [(with_sensitivity(0.8), "sensitivity"), (with_sensitivity(0.97, CALL), "sensitivity")]
    equal += [(with_auc(0.9), "auc"), (with_auc(0.85, 1, RATINGS), "auc")]
    yield Claim(
        "differs (two-sided, so the limit is 8%)",
        differs,
        [(d, [model] * 2, 1.0, name, layout) for d in resampled for model, name in equal for layout in layouts],
        (usual, [with_sensitivity(0.92), with_sensitivity(0.6)], 1.0, "sensitivity", True),
        "0.6 in a fifth, else 0.92",
        2 * LIMIT,
    )
    pairs = [(each, each) for each in resampled] + [(designs[0], designs[2]), (designs[2], designs[0])]
    kinds = [(with_auc(0.9), 1.0, 0), (with_auc(0.9), Aim(), 0.1), (with_sensitivity(0.97), 1.0, 0.9)]
    kinds += [(with_sensitivity(0.88, RATINGS), 3.0, 0.5), (with_auc(0.9), required(0.95), 0)]
    yield Claim(
        "fell: any of sensitivity, specificity and AUC",
        fell,
        [(pair, [model] * 2, threshold, back) for pair in pairs for model, threshold, back in kinds],
        ([usual] * 2, [with_sensitivity(0.9), with_sensitivity(0.7)], 1.0, 0.1),
        "sensitivity 0.9 to 0.7",
    )


def claims(several):
    kinds = (goal_claims, comparison_claims, predictive_claims, group_and_time_claims)
    return [claim for kind in kinds for claim in kind(several)]


def rate(trial, arguments, limit=None, most=MOST_SAMPLES):
    """The share of samples in which the claim is made. Without a limit there is one batch."""
    random, made = np.random.default_rng(12), []
    while True:
        made += [trial(random, *arguments) for _ in range(min(BATCH, most))]
        found = float(np.mean(made))
        if limit is None or len(made) >= most or found + 2 * np.sqrt(limit * (1 - limit) / len(made)) < limit:
            return found


def main(*words):
    print("| claim | settings | false: one row | several rows | a true claim | made: one row | several rows |")
    print("| --- " * 7 + "|")
    over = 0
    with ProcessPoolExecutor(2) as pool:
        for both in (
            each
            for each in zip(claims(False), claims(True), strict=True)
            if any(word in each[0].name for word in words or [""])
        ):
            runs = [[pool.submit(rate, each.trial, setting, each.limit) for setting in each.false] for each in both]
            made = [f"{rate(each.trial, each.true):.0%}" if each.true else "" for each in both]
            worst = [f"{max(run.result() for run in own):.1%}" for own in runs]
            claim = both[0]
            print(
                "| " + claim.name,
                sum(map(len, runs)),
                *worst,
                claim.true_in_words,
                *made,
                sep=" | ",
                end=" |\n",
                flush=True,
            )
            for setting, run in zip(both[0].false + both[1].false, itertools.chain(*runs), strict=True):
                if run.result() > claim.limit:
                    over += 1
                    print(f"{run.result():.1%} at {setting}", file=sys.stderr, flush=True)
    return bool(over)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
