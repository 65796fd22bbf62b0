"""What the report says beyond the results, and what it leaves out. Nothing here changes what is computed."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace

LONG_FOR_EACH_FINDING = frozenset({"flow", "cohort", "threshold"})
"""Sections that are left out at first where there are several findings, so that each has one page."""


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


DETAILS = tuple(each.name for each in fields(Details))


@dataclass(frozen=True)
class ReportSettings:
    details: Details = field(default_factory=Details)
    omitted: frozenset[str] = frozenset()
    """Sections, by the names that `--omit` takes."""

    def prints(self, section: str) -> bool:
        return section not in self.omitted

    def printing(self, sections: Iterable[str], *, printed: bool) -> "ReportSettings":
        """Return the settings with these sections put in or left out."""
        return replace(self, omitted=self.omitted.difference(sections) if printed else self.omitted.union(sections))
