"""One score, rival models, several findings, and a study applied to new data."""

import random
from dataclasses import replace
from functools import partial

from medeval_gui.cache import Cache
from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.study.new_data import Answers, carried
from medeval_gui.study.overview import overview_of
from medeval_gui.study.question import Accuracy, Model
from medeval_gui.study.study import new_study, with_pairs
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.pairs import propose_pairs
from medeval_gui.tables.roles.scores import Score
from medeval_gui.ui.pages.catalogue import Page
from tests import hospital


def write_findings(path, seed, rows):
    """Write two findings, a rival score, patients, grades, sites, Minguo dates and dates of an unclear order."""
    draw, lines = (
        random.Random(seed),
        [("patient id", "labels", "prob_Mass", "prob_Edema", "rival", "grade", "site", "day", "seen")],
    )
    for row in range(rows):
        labels = [name for name in ("Mass", "Edema") if draw.random() < 0.35]
        scores = [f"{draw.betavariate(2 + 3 * (name in labels), 3):.4f}" for name in ("Mass", "Edema", "Mass")]
        others = [draw.choice(["low", "high", "unread"]), draw.choice("NS"), f"114/{draw.randint(1, 12)}/5"]
        lines.append(
            (f"P{seed}-{row // 2}", "|".join(labels) or "No Finding", *scores, *others, f"0{row % 9 + 1}/03/2025")
        )
    return hospital.write_rows(path, lines)


def starts_of(walk):
    folder = walk.folder_for("accuracy")
    small, large = write_findings(folder / "a.csv", 1, 90), write_findings(folder / "b.csv", 2, 160)
    walk.offered, table = [small, large, FIFTEEN_PATIENTS], read_table(small)
    several = with_pairs(new_study(table, Accuracy()), propose_pairs(table, None).pairs)
    first = several.question.findings[0]
    rivals = new_study(table, Accuracy((replace(first, models=(*first.models, Model(Score("rival")))),)))
    applied = carried(overview_of(rivals, Cache()), small.name, None, [read_table(large)], Answers())
    return [partial(walk.open_study, study) for study in (several, rivals, applied)]


def follow(walk, steps):
    starts = starts_of(walk)
    walk.tour(Page, starts, steps)
    walk.reopen(starts)
