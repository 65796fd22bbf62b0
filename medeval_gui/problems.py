"""Errors and notices as a code with arguments.

They are worded in `present`. Arguments can hold patient data, so they stay out of
`str()`, `repr()` and therefore out of tracebacks and logs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple


class Answers(NamedTuple):
    """How a step's question is answered: by giving this key one of these values."""

    key: str
    values: tuple[object, ...]


class Problem(Exception):
    """The input cannot be used as it is, or an output cannot be written."""

    def __init__(self, code: str, /, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
        self.subject = ""
        """What it concerns, where that is not plain: one of several findings, or a field of a form."""
        self.step: tuple[int, ...] = ()
        """The step that it concerns, counted from 0, after those of the joins within which that stands."""
        self.answers: Answers | None = None
        self.of_saved_steps = False
        """Its step is one of a saved study, which only a file of steps can change on the command line."""
        self.answered_by = ""
        """Or else the option that takes the answer to such a step."""


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop the work that called it."""


Progress = Callable[[float], None]
"""Receives the share of the work that is done, from 0 to 1."""
THREAD_TURN = 0.0002
"""Seconds after which work on one thread lets another run. With Python's 5 ms, each call to Qt could wait so long."""


def no_progress(_share: float) -> None:
    """Do nothing: the `Progress` of a caller that does not watch."""


def within(progress: Progress, step: int, steps: int) -> Progress:
    """Return the `Progress` of one of so many equal steps, counted from 0."""
    return lambda share: progress((step + share) / steps)


class Severity(IntEnum):
    """Sorts the most serious first."""

    SERIOUS = 0
    CAUTION = 1
    NOTE = 2


@dataclass(frozen=True)
class Notice:
    """Something that a reader must know to judge a result."""

    code: str
    severity: Severity
    details: Mapping[str, Any] = field(default_factory=dict, repr=False)


def severity_of(share: float, serious_above: float) -> Severity:
    """Return that of a notice about so large a share. Up to a twentieth it is only a note."""
    return Severity.SERIOUS if share > serious_above else Severity.CAUTION if share > 0.05 else Severity.NOTE
