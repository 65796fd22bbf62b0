"""How often a reader study shows a difference or non-inferiority that is not there, and how well it is planned."""

import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import NormalDist

import numpy as np

from medeval_gui.analyses.readers.differences import gap_of_arms, judged
from medeval_gui.analyses.readers.estimates import mean_estimate
from medeval_gui.analyses.readers.notices import FEW_READERS
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.reader_jackknife import reader_areas, reader_means
from medeval_gui.stats.reader_power import pilot_of
from medeval_gui.stats.roe_metz import RoeMetz

NORMAL = NormalDist()
POPULATIONS = [
    RoeMetz(separation, of_readers, of_readers, of_cases, of_cases, 0.2)
    for separation, much in ((0.75, 0.011), (1.5, 0.03), (2.5, 0.056))
    for of_cases in (0.3, 0.1)
    for of_readers in (0.0055, much)
]
"""Three accuracies, with reads of a case that are more or less alike, and readers who differ little or much."""
DESIGNS = ("split plot", "a fifth of the reads missing", "four cases a patient", "other readers in each arm", "a model")


def mean_rating_sd(population):
    return (1 + population.reader + population.reader_in_arm) ** 0.5


def true_value(population, key, gain=0.0):
    """The mean over all readers, whose effects are normal too. The threshold lies between the classes."""
    spread = mean_rating_sd(population)
    if key == "auc":
        return NORMAL.cdf((population.separation + gain) / (2**0.5 * spread))
    return NORMAL.cdf((population.separation / 2 + gain) / spread)


def gain_for(population, key, difference):
    wanted = NORMAL.inv_cdf(true_value(population, key) + difference) * mean_rating_sd(population)
    return wanted * 2**0.5 - population.separation if key == "auc" else wanted - population.separation / 2


def drawn(population, readers, cases, random, key, gain=0.0, design=""):
    """Both arms' measures, and the number of independent cases in a class."""
    ratings, patient = population.ratings(readers, cases, random, gain), None
    if design == "four cases a patient":  # which are half alike
        patient = np.arange(2 * cases) // 4
        ratings = (ratings + ratings[:, :, patient * 4]) / 2
    elif design == "split plot":
        ratings[:, np.arange(readers)[:, None] % 2 != np.arange(2 * cases) % 2] = np.nan
    elif design == "a fifth of the reads missing":
        ratings[random.random(ratings.shape) < 0.2] = np.nan
    elif design == "other readers in each arm":
        ratings[0, ::2] = ratings[1, 1::2] = np.nan
    arms = [ratings[0], ratings[1]]
    if design == "a model":  # which is as good as the readers' mean, and the same for every reader
        own = RoeMetz(population.separation / mean_rating_sd(population), 0, 0, 1, 0, 0)
        arms[0] = own.ratings(1, cases, random)[0] * mean_rating_sd(population)
    diseased = np.arange(2 * cases) < cases
    if key == "auc":
        measured = [reader_areas(own, diseased, patient) for own in arms]
    else:
        right = (np.where(np.isnan(own), np.nan, own >= population.separation / 2)[:, :cases] for own in arms)
        measured = [reader_means(own, None if patient is None else patient[:cases]) for own in right]
    return measured, cases if patient is None else cases // 4


def rates(job):
    """The shares with p < 0.05, with a verdict, shown to be within the margin, and whose mean's interval is right."""
    population, readers, cases, key, runs, difference, design = job
    random, found = np.random.default_rng([readers, cases, POPULATIONS.index(population)]), []
    gain, truth = gain_for(population, key, difference), true_value(population, key)
    for _ in range(runs):
        (first, second), units = drawn(population, readers, cases, random, key, gain, design)
        own = judged(gap_of_arms(first, second, fixed=False), 0.95, key, units, 0.05)
        mean = mean_estimate(second.only(second.known), 0.95, fixed=False)
        covers = mean.lower is not None and mean.lower <= truth <= mean.upper
        found.append(((own.p or 1) < 0.05, own.verdict.is_shown, own.within_margin.outcome is Outcome.ABOVE, covers))
    return np.mean(found, axis=0)


def rare_harm(job):
    """The share shown to be within a margin of 0.05, where readers keep nine tenths of their reads in the second arm,
    and all follow the model on a rare kind of diseased case that it always misses."""
    readers, cases, key, runs = job
    population, random, shown = POPULATIONS[5], np.random.default_rng([readers, cases]), 0
    diseased = np.arange(2 * cases) < cases
    for _ in range(runs):
        again, unaided = population.ratings(readers, cases, random)
        aided = np.where(random.random(again.shape) < 0.1, again, unaided)
        aided[:, diseased & (random.random(2 * cases) < 0.05 / true_value(population, key))] = -99
        if key == "auc":
            sides = [reader_areas(own, diseased, None) for own in (aided, unaided)]
        else:
            sides = [
                reader_means(1.0 * (own[:, :cases] >= population.separation / 2), None) for own in (aided, unaided)
            ]
        shown += judged(gap_of_arms(*sides, fixed=False), 0.95, key, cases, 0.05).within_margin.outcome is Outcome.ABOVE
    return shown / runs


def power_as_planned(job):
    """The planned cases and the power that they have, from a pilot so large that it shows the population."""
    population, readers, runs = job
    random, gain = np.random.default_rng([readers, 7]), gain_for(population, "auc", 0.05)
    (first, second), _ = drawn(population, 200, 2000, random, "auc", gain)
    pilot = pilot_of(first - second, np.ones((200, 4000), bool))
    if (cases := pilot.cases_needed(readers, 0.05, 0.8, 0.95, fixed=False)) is None or cases > 600:
        return None
    return rates((population, readers, round(cases / 2), "auc", runs, 0.05, ""))[:2]


def summary(found, columns):
    return " | ".join(f"{np.mean(found[:, at]):.1%} ({extreme(found[:, at]):.1%})" for at, extreme in columns)


def main(runs=1000):
    sizes = (25, 50, 100, 200)
    with ProcessPoolExecutor(2) as pool:

        def over(readers, key, difference=0.0, design="", cases=sizes):
            jobs = [(p, readers, k, key, runs, difference, design) for p, k in itertools.product(POPULATIONS, cases)]
            return np.array(list(pool.map(rates, jobs)))

        print("| readers | warned | measure | p < 0.05 | a verdict | the mean's interval covers | non-inferior |")
        for readers, key in itertools.product((2, 3, 4, 5, 10, 20), ("auc", "sensitivity")):
            equal, worse = over(readers, key), over(readers, key, -0.05, cases=(25, 100))
            shares = summary(equal, ((0, max), (1, max), (3, min))), summary(worse, ((2, max),))
            print(
                f"| {readers} | {'yes' if readers < FEW_READERS else 'no'} | {key} | {' | '.join(shares)} |", flush=True
            )
        for design, key in itertools.product(DESIGNS, ("auc", "sensitivity")):
            found = over(10, key, design=design, cases=(100,))
            print(f"| 10, {design} | {key} | {summary(found, ((0, max), (1, max)))} |", flush=True)
        for key in ("auc", "sensitivity"):
            jobs = [(readers, cases, key, runs) for readers in (5, 10) for cases in (25, 40, 60, 80, 100, 150, 200)]
            found = np.array(list(pool.map(rare_harm, jobs)))[:, None]
            print(f"| rare harm | {key} | non-inferior in {summary(found, ((0, max),))} |", found.ravel(), flush=True)
        jobs = [(population, readers, runs) for population in POPULATIONS[:8] for readers in (5, 10, 20)]
        powers = np.array([each for each in pool.map(power_as_planned, jobs) if each is not None])
        print(f"{len(powers)} plans for 80%: p < 0.05 and a verdict in {summary(powers, ((0, min), (1, min)))}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
