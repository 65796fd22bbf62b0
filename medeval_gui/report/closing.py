"""The methods and the record with which the report of a reader study, or of several classes, ends."""

from collections.abc import Sequence
from datetime import datetime

from medeval_gui import __version__
from medeval_gui.present.blocks import Block, Fact, Facts, Heading, Paragraph, References, Terms
from medeval_gui.present.words.cohort import REASONS
from medeval_gui.present.words.method_texts import Method
from medeval_gui.present.words.notices import notice_reason, notice_text
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.report.preparation import preparation_paragraph
from medeval_gui.report.record import exclusion_table, rows_named
from medeval_gui.tables.cohort import Exclusion
from medeval_gui.tables.table import Table


def stated_methods(stated: Sequence[Method], table: Table, level: float, say: Wording) -> list[Block]:
    """Return how the table was made, these methods in their order, and their sources."""
    cited = [method.source for method in stated if method.source]
    sentences = [
        *(say(each.sentence, source=f"[{cited.index(each.source) + 1}]" if each.source else "") for each in stated),
        say("All intervals are two-sided {level} confidence intervals.", level=level_text(level)),
        say("The analysis was made with MedEval {version}.", version=__version__),
    ]
    texts = filter(None, (preparation_paragraph(table, say), say.sentences(*sentences)))
    return [Heading(say("Methods")), *map(Paragraph, texts), References(cited)]


def repeating_section(
    facts: Sequence[Fact], exclusions: Sequence[Exclusion], table: Table, say: Wording, made: datetime
) -> list[Block]:
    """Return the files and choices, the program and the date, and the rows that were left out."""
    closing = [(say("Program"), f"MedEval {__version__}"), (say("Date"), made.isoformat(" ", "minutes"))]
    left_out = [(say(REASONS[part.reason]), f"{part.count:,}", rows_named(part, table, say)) for part in exclusions]
    return [Heading(say("To repeat this evaluation")), Facts([*facts, *closing]), *exclusion_table(left_out, say)]


def reasons_section(notices: Sequence[Notice], say: Wording) -> list[Block]:
    reasons = [(notice_text(each, say), notice_reason(each, say)) for each in notices]
    return [Heading(say("Why the notices matter")), Terms(reasons)] if reasons else []
