"""The answer that comes first, on paper and on screen: the question, a row for each model, and what follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from medeval_gui.analyses.change.differences import PERFORMANCE_FELL
from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis
from medeval_gui.analyses.comparison.pairs import Comparison
from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Paragraph
from medeval_gui.present.side_by_side import Remark, remark_box
from medeval_gui.present.words.cohort import cases_sentence, patient_sentence, returning_sentence
from medeval_gui.present.words.goals import minimum_text
from medeval_gui.present.words.measures import name_within_sentence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress, no_progress
from medeval_gui.report.details import conclusion_section
from medeval_gui.report.record import selection_sentences
from medeval_gui.report.scorecard import scorecard
from medeval_gui.report.takeaways import takeaways
from medeval_gui.results.split import Split
from medeval_gui.study.evaluation import Evaluation


@dataclass(frozen=True)
class Grounds:
    """The analyses that the answer quotes, as far as the report prints them. They are slow; the answer is quick."""

    pairs: Sequence[Comparison]
    splits: Sequence[Sequence[Split]]
    """By model, and then by column."""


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
    splits = [
        SubgroupAnalysis(evaluation, at).splits(progress) if prints(SubgroupAnalysis.NAME) else [] for at in places
    ]
    return Grounds(pairs, splits)


def answer(evaluation: Evaluation, grounds: Grounds, say: Wording, *, in_brief: bool = False) -> Answer:
    """Return the answer. In brief, each model has only its row of numbers."""
    found = takeaways(evaluation, grounds.pairs, grounds.splits, say)
    falls = [each for each in found.serious if each.notice.code == PERFORMANCE_FELL.code]
    patients = patient_sentence(evaluation, max(evaluation.models, key=lambda each: each.counts.total), say)
    setting = say.sentences(patients, returning_sentence(evaluation.cohort, say), selection_sentences(evaluation, say))
    follows = remark_box([each for each in found.serious if each not in falls])
    follows += [Bullets(found.sentences)] if found.sentences else []
    blocks = [
        *remark_box(falls),
        Paragraph(say.sentences(_question(evaluation, say), _data(evaluation, say))),
        Note(setting),
        *scorecard(evaluation, grounds.pairs, None if in_brief else grounds.splits, say),
        *([Heading(say("What follows, and what limits it")), *follows] if follows else []),
    ]
    return Answer(blocks, frozenset((*found.sentences, *(each.text for each in found.serious))), found.further)


def answer_with_conclusion(evaluation: Evaluation, grounds: Grounds, say: Wording) -> list[Block]:
    return [*answer(evaluation, grounds, say).blocks, *conclusion_section(evaluation.study.report.details, say)]


def further_notices(left: Sequence[Remark], say: Wording) -> list[Block]:
    return [Heading(say("Further notices")), *remark_box(left)] if left else []


def _question(evaluation: Evaluation, say: Wording) -> str:
    finding, names = evaluation.finding, [model_name(model, say) for model in evaluation.models]
    comparator = None if finding.comparator is None else names.pop(finding.comparator)
    goals = say.all_of(
        f"{name_within_sentence(goal.measure, finding.prevalence, say)} ≥ {minimum_text(goal, say)}"
        for goal in finding.goals
    )
    return say.sentence(
        say("The question is the accuracy of {models}", models=say.all_of(names)),
        say("compared with {model}", model=comparator) if comparator else "",
        say.plural("against the goal of {goals}", "against the goals of {goals}", len(finding.goals), goals=goals)
        if goals
        else "",
    )


def _data(evaluation: Evaluation, say: Wording) -> str:
    return cases_sentence(*evaluation.prepared.class_sizes, say)
