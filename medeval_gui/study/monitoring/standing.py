"""Which rows of the log count as cases, and which still wait for a file. It depends on no order of additions."""

from dataclasses import dataclass
from datetime import date
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from medeval_gui.study.monitoring.counted import NOT_GIVEN
from medeval_gui.study.monitoring.log import DATED, EMPTY, LISTED, NO, YES, Kind
from medeval_gui.study.monitoring.parts import gates_of, score_columns
from medeval_gui.study.monitoring.periods import as_day
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.tables.cells.column import Mask
from medeval_gui.tables.cells.dates import NO_DAY
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.steps.keep import Selection

Days = NDArray[np.int32]
_FAR = 92
"""Days without a case that part a few dates from all the others."""
_HANDFUL, _HANDFUL_SHARE, _MOST_STRAYS = 5, 0.002, 0.05
_SOME_DAYS, _SOME_CASES = 7, 0.1
"""A file covers a month if it has so many of its days or of its cases. The month before may lend it a few."""


class Standing(IntEnum):
    """Why a row is no case. Its lower-case name is the code in JSON. A case has 0."""

    COUNTED = 0
    FILTERED = 1
    UNDATED = 2
    STRAY_DATE = 3
    UNMATCHED = 4
    """Only a joined file has it, though the first table covers its date."""
    WAITING = 5
    """It has a truth or a score, but its case has not come."""


@dataclass(frozen=True, eq=False, repr=False)
class Standings:
    reasons: NDArray[np.int8]
    provisional: Mask


def standing_of(study: MonitoringStudy, today: date) -> Standings:
    log = study.log
    reasons, provisional = np.zeros(len(log), np.int8), np.zeros(len(log), bool)

    def leave_out(rows: Mask, reason: Standing) -> None:
        if rows.any():
            reasons[rows & (reasons == 0)] = reason

    gates = [(log.array(key), _keeps_empty(gate)) for key, gate in gates_of(study).items()]
    for codes, keeps_empty in gates:
        leave_out((codes == NO) | ((codes == EMPTY) & (not keeps_empty)), Standing.FILTERED)
    leave_out(log.array(LISTED) == NO, Standing.FILTERED)
    is_listed, is_undated = log.array(LISTED) == YES, log.days == NO_DAY
    if not is_listed.all():
        scored = np.any([log.array((Kind.SCORED, name)) == YES for name in score_columns(study)], axis=0)
        leave_out(~is_listed & (is_undated | ~scored), Standing.WAITING)
    leave_out(is_undated | (log.array(DATED) == EMPTY), Standing.UNDATED)
    strays = _strays(log.days, reasons == 0, as_day(today))
    if strays.any() and (start := next(iter(study.additions), None)) and start.first and start.last:
        strays &= (log.days < as_day(start.first)) | (log.days > as_day(start.last))  # a small pilot, long before
    leave_out(strays, Standing.STRAY_DATE)
    open_ones = [(log.array(LISTED), Standing.UNMATCHED), (log.array(DATED), Standing.UNDATED)]
    open_ones += [(codes, Standing.COUNTED if keeps_empty else Standing.FILTERED) for codes, keeps_empty in gates]
    for codes, reason in open_ones:
        if (unknown := (codes == NOT_GIVEN) & (reasons == 0)).any():
            is_placed = (reasons == 0) | ((reasons == Standing.FILTERED) & ~is_undated & (codes != NOT_GIVEN))
            has_come = np.zeros(len(log), bool)
            has_come[is_placed] = covered(log.days[is_placed], codes[is_placed] != NOT_GIVEN)
            leave_out(unknown & has_come, reason)
            provisional |= unknown & ~has_come
    return Standings(reasons, provisional & (reasons == 0))


def covered(days: Days, given: Mask) -> Mask:
    """Return the rows whose date is covered by the files that gave some of them a cell. The days rise."""
    if not given.any():
        return given
    starts = _starts(days)
    sizes, having = np.diff(starts, append=len(days)), np.add.reduceat(given, starts, dtype=np.int64)
    months = np.unique(days[starts].astype("datetime64[D]").astype("datetime64[M]"), return_inverse=True)[1]
    cases, given_cases, given_days = (np.bincount(months, each)[months] for each in (sizes, having, having > 0))
    has_come = (given_days >= _SOME_DAYS) | (given_cases >= _SOME_CASES * cases)
    is_past = np.arange(len(starts)) <= np.flatnonzero(having)[-1]
    return np.repeat((has_come & is_past) | (2 * having > sizes), sizes)


def _starts(days: Days) -> NDArray[np.int64]:
    return np.append(0, np.flatnonzero(days[1:] != days[:-1]) + 1)


def _strays(days: Days, among: Mask, today: int) -> Mask:
    """Return the rows of a handful of dates that lie far before or after the rest, or in the future."""
    own = days if among.all() else days[among]
    if not len(own):
        return np.zeros(len(days), bool)
    most = min(max(_HANDFUL, _HANDFUL_SHARE * len(own)), _MOST_STRAYS * len(own))
    starts = _starts(own)
    breaks = starts[1:][np.diff(own[starts]) > _FAR]
    start = breaks[breaks <= most].max(initial=0)
    end = breaks[len(own) - breaks <= most].min(initial=len(own))
    future = int(own.searchsorted(np.int32(today + 1), "right"))
    end = future if 0 < end - future <= most else end
    return np.asarray((days < own[start]) | (days > own[end - 1]))


def _keeps_empty(gate: Filter | Selection) -> bool:
    fits = any(not str(value).strip() for value in gate.values) and not gate.bounds
    return fits == (isinstance(gate, Filter) or gate.KEEPS)
