"""The few sentences on what follows from a finding's results and what limits them. They advise no purchase."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from medeval_gui.analyses.change.differences import fall_of
from medeval_gui.analyses.comparison.pairs import COMPARED, Comparison
from medeval_gui.analyses.subgroups.weakest import weaknesses
from medeval_gui.present.side_by_side import Remark, remarks
from medeval_gui.present.words.measures import name_in_sentence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Severity
from medeval_gui.report.scorecard import subgroup_name
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split
from medeval_gui.results.verdict import Outcome
from medeval_gui.study.evaluation import Evaluation

MOST_SENTENCES = 5
_MOST_CLAUSES = 4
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
    """All other notices of the data and the models."""


def takeaways(
    evaluation: Evaluation, pairs: Sequence[Comparison], splits: Sequence[Sequence[Split]], say: Wording
) -> Takeaways:
    models, noticed = evaluation.models, _remarks(evaluation, say)
    own = {
        _Claim.GOALS: _goals(models, say),
        _Claim.EXPLORATORY: _exploratory(models, say),
        _Claim.DIFFERENCES: _differences(models, pairs, say),
        _Claim.UNSCORED: _unscored(models, say),
        _Claim.SUBGROUPS: _subgroups(models, splits, say),
    }
    offered = [(claim, text, 1) for claim, text in own.items() if text]
    serious, lesser = ([each for each in noticed if each.is_serious is wanted] for wanted in (True, False))
    cautions = {each.notice.code: each for each in reversed(lesser) if each.notice.severity is Severity.CAUTION}
    offered += ((_Claim.CAUTION, each.text, _length(each)) for each in lesser if each is cautions.get(each.notice.code))
    chosen, room = dict[str, _Claim](), MOST_SENTENCES - sum(map(_length, serious))
    for claim, text, length in sorted(offered, key=lambda each: each[0]):
        if length <= room or claim is _Claim.EXPLORATORY:  # the table's marks and provisos refer to that one
            chosen[text] = claim
            room -= length
    sentences = sorted(chosen, key=lambda text: _AS_PRINTED.index(chosen[text]))
    return Takeaways(serious, sentences, [each for each in lesser if each.text not in chosen])


def _remarks(evaluation: Evaluation, say: Wording) -> list[Remark]:
    """Return the notices of the data and the models, the most serious first and a fall before all."""
    models = evaluation.models
    falls = [(notice, model) for model in models for notice in fall_of(evaluation, model)]
    biasing = [(notice, model) for model in models for notice in model.scored.selection]
    own = [(notice, model) for model in models for notice in model.notices if notice.code not in _IN_OWN_WORDS]
    found = remarks([*falls, *biasing, *((notice, None) for notice in evaluation.notices), *own], len(models), say)
    return sorted(found, key=lambda each: each.notice.severity)


def _length(remark: Remark) -> int:
    """Return its number of sentences, as English has them, so that both languages make the same choice."""
    return max(len(re.findall(r"\.(?: |$)", notice_text(remark.notice, Wording()))), 1)


def _names(models: Iterable[ModelResult], say: Wording) -> str:
    return say.all_of(model_name(model, say) for model in models)


def _proviso(codes: Iterable[str], say: Wording) -> str:
    """Return what a claim rests on, other than an exploratory threshold, which has a sentence of its own."""
    basis = qualification_text((code for code in codes if code != "exploratory_threshold"), say)
    return say("but {basis}", basis=basis) if basis else ""


def _goals(models: Sequence[ModelResult], say: Wording) -> str:
    verdicts = [each for model in models for each in model.verdicts]
    if not verdicts or any(each.outcome is Outcome.PENDING for each in verdicts):
        return ""
    if meeting := [model for model in models if all(each.met for each in model.verdicts)]:
        codes = (code for model in meeting for each in model.verdicts for code in model.qualifications(each.measure))
        return say.sentence(say("{models} met all goals", models=_names(meeting, say)), _proviso(codes, say))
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
        models=_names(marked, say),
    )


def _differences(models: Sequence[ModelResult], pairs: Sequence[Comparison], say: Wording) -> str:
    judged = [(pair, key, pair.differences[key].higher()) for key in COMPARED for pair in pairs]
    shown = [(pair, key, verdict.outcome is Outcome.ABOVE) for pair, key, verdict in judged if verdict.is_shown]
    if not shown:
        keys = dict.fromkeys(key for _, key, verdict in judged if verdict.outcome is Outcome.OPEN)
        if not (measures := say.all_of(name_in_sentence(key, say) for key in keys)):
            return ""
        if pairs[0].is_with_comparator:
            text = later("No difference from {model} was shown in {measures}, which does not mean that there is none.")
            return say(text, model=model_name(models[pairs[0].second], say), measures=measures)
        return say(
            "No difference between them was shown in {measures}, which does not mean that there is none.",
            measures=measures,
        )
    codes = (
        code for pair, key, _ in shown for at in (pair.first, pair.second) for code in models[at].qualifications(key)
    )
    clauses = list((_against_comparator if pairs[0].is_with_comparator else _among_each_other)(models, shown, say))
    if len(clauses) > _MOST_CLAUSES:
        return say("Several differences between them were shown; the comparison of models lists them.")
    return say.sentence(say.clauses(clauses), _proviso(codes, say))


def _against_comparator(
    models: Sequence[ModelResult], shown: Sequence[tuple[Comparison, str, bool]], say: Wording
) -> Iterator[str]:
    alike: dict[tuple[str, bool], list[ModelResult]] = {}
    comparator = model_name(models[shown[0][0].second], say)
    for pair, key, is_higher in shown:
        alike.setdefault((key, is_higher), []).append(models[pair.first])
    for (key, is_higher), which in alike.items():
        text = (
            later("{models} had a higher {measures} than {others}")
            if is_higher
            else later("{models} had a lower {measures} than {others}")
        )
        yield say(text, models=_names(which, say), measures=name_in_sentence(key, say), others=comparator)


def _among_each_other(
    models: Sequence[ModelResult], shown: Sequence[tuple[Comparison, str, bool]], say: Wording
) -> Iterator[str]:
    beaten: dict[tuple[int, str], list[int]] = {}
    for pair, key, is_higher in shown:
        better, worse = (pair.first, pair.second) if is_higher else (pair.second, pair.first)
        beaten.setdefault((better, key), []).append(worse)
    alike: dict[tuple[int, tuple[int, ...]], list[str]] = {}
    for (better, key), others in beaten.items():
        alike.setdefault((better, tuple(others)), []).append(name_in_sentence(key, say))
    for (better, places), names in alike.items():
        values = {"models": model_name(models[better], say), "others": _names((models[at] for at in places), say)}
        yield say("{models} had a higher {measures} than {others}", measures=say.all_of(names), **values)


def _unscored(models: Sequence[ModelResult], say: Wording) -> str:
    if not (
        lacking := [
            model for model in models if model.scored.no_result or "unscored_cases" in model.qualifications("auc")
        ]
    ):
        return ""
    text = later("The cases for which {models} gave no result count neither as misses nor as false alarms.")
    return say(text, models=_names(lacking, say))


def _subgroups(models: Sequence[ModelResult], splits: Sequence[Sequence[Split]], say: Wording) -> str:
    """Return where a model clearly misses a goal that it does not clearly miss overall."""
    failing: dict[str, dict[str, None]] = {}
    for model, own in zip(models, splits, strict=True):
        missed = [each.measure for each in model.verdicts if each.outcome is Outcome.BELOW]
        for each in (each for each in weaknesses(model, own) if each.is_below_goal and each.measure not in missed):
            failing.setdefault(subgroup_name(each, say), {})[model_name(model, say)] = None
    places = [say.bracketed(group, say.join(names) if len(models) > 1 else "") for group, names in failing.items()]
    places[_MOST_CLAUSES:] = ["…"] if len(places) > _MOST_CLAUSES else []
    return (
        say(
            "In an exploratory look at subgroups, results fell short of a goal in {groups}.", groups=say.clauses(places)
        )
        if places
        else ""
    )
