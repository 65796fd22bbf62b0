"""The reader study that the open tables seem to be."""

import contextlib
from dataclasses import replace

from msgspec import structs

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.study.readers.study import Readers, ReaderStudy
from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.offers.joins import propose_join
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.offers.stacks import sheets_beside
from medeval_gui.tables.read.stack import are_alike, kinds_of, stacked
from medeval_gui.tables.roles.column_names import is_reader, name_words
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.roles.reader_guess import likely_patient, likely_truth, model_varies, proposed_roles
from medeval_gui.tables.roles.reader_layout import rows_of_reads
from medeval_gui.tables.roles.reader_names import readers_in_arms, unaided_arm
from medeval_gui.tables.roles.reads import MOST_ARMS, MOST_READERS, ReadRoles
from medeval_gui.tables.steps.lineage import lineage_of
from medeval_gui.tables.steps.running import applied
from medeval_gui.tables.table import Table

_PANEL = 3
"""So many readers' columns suggest a reader study. Fewer are rather compared one by one."""
_MOST_ROWS = 200_000


def as_reader_study(study: Study, progress: Progress = no_progress) -> ReaderStudy:
    """Return the study's tables with the likeliest roles, whatever they look like. Its truth and rows stay."""
    return _proposed(study, _readers_files(study.tables, progress) or study.table)


def suggested_study(study: Study, progress: Progress = no_progress) -> ReaderStudy | None:
    """Return the same only where the tables have the shape of a reader study, and a truth that no reader made."""
    if study.recipe.review or study.earlier or sum(map(len, study.tables)) > _MOST_ROWS:
        return None
    table = _readers_files(study.tables, progress) or study.table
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
    question = Readers(roles, level=study.question.intervals.level)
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


def _readers_files(tables: Tables, progress: Progress) -> Table | None:
    """Return the files or sheets that hold reads as one table, with the truth that any other has for their cases."""
    is_as_read = not (tables[0].steps or tables[0].stacked)
    at_hand = [*tables, *(sheets_beside(tables[0], progress) if len(tables) == 1 and is_as_read else ())]
    alike = kinds_of([each for each in at_hand if not (each.steps or each.stacked or each.partial)])
    for parts in (*(kind for kind in alike if len(kind) > 1), *([each] for each in tables if len(tables) > 1)):
        with contextlib.suppress(Problem):  # the Data page asks what is unclear
            if rows_of_reads(table := stacked(parts) if len(parts) > 1 else parts[0]):
                others = (each for each in at_hand if each not in parts and not are_alike(each, parts[0]))
                keys = [each for each in others if likely_truth(each)]
                return _with_key(table, keys[0]) if len(keys) == 1 and not likely_truth(table) else table
    return None


def _with_key(table: Table, key: Table) -> Table:
    join = propose_join(table, key)
    if not join.on or join.within:
        return table
    sheet = key.source.sheet if len(key.source.sheets) > 1 else None
    with contextlib.suppress(Problem):
        return applied(table, structs.replace(join, table=str(key.source.path or join.table), sheet=sheet), key)
    return table
