"""All findings side by side."""

from collections.abc import Iterable, Iterator

from medeval_gui.analyses.change.analysis import ChangeAnalysis
from medeval_gui.analyses.change.differences import change_of
from medeval_gui.analyses.change.section import difference_cell, falls_box
from medeval_gui.present.blocks import Block, Heading, Note, NoticeBox, Paragraph, TextTable
from medeval_gui.present.figures.forest import MEASURES, MOST_TREES, Tree, forest
from medeval_gui.present.words.cohort import finding_name, patient_sentence
from medeval_gui.present.words.goals import goal_name, goal_outcome
from medeval_gui.present.words.measures import cell, estimate_line, interval_heading, measure_name, printed_measures
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.sampling import size_text, weights_note
from medeval_gui.present.words.threshold import rule_text
from medeval_gui.present.words.wording import Wording, later, shorten
from medeval_gui.problems import Severity
from medeval_gui.report.record import exclusion_rows, exclusion_table
from medeval_gui.results.result import ModelResult
from medeval_gui.results.verdict import Outcome
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.mean_auc import MeanAuc, lacks_names, mean_aucs
from medeval_gui.study.overview import Overview
from medeval_gui.tables.steps.join import is_prepared

_SHOWN_IN_THE_TABLE = ("performance_fell", "goal_not_met", "threshold_from_data", "threshold_undeclared")
_EXPLORATORY = later(
    "* An exploratory threshold, not fixed beforehand: the results at it may look better than they are."
)


def overview_section(overview: Overview, say: Wording) -> list[Block]:
    level, entries = overview.intervals.level, list(_entries(overview, say))
    models = [each.models[index] for _, each, index in entries]
    has_goals = any(model.verdicts for model in models)
    trees, rows, remarks = list[Tree](), list[list[str]](), list[str]()
    for (name, _, _), model in zip(entries, models, strict=True):
        goals = {goal.measure: goal.minimum for goal in model.context.goals}
        trees.append(Tree(name, printed_measures(model, model), goals=goals))
        threshold = rule_text(model, say) + (" *" if model.exploratory else "")
        row = [name, size_text(model), threshold]
        row += (cell(key, model, model, say) for key in MEASURES)
        rows.append([*row, _goals(model, say)] if has_goals else row)
    head = [say("Finding"), f"{say('Diseased')} / {say('All cases')}", say("Threshold")]
    head += (interval_heading(measure_name(key, say), level) for key in MEASURES)
    if any(model.exploratory for model in models):
        remarks.append(say(_EXPLORATORY))
    if has_goals:
        head.append(say("Goals"))
        remarks.append(say("An upright stroke is a goal. It is met where the lower limit of the interval reaches it."))
    remarks.append(max(weights_note(model, say) for model in models))
    remarks.append(say("Each interval holds for its own finding; among many, some will miss by chance."))
    patients = {patient_sentence(each, each.models[0], say) for each in overview.findings}
    plots = (trees[start : start + MOST_TREES] for start in range(0, len(trees), MOST_TREES))
    return [
        Heading(say("All findings")),
        *falls_box(overview.findings, say),
        Paragraph(say.sentences(_headline(overview, say), patients.pop() if len(patients) == 1 else "")),
        *(Paragraph(_mean_auc_sentences(overview, mean, say)) for mean in mean_aucs(overview)),
        *(
            [Note(say("For a mean AUC, give each model the same name in every finding."))]
            if lacks_names(overview)
            else []
        ),
        *_notice_box(overview, Severity.SERIOUS, say),
        *(forest(say("All findings"), each, level, say, first_is_overall=False) for each in plots),
        TextTable(head, rows, "lrrrrrL" if has_goals else "Lrrrrr"),
        Note(say.sentences(*remarks)),
        *_changes(overview, say),
        *_notice_box(overview, Severity.CAUTION, say),
    ]


def left_out_section(overview: Overview, say: Wording) -> list[Block]:
    """Return the rows left out. Findings that lack the same rows stand together."""
    alike: dict[tuple[tuple[str, str, str], ...], list[str]] = {}
    for each in overview.findings:
        alike.setdefault(tuple(exclusion_rows(each, say)), []).append(finding_name(each, say))
    rows = [row for part, names in alike.items() if part for row in ([_which(names, overview, say)], *part)]
    opening = (
        later("Rows after the steps: {read}.") if is_prepared(overview.study.table) else later("Rows read: {read}.")
    )
    count = say(opening, read=overview.findings[0].cohort.read)
    read = Paragraph(f"{count} {'' if rows else say('None was left out.')}")
    return [Heading(say("Rows left out")), read, *exclusion_table(rows, say)]


def _entries(overview: Overview, say: Wording) -> Iterator[tuple[str, Evaluation, int]]:
    for each in overview.findings:
        for index, model in enumerate(each.models):
            whose = f" · {model_name(model, say, 30)}" if len(each.models) > 1 else ""
            yield finding_name(each, say) + whose, each, index


def _headline(overview: Overview, say: Wording) -> str:
    judged = [[(model, verdict) for model in each.models for verdict in model.verdicts] for each in overview.findings]
    opening = say("{count} findings were evaluated.", count=len(judged))
    if not any(judged) or any(verdict.outcome is Outcome.PENDING for each in judged for _, verdict in each):
        return opening
    meeting = [
        [each for each in found.models if each.verdicts and all(goal.met for goal in each.verdicts)]
        for found in overview.findings
    ]
    met = list(filter(None, meeting))
    qualified = sum(
        all(any(each.qualifications(goal.measure) for goal in each.verdicts) for each in models) for models in met
    )
    text = later("Of the {count} with goals, {met} met them all.")
    if len(overview.models) > len(judged):
        text = later("Of the {count} with goals, {met} had a model that met them all.")
    return say.sentences(
        opening,
        say(text, count=sum(map(bool, judged)), met=len(met)),
        say("Of those, met only with a proviso: {count}.", count=qualified) if qualified else "",
    )


def _mean_auc_sentences(overview: Overview, mean: MeanAuc, say: Wording) -> str:
    def names(places: Iterable[int]) -> str:
        return say.join((finding_name(overview.findings[place], say) for place in places), 8)

    reading = estimate_line("auc", mean.estimate, overview.intervals.level, say).reading
    text = say("The mean AUC of {count} findings is {reading}.", count=len(mean.findings), reading=reading)
    small, lacking = names(mean.small), names(at for at in range(len(overview.findings)) if at not in mean.findings)
    return say.sentences(
        say.named(shorten(mean.model, 40), text) if mean.model else text,
        say("It counts each alike, also those with too few patients to trust: {names}.", names=small) if small else "",
        say("It leaves out those that have no AUC: {names}.", names=lacking) if lacking else "",
    )


def _goals(model: ModelResult, say: Wording) -> str:
    """Return the goals that are not met, by their outcome; or that all are met, and what that rests on."""
    unmet: dict[str, list[str]] = {}
    for verdict in (each for each in model.verdicts if not each.met):
        unmet.setdefault(goal_outcome(model, verdict, say), []).append(goal_name(model, verdict.measure, say))
    if unmet:
        return say.clauses(say.named(word, say.join(names)) for word, names in unmet.items())
    return max((goal_outcome(model, verdict, say) for verdict in model.verdicts), key=len, default="—")


def _changes(overview: Overview, say: Wording) -> list[Block]:
    level, rows, keys = overview.intervals.level, [], MEASURES if say.agreement else (*MEASURES, "prevalence")
    for name, each, index in _entries(overview, say) if overview.study.report.prints(ChangeAnalysis.NAME) else ():
        if changed := change_of(each, index):
            rows.append([name, *(difference_cell(changed, key, say) for key in keys)])
    if not rows:
        return []
    head = [say("Finding"), *(interval_heading(measure_name(key, say), level) for key in keys)]
    title = say("Differences: now less {study}", study=shorten(overview.findings[0].study.earlier[0].name, 60))
    return [Heading(title), TextTable(head, rows, "L" + "r" * len(keys))]


def _notice_box(overview: Overview, severity: Severity, say: Wording) -> list[Block]:
    """Return a box with each notice of this severity once, and the findings that it concerns."""
    concerned: dict[str, dict[str, None]] = {}
    for each in overview.findings:
        changes = filter(None, (change_of(each, index) for index in range(len(each.models))))
        own = [notice for model in each.models for notice in model.notices]
        for notice in (*each.notices, *own, *(notice for found in changes for notice in found.notices)):
            if notice.severity is severity and notice.code not in _SHOWN_IN_THE_TABLE:
                concerned.setdefault(notice_text(notice, say), {})[finding_name(each, say)] = None
    texts = (say.named(_which(list(names), overview, say), text) for text, names in concerned.items())
    items = [(text, severity is Severity.SERIOUS) for text in texts]
    return [NoticeBox(items)] if items else []


def _which(names: list[str], overview: Overview, say: Wording) -> str:
    return say("All findings") if len(names) == len(overview.findings) else say.join(names)
