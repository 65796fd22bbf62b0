"""Invented reader studies as the files in which users keep them."""

import csv

import numpy as np

from medeval_gui import api
from medeval_gui.stats.roe_metz import RoeMetz

ARMS = ("unaided", "aided")
LONG = {"truth": "truth", "score": "rating", "reader": "reader", "case": "case", "arm": "arm"}


def invented(readers=6, cases=40, gain=0.5, seed=0, grades=True):
    """Ratings by arm, reader and case, of which the first half are diseased. The aided arm is the second."""
    drawn = RoeMetz(1.5, 0.03, 0.03, 0.3, 0.2, 0.2).ratings(readers, cases, np.random.default_rng(seed), gain)[::-1]
    return (np.digitize(drawn, [-0.4, 0.4, 1.1, 1.9]) + 1.0 if grades else drawn.round(4)), np.arange(2 * cases) < cases


def text(number):
    return "" if np.isnan(number) else f"{number:g}"


def long_rows(ratings, diseased, arms=ARMS, **by_case):
    return [
        {"reader": f"R{j + 1}", "arm": arms[t], "case": f"C{k + 1}", "truth": int(diseased[k])}
        | {"rating": text(ratings[t, j, k])}
        | {name: values[k] for name, values in by_case.items()}
        for t, j, k in zip(*np.nonzero(~np.isnan(ratings)), strict=True)
    ]


def wide_rows(ratings, diseased, name=lambda t, j: f"R{j + 1}_{ARMS[t]}", **by_case):
    return [
        {"case": f"C{k + 1}", "truth": int(ill)}
        | {name(t, j): text(ratings[t, j, k]) for j in range(ratings.shape[1]) for t in range(len(ratings))}
        | {column: values[k] for column, values in by_case.items()}
        for k, ill in enumerate(diseased)
    ]


def written(path, rows):
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def analysed(folder, rows, **choices):
    return api.readers(written(folder / "reads.csv", rows), **{**LONG, "threshold": 3, **choices})


def codes(document):
    return [each["code"] for each in document["notices"]]
