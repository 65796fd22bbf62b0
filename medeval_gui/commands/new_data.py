"""`evaluate STUDY --data`: the options that answer what new files leave open."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from medeval_gui.analyses.accuracy.options import AccuracyOptions, sides_of
from medeval_gui.cache import Cache
from medeval_gui.commands.table_options import TableOptions
from medeval_gui.options import option
from medeval_gui.problems import Problem, no_progress
from medeval_gui.study.inputs import sources_of
from medeval_gui.study.new_data import carried, reviewed_truth, with_values_placed
from medeval_gui.study.new_table import Answers, columns_of_steps, read_like
from medeval_gui.study.overview import overview_of
from medeval_gui.study.prespecification import with_score, without_stale_claims
from medeval_gui.study.question import Finding, Model
from medeval_gui.study.replies import Replies
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.steps_file import read_steps
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.read.files import shown_name
from medeval_gui.tables.read.places import sources_in
from medeval_gui.tables.table import Table


@dataclass(frozen=True)
class NewDataOptions:
    data: Sequence[Path] = option("TABLE", "apply the saved study to this table, folder, zip or pattern; repeatable")
    rename: Sequence[str] = option(
        "OLD=NEW", "with --data: a column's or finding's new name; OLD= goes without the column"
    )
    left_out: Sequence[str] = option("VALUE", "with --data: a new truth value that is neither diseased nor healthy")
    returning: Literal["include", "leave-out"] | None = option(
        "", "with --data: patients who were in the earlier study"
    )


def on_new_data(
    study: Study, saved: Path, new: NewDataOptions, files: TableOptions, meanings: AccuracyOptions
) -> Study:
    """Return the saved study on the new files."""
    study = with_other_columns(study, saved.parent, no_progress)  # its ids show whether patients are shared
    tables, answers = new_files(new.data, study.table, files)
    answers = replace(answers, columns=(renamed := _renamed(study, new.rename, tables[0])))
    reviewed = reviewed_truth(study)
    if reviewed and renamed.get(reviewed, reviewed) is None:
        raise Problem("review_not_carried", column=reviewed)
    try:
        study = carried(overview_of(study, Cache(), lenient=True), shown_name(saved), saved, tables, answers)
    except Problem as problem:
        if problem.code == "column_missing" and reviewed == problem.details["column"] and reviewed not in renamed:
            raise Problem("review_not_carried", column=reviewed) from None
        if problem.code in ("join_leading_zeros", "join_conflict") and not files.steps:
            problem.answers = None  # an option answers these
        else:
            problem.of_saved_steps = bool(problem.step) and not files.steps
        raise
    scores = sum(len(finding.models) for finding in study.question.findings)

    def relabelled(finding: Finding) -> Finding:
        truth = finding.truth
        names = [now for old, now in renamed.items() if now and truth and truth.separator and old in truth.positive]
        return replace(finding, truth=truth.placing(names, (), ())) if truth and names else finding

    def answered(model: Model) -> Model:
        score = meanings.ranked(model.score, study.table, scores)
        mark, missing = files.decimal or score.decimal_mark, score.text_is_missing or meanings.text_is_missing
        return with_score(model, replace(score, decimal_mark=mark, text_is_missing=missing))

    question = study.question.with_each(relabelled).with_models(answered)
    if meanings.positive and sum(bool(each.truth and each.truth.separator) for each in question.findings) > 1:
        raise Problem("positive_for_which")
    question = with_values_placed(question, None, meanings.positive, meanings.negative, new.left_out)
    recipe = replace(study.recipe, new_patients_only=new.returning == "leave-out") if new.returning else study.recipe
    return without_stale_claims(study, replace(study, recipe=recipe, question=question))


def _renamed(study: Study, texts: Sequence[str], table: Table) -> dict[str, str | None]:
    """Return the new name of each column or listed finding that is renamed, or `None` for one that is given up."""
    truths = (finding.truth for finding in study.question.findings)
    labels = [text for truth in truths if truth and truth.separator for text in truth.positive]
    return renamed_columns(
        (*labels, *columns_of_steps(study.recipe.steps), *map(study.table.find, study.columns())), texts, table
    )


def new_files(data: Sequence[Path], earlier: Table, files: TableOptions) -> tuple[list[Table], Answers]:
    """Return the new files' tables, and what the options answer about them."""
    tables = read_like([*sources_of(data[:1], files), *sources_in(data[1:])], earlier)
    answers = Answers({}, files.ignore_zeros, files.duplicates is not None, Replies(stacking=files.stacking))
    answers = replace(answers, in_order=len(data) >= len(list(earlier.ledger.walk())))
    return tables, replace(answers, steps=read_steps(files.steps)) if files.steps else answers


def renamed_columns(names: Iterable[str], texts: Sequence[str], table: Table) -> dict[str, str | None]:
    """Return what `--rename` makes of some of these names."""
    known = {category_key(name): name for name in names}
    renamed = {}
    for old, new in (sides_of(text, table, "--rename") for text in texts):
        if category_key(old) not in known:
            raise Problem("unknown_choice", text=old, option="--rename", choices=list(known.values()))
        renamed[known[category_key(old)]] = new or None
    return renamed
