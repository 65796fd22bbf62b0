"""The flow of cases from the file to the four cells, as a diagram."""

from medeval_gui.present.blocks import Block
from medeval_gui.present.words.cohort import REASONS, exclusion_size
from medeval_gui.present.words.models import score_name
from medeval_gui.present.words.wording import Wording, fitted
from medeval_gui.report.diagram import WIDTH, Diagram, box_height
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.tables.steps.join import is_prepared

_GAP, _TRUNK = 4.0, 8


def flow_diagram(evaluation: Evaluation, say: Wording) -> Block:
    cohort, diagram = evaluation.cohort, Diagram()
    box, arrow = diagram.box, diagram.arrow
    opening = say("Rows after the steps") if is_prepared(evaluation.table) else say("Rows read")
    read = y = box(0.5, 62, -0.5, [say.named(opening, cohort.read)])
    reasons = [say.named(say(REASONS[each.reason]), exclusion_size(each, cohort, say)) for each in cohort.exclusions]
    lines = [say.named(say("Rows left out"), cohort.left_out), *reasons]
    middle, y = y - _GAP / 2 - box_height(lines) / 2, box(74, WIDTH - 0.5, y - _GAP / 2, lines) - _GAP / 2
    arrow((_TRUNK, middle), (74, middle))
    arrow((_TRUNK, read), (_TRUNK, y))
    used = y = box(0.5, 62, y, [say.named(say("Cases evaluated"), cohort.cases_used)])
    for model in evaluation.models:
        counts, top = model.counts, y - _GAP
        lines = [fitted(score_name(model.scored, say), 25), say.named(say("With a result"), counts.total)]
        # Cases that no model scored stand above, among the rows left out.
        are_above = any(model.scored.unscored) and not model.scored.no_result
        y = box(16, 62, top, [*lines, "" if are_above else say.named(say("No result"), model.scored.no_result)])
        middle = (top + y) / 2
        arrow((_TRUNK, used), (_TRUNK, middle), (16, middle))
        arrow((62, middle), (74, middle))
        arrow((68, middle), (68, y - 2), (125, y - 2), (125, middle), (130, middle))
        for left, name, ill, well in (
            (74, say("Called positive"), counts.tp, counts.fp),
            (130, say("Called negative"), counts.fn, counts.tn),
        ):
            lines = [f"{name} ({ill + well:,})", say.named(say("Diseased"), ill), say.named(say("Healthy"), well)]
            box(left, min(left + 47 + 3 * (left > 74), WIDTH - 0.5), top, lines)
        y -= 2
    return diagram.picture(say("Flow of cases"), y)
