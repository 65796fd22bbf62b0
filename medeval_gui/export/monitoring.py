"""A monitoring study's result as JSON, PDF, Word, a workbook and figures."""

from medeval_gui import __version__
from medeval_gui.analyses.monitoring.answer import headline
from medeval_gui.analyses.monitoring.outputs import mix_json, mix_rows, model_json, period_rows, signal_json
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.present.blocks import Picture, pictures_in
from medeval_gui.present.json_values import Json
from medeval_gui.present.sheet_rows import Cell
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Progress, no_progress
from medeval_gui.report.monitoring import every_chart, monitoring_report


def monitoring_json(watch: Watch, say: Wording) -> Json:
    """Return it with the first model's `periods` at the top as well."""
    question, cases = watch.question, watch.cases
    models = [model_json(model, watch) for model in watch.models]
    excluded = [{"reason": reason, "count": count} for reason, count in cases.left_out.items() if count]
    return {
        "schema": 1,
        "version": __version__,
        "choices": {"date": question.date_column, "period": watch.span.value, "level": question.intervals.level},
        "rows": {"read": len(cases.days) + sum(cases.left_out.values()), "used": len(cases.days), "excluded": excluded},
        "answer": headline(watch, say),
        "baselines": [
            {"from": str(era.baseline.first), "to": str(era.baseline.last), "has_limits": era.has_limits}
            for era in watch.eras
        ],
        "periods": models[0]["periods"],
        "signals": [signal_json(signal, watch, say) for signal in watch.signals],
        "models": models,
        "case_mix": mix_json(watch),
        "events": [{"date": str(each.when), "text": each.text} for each in question.events],
        "responses": [
            {"date": str(each.when), "measure": each.measure, "text": each.text} for each in question.responses
        ],
        "notices": [{"code": each.code, "message": notice_text(each, say)} for each in watch.notices],
    }


def monitoring_pdf(watch: Watch, say: Wording, progress: Progress = no_progress) -> bytes:
    from medeval_gui.export.pdf import now, typeset

    made = now()
    return typeset(monitoring_report(watch, say, made), made, progress)


def monitoring_docx(watch: Watch, say: Wording, progress: Progress = no_progress, *, dpi: int = 300) -> bytes:
    from medeval_gui.export.pdf import now
    from medeval_gui.export.word import word_file

    made = now()
    return word_file(monitoring_report(watch, say, made), made, progress, dpi=dpi)


def monitoring_workbook(watch: Watch, say: Wording) -> bytes:
    found = [signal_json(signal, watch, say) for signal in watch.signals]
    signals: list[list[Cell]] = [[say("Period"), say("Model"), say("State"), say("Signal")]]
    signals += (
        [each["period"], each["model"], say("open") if each["open"] else say("closed"), each["message"]]
        for each in found
    )
    texts = headline(watch, say), *(notice_text(each, say) for each in watch.notices)
    notices: list[list[Cell]] = [[text] for text in texts]
    sheets = {say("Summary"): notices, say("Signals"): signals, say("Periods"): list(period_rows(watch, say))}
    return workbook_bytes(sheets | ({say("Case mix"): list(mix_rows(watch, say))} if watch.cases.mixes else {}))


def monitoring_figures(watch: Watch, say: Wording) -> list[Picture]:
    return list(pictures_in(every_chart(watch, say.labelling(watch.study.report))))
