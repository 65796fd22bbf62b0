"""A reader study's result as JSON, PDF, Word, a workbook and figures."""

import numpy as np

from medeval_gui import __version__
from medeval_gui.analyses.readers.json_result import plan_json, results_json
from medeval_gui.analyses.readers.notices import reader_notices
from medeval_gui.analyses.readers.plan import Planned, plan_or_obstacle
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.analyses.readers.sentences import answer_paragraphs, design_sentences, threshold_sentences
from medeval_gui.analyses.readers.sheets import ReaderSheets
from medeval_gui.export.result_json import origin_json, recipe_choices
from medeval_gui.export.sheets import as_sheets, choice_rows
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.present.json_values import Json
from medeval_gui.present.sheet_rows import Cell
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.threshold import threshold_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.readers_record import reader_facts


def readers_json(result: ReaderResult, say: Wording) -> Json:
    study, ranked, plan = result.study, result.ranked, result.question.plan
    excluded = [{"reason": part.reason.name.lower(), "count": part.count} for part in ranked.exclusions]
    found = plan_or_obstacle(result, plan) if plan else None
    return {
        "schema": 1,
        "version": __version__,
        "choices": _choices(result) | recipe_choices(study.recipe),
        **origin_json(study.table, say),
        "rows": {"read": len(study.table), "used": int(np.count_nonzero(ranked.reasons == 0)), "excluded": excluded},
        "answer": say.sentences(*answer_paragraphs(result, say)),
        **results_json(result),
        "plan": plan_json(found) if isinstance(found, Planned) else None,
        "notices": [{"code": each.code, "message": notice_text(each, say)} for each in reader_notices(result)],
    }


def readers_workbook(result: ReaderResult, say: Wording) -> bytes:
    texts = [say("The answer"), *answer_paragraphs(result, say), design_sentences(result, say)]
    texts += [threshold_sentences(result, say), *(notice_text(each, say) for each in reader_notices(result))]
    summary: list[list[Cell]] = [[text] for text in texts]
    tables = as_sheets(ReaderSheets(result, say).rows()) | as_sheets(choice_rows(reader_facts(result, say), say))
    return workbook_bytes({say("Summary"): summary, **tables})


def _choices(result: ReaderResult) -> Json:
    question, roles, classes = result.question, result.question.roles, result.ranked.reads.classes
    model = roles.model or roles.model_reader
    sides = {"positive": classes.positive, "negative": classes.negative}
    return {
        "level": question.level,
        "truth": classes.column,
        **{name: [value.label for value in classes.quotable(values)] for name, values in sides.items()},
        "scores": roles.ratings,
        "levels": result.ranked.reads.scale.levels,
        **{role: getattr(roles, role) for role in ("reader", "case", "arm")},
        "read_by": {each.source: {"reader": each.reader, "arm": each.arm} for each in roles.names},
        "standalone": model if question.stands_alone else None,
        "aid": model if question.was_shown else None,
        "threshold": threshold_text(result.at),
        "threshold_origin": result.at.threshold.origin.value,
        "model_threshold": threshold_text(result.model.at) if result.model else None,
        "comparator": question.comparator,
        "unaided": result.unaided and result.unaided.name,
        "fixed_readers": question.fixed_readers,
        "non_inferiority": question.margin,
        "time": roles.times,
        "conflicts": "leave-out" if roles.leaves_conflicts_out else None,
    }
