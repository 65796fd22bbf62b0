"""The confusion matrix."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Counts:
    tp: int
    fn: int
    fp: int
    tn: int

    @property
    def diseased(self) -> int:
        return self.tp + self.fn

    @property
    def healthy(self) -> int:
        return self.fp + self.tn

    @property
    def total(self) -> int:
        return self.diseased + self.healthy

    @property
    def missing_class(self) -> str | None:
        """The note for what needs both classes, where one of them is empty."""
        return "no_diseased" if not self.diseased else "no_healthy" if not self.healthy else None
