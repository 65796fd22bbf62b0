"""What the report says beyond the results, and what it leaves out. Nothing here changes what is computed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum

from medeval_gui.problems import Problem
from medeval_gui.study.recipe import Renaming
from medeval_gui.tables.cells.categories import category_key

OF_THE_FULL_REPORT = frozenset({"models", "threshold", "reasons", "stard"})
"""The sections that the committee's report goes without."""
LONG_FOR_EACH_FINDING = frozenset({"flow", "cohort"})
"""Sections that are left out at first where there are several findings."""
FIGURE_WIDTHS, FONT_SIZES = (40, 300), (5, 16)
"""The least and the most, in mm and in points."""


class ReportKind(StrEnum):
    """Each is only a choice of sections, so a study that was saved with all of them has a full report."""

    COMMITTEE = "committee"
    FULL = "full"


@dataclass(frozen=True)
class Details:
    """What the report says that the data cannot tell."""

    title: str = ""
    author: str = ""
    institution: str = ""
    model: str = ""
    intended_use: str = ""
    design: str = ""
    sites: str = ""
    reference_standard: str = ""
    limitations: str = ""
    conclusion: str = ""


DETAILS = tuple(each.name for each in fields(Details))


@dataclass(frozen=True)
class ReportLabel:
    """What a report in one language calls a column or, with `value`, one of that column's values."""

    language: str
    column: str
    value: str | None
    text: str

    @property
    def subject(self) -> tuple[str, str, str | None]:
        return self.language, self.column, None if self.value is None else category_key(self.value)


@dataclass(frozen=True)
class FigureStyle:
    journal: bool = False
    """Black and white."""
    width: float | None = None
    """In mm. `None` leaves each figure the size that it has in the report."""
    font_size: float | None = None

    def __post_init__(self) -> None:
        if self.width is not None and not FIGURE_WIDTHS[0] <= self.width <= FIGURE_WIDTHS[1]:
            raise Problem("figure_width_out_of_range", least=FIGURE_WIDTHS[0], most=FIGURE_WIDTHS[1])
        if self.font_size is not None and not FONT_SIZES[0] <= self.font_size <= FONT_SIZES[1]:
            raise Problem("font_size_out_of_range", least=FONT_SIZES[0], most=FONT_SIZES[1])


@dataclass(frozen=True)
class ReportSettings:
    details: Details = field(default_factory=Details)
    omitted: frozenset[str] = OF_THE_FULL_REPORT
    """Sections, by the names that `--omit` takes."""
    labels: tuple[ReportLabel, ...] = ()
    figures: FigureStyle = field(default_factory=FigureStyle)

    def prints(self, section: str) -> bool:
        return section not in self.omitted

    def printing(self, sections: Iterable[str], *, printed: bool) -> "ReportSettings":
        """Return the settings with these sections put in or left out."""
        return replace(self, omitted=self.omitted.difference(sections) if printed else self.omitted.union(sections))

    @property
    def kind(self) -> ReportKind | None:
        """`None` where it has only some of the full report's sections."""
        lacking = self.omitted & OF_THE_FULL_REPORT
        return ReportKind.COMMITTEE if lacking == OF_THE_FULL_REPORT else None if lacking else ReportKind.FULL

    def of_kind(self, kind: ReportKind) -> "ReportSettings":
        return self.printing(OF_THE_FULL_REPORT, printed=kind is ReportKind.FULL)

    def labelling(self, labels: Iterable[ReportLabel]) -> "ReportSettings":
        """Return the settings with these labels in place of any for the same things. An empty text removes one."""
        latest = {each.subject: each for each in (*self.labels, *labels)}
        return replace(self, labels=tuple(each for each in latest.values() if each.text))

    def with_columns(self, name_of: Renaming) -> "ReportSettings":
        """Return the settings with each label at its column's new name. That of a column which is gone waits."""
        moved = (replace(each, column=name_of(each.column) or each.column) for each in self.labels)
        return replace(self, labels=()).labelling(moved)
