"""The sections that follow a model's first page, and the names of all that can be left out."""

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.catalogue import ANALYSES
from medeval_gui.present.blocks import Block, Heading, SideBySide
from medeval_gui.present.words.marking import later
from medeval_gui.present.words.wording import Wording, shorten

SECTION_NAMES = {
    "flow": later("Flow of cases"),
    "cohort": later("The cohort"),
    **{kind.NAME: kind.TITLE for kind in ANALYSES if kind.NAME},
    "stard": later("STARD checklist"),
    "signatures": later("Signatures"),
}


def section_of(analysis: Analysis, say: Wording) -> list[Block]:
    """Return its section. Among several models, figures that stand side by side are headed by this one's name."""
    blocks, name = analysis.section(say), shorten(analysis.model.scored.name, 70)
    if analysis.IS_ON_FIRST_PAGE or len(analysis.evaluation.models) == 1:
        return blocks

    def named(part: Block) -> Block:
        return Heading(say("{name}: {value}", name=name, value=part.text)) if isinstance(part, Heading) else part

    return [
        SideBySide(block.widths, [list(map(named, column)) for column in block.columns])
        if isinstance(block, SideBySide)
        else block
        for block in blocks
    ]
