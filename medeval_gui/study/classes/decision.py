"""From several classes to a yes-or-no decision: the study of accuracy in which some of them count as diseased."""

from collections.abc import Sequence

from medeval_gui.problems import Problem, Progress, no_progress
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.classes.study import ClassStudy
from medeval_gui.study.question import Accuracy, Finding, Model
from medeval_gui.study.report_settings import Details, ReportSettings
from medeval_gui.study.study import Study
from medeval_gui.tables.classes.cases import ClassCases, ModelChoices
from medeval_gui.tables.classes.scale import SET_ASIDE, ClassScale
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.steps.add_up import AddUp
from medeval_gui.tables.steps.change import free_name
from medeval_gui.tables.steps.running import applied


def decision_places(scale: ClassScale, classes: Sequence[str]) -> list[int]:
    """Return those of the classes that count as diseased, which must be some but not all."""
    places = scale.places(classes)
    if not 0 < len(places) < len(scale.classes):
        raise Problem("decision_needs_both")
    return places


def is_a_cut(scale: ClassScale, places: Sequence[int]) -> bool:
    """Return whether they are one grade and all above it."""
    return scale.is_ordered and list(places) == list(range(places[0], len(scale.classes)))


def decision_study(
    study: ClassStudy, cases: ClassCases, places: Sequence[int], progress: Progress = no_progress
) -> Study:
    """Return it with each model's summed probability as its score or, of a model that only calls, its calls."""
    table, roles, scale = study.table, study.question.roles, cases.scale
    name = f"≥ {scale.names[places[0]]}" if is_a_cut(scale, places) else " + ".join(scale.names[at] for at in places)
    models = []
    for model, title, own in zip(roles.models, roles.titles, cases.models, strict=True):
        if own.outputs is None:
            score, threshold = _of_calls(table.find(str(model.call)), own, scale, places)
            models.append(Model(score, threshold=threshold, name=model.name))
            continue
        added = tuple(column for column, place in own.values if place in places)
        others = tuple(column for column, place in own.values if place not in places)
        if not (added and others):
            raise Problem("decision_without_outputs", column=title)
        column = free_name(f"P({name})" + (f" {title}" if len(roles.models) > 1 else ""), table)
        step = AddUp(column, added, others, own.outputs.are_logits, "leave-out" if roles.text_is_missing else None)
        table = applied(table, step.answered("decimal", roles.decimal_mark), progress=progress)
        models.append(Model(Score(column), name=model.name if len(roles.models) > 1 else ""))
    positive, negative = (
        _values(cases.truth_values, side) or tuple(scale.classes[at].label for at in side)
        for side in (places, [at for at in range(len(scale.classes)) if at not in places])
    )
    truth = Truth(table.find(str(roles.truth)), positive, negative)
    question = Accuracy((Finding(truth, tuple(models)),), Intervals(study.question.level))
    said = study.report.details
    details = Details(author=said.author, institution=said.institution, model=said.model, sites=said.sites)
    report = ReportSettings(details, labels=study.report.labels, figures=study.report.figures)
    return Study(study.recipe.giving(table), question, report, table)


def _of_calls(
    column: str, own: ModelChoices, scale: ClassScale, places: Sequence[int]
) -> tuple[Score, Threshold | None]:
    """Return the calls as grades, with the threshold at the cut, or else as positive and negative."""
    every, aside = range(len(scale.classes)), _values(own.values, [SET_ASIDE])
    sides = [[at for at in every if at not in places], list(places)]
    groups = [[at] for at in every] if is_a_cut(scale, places) else sides
    levels = [_values(own.values, each) for each in groups]
    taken = {text for level in levels for text in level}
    unused = (tuple(scale.classes[at].label for at in each if scale.classes[at].label not in taken) for each in groups)
    levels = [
        level or other[:1] or (f"#{at + 1}",) for at, (level, other) in enumerate(zip(levels, unused, strict=True))
    ]
    threshold = Threshold(places[0] + 1.0, Origin.GIVEN) if len(levels) > 2 else None
    return Score(column, levels=tuple(levels), no_result=aside), threshold


def _values(values: Sequence[tuple[str, int]], places: Sequence[int]) -> tuple[str, ...]:
    return tuple(text for text, place in sorted(values, key=lambda each: each[1]) if place in places)
