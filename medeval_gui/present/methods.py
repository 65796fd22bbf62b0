"""The methods that a set of results really used, with their sources."""

from collections.abc import Sequence

from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.analysis.threshold import Origin
from medeval_gui.present.numbers import level_text
from medeval_gui.present.wording import Wording, later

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
    "youden": (
        later(
            "The threshold maximises sensitivity + specificity in these data, with ties going to the higher "
            "sensitivity {source}."
        ),
        "youden",
    ),
}


def methods(results: Sequence[Result], say: Wording) -> tuple[str, list[str]]:
    """A paragraph, and the sources that it cites by number."""
    used = {found.method for result in results for found in result.measures.values() if found.value is not None}
    if any(isinstance(result, ModelResult) and result.threshold.origin is Origin.YOUDEN for result in results):
        used.add("youden")
    sentences = [
        say(
            "All intervals are two-sided {level} confidence intervals, and assume that the cases are independent.",
            level=level_text(results[0].intervals.level),
        )
    ]
    cited: list[str] = []
    for method, (template, source) in _METHODS.items():
        if method in used:
            if SOURCES[source] not in cited:
                cited.append(SOURCES[source])
            sentences.append(say(template, source=f"[{cited.index(SOURCES[source]) + 1}]"))
    sentences.append(say("Predictive values and accuracy hold only at the prevalence of this sample."))
    return say.sentences(*sentences), cited
