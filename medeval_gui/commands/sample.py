"""`medeval sample` and `api.sample`: from scores without a truth to a sample that waits for its review."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from medeval_gui.analyses.accuracy.options import AccuracyOptions
from medeval_gui.analyses.monitoring.watch import watched
from medeval_gui.analyses.review.plan_section import plan_blocks
from medeval_gui.commands.delivery import JSON
from medeval_gui.commands.grammar import add_options
from medeval_gui.commands.review_delivery import ReviewOutcome, ReviewOutputs, deliver_review
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.options import Given, check_together, flag, for_each_score, one_of, option, options_of, read_options
from medeval_gui.present.blocks import Paragraph
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.study.monitoring.editing import typed_baseline
from medeval_gui.study.monitoring.reviewing import review_id_column, study_to_review
from medeval_gui.study.monitoring.saved import is_monitoring, read_monitoring
from medeval_gui.study.question import Accuracy, Finding
from medeval_gui.study.review.blinding import telling_columns
from medeval_gui.study.review.drawing import Briefing, design_of, likely_id, with_sample
from medeval_gui.study.review.frame import Frame, frame_of
from medeval_gui.study.review.plan import layout_of, plan_with, size_for
from medeval_gui.study.review.review import Guesses
from medeval_gui.study.study import Study, new_study
from medeval_gui.tables.read.files import shown_name

PURPOSE = "choose the cases to review, where scores have no truth yet"


@dataclass(frozen=True)
class SampleOptions:
    score: Sequence[str] = option("COLUMN", "the score to sample by; repeat for further models to evaluate")
    size: int | None = option("N", "how many cases can be reviewed", excludes=["margin", "draw"])
    margin: float | None = option(
        "D", "or: half the width that the interval of sensitivity may have", excludes=["draw"]
    )
    draw: Sequence[str] = option("N", "or: the number for each proposed stratum, from the lowest score")
    prevalence: float | None = option("P", "a guess")
    sensitivity: float | None = option("P", "a guess (default: 0.85)")
    threshold: Sequence[str] = option("T", "the one in use, which becomes the edge of a stratum; or one per score")
    id: str | None = option("COLUMN", "tells the cases apart (default: a column named as an id; empty for row numbers)")
    reviewer: Sequence[str] = option("NAME", "repeat for several (default: one)")
    show: Sequence[str] = option("COLUMN", "a column that the reviewers see; repeatable")
    look_for: str | None = option("FINDING", "what the reviewers look for, which names the truth column")
    seed: int | None = option("N", "of the draw (default: 1)")
    dates: str | None = option("FROM:TO", "of a monitoring study (default: those of its latest open signal)")


_OF_SCORES = ("score_order", "score_positive", "score_negative", "text_is_missing", "name", "unit", "rule")
_SHARED = (*_OF_SCORES, "prespecified", "level")
_NOT_FOR_A_DRAW = ("per_patient", "count", "sampled_by", "weight")
OPTIONS = [
    *options_of(SampleOptions),
    *(each for each in options_of(AccuracyOptions) if each.name in _SHARED),
    *(each for each in options_of(TableOptions) if each.name not in _NOT_FOR_A_DRAW),
    *options_of(ReviewOutputs),
]


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", nargs="+", type=Path, metavar="TABLE", help="as for evaluate, or a monitoring study")
    add_options(parser, [*OPTIONS, JSON])


def run(given: Given, say: Wording) -> int:
    outcome = sampled(given, say)
    assert outcome.plan
    blocks = plan_blocks(outcome.plan, say)
    if not given["save"]:
        blocks.append(Paragraph(say("This is only the plan. Add --save STUDY.medeval to keep the sample.")))
    return deliver_review(outcome, blocks, given, say)


def sampled(given: Given, say: Wording) -> ReviewOutcome:
    """Return the study with its drawn sample, and the plan."""
    asked, files = read_options(SampleOptions, given), read_options(TableOptions, given)
    of_scores = read_options(AccuracyOptions, {name: given.get(name) for name in (*_SHARED, "decimal")})
    _check(given, asked, files)
    assert asked.prevalence is not None
    guesses = Guesses(asked.prevalence, Guesses.sensitivity if asked.sensitivity is None else asked.sensitivity)
    id_column: str | None
    if saved := files.study_file:
        study, id_column = _watched_cases(saved, asked, say)
        frame = frame_of(study.table, study.recipe, study.question.findings[0].models[0].score)
    else:
        study, frame = _with_models(files.choosing_rows(new_study(files.read(), Accuracy())), asked, of_scores)
        likely = likely_id(study.table, [model.score.column for model in study.question.findings[0].models])
        id_column = likely if asked.id is None else asked.id or None
    table, level = study.table, study.question.intervals.level
    design = design_of(study, study.question.findings[0].models[0], guesses, 1 if asked.seed is None else asked.seed)
    layout = layout_of(frame, design)
    if asked.draw:
        numbers = tuple(int(text) if text.strip().isdecimal() else 0 for text in asked.draw)
    else:
        numbers = layout.allocated(asked.size or 0 if asked.margin is None else size_for(layout, asked.margin, level))
    plan = plan_with(layout, numbers, level)
    briefing = Briefing(tuple(asked.reviewer) or (say("Reviewer"),), id_column, tuple(asked.show), asked.look_for or "")
    study = with_sample(study, plan, briefing, say("Review"))
    review = study.recipe.review
    assert review
    telling = telling_columns(table, frame.score.column, frame.score.values, (review.id_column, *review.shown))
    return ReviewOutcome(study, plan, telling=telling)


def _check(given: Given, asked: SampleOptions, files: TableOptions) -> None:
    check_together(OPTIONS, given)
    if (saved := files.study_file) and not is_monitoring(saved):
        raise Problem("sample_of_study")
    if asked.dates is not None and not saved:
        raise Problem("option_needs_monitoring", option="--dates")
    own = ("threshold", "id", *_SHARED, *(each.name for each in options_of(TableOptions)))
    if saved and (unfit := next((name for name in own if given.get(name)), None)):
        raise Problem("study_with_options", option=flag(unfit))
    has_size = asked.size is not None or asked.margin is not None or bool(asked.draw)
    has_score = bool(asked.score or saved)
    needs = {"--score": has_score, "--prevalence": asked.prevalence is not None, "--size / --margin": has_size}
    if lacking := next((name for name, is_given in needs.items() if not is_given), None):
        raise Problem("option_needed", first="sample", second=lacking)
    if given.get("workbooks") and not given.get("save"):  # their answers would have no study to go back to
        raise Problem("option_needed", first="--workbooks", second="--save")
    if given.get("prespecified") is not None and not given["prespecified"].strip():
        raise Problem("source_needed")
    if given.get("prespecified") and not asked.threshold:
        raise Problem("option_needed", first="--prespecified", second="--threshold")


def _watched_cases(saved: Path, asked: SampleOptions, say: Wording) -> tuple[Study, str]:
    """Return the monitoring study's cases of the wanted model and dates, and the column of their ids."""
    study = read_monitoring(saved)
    columns = [model.score.column for _, model in study.question.models]
    if len(asked.score) > 1:
        raise Problem("option_count", option="--score", given=len(asked.score), scores=1)
    model = columns.index(one_of(columns, asked.score[0], "--score")) if asked.score else None
    watch = watched(study)
    signal = next((each for each in reversed(watch.open_signals) if model in (None, each.model)), None)
    model = (signal and signal.model) or 0 if model is None else model
    typed = None if asked.dates is None else typed_baseline(asked.dates)
    first, last = (typed.first, typed.last) if typed else watch.dates_to_review(signal)
    called = say("Monitoring study {file}", file=shown_name(saved))
    return study_to_review(study, model, first, last, saved, called), review_id_column(study)


def _with_models(study: Study, asked: SampleOptions, of_scores: AccuracyOptions) -> tuple[Study, Frame]:
    """Return the study with its scores at their thresholds, and the rows with the first score."""
    models = of_scores.models(list(map(study.table.find, asked.score)), study.table)
    frames = [frame_of(study.table, study.recipe, model.score) for model in models]
    origin = Origin.DECLARED if of_scores.prespecified else Origin.GIVEN
    for place, text in enumerate(for_each_score(asked.threshold, len(models), "--threshold")):
        if text is not None:
            value = typed_threshold(text, frames[place].scored, of_scores.decimal).value
            models[place] = replace(models[place], threshold=Threshold(value, origin, of_scores.prespecified or ""))
    return study.asking(Accuracy((Finding(None, tuple(models)),), of_scores.intervals)), frames[0]
