"""Each model beside the comparator: the cases that only one of them calls positive, and what they would do together."""

from collections.abc import Iterator, Sequence

from medeval_gui.analyses.comparison.pairs import Comparison, Together
from medeval_gui.present.blocks import Block, CaseCount, Heading, Note
from medeval_gui.present.side_by_side import by_model
from medeval_gui.present.words.measures import brackets_note, brief, name_at_prevalence
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.sampling import weights_note, with_reviewed
from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.results.measures import PROPORTIONS
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.study.cases import CaseGroup, Listing

_ALONE_POSITIVE = {
    CaseGroup.FOUND_ALONE: ("diseased", 0),
    CaseGroup.MISSED_ALONE: ("diseased", 1),
    CaseGroup.ALARM_ALONE: ("healthy", 0),
    CaseGroup.CLEARED_ALONE: ("healthy", 1),
}
"""For each list of cases: their class, and which of the pair alone calls them positive."""
_NAMES: Later[dict[CaseGroup, str]] = {
    CaseGroup.FOUND_ALONE: "Diseased that it finds and {comparator} misses",
    CaseGroup.MISSED_ALONE: "Diseased that it misses and {comparator} finds",
    CaseGroup.ALARM_ALONE: "False alarms that it raises and {comparator} does not",
    CaseGroup.CLEARED_ALONE: "False alarms of {comparator} that it avoids",
}
RULES: Later[dict[str, str]] = {
    "either": "Positive if either is positive",
    "both": "Positive only if both are positive",
}


def beside_section(models: Sequence[ModelResult], pairs: Sequence[Comparison], say: Wording) -> list[Block]:
    """Return the section, unless there is no comparator or no case in common with it."""
    paired = [(pair.first, pair.together) for pair in pairs if pair.is_with_comparator and pair.together]
    if not paired:
        return []
    comparator, rows = models[pairs[0].second], list[list[str]]()
    for group, name in _NAMES.items():
        counts = (CaseCount(_count(group, together), Listing(group, model=place)) for place, together in paired)
        rows.append([say(name, comparator=model_name(comparator, say, 30)), *counts])
    for rule, name in RULES.items():
        rows += [[say(name)], *_measures([getattr(each, rule) for _, each in paired], say)]
    caution = say(
        "Each pair counts on the cases that both have scored. The two rules combine calls that were made separately; "
        "a reader who sees a model's result may decide otherwise."
    )
    return [
        Heading(say("Beside {comparator}", comparator=model_name(comparator, say, 70))),
        *by_model([""], [models[place] for place, _ in paired], rows, say),
        Note(say.sentences(brackets_note(comparator.intervals.level, say), weights_note(comparator, say), caution)),
    ]


def _count(group: CaseGroup, together: Together) -> str:
    """Return the number of these cases over that of their class."""
    kind, alone = _ALONE_POSITIVE[group]
    estimated, reviewed = (together.disagreements(estimated=each)[kind][alone] for each in (True, False))
    both = together.both
    return with_reviewed(both, (estimated, getattr(both.totals, kind)), (reviewed, getattr(both.counts, kind)))


def _measures(results: Sequence[Result], say: Wording) -> Iterator[list[str]]:
    context = results[0].context
    for key in PROPORTIONS[: 2 if context.agreement or context.lacks_prevalence else 4]:
        cells = (brief(key, {**each.measures, **each.at_prevalence}[key], each, say) for each in results)
        yield [name_at_prevalence(key, context.prevalence, say), *cells]
