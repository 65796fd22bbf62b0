"""A guard for methods that Qt calls."""

import functools
import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def reporting_faults(override: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Return it guarded: on Python 3.11, PySide6 6.11 crashes when an error of C code leaves an override."""

    @functools.wraps(override)
    def guarded(*arguments: Arguments.args, **named: Arguments.kwargs) -> Returned:
        try:
            return override(*arguments, **named)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return None  # type: ignore[return-value]

    return guarded
