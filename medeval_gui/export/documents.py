"""A report that is made from the time of its making, as PDF, Word, its pages' blocks or its figures."""

from collections.abc import Callable
from datetime import datetime

from medeval_gui.present.blocks import Document, Picture, pictures_in
from medeval_gui.problems import Progress, no_progress

Report = Callable[[datetime], Document]


def document_of(report: Report) -> Document:
    from medeval_gui.export.pdf import now

    return report(now())


def pdf_of(report: Report, progress: Progress = no_progress) -> bytes:
    from medeval_gui.export.pdf import now, typeset

    return typeset(report(made := now()), made, progress)


def docx_of(report: Report, progress: Progress = no_progress, *, dpi: int = 300) -> bytes:
    from medeval_gui.export.pdf import now
    from medeval_gui.export.word import word_file

    return word_file(report(made := now()), made, progress, dpi=dpi)


def figures_of(report: Report) -> list[Picture]:
    return list(pictures_in(document_of(report).blocks))
