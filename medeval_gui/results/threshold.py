"""A threshold and how it came to be, which decides how far its results can be trusted."""

from enum import StrEnum

from msgspec import Struct

from medeval_gui.stats.threshold_search import Aim


class Origin(StrEnum):
    FOUND = "found"
    """By a rule, in these data."""
    MOVED = "moved"
    """Dragged, clicked or stepped while the results were in view."""
    GIVEN = "given"
    DECLARED = "declared"
    """Given, and said to have been fixed before the data were seen."""
    CARRIED = "carried"
    """From an earlier study, and so fixed before these data were seen."""
    REUSED = "reused"
    """From an earlier study that had many of the same patients."""
    CALL = "call"
    """The score is itself a positive or negative call."""
    MIDDLE = "middle"
    """Where the window starts when there is only one class, and so no best threshold."""

    @property
    def is_prespecified(self) -> bool:
        return self in (Origin.DECLARED, Origin.CARRIED)

    @property
    def is_from_data(self) -> bool:
        return self in (Origin.FOUND, Origin.MOVED)


class Threshold(Struct, frozen=True, tag="value", tag_field="kind"):
    value: float
    origin: Origin
    source: str = ""
    """Where a declared or carried threshold comes from."""
    typed_over: Aim | float | None = None
    """The rule, or the moved threshold, that a typed one replaced. While both give one table, that is its origin."""
    returning: float = 0.0
    """Of a carried one in a result: the share of the cases that were also in the study that it comes from."""
