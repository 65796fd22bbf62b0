"""The result of a study of several classes as JSON and as a workbook."""

import numpy as np

from medeval_gui import __version__
from medeval_gui.analyses.classes.json_result import results_json
from medeval_gui.analyses.classes.notices import class_notices
from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.sentences import answer_paragraphs, cases_sentences
from medeval_gui.analyses.classes.sheets import ClassSheets
from medeval_gui.export.result_json import origin_json, recipe_choices
from medeval_gui.export.sheets import as_sheets, choice_rows
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.present.json_values import Json
from medeval_gui.present.sheet_rows import Cell
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.classes_record import class_facts


def classes_json(result: ClassResult, say: Wording) -> Json:
    study, cases = result.study, result.cases
    excluded = [{"reason": part.reason.name.lower(), "count": part.count} for part in cases.exclusions]
    return {
        "schema": 1,
        "version": __version__,
        "choices": _choices(result) | recipe_choices(study.recipe),
        **origin_json(study.table, say),
        "rows": {"read": len(study.table), "used": int(np.count_nonzero(cases.reasons == 0)), "excluded": excluded},
        "answer": say.sentences(*answer_paragraphs(result, say)),
        **results_json(result),
        "earlier": study.earlier and study.earlier.name,
        "notices": [{"code": each.code, "message": notice_text(each, say)} for each in class_notices(result)],
    }


def classes_workbook(result: ClassResult, say: Wording) -> bytes:
    say = say.labelling(result.study.report)
    texts = [say("The answer"), *answer_paragraphs(result, say), cases_sentences(result, say)]
    texts += (notice_text(each, say) for each in class_notices(result))
    summary: list[list[Cell]] = [[text] for text in texts]
    sheets = ClassSheets(result, say)
    tables = as_sheets(sheets.rows()) | as_sheets(choice_rows(class_facts(result, say), say))
    return workbook_bytes({say("Summary"): summary, say("Confusion matrix"): sheets.matrices(), **tables})


def _choices(result: ClassResult) -> Json:
    question, roles = result.question, result.question.roles
    models = [
        {
            "call": model.call,
            "outputs": None if own.outputs is None else "logits" if own.outputs.are_logits else "probabilities",
            "probability": {column: meant for meant, column in model.outputs},
        }
        for model, own in zip(roles.models, result.cases.models, strict=True)
    ]
    return {
        "level": question.level,
        "truth": roles.truth,
        "models": models,
        "groups": [{"column": each.groups.column, "edges": list(each.groups.edges)} for each in result.subgroups],
        "decision": [result.scale.names[at] for at in result.scale.places(question.decision)],
    }
