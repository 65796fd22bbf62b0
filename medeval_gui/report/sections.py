"""The sections that follow a model's first page, and the names of all that can be left out."""

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.catalogue import ANALYSES
from medeval_gui.present.blocks import Block, Heading, SideBySide
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.wording import Wording, later

SECTION_NAMES = {
    "flow": later("Flow of cases"),
    "cohort": later("The cohort"),
    **{kind.NAME: kind.TITLE for kind in ANALYSES if kind.NAME},
    "stard": later("STARD checklist"),
    "signatures": later("Signatures"),
}


def section_of(analysis: Analysis, say: Wording) -> list[Block]:
    """Return its section. Among several models, figures that stand side by side are headed by this one's name."""
    blocks, name = analysis.section(say), model_name(analysis.model, say, 70)

    def named(block: Block, *, beside: bool = False) -> Block:
        if isinstance(block, SideBySide):
            return SideBySide(block.widths, [[named(part, beside=True) for part in side] for side in block.columns])
        return Heading(say.named(name, block.text)) if beside and isinstance(block, Heading) else block

    return blocks if analysis.IS_ON_FIRST_PAGE or len(analysis.evaluation.models) == 1 else list(map(named, blocks))
