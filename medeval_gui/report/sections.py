"""The sections that the analyses give a report, and the names of all that can be left out."""

from collections.abc import Collection, Sequence

from medeval_gui.analyses.catalogue import ANALYSES
from medeval_gui.present.blocks import Block, NoticeBox
from medeval_gui.present.figures.distribution import Views
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.evaluation import Evaluation

SECTION_NAMES = {
    "flow": later("Flow of cases"),
    "cohort": later("The cohort"),
    **{kind.NAME: kind.TITLE for kind in ANALYSES if kind.NAME},
    "models": later("Each model's own page"),
    "reasons": later("Why the notices matter"),
    "stard": later("STARD checklist"),
    "signatures": later("Signatures"),
}


def analysis_sections(evaluation: Evaluation, say: Wording, views: Views | None = None) -> list[Block]:
    """Return the section of each analysis that is printed, in which several models stand side by side."""
    blocks, places = list[Block](), range(len(evaluation.models))
    for kind in (
        kind for kind in ANALYSES if kind.applies(evaluation.study) and evaluation.study.report.prints(kind.NAME)
    ):
        of_each = [kind(evaluation, index, views) for index in places]
        blocks += (
            of_each[0].section(say) if kind.IS_OF_ALL_MODELS or len(of_each) == 1 else kind.side_by_side(of_each, say)
        )
    return blocks


def without_notices(said: Collection[str], blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks without these notices, which the reader has already met."""
    kept: list[Block] = []
    for block in blocks:
        if not isinstance(block, NoticeBox):
            kept.append(block)
        elif items := [item for item in block.items if item[0] not in said]:
            kept.append(NoticeBox(items))
    return kept
