"""Invented monthly logs, and what the tests compare of a monitoring study."""

import datetime
import random
from collections import Counter

import numpy as np

from medeval_gui.commands.keywords import Keywords
from medeval_gui.commands.monitor import OPTIONS, monitored
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.periods import as_date
from tests.hospital import write_rows

HEAD = ("accession", "chart_no", "date", "scanner", "score", "truth")
ROLES = {"score": "score", "threshold": 0.5, "date": "date", "truth": "truth", "group": "scanner"}


def month(number, cases=60, seed=0):
    """The rows of that month of 2024, by their day. Every third case is diseased."""
    chance, rows = random.Random(100 * seed + number), []
    for case in range(cases):
        truth, day = int(case % 3 == 0), datetime.date(2024, number, 1 + 28 * case // cases)
        score = round(min(max(chance.gauss(0.3 + 0.4 * truth, 0.2), 0.001 * case + 0.001), 0.99 - 0.001 * case), 4)
        values = (
            f"00{seed}{number:02}{case:04}",
            f"P{seed}{number:02}{case:04}",
            str(day),
            chance.choice("AB"),
            score,
            truth,
        )
        rows.append(dict(zip(HEAD, values, strict=True)))
    return rows


def file(path, rows, columns=HEAD, **changed):
    """Writes these columns. `changed` gives a column one value in every row."""
    path.parent.mkdir(exist_ok=True)
    return write_rows(path, [columns, *([(row | changed)[name] for name in columns] for row in rows)])


def started(table, **choices):
    read = Keywords(Wording())
    return monitored({"table": read.paths("table", table), **read.given(OPTIONS, choices)}).watch.study


def cases_of(study):
    """Each case's day, scores, truths and groups, whether it awaits a score, and whether it is provisional."""
    cases = counted(study)
    none = np.zeros(len(cases.days), bool)
    columns = [
        [str(as_date(day)) for day in cases.days],
        *([None if np.isnan(each) else each for each in scores.tolist()] for scores in cases.scores.values()),
        *(truths.tolist() for truths in cases.truths if truths is not None),
        *([mix.labels[code] if code >= 0 else None for code in mix.codes] for mix in cases.mixes),
        np.any([none, *cases.awaited.values()], axis=0).tolist(),
        (none if cases.provisional is None else cases.provisional).tolist(),
    ]
    return Counter(zip(*columns, strict=True))


def expected(rows):
    """The same for rows of a plain log. The diseased are class 0, the healthy 1, and those without a truth 2."""
    classes = {1: 0, 0: 1, "": 2}
    return Counter((row["date"], row["score"], classes[row["truth"]], row["scanner"], False, False) for row in rows)


def tally(study):
    return study.additions[-1].tally
