"""How a file was read, in words."""

from medeval_gui.present.words.wording import Wording
from medeval_gui.tables.source import Source

_ENCODING_NAMES = {"cp950": "Big5", "cp1252": "Windows-1252"}


def encoding_name(encoding: str) -> str:
    return _ENCODING_NAMES.get(encoding, encoding.upper())


def reading_facts(source: Source, say: Wording) -> list[tuple[str, str]]:
    facts = [(say("Sheet"), source.sheet)] if source.sheet else []
    if source.encoding:
        facts.append((say("Text encoding"), encoding_name(source.encoding)))
    if source.header_row is not None:
        header = say("Row {row}", row=str(source.header_row)) if source.header_row else say("(none)")
        facts.append((say("Header"), header))
    if source.hidden_rows:
        facts.append((say("Hidden rows"), f"{source.hidden_rows:,}"))
    return facts


def reading_line(source: Source, say: Wording) -> str:
    return " · ".join(say.named(name, value) for name, value in reading_facts(source, say))
