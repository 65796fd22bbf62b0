"""Undo and redo over whole studies, which are frozen and share their tables."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

Kept = TypeVar("Kept")
_MOST_STEPS = 200


class Moment(NamedTuple, Generic[Kept]):
    study: Kept
    place: int
    """The finding or model that was in view, so that an undone change is seen."""


class History(Generic[Kept]):
    def __init__(self) -> None:
        self.past: list[Moment[Kept]] = []
        self.future: list[Moment[Kept]] = []
        self._in_drag = False

    def record(self, before: Moment[Kept], *, dragging: bool = False) -> None:
        """Keep this moment to undo to. All the moves of one drag are one step."""
        if not (dragging and self._in_drag):
            self.past = [*self.past[-_MOST_STEPS:], before]
        self.future, self._in_drag = [], dragging

    def rewrite(self, change: Callable[[Kept], Kept]) -> None:
        """Change every moment, for a fact that no undo can take back."""
        self.past, self.future = (
            [Moment(change(each.study), each.place) for each in moments] for moments in (self.past, self.future)
        )

    def end_drag(self) -> None:
        self._in_drag = False

    def step(self, now: Moment[Kept], *, back: bool) -> Moment[Kept]:
        taken_from, left_in = (self.past, self.future) if back else (self.future, self.past)
        self._in_drag = False
        if not taken_from:
            return now
        left_in.append(now)
        return taken_from.pop()
