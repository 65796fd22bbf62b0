"""Seeing that a truth, a score or an age could be made from a table's columns."""

from collections.abc import Iterator

from medeval_gui.tables.offers.ids import date_columns, own_columns
from medeval_gui.tables.offers.offer import StepOffer
from medeval_gui.tables.roles.column_names import any_of, name_words
from medeval_gui.tables.roles.dates import BIRTH_WORDS, looks_like_dates
from medeval_gui.tables.roles.proposal import likely_confidence, likely_logits, propose
from medeval_gui.tables.roles.readers import likely_panel, reading_panels
from medeval_gui.tables.roles.samples import samples_of
from medeval_gui.tables.steps.age import Age
from medeval_gui.tables.steps.confidence import Confidence
from medeval_gui.tables.steps.consensus import Consensus
from medeval_gui.tables.steps.difference import Difference
from medeval_gui.tables.table import Table

_AGE = any_of("age", "年[齡龄紀纪]")
_OF_THE_EXAM = any_of("exam(ination)? study scan visit taken", "acqui [檢检]查 [採采][檢检] 就[診诊]")


def column_offers(table: Table) -> Iterator[StepOffer]:
    """Yield the steps that would give the evaluated table what it lacks. None is offered twice."""
    used = {column for step in table.steps if step.kind != "join" for column in step.columns()}
    if any(isinstance(step, Consensus) for step in table.steps):  # its further findings
        panels = reading_panels(table, samples_of(table))
    else:
        panels = list(filter(None, [likely_panel(table)]))
    for panel in (panel for panel in panels if used.isdisjoint(panel.readers)):
        yield StepOffer(0, Consensus("", panel.readers, panel.adjudicator), len(panel.readers))
    truth, _ = propose(table)
    if (logits := likely_logits(table, truth)) and logits.diseased not in used:
        yield StepOffer(0, Difference("", logits.diseased, logits.healthy))
    if (pair := likely_confidence(table, truth)) and pair.confidence not in used:
        step = Confidence("", pair.call, pair.confidence, pair.positive or "")
        yield StepOffer(0, step, needs_choices=pair.positive is None)
    if age := _age(table):
        yield StepOffer(0, age)


def _age(table: Table) -> Age | None:
    names = {name: name_words(name) for name in own_columns(table)}
    if any(map(_AGE.search, names.values())) or any(isinstance(step, Age) for step in table.steps):
        return None
    births = [name for name, words in names.items() if BIRTH_WORDS.search(words)]
    born = next((name for name in births if looks_like_dates(name, table.columns[name])), None)
    dates = sorted(date_columns(table), key=lambda name: not _OF_THE_EXAM.search(names[name])) if born else []
    return Age("", born, dates[0]) if born and dates else None
