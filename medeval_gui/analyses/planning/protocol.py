"""A plan as one paragraph for a protocol, which an ethics board can check."""

from medeval_gui import __version__
from medeval_gui.analyses.planning.pair import PairAnswer, PairPlan
from medeval_gui.analyses.planning.size import Answer, Assumptions, Plan, Size
from medeval_gui.present.words.measures import name_in_sentence
from medeval_gui.present.words.numbers import exact_text, level_text, three_digits
from medeval_gui.present.words.wording import Later, Wording

_SOURCES = {
    "wilson": "Wilson, J Am Stat Assoc 1927;22:209–212",
    "exact": "Clopper & Pearson, Biometrika 1934;26:404–413",
    "wald": "Buderer, Acad Emerg Med 1996;3:895–900",
    "delong": "DeLong et al., Biometrics 1988;44:837–845",
    "clustered": "Obuchowski, Biometrics 1997;53:567–578",
    "hanley": "Hanley & McNeil, Radiology 1982;143:29–36",
    "tango": "Tango, Stat Med 1998;17:891–908",
    "mcnemar": "McNemar, Psychometrika 1947;12:153–157",
}
_AIMS: Later[dict[str, str]] = {
    "margin": "The study aims to estimate the {measure} of the test under evaluation to within {margin}. The "
    "{measure} is expected to be {expected}.",
    "goal": "The study aims to show that the {measure} of the test under evaluation is at least {goal}. The true "
    "{measure} is assumed to be {expected}.",
    "superiority": "The study aims to show that the {measure} of the test under evaluation is superior to that of the "
    "comparator, with both applied to the same cases.",
    "non_inferiority": "The study aims to show that the {measure} of the test under evaluation is non-inferior to "
    "that of the comparator, with a margin of {margin} and both applied to the same cases.",
}
_LIKENESS: Later[dict[str, str]] = {
    "sensitivity": "The true sensitivity is assumed to be {expected} for the test and {comparator} for the "
    "comparator, and the two are assumed to disagree on {likeness} of the diseased cases.",
    "specificity": "The true specificity is assumed to be {expected} for the test and {comparator} for the "
    "comparator, and the two are assumed to disagree on {likeness} of the healthy cases.",
    "auc": "The true AUC is assumed to be {expected} for the test and {comparator} for the comparator, with a "
    "correlation of {likeness} between their scores among the diseased and among the healthy.",
}
_INTERVALS: Later[dict[str, str]] = {
    "wilson": "The analysis will use Wilson's two-sided {level} confidence interval ({source}), at a threshold fixed "
    "beforehand.",
    "exact": "The analysis will use the exact two-sided {level} confidence interval ({source}), at a threshold fixed "
    "beforehand.",
    "wald": "The analysis will use Wald's two-sided {level} confidence interval ({source}), at a threshold fixed "
    "beforehand.",
    "logit": "The analysis will use a two-sided {level} confidence interval on the logit scale ({source}).",
    "plain": "The analysis will use a two-sided {level} confidence interval on the plain scale ({source}).",
    "tango": "The difference will have Tango's two-sided {level} confidence interval ({source}), at thresholds fixed "
    "beforehand.",
    "bootstrap": "The difference will have a two-sided {level} confidence interval from a bootstrap of patients, no "
    "narrower than Tango's ({source}), at thresholds fixed beforehand.",
    "areas": "The difference will have a two-sided {level} confidence interval for paired AUCs ({source}).",
}
_VERDICTS: Later[dict[str, str]] = {
    "goal": "The goal is met if the lower limit is at least {goal} (one-sided significance level {alpha}).",
    "superiority": "Superiority is concluded if the lower limit is above 0 (one-sided significance level {alpha}).",
    "mcnemar": "Superiority is concluded if the lower limit is above 0 and the exact McNemar test ({source}) agrees "
    "(one-sided significance level {alpha}).",
    "non_inferiority": "Non-inferiority is concluded if the lower limit is above −{margin} (one-sided significance "
    "level {alpha}).",
    "cautious": "A second limit, which is more cautious where errors are few, must pass too; the power allows for it.",
}
_NUMBERS: Later[dict[str, str]] = {
    "diseased": "{count} diseased cases",
    "healthy": "{count} healthy cases",
    "power": "A power of {power} requires {cases}.",
    "margin": "With {cases}, neither limit is more than {margin} from the estimate if that comes out as expected.",
    "total": "At a prevalence of {prevalence}, this takes about {total} cases in all ({positives} diseased and "
    "{negatives} healthy); enrolment will continue until there are {cases}.",
    "rows": "Each patient is assumed to contribute about {rows} cases, with a design effect of {effect}, which "
    "these numbers include; that makes about {patients} patients.",
    "unusable": "These numbers do not allow for cases without a usable reference standard or test result.",
}
_METHODS: Later[dict[str, str]] = {
    "limits": "The sample size was calculated from the limits of that interval, with MedEval {version}.",
    "binomial": "The power was calculated from the binomial distribution, with MedEval {version}.",
    "trinomial": "The power was calculated exactly from the trinomial distribution of concordant and discordant "
    "pairs, with MedEval {version}.",
    "effective": "The power was approximated by the trinomial distribution of concordant and discordant pairs at the "
    "effective number of independent cases, with MedEval {version}.",
    "hanley": "The sample size was calculated from an approximate variance of the AUC ({source}), with MedEval "
    "{version}.",
    "areas": "The power was approximated with MedEval {version}, giving each AUC the larger of two variances: Hanley "
    "and McNeil's ({source}), and that of normal scores which spread twice as much in the smaller class.",
}


def protocol_paragraph(answer: Answer | PairAnswer, say: Wording) -> str:
    """Return the aim, the assumptions, the analysis, the numbers of cases and how they were found."""
    plan = answer.plan
    design = _of_pair(plan, say) if isinstance(plan, PairPlan) else _of_one_test(plan, say)
    method = say(_METHODS[_method(plan)], source=_SOURCES["hanley"], version=__version__)
    return say.sentences(*design, *_numbers(plan, answer.needed, say), method)


def _of_one_test(plan: Plan, say: Wording) -> list[str]:
    values, intervals = _values(plan, say), plan.intervals.without_resampling()
    interval, source = intervals.proportions.value, _SOURCES[intervals.proportions]
    if plan.measure == "auc":
        interval, source = "logit" if intervals.auc == "logit" else "plain", _source_of_auc(plan)
    analysis = say(_INTERVALS[interval], source=source, **values)
    if plan.goal is None:
        return [say(_AIMS["margin"], margin=exact_text(plan.margin or 0), **values), analysis]
    values["goal"] = exact_text(plan.goal)
    return [say(_AIMS["goal"], **values), analysis, say(_VERDICTS["goal"], **values), say(_VERDICTS["cautious"])]


def _of_pair(plan: PairPlan, say: Wording) -> list[str]:
    values = _values(plan, say) | {"margin": exact_text(plan.margin), "comparator": exact_text(plan.comparator)}
    aim, is_auc = "non_inferiority" if plan.margin else "superiority", plan.measure == "auc"
    interval = "areas" if is_auc else "tango" if plan.method == "tango" else "bootstrap"
    verdict = "mcnemar" if (aim, interval) == ("superiority", "tango") else aim
    return [
        say(_AIMS[aim], **values),
        say(_LIKENESS[plan.measure], likeness=likeness_text(plan, plan.assumed), **values),
        say("That is as if their errors were unrelated.") if plan.assumed == plan.unrelated else "",
        say(_INTERVALS[interval], source=_source_of_auc(plan) if is_auc else _SOURCES["tango"], **values),
        say(_VERDICTS[verdict], source=_SOURCES["mcnemar"], **values),
        say(_VERDICTS["cautious"]) if is_auc else "",
    ]


def likeness_text(plan: PairPlan, likeness: float) -> str:
    """Return it with all its digits, so that typing it again gives the same plan."""
    return exact_text(likeness) if plan.measure == "auc" else level_text(likeness)


def _numbers(plan: Plan | PairPlan, size: Size, say: Wording) -> list[str]:
    cases = say(_NUMBERS["diseased" if plan.counts_diseased else "healthy"], count=size.counted(plan))
    if isinstance(plan, Plan) and plan.goal is None:
        needed = say(_NUMBERS["margin"], cases=cases, margin=exact_text(plan.margin or 0))
    else:
        needed = say(_NUMBERS["power"], cases=cases, power=level_text(plan.power))
    rows, effect = exact_text(plan.rows_per_patient), three_digits(plan.design_effect)
    return [
        needed,
        say(_NUMBERS["total"], prevalence=level_text(plan.prevalence), cases=cases, **vars(size)),
        say(_NUMBERS["rows"], rows=rows, effect=effect, patients=size.patients) if plan.rows_per_patient > 1 else "",
        say(_NUMBERS["unusable"]),
    ]


def _method(plan: Plan | PairPlan) -> str:
    if plan.measure == "auc":
        return "areas" if isinstance(plan, PairPlan) else "hanley"
    if isinstance(plan, PairPlan):
        return "trinomial" if plan.method == "tango" else "effective"
    return "limits" if plan.goal is None else "binomial"


def _values(plan: Assumptions, say: Wording) -> dict[str, str]:
    return {
        "measure": name_in_sentence(plan.measure, say),
        "expected": exact_text(plan.expected),
        "level": level_text(plan.intervals.level),
        "alpha": exact_text(round((1 - plan.intervals.level) / 2, 12)),
    }


def _source_of_auc(plan: Assumptions) -> str:
    return _SOURCES["clustered" if plan.rows_per_patient > 1 else "delong"]
