"""What the author says about the study, and the names of the report's sections."""

from medeval_gui.present.blocks import Block, Facts, Heading, Signatures
from medeval_gui.present.words.marking import later
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.choices import DETAILS, Details, Section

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
SECTION_NAMES = {
    Section.COMPARISON: later("Comparison of models"),
    Section.FLOW: later("Flow of cases"),
    Section.COHORT: later("The cohort"),
    Section.THRESHOLD: later("All thresholds"),
    Section.PREVALENCE: later("Prevalence"),
    Section.SUBGROUPS: later("Subgroups"),
    Section.CALIBRATION: later("Calibration"),
    Section.PRECISION_RECALL: later("Precision-recall curve"),
    Section.CHANGE: later("Now and then"),
    Section.TIME: later("Over time"),
    Section.STARD: later("STARD checklist"),
    Section.SIGNATURES: later("Signatures"),
}


def details_section(details: Details, say: Wording) -> list[Block]:
    texts = {say(DETAIL_NAMES[name]): getattr(details, name).strip() for name in DETAILS[3:]}
    rows = [(name, text.splitlines()) for name, text in texts.items() if text]
    return [Heading(say("The study, as its author describes it")), Facts(rows)] if rows else []


def signatures_section(say: Wording) -> list[Block]:
    roles = [say("Prepared by"), say("Reviewed by"), say("Approved by")]
    return [Heading(say("Signatures")), Signatures(roles, [say("Name and signature"), say("Date")])]
