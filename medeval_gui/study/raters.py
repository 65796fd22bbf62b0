"""A study's raters: those that the user chose, and the readers of each consensus. They need no truth and no score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from msgspec import structs

from medeval_gui.cache import Cache
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress
from medeval_gui.results.agreement import RaterAgreement, rater_agreement
from medeval_gui.stats.codes import distinct_of
from medeval_gui.study.cases import Cases
from medeval_gui.study.data_notices import join_notices
from medeval_gui.study.origins import with_origins
from medeval_gui.study.overview import Subject
from medeval_gui.study.question import AnalysisSettings
from medeval_gui.study.recipe import Recipe, Renaming
from medeval_gui.study.review.columns import made_columns
from medeval_gui.study.review.review import Answer
from medeval_gui.study.study import Study
from medeval_gui.tables.ledger import Outcome, Step
from medeval_gui.tables.rated import RatedCases, rated_cases
from medeval_gui.tables.roles.counts import likely_count_column
from medeval_gui.tables.roles.patients import repeated_id_column
from medeval_gui.tables.roles.ratings import Raters
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.editing import Place
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import Table

_MOST_KEPT = 64


class RaterSettings(AnalysisSettings, frozen=True, tag="raters"):
    raters: tuple[str, ...] = ()
    order: tuple[str, ...] = ()
    unrated: tuple[str, ...] = ()

    def columns(self) -> list[str]:
        return list(self.raters)

    def with_columns(self, name_of: Renaming) -> Self:
        raters = tuple(filter(None, map(name_of, self.raters)))
        return structs.replace(self, raters=raters) if raters else type(self)()


@dataclass(frozen=True)
class RaterPanel:
    raters: Raters
    consensus: str | None = None
    """The column that a consensus made of their ratings."""
    step: Place | None = None
    """That consensus."""


@dataclass(frozen=True, eq=False, repr=False)
class Compared:
    """A panel's cases, and how far its raters agree on them."""

    panel: RaterPanel
    cases: RatedCases
    agreement: RaterAgreement
    table_notices: tuple[Notice, ...]
    """About the rows. An evaluation has these among its own."""


@dataclass(frozen=True, eq=False, repr=False)
class RaterStudy:
    """A study that is reported for one panel's agreement alone."""

    study: Study
    compared: Compared

    @property
    def repeated_id(self) -> str | None:
        notices = self.compared.table_notices
        return next((str(each.details["column"]) for each in notices if each.code == "repeated_ids"), None)

    def disagreements(self) -> Cases:
        """Return the rows on which the raters disagree, with their ratings in front."""
        (table, origins), panel = with_origins(self.study.table), self.compared.panel
        roles = [table.find(name) for name in self.study.recipe.columns()]
        made = [name for name in table.columns if name == panel.consensus]
        leading = (next(iter(table.columns)), *panel.raters.columns, *made, *roles, *origins)
        rows = distinct_of(self.compared.cases.rows[self.compared.agreement.disagreeing])
        return Cases(table, tuple(dict.fromkeys((*leading, *table.columns))), rows, None, None)


Reportable = Subject | RaterStudy


def is_of_raters_alone(study: Study) -> bool:
    """Return whether raters are chosen, and a truth or a score is not."""
    first = study.question.findings[0]
    return len(study.question.settings(RaterSettings).raters) > 1 and not (first.truth and first.models)


def panels_of(study: Study) -> list[RaterPanel]:
    """Return the chosen raters, and then the readers of each consensus. Those who are both are listed once."""
    settings, panels = study.question.settings(RaterSettings), consensus_panels(study.table)
    if len(settings.raters) < 2:
        return panels
    chosen = Raters(tuple(map(study.table.find, settings.raters)), settings.order, settings.unrated)
    same = next((each for each in panels if set(each.raters.columns) == set(chosen.columns)), RaterPanel(chosen))
    return [replace(same, raters=chosen), *(each for each in panels if each is not same)]


def consensus_panels(table: Table) -> list[RaterPanel]:
    """Return the readers of each consensus, also within a join, if the table still has all their columns."""
    panels = _consensus_panels(table.steps, table.outcomes)
    return [each for each in panels if all(name in table.columns for name in each.raters.columns)]


def _consensus_panels(steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Iterator[RaterPanel]:
    for number, (step, outcome) in enumerate(zip(steps, outcomes, strict=True)):
        if isinstance(step, Consensus):
            yield RaterPanel(Raters(step.readers), next(iter(outcome.made), step.name), (number,))
        elif isinstance(step, Join) and outcome.added:
            ours = {theirs: name for name, (theirs,) in outcome.made.items()}
            for inner in _consensus_panels(step.steps, outcome.added.outcomes):
                if ours.keys() >= {*inner.raters.columns, inner.consensus}:
                    readers = Raters(tuple(ours[name] for name in inner.raters.columns))
                    yield RaterPanel(readers, ours[str(inner.consensus)], (number, *(inner.step or ())))


def rater_study(study: Study, panel: RaterPanel, cache: Cache, progress: Progress = no_progress) -> RaterStudy:
    """Return the panel's agreement, which is computed only once while the rows stay the same."""
    arguments = study.table, study.recipe, panel, study.question.intervals.level
    return RaterStudy(study, cache.get(_compared, *arguments, progress=progress, most=_MOST_KEPT))


def _compared(table: Table, recipe: Recipe, panel: RaterPanel, level: float, progress: Progress) -> Compared:
    columns = panel.raters.columns
    if twice := next((name for name in columns if columns.count(name) > 1), None):
        raise Problem("rater_twice", column=twice)
    is_of_review = recipe.review is not None and made_columns(recipe.review).keys() >= set(columns)
    raters = replace(panel.raters, rated=(Answer.CANNOT_TELL,)) if is_of_review else panel.raters
    cases = rated_cases(table, raters, recipe.filters, recipe.patients, recipe.hidden_rows, recipe.count)
    progress(0.5)
    scale = cases.scale
    agreement = rater_agreement(
        scale.ratings,
        len(scale.categories),
        level,
        ordered=scale.is_ordered,
        patient=cases.patient,
        positive=scale.positive,
    )
    return Compared(panel, cases, agreement, tuple(_table_notices(table, recipe, columns, cases)))


def _table_notices(table: Table, recipe: Recipe, raters: Sequence[str], cases: RatedCases) -> Iterator[Notice]:
    if not recipe.count and (column := likely_count_column(table, raters)):
        yield Notice("count_column", Severity.SERIOUS, {"column": column})
    if not recipe.patients and (column := repeated_id_column(table, cases.used, raters)):
        yield Notice("repeated_ids", Severity.SERIOUS, {"column": column})
    if table.hidden is not None and (included := int(np.count_nonzero(table.hidden[cases.used]))):
        yield Notice("hidden_rows", Severity.CAUTION, {"names": table.hiding_files, "count": included})
    yield from join_notices(table)
