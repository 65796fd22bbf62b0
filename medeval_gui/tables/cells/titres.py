"""Titres such as `1:160`, which rank by their dilution."""

import re
from collections.abc import Iterator, Mapping

TITRE = re.compile(r"(<=|>=|[<>≤≥≦≧])? ?1 ?: ?([1-9]\d{0,8}|[1-9]\d{0,2}(?:,\d{3}){1,2})")
TIME_OF_DAY = r"^\s*(?:(?:[02-9]|[0-9]{2}):[0-9]{2}|1:0[0-9])\s*$"
"""One that is no titre. Beside it, `1:20` is a time too."""


class TitreNames(Mapping[float, str]):
    """Lists the limits among some titres, and names any whole dilution, since a threshold need not be a score."""

    def __init__(self, limits: Mapping[float, str]) -> None:
        self._limits = limits

    def __getitem__(self, value: float) -> str:
        if value not in self._limits and value >= 1 and float(value).is_integer():
            return f"1:{value:.0f}"
        return self._limits[value]

    def __iter__(self) -> Iterator[float]:
        return iter(self._limits)

    def __len__(self) -> int:
        return len(self._limits)

    def __bool__(self) -> bool:
        return True
