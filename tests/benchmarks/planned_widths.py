"""The widths that the plan of a sample expects, against those of its cases' evaluation. Seeded.

    .venv/bin/python -m tests.benchmarks.planned_widths

Each trial makes a new cohort, draws the planned sample, answers it truly, and evaluates it. The guesses are right, but
the diseased's scores spread 1.3 times as much as the plan assumes, and a patient's rows all have one truth. The run
fails if a planned width is more than a fifth from the mean of those obtained.
"""

import itertools
import sys

import numpy as np
from scipy.special import ndtri

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.sample_plan import SHARES
from medeval_gui.study.evaluation import evaluate, prepare
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.review.drawing import Briefing, design_of, with_sample
from medeval_gui.study.review.frame import frame_of
from medeval_gui.study.review.plan import SamplePlan, layout_of, plan_with
from medeval_gui.study.review.review import Answer, Guesses
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.column import number_cells
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import Source, Table

ROWS, TRIALS, LEVEL, THRESHOLD = 9_000, 100, 0.95, 1.3
PREVALENCES, SENSITIVITIES, SIZES = (0.01, 0.03, 0.1, 0.3), (0.7, 0.85, 0.98), (150, 400, 1000)
MODEL = Model(Score("score"), threshold=Threshold(THRESHOLD, Origin.GIVEN))


def cohort(random, guesses, rows_each):
    patient = np.arange(ROWS) // rows_each
    diseased = (random.random(ROWS) < guesses.prevalence)[patient]
    noise = (random.normal(size=ROWS)[patient] + random.normal(size=ROWS)) / 2**0.5
    scores = np.where(diseased, THRESHOLD + 1.3 * (noise + ndtri(guesses.sensitivity)), noise).round(3)
    table = Table(Source("", ""), {"score": number_cells(scores), "patient": number_cells(patient)}, np.arange(ROWS))
    recipe = Recipe(table.source, patients=Patients("patient") if rows_each > 1 else None)
    return Study(recipe, Accuracy((Finding(None, (MODEL,)),)), ReportSettings(), table), diseased


def ratios(guesses, size, rows_each, trials=TRIALS):
    """Return each measure's planned width over the mean of those obtained. One without an interval has the width 1."""
    random, planned, obtained = np.random.default_rng(1), [], []
    for trial in range(trials):
        study, diseased = cohort(random, guesses, rows_each)
        layout = layout_of(frame_of(study.table, study.recipe, MODEL.score), design_of(study, MODEL, guesses, trial))
        numbers = layout.allocated(size)
        planned = planned or list(plan_with(layout, numbers, LEVEL).widths.values())
        study = with_sample(study, SamplePlan(layout, numbers, LEVEL, {}, {}), Briefing(("A",)), "truth")
        review = study.recipe.review
        answers = (Answer.POSITIVE if diseased[int(row)] else Answer.NEGATIVE for row in review.cases)
        study = study.with_review(review.answering(0, dict(enumerate(answers))))
        found = evaluate(prepare(study.basis(0)), study).models[0].measures
        obtained.append([1 if found[key].lower is None else found[key].upper - found[key].lower for key in SHARES])
    return planned / np.mean(obtained, axis=0)


def main():
    furthest = 0
    print("| rows of a patient |", " | ".join(SHARES), "|")
    for rows_each in (1, 3):
        found = []
        for prevalence, sensitivity, size in itertools.product(PREVALENCES, SENSITIVITIES, SIZES):
            found.append(ratios(Guesses(prevalence, sensitivity), size, rows_each))
            print(rows_each, prevalence, sensitivity, size, found[-1].round(2), file=sys.stderr, flush=True)
        print(f"| {rows_each} |", " | ".join(f"{min(each):.2f}–{max(each):.2f}" for each in np.transpose(found)), "|")
        furthest = max(furthest, np.abs(np.array(found) - 1).max())
    return bool(furthest > 0.2)


if __name__ == "__main__":
    sys.exit(main())
