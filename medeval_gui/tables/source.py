"""What identifies a file that was read."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """What identifies a file and how it was read. Its folder is never reported."""

    name: str
    sha256: str
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    header_row: int | None = None
    """0 where the table has none."""
    short_rows: tuple[int, ...] = ()
    """The first few that have fewer cells than their neighbours."""
    path: Path | None = field(default=None, repr=False)
    """`None` for pasted cells."""
    member: str | None = field(default=None, repr=False)
    """Its entry, where the path is that of a zip."""
    separator: str | None = None
    """Where it is known beforehand."""
    hidden_rows: int = 0
    """How many of its filled rows the workbook hides."""
    hidden_sheets: tuple[str, ...] = ()
    """Those of `sheets` that the workbook hides."""
    uncalculated: tuple[str, ...] = ()
    """The columns with formulas that were never calculated, whose cells are empty."""
    row_names: bool = False
    """The header was one name short, and the first column was taken for the names of the rows."""
    passed_over: int = field(default=0, compare=False)
    """Where it came as one of a folder's files: those of its format in the subfolders, which were not read."""
    monitoring: Path | None = field(default=None, repr=False)
    """The monitoring study that these cases were taken from for a review. They have no file of their own."""
