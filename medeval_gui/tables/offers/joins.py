"""A first guess at how two tables' rows find each other."""

from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.offers.ids import could_be_ids, date_columns, repeats, top_of
from medeval_gui.tables.roles.patients import holds_ids, is_named_like_an_exam
from medeval_gui.tables.steps.join import Join, Window
from medeval_gui.tables.steps.matching import bare_ids, counts_rows, shared_ids
from medeval_gui.tables.table import Table

USUAL_DAYS = (-30, 30)
"""Only what the dialog starts with: how near a reference must be is a clinical choice."""
_LONG_ID = 5
Values = dict[str, set[str]]


def propose_join(table: Table, other: Table) -> Join:
    """Return the join by the columns that share the most ids, or by row order if none look like ids.

    Where those ids repeat in the other table, a second column or the nearest date is sought to choose among its rows.
    """
    ours, theirs = top_of(table), top_of(other)
    our_values, their_values = _values(ours), _values(theirs)
    pair = _id_pair(ours, theirs, our_values, their_values)
    if pair is None:
        return Join(other.name)
    on = dict([pair])
    if repeats(theirs, pair[1]):
        if second := _second_pair(ours, theirs, on, our_values, their_values):
            return Join(other.name, on | dict([second]))
        dates = date_columns(ours), date_columns(theirs)
        if all(dates) and not any(map(is_named_like_an_exam, pair)) and not _are_resent(ours, theirs, pair):
            return Join(other.name, on, within=Window(dates[0][0], dates[1][0], USUAL_DAYS))
    return Join(other.name, on)


def _values(table: Table) -> Values:
    return {name: set(bare_ids(table.columns[name].distinct[1])) - {""} for name in could_be_ids(table)}


def _id_pair(ours: Table, theirs: Table, our_values: Values, their_values: Values) -> tuple[str, str] | None:
    def may_be_ids(name: str) -> bool:
        ids = their_values[name]
        are_long = len(ids) > 12 and min(map(len, theirs.columns[name][:100])) >= _LONG_ID
        return 2 * len(ids) > len(theirs) or holds_ids(theirs, name) or are_long

    shared = {
        (name, other): (len(ids & their_values[other]), fold(name) == fold(other))
        for other in their_values
        for name, ids in our_values.items()
        if may_be_ids(other) or (holds_ids(ours, name) and len(ids) > 2)
    }
    # Two files that each number their rows share all those numbers, and no patient.
    real = {
        pair: merit
        for pair, merit in shared.items()
        if 2 * merit[0] > len(their_values[pair[1]]) and not counts_rows(theirs.columns[pair[1]])
    }
    best = max(real or shared, key=shared.__getitem__, default=None)
    return best if best and any(shared[best]) else None


def _second_pair(
    ours: Table, theirs: Table, on: dict[str, str], our_values: Values, their_values: Values
) -> tuple[str, str] | None:
    """Return columns such as the side or the day, with which the ids hardly repeat and are still found."""
    ((our_id, their_id),) = on.items()
    alike = [
        (name, other)
        for name, values in our_values.items()
        for other, others in their_values.items()
        if 2 * len(values & others) > max(len(values), len(others), 2)
        and (fold(name) == fold(other) or not all(map(str.isdigit, values)))  # a truth and a call share 0 and 1
    ]
    alike.sort(key=lambda pair: fold(pair[0]) != fold(pair[1]))
    if not any(map(is_named_like_an_exam, (our_id, their_id))):  # an exam has one date, however often it was logged
        alike += ((name, other) for name in date_columns(ours) for other in date_columns(theirs))
    found, repeated = shared_ids(ours, theirs, on, ignore_zeros=True).ours_found().sum(), repeats(theirs, their_id)
    for name, other in (pair for pair in alike if pair[0] != our_id and pair[1] != their_id):
        if repeats(theirs, their_id, other) <= 0.1 * repeated:
            both = shared_ids(ours, theirs, on | {name: other}, ignore_zeros=True)
            keys = both.theirs[both.theirs >= 0]  # their times may be matched by the day alone
            if both.ours_found().sum() >= 0.8 * found and len(keys) - len(set(keys.tolist())) <= 0.1 * repeated:
                return name, other
    return None


def _are_resent(ours: Table, theirs: Table, pair: tuple[str, str]) -> bool:
    """Return whether the id is a case's, a few of which stand twice, and not that of a patient with several visits."""
    return repeats(theirs, pair[1]) < 0.1 * len(theirs) and not repeats(ours, pair[0])
