"""The most serious notice on one line. Its place is always kept, so that a drag never shifts the page."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.notices import lesson_of, notice_reason, notice_text
from medeval_gui.problems import Notice, Severity
from medeval_gui.report.notices import notices_for
from medeval_gui.results.result import ModelResult
from medeval_gui.tables.roles.column_names import marks_the_well, name_words
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.ui.dialogs.design import describe_sampling
from medeval_gui.ui.dialogs.frames import open_dialog
from medeval_gui.ui.panels.columns import swap_classes
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, button, label
from medeval_gui.ui.widgets.layout import Card, row, scrolling, stack

_LOOKS = {
    Severity.SERIOUS: ("#fbe3d0", "#e0965a"),
    Severity.CAUTION: (colours.NOTICE, "#ecd08a"),
    Severity.NOTE: ("#fdf9ee", "#ecdfb8"),
}
_OF_SAMPLING = ("verification_depends_on_call", "sample_not_random")


class NoticeBar(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self._notices: list[Notice] | None = None
        self.text = Line()
        self.reverse = button(say("Reverse the rule"), self._reverse, "link")
        self.swap = button(say("Swap diseased and healthy"), partial(swap_classes, workspace), "link")
        self.use_ids = button(say("Use it as the patient's id"), self._use_ids, "link")
        self.use_counts = button(say("Count the cases by it"), self._use_counts, "link")
        self.correct = button(say("Correct for it…"), partial(describe_sampling, self, workspace), "link")
        self.why = button("", self._explain, "link")
        self.body.setContentsMargins(12, 0, 10, 0)
        self.body.addLayout(
            row(self.text, self.reverse, self.swap, self.use_ids, self.use_counts, self.correct, self.why, spacing=10)
        )
        self.setFixedHeight(32)
        workspace.result_changed.connect(self._show_result)

    def _show_result(self, result: ModelResult) -> None:
        workspace, say = self._workspace, self._workspace.say
        notices = notices_for(workspace.evaluation, result) if workspace.evaluation else []
        if notices == self._notices:
            return
        self._notices = notices
        self.text.set_text(notice_text(notices[0], say) if notices else say("No notices."))
        self.fill, self.edge = _LOOKS[notices[0].severity] if notices else (colours.PAPER, colours.RULE)
        is_reversed = bool(notices) and notices[0].code == "auc_below_half"
        is_swapped = is_reversed and self._takes_the_well_for_diseased()
        self.reverse.setVisible(is_reversed and not is_swapped)
        self.swap.setVisible(is_swapped)
        self.use_ids.setVisible(self._offered_column("repeated_ids") is not None)
        self.use_counts.setVisible(self._offered_column("count_column") is not None)
        self.correct.setVisible(bool(notices) and notices[0].code in _OF_SAMPLING)
        self.why.setText(say("Why? (and {count} more)", count=len(notices) - 1) if len(notices) > 1 else say("Why?"))
        self.why.setVisible(bool(notices))
        self.update()

    def _takes_the_well_for_diseased(self) -> bool:
        truth = self._workspace.finding.truth
        return bool(truth and not (truth.positive or truth.negative) and marks_the_well(name_words(truth.column)))

    def _reverse(self) -> None:
        if model := self._workspace.model:
            self._workspace.change_model(rule=model.rule.mirrored)

    def _use_ids(self) -> None:
        if name := self._offered_column("repeated_ids"):
            self._workspace.change_recipe(patients=Patients(name))

    def _use_counts(self) -> None:
        if name := self._offered_column("count_column"):
            self._workspace.change_recipe(count=Count(name))

    def _offered_column(self, code: str) -> str | None:
        """Return the column of the notice on the line, if it has this code and the table still has that column."""
        notices, table = self._notices, self._workspace.table
        name = notices[0].details["column"] if notices and notices[0].code == code else None
        return name if table and name in table.columns else None

    def _explain(self) -> None:
        explain_notices(self, self._workspace, self._notices or ())


def explain_notices(parent: QWidget, work: AnyWork, notices: Sequence[Notice]) -> None:
    """Open a dialog with the reason for each, and the way to its lesson."""
    say = work.say
    parts: list[QWidget | int] = []

    def learn(notice: Notice) -> None:
        dialog.close()
        work.topic_wanted.emit(lesson_of(notice))

    for notice in notices:
        lesson = button(say("Lesson: {title}", title=say(lesson_of(notice).value)), partial(learn, notice), "link")
        parts.append(label(notice_text(notice, say), bold=True, wrap=True))
        parts += [label(notice_reason(notice, say), wrap=True), lesson, 10]
    content = stack(*parts, None, spacing=3)
    size = (600, content.heightForWidth(560) + 70)
    dialog, _ = open_dialog(parent, say("Notices"), scrolling(content), size)
