"""The result as strict JSON. docs/command-line.md describes it; its names are a promise."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from medeval_gui import __version__
from medeval_gui.analyses.accuracy.analysis import result_json
from medeval_gui.analyses.agreement.section import panel_json
from medeval_gui.analyses.catalogue import ANALYSES, analyses_of
from medeval_gui.present.json_values import Json, estimate_json
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.steps import step_sentence
from medeval_gui.present.words.threshold import threshold_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.notices import notice_lines
from medeval_gui.report.raters import rater_study_notices
from medeval_gui.results.result import Result
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.mean_auc import mean_aucs
from medeval_gui.study.overview import Overview
from medeval_gui.study.raters import RaterStudy, Reportable
from medeval_gui.study.recipe import Recipe
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.ledger import FileRead, Ledger, Step
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.steps.join import Join, Joined, joins_of
from medeval_gui.tables.table import HiddenRows, Table


def result_document(subject: Reportable, say: Wording) -> Json:
    if isinstance(subject, RaterStudy):
        return _rater_document(subject, say)
    intervals, context = subject.intervals, subject.context
    say = say.about(context)
    choices: Json = {"level": intervals.level, "ci": intervals.proportions.value}
    choices |= {"case_control": context.case_control, "agreement": context.agreement}
    document: Json = {"schema": 1, "version": __version__, "choices": choices}
    if isinstance(subject, Result):
        choices["prevalence"] = context.prevalence
        return document | {"models": [result_json(subject)], "notices": _notices(subject, say)}
    choices |= _choices(subject.findings[0])
    document |= origin_json(subject.findings[0].table, say)
    findings = [_finding(each, say) for each in subject.findings]
    if not (subject.question.by_finding or subject.question.has_several):
        return document | findings[0] | {"choices": choices | findings[0]["choices"]}
    named: list[Json] = [{"name": each.name} | found for each, found in zip(subject.findings, findings, strict=True)]
    notices = [notice | {"finding": found["name"]} for found in named for notice in found.pop("notices")]
    return document | {"findings": named, "mean_auc": list(_mean_aucs(subject)), "notices": notices}


def _mean_aucs(overview: Overview) -> Iterator[Json]:
    for mean in mean_aucs(overview):
        findings, small = ([overview.findings[at].name for at in places] for places in (mean.findings, mean.small))
        described = {"se": mean.estimate.se, "model": mean.model or None, "findings": findings, "small": small}
        yield estimate_json(mean.estimate) | described


def _rater_document(rated: RaterStudy, say: Wording) -> Json:
    study, compared = rated.study, rated.compared
    raters, cases = compared.panel.raters, compared.cases
    choices: Json = {"level": compared.agreement.level, "order": raters.order, "unrated": raters.unrated}
    document: Json = {"schema": 1, "version": __version__, "choices": choices | recipe_choices(study.recipe)}
    excluded = [{"reason": part.reason.name.lower(), "count": part.count} for part in cases.exclusions]
    rows = {"read": len(study.table), "used": len(cases.used), "excluded": excluded}
    notices = [{"code": each.code, "message": notice_text(each, say)} for each in rater_study_notices(rated)]
    return document | origin_json(study.table, say) | {"rows": rows, **panel_json(compared), "notices": notices}


def origin_json(table: Table, say: Wording) -> Json:
    """Return its files, joins and steps."""
    document: Json = {}
    document["source"] = {
        "file": table.name,
        "sha256": None if table.stacked else table.source.sha256,
        "header_row": table.source.header_row,
        "hidden_rows": sum(file.source.hidden_rows for file in table.ledger.files),
    }
    document["joins"] = [_join(joined) for joined in joins_of(table) if joined.is_plain]
    return document | _preparation(table.steps, table.ledger, say)


def _finding(evaluation: Evaluation, say: Wording) -> Json:
    def merged(index: int | None) -> Json:
        return {key: value for analysis in analyses_of(evaluation, index) for key, value in analysis.json().items()}

    entry: Json = {"choices": _finding_choices(evaluation), "rows": _rows(evaluation.cohort)}
    entry |= {"models": list(map(merged, range(len(evaluation.models)))), "comparisons": [], **merged(None)}
    for name, overlap in evaluation.prepared.overlaps.items():
        shared = {key: getattr(overlap, key) for key in ("shared", "column", "same_data", "share")}
        entry.setdefault("earlier", []).append({"study": name, **shared})
    return entry | {"notices": _notices(evaluation, say)}


def _rows(cohort: Cohort) -> Json:
    """Return the tally of rows and, where a column counts them, the same tally of cases."""

    def tally(used: int, excluded: list[int]) -> Json:
        parts = zip(cohort.exclusions, excluded, strict=True)
        reasons = [{"reason": part.reason.name.lower(), "count": count} for part, count in parts]
        return {"read": used + sum(excluded), "used": used, "excluded": reasons}

    rows = tally(cohort.used, [part.count for part in cohort.exclusions])
    if cohort.counts is not None:
        rows["cases"] = tally(cohort.cases_used, [part.cases for part in cohort.exclusions])
    return rows


def _notices(source: Evaluation | Result, say: Wording) -> list[Json]:
    return [{"code": code, "message": text, "model": model} for code, text, model in notice_lines(source, say)]


def json_bytes(document: Json) -> bytes:
    return (json.dumps(document, ensure_ascii=False, allow_nan=False, indent=2) + "\n").encode(errors="replace")


def _choices(evaluation: Evaluation) -> Json:
    recipe, intervals = evaluation.study.recipe, evaluation.question.intervals
    return {
        "auc_ci": intervals.auc,
        "seed": intervals.seed,
        **recipe_choices(recipe),
        "conduct": asdict(evaluation.question.conduct),
        **{key: value for kind in ANALYSES for key, value in kind.json_choices(evaluation).items()},
    }


def recipe_choices(recipe: Recipe) -> Json:
    return {
        "patient": recipe.patients and recipe.patients.column,
        "per_patient": recipe.patients and recipe.patients.one_row,
        "count": recipe.count and recipe.count.column,
        "sheet": recipe.source.sheet,
        "encoding": recipe.source.encoding,
        "hidden_rows": recipe.hidden_rows or HiddenRows.INCLUDE,
        "returning": "leave-out" if recipe.new_patients_only else "include",
        "where": list(map(_filter, recipe.filters)),
    }


def _filter(kept: Filter) -> Json:
    bounds = [{"rule": rule, "value": value} for rule, value in kept.bounds]
    return {"column": kept.column, "values": kept.values, "bounds": bounds, "decimal_mark": kept.decimal_mark}


def _finding_choices(evaluation: Evaluation) -> Json:
    classes = evaluation.cohort.classes
    sides = {"positive": classes.positive, "negative": classes.negative if classes.separator is None else ()}
    models = zip(evaluation.models, evaluation.finding.models, evaluation.cohort.scores, strict=True)
    return {
        "truth": classes.column,
        **{name: [value.label for value in classes.quotable(values)] for name, values in sides.items()},
        "rare_values": {name: len(values) - len(classes.quotable(values)) for name, values in sides.items()},
        "label_separator": classes.separator,
        "prevalence": evaluation.finding.prevalence,
        "scores": [
            {
                "column": column.column,
                "rule": choice.rule.value,
                "threshold": threshold_text(model),
                "threshold_origin": model.threshold.origin.value,
                "choose": model.aim and {"rule": model.aim.search.value, "value": model.aim.value or None},
                "prespecified": model.threshold.source if model.threshold.origin.is_prespecified else None,
                "decimal": choice.score.decimal_mark and choice.score.decimal_mark.value,
                "text_is_missing": choice.score.text_is_missing,
                "levels": list(column.levels),
                "unit": choice.unit,
            }
            for model, choice, column in models
        ],
    }


def _join(joined: Joined) -> Json:
    source, join = joined.ledger.files[0].source, joined.step
    return {
        "table": source.name,
        "sha256": source.sha256,
        "on": next(map(list, join.on.items()), None),
        "encoding": source.encoding,
        "sheet": source.sheet,
        "header_row": source.header_row,
        "hidden_rows": source.hidden_rows,
        "leading_zeros_ignored": join.leading_zeros == "ignore",
        "duplicates_left_out": join.duplicates is not None,
        **{code: joined.count(code) for code in ("matched", "unmatched", "unused")},
    }


def _preparation(steps: Sequence[Step], ledger: Ledger, say: Wording) -> Json:
    """Return a table's files and steps. A join has those of the table that it added."""
    entries, unquoted = [], {name for each in ledger.walk() for own in each.outcomes for name in own.unquoted}
    for step, outcome in zip(steps, ledger.outcomes, strict=True):
        entry: Json = {"step": step.kind, "rows_in": outcome.rows_in, "rows_out": outcome.rows_out}
        columns = [name for name in outcome.made if name not in unquoted]
        entry |= {"tally": outcome.tally, "columns": columns, "text": step_sentence(step, outcome, say)}
        if isinstance(step, Join) and outcome.added:
            entry |= _preparation(step.steps, outcome.added, say)
        entries.append(entry)
    return {"files": list(map(_file, ledger.files)), "steps": entries}


def _file(file: FileRead) -> Json:
    source = file.source
    return {"file": source.name, "sheet": source.sheet, "sha256": source.sha256, "rows": file.rows or None}
