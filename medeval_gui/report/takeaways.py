"""The few sentences on what follows from a finding's results and what limits them. They advise no purchase."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from medeval_gui.analyses.change.differences import PERFORMANCE_FELL, fall_of
from medeval_gui.analyses.comparison.analysis import ComparisonSettings
from medeval_gui.analyses.comparison.pairs import COMPARED, Comparison
from medeval_gui.analyses.subgroups.weakest import Weakness
from medeval_gui.analyses.zones.analysis import ZoneAnalysis
from medeval_gui.present.side_by_side import Remark, remarks
from medeval_gui.present.words.models import model_name, model_names
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.numbers import cases_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Severity
from medeval_gui.report.rivals import differences_sentence, proviso_clauses
from medeval_gui.report.weak_points import weak_points_sentence
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Outcome
from medeval_gui.study.evaluation import Evaluation

MOST_SENTENCES = 5
_IN_OWN_WORDS = ("goal_not_met", "threshold_from_data", "threshold_undeclared", "no_result", "unscored_cases")
"""The notices that the table, a sentence here or a section of its own states for all models at once."""


class _Claim(IntEnum):
    """In the order in which they get room."""

    EXPLORATORY = auto()
    GOALS = auto()
    DIFFERENCES = auto()
    UNSCORED = auto()
    SUBGROUPS = auto()
    CAUTION = auto()


_AS_PRINTED = (_Claim.GOALS, _Claim.DIFFERENCES, _Claim.SUBGROUPS, _Claim.EXPLORATORY, _Claim.UNSCORED, _Claim.CAUTION)


@dataclass(frozen=True)
class Takeaways:
    serious: Sequence[Remark]
    """They are all printed, and leave less room for the sentences."""
    sentences: Sequence[str]
    further: Sequence[Remark]
    """All other notices of the data and the models, and in full those that were only named."""


def takeaways(
    evaluation: Evaluation,
    pairs: Sequence[Comparison],
    weak: Sequence[Sequence[Weakness]],
    say: Wording,
    *,
    with_zones: bool,
) -> Takeaways:
    models, noticed = evaluation.models, _remarks(evaluation, say, with_zones=with_zones)
    own = {
        _Claim.GOALS: _goals(models, say),
        _Claim.EXPLORATORY: _exploratory(models, say),
        _Claim.DIFFERENCES: differences_sentence(
            models, pairs, evaluation.question.settings(ComparisonSettings).margin, say
        ),
        _Claim.UNSCORED: _unscored(models, say),
        _Claim.SUBGROUPS: weak_points_sentence(models, weak, say),
    }
    offered = [(claim, text, 1) for claim, text in own.items() if text]
    serious = _once_each([each for each in noticed if each.is_serious], say)
    lesser = [each for each in noticed if not each.is_serious]
    cautions = {each.notice.code: each for each in reversed(lesser) if each.notice.severity is Severity.CAUTION}
    offered += ((_Claim.CAUTION, each.text, _length(each)) for each in lesser if each is cautions.get(each.notice.code))
    chosen, room = dict[str, _Claim](), MOST_SENTENCES - sum(map(_length, serious))
    for claim, text, length in sorted(offered, key=lambda each: each[0]):
        if length <= room or claim is _Claim.EXPLORATORY:  # the table's marks and provisos refer to that one
            chosen[text] = claim
            room -= length
    sentences = sorted(chosen, key=lambda text: _AS_PRINTED.index(chosen[text]))
    return Takeaways(serious, sentences, [each for each in noticed if each.text not in chosen and each not in serious])


def _remarks(evaluation: Evaluation, say: Wording, *, with_zones: bool) -> list[Remark]:
    """Return the notices of the data and the models, the most serious first and a fall before all."""
    models = evaluation.models
    falls = [(notice, model) for model in models for notice in fall_of(evaluation, model)]
    biasing = [(notice, model) for model in models for notice in model.scored.selection]
    own = [(notice, model) for model in models for notice in model.notices if notice.code not in _IN_OWN_WORDS]
    if with_zones:  # the table quotes them
        for index, model in enumerate(models):
            own += (
                (each, model) for each in ZoneAnalysis(evaluation, index).notices() if each.severity is Severity.SERIOUS
            )
    found = remarks([*falls, *biasing, *((notice, None) for notice in evaluation.notices), *own], len(models), say)
    return sorted(found, key=lambda each: each.notice.severity)


def _once_each(serious: Sequence[Remark], say: Wording) -> list[Remark]:
    """Return one for each kind, which names the models that have it with other figures. Every fall stands by itself."""
    kinds: dict[object, list[Remark]] = {}
    for each in serious:
        is_shared = each.models and each.notice.code != PERFORMANCE_FELL.code
        kinds.setdefault(each.notice.code if is_shared else each.text, []).append(each)
    merged = []
    for first, *others in kinds.values():
        names = dict.fromkeys(name for each in others for name in each.models if name not in first.models)
        likewise = say.sentences(first.text, say("Likewise for {models}.", models=say.all_of(names)))
        merged.append(replace(first, text=likewise) if names else first)
    return merged


def _length(remark: Remark) -> int:
    """Return its number of sentences, as English has them, so that both languages make the same choice."""
    return max(len(re.findall(r"\.(?: |$)", notice_text(remark.notice, Wording()))), 1)


def _goals(models: Sequence[ModelResult], say: Wording) -> str:
    verdicts = [each for model in models for each in model.verdicts]
    if not verdicts or any(each.outcome is Outcome.PENDING for each in verdicts):
        return ""
    if meeting := [model for model in models if all(each.met for each in model.verdicts)]:
        resting = [(model, each.measure, ()) for model in meeting for each in model.verdicts]
        is_marked = any("exploratory_threshold" in model.qualifications(key) for model, key, _ in resting)
        met = say("{models} met all goals", models=model_names(meeting, say))
        met = say.commas(met, say("with a proviso where marked *") if is_marked else "")
        return say.sentence(say.clauses([met, *proviso_clauses(resting, say)]))
    if len(models) == 1:
        return say("{model} was not shown to meet all goals.", model=model_name(models[0], say))
    return say("None of them was shown to meet all goals.")


def _exploratory(models: Sequence[ModelResult], say: Wording) -> str:
    if not (marked := [model for model in models if model.exploratory]):
        return ""
    return say.plural(
        "The threshold of {models} is exploratory: it was not fixed beforehand, so the results at it may look better "
        "than they are.",
        "The thresholds of {models} are exploratory: they were not fixed beforehand, so the results at them may look "
        "better than they are.",
        len(marked),
        models=model_names(marked, say),
    )


def _unscored(models: Sequence[ModelResult], say: Wording) -> str:
    """Return whose missing results matter, with their classes: those of the diseased can hide misses."""
    names = []
    for model in models:
        if model.scored.no_result or any("unscored_cases" in model.qualifications(key) for key in COMPARED):
            sizes = zip((say("Diseased"), say("Healthy")), map(cases_text, model.scored.unscored), strict=True)
            names.append(say.bracketed(model_name(model, say), say.join(say.named(*each) for each in sizes)))
    text = later("The cases for which {models} gave no result count neither as misses nor as false alarms.")
    return say(text, models=say.all_of(names)) if names else ""
