"""The reader study that the open tables seem to be."""

from dataclasses import replace

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.study.readers.study import Readers, ReaderStudy
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.offers.reader_files import table_of_reads
from medeval_gui.tables.offers.stacks import share_exams
from medeval_gui.tables.roles.column_names import is_reader, name_words
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.reader_guess import likely_patient, likely_truth, model_varies, proposed_roles
from medeval_gui.tables.roles.reader_layout import rows_of_reads
from medeval_gui.tables.roles.reader_names import first_reading, readers_in_arms, unaided_arm
from medeval_gui.tables.roles.reads import MOST_ARMS, MOST_READERS, ReadRoles
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.table import Table

_PANEL = 3
"""So many readers' columns suggest a reader study. Fewer are rather compared one by one."""
_MOST_ROWS = 200_000


def as_reader_study(study: Study, progress: Progress = no_progress) -> ReaderStudy:
    """Return the study's tables with the likeliest roles, whatever they look like. Its truth and rows stay.

    A file about the same cases may be a reader's, so it is never left behind.
    """
    table = table_of_reads(study.tables, progress) or study.table
    for other in study.tables if study.waiting else ():
        if not set(other.sources) <= set(table.sources) and share_exams(other, table):
            raise Problem("file_not_used", file=other.name)
    return _proposed(study, table)


def suggested_study(study: Study, progress: Progress = no_progress) -> ReaderStudy | None:
    """Return the same only where the tables have the shape of a reader study, and a truth that no reader made."""
    if study.recipe.review or study.earlier or sum(map(len, study.tables)) > _MOST_ROWS:
        return None
    table = table_of_reads(study.tables, progress) or study.table
    named = [name for name in table.columns if is_reader(name_words(name))]
    if not (rows_of_reads(table) or len(named) >= _PANEL or _has_columns_in_arms(table)):
        return None
    found = _proposed(study, table)
    roles, lineage = found.question.roles, lineage_of(table.steps, table.outcomes)
    if roles.truth is None or any(lineage.are_related(roles.truth.column, each) for each in roles.ratings):
        return None
    return found if len(roles.ratings) >= (1 if roles.reader else _PANEL) else None


def with_model_roles(study: ReaderStudy) -> ReaderStudy:
    """Return the study with a model that stands alone wherever it can, and was shown if an arm is called unaided."""
    roles, patients = study.question.roles, study.recipe.patients
    was_shown = roles.has_model and unaided_arm(_arm_names(study.table, roles), roles.arm) is not None
    return study.asking(
        stands_alone=roles.has_model and not model_varies(study.table, roles, patients.column if patients else None),
        was_shown=was_shown,
    )


def _proposed(study: Study, table: Table) -> ReaderStudy:
    truth = study.question.findings[0].truth
    is_kept = truth and truth.column in table.columns and (table is study.table or not likely_truth(table))
    roles = proposed_roles(table, truth if is_kept else None)
    recipe = study.recipe.giving(table).with_columns(lambda name: name if name in table.columns else None)
    patients = recipe.patients if recipe.patients and recipe.patients.column not in roles.columns() else None
    if patients is None and (column := likely_patient(table, roles)):
        patients = Patients(column)
    recipe = replace(recipe, patients=patients, review=None, sampling=None)
    question = Readers(roles, comparator=first_reading(_arm_names(table, roles)), level=study.question.intervals.level)
    return with_model_roles(ReaderStudy(recipe, question, ReportSettings(study.report.details), table))


def _has_columns_in_arms(table: Table) -> bool:
    """Return whether at least two readers each have a column with and one without the model."""
    names = list(table.columns)[:MOST_READERS]
    helped = [name for name in names if unaided_arm(["", name], None) == 0]
    return sum(any(readers_in_arms([name, other]) for other in names if other != name) for name in helped[:8]) > 1


def _arm_names(table: Table, roles: ReadRoles) -> list[str]:
    if roles.arm:
        values = categories(table.labelled(roles.arm)[: table.case_rows]).values
        return [each.label for each in values[: 2 * MOST_ARMS] if each.key]
    return list(dict.fromkeys(each.arm for each in roles.names if each.arm)) or list(
        roles.ratings if roles.reader else ()
    )
