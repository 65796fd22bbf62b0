"""An age in completed years, so that a study can do without the birth date."""

import numpy as np

from medeval_gui.problems import Problem, Progress
from medeval_gui.stats.ranking import Integers
from medeval_gui.tables.cells.column import number_cells
from medeval_gui.tables.cells.date_forms import Calendar, Order
from medeval_gui.tables.cells.dates import Days
from medeval_gui.tables.ledger import Outcome
from medeval_gui.tables.steps.change import Change, Changed, days_of, new_name, tally_of
from medeval_gui.tables.table import Table

OLDEST = 115
"""Above this, a birth date is a system's stand-in for an unknown one, such as 1900-01-01."""


class Age(Change, frozen=True, tag="age"):
    name: str
    born: str
    on: str
    born_order: Order | None = None
    on_order: Order | None = None
    COLUMNS = ("born", "on")
    MAKES = ("name",)

    def apply(self, table: Table, progress: Progress) -> Changed:
        name, on = new_name(table, self.name), days_of(table, self.on, self.on_order, "on_order")
        year, day = _year_and_day(on)
        progress(0.5)
        latest = Calendar(last_short_year=int(year[on.known].max()))
        born = days_of(table, self.born, self.born_order, "born_order", latest)
        birth_year, birthday = _year_and_day(born)
        years, known = year - birth_year - (day < birthday), on.known & born.known
        possible = known & (years >= 0) & (years <= OLDEST)
        if 2 * possible.sum() <= known.sum():
            raise Problem("ages_impossible", born=self.born, on=self.on)
        unreadable = born.unreadable | on.unreadable
        tally = tally_of(impossible=known & ~possible, unreadable=unreadable, undated=~known & ~unreadable)
        cells, gaps = number_cells(np.where(possible, years, np.nan)), table.gaps(self.born, self.on)
        return table.with_column(name, cells, gaps), Outcome(tally, {name: (self.born, self.on)})


def _year_and_day(dates: Days) -> tuple[Integers, Integers]:
    """Return each date's year, and a number that rises through any year alike."""
    days = np.where(dates.known, dates.days, 0).astype("datetime64[D]")
    months = days.astype("datetime64[M]")
    year, month = np.divmod(months.astype(np.int64), 12)
    return year + 1970, 32 * month + (days - months).astype(np.int64)
