"""What the author says about the study, and the places to sign it."""

from medeval_gui.present.blocks import Block, Facts, Heading, Paragraph, Signatures
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.report_settings import DETAILS, Details

DETAIL_NAMES = {
    "title": later("Title"),
    "author": later("Author"),
    "institution": later("Institution"),
    "model": later("Model and version"),
    "intended_use": later("Intended use"),
    "design": later("Study design"),
    "sites": later("Sites and dates"),
    "reference_standard": later("Reference standard"),
    "limitations": later("Limitations"),
    "conclusion": later("The author's conclusion"),
}
ON_PAGE_ONE = ("title", "author", "institution", "conclusion")


def conclusion_section(details: Details, say: Wording) -> list[Block]:
    paragraphs = [Paragraph(text) for text in details.conclusion.splitlines() if text.strip()]
    return [Heading(say(DETAIL_NAMES["conclusion"])), *paragraphs] if paragraphs else []


def details_section(details: Details, say: Wording) -> list[Block]:
    texts = {say(DETAIL_NAMES[name]): getattr(details, name).strip() for name in DETAILS if name not in ON_PAGE_ONE}
    rows = [(name, text.splitlines()) for name, text in texts.items() if text]
    return [Heading(say("The study, as its author describes it")), Facts(rows)] if rows else []


def signatures_section(say: Wording) -> list[Block]:
    roles = [say("Prepared by"), say("Reviewed by"), say("Approved by")]
    return [Heading(say("Signatures")), Signatures(roles, [say("Name and signature"), say("Date")])]
