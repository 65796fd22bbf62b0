"""Shows the blocks of a report's section, so that screen and paper say the same."""

import itertools
import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from itertools import pairwise
from typing import Any, TypeVar, assert_type, cast

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QWidget

from medeval_gui.present import blocks
from medeval_gui.present.blocks import Block
from medeval_gui.present.figures import colours
from medeval_gui.study.cases import CaseGroup, Listing
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.widgets.controls import label
from medeval_gui.ui.widgets.layout import column, holding, row

_PIXELS_PER_MM = 4.4
_DIGIT, _MOST_SIZES = re.compile("[1-9]"), 200
_LONG = 2_500
"""Characters of markup, from which a table is slow to lay out."""
_Size = TypeVar("_Size", QSize, int)
_SELECTABLE = Qt.TextInteractionFlag.TextSelectableByMouse
_LINKED = Qt.TextInteractionFlag.LinksAccessibleByMouse | Qt.TextInteractionFlag.LinksAccessibleByKeyboard


class BlockView(QWidget):
    """Widgets are kept while the kinds of blocks stay the same, so it can follow a moving threshold."""

    cases_wanted = Signal(object)
    """The `Listing` of a count that was clicked."""

    def __init__(self) -> None:
        super().__init__()
        self._kinds: list[tuple[type, int]] = []
        self._parts: list[QWidget] = []
        self._layout = column(None, spacing=8)
        self.setLayout(self._layout)

    def show_blocks(self, section: Sequence[Block]) -> None:
        section = [block for block in section if block != blocks.Bullets([])]
        kinds = [(type(block), len(block.columns) if isinstance(block, blocks.SideBySide) else 0) for block in section]
        same = len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], zip(kinds, self._kinds, strict=False))))
        for part in self._parts[same:]:
            part.hide()
            self._layout.removeWidget(part)
            part.deleteLater()
        self._kinds, self._parts[same:] = kinds, map(_widget, section[same:])
        for index in range(same, len(section)):
            self._layout.insertWidget(index, part := self._parts[index])
            if isinstance(part, QLabel):
                part.linkActivated.connect(self._list_cases)
        for part, block in zip(self._parts, section, strict=True):
            _fill(part, block)

    def _list_cases(self, link: str) -> None:
        group, model = link.split()
        self.cases_wanted.emit(Listing(CaseGroup(group), model=int(model)))


class _Figure(FigureView):
    """As high as on paper. A square one shrinks with its column."""

    def show_picture(self, picture: blocks.Picture) -> None:
        self._height, self._is_square = round(picture.size[1] * _PIXELS_PER_MM), picture.figure.is_square
        self.setAccessibleName(picture.name)
        self.show_figure(picture.figure)
        self.updateGeometry()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return min(self._height, width) if self._is_square else self._height


class _Text(QLabel):
    """It remembers its sizes for texts that differ only in digits, which are equally wide.

    Qt lays a table out half a dozen times to find them, and a drag changes little else.
    """

    def __init__(self) -> None:
        super().__init__()
        self._shape, self._is_long = "", False
        self._sizes: dict[tuple[str, object], Any] = {}

    def setText(self, text: str) -> None:
        self._shape = _DIGIT.sub("0", text)
        self._is_long = len(text) > _LONG and self.textFormat() is Qt.TextFormat.RichText
        super().setText(text)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() if self._is_long else self._remembered("usual", super().sizeHint)

    def minimumSizeHint(self) -> QSize:
        if self._is_long:  # its height follows from the width that it gets
            return QSize(self._size_at(0).width(), self.fontMetrics().height())
        return self._remembered("least", super().minimumSizeHint)

    def heightForWidth(self, width: int) -> int:
        if view := self.parentWidget():  # Qt also asks for widths that it cannot get
            width = min(width, view.maximumWidth())
        if self._is_long:
            return self._size_at(width if width > self._size_at(0).width() else 0).height()
        return self._remembered(width, partial(super().heightForWidth, width))

    def _size_at(self, width: int) -> QSize:
        """Return that of a long table, from one layout where a label takes several. At 0 it is at its narrowest."""

        def laid_out() -> QSize:
            document = QTextDocument()
            document.setDefaultFont(self.font())
            document.setDocumentMargin(0)
            document.setHtml(self.text())
            document.setTextWidth(width)
            return QSize(math.ceil(document.size().width()), math.ceil(document.size().height()))

        return self._remembered(width, laid_out)

    def _remembered(self, which: object, find: Callable[[], _Size]) -> _Size:
        if (key := (self._shape, which)) not in self._sizes:
            self._sizes = self._sizes if len(self._sizes) < _MOST_SIZES else {}
            self._sizes[key] = find()
        return cast(_Size, self._sizes[key])


def _widget(block: Block) -> QWidget:
    if isinstance(block, blocks.Picture):
        view = _Figure()
        view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return view
    if isinstance(block, blocks.SideBySide):
        return holding(row(*((BlockView(), round(width)) for width in block.widths), spacing=20))
    small, bold = isinstance(block, blocks.Note), isinstance(block, blocks.Heading)
    ink, size = (colours.MUTED, 12) if small else (colours.INK, 13 + bold)
    text = label(ink=ink, size=size, bold=bold, wrap=True, kind=_Text)
    text.setTextInteractionFlags(_SELECTABLE)
    if not isinstance(block, blocks.Heading | blocks.Paragraph | blocks.Note):
        text.setTextFormat(Qt.TextFormat.RichText)
    if isinstance(block, blocks.Bullets | blocks.NoticeBox):
        text.setMinimumHeight(1)  # Qt's own is that of a far narrower list, which leaves a blank to scroll into
    return text


def _fill(part: Any, block: Block) -> None:
    """Show the block in the widget that was made for its kind."""
    match block:
        case blocks.Picture():
            part.show_picture(block)
        case blocks.SideBySide():
            views = part.findChildren(BlockView, options=Qt.FindChildOption.FindDirectChildrenOnly)
            for view, section in zip(views, block.columns, strict=True):
                view.show_blocks(section)
        case blocks.Heading() | blocks.Paragraph() | blocks.Note():
            part.setText(block.text)
        case blocks.Bullets():
            part.setText(_list(block.items, colours.PAPER))
        case blocks.NoticeBox():
            part.setText(_list([text for text, _ in block.items], colours.NOTICE))
        case blocks.TextTable():
            has_links = any(isinstance(text, blocks.CaseCount) for texts in block.rows for text in texts)
            part.setTextInteractionFlags(_SELECTABLE | _LINKED if has_links else _SELECTABLE)
            part.setText(_table(block))
        case blocks.Scorecard():
            part.setText(_scorecard(block))
        case _:
            assert_type(block, blocks.PaperBlock)


def _list(items: Sequence[str], fill: str) -> str:
    rows = "".join(f"<tr><td>•</td><td width='100%'>{escape(item)}</td></tr>" for item in items)
    return f"<table width='100%' cellspacing='0' cellpadding='3' bgcolor='{fill}'>{rows}</table>"


def _cell(text: str) -> str:
    if not isinstance(text, blocks.CaseCount):
        return escape(text)
    return f"<a href='{text.listing.group} {text.listing.model}' style='color: {colours.ACCENT}'>{escape(text)}</a>"


def _table(block: blocks.TextTable) -> str:
    gaps = [22 if pair == ("r", "l") else 7 for pair in pairwise("l" + block.align.lower())]  # they would touch

    def cells(texts: Sequence[str], style: str) -> str:
        if len(texts) == 1:
            return f"<tr><td colspan='{len(block.head)}' bgcolor='{colours.SHADE}'><b>{escape(texts[0])}</b></td></tr>"
        sides = ("right" if side in "rR" else "left" for side in block.align)
        row = "".join(
            f"<td align='{side}' style='padding: 3px 7px 3px {gap}px; {style}'>{_cell(text)}</td>"
            for side, gap, text in zip(sides, gaps, texts, strict=True)
        )
        return f"<tr>{row}</tr>"

    head = cells(block.head, f"color: {colours.MUTED}; font-size: 12px; border-bottom: 1px solid {colours.MUTED}")
    body = "".join(cells(texts, f"border-bottom: 1px solid {colours.SHADE}") for texts in block.rows)
    return f"<table width='100%' cellpadding='3' style='border-collapse: collapse'>{head}{body}</table>"


def _scorecard(block: blocks.Scorecard) -> str:
    small, ruled = f"color: {colours.MUTED}; font-size: 12px", f"padding: 5px 7px; background: {colours.SHADE}"
    rows = [
        "".join(f"<td valign='bottom' style='padding: 3px 7px; {small}'>{escape(name)}</td>" for name in block.head)
    ]
    for card in block.cards:
        texts = (
            f"<b>{escape(first)}</b><br><span style='{small}'>{escape(under)}</span>" for first, under in card.cells
        )
        rows.append("".join(f"<td style='{ruled}'>{text}</td>" for text in texts))
        rows += (
            f"<td style='padding: 2px 7px; {small}'>{escape(name)}</td>"
            f"<td colspan='{len(block.head) - 1}' style='padding: 2px 7px'>{escape(text)}</td>"
            for name, text in card.remarks
        )
        rows.append("<td style='font-size: 4px'></td>")
    return f"<table width='100%' cellspacing='0'>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
