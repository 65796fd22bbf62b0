"""Invented scores without a truth, and reviewers who fill in their workbooks."""

import csv
import zipfile

import numpy as np

from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.study import new_study
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.scores import Score


def write_rows(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def pile(path, cases=600):
    """Write the table, and return whether each id is diseased. Every fiftieth case has no score."""
    random = np.random.default_rng(3)
    diseased = random.random(cases) < 0.15
    scores = 1 / (1 + np.exp(-random.normal(2.8 * diseased - 2, 1.2)))
    rows = [
        [
            f"{row + 1:05}",
            "NS"[row % 2],
            f"Report <b>{row}</b>\nof\n=1+1",
            "" if row % 50 == 7 else f"{score:.4f}",
            call,
        ]
        for row, (score, call) in enumerate(zip(scores, np.where(scores >= 0.5, "alert", "quiet"), strict=True))
    ]
    write_rows(path, [["accession", "site", "report", "score", "flag"], *rows])
    return {row[0]: bool(ill) for row, ill in zip(rows, diseased, strict=True)}


def unverified(path, score="score", **model):
    return new_study(read_table(path), Accuracy((Finding(None, (Model(Score(score), **model),)),)))


def rows_of(path):
    """Return a workbook's rows, with its headings as the first."""
    columns = read_table(path).columns
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def filled(path, truth, **other):
    """Return its rows with the true answers, but for the ids that are given others."""
    head, *rows = rows_of(path)
    return [head, *([id, other.get(id, "Positive" if truth[id] else "Negative"), *rest] for id, _, *rest in rows)]


def all_text_in(path):
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())
