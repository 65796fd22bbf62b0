"""What the author says about the study, and the places to sign it."""

from medeval_gui.present.blocks import Block, Facts, Heading, Signatures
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
}


def details_section(details: Details, say: Wording) -> list[Block]:
    texts = {say(DETAIL_NAMES[name]): getattr(details, name).strip() for name in DETAILS[3:]}
    rows = [(name, text.splitlines()) for name, text in texts.items() if text]
    return [Heading(say("The study, as its author describes it")), Facts(rows)] if rows else []


def signatures_section(say: Wording) -> list[Block]:
    roles = [say("Prepared by"), say("Reviewed by"), say("Approved by")]
    return [Heading(say("Signatures")), Signatures(roles, [say("Name and signature"), say("Date")])]
