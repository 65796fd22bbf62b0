"""The cells of a list of cases, for the screen and for export alike."""

from medeval_gui.present.words.cohort import REASONS
from medeval_gui.present.words.measures import CELL_NAMES
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.stats.ranking import Integers
from medeval_gui.study.cases import GROUPS, OUTCOME, ROW, CaseGroup, Cases
from medeval_gui.tables.reasons import Reason

GROUP_NAMES = {
    CaseGroup.ALL: later("All rows"),
    **{CaseGroup(cell): name for cell, name in CELL_NAMES.items()},
    CaseGroup.LEFT_OUT: later("Rows left out"),
    CaseGroup.RETURNING: later("Returning patients"),
    CaseGroup.FOUND_ALONE: later("Found, where the comparator misses"),
    CaseGroup.MISSED_ALONE: later("Missed, where the comparator finds"),
    CaseGroup.ALARM_ALONE: later("False alarm, where the comparator clears"),
    CaseGroup.CLEARED_ALONE: later("Cleared, where the comparator raises a false alarm"),
}


def headings(cases: Cases, say: Wording) -> list[str]:
    return [say("Row in the file"), say("Outcome"), *cases.columns]


def column_texts(cases: Cases, column: int, rows: Integers, say: Wording) -> list[str]:
    """Return the cells of one column of the list. `rows` are positions in the table."""
    table = cases.table
    if column == ROW:
        return list(map(str, table.row_numbers[rows].tolist()))
    if column != OUTCOME:
        name = cases.columns[column - 2]
        texts: list[str] = table.columns[name][rows].tolist()
        return [table.label(name, text) for text in texts] if name in table.value_labels else texts
    if cases.outcomes is not None:
        return cases.outcomes[rows].tolist()
    if cases.groups is None or cases.reasons is None:
        return [""] * len(rows)
    pairs = list(zip(cases.groups[rows].tolist(), cases.reasons[rows].tolist(), strict=True))
    worded = {pair: _outcome(GROUPS[pair[0]], pair[1], say) for pair in set(pairs)}
    return [worded[pair] for pair in pairs]


def _outcome(group: CaseGroup, reason: int, say: Wording) -> str:
    if group is not CaseGroup.LEFT_OUT:
        return say(GROUP_NAMES[group])
    # With no reason, the row is in use for another model.
    return say.named(say("Left out"), say(REASONS[Reason(reason or Reason.SCORE_MISSING)]))
