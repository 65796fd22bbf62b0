"""Names that stay distinct when they are shortened."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

Measure = Callable[[str], float]
"""The width of a text, in any unit."""
_WORD = re.compile(r"[^\W_]+")
_LETTERS_AROUND_A_DIFFERENCE = 7


class Name(str):
    """Text that knows the names that it stands among, so that whoever shortens it can keep it apart from them."""

    __slots__ = ("among",)
    among: tuple[str, ...]


def named(text: str, among: Iterable[str]) -> Name:
    """Return the text as one of these names."""
    name = Name(text)
    name.among = tuple(among)
    return name


def each_named(texts: Iterable[str]) -> list[Name]:
    """Return each text as one among them all."""
    among = tuple(texts)
    return [named(text, among) for text in among]


def abbreviation(text: str, width: float, measure: Measure = len) -> str:
    """Return the text, cut to the width. A `Name` keeps the words in which it differs from the others."""
    if measure(text) <= width:
        return str(text)
    if not isinstance(text, Name):
        return _start(text, width, measure)
    names = text.among if text in text.among else (*text.among, text)
    return _abbreviations(names, width, measure)[text]


@lru_cache(maxsize=64)
def _abbreviations(among: tuple[str, ...], width: float, measure: Measure) -> dict[str, str]:
    """Return a different short form for each name: its start, else its differences, else its start and its number."""
    names = list(dict.fromkeys(among))
    short = {name: _start(name, width, measure) for name in names}

    def ambiguous() -> list[str]:
        uses = Counter(short.values())
        return [name for name in names if uses[short[name]] > 1 and short[name] != name]

    for name in ambiguous():
        short[name] = differences(name, names, width, measure)
    for name in ambiguous():
        number = f" #{names.index(name) + 1}"
        short[name] = _start(name, width - measure(number), measure) + number
    return short


def _start(text: str, width: float, measure: Measure) -> str:
    """Return as much of the text's start as fits."""
    return _most_that_fit(text, range(len(text)), width, measure)


def differences(name: str, names: Iterable[str], width: float, measure: Measure) -> str:
    """Return the words in which the name first parts from each of the others, and then as much of its start as fits."""
    forks = {0} | {_fork(name, other) for other in names if other != name}
    distances = dict.fromkeys(forks, 0)
    for word in _WORD.finditer(name):
        for fork in (fork for fork in forks if word.start() - 1 <= fork < word.end()):
            for place in range(*word.span()):
                if abs(place - fork) <= _LETTERS_AROUND_A_DIFFERENCE:
                    distances[place] = min(abs(place - fork), distances.get(place, len(name)))
    telling = sorted(distances, key=lambda place: (distances[place], -place))
    return _most_that_fit(name, dict.fromkeys([*telling, *range(len(name))]), width, measure)


def _fork(name: str, other: str) -> int:
    """Return the place of the first letter that differs, or of the name's last."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((place for place, (own, its) in pairs if own != its), min(len(name) - 1, len(other)))


def _most_that_fit(text: str, places: Iterable[int], width: float, measure: Measure) -> str:
    """Return the letters at these places, taken in turn while they fit, with an ellipsis for each gap."""
    if measure(text) <= width:
        return str(text)
    wanted = list(places)

    def shown(count: int) -> str:
        kept = set(wanted[:count])
        after_gaps = ("…" * (place > 0 and place - 1 not in kept) + text[place] for place in sorted(kept))
        return "".join(after_gaps) + "…" * (len(text) - 1 not in kept)

    return shown(max(bisect_right(range(len(wanted)), width, key=lambda count: measure(shown(count))) - 1, 0))
