"""A sentence for each statistical method that the analyses share, with its source."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from medeval_gui.stats.estimate import Estimate


@dataclass(frozen=True)
class Method:
    sentence: str
    source: str = ""
    resamples: bool = False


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
    "zou": "Zou GY, Donner A. Construction of confidence limits about effect measures: a general approach. "
    "Stat Med 2008;27:1693–1702.",
    "andres": "Martín Andrés A, Álvarez Hernández M, Herranz Tejedor I. Inferences about a linear combination of "
    "proportions. Stat Methods Med Res 2011;20:369–387.",
    "holm": "Holm S. A simple sequentially rejective multiple test procedure. Scand J Stat 1979;6:65–70.",
    "efron": "Efron B, Tibshirani RJ. An Introduction to the Bootstrap. Chapman & Hall; 1993.",
}

SHARED_METHODS = {
    "wilson": Method(
        "Proportions have Wilson's score interval, without continuity correction {source}.", SOURCES["wilson"]
    ),
    "exact": Method("Proportions have the exact interval of Clopper and Pearson {source}.", SOURCES["clopper"]),
    "wald": Method("Proportions have Wald's interval, which is too narrow near 0 and 1 {source}.", SOURCES["brown"]),
    "log": Method("Intervals of likelihood ratios were computed on the log scale {source}.", SOURCES["simel"]),
    "koopman": Method(
        "A likelihood ratio with a count of zero has Koopman's score interval {source}.", SOURCES["koopman"]
    ),
    "woolf": Method("The diagnostic odds ratio has Woolf's interval {source}.", SOURCES["woolf"]),
    "woolf_haldane": Method(
        "For the limit of a diagnostic odds ratio with a count of zero, 0.5 was added to each count {source}.",
        SOURCES["haldane"],
    ),
    "logit": Method(
        "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses DeLong's "
        "variance on the logit scale {source}.",
        SOURCES["delong"],
    ),
    "delong": Method(
        "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses DeLong's "
        "variance on the plain scale {source}.",
        SOURCES["delong"],
    ),
    "newcombe": Method(
        "Where its variance is zero or undefined, the AUC has Newcombe's score interval {source}.",
        SOURCES["newcombe"],
    ),
    "bootstrap": Method(
        "The AUC counts ties as half; its interval holds the middle of 2,000 stratified resamples {source}.",
        SOURCES["efron"],
        resamples=True,
    ),
    "band": Method(
        "The band around the ROC curve is pointwise, from 2,000 stratified resamples {source}.",
        SOURCES["efron"],
        resamples=True,
    ),
    "clustered": Method(
        "For proportions and ratios, the counts were divided by the design effect of patients {source}.",
        SOURCES["korn"],
    ),
    "logit_clustered": Method(
        "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses Obuchowski's "
        "variance over patients on the logit scale {source}.",
        SOURCES["obuchowski"],
    ),
    "delong_clustered": Method(
        "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses Obuchowski's "
        "variance over patients on the plain scale {source}.",
        SOURCES["obuchowski"],
    ),
    "weighted": Method(
        "Estimates for the whole cohort weight each reviewed case by the number of cases that it stands for {source}; "
        "the AUC is the area under the weighted ROC curve, with ties counted as half.",
        "Begg CB, Greenes RA. Assessment of diagnostic tests when disease verification is subject to selection bias. "
        "Biometrics 1983;39:207–215.",
    ),
    "weighted_limits": Method(
        "Their variances were linearised. Since a sample often holds few or no errors, each limit first added two "
        "thirds of the unseen case that would move it most, and was then taken from gamma or beta distributions, "
        "adapting {source}.",
        "Fay MP, Feuer EJ. Confidence intervals for directly standardized rates: a method based on the gamma "
        "distribution. Stat Med 1997;16:791–801.",
    ),
    "weighted_ratios": Method(
        "Intervals of likelihood ratios and the odds ratio were recovered from those of sensitivity and specificity "
        "{source}.",
        SOURCES["zou"],
    ),
    "weighted_clustered": Method("Each variance is the larger of that over cases and that over patients."),
    "mercaldo": Method(
        "Predictive values at the stated prevalence follow from the likelihood ratios and their intervals {source}.",
        SOURCES["mercaldo"],
    ),
}
"""A report states these first, then those of each analysis, and then the closing ones."""
CLOSING_METHODS = {
    "mean_score": Method(
        "The findings' mean AUC has a score interval, adapting {source}, which allows for their sharing patients.",
        SOURCES["andres"],
    ),
    "mean_of_limits": Method("The limits of the findings' mean AUC are the means of theirs, which is cautious."),
    "whole_patients": Method("Resampling drew whole patients."),
    "per_thousand": Method(
        "Misses and false alarms per 1,000 follow from sensitivity and specificity, with the prevalence taken as known."
    ),
    "extremes": Method("The worst and the best case count every case without a score as called wrongly, or rightly."),
    "goals": Method("A goal was met where the lower limit of its interval reached it: a one-sided test at {level}."),
    "cautious_weighted": Method(
        "A verdict was withheld where limits that add a whole unseen case did not confirm the interval."
    ),
    "cautious": Method(
        "A verdict was withheld where exact limits {source} on the effective number of cases did not confirm the "
        "interval.",
        SOURCES["clopper"],
    ),
}
_OWN_BY_PATIENT = ("logit_clustered", "delong_clustered")
"""Other methods keep their sentence where patients have several rows, and one more says how that is allowed for."""


def methods_of_intervals(estimates: Iterable[Estimate]) -> Iterator[str]:
    """Yield the key of the method behind each interval, so that the methods are read off what is printed."""
    for method in (each.method for each in estimates if each.lower is not None):
        if method.startswith("weighted"):
            yield from ("weighted", "weighted_limits", method)
            continue
        yield method if method in _OWN_BY_PATIENT else method.removesuffix("_clustered")
        if method.endswith("_clustered"):
            yield "clustered"
