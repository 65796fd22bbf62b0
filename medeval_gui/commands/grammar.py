"""The command line's grammar, made from the options as they are declared."""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from medeval_gui.commands.table_options import JoinOptions
from medeval_gui.options import Option, flag, options_of, read_options


def add_options(parser: argparse.ArgumentParser, options: Iterable[Option]) -> None:
    for each in options:
        if each.kind is JoinOptions:
            for part in options_of(JoinOptions):
                name = {"table": "--join", "on": "--on"}.get(part.name, flag(f"join_{part.name}"))
                parser.add_argument(name, dest="join", action=_JoinPart, const=part.name, **_taking_a_value(part))
        elif each.kind is bool:
            parser.add_argument(flag(each.name), action="store_true", help=each.purpose)
        else:
            parser.add_argument(flag(each.name), action="append" if each.repeats else "store", **_taking_a_value(each))


def _taking_a_value(option: Option) -> dict[str, Any]:
    kind = option.kind if option.kind in (int, Path) else str
    return {"type": kind, "metavar": option.metavar or "|".join(option.words), "help": option.purpose}


class _JoinPart(argparse.Action):
    """Gathers each --join with the options that follow it."""

    def __call__(
        self, parser: argparse.ArgumentParser, parsed: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        joins = parsed.join = parsed.join or []
        if self.const == "table":
            joins.append(read_options(JoinOptions, {}))
        if not joins or getattr(joins[-1], self.const) is not None:
            parser.error(f"{flag} must follow the --join that it belongs to")
        joins[-1] = replace(joins[-1], **{self.const: value})
