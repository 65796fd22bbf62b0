"""The parts of a section, as plain data. `resources/report.typ` sets them on paper, and `BlockView` on screen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from medeval_gui.present.figures.figure import Figure
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice, Severity
from medeval_gui.stats.estimate import Bounded
from medeval_gui.study.cases import Listing
from medeval_gui.study.report_settings import FigureStyle


@dataclass(frozen=True)
class Heading:
    text: str
    is_of_the_whole: bool = False
    """Its section is no part of the finding's or the model's pages before it."""


@dataclass(frozen=True)
class Paragraph:
    text: str
    leads: bool = False
    """It stays on one page with the block after it."""


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class NoticeBox:
    items: Sequence[tuple[str, bool]]
    """Each line, and whether it is serious."""


class CaseCount(str):
    """A cell that counts cases. On screen, a click on it lists them."""

    __slots__ = ("listing",)
    listing: Listing

    def __new__(cls, text: str, listing: Listing) -> Self:
        made = super().__new__(cls, text)
        made.listing = listing
        return made


@dataclass(frozen=True)
class TextTable:
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    """A lone cell heads the rows after it."""
    align: str
    """l or r for each column, and a capital for one that takes the spare width."""
    caption: str = ""
    """For Word, where the heading above it would not do."""


@dataclass(frozen=True)
class Card:
    """One model's row in the answer."""

    cells: Sequence[tuple[str, str]]
    """Each has what is read first, and a smaller line beneath it. The first is the model's name."""
    remarks: Sequence[tuple[str, str]]
    """Each has a name and its text, and runs across the row."""


@dataclass(frozen=True)
class Scorecard:
    head: Sequence[str]
    cards: Sequence[Card]
    caption: str


@dataclass(frozen=True)
class Picture:
    name: str
    """For its file."""
    figure: Figure
    size: tuple[float, float]
    """In mm."""


@dataclass(frozen=True)
class SideBySide:
    widths: Sequence[float]
    columns: Sequence[Sequence["Block"]]


@dataclass(frozen=True)
class OnePage:
    """It stands alone, and is set smaller where it would not fit."""

    blocks: Sequence["Block"]
    least_scale: float = 0.75
    """Where that is not enough, it runs on at full size."""


@dataclass(frozen=True)
class Masthead:
    text: str
    under: str


@dataclass(frozen=True)
class Matrix:
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Mapping[str, tuple[str, str, str, str]]
    """The count, name, fill and ink of `tp`, `fn`, `fp` and `tn`."""
    margins: Mapping[str, tuple[str, str, str]]
    """The name, value and fraction of each measure at its edges."""


@dataclass(frozen=True)
class IntervalTable:
    head: Sequence[str]
    rows: Sequence[tuple[str, str, str, str, Bounded | None, bool]]
    """A measure's name, value, interval, fraction and bar, and whether it is played down."""


Fact = tuple[str, str | Sequence[str]]
"""A name, with one line or several."""


@dataclass(frozen=True)
class Facts:
    rows: Sequence[Fact]


@dataclass(frozen=True)
class Terms:
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class References:
    items: Sequence[str]


@dataclass(frozen=True)
class Signatures:
    roles: Sequence[str]
    lines: Sequence[str]


PaperBlock = OnePage | Masthead | Matrix | IntervalTable | Facts | Terms | References | Signatures
"""Those of the report's own pages. No analysis's section has one."""
Block = Heading | Paragraph | Note | Bullets | NoticeBox | TextTable | Scorecard | Picture | SideBySide | PaperBlock


@dataclass(frozen=True)
class Document:
    title: str
    footer: str
    language: str
    blocks: Sequence[Block]
    figures: FigureStyle = field(default_factory=FigureStyle)
    is_one_page: bool = False
    """Word cannot shrink a page to fit, so it is then set close, and its tables go without captions."""


def figure_column(title: str, drawn: Figure, size: tuple[float, float], caption: str) -> list[Block]:
    return [Heading(title), Picture(title, drawn, size), Note(caption)]


def notice_box(notices: Sequence[Notice], say: Wording) -> list[Block]:
    """Return a box of these notices, or nothing where there are none."""
    items = [(notice_text(notice, say), notice.severity is Severity.SERIOUS) for notice in notices]
    return [NoticeBox(items)] if items else []


def pictures_in(blocks: Sequence[Block]) -> Iterator[Picture]:
    for block in blocks:
        match block:
            case Picture():
                yield block
            case OnePage():
                yield from pictures_in(block.blocks)
            case SideBySide():
                yield from pictures_in([inner for column in block.columns for inner in column])


def with_pictures_of(name: str, blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks with this name before that of each picture, so that their files can be told apart."""

    def renamed(block: Block) -> Block:
        match block:
            case Picture():
                return replace(block, name=f"{name} {block.name}")
            case OnePage():
                return replace(block, blocks=with_pictures_of(name, block.blocks))
            case SideBySide():
                return SideBySide(block.widths, [with_pictures_of(name, column) for column in block.columns])
        return block

    return list(map(renamed, blocks))
