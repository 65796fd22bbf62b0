"""The end of `sample` and `review`: the study, the workbooks, and what is printed."""

import contextlib
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from medeval_gui import __version__
from medeval_gui.analyses.review.plan_section import plan_cautions, plan_json
from medeval_gui.analyses.review.receipts import next_step, receipt_json, telling_sentence
from medeval_gui.analyses.review.returned import Receipt
from medeval_gui.analyses.review.section import review_json, reviewers_agreement
from medeval_gui.commands.delivery import DONE, check_study_names, deliver, inputs_of
from medeval_gui.export.atomic import Output
from medeval_gui.export.review_workbooks import review_workbooks
from medeval_gui.options import Given, option, read_options
from medeval_gui.present.blocks import Block
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.report.summary import as_lines
from medeval_gui.study.restoring import files_to_spare
from medeval_gui.study.review import journal
from medeval_gui.study.review.columns import drawn_rows
from medeval_gui.study.review.plan import SamplePlan
from medeval_gui.study.saved import study_bytes
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.patients import repeated_id_column


@dataclass(frozen=True)
class ReviewOutputs:
    save: Path | None = option(
        "STUDY.medeval", "save the study, with the sample and its answers; it holds patient data"
    )
    workbooks: Path | None = option("DIR", "write a workbook for each reviewer, or adjudicator, with cases to answer")


@dataclass(frozen=True)
class ReviewOutcome:
    study: Study
    plan: SamplePlan | None = None
    receipts: Sequence[Receipt] = ()
    telling: Sequence[str | None] = ()
    """The shown columns that seem to give the score away."""
    saved: Path | None = None
    """The study's file, where one was read."""
    replayed: bytes = b""
    """That file's journal."""

    def document(self, say: Wording) -> Json:
        review = self.study.recipe.review
        assert review
        cautions = [("plan_doubtful", text) for text in (plan_cautions(self.plan, say) if self.plan else ())]
        cautions += [("score_guessable", telling_sentence(self.telling, say))] if self.telling else []
        return {
            "schema": 1,
            "version": __version__,
            "review": review_json(review, reviewers_agreement(self.study)),
            "plan": self.plan and plan_json(self.plan),
            "answers": [receipt_json(review, each) for each in self.receipts],
            "next": next_step(review),
            "notices": [{"code": code, "message": text} for code, text in cautions],
        }


@contextlib.contextmanager
def writing(
    outcome: ReviewOutcome, given: Given, say: Wording
) -> Iterator[tuple[list[Output], list[Path], list[Path]]]:
    """Give the files to write, those to spare and the folder to make. Afterwards, remove a journal that was saved."""
    wanted, study, review = read_options(ReviewOutputs, given), outcome.study, outcome.study.recipe.review
    assert review
    check_study_names(wanted.save)
    is_own = bool(wanted.save and outcome.saved and wanted.save.resolve() == outcome.saved.resolve())
    if wanted.save and not is_own and wanted.save.exists():  # it may hold weeks of answers
        raise Problem("review_would_replace", file=wanted.save.name)
    files: list[Output] = []
    if wanted.workbooks:
        stem = Path(wanted.save or outcome.saved or "").stem
        files += (
            (wanted.workbooks / name, make) for name, make in review_workbooks(study.table, review, stem, say).items()
        )
        if filled := next((path for path, _ in files if path and path.exists()), None):
            raise Problem("review_would_replace", file=filled.name)
    folders = [wanted.workbooks] if wanted.workbooks and files else []
    repeated = repeated_id_column(study.table, drawn_rows(study.table, review), study.question.truths_and_scores())
    files.append((wanted.save, partial(study_bytes, study, None if study.recipe.patients else repeated)))
    json_file = [Path(given["json"])] if given.get("json") not in (None, "-") else []
    paths = [*(path for path, _ in files if path), *json_file]
    spared = [
        *inputs_of(given),
        *(given.get("answers") or ()),
        *([outcome.saved] if outcome.saved and not is_own else []),
    ]
    yield files, spared + [each for path in paths for each in files_to_spare(study, outcome.saved, path)], folders
    if is_own and outcome.saved:
        journal.forget(outcome.saved, outcome.replayed)


def deliver_review(outcome: ReviewOutcome, blocks: Sequence[Block], given: Given, say: Wording) -> int:
    with writing(outcome, given, say) as (files, spared, folders):
        written = [say.named(say("Written"), path) for path, _ in files if path]
        warning = [f"! {telling_sentence(outcome.telling, say)}"] if outcome.telling else []
        text = "\n".join([*as_lines(blocks), *warning, "", *written]).strip() + "\n"
        deliver(given, lambda: outcome.document(say), text, files, spared, folders)
    if written:
        print(
            say("The study and the workbooks hold patient data: keep them as safe as the original file."),
            file=sys.stderr,
        )
    return DONE
