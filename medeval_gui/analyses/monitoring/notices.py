"""What a reader must know to judge the charts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from medeval_gui.analyses.monitoring.accuracy import LEAST_IN_A_BASELINE
from medeval_gui.analyses.monitoring.calls import AWAITED
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.model import ModelWatch
from medeval_gui.analyses.monitoring.periods import Era
from medeval_gui.analyses.monitoring.truth import Basis
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.problems import Notice, Severity
from medeval_gui.study.monitoring.periods import Span
from medeval_gui.study.monitoring.question import Monitoring

_UNSTEADY = 0.3
"""Of the log odds: a tenth then ranges from 6% to 17%."""
_NEARLY_A_YEAR = 330


def _listed(details: Mapping[str, Any], say: Wording) -> Mapping[str, Any]:
    lists = {key: details[key] for key in ("periods", "models") if key in details}
    return {**details, **{key: say.join((shorten(each, 30) for each in own), 4) for key, own in lists.items()}}


MONTHS_TOO_FEW = NoticeKind(
    "baseline_too_short",
    Severity.SERIOUS,
    "The baseline is too short for limits: it has cases in {count} of the {needed} months that are needed. Add files, "
    "or extend it.",
    "Limits come from how much the baseline's periods differ from one another, which a few cannot show.",
    Topic.INTERVALS,
)
WEEKS_TOO_FEW = NoticeKind(
    "baseline_too_short",
    Severity.SERIOUS,
    "The baseline is too short for limits: it has cases in {count} of the {needed} weeks that are needed. Add files, "
    "or extend it.",
    MONTHS_TOO_FEW.reason,
    Topic.INTERVALS,
)
UNDER_A_YEAR = NoticeKind(
    "baseline_under_a_year",
    Severity.NOTE,
    "The baseline is under a year, so its limits are wide, and a season that it lacks may raise a signal.",
    "Twelve months hold each season once, and tell better how much is ordinary.",
    Topic.INTERVALS,
)
UNSTEADY = NoticeKind(
    "baseline_unsteady",
    Severity.SERIOUS,
    "The baseline of {models} is itself unsteady, so its limits are wide and may hide a change. Look at its charts.",
    "A change within the baseline is taken for ordinary variation. Choose dates in which all ran as it should.",
    Topic.INTERVALS,
    _listed,
)
ONE_CALL = NoticeKind(
    "threshold_outside_scores",
    Severity.SERIOUS,
    "At its threshold, {models} gives every case of the baseline the same call. Check the threshold.",
    "It may be on another scale than the scores, such as 50 for 0.5.",
    Topic.THRESHOLD,
    _listed,
)
SHORT_PERIODS = NoticeKind(
    "periods_short",
    Severity.SERIOUS,
    "No cases, or far fewer than usual, in {periods}. Is a file missing, or was the model out of use?",
    "Such a period raises no signal for its size, and little else can be seen in it.",
    Topic.INTERVALS,
    _listed,
)
LITTLE_TRUTH = NoticeKind(
    "baseline_lacks_truth",
    Severity.CAUTION,
    "The baseline has too little truth to show a fall in the sensitivity of {models}: {needed} diseased are needed.",
    "Review a sample of the baseline's cases, or set a goal to judge it by.",
    Topic.SENSITIVITY,
    _listed,
)
NOT_SAMPLED = NoticeKind(
    "truth_not_sampled",
    Severity.CAUTION,
    "In {periods} only some cases have a truth, and no sampling is stated. They are weighted as if chosen at random "
    "among the positive calls and among the negative ones.",
    "Cases that get a truth in daily care are seldom like the rest. No goal counts as met on them. Draw a sample.",
    Topic.SENSITIVITY,
    _listed,
)
ONE_CALL_REVIEWED = NoticeKind(
    "stratum_unreviewed",
    Severity.CAUTION,
    "In {periods} a whole kind of case, such as the negative calls, has no truth. Sensitivity and specificity leave "
    "those periods out.",
    "Misses can only be found among negative calls. Draw a sample that has some of each kind.",
    Topic.SENSITIVITY,
    _listed,
)
DISEASED_FIRST = NoticeKind(
    "truth_for_the_diseased",
    Severity.SERIOUS,
    "In {periods} the cases with a truth are diseased too often to stand for the rest, so sensitivity and specificity "
    "leave those periods out. Misses among them: {count}. Draw a sample.",
    "Truth often comes first, or only, for those who are ill. The misses that it shows still deserve a look.",
    Topic.SENSITIVITY,
    _listed,
)
UNDECIDED = NoticeKind(
    "undecided_cases",
    Severity.CAUTION,
    "Cases that were read without a verdict, and are left out of the measures with truth: {count} of {cases}.",
    "They are often the hard ones, so the model may look better than it is.",
    Topic.SENSITIVITY,
)
OPTIMISTIC = NoticeKind(
    "baseline_optimistic",
    Severity.CAUTION,
    "The threshold of {models} was chosen on the baseline's own cases, so a small fall from it is to be expected.",
    "A threshold fits the cases that it was chosen on better than any others.",
    Topic.THRESHOLD,
    _listed,
)
AUC_GOAL = NoticeKind(
    "goal_not_followed",
    Severity.NOTE,
    "The goal for the AUC is not followed here.",
    "Monitoring follows the calls at the threshold in use. Evaluate a reviewed sample for the AUC.",
    Topic.THRESHOLD,
)


def monitoring_notices(question: Monitoring, eras: Sequence[Era], models: Sequence[ModelWatch]) -> Iterator[Notice]:
    """Yield those of the latest baseline and its periods."""
    if any(goal.measure == "auc" for finding in question.findings for goal in finding.goals):
        yield AUC_GOAL()
    if not eras:
        return
    era = eras[-1]
    if not era.has_limits:
        yield (WEEKS_TOO_FEW if era.span is Span.WEEK else MONTHS_TOO_FEW)(count=era.filled, needed=era.needed)
    elif era.stop < len(era.periods) and sum(each.days for each in era.units if each.cases) < _NEARLY_A_YEAR:
        yield UNDER_A_YEAR()
    recent = era.periods[era.start :][-era.span.in_a_year :]
    if short := [each.label for each in recent if each.is_short and not each.is_unfinished]:
        yield SHORT_PERIODS(periods=short[::-1])
    for kind, applies in ((UNSTEADY, _is_unsteady), (ONE_CALL, _has_one_call), (OPTIMISTIC, _is_optimistic)):
        if names := [model.name for model in models if applies(model)]:
            yield kind(models=names)
    if names := [model.name for model in models if _lacks_baseline_truth(model)]:
        yield LITTLE_TRUTH(models=names, needed=LEAST_IN_A_BASELINE)
    yield from _truth_notices(era, models)


def _is_unsteady(model: ModelWatch) -> bool:
    charts = map(model.eras[-1].chart, (Measure.POSITIVE, Measure.SCORES))
    return any(chart and chart.reference and chart.reference.spread.max() > _UNSTEADY for chart in charts)


def _has_one_call(model: ModelWatch) -> bool:
    era = model.eras[-1].era
    positive, negative, *_ = model.counts[:AWAITED, era.offset + era.start : era.offset + era.stop].sum(axis=1)
    return bool(positive + negative >= 100 and not (positive and negative))


def _is_optimistic(model: ModelWatch) -> bool:
    return model.model.is_optimistic and len(model.eras) == 1 and model.has_truth


def _lacks_baseline_truth(model: ModelWatch) -> bool:
    own = model.eras[-1].accuracy.get(Measure.SENSITIVITY)
    return bool(own and own.usable and own.usable[-1] >= own.era.stop and own.chart.reference is None)


def _truth_notices(era: Era, models: Sequence[ModelWatch]) -> Iterator[Notice]:
    of_models = [list(zip(era.periods, model.eras[-1].truths, strict=False))[era.start :] for model in models]
    pairs = [(period.label, truth) for own in of_models for period, truth in own if len(truth.rows)]
    chosen = (
        (NOT_SAMPLED, [label for label, truth in pairs if truth.basis is Basis.ASSUMED and any(truth.known)]),
        (ONE_CALL_REVIEWED, [label for label, truth in pairs if not (all(truth.known) or truth.is_doubted)]),
    )
    yield from (kind(periods=sorted(set(labels), reverse=True)) for kind, labels in chosen if labels)
    if doubted := [label for label, truth in pairs if truth.is_doubted]:
        misses = max(sum(int(truth.counts[1]) for _, truth in own if truth.is_doubted) for own in of_models)
        yield DISEASED_FIRST(periods=sorted(set(doubted), reverse=True), count=misses)
    tallies = [(sum(each.undecided for _, each in own), sum(len(each.rows) for _, each in own)) for own in of_models]
    undecided, decided = max(tallies, default=(0, 0))
    if undecided > 0.05 * (undecided + decided):
        yield UNDECIDED(count=undecided, cases=undecided + decided)
