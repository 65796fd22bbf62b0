"""How often the intervals of a weighted sample cover, and how often it supports a false claim. Seeded.

.venv/bin/python -m tests.benchmarks.sampled coverage|claims|differences|calibration|uneven|alarms [SAMPLES]
"""

import itertools
import sys
from dataclasses import replace

import numpy as np

from medeval_gui.analyses.calibration.fit import calibrate
from medeval_gui.analyses.comparison.pairs import compare
from medeval_gui.analyses.subgroups.groups import group_tests
from medeval_gui.problems import no_progress
from medeval_gui.results.context import Context, Goal
from medeval_gui.results.rows import Rows
from medeval_gui.results.selection import are_mostly_reviewed
from medeval_gui.results.split import split
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.sampling_design import stratified_design, with_unreached
from medeval_gui.stats.threshold_search import Aim, Search
from tests.benchmarks.claims import evaluated
from tests.sampled_cohorts import NORMAL, Population, sampled_rows

DESIGNS = ("by the call", "four bands", "weights alone")


def covers(estimate, true):
    """None where no interval is given."""
    return None if estimate.lower is None else estimate.lower <= true <= estimate.upper


def sample_of(random, population, negatives, design, models=1, likeness=0.6):
    diseased, patient, scores = population.draw(random, models, likeness)
    strata = population.strata(scores[0], negatives, design == "four bands")
    return sampled_rows(random, diseased, patient, scores, *strata, weights_only=design == "weights alone")[0]


def shares(trials):
    """The share of the trials in which each thing held, among those that had it at all."""
    found = {key: [each[key] for each in trials if each[key] is not None] for key in trials[0]}
    return {key: np.mean(values) if values else np.nan for key, values in found.items()}


def table(title, found, worst):
    print(title)
    for key in next(iter(found.values())):
        own = {setting: each[key] for setting, each in found.items() if not np.isnan(each[key])}
        at = worst(own, key=own.get)
        print(f"  {key:34} mean {np.mean(list(own.values())):.1%}, worst {own[at]:.1%} at {at}", flush=True)


def coverage(samples):
    settings = list(itertools.product((0.01, 0.03, 0.1, 0.3), (0.7, 0.85, 0.98), (50, 200, 1000), (1, 3)))
    for place, design in enumerate(DESIGNS):
        found, without_a_miss = {}, []
        for number, (prevalence, sensitivity, negatives, rows) in enumerate(settings):
            random, trials = np.random.default_rng([place, number]), []
            specificity, hidden = (0.9, 0.97)[(number // 2 + place) % 2], (number // 6 + number // 18 + place) % 2 == 1
            population = Population(prevalence, sensitivity, specificity, rows, undetectable=hidden)
            for _ in range(samples):
                result = evaluated(*sample_of(random, population, negatives, design), population.threshold)
                trials.append({key: covers(result.measures[key], true) for key, true in population.true.items()})
                without_a_miss += [trials[-1]] if result.counts.fn == 0 else []
            found[prevalence, sensitivity, negatives, rows] = shares(trials)
        table(f"{design}: {len(settings)} settings of (prevalence, sensitivity, negatives, rows a patient)", found, min)
        covered = shares(without_a_miss)
        print(
            f"  in the {len(without_a_miss):,} samples without a miss:",
            *(f"{key} {covered[key]:.1%}" for key in covered),
        )


def false_claims(random, population, negatives, design, likeness):
    """Each claim is false: the goal lies just above the truth, and models and subgroups are equally good."""
    rows, true, threshold = (
        sample_of(random, population, negatives, design, 2, likeness),
        population.true,
        population.threshold,
    )
    goals = tuple(Goal(key, true[key] + 1e-9) for key in ("sensitivity", "specificity", "ppv", "npv", "auc"))
    first, second = (evaluated(each, threshold, Context(goals=goals)) for each in rows)
    made = {f"goal met: {each.measure}": each.met for each in first.verdicts}
    made |= {f"goal met, other model: {each.measure}": each.met for each in second.verdicts}
    (pair,) = compare([first, second], rows, no_progress)
    for key, difference in pair.differences.items():
        made |= {f"{side.value}: {key}": difference.higher().outcome is side for side in (Outcome.ABOVE, Outcome.BELOW)}
    group = random.choice(4, population.size, p=(0.5, 0.3, 0.15, 0.05))[rows[0].units() % population.size]
    tests = group_tests(split("", "abcd", group, rows[0], first.scored, no_progress), first)
    made |= {f"groups differ: {key}": bool(test.differs) for key, test in tests.items()}
    if first.scored.discrimination and second.scored.discrimination:
        aim, at_required = Aim(Search.SENSITIVITY, 0.9), NORMAL.cdf(population.shift - NORMAL.inv_cdf(0.9))
        found = [evaluated(each, aim, Context(goals=(Goal("specificity", at_required),))) for each in rows]
        (pair,) = compare(found, rows, no_progress, 100)
        made["goal met at a required value"] = found[0].verdicts[0].met
        made["above at a required value"] = pair.differences["specificity"].higher().outcome is Outcome.ABOVE
    return {"goal met at a required value": None, "above at a required value": None} | made


def claims(samples):
    found = {}
    for number, setting in enumerate(itertools.product((0.02, 0.2), (0.75, 0.95), (60, 500), (1, 3), (0.5, 0.95))):
        prevalence, sensitivity, negatives, rows, likeness = setting
        random, design = np.random.default_rng([3, number]), DESIGNS[number % 3]
        population = Population(prevalence, sensitivity, 0.9, rows, size=8_000)
        found[setting] = shares([false_claims(random, population, negatives, design, likeness) for _ in range(samples)])
    table(f"{len(found)} settings of (prevalence, sensitivity, negatives, rows a patient, likeness)", found, max)


def differences(samples):
    """Two equally good models, of which the second may have another threshold."""
    found = {}
    settings = itertools.product((0.02, 0.2), (0.75, 0.95), (60, 500), (1, 3), (0.5, 0.95, 0.999))
    for number, setting in enumerate(settings):
        prevalence, sensitivity, negatives, rows, likeness = setting
        random, design, trials = np.random.default_rng([5, number]), DESIGNS[number // 3 % 3], []
        population, step = Population(prevalence, sensitivity, 0.9, rows, size=8_000), (0.0, -0.3, 0.3, 0.1)[number % 4]
        threshold = population.threshold
        true = {
            "auc": 0.0,
            "sensitivity": sensitivity - NORMAL.cdf(population.shift - threshold - step),
            "specificity": 0.9 - NORMAL.cdf(threshold + step),
        }
        for _ in range(samples):
            both = sample_of(random, population, negatives, design, 2, likeness)
            (pair,) = compare([evaluated(both[0], threshold), evaluated(both[1], threshold + step)], both, no_progress)
            trials.append({key: covers(pair.differences[key].estimate(None), value) for key, value in true.items()})
        found[setting] = shares(trials)
    table(f"{len(found)} settings of (prevalence, sensitivity, negatives, rows a patient, likeness)", found, min)


def calibration(samples):
    found = {}
    for number, setting in enumerate(itertools.product((0.02, 0.2), (0.7, 0.95), (60, 500), (1, 3))):
        prevalence, sensitivity, negatives, rows = setting
        random, design, trials = np.random.default_rng([4, number]), DESIGNS[number % 3], []
        population = Population(prevalence, sensitivity, 0.9, rows, size=8_000)
        threshold, true = float(population.risk(population.threshold)), population.true
        _, _, (scores,) = replace(population, size=2_000_000).draw(random)
        risks, alarms = population.risk(scores), (1 - prevalence) * (1 - true["specificity"])
        right = {"observed_expected": 1, "intercept": 0, "slope": 1, "brier": np.mean(risks * (1 - risks))}
        right["net_benefit"] = prevalence * sensitivity - alarms * threshold / (1 - threshold)
        for _ in range(samples):
            (own,) = sample_of(random, population, negatives, design)
            result = evaluated(own := replace(own, scores=population.risk(own.scores)), threshold)
            measures = calibrate(result.scored, own, result.intervals, result.context, no_progress).measures_at(result)
            trials.append({key: covers(measures[key], value) for key, value in right.items()})
        found[setting] = shares(trials)
    table(f"{len(found)} settings of (prevalence, sensitivity, negatives, rows a patient)", found, min)


def uneven(samples):
    """Whole patients are drawn, at two sites; 8% have 25 rows and the others 2, and a patient has one truth."""
    found, right = {}, {"sensitivity": NORMAL.cdf(1), "specificity": NORMAL.cdf(1), "auc": NORMAL.cdf(2**0.5)}
    for number, (patients, prevalence) in enumerate(itertools.product((500, 1500, 5000), (0.05, 0.15, 0.3))):
        random, trials = np.random.default_rng([7, number]), []
        for _ in range(samples):
            site, ill = random.random(patients) < 0.2, random.random(patients) < prevalence
            drawn = random.random(patients) < np.where(site, 0.6, 0.15)
            order = np.lexsort([~ill, ~drawn])
            patient = np.repeat(order, np.where(random.random(patients) < 0.08, 25, 2))
            scores = (0.7**0.5 * random.normal(size=patients) + 2 * ill)[patient]
            scores += 0.3**0.5 * random.normal(size=len(patient))
            design = stratified_design(site[patient] * 1, drawn[patient].sum(), np.zeros(len(patient), bool), patient)
            result = evaluated(Rows(scores, (ill & drawn)[patient], patient, design, np.arange(len(patient))), 1.0)
            trials.append(
                {key: covers(result.measures[key], true) for key, true in (right | {"prevalence": prevalence}).items()}
            )
        found[patients, prevalence] = shares(trials)
    table("9 settings of (patients, prevalence)", found, min)


def alarms(samples):
    """A sound sample, from which a random part of the cohort is left out, should get neither notice."""
    found = {}
    for number, setting in enumerate(itertools.product((50, 1000), (1, 3), (0.01, 0.3))):
        (negatives, rows, part), random, trials = setting, np.random.default_rng([8, number]), []
        population = Population(0.1, 0.85, rows_per_patient=rows)
        for _ in range(samples):
            (weighted,) = sample_of(random, population, negatives, "weights alone")
            (whole,) = sample_of(random, population, negatives, "four bands")
            out = (random.random(population.size) < part)[whole.units()]
            kept, design = whole.only(~out), whole.design
            design = stratified_design(
                design.stratum[~out], np.count_nonzero(kept.weight), design.undecided[~out], None
            )
            kept = replace(kept, design=design, case=np.arange(len(kept.scores)))
            trials.append(
                {
                    "beyond_the_weights": with_unreached(weighted.design, [weighted.scores]).unreached is not None,
                    "reviewed_left_out": are_mostly_reviewed(kept, whole.scores[out], whole.weight[out] > 0),
                }
            )
        found[setting] = shares(trials)
    table("8 settings of (negatives, rows a patient, share left out)", found, max)


if __name__ == "__main__":
    topics = {each.__name__: each for each in (coverage, claims, differences, calibration, uneven, alarms)}
    usual = 300 if sys.argv[1] in ("claims", "differences") else 500
    topics[sys.argv[1]](int((sys.argv[2:] or [usual])[0]))
