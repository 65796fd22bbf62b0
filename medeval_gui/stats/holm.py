"""p-values adjusted for being several: Holm S (1979), Scand J Stat 6:65-70."""

from collections.abc import Sequence


def holm(values: Sequence[float | None]) -> list[float | None]:
    """Return the adjusted p-values. A test that could not be made is `None`, and does not count."""
    made = sorted((p, index) for index, p in enumerate(values) if p is not None)
    adjusted: list[float | None] = [None] * len(values)
    highest = 0.0
    for rank, (p, index) in enumerate(made):
        adjusted[index] = highest = min(max(highest, p * (len(made) - rank)), 1.0)
    return adjusted
