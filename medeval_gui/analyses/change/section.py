"""Now against then: the differences, what follows, and both score distributions."""

from collections.abc import Sequence
from dataclasses import replace

from medeval_gui.analyses.change.differences import PERFORMANCE_FELL, Change, fall_of, proviso_clauses
from medeval_gui.present.blocks import (
    Block,
    Bullets,
    Heading,
    Note,
    NoticeBox,
    Paragraph,
    SideBySide,
    TextTable,
    figure_column,
    notice_box,
)
from medeval_gui.present.figures.distribution import Distribution, Shape, View, first_view
from medeval_gui.present.figures.score_axis import Scale, ScoreAxis, possible_scales
from medeval_gui.present.side_by_side import by_model, remark_box, remarks
from medeval_gui.present.words.cohort import finding_name, no_result_text, returning_sentence
from medeval_gui.present.words.measures import (
    brackets_note,
    cell,
    difference_text,
    estimate_line,
    interval_heading,
    line,
    measure_name,
    name_in_sentence,
)
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.sampling import count_text, size_text, weights_note
from medeval_gui.present.words.threshold import rule_text
from medeval_gui.present.words.verdicts import NOT_EQUAL, withheld_gap_text
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.results.result import ModelResult
from medeval_gui.results.scored import scale_differs
from medeval_gui.results.verdict import Doubt, Outcome
from medeval_gui.study.data_notices import ABOUT_NEW_DATA
from medeval_gui.study.evaluation import Evaluation

_SENTENCES: Later[dict[Outcome | Doubt, str]] = {
    Outcome.BELOW: "Lower than before: {measures}.",
    Outcome.ABOVE: "Higher than before: {measures}.",
    Doubt.MULTIPLICITY: "A change in {measures} is suggested, but could be chance, given that several measures are "
    "watched. More cases would tell.",
    Doubt.EARLIER_OPTIMISM: "The fall in {measures} may be no more than comes of choosing the threshold on the "
    "earlier data. More cases would tell.",
    Doubt.OTHER_SCALE: "Nothing is concluded about {measures} while some numbers seem to be on another scale.",
    Doubt.OTHER_SAMPLING: "Nothing is concluded about {measures} while the weights of either study are in doubt.",
    Doubt.UNREVIEWED: "Nothing is concluded about {measures} while a stratum is unreviewed.",
    Outcome.OPEN: "No change was shown in {measures}.",
    Doubt.NO_INTERVAL: "These data allow no test of {measures}.",
}
_CAUTION = later(
    "A difference can come from the kind of patients or from the reference standard, as well as from the model. "
    "The intervals are not adjusted for their number."
)


def change_section(evaluation: Evaluation, changed: Change, say: Wording) -> list[Block]:
    """Return the section. A fall stands before all else."""
    sides, level = (changed.then, changed.now), changed.now.intervals.level
    rows = [
        [say("Diseased"), *(count_text(each, "diseased") for each in sides), ""],
        [say("Healthy"), *(count_text(each, "healthy") for each in sides), ""],
        [say("Threshold"), *(rule_text(each, say) for each in sides), ""],
    ]
    if any(each.scored.lacking for each in sides):
        rows.insert(2, [say("No result"), *(no_result_text(each) for each in sides), ""])
    for key in (key for key, verdict in changed.verdicts.items() if verdict.doubt is not Doubt.CALL):
        values = (line(key, each, say).brief for each in sides)
        rows.append([measure_name(key, say), *values, difference_cell(changed, key, say)])
    head = [say("Measure"), *(interval_heading(name, level) for name in (say("Then"), say("Now"), say("Difference")))]
    fall = fall_of(evaluation, changed.now)
    notices = [each for each in evaluation.notices if each.code in ABOUT_NEW_DATA]
    notices += (each for each in changed.notices if each not in fall)
    return [
        Heading(say("{score}: now and then", score=model_name(changed.now, say, 70))),
        *notice_box(fall, say),
        _introduction(evaluation, say),
        Bullets(change_sentences(changed, say)),
        TextTable(head, rows, "LRRR"),
        Note(say.sentences(max(weights_note(each, say) for each in sides), say(_CAUTION), say(NOT_EQUAL))),
        *notice_box(notices, say),
        distributions(changed, say),
    ]


def changes_section(evaluation: Evaluation, changes: Sequence[Change], say: Wording) -> list[Block]:
    """Return the section for several models. Their falls stand on the first page."""
    models, rows = [changed.now for changed in changes], list[list[str]]()
    sides = {say("Then"): [changed.then for changed in changes], say("Now"): models}
    for name, results in sides.items():
        sizes = map(size_text, results)
        rows += [[name], [f"{say('Diseased')} / {say('All cases')}", *sizes]]
        rows.append([say("Threshold"), *(rule_text(each, say) for each in results)])
        rows += (
            [measure_name(key, say), *(cell(key, each, each, say) for each in results)] for key in changes[0].verdicts
        )
    rows.append([say("Difference")])
    rows += (
        [measure_name(key, say), *(difference_cell(each, key, say) for each in changes)] for key in changes[0].verdicts
    )
    notices = (
        (notice, each.now) for each in changes for notice in each.notices if notice.code != PERFORMANCE_FELL.code
    )
    return [
        Heading(say("Now and then")),
        _introduction(evaluation, say),
        Bullets(
            [say.named(model_name(each.now, say), say.sentences(*change_sentences(each, say))) for each in changes]
        ),
        *by_model([""], models, rows, say),
        Note(say.sentences(brackets_note(models[0].intervals.level, say), say(_CAUTION), say(NOT_EQUAL))),
        *remark_box(remarks(notices, len(models), say)),
    ]


def _introduction(evaluation: Evaluation, say: Wording) -> Block:
    earlier, file = shorten(evaluation.study.earlier[0].name, 60), shorten(evaluation.table.name, 60)
    sides = say("Then is the earlier study {study}; now is {file}.", study=earlier, file=file)
    return Paragraph(say.sentences(sides, returning_sentence(evaluation.cohort, say)), leads=True)


def falls_box(evaluations: Sequence[Evaluation], say: Wording, besides: ModelResult | None = None) -> list[Block]:
    """Return a box with the fall of every model, each under its name and, among several, its finding's."""
    items: list[tuple[str, bool]] = []
    for each in evaluations:
        for model in (model for model in each.models if model is not besides):
            names = [finding_name(each, say)] if len(evaluations) > 1 else []
            name = " · ".join([*names, model_name(model, say)])
            items += ((say.named(name, notice_text(notice, say)), True) for notice in fall_of(each, model))
    return [NoticeBox(items)] if items else []


def difference_cell(changed: Change, key: str, say: Wording) -> str:
    verdict, level = changed.verdicts[key], changed.now.intervals.level
    shown = estimate_line(key, verdict.estimate, level, say, difference_text)
    return "—" if verdict.doubt is Doubt.CALL else shown.brief


def change_sentences(changed: Change, say: Wording) -> list[str]:
    sentences, sides = [], (changed.then, changed.now)
    for state, template in _SENTENCES.items():
        if keys := [key for key, each in changed.verdicts.items() if state in (each.outcome, each.doubt)]:
            sentences.append(say(template, measures=say.all_of(name_in_sentence(key, say) for key in keys)))
    if resting := proviso_clauses(changed, [key for key, each in changed.verdicts.items() if each.is_shown], say):
        sentences.append(say("Bear in mind that {provisos}.", provisos=say.clauses(resting)))
    for key, verdict in changed.verdicts.items():
        if verdict.doubt is Doubt.TOO_FEW_CASES:
            sentences.append(withheld_gap_text(key, verdict, say))
    if any("unscored_cases" in each.qualifications("auc") for each in sides):
        lost = dict(zip(("then", "now"), map(no_result_text, sides), strict=True))
        sentences.append(say("Cases without a result, which none of this includes: {then} then, {now} now.", **lost))
    if (prevalence := changed.verdicts.get("prevalence")) and prevalence.is_shown:
        sentences.append(say("The prevalence differs, and that alone moves PPV and NPV."))
    return sentences


def distributions(changed: Change, say: Wording) -> Block:
    """Return both score distributions, on one axis unless the scores are of different kinds."""
    sides = {say("Then"): changed.then, say("Now"): changed.now}
    scale = first_view(changed.then.scored).scale
    scale = scale if scale in possible_scales(changed.now.scored) else Scale.LINEAR
    axes = [ScoreAxis(each.scored, scale) for each in sides.values()]
    view, caption = View(Shape.SHARES, scale), say("The line is the threshold.")
    if not scale_differs(changed.now.scored, changed.then.scored):
        if axes[0].top != axes[1].top:
            view = View(Shape.SHARES, Scale.LINEAR)
            axes = [ScoreAxis(each.scored, Scale.LINEAR) for each in sides.values()]
        view = replace(view, zoom=(min(axis.low for axis in axes), max(axis.high for axis in axes)))
    drawn = {name: Distribution(each.scored, view, say).figure(each, cells=False) for name, each in sides.items()}
    titles = {name: say.named(name, say("Score distribution")) for name in sides}
    return SideBySide([87, 87], [figure_column(titles[name], drawn[name], (87, 54), caption) for name in sides])
