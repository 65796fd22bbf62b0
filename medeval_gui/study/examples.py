"""The invented tables that ship with the program."""

import hashlib
from functools import cache
from pathlib import Path

from medeval_gui.bundled import resource
from medeval_gui.tables.table import Source

FIFTEEN_PATIENTS = resource("examples", "invented_fifteen_patients.csv")
CHEST_XRAY = resource("examples", "invented_chest_xray.csv")


def is_invented(source: Source) -> bool:
    """By content, so that a copy under another name is still labelled."""
    return source.sha256 in (_digest(FIFTEEN_PATIENTS), _digest(CHEST_XRAY))


@cache
def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
