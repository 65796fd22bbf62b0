"""Where a model is weak, for its row of the answer and for one sentence on all models."""

from collections.abc import Sequence

from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.analyses.subgroups.weakest import Weakness, worth_naming
from medeval_gui.analyses.time.analysis import TimeAnalysis
from medeval_gui.present.words.cohort import group_name
from medeval_gui.present.words.measures import brief, name_in_sentence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.problems import Progress
from medeval_gui.results.notices import FEW_CASES
from medeval_gui.results.result import ModelResult
from medeval_gui.study.evaluation import Evaluation

_MOST_PLACES = 4
_FEW: Later[dict[str, str]] = {"sensitivity": "only {count} diseased", "specificity": "only {count} healthy"}


def weak_points(evaluation: Evaluation, index: int, progress: Progress) -> list[Weakness]:
    """Return that model's weakest subgroups, and any period that is clearly weak, as far as the report prints them."""
    study, model, found = evaluation.study, evaluation.models[index], list[Weakness]()
    if study.report.prints(SubgroupAnalysis.NAME):
        found += worth_naming(model, SubgroupAnalysis(evaluation, index).splits(progress))
    if TimeAnalysis.applies(study) and study.report.prints(TimeAnalysis.NAME):
        periods = TimeAnalysis(evaluation, index).compute(progress).groups
        found += (each for each in worth_naming(model, [periods]) if each.is_clear)
    return found


def weakness_text(weakness: Weakness, model: ModelResult, say: Wording) -> str:
    few = say(_FEW[weakness.measure], count=weakness.patients)
    values = {
        "measure": name_in_sentence(weakness.measure, say),
        "reading": brief(weakness.measure, weakness.estimate, model, say),
    }
    text = say(
        "{measure} {reading} in {group}",
        group=say.bracketed(_name(weakness, say), few if weakness.patients < FEW_CASES else ""),
        **values,
    )
    if weakness.is_below_goal:
        return say.commas(text, say("below the goal"))
    return say.commas(text, say("possibly below the goal")) if weakness.may_be_below_goal else text


def weak_points_sentence(models: Sequence[ModelResult], weak: Sequence[Sequence[Weakness]], say: Wording) -> str:
    """Return where a model that reaches a goal overall has a value below it or, without a goal, clearly lags."""
    has_goals = any(goal.measure in ("sensitivity", "specificity") for goal in models[0].context.goals)
    named = [(each, model) for model, own in zip(models, weak, strict=True) for each in own]
    failing: dict[str, dict[str, None]] = {}
    for each, model in sorted(named, key=lambda pair: not pair[0].is_clear):
        if each.may_be_below_goal if has_goals else each.is_lagging:
            failing.setdefault(_name(each, say), {})[model_name(model, say)] = None
    places = [say.bracketed(group, say.join(names) if len(models) > 1 else "") for group, names in failing.items()]
    places[_MOST_PLACES:] = ["…"] if len(places) > _MOST_PLACES else []
    text = later("In subgroups, where chance plays a larger part, results were clearly worse in {groups}.")
    if has_goals:
        text = later(
            "In subgroups, where chance plays a larger part, an estimate that is not below its goal overall fell below "
            "it in {groups}."
        )
    return say(text, groups=say.clauses(places)) if places else ""


def _name(weakness: Weakness, say: Wording) -> str:
    return f"{shorten(say.labels.column(weakness.column), 30)} = {group_name(weakness.column, weakness.label, say)}"
