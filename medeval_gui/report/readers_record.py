"""The end of a reader study's report: its methods, written from what was done, and all that it was made from."""

from collections.abc import Iterator
from datetime import datetime

from medeval_gui.analyses.readers.groups import reader_groups
from medeval_gui.analyses.readers.influence import influences
from medeval_gui.analyses.readers.plan import Planned, plan_or_obstacle
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.analyses.readers.timing import timing
from medeval_gui.analyses.readers.words import arm_name
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.words.cohort import class_texts
from medeval_gui.present.words.method_texts import SOURCES, Method
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.threshold import origin_text, rule_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.closing import repeating_section, stated_methods
from medeval_gui.report.record import recipe_facts

_METHODS = {
    "areas": Method("Each reader's AUC is the empirical one, with ties counted as half."),
    "means": Method(
        "Means over readers and their differences were analysed by the method of Obuchowski and Rockette {source}.",
        "Obuchowski NA, Rockette HE. Hypothesis testing of diagnostic accuracy for multiple readers and multiple "
        "tests: an ANOVA approach with dependent observations. Commun Stat Simul Comput 1995;24:285–308.",
    ),
    "random": Method(
        "Both readers and cases were taken as random, with Hillis's degrees of freedom {source}.",
        "Hillis SL. A comparison of denominator degrees of freedom methods for multiple observer ROC analysis. "
        "Stat Med 2007;26:596–619.",
    ),
    "logit": Method("The intervals of the means were computed on the logit scale."),
    "fixed": Method("The readers were taken as fixed and the cases as random, so the results are about these readers."),
    "cases": Method("Covariances came from the jackknife, which left out one case at a time for all readers."),
    "patients": Method("Covariances came from the jackknife, which left out one patient at a time for all readers."),
    "missing": Method("Each reader's measures were computed on the cases that they read."),
    "model": Method("The model was held against each reader, and the mean of those differences was analysed."),
    "unpaired": Method("Arms with different readers were compared with Satterthwaite's degrees of freedom."),
    "holm": Method(
        "Each pair of arms was analysed by itself, and p-values were adjusted over the pairs by Holm's method "
        "{source}.",
        SOURCES["holm"],
    ),
    "verdicts": Method(
        "The measures were not adjusted for one another. A difference counts as shown only if it also holds with the "
        "readers fixed, and by more than a case or two could change."
    ),
    "own": Method(
        "A single reader's or model's sensitivity and specificity have Wilson's interval {source}.", SOURCES["wilson"]
    ),
    "own_area": Method(
        "A single AUC has the jackknife's interval on the logit scale or, where that has no width, Newcombe's "
        "{source}.",
        SOURCES["newcombe"],
    ),
    "curves": Method(
        "ROC curves were averaged along the diagonal, which keeps the mean AUC {source}.",
        "Chen W, Samuelson FW. The average receiver operating characteristic curve in multireader multicase imaging "
        "studies. Br J Radiol 2014;87:20140016.",
    ),
    "influence": Method("Accuracies over pooled reads had the same analysis, through their linear approximation."),
    "groups": Method("Groups of readers were compared with Satterthwaite's degrees of freedom and Holm's adjustment."),
    "times": Method("Reading times had the same analysis on the log scale."),
    "plan": Method(
        "The next study was sized by the method of Hillis, Obuchowski and Berbaum {source}.",
        "Hillis SL, Obuchowski NA, Berbaum KS. Power estimation for multireader ROC methods: an updated and unified "
        "approach. Acad Radiol 2011;18:129–142.",
    ),
}


def methods_section(result: ReaderResult, say: Wording) -> list[Block]:
    stated = [_METHODS[key] for key, is_used in _methods_used(result).items() if is_used]
    return stated_methods(stated, result.study.table, result.question.level, say)


def record_section(result: ReaderResult, say: Wording, made: datetime) -> list[Block]:
    return repeating_section(reader_facts(result, say), result.ranked.exclusions, result.study.table, say, made)


def reader_facts(result: ReaderResult, say: Wording) -> list[Fact]:
    """Return the files and every choice."""
    return [*recipe_facts(result.study.plain, say), *_role_facts(result, say), *_choice_facts(result, say)]


def _methods_used(result: ReaderResult) -> dict[str, bool]:
    question, reads = result.question, result.ranked.reads
    differences = [own for each in result.comparisons for own in each.differences.values()]
    is_fixed, has_areas = question.fixed_readers or len(reads.readers) == 1, "auc" in result.measures
    groups, times = reader_groups(result), timing(result)
    return {
        "areas": not result.at.is_call,
        "means": True,
        "random": not is_fixed,
        "fixed": is_fixed,
        "logit": len(reads.readers) > 1,
        "cases": reads.patient is None,
        "patients": reads.patient is not None,
        "missing": not result.ranked.design.is_read.all(),
        "model": result.arms[0].is_model,
        "unpaired": any(each.gap.by_reader is None and not each.gap.mean.is_fixed for each in differences),
        "holm": any(each.p_adjusted is not None for each in differences),
        "verdicts": bool(differences),
        "own": True,
        "own_area": has_areas,
        "curves": has_areas and not result.at.is_call,
        "influence": bool(influences(result)),
        "groups": bool(groups and groups.gaps and not is_fixed),
        "times": bool(times and times.arms),
        "plan": bool(question.plan and isinstance(plan_or_obstacle(result, question.plan), Planned)),
    }


def _role_facts(result: ReaderResult, say: Wording) -> Iterator[Fact]:
    roles, reads = result.question.roles, result.ranked.reads
    yield say("Reference standard"), say.labels.beside(reads.classes.column)
    yield from zip((say("Diseased"), say("Healthy")), class_texts(reads.classes, say, 200), strict=True)
    named = {
        say("Ratings"): say.join(roles.ratings),
        say("Order of the values"): " < ".join(reads.scale.levels),
        say("Other text among the scores"): say("No result")
        if roles.scale.text_is_missing or roles.scale.no_result
        else "",
        say("Reader"): roles.reader,
        say("Case"): roles.case,
        say("Arm"): roles.arm,
        say("Group of readers"): roles.group,
        say("Reading time"): say.join(roles.times),
        say("Conflicting reads and truths"): say("Left out") if roles.leaves_conflicts_out else "",
    }
    yield from ((name, text) for name, text in named.items() if text)
    if namings := [
        f"{each.source}: {say.join(filter(None, (each.reader, each.arm)))}" for each in roles.names if each.arm
    ]:
        yield say("Readers and arms"), namings
    if reads.groups and not roles.group:
        yield (
            say("Group of readers"),
            [f"{name}: {group}" for name, group in zip(reads.readers, reads.groups, strict=True) if group],
        )


def _choice_facts(result: ReaderResult, say: Wording) -> Iterator[Fact]:
    question, model = result.question, result.model
    yield say("Called positive"), say.bracketed(rule_text(result.at, say), origin_text(result.at, say))
    if model:
        uses = (
            (say("Compared alone with the readers"), question.stands_alone),
            (say("Shown to the readers"), question.was_shown),
        )
        rule = f"{model.at.scored.column} {rule_text(model.at, say)}"
        yield from (
            [(say("The model"), [rule, *(text for text, is_so in uses if is_so)])]
            if any(each[1] for each in uses)
            else []
        )
    if result.unaided:
        yield say("The arm without the model"), arm_name(result, result.unaided, say)
    if result.comparator:
        yield say("The others are compared with"), arm_name(result, result.comparator, say)
    if question.margin:
        yield say("Non-inferiority margin"), exact_text(question.margin)
    yield (
        say("The conclusion is about"),
        say("These readers only") if question.fixed_readers else say("Readers in general"),
    )
    yield say("Confidence level"), level_text(question.level)
