"""A sentence for each statistical method, with its source. They stand in a report in this order."""

from medeval_gui.present.words.marking import later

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

METHODS: dict[str, tuple[str, str | None]] = {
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
        later("Where its variance is zero or undefined, the AUC has Newcombe's score interval {source}."),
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
    "logit_clustered": (
        later(
            "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses "
            "Obuchowski's variance over patients on the logit scale {source}."
        ),
        "obuchowski",
    ),
    "delong_clustered": (
        later(
            "The AUC is the area under the empirical ROC curve, with ties counted as half; its interval uses "
            "Obuchowski's variance over patients on the plain scale {source}."
        ),
        "obuchowski",
    ),
    "mercaldo": (
        later(
            "Predictive values at the stated prevalence follow from the likelihood ratios and their intervals {source}."
        ),
        "mercaldo",
    ),
    "search": (
        later("The threshold was found again in each stratified resample, to show its spread {source}."),
        "efron",
    ),
    "out_of_bag": (
        later("The out-of-bag value is the mean over the cases that each resample left out {source}."),
        "efron",
    ),
    "order_statistics": (
        later(
            "At a required sensitivity or specificity, the other measure's interval joins Wilson's limits {source} "
            "over the thresholds at which an exact binomial test does not reject the required value."
        ),
        "wilson",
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
    "paired_delong_clustered": (
        later(
            "AUCs were compared by Obuchowski's paired test over patients, on the cases that each pair shares {source}."
        ),
        "obuchowski",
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
            "threshold again in each resample; neither is less cautious than Tango's score interval and test."
        ),
        "efron",
    ),
    "anchored": (
        later("A score that was matched to a call or a grade was matched to it again in each resample."),
        None,
    ),
    "change": (
        later(
            "Differences from the earlier study have intervals recovered from those of the two samples {source}, with "
            "Wilson's in place of Wald's and the logit interval in place of a resampled one. A fall in sensitivity, "
            "specificity or the AUC must also hold when their number, and any choice of the threshold on the earlier "
            "data, are allowed for."
        ),
        "zou",
    ),
    "returning": (later("The correlation of the two samples was estimated from the patients who are in both."), None),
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
            "logit of the score {source}."
        ),
        "cox",
    ),
    "calibration_slope": (
        later("The calibration slope comes from logistic regression on the logit of the score {source}."),
        "cox",
    ),
    "smooth_curve": (later("The smooth calibration curve is such a regression on a natural cubic spline."), None),
    "calibration_means": (
        later("Observed / expected has a t interval on the log scale, and the Brier score one on the logit scale."),
        None,
    ),
    "calibration_clustered": (later("The variances of the calibration measures were taken over patients."), None),
    "reweighted": (later("For calibration and net benefit, each class was weighted to the stated prevalence."), None),
    "net_benefit": (
        later(
            "Net benefit weighs a false positive by the odds of the threshold {source}; its interval is recovered "
            "from Wilson's intervals of the shares of true and false positives."
        ),
        "vickers",
    ),
    "average_precision": (later("Average precision is step-wise."), None),
    "partial_auc": (later("The partial AUC is standardised after McClish {source}."), "mcclish"),
    "areas": (
        later(
            "Such an area has the wider of a bootstrap's percentile limits {source} and Wilson's limits at the "
            "bootstrap's variance; the prevalence varied between resamples, unless it was set by design."
        ),
        "efron",
    ),
    "whole_patients": (later("Resampling drew whole patients."), None),
    "extremes": (
        later("The worst and the best case count every case without a score as called wrongly, or rightly."),
        None,
    ),
    "goals": (
        later("A goal was met where the lower limit of its interval reached it: a one-sided test at {level}."),
        None,
    ),
    "cautious": (
        later(
            "A verdict was withheld where exact limits {source} on the effective number of cases did not confirm the "
            "interval."
        ),
        "clopper",
    ),
}
