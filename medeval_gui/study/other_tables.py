"""What becomes of a study's choices when its table is changed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.study import Study, new_study, proposed
from medeval_gui.study.table_changes import TableChange
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers
from medeval_gui.tables.ledger import Step
from medeval_gui.tables.offers.catalogue import in_working_order
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.add_up import AddUp
from medeval_gui.tables.steps.confidence import Confidence
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.cut import Cut
from medeval_gui.tables.steps.difference import Difference
from medeval_gui.tables.steps.gather import Gather
from medeval_gui.tables.steps.join import joined_from, joins_of
from medeval_gui.tables.table import Table


def study_of_files(files: Sequence[Table], question: Accuracy) -> Study:
    """Return the study of the likeliest of these tables, with the others waiting."""
    first, *others = in_working_order(files)
    return replace(proposed(new_study(first, question)), waiting=tuple(others))


def without_guesses(study: Study, *, truth: bool, score: bool) -> Study:
    """Return the study without what was only proposed, so that it is proposed anew for another table."""
    if study.recipe.review:
        return study
    if truth:
        return new_study(study.table, Accuracy(intervals=study.question.intervals))
    if score and not study.question.has_several:
        return study.asking(study.question.with_each(lambda finding: replace(finding, models=())))
    return study


def on_other_tables(study: Study, tables: Tables, change: TableChange, past: Sequence[Study]) -> Study:
    """Return the study on what this change gave. A sheet that returns brings back the roles that it had."""
    table = tables[0]
    if table.can_be_read_again and table.source != study.table.source and not study.recipe.review:
        alike = (each for each in reversed(past) if each.table.source == table.source and each.table.can_be_read_again)
        if (left := next(alike, None)) and set(left.columns()) - set(study.table.columns):
            return replace(left, report=study.report, waiting=tables[1:])

    def name_of(column: str) -> str | None:
        return _same_column(study.table, table, change.renamed.get(column, column))

    changed = _with_column_of(replace(study.with_table(table, name_of), waiting=tables[1:]), change.added)
    # A score that went with its file must not give way, unasked, to another file's of the same name.
    lost_its_score = study.question.findings[0].models and not changed.question.findings[0].models
    return changed if lost_its_score and joins_of(table) else proposed(changed)


def _same_column(old: Table, new: Table, column: str) -> str | None:
    """Return its name in the new table. A joined one is known by its files, since other joins can rename it."""
    was = joined_from(old, column)
    if was is None or (not joined_from(new, column) and column in new.columns):
        return column if column in new.columns else None
    files, own = {file.source.sha256 for file in was.ledger.files}, was.outcome.made[column]
    same = (each for each in joins_of(new) if any(file.source.sha256 in files for file in each.ledger.files))
    return next(
        (
            name
            for each in same
            for name, made_of in each.outcome.made.items()
            if made_of == own and name in new.columns
        ),
        None,
    )


def _with_column_of(study: Study, step: Step | None) -> Study:
    """Return a study of one finding with the column that this new step made as its truth or its score.

    A truth that another step made stays, and so do scores that are being compared.
    """
    finding, table = study.question.findings[0], study.table
    if step is None or study.question.has_several or study.recipe.review:
        return study
    names, made = step.names_made(), [name for each in table.steps for name in each.names_made()]
    if isinstance(step, Consensus | Cut) and not (
        finding.truth and finding.truth.column in set(made) - set(step.columns())
    ):
        models = tuple(each for each in finding.models if each.score.column not in step.columns())
        finding = replace(finding, truth=Truth(names[0]), models=models)
    elif isinstance(step, Difference | Confidence | AddUp) and len(finding.models) < 2:
        finding = replace(finding, models=(Model(Score(names[0])),))
    elif isinstance(step, Gather):
        finding = _with_gathered(finding, table)
    return study.asking(study.question.with_finding(0, finding))


def _with_gathered(finding: Finding, table: Table) -> Finding:
    """Return it with the roles that the last step's columns suggest: two groups' scores, or each side's two cells."""
    *earlier, last = (step for step in table.steps if isinstance(step, Gather))
    group, values = last.names_made()
    if group not in table.columns or values not in table.columns:
        return finding
    if last.paired and (other := earlier[-1].names_made()[1]) in table.columns:
        truth, score = sorted((other, values), key=lambda name: len(table.columns[name].distinct[1]))
        return replace(finding, truth=Truth(truth), models=(Model(Score(score)),))
    are_scores = np.isfinite(read_numbers(table.columns[values][:200], values, DecimalMark.POINT).values).any()
    if are_scores and not finding.truth:
        return replace(finding, truth=Truth(group), models=(Model(Score(values)),))
    return finding
