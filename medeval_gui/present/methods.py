"""The methods that a set of results really used, with their sources."""

from collections.abc import Sequence

from medeval_gui.analysis.result import ModelResult, Result
from medeval_gui.present.marking import later
from medeval_gui.present.numbers import level_text
from medeval_gui.present.wording import Wording
from medeval_gui.stats.threshold_search import Search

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
}


def methods(results: Sequence[Result], say: Wording) -> tuple[str, list[str]]:
    """A paragraph, and the sources that it cites by number."""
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
    return say.sentences(*sentences), cited
