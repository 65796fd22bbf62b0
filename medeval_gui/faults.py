"""Describing a fault of the program without describing any patient."""

import traceback
from pathlib import PurePath

from medeval_gui import __version__


def describe_fault(error: BaseException) -> str:
    """Return its type and where it arose, but not its message, which can quote a cell or a file name."""
    frames = traceback.extract_tb(error.__traceback__)
    places = (f"  {'/'.join(PurePath(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}" for frame in frames)
    return "\n".join([f"{type(error).__name__} in MedEval {__version__}", *places])
