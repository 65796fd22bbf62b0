"""Undo and redo over whole studies, which are frozen and share their tables."""

from medeval_gui.study.study import Study

_MOST_STEPS = 200


class History:
    def __init__(self) -> None:
        self.past: list[Study] = []
        self.future: list[Study] = []
        self._in_drag = False

    def record(self, before: Study, *, dragging: bool = False) -> None:
        """All the moves of one drag are one step."""
        if not (dragging and self._in_drag):
            self.past = [*self.past[-_MOST_STEPS:], before]
        self.future, self._in_drag = [], dragging

    def end_drag(self) -> None:
        self._in_drag = False

    def step(self, now: Study, *, back: bool) -> Study:
        taken_from, left_in = (self.past, self.future) if back else (self.future, self.past)
        self._in_drag = False
        if not taken_from:
            return now
        left_in.append(now)
        return taken_from.pop()
