"""The columns and values that a study's report names, and the wording that has their labels."""

from medeval_gui.analyses.subgroups.analysis import SubgroupAnalysis
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.result import Result
from medeval_gui.study.overview import Overview, Subject


def named_in_report(overview: Overview) -> dict[str, list[str]]:
    """Return each column with those of its values that the report may quote."""
    study, found = overview.study, dict[str, list[str]]()
    for evaluation in overview.findings:
        classes, truth = evaluation.cohort.classes, evaluation.finding.truth
        values = (*classes.positive, *(classes.negative if classes.separator is None else ()), *classes.other)
        listed = truth.positive if truth and truth.separator else ()
        found.setdefault(classes.column, []).extend([*listed, *(value.label for value in classes.quotable(values))])
        for scored in (model.scored for model in evaluation.models):
            calls = scored.ranking.values.tolist() if scored.is_call and not scored.levels else []
            found.setdefault(scored.column, []).extend([*scored.levels, *(f"{value:.15g}" for value in calls)])
        for groups in SubgroupAnalysis(evaluation).groups():
            found.setdefault(groups.column, []).extend(groups.labels)
    for kept in study.recipe.filters:
        found.setdefault(study.table.find(kept.column), []).extend(kept.values)
    for column in (*study.question.columns(), *([study.recipe.count.column] if study.recipe.count else [])):
        found.setdefault(study.table.find(column), [])
    return {column: list(filter(None, dict.fromkeys(values))) for column, values in found.items()}


def wording_for(subject: Subject, say: Wording) -> Wording:
    """Return the wording in the terms of the study's design, and with its labels."""
    say = say.about(subject.context)
    return say if isinstance(subject, Result) else say.labelling(subject.study.report)
