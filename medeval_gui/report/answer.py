"""The answer that comes first, on paper and on screen: the question, a row for each model, and what follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from medeval_gui.analyses.change.differences import PERFORMANCE_FELL
from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis
from medeval_gui.analyses.comparison.pairs import Comparison
from medeval_gui.analyses.sampling.section import design_sentence
from medeval_gui.analyses.subgroups.weakest import Weakness
from medeval_gui.analyses.zones.analysis import ZoneAnalysis
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Paragraph
from medeval_gui.present.side_by_side import Remark, remark_box
from medeval_gui.present.words.cohort import cohort_sentence, fullest_model, patient_sentence, returning_sentence
from medeval_gui.present.words.goals import minimum_text
from medeval_gui.present.words.measures import name_within_sentence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress, no_progress
from medeval_gui.report.details import conclusion_section
from medeval_gui.report.record import selection_sentences
from medeval_gui.report.scorecard import scorecard
from medeval_gui.report.takeaways import takeaways
from medeval_gui.report.weak_points import weak_points
from medeval_gui.study.evaluation import Evaluation


@dataclass(frozen=True)
class Grounds:
    """The analyses that the answer quotes, as far as the report prints them. They are slow; the answer is quick."""

    pairs: Sequence[Comparison]
    weak: Sequence[Sequence[Weakness]]
    """By model."""


@dataclass(frozen=True)
class Answer:
    blocks: list[Block]
    said: frozenset[str]
    """The notices among them."""
    further: Sequence[Remark]
    """Those that are left for later."""


def grounds_of(evaluation: Evaluation, progress: Progress = no_progress) -> Grounds:
    prints, places = evaluation.study.report.prints, range(len(evaluation.models))
    pairs = ComparisonAnalysis(evaluation).compute(progress) if prints(ComparisonAnalysis.NAME) else ()
    return Grounds(pairs, [weak_points(evaluation, index, progress) for index in places])


def answer(evaluation: Evaluation, grounds: Grounds, say: Wording, *, in_brief: bool = False) -> Answer:
    """Return the answer. In brief, each model has only its row of numbers, and why a goal cannot be judged."""
    with_zones = not in_brief and evaluation.study.report.prints(ZoneAnalysis.NAME)
    found = takeaways(evaluation, grounds.pairs, grounds.weak, say, with_zones=with_zones)
    falls = [each for each in found.serious if each.notice.code == PERFORMANCE_FELL.code]
    patients = patient_sentence(evaluation, fullest_model(evaluation), say)
    sampled = design_sentence(evaluation.study, say) if evaluation.cohort.design else ""
    setting = say.sentences(
        sampled, patients, returning_sentence(evaluation.cohort, say), selection_sentences(evaluation, say)
    )
    follows: list[Block] = [Heading(say("What follows, and what limits it")), Bullets(found.sentences)]
    blocks = [
        *remark_box(falls),
        Paragraph(_question(evaluation, say)),
        Paragraph(cohort_sentence(evaluation, say)),
        Note(setting),
        *remark_box([each for each in found.serious if each not in falls]),  # here no long table can push them off
        *scorecard(evaluation, grounds.pairs, None if in_brief else grounds.weak, say, with_zones=with_zones),
        *(follows if found.sentences else []),
    ]
    return Answer(blocks, frozenset((*found.sentences, *(each.text for each in found.serious))), found.further)


def answer_with_conclusion(evaluation: Evaluation, grounds: Grounds, say: Wording) -> list[Block]:
    return [*answer(evaluation, grounds, say).blocks, *conclusion_section(evaluation.study.report.details, say)]


def further_notices(left: Sequence[Remark], say: Wording) -> list[Block]:
    return [Heading(say("Further notices")), *remark_box(left)] if left else []


def _question(evaluation: Evaluation, say: Wording) -> str:
    finding, names = evaluation.finding, [model_name(model, say) for model in evaluation.models]
    stated = finding.prevalence
    comparator = None if finding.comparator is None else names.pop(finding.comparator)
    goals = say.all_of(
        f"{name_within_sentence(goal.measure, finding.prevalence, say)} ≥ {minimum_text(goal, say)}"
        for goal in finding.goals
    )
    return say.sentence(
        say("This report evaluates the accuracy of {models}", models=say.all_of(names)),
        say("compared with {model}", model=comparator) if comparator else "",
        say("for patients of whom {prevalence} are diseased", prevalence=level_text(stated)) if stated else "",
        say.plural("against the goal of {goals}", "against the goals of {goals}", len(finding.goals), goals=goals)
        if goals
        else "",
    )
