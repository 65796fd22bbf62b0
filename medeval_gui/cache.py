"""The one cache: what a computation gave, under that computation and its frozen arguments.

A cache belongs to the value that its entries come from, and ends with it. Any thread may ask.
"""

import weakref
from collections.abc import Callable, Collection
from typing import Any, TypeVar, TypeVarTuple

from medeval_gui.problems import Progress, no_progress

Arguments = TypeVarTuple("Arguments")
Computed = TypeVar("Computed")


class Cache:
    def __init__(self) -> None:
        self._entries: dict[Callable[..., Any], dict[tuple[Any, ...], Any]] = {}

    def get(
        self,
        compute: Callable[[*Arguments, Progress], Computed],
        *arguments: *Arguments,
        progress: Progress = no_progress,
        most: int = 8,
    ) -> Computed:
        """Return `compute(*arguments, progress)`. Of each computation, the latest `most` outcomes are kept.

        `progress` is called before any work, so a caller can learn whether there is any.
        """
        entries = self._entries.setdefault(compute, {})
        outcome: Computed | None = entries.get(key := _key(arguments))
        if outcome is None:
            progress(0.0)
            outcome = entries.setdefault(key, compute(*arguments, progress))
            for older in list(entries)[:-most]:
                entries.pop(older, None)
        return outcome

    def keep(self, compute: Callable[..., Computed], *arguments: object, outcome: Computed) -> None:
        """Note what this computation gives for these arguments, where that is already known."""
        self._entries.setdefault(compute, {}).setdefault(_key(arguments), outcome)

    def ready(self, compute: Callable[[*Arguments, Progress], Computed], *arguments: *Arguments) -> Computed | None:
        """Return the outcome if it is kept, and compute nothing."""
        return self._entries.get(compute, {}).get(_key(arguments))

    def keep_only(self, compute: Callable[..., Any], wanted: Collection[tuple[Any, ...]]) -> None:
        """Forget this computation's outcomes for all other arguments."""
        entries = self._entries.get(compute, {})
        for arguments in set(entries) - set(map(_key, wanted)):
            entries.pop(arguments, None)


def _key(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return the arguments, those that own a cache held weakly: in a cycle, their large arrays would linger."""
    return tuple(weakref.ref(each) if hasattr(each, "cache") else each for each in arguments)
