"""Undo and redo over whole studies, which are frozen and share their tables."""

from collections.abc import Callable
from typing import NamedTuple

from medeval_gui.study.study import Study

_MOST_STEPS = 200


class Moment(NamedTuple):
    study: Study
    place: int
    """The finding that was in view, so that an undone change is seen."""


class History:
    def __init__(self) -> None:
        self.past: list[Moment] = []
        self.future: list[Moment] = []
        self._in_drag = False

    def record(self, before: Moment, *, dragging: bool = False) -> None:
        """Keep this moment to undo to. All the moves of one drag are one step."""
        if not (dragging and self._in_drag):
            self.past = [*self.past[-_MOST_STEPS:], before]
        self.future, self._in_drag = [], dragging

    def rewrite(self, change: Callable[[Study], Study]) -> None:
        """Change every moment, for a fact that no undo can take back."""
        self.past, self.future = (
            [Moment(change(each.study), each.place) for each in moments] for moments in (self.past, self.future)
        )

    def end_drag(self) -> None:
        self._in_drag = False

    def step(self, now: Moment, *, back: bool) -> Moment:
        taken_from, left_in = (self.past, self.future) if back else (self.future, self.past)
        self._in_drag = False
        if not taken_from:
            return now
        left_in.append(now)
        return taken_from.pop()
