"""Small invented cohorts whose counts are known."""

import numpy as np

from medeval_gui.commands.evaluate import OPTIONS, evaluated
from medeval_gui.commands.keywords import Keywords
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.scored import score_cases


def cohort(found, ill, cleared, well, first_id=100, head="chart,dx,score"):
    """So many of the ill score above 0.5, and so many of the well below it. No two cohorts share a score."""
    random = np.random.default_rng(first_id)
    parts = [("1", 0.5, found), ("1", 0, ill - found), ("0", 0, cleared), ("0", 0.5, well - cleared)]
    rows = [f"{truth},{low + 0.001 + 0.498 * random.random():.9f}" for truth, low, count in parts for _ in range(count)]
    return "\n".join([head, *(f"A{first_id + at},{row}" for at, row in enumerate(rows))]) + "\n"


def score_classes(name, rule, diseased, healthy, patients=None):
    """From the scores of each class. `patients` has a code for each diseased case, and then for each healthy one."""
    scores = np.concatenate([diseased, healthy])
    return score_cases(name, rule, scores, np.arange(len(scores)) < len(diseased), patients)


def overview_from(table, **keywords):
    """The evaluated study behind what `api.evaluate` returns."""
    return evaluated({"table": [table], **Keywords(Wording()).given(OPTIONS, keywords)})
