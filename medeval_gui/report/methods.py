"""The methods that a set of results really used, with their sources."""

from collections.abc import Sequence

from medeval_gui import __version__
from medeval_gui.analyses.comparison.section import margin_sentence
from medeval_gui.present.methods_used import methods_used
from medeval_gui.present.words.method_texts import METHODS, SOURCES
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.sentences import (
    filter_sentence,
    hidden_rows_sentence,
    patient_sentence,
    returning_sentence,
    threshold_sentences,
    truth_sentence,
)
from medeval_gui.present.words.verdicts import one_sided_level
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.record import public_filters
from medeval_gui.results.result import Result
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Subject


def methods(subject: Subject, say: Wording) -> tuple[list[str], list[str]]:
    """Return paragraphs on the data and on the statistics, and the sources that they cite by number."""
    findings = () if isinstance(subject, Result) else subject.findings
    level, used = (subject if isinstance(subject, Result) else subject.choices).intervals.level, methods_used(subject)
    sentences = [
        say("All intervals are two-sided {level} confidence intervals.", level=level_text(level)),
        say("They assume that patients are independent.")
        if "clustered" in used
        else say("They assume that the cases are independent."),
    ]
    cited: list[str] = []
    for template, source in (entry for method, entry in METHODS.items() if method in used):
        if source and SOURCES[source] not in cited:
            cited.append(SOURCES[source])
        number = f"[{cited.index(SOURCES[source]) + 1}]" if source else ""
        sentences.append(say(template, source=number, level=one_sided_level(level)))
    sentences.append(say("Predictive values and accuracy hold only at the prevalence of this sample."))
    sentences.append(say("The analysis was made with MedEval {version}.", version=__version__))
    data = [say.sentences(*_data_sentences(findings, say))] if findings else []
    return [*data, say.sentences(*sentences)], cited


def _data_sentences(findings: Sequence[Evaluation], say: Wording) -> list[str]:
    first, models = findings[0], [model for each in findings for model in each.models]
    choices, lost = first.choices, any(sum(model.scored.unscored) for model in models)
    apart = say(
        "Each of the {count} findings was evaluated by itself, with the truth and threshold that its page states, "
        "and nothing was adjusted for their number.",
        count=len(findings),
    )
    sentences = [
        hidden_rows_sentence(first, say),
        returning_sentence(first.cohort, say),
        filter_sentence(public_filters(first, say), say),
    ]
    sentences.append(apart if choices.has_several else truth_sentence(first.cohort, say))
    if lost or any(each.cohort.left_out for each in findings):
        sentences.append(say("Rows without a usable truth or score were left out, and nothing was imputed."))
    if len({patient_sentence(each, each.models[0], say) for each in findings}) == 1:
        sentences.append(patient_sentence(first, models[0], say))
    sentences += () if choices.has_several else (threshold_sentences(model, say) for model in models)
    if choices.margin and len(models) > len(findings) and choices.wants(Section.COMPARISON):
        sentences.append(margin_sentence(choices.margin, choices.intervals.level, say))
    return sentences
