"""The methods that a set of results really used, with their sources."""

from dataclasses import replace

from medeval_gui import __version__
from medeval_gui.analyses.accuracy.analysis import result_methods
from medeval_gui.analyses.catalogue import ANALYSES, all_analyses
from medeval_gui.analyses.comparison.analysis import ComparisonAnalysis, ComparisonSettings
from medeval_gui.analyses.comparison.section import margin_sentence
from medeval_gui.analyses.sampling.section import design_sentence
from medeval_gui.analyses.zones.analysis import ZoneAnalysis
from medeval_gui.analyses.zones.sentences import methods_sentence
from medeval_gui.present.words.cohort import (
    filter_sentence,
    fullest_model,
    hidden_rows_sentence,
    patient_sentence,
    returning_sentence,
    truth_sentence,
)
from medeval_gui.present.words.conduct import conduct_sentence
from medeval_gui.present.words.method_texts import CLOSING_METHODS, SHARED_METHODS
from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.threshold import all_threshold_sentences
from medeval_gui.present.words.verdicts import one_sided_level
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.preparation import preparation_paragraph
from medeval_gui.report.record import public_filters
from medeval_gui.results.result import Result
from medeval_gui.study.mean_auc import mean_aucs
from medeval_gui.study.overview import Overview, Subject

METHODS = SHARED_METHODS | {key: each for kind in ANALYSES for key, each in kind.METHODS.items()} | CLOSING_METHODS
_BY_PATIENT = {"clustered", "weighted_clustered"}


def methods(subject: Subject, say: Wording) -> tuple[list[str], list[str]]:
    """Return paragraphs on the data, the estimates and the analyses, and the sources that they cite by number."""
    level, used = subject.intervals.level, methods_used(subject)
    patients = say("They assume that patients are independent.")
    sentences = [say("All intervals are two-sided {level} confidence intervals.", level=level_text(level))]
    sentences.append(patients if used & _BY_PATIENT else say("They assume that the cases are independent."))
    stated = {key: method for key, method in METHODS.items() if key in used}
    cited = list(dict.fromkeys(method.source for method in stated.values() if method.source))
    further = list[str]()
    for key, method in stated.items():
        number = f"[{cited.index(method.source) + 1}]" if method.source else ""
        text = say(method.sentence, source=number, level=one_sided_level(level))
        (sentences if key in SHARED_METHODS else further).append(text)
    of_sample = say("Predictive values and accuracy hold only at the prevalence of this sample.")
    is_of_cohort = "weighted" in used and not subject.context.agreement
    sentences.append(
        say("Predictive values and accuracy hold only at the prevalence of this cohort.") if is_of_cohort else of_sample
    )
    further.append(say("The analysis was made with MedEval {version}.", version=__version__))
    data = []
    if isinstance(subject, Overview):
        data = [preparation_paragraph(subject.study.table, say), say.sentences(*_data_sentences(subject, say))]
    return [*filter(None, data), say.sentences(*sentences), say.sentences(*further)], cited


def methods_used(subject: Subject) -> set[str]:
    """Return the keys of the methods behind the numbers that the report prints."""
    if isinstance(subject, Result):
        return set(result_methods(subject))
    used: set[str] = set()
    for evaluation in subject.findings:
        own: set[str] = set()
        for analysis in all_analyses(evaluation):
            own.update(analysis.first_page_methods())
            own.update(analysis.section_methods() if subject.study.report.prints(analysis.NAME) else ())
        if evaluation.cohort.design and "cautious" in own:
            own ^= {"cautious", "cautious_weighted"}
        if own & _BY_PATIENT and any(METHODS[key].resamples for key in own & METHODS.keys()):
            own.add("whole_patients")
        used |= own
    return used | {mean.estimate.method.removesuffix("_clustered") for mean in mean_aucs(subject)}


def _data_sentences(overview: Overview, say: Wording) -> list[str]:
    findings, first, models = overview.findings, overview.findings[0], overview.models
    question, lost = overview.question, any(model.scored.lacking for model in models)
    apart = say(
        "Each of the {count} findings was evaluated by itself, with the truth and threshold that its page states, "
        "and nothing was adjusted for their number.",
        count=len(findings),
    )
    kept = filter_sentence(public_filters(first, say), say)
    sentences = [hidden_rows_sentence(first, say), returning_sentence(first.cohort, say), kept]
    sentences.append(apart if question.has_several else truth_sentence(first, say))
    is_sampled = any(each.cohort.design for each in findings)
    sentences.append(design_sentence(overview.study, say) if is_sampled else "")
    saw_score = any(each.code == "reviewers_shown_score" for model in models for each in model.scored.selection)
    conduct = replace(question.conduct, reviewers_saw_ai=None) if saw_score else question.conduct  # it is known
    if any(each.code == "not_all_verified" for finding in findings for each in finding.notices):
        conduct = replace(conduct, verified=None)
    sentences.append(conduct_sentence(conduct, say))
    if not is_sampled and (lost or any(each.cohort.left_out for each in findings)):
        sentences.append(say("Rows without a usable truth or score were left out, and nothing was imputed."))
    if len({patient_sentence(each, fullest_model(each), say) for each in findings}) == 1:
        sentences.append(patient_sentence(first, fullest_model(first), say))
    sentences.append("" if question.has_several else all_threshold_sentences(models, say))
    if overview.study.report.prints(ZoneAnalysis.NAME) and not question.has_several:
        zones = filter(None, map(first.zones, range(len(models))))
        sentences += (methods_sentence(found, say) for found in zones)
    margin = question.settings(ComparisonSettings).margin
    if margin and len(models) > len(findings) and overview.study.report.prints(ComparisonAnalysis.NAME):
        sentences.append(margin_sentence(margin, question.intervals.level, say))
    return sentences
