"""What follows from a reader study, worded from its verdicts."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.analyses.readers.differences import Difference
from medeval_gui.analyses.readers.groups import ReaderGroups
from medeval_gui.analyses.readers.influence import Changes, Influence
from medeval_gui.analyses.readers.notices import provisos
from medeval_gui.analyses.readers.result import Comparison, ReaderResult
from medeval_gui.analyses.readers.thresholds import ModelCut
from medeval_gui.analyses.readers.timing import TimeRatio
from medeval_gui.analyses.readers.words import arm_name, group_name, p_statement, sides_in_sentence
from medeval_gui.present.words.cohort import classes_sentence
from medeval_gui.present.words.measures import difference_text, estimate_line, name_in_sentence, number_text
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.threshold import provenances, rule_text
from medeval_gui.present.words.verdicts import NOT_EQUAL, doubt_text, margin_sentences, qualification_text
from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.results.threshold import Origin
from medeval_gui.results.verdict import Doubt, Outcome
from medeval_gui.stats.obuchowski_rockette import NO_VARIANCE

_OF_THE_DATA = (Doubt.MISSING_READS, Doubt.OTHER_SCALE, Doubt.REVERSED, Doubt.TOO_FEW_CASES)
_MOST_PAIRS = 3
"""Of more, only those with a claim get sentences."""
_OF_A_PAIR: Later[dict[Outcome, tuple[str, str]]] = {
    Outcome.ABOVE: (
        "The {measure} was higher for {first} than for {second}: {numbers}.",
        "The {measure} was higher: {numbers}.",
    ),
    Outcome.BELOW: (
        "The {measure} was lower for {first} than for {second}: {numbers}.",
        "The {measure} was lower: {numbers}.",
    ),
    Outcome.OPEN: (
        "No difference in {measure} was shown between {first} and {second}: {numbers}.",
        "No difference in {measure} was shown: {numbers}.",
    ),
    Outcome.WITHHELD: (
        "No verdict is given on the {measure} of {first} and {second}: {numbers}.",
        "No verdict is given on the {measure}: {numbers}.",
    ),
}
"""The first sentence about a pair, and each later one."""
_ASSUMED: Later[dict[ModelCut, str]] = {
    ModelCut.HALF: "That is assumed, since its scores look like probabilities.",
    ModelCut.SHARED: "That is the readers' threshold, since the scale seems to be the same.",
}


def answer_paragraphs(result: ReaderResult, say: Wording) -> list[str]:
    """Return one for each comparison or, where there is none, the readers' means. The last says whom they are about."""
    comparisons = [each for each in result.comparisons if each.differences]
    told = comparisons if len(comparisons) <= _MOST_PAIRS else list(filter(_has_news, comparisons))
    paragraphs = [say.sentences(*_comparison_sentences(result, each, say)) for each in told]
    if not comparisons:
        paragraphs.append(say.sentences(*_mean_sentences(result, say)))
    elif not told:
        paragraphs.append(say("No difference was shown in any of the {count} pairs.", count=len(comparisons)))
    elif len(told) < len(comparisons):
        paragraphs.append(
            say("No difference was shown in the other pairs ({count}).", count=len(comparisons) - len(told))
        )
    is_open = any(own.verdict.outcome is Outcome.OPEN for each in comparisons for own in each.differences.values())
    return [*paragraphs, say.sentences(_scope_sentence(result, say), say(NOT_EQUAL) if is_open else "")]


def design_sentences(result: ReaderResult, say: Wording) -> str:
    reads, design = result.ranked.reads, result.ranked.design
    cases, ill = len(reads.diseased), int(np.count_nonzero(reads.diseased))
    sizes = {"cases": cases, "diseased": ill, "healthy": cases - ill, "reads": design.reads}
    parts = [
        say.plural(
            "{count} reader made {reads} reads of {cases} cases ({diseased} diseased, {healthy} healthy).",
            "{count} readers made {reads} reads of {cases} cases ({diseased} diseased, {healthy} healthy).",
            len(reads.readers),
            **sizes,
        )
    ]
    parts.append(classes_sentence(reads.classes, say))
    if reads.patient is not None:
        parts.append(
            say("The cases are of {count} patients, each of whom counts as one.", count=int(reads.patient.max()) + 1)
        )
    if len(reads.arms) > 1:
        arms = say.all_of(say.quote(arm_name(result, arm, say), 40) for arm in result.ranked.arms)
        parts.append(say("The arms are {arms}.", arms=arms))
    if design.is_read.all():
        parts.append(
            say("Every reader read every case in every arm.")
            if len(reads.arms) > 1
            else say("Every reader read every case.")
        )
    elif design.is_split_plot and design.sets_overlap:
        parts.append(say("The readers had {count} different sets of cases, which overlap.", count=design.blocks))
    elif design.is_split_plot:
        parts.append(say("It is a split plot: the readers had {count} different sets of cases.", count=design.blocks))
    elif design.blocks > 1:
        parts.append(say("A reader did not read the same cases in every arm."))
    if absent := int(np.count_nonzero((design.block < 0).any(axis=0))):
        parts.append(say("Readers who did not read in every arm: {count}.", count=absent))
    if missing := design.missing:
        parts.append(say("Missing reads: {count}.", count=missing))
    return say.sentences(*parts)


def threshold_sentences(result: ReaderResult, say: Wording) -> str:
    """Return what makes a read, and the model's result, positive."""
    at, model, question = result.at, result.model, result.question
    if (positive := rule_text(at, say)).startswith("= "):
        parts = [say("A read counts as positive where it says {call}.", call=say.quote(positive[2:], 60))]
    else:
        parts = [say("A read counts as positive where its rating is {rule}.", rule=positive)]
    parts += provenances([at], say, named=False) if at.exploratory or not at.is_call else []
    if at.threshold.origin is Origin.FOUND:
        parts.append(say("It was found over the reads of all readers and arms together."))
    if model and (question.stands_alone or (question.was_shown and model.is_its_call)):
        rule = {"score": model_name(model.at, say, 80), "rule": rule_text(model.at, say)}
        parts.append(say("The model's call is positive where {score} {rule}.", **rule))
        if model.cut in _ASSUMED:
            parts.append(say(_ASSUMED[model.cut]))
        elif not model.at.takes_calls_as_made and (at.is_call or model.at.threshold.origin is not at.threshold.origin):
            parts += provenances([model.at], say, named=False)
    return say.sentences(*parts)


def influence_sentences(result: ReaderResult, influence: Influence, say: Wording) -> str:
    def change(own: Changes) -> dict[str, object]:
        after, before = _sides("accuracy", own.difference, say)
        reading = estimate_line(
            "accuracy", own.difference.estimate, result.question.level, say, difference_text
        ).reading
        return {"count": own.reads, "before": before, "after": after, "change": reading}

    whole, right, wrong = influence.of_all, influence.model_right, influence.model_wrong
    arms = {name: say.quote(arm_name(result, getattr(influence, name), say), 40) for name in ("unaided", "aided")}
    counts = {"better": int(whole.better.sum()), "worse": int(whole.worse.sum()), "count": whole.reads}
    parts = [
        say(
            "From {unaided} to {aided}, {better} of {count} reads changed for the better and {worse} for the worse.",
            **arms,
            **counts,
        )
    ]
    if right:
        text = say(
            "Where the model was right ({count} reads), accuracy went from {before} to {after}, by {change}.",
            **change(right),
        )
        parts.append(text)
    if wrong:
        text = say(
            "Where the model was wrong ({count} reads), accuracy went from {before} to {after}, by {change}.",
            **change(wrong),
        )
        parts.append(text)
        if wrong.difference.verdict.outcome is Outcome.BELOW:
            parts.append(say("So the readers did worse with the model where it was wrong."))
        elif wrong.difference.verdict.doubt is Doubt.TOO_FEW_CASES:
            parts.append(say("Those cases are too few to be sure of it: {count}.", count=wrong.cases))
    elif right:
        parts.append(say("The model was never wrong here, so this study cannot show what readers do when it is."))
    return say.sentences(*parts)


def group_sentences(result: ReaderResult, found: ReaderGroups, say: Wording) -> str:
    parts = []
    for one, other, key, difference in (gap for gap in found.gaps if gap[3].verdict.is_shown):
        order = (one, other) if difference.verdict.outcome is Outcome.ABOVE else (other, one)
        first, second = (say.quote(group_name(result, each.name, say), 40) for each in order)
        values = {
            "measure": name_in_sentence(key, say),
            "first": first,
            "second": second,
            "p": _p(result, difference, say),
        }
        if found.comparison:
            parts.append(say("The difference in {measure} was higher for {first} than for {second} ({p}).", **values))
        else:
            parts.append(say("The {measure} was higher for {first} than for {second} ({p}).", **values))
        if basis := qualification_text(provisos(result, found.comparison, key, difference), say):
            parts.append(say("For {measures}, this was found {basis}.", measures=values["measure"], basis=basis))
    if parts:
        return say.sentences(*parts, say("Among several measures and small groups, take this as a lead to follow up."))
    if doubted := next((each.verdict for *_, each in found.gaps if each.verdict.doubt in _OF_THE_DATA), None):
        return say.sentences(say("No verdict is given on whether the groups differ."), doubt_text(doubted, say))
    if found.gaps:
        return say(
            "The groups were not shown to differ, even where one's interval leaves out a value that another's holds."
        )
    return say("The groups were not compared with each other: that takes two readers in each, on the same terms.")


def time_sentence(result: ReaderResult, found: TimeRatio, say: Wording) -> str:
    first, second = (say.quote(arm_name(result, arm, say), 40) for arm in (found.first, found.second))
    ratio = estimate_line("observed_expected", found.ratio, result.question.level, say).reading
    values, outcome = {"first": first, "second": second, "ratio": ratio}, found.of_logarithms.verdict.outcome
    if outcome is Outcome.BELOW:
        return say("Reading was quicker for {first} than for {second}: it took {ratio} times as long.", **values)
    if outcome is Outcome.ABOVE:
        return say("Reading was slower for {first} than for {second}: it took {ratio} times as long.", **values)
    if outcome is Outcome.WITHHELD and found.of_logarithms.verdict.doubt is not Doubt.MULTIPLICITY:
        return say("No verdict is given on the reading times of {first} and {second}: the ratio is {ratio}.", **values)
    return say("No difference in reading time was shown between {first} and {second}: the ratio is {ratio}.", **values)


def _has_news(comparison: Comparison) -> bool:
    return any(each.within_margin or _is_news(each) for each in comparison.differences.values())


def _is_news(difference: Difference) -> bool:
    return difference.verdict.outcome is not Outcome.OPEN and difference.verdict.doubt is not Doubt.MULTIPLICITY


def _comparison_sentences(result: ReaderResult, comparison: Comparison, say: Wording) -> Iterator[str]:
    (first, second), question = sides_in_sentence(result, comparison, say), result.question
    told = set[Doubt]()
    for place, (key, difference) in enumerate(comparison.differences.items()):
        if place and comparison is not result.comparisons[0] and not _is_news(difference):
            continue
        one, other = _sides(key, difference, say)
        numbers = say.bracketed(say("{one} against {other}", one=one, other=other), _p(result, difference, say))
        template = _OF_A_PAIR[difference.verdict.outcome][place > 0]
        yield say(template, measure=name_in_sentence(key, say), first=first, second=second, numbers=numbers)
        if (doubt := difference.verdict.doubt) is Doubt.NO_INTERVAL:
            yield _why_no_interval(difference, say)
        elif doubt is Doubt.TOO_FEW_CASES and (difference.gap.mean.width_against_fixed(result.question.level) or 1) < 1:
            yield say("The readers happen to agree so closely on the difference that its p-value is too small.")
        elif doubt and doubt not in told:
            told.add(doubt)
            yield doubt_text(difference.verdict, say)
    paired = min((each.gap for each in comparison.differences.values()), key=lambda gap: gap.fewest_readers)
    readers = np.count_nonzero((comparison.first.is_read | comparison.second.is_read).any(axis=1))
    if paired.by_reader and not comparison.first.is_model and paired.fewest_readers < readers:
        yield say("Only the readers who can be judged in both count here: {count}.", count=paired.fewest_readers)
    within = {key: each.within_margin for key, each in comparison.differences.items() if each.within_margin}
    if question.margin:
        yield from margin_sentences(within, question.margin, first, second, question.level, say)
    alike: dict[str, list[str]] = {}
    for key, difference in comparison.differences.items():
        if difference.claims and (basis := qualification_text(provisos(result, comparison, key, difference), say)):
            alike.setdefault(basis, []).append(name_in_sentence(key, say))
    for basis, names in alike.items():
        yield say("For {measures}, this was found {basis}.", measures=say.all_of(names), basis=basis)


def _mean_sentences(result: ReaderResult, say: Wording) -> Iterator[str]:
    for arm in result.arms:
        lines = (estimate_line(key, each, result.question.level, say) for key, each in result.means(arm).items())
        readings = say.clauses(f"{name_in_sentence(each.key, say)} {each.reading}" for each in lines)
        yield say.sentence(say.named(arm_name(result, arm, say), readings or say("too few cases for any measure")))


def _scope_sentence(result: ReaderResult, say: Wording) -> str:
    gaps = [own.gap for each in result.comparisons for own in each.differences.values()]
    counted = np.any([side for gap in gaps for side in gap.readers], axis=0)
    count = int(np.count_nonzero(counted)) if gaps else len(result.ranked.reads.readers)
    if count == 1:
        return say("This is about this one reader only, and says nothing about other readers.")
    if result.question.fixed_readers or (gaps and all(gap.mean.is_fixed for gap in gaps)):
        return say("This is about these {count} readers only, and says nothing about other readers.", count=count)
    if any(gap.mean.is_fixed for gap in gaps):
        return say("This is about readers in general, except where an arm has only one reader.")
    return say("This is about readers in general, of whom these {count} are taken as a sample.", count=count)


def _sides(key: str, difference: Difference, say: Wording) -> tuple[str, str]:
    """Return the two means, with the digits that tell them apart where they were shown to differ."""
    for digits in range(say.style.digits, say.style.digits + 6):
        one, other = (number_text(key, each, say.with_digits(digits)) for each in difference.gap.sides)
        if one != other or not difference.verdict.is_shown:
            break
    return one, other


def _p(result: ReaderResult, difference: Difference, say: Wording) -> str:
    if difference.p_adjusted is None:
        return p_statement(difference.p, result.question.level)
    return say("adjusted {p}", p=p_statement(difference.p_adjusted, result.question.level))


def _why_no_interval(difference: Difference, say: Wording) -> str:
    mean = difference.gap.mean
    if mean.value == 0 and mean.fixed_variance < NO_VARIANCE:
        return say("The two never differ in it, which gives no interval.")
    if mean.is_fixed:
        return say("The difference does not vary from case to case, which gives no interval.")
    return say("The difference is the same for every reader, which gives no interval.")
