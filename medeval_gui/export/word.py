"""The report as a Word file, from the blocks that the PDF has. It is made in memory, so no file is left."""

import io
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import assert_never

from docx.document import Document as WordFile
from docx.shared import Emu, Mm
from docx.text.paragraph import Paragraph as WordParagraph

from medeval_gui.export.figures import figure_bytes
from medeval_gui.export.pdf import now
from medeval_gui.export.word_grids import Grid, grid_of
from medeval_gui.export.word_styles import TEXT_HEIGHT, TEXT_WIDTH, blank_file
from medeval_gui.export.word_tables import add_table
from medeval_gui.export.word_text import element, writable, write, write_field
from medeval_gui.present.blocks import (
    Block,
    Bullets,
    Document,
    Facts,
    Heading,
    IntervalTable,
    Masthead,
    Matrix,
    Note,
    NoticeBox,
    OnePage,
    Paragraph,
    Picture,
    References,
    Scorecard,
    SideBySide,
    Signatures,
    Terms,
    TextTable,
)
from medeval_gui.present.figures.distribution import Views
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Progress, no_progress
from medeval_gui.report.document import report
from medeval_gui.study.raters import Reportable

_CAPTIONS = {"Table": later("Table {number}."), "Figure": later("Figure {number}.")}
"""By the name of the sequence in which Word counts them."""
_TALLEST_FIGURE = TEXT_HEIGHT - 35  # mm, which leaves room for a heading and the caption


def docx_bytes(
    subject: Reportable, say: Wording, views: Views | None = None, progress: Progress = no_progress, *, dpi: int = 300
) -> bytes:
    made = now()
    return word_file(report(subject, say, made, views), made, progress, dpi=dpi)


def word_file(content: Document, made: datetime, progress: Progress = no_progress, *, dpi: int = 300) -> bytes:
    file, written = blank_file(content, made), io.BytesIO()
    body = _Body(file, content, dpi)
    blocks = _with_headings(content.blocks)
    for done, block in enumerate(blocks):
        progress(done / len(blocks))
        body.add(block)
    body.close()
    file.save(written)
    return written.getvalue()


def _with_headings(blocks: Sequence[Block]) -> list[Block]:
    """Return them with a heading before a section that opens with figures, whose own headings become captions."""
    headed: list[Block] = []
    for block in blocks:
        match block:
            case SideBySide(columns=[[Heading() as heading, Picture(), Note()], *_]):
                headed += [] if headed and isinstance(headed[-1], Heading) else [heading]
        headed.append(block)
    return headed


class _Body:
    def __init__(self, file: WordFile, content: Document, dpi: int) -> None:
        self._file, self._say, self._figures, self._dpi = file, Wording(content.language), content.figures, dpi
        self._has_captions = not content.is_one_page
        self._captions = Counter[str]()
        self._has_title, self._heading_style, self._heading = False, "Heading 1", ""
        self._is_empty, self._follows_table, self._turns_page = True, False, False

    def add(self, block: Block) -> None:
        match block:
            case OnePage():
                self._turns_page = True  # but not after it: it may run on, and leave the next page all but empty
                self._add_all(block.blocks)
            case SideBySide(columns=[[Note(), Picture()], *_]):
                self._small_figures(block.columns)
            case SideBySide():
                for column in block.columns:
                    self._add_column(column)
            case Masthead():
                self._paragraph("Heading 1" if self._has_title else "Title", block.text)
                self._paragraph("Subtitle", block.under)
                self._heading_style = "Heading 2" if self._has_title else "Heading 1"
                self._has_title, self._heading = True, block.text
            case Heading():
                self._heading_style = "Heading 1" if block.is_of_the_whole else self._heading_style
                self._paragraph(self._heading_style, block.text)
                self._heading = block.text
            case Paragraph():
                if block.text:
                    self._paragraph("Body Text", block.text).paragraph_format.keep_with_next = block.leads or None
            case Note():
                if block.text:
                    self._hold_last_row()
                    self._paragraph("Note", block.text)
            case Bullets():
                for item in block.items:
                    self._paragraph("List Bullet", item)
            case References():
                for item in block.items:
                    self._paragraph("Bibliography", item)
            case NoticeBox():
                self._part_from_table()
                for text, is_serious in block.items:
                    write(self._paragraph("Notice"), text, strong=is_serious)
            case Terms():
                for term, meaning in block.rows:
                    self._paragraph("Term", term)
                    self._paragraph("Meaning", meaning)
            case Picture():
                self._figure(block, self._heading)
            case TextTable() | Scorecard():
                self._table(grid_of(block), block.caption or self._heading)
            case Matrix() | IntervalTable():
                self._table(grid_of(block), self._heading)
            case Facts() | Signatures():
                self._table(grid_of(block))
            case _:
                assert_never(block)

    def close(self) -> None:
        """End with a paragraph, as Word does. Its own would be of full height, and could start an empty page."""
        self._turns_page = False
        self._part_from_table()

    def _add_all(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            self.add(block)

    def _add_column(self, column: Sequence[Block]) -> None:
        """Add it at full width. The heading of a lone figure or table becomes its caption."""
        match column:
            case [Heading(title), Picture() as picture, Note(legend)]:
                self._figure(picture, title, legend)
            case [Heading(title), Picture() as picture]:
                self._figure(picture, self._say.named(self._heading, title) if self._heading else title)
            case [Heading(title), Matrix() | IntervalTable() as table]:
                self._table(grid_of(table), title)
            case _:
                self._add_all(column)

    def _paragraph(self, style: str, text: str = "") -> WordParagraph:
        """Return a new paragraph. It turns the page itself, since a break of its own could leave a page empty."""
        paragraph = self._file.add_paragraph(style=style)
        if self._turns_page and not self._is_empty:
            paragraph.paragraph_format.page_break_before = True
        self._is_empty = self._follows_table = self._turns_page = False
        write(paragraph, text)
        return paragraph

    def _hold_last_row(self) -> None:
        """Keep the end of a table on one page with the paragraph after it."""
        for cell in self._file.tables[-1].rows[-1].cells if self._follows_table else ():
            for paragraph in cell.paragraphs:
                paragraph.paragraph_format.keep_with_next = True

    def _part_from_table(self) -> None:
        if self._follows_table:
            self._paragraph("Table Gap")

    def _caption(self, sequence: str, title: str, legend: str = "") -> WordParagraph:
        self._captions[sequence] += 1
        before, _, after = self._say(_CAPTIONS[sequence], number="#").partition("#")
        caption = self._paragraph("Caption")
        write(caption, before)
        write_field(caption, f"SEQ {sequence} \\* ARABIC", str(self._captions[sequence]))
        write(caption, f"{after} {title}".rstrip())
        if legend:
            stop = "。" if self._say.language == "zh-TW" else ". "
            write(caption, stop)
            caption.add_run(writable(legend)).bold = False
        return caption

    def _table(self, grid: Grid, title: str | None = None) -> None:
        if not (grid.head or grid.rows):
            return
        if title is not None and self._has_captions:
            self._caption("Table", title).paragraph_format.keep_with_next = True
        elif self._follows_table or self._turns_page:  # Word joins tables that touch
            self._paragraph("Table Gap")
        add_table(self._file, grid)
        self._is_empty, self._follows_table = False, True

    def _figure(self, picture: Picture, title: str, legend: str = "") -> None:
        self._picture(self._paragraph("Figure"), picture, TEXT_WIDTH)
        self._caption("Figure", title, legend)

    def _small_figures(self, columns: Sequence[Sequence[Block]]) -> None:
        """Add them abreast, each under its name, in a row of a table without lines."""
        self._part_from_table()
        (row,) = self._file.add_table(1, len(columns)).rows
        row._tr.get_or_add_trPr().append(element("cantSplit"))
        for cell, column in zip(row.cells, columns, strict=True):
            match column:
                case [Note(name), Picture() as picture]:
                    cell.paragraphs[0].style = "Table Small"
                    write(cell.paragraphs[0], name)
                    self._picture(cell.add_paragraph(style="Table Text"), picture, TEXT_WIDTH / len(columns) - 4)
        self._is_empty, self._follows_table = False, True

    def _picture(self, paragraph: WordParagraph, picture: Picture, widest: float) -> None:
        shape = paragraph.add_run().add_picture(io.BytesIO(figure_bytes(picture, "png", self._dpi, self._figures)))
        factor = min(1, Mm(widest) / shape.width, Mm(_TALLEST_FIGURE) / shape.height)
        shape.width, shape.height = Emu(round(shape.width * factor)), Emu(round(shape.height * factor))
        shape._inline.attrib.update(dict.fromkeys(("distT", "distB", "distL", "distR"), "0"))  # or LibreOffice indents
        shape._inline.docPr.set("descr", writable(picture.figure.description))
