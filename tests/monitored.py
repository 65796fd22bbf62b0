"""Invented logs of a model in use, month by month, as the cases that its charts take."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np
from scipy.special import expit, logit, ndtri

from medeval_gui.analyses.monitoring.watch import watch_of
from medeval_gui.study.monitoring.counted import CountedCases, Mix
from medeval_gui.study.monitoring.periods import Span, as_day
from medeval_gui.study.monitoring.question import Baseline, Cutoff, Monitoring, WatchedFinding, WatchedModel
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import DISEASED, HEALTHY, MISSING, Truth
from medeval_gui.tables.source import Source

START = Span.MONTH.number_of(date(2024, 1, 1))
COLUMNS = {"scanner": ("A", "B", "C"), "ward": ("ER", "ICU", "OPD", "Ward 5", "Ward 7")}


@dataclass(frozen=True)
class Month:
    """With these, 3% are diseased and 10% are called positive."""

    cases: float = 1000
    prevalence: float = 0.03
    sensitivity: float = 0.9
    false_alarms: float = 0.073 / 0.97
    no_result: float = 0.015
    scanners: tuple = (0.5, 0.3, 0.2)
    wards: tuple = (0.3, 0.1, 0.4, 0.1, 0.1)
    scanner_b: float = 0.0
    """Added to the log odds of a false alarm there."""
    ward_risks: tuple = (1, 1, 1, 1, 1)
    reviewed: tuple = (1.0, 1.0)
    """The shares of the positive and the negative calls that have a truth."""


def cases_of(months, random, spread=0.1, findings=1, weekly_spread=False):
    """Return the cases of these months. Every rate moves by `spread` on the logit scale, by month or by week."""
    parts = []
    for place, month in enumerate(months):
        first, last = as_day(Span.MONTH.first_date(START + place)), as_day(Span.MONTH.last_date(START + place))
        count = random.poisson(month.cases * (last - first + 1) / 30.44 * np.exp(random.normal(0, spread)))
        days = np.sort(random.integers(first, last + 1, count))
        unit = (days + 3) // 7 - (first + 3) // 7 if weekly_spread else np.zeros(count, int)

        def moved(rate, unit=unit):
            return expit(logit(rate) + random.normal(0, spread, 6)[unit])

        def drawn(shares, count=count):
            own = np.array(shares) * np.exp(random.normal(0, spread / 2**0.5, len(shares)))
            return random.choice(len(shares), count, p=own / own.sum())

        scanner, ward = drawn(month.scanners), drawn(month.wards)
        part = {"days": days, "scanner": scanner, "ward": ward}
        for finding in range(findings):
            ill = random.random(count) < moved(month.prevalence) * np.array(month.ward_risks)[ward]
            alarms = expit(logit(moved(month.false_alarms)) + month.scanner_b * (scanner == 1))
            scores = expit(random.normal(ndtri(np.where(ill, moved(month.sensitivity), alarms))))
            has_truth = random.random(count) < np.where(scores >= 0.5, *month.reviewed)
            part[f"score {finding}"] = np.where(random.random(count) < moved(month.no_result), np.nan, scores)
            part[f"truth {finding}"] = np.where(has_truth, np.where(ill, DISEASED, HEALTHY), MISSING)
        parts.append(part)
    whole = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return CountedCases(
        whole["days"].astype(np.int32),
        {f"score {each}": whole[f"score {each}"] for each in range(findings)},
        tuple(whole[f"truth {each}"].astype(np.int8) for each in range(findings)),
        tuple(Mix(name, labels, whole[name].astype(np.int16)) for name, labels in COLUMNS.items()),
    )


def watch_on(cases, baseline_months=12, goals=(), report=None, validation=None, **choices):
    """Return the result of a study with a threshold of 0.5, whose baseline begins with 2024."""
    findings = tuple(
        WatchedFinding((WatchedModel(Score(name), Cutoff(0.5, "0.5"), validation=validation),), Truth("truth"), goals)
        for name in cases.scores
    )
    choices.setdefault("baselines", (Baseline(date(2024, 1, 1), Span.MONTH.last_date(START + baseline_months - 1)),))
    question = Monitoring(findings, "date", groups=tuple(Grouping(each.column) for each in cases.mixes), **choices)
    recipe = Recipe(Source("log.csv", ""))
    return watch_of(MonitoringStudy(recipe, question, report or ReportSettings()), cases)


def year_then(*later, seed=1, usual=None, **options):
    """Return the cases of twelve usual months, and then of months with these changes."""
    usual = usual or Month()
    return cases_of([usual] * 12 + [replace(usual, **each) for each in later], np.random.default_rng(seed), **options)


def only(cases, rows):
    """Return the cases in these rows."""
    return CountedCases(
        cases.days[rows],
        {name: scores[rows] for name, scores in cases.scores.items()},
        tuple(truth[rows] for truth in cases.truths),
        tuple(replace(mix, codes=mix.codes[rows]) for mix in cases.mixes),
        weights={place: own[rows] for place, own in cases.weights.items()},
    )
