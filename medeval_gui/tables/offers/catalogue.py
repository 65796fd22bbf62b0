"""All that is offered for some tables, in the order in which it is best done."""

from collections.abc import Collection, Sequence

from medeval_gui.problems import Progress, no_progress
from medeval_gui.tables.offers.columns import column_offers
from medeval_gui.tables.offers.joins import propose_join
from medeval_gui.tables.offers.offer import Offer, StackOffer, StepOffer, Tables
from medeval_gui.tables.offers.shapes import shape_offer
from medeval_gui.tables.offers.stacks import hold_the_same_cases, stack_offers
from medeval_gui.tables.read.stack import kinds_of
from medeval_gui.tables.roles.proposal import propose
from medeval_gui.tables.roles.reader_layout import holds_readers_files
from medeval_gui.tables.roles.readers import likely_panel
from medeval_gui.tables.steps.join import Join
from medeval_gui.tables.table import Table

_ENOUGH = 8
"""Each accepted offer has the rest sought anew."""


def offers_for(tables: Tables, progress: Progress = no_progress, not_stacked: Collection[Table] = ()) -> list[Offer]:
    """Return stacks, then each table's shape or its join, then further columns.

    `not_stacked` are files that the user wants to keep apart.
    """
    stacks = [offer for offer in stack_offers(tables, progress) if not all(each in not_stacked for each in offer.added)]
    offers: list[Offer] = list(stacks)
    unstacked = {each for offer in stacks for each in (tables[offer.target.table], *offer.added)}
    progress(0.5)
    if shape := shape_offer(0, tables[0]):
        offers.append(shape)
    for index, other in list(enumerate(tables))[1:]:
        if len(offers) > _ENOUGH:
            break
        progress(0.5 + 0.4 * index / len(tables))
        if other not in unstacked and len(other.columns) > 1:  # notes have one
            offers.append(offer_for_waiting(tables, index))
        elif any(_may_be_a_join(offer, tables[0], other) for offer in stacks):
            offers.insert(0, offer_for_waiting(tables, index))
    return [*offers, *column_offers(tables[0])]


def offer_for_waiting(tables: Tables, index: int) -> StepOffer:
    """Return the join of that table to the first, or the step that must come before it."""
    join = propose_join(tables[0], tables[index])
    shape = None if join.within else shape_offer(index, tables[index], tuple(join.on.values()))
    return shape or StepOffer(0, join, other=index, needs_choices=bool(join.within) or not join.on)


def join_at_once(tables: Tables, other: Table, progress: Progress) -> Join | None:
    """Return the join of one more table to the first, unless it may need stacking or a step of its own."""
    stacks = [offer for offer in stack_offers((*tables, other), progress) if other in offer.added]
    if stacks and not _may_be_a_join(stacks[0], tables[0], other):
        return None
    step = offer_for_waiting((tables[0], other), 1).step
    return step if isinstance(step, Join) else None


def in_working_order(files: Sequence[Table]) -> Tables:
    """Return the files with one in front that has the truth, or else the scores. All of its rows are accounted for."""

    def merit(kind: list[Table]) -> tuple[bool, bool]:
        truth, score = propose(kind[0])
        return bool(truth or likely_panel(kind[0])), bool(score)

    kinds = kinds_of(files)
    if len(kinds) > 1:
        kinds.sort(key=merit, reverse=True)
    return tuple(each for kind in kinds for each in kind)


def _may_be_a_join(offer: StackOffer, table: Table, other: Table) -> bool:
    """Return whether the other is among a few files that all list the table's own cases, as readers' files do."""
    is_among = offer.target == (0, ()) and other in offer.added and len(offer.added) < _ENOUGH
    if not is_among or holds_readers_files(table.stages[0]):  # one more such file is one more reader
        return False
    return all(hold_the_same_cases(table, each) for each in offer.added)
