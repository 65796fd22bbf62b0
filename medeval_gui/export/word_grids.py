"""What stands in each cell of a table in Word. Every kind of table becomes one `Grid`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from medeval_gui.export.word_styles import LINED, THREE_RULES, UNRULED
from medeval_gui.present.blocks import Facts, IntervalTable, Matrix, Scorecard, Signatures, TextTable
from medeval_gui.present.figures import colours


@dataclass(frozen=True)
class Cell:
    text: str = ""
    under: str = ""
    """A smaller line."""
    strong: bool = False
    fill: str | None = None


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    """The last runs across the columns that are left."""
    leads: bool = False
    """It stays on one page with the next."""
    room_to_sign: bool = False


@dataclass(frozen=True)
class Grid:
    head: Sequence[str]
    rows: Sequence[Row]
    align: str
    """As for a `TextTable`, with c for the centre."""
    style: str = THREE_RULES


def grid_of(block: TextTable | Scorecard | Matrix | IntervalTable | Facts | Signatures) -> Grid:
    match block:
        case TextTable():
            return _text_grid(block)
        case Scorecard():
            return _scorecard_grid(block)
        case Matrix():
            return _matrix_grid(block)
        case IntervalTable():
            return _interval_grid(block)
        case Facts():
            return _facts_grid(block)
        case Signatures():
            return _signature_grid(block)
    assert_never(block)


def _text_grid(table: TextTable) -> Grid:
    def row(cells: Sequence[str]) -> Row:
        if len(cells) == 1 < len(table.align):
            return Row([Cell(cells[0], strong=True, fill=colours.SHADE)], leads=True)
        return Row([Cell(text) for text in cells])

    return Grid(table.head, list(map(row, table.rows)), table.align)


def _scorecard_grid(scorecard: Scorecard) -> Grid:
    rows: list[Row] = []
    for card in scorecard.cards:
        own = [[Cell(first, under, strong=True, fill=colours.SHADE) for first, under in card.cells]]
        own += ([Cell(name), Cell(text)] for name, text in card.remarks)
        rows += (Row(cells, leads=cells is not own[-1]) for cells in own)
    return Grid(scorecard.head, rows, "L" * len(scorecard.head))


def _matrix_grid(matrix: Matrix) -> Grid:
    def count(key: str) -> Cell:
        return Cell(*matrix.cells[key][:2], strong=True, fill=colours.SHADE)

    def margin(key: str) -> Cell:
        name, value, fraction = matrix.margins.get(key, ("", "", ""))
        return Cell(f"{name} {value}".strip(), fraction)

    rows = [
        Row([Cell(matrix.rows[0]), count("tp"), count("fn"), margin("sensitivity")]),
        Row([Cell(matrix.rows[1]), count("fp"), count("tn"), margin("specificity")]),
    ]
    if matrix.margins.keys() & {"ppv", "npv"}:
        rows.append(Row([Cell(), margin("ppv"), margin("npv"), Cell()]))
    return Grid(["", *matrix.columns, ""], rows, "lccc")


def _interval_grid(table: IntervalTable) -> Grid:
    """Return it without the bars, which only repeat the numbers."""
    rows = [
        Row([Cell(name), Cell(f"{value} {interval}".strip()), Cell(fraction)])
        for name, value, interval, fraction, *_ in table.rows
    ]
    return Grid(table.head, rows, "llr")


def _facts_grid(facts: Facts) -> Grid:
    rows = [Row([Cell(name), Cell(told if isinstance(told, str) else "\n".join(told))]) for name, told in facts.rows]
    return Grid((), rows, "lL", LINED)


def _signature_grid(signatures: Signatures) -> Grid:
    count = len(signatures.roles)
    lines = (Row([Cell(line)] * count, room_to_sign=True) for line in signatures.lines)
    return Grid((), [Row([Cell(role, strong=True) for role in signatures.roles]), *lines], "L" * count, UNRULED)
