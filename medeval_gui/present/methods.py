"""The methods that a set of results really used, with their sources."""

from collections.abc import Sequence

from medeval_gui import __version__
from medeval_gui.analysis.calibration import Calibration
from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.present.marking import later
from medeval_gui.present.numbers import exact_text, level_text
from medeval_gui.present.record import public_filters
from medeval_gui.present.sentences import (
    filter_sentence,
    hidden_rows_sentence,
    patient_sentence,
    threshold_sentences,
    truth_sentence,
)
from medeval_gui.present.wording import Wording
from medeval_gui.stats.threshold_search import Search
from medeval_gui.study.choices import Section
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.further import calibration, comparisons
from medeval_gui.study.overview import Subject

SOURCES = {
    "wilson": "Wilson EB. Probable inference, the law of succession, and statistical inference. "
    "J Am Stat Assoc 1927;22:209–212.",
    "clopper": "Clopper CJ, Pearson ES. The use of confidence or fiducial limits illustrated in the case of the "
    "binomial. Biometrika 1934;26:404–413.",
    "brown": "Brown LD, Cai TT, DasGupta A. Interval estimation for a binomial proportion. Stat Sci 2001;16:101–133.",
    "simel": "Simel DL, Samsa GP, Matchar DB. Likelihood ratios with confidence: sample size estimation for "
    "diagnostic test studies. J Clin Epidemiol 1991;44:763–770.",
    "koopman": "Koopman PAR. Confidence intervals for the ratio of two binomial proportions. "
    "Biometrics 1984;40:513–517.",
    "woolf": "Woolf B. On estimating the relation between blood group and disease. Ann Hum Genet 1955;19:251–253.",
    "haldane": "Haldane JBS. The estimation and significance of the logarithm of a ratio of frequencies. "
    "Ann Hum Genet 1956;20:309–311.",
    "delong": "DeLong ER, DeLong DM, Clarke-Pearson DL. Comparing the areas under two or more correlated receiver "
    "operating characteristic curves: a nonparametric approach. Biometrics 1988;44:837–845.",
    "newcombe": "Newcombe RG. Confidence intervals for an effect size measure based on the Mann–Whitney statistic. "
    "Part 2: asymptotic methods and evaluation. Stat Med 2006;25:559–573.",
    "obuchowski": "Obuchowski NA. Nonparametric analysis of clustered ROC curve data. Biometrics 1997;53:567–578.",
    "korn": "Korn EL, Graubard BI. Confidence intervals for proportions with small expected number of positive counts "
    "estimated from survey data. Surv Methodol 1998;24:193–201.",
    "mercaldo": "Mercaldo ND, Lau KF, Zhou XH. Confidence intervals for predictive values with an emphasis to "
    "case–control studies. Stat Med 2007;26:2170–2183.",
    "efron": "Efron B, Tibshirani RJ. An Introduction to the Bootstrap. Chapman & Hall; 1993.",
    "tango": "Tango T. Equivalence test and confidence interval for the difference in proportions for the "
    "paired-sample design. Stat Med 1998;17:891–908.",
    "holm": "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65–70.",
    "freeman": "Freeman GH, Halton JH. Note on an exact treatment of contingency, goodness of fit and other problems "
    "of significance. Biometrika 1951;38:141–149.",
    "donner": "Donner A. Statistical methods in ophthalmology: an adjusted chi-square approach. "
    "Biometrics 1989;45:605–611.",
    "welch": "Welch BL. On the comparison of several mean values: an alternative approach. Biometrika 1951;38:330–336.",
    "cox": "Cox DR. Two further applications of a model for binary regression. Biometrika 1958;45:562–565.",
    "vickers": "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. "
    "Med Decis Making 2006;26:565–574.",
    "mcclish": "McClish DK. Analyzing a portion of the ROC curve. Med Decis Making 1989;9:190–195.",
    "zou": "Zou GY, Donner A. Construction of confidence limits about effect measures: a general approach. "
    "Stat Med 2008;27:1693–1702.",
    "youden": "Youden WJ. Index for rating diagnostic tests. Cancer 1950;3:32–35.",
}

_METHODS = {
    "wilson": (later("Proportions have Wilson's score interval, without continuity correction {source}."), "wilson"),
    "exact": (later("Proportions have the exact interval of Clopper and Pearson {source}."), "clopper"),
    "wald": (later("Proportions have Wald's interval, which is too narrow near 0 and 1 {source}."), "brown"),
    "log": (later("Intervals of likelihood ratios were computed on the log scale {source}."), "simel"),
    "koopman": (later("A likelihood ratio with a count of zero has Koopman's score interval {source}."), "koopman"),
    "woolf": (later("The diagnostic odds ratio has Woolf's interval {source}."), "woolf"),
    "woolf_haldane": (
        later("For the limit of a diagnostic odds ratio with a count of zero, 0.5 was added to each count {source}."),
        "haldane",
    ),
    "logit": (
        later(
            "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses "
            "DeLong's variance on the logit scale {source}."
        ),
        "delong",
    ),
    "delong": (
        later(
            "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses "
            "DeLong's variance on the plain scale {source}."
        ),
        "delong",
    ),
    "newcombe": (
        later("Where DeLong's variance is zero or undefined, the AUC has Newcombe's score interval {source}."),
        "newcombe",
    ),
    "bootstrap": (
        later("The AUC counts ties as half; its interval holds the middle of 2,000 stratified resamples {source}."),
        "efron",
    ),
    "band": (later("The band around the ROC curve is pointwise, from 2,000 stratified resamples {source}."), "efron"),
    "clustered": (
        later("For proportions and ratios, the counts were divided by the design effect of patients {source}."),
        "korn",
    ),
    "clustered_auc": (
        later("The AUC's variance was taken over patients, and any resampling drew whole patients {source}."),
        "obuchowski",
    ),
    "mercaldo": (
        later(
            "Predictive values at the stated prevalence follow from the likelihood ratios and their intervals {source}."
        ),
        "mercaldo",
    ),
    "search": (
        later(
            "The threshold was found again in each stratified resample; out-of-bag values are means over the cases "
            "that a resample left out {source}."
        ),
        "efron",
    ),
    "youden": (
        later(
            "The threshold maximises sensitivity + specificity in these data, with ties going to the higher "
            "sensitivity {source}."
        ),
        "youden",
    ),
    "paired_delong": (
        later("AUCs were compared by DeLong's paired test, on the cases that each pair shares {source}."),
        "delong",
    ),
    "paired_tango": (
        later(
            "At fixed thresholds, differences in sensitivity and specificity have Tango's interval {source} and the "
            "exact McNemar test."
        ),
        "tango",
    ),
    "paired_bootstrap": (
        later(
            "With thresholds found by a rule, or several rows of a patient, differences in sensitivity and specificity "
            "have a t interval and test with the standard error of a paired bootstrap {source}, which found any such "
            "threshold again in each resample; neither is less cautious than Tango's interval and McNemar's test."
        ),
        "efron",
    ),
    "change": (
        later(
            "Differences from the earlier study have intervals recovered from those of the two samples, which are "
            "taken as independent {source}; from Wilson's intervals this is Newcombe's method."
        ),
        "zou",
    ),
    "holm": (later("For each measure, p-values were adjusted over the pairs by Holm's method {source}."), "holm"),
    "groups": (
        later(
            "Sensitivity and specificity were compared between subgroups by Pearson's chi-square test, or by the exact "
            "test where an expected count was below 5 {source}."
        ),
        "freeman",
    ),
    "groups_clustered": (
        later(
            "Sensitivity and specificity were compared between subgroups by a chi-square test adjusted for the "
            "correlation of a patient's rows, within and across groups {source}."
        ),
        "donner",
    ),
    "groups_auc": (
        later("The subgroups' AUCs were compared by a Wald test on the logit scale, with Welch's correction {source}."),
        "welch",
    ),
    "calibration": (
        later(
            "The calibration slope, and the intercept with the slope held at 1, come from logistic regression on the "
            "logit of the score {source}; the smooth curve is such a regression on a natural cubic spline."
        ),
        "cox",
    ),
    "net_benefit": (later("Net benefit weighs a false positive by the odds of the threshold {source}."), "vickers"),
    "areas": (
        later("Average precision is step-wise, and has the percentile interval of a stratified bootstrap {source}."),
        "efron",
    ),
    "partial_auc": (
        later("The partial AUC is standardised after McClish {source}, and has a percentile bootstrap interval."),
        "mcclish",
    ),
}


def methods(subject: Subject, say: Wording) -> tuple[list[str], list[str]]:
    """Paragraphs on the data and on the statistics, and the sources that they cite by number."""
    findings = () if isinstance(subject, Result) else subject.findings
    results = [subject] if isinstance(subject, Result) else [model for each in findings for model in each.models]
    used = {found.method for result in results for found in result.measures.values() if found.value is not None}
    clustered = any(method.endswith("_clustered") for method in used)
    used = {method.removesuffix("_clustered") for method in used} | (
        {"clustered", "clustered_auc"} if clustered else set()
    )
    for result in results:
        uses: dict[str, object] = {"mercaldo": result.at_prevalence}
        if isinstance(result, ModelResult):
            uses |= {
                "youden": result.aim and result.aim.search is Search.YOUDEN,
                "search": result.search,
                "band": result.band,
            }
        used |= {method for method, applies in uses.items() if applies}
    used = used.union(*map(_further_methods, findings))
    sentences = [
        say("All intervals are two-sided {level} confidence intervals.", level=level_text(results[0].intervals.level)),
        say("They assume that patients are independent.")
        if clustered
        else say("They assume that the cases are independent."),
    ]
    cited: list[str] = []
    for method, (template, source) in _METHODS.items():
        if method in used:
            if SOURCES[source] not in cited:
                cited.append(SOURCES[source])
            sentences.append(say(template, source=f"[{cited.index(SOURCES[source]) + 1}]"))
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
    sentences = [hidden_rows_sentence(first, say), filter_sentence(public_filters(first, say), say)]
    sentences.append(apart if choices.has_several else truth_sentence(first.cohort, say))
    if lost or any(each.cohort.left_out for each in findings):
        sentences.append(say("Rows without a usable truth or score were left out, and nothing was imputed."))
    if len({patient_sentence(each, each.models[0], say) for each in findings}) == 1:
        sentences.append(patient_sentence(first, models[0], say))
    sentences += () if choices.has_several else (threshold_sentences(model, say) for model in models)
    if any(model.verdicts for model in models):
        sentences.append(say("A goal was met where the lower limit of its interval reached it."))
    if choices.margin and len(models) > len(findings):
        margin = exact_text(choices.margin)
        sentences.append(say("Non-inferior means that the lower limit is above −{margin}.", margin=margin))
    return sentences


def _further_methods(evaluation: Evaluation) -> set[str]:
    choices, indices = evaluation.choices, range(len(evaluation.models))
    pairs = comparisons(evaluation) if choices.wants(Section.COMPARISON) else ()
    used = {
        "paired_" + each.estimate.method.removesuffix("_clustered")
        for pair in pairs
        for each in pair.differences.values()
    }
    if choices.groups and choices.wants(Section.SUBGROUPS):
        used |= {
            "groups_auc",
            *("groups_clustered" if each.scored.clusters else "groups" for each in evaluation.models),
        }
    if choices.wants(Section.CALIBRATION) and any(isinstance(calibration(evaluation, i), Calibration) for i in indices):
        used |= {"calibration", "net_benefit"}
    curves = choices.wants(Section.PRECISION_RECALL)
    uses = {
        "holm": len(pairs) > 1,
        "change": choices.wants(Section.CHANGE) and evaluation.prepared.then,
        "areas": curves and not choices.context.agreement,
        "partial_auc": curves and choices.part,
    }
    return used | {method for method, applies in uses.items() if applies}
