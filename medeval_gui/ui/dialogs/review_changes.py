"""Changing a review that is under way: more cases, another reviewer, other columns, or giving it up."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSpinBox, QWidget

from medeval_gui.analyses.review.plan_section import plan_blocks
from medeval_gui.present.blocks import Paragraph
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Problem
from medeval_gui.study.review.blinding import showable
from medeval_gui.study.review.drawing import drawn_from, enlarged, larger_plan, scores_of, without_reviewer
from medeval_gui.study.review.plan import SamplePlan
from medeval_gui.study.review.review import MOST_CASES, Review
from medeval_gui.study.study import Study
from medeval_gui.tables.cells.spelling import tidy
from medeval_gui.ui.dialogs.frames import ask_which, open_form
from medeval_gui.ui.panels.review_briefing import ShownColumns
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, captioned, field, hint, label
from medeval_gui.ui.widgets.layout import row, scrolling, stack


def enlarge_sample(parent: QWidget, workspace: Workspace) -> None:
    say, study, plans = workspace.say, workspace.study, list[SamplePlan]()
    if study is None or (review := study.recipe.review) is None:
        return
    left = min(sum(each.size for each in review.strata), MOST_CASES) - len(review.cases)
    more, view = QSpinBox(minimum=1, maximum=max(left, 1), value=100, singleStep=10), BlockView()
    more.setAccessibleName(say("Further cases to draw"))
    caveat = hint(say("All answers stay. Enlarge for precision, and not until a goal happens to be met."))
    content = stack(row(label(more.accessibleName()), more, None), caveat, (scrolling(stack(view)), 1))

    def take() -> None:
        if now := workspace.study:
            workspace.draw_cases(partial(enlarged, now, plans[-1]))

    dialog, ok = open_form(parent, say("Enlarge the sample"), content, (680, 560), take)

    def show(plan: SamplePlan) -> None:
        plans.append(plan)
        view.show_blocks(plan_blocks(plan, say))
        ok.setEnabled(True)

    def explain(problem: Problem) -> None:
        view.show_blocks([Paragraph(problem_text(problem, say))])

    def plan(count: int) -> None:
        ok.setEnabled(False)
        workspace.jobs.start(dialog, "plan", lambda _: larger_plan(study, count), show, explain)

    more.valueChanged.connect(plan)
    plan(more.value())


def add_reviewer(parent: QWidget, workspace: Workspace) -> None:
    say, name = workspace.say, field("")

    def take() -> None:
        _change(workspace, lambda study, review: study.with_review(review.with_reviewer(tidy(name.text()))))

    open_form(parent, say("Add a reviewer"), stack(*captioned(say("Name"), name), None), (380, 100), take)


def remove_reviewer(parent: QWidget, workspace: Workspace) -> None:
    say, who = workspace.say, Choice(lambda _name: None, narrow=True)
    if (review := workspace.recipe.review) is None:
        return
    text = later("{answered} of {cases} answered")
    done = ((each.name, say(text, answered=each.answered, cases=len(review.cases))) for each in review.reviewers)
    fewest = min(review.reviewers, key=lambda each: each.answered)
    who.offer([(say.bracketed(name, count), name) for name, count in done], fewest.name)
    caveat = hint(say("Their answers are removed with them. If they gave any, the report says so."))

    def take() -> None:
        _change(workspace, lambda study, _review: without_reviewer(study, who.value()))

    open_form(parent, say("Remove a reviewer"), stack(*captioned(say("Reviewer"), who), caveat, None), (400, 130), take)


def choose_shown(parent: QWidget, workspace: Workspace) -> None:
    study, shown = workspace.study, ShownColumns(workspace)
    if study is None or (review := study.recipe.review) is None:
        return
    offered = showable(study.tables[0], scores_of(study))
    shown.offer(list(dict.fromkeys((*offered, *review.shown))), review.shown, review.id_column)

    def take() -> None:
        _change(workspace, lambda now, own: now.with_review(own.showing(shown.list.ticked())))

    caveat = hint(workspace.say("The report names every column that was ever shown."))
    dialog, _ = open_form(parent, workspace.say("Columns shown"), stack((shown, 1), caveat), (380, 440), take)
    workspace.jobs.start(dialog, "plan", lambda _: drawn_from(study), shown.judge_by, lambda _: None)


def discard_sample(parent: QWidget, workspace: Workspace) -> None:
    say, review = workspace.say, workspace.recipe.review
    if review:
        count = sum(each.answered for each in review.reviewers)
        text = say("Discard the sample? Answers that go with it: {count}. Undo brings it back.", count=count)
        ask_which(
            parent, text, [(say("Discard it"), lambda: _change(workspace, lambda study, _: study.without_review()))]
        )


def _change(workspace: Workspace, change: Callable[[Study, Review], Study]) -> None:
    if (study := workspace.study) and study.recipe.review:
        try:
            workspace.take_study(change(study, study.recipe.review))
        except Problem as problem:
            workspace.refused.emit(problem)
