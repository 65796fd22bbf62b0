"""The Data page: what is offered, each table's files and steps, the table that they give, and its columns."""

from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem
from medeval_gui.study.cases import Cases, step_cases
from medeval_gui.study.examples import is_invented
from medeval_gui.study.table_changes import closing
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.read.stack import kinds_of
from medeval_gui.tables.table import Table
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.panels.columns import ColumnChoices
from medeval_gui.ui.panels.offers import Offers
from medeval_gui.ui.panels.review_cover import ScoreCover
from medeval_gui.ui.panels.roles import COLUMNS, INVENTED, remark_label
from medeval_gui.ui.panels.steps import TableCard
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, button, fine_print, hint, label, set_kind, sign_button
from medeval_gui.ui.widgets.layout import RIGHT, Card, Slot, Title, column, row, scrolling, stack

_FEW_FILES = 3
"""More unstacked files of one kind than this share a card."""


class DataPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._files, say = workspace, files, workspace.say
        self._shown: Tables = ()
        self._apart = 0
        self.offers, self.cards, self._cards = Offers(workspace, files.preparing, 2), list[TableCard](), Slot(spacing=8)
        self.add_files = button("+ " + say("Add files…"), files.add, "link")
        self.add_folder = button("+ " + say("Add a folder…"), files.add_folder, "link")
        self.load_steps = button(say("Use saved steps…"), files.use_steps, "link")
        self.save_steps = button(say("Save the steps…"), files.exports.steps, "link")
        self.go_on = button(say("Evaluate") + " →", partial(workspace.navigation.show_page, Page.EVALUATE), "primary")
        self.remark = remark_label()
        links = row(self.add_files, self.add_folder, None, self.load_steps, self.save_steps, spacing=10)
        self.columns = ColumnChoices(workspace, in_pairs=True)
        self.question = label(wrap=True)
        self.answer = button("", lambda: workspace.navigation.show_page(self._page_to_answer_on()), "link")
        self.rivals = hint()
        self._columns = Card(Title(say(COLUMNS)), self.columns, self.rivals, self.question, self.answer)
        left = column(scrolling(stack(self.offers, self.remark, self._cards, self._columns, None, spacing=8)), links)
        self.heading, self.size_text, self.table = Line(size=14, bold=True), fine_print(align=RIGHT), CaseTable(say)
        self.back = button("← " + say("The table that is evaluated"), self._show_result, "link")
        covered = ScoreCover(workspace, self.table)
        right = Card(row(self.heading, self.go_on, spacing=10), (covered, 1), row(self.back, self.size_text))
        self.setLayout(row((left, 46), (right, 54), spacing=8))
        self.setFocusProxy(self.table)
        for changed in (workspace.data_changed, workspace.navigation.changed, files.preparing.offers_changed):
            changed.connect(self._show_data)

    def _show_data(self) -> None:
        tables, apart = self._workspace.tables, self._files.preparing.not_stacked
        set_kind(self.go_on, "" if self._files.preparing.offers else "primary")  # an offer comes first
        if self._workspace.navigation.page is not Page.DATA or not tables:
            return
        self._show_columns()
        if (tables, len(apart)) == (self._shown, self._apart):
            return
        changed = [each for each in tables if each not in self._shown]
        self._shown, self._apart = tables, len(apart)
        self.go_on.setVisible(self._workspace.desk.detour is None)
        loose = [each for each in tables[1:] if not (each.steps or each.stacked or each.partial or each in apart)]
        crowds = [kind for kind in kinds_of(loose) if len(kind) > _FEW_FILES]
        own = (index for index, table in enumerate(tables) if not any(table in kind for kind in crowds))
        self.cards = [TableCard(self._workspace, self._files, index, self._show_table) for index in own]
        self._cards.fill([*self.cards, *map(self._crowd_card, crowds)])
        say = self._workspace.say
        fixed = problem_text(Problem("steps_need_files"), say) if any(each.partial for each in tables) else ""
        self.remark.setText(say(INVENTED) if is_invented(tables[0].source) else fixed)
        self.remark.setVisible(bool(self.remark.text()))
        self.save_steps.setEnabled(bool(tables[0].steps))
        if changed and changed[0] is not tables[0] and not changed[0].partial:
            self._show_table(changed[0].name, _as_last_changed(changed[0]))
        else:
            self._show_result()

    def _show_columns(self) -> None:
        """Show them, and what stands in the way of their result once no step is offered that might mend it."""
        workspace, say = self._workspace, self._workspace.say
        self.columns.refresh()
        scores = [say.quote(model.score.column, 30) for model in workspace.finding.models]
        rivals = say("The scores {names} are compared. Add or remove one under Compare.", names=say.all_of(scores))
        self.rivals.setText(rivals)
        self.rivals.setVisible(len(scores) > 1)
        self._columns.setVisible(workspace.desk.detour is None)  # the study that waits has its own
        are_chosen = workspace.finding.truth and workspace.model and not self._files.preparing.offers
        question = workspace.obstacle if are_chosen else None
        self.question.setText(problem_text(question, say) if question else "")
        is_in_review = self._page_to_answer_on() is Page.REVIEW
        self.answer.setText((say("Go to the review") if is_in_review else say("Answer on the Evaluate page")) + " →")
        for part in (self.question, self.answer):
            part.setVisible(question is not None)

    def _page_to_answer_on(self) -> Page:
        obstacle = self._workspace.obstacle
        return Page.REVIEW if obstacle and obstacle.code == "review_unanswered" else Page.EVALUATE

    def _crowd_card(self, files: list[Table]) -> Card:
        say = self._workspace.say
        title = Line(say("{count} files that are not used yet", count=len(files)), size=14, bold=True)
        shut = sign_button("×", say("Close these files"), partial(self._files.preparing.change, closing(files)), "link")
        return Card(row(title, shut), hint(say.join((each.name for each in files), 24)))

    def _show_result(self) -> None:
        if table := self._workspace.table:
            self._show_table(self._workspace.say("The table that is evaluated"), _as_last_changed(table))
            self.back.hide()

    def _show_table(self, heading: str, cases: Cases) -> None:
        say = self._workspace.say
        rows = say.plural("{count} row", "{count} rows", len(cases.rows))
        self.heading.set_text(heading)
        self.size_text.set_text(say.join((rows, say.plural("{count} column", "{count} columns", len(cases.columns)))))
        self.table.show_cases(cases)
        self.back.show()


def _as_last_changed(table: Table) -> Cases:
    """Return its rows, with the columns of its last step in front."""
    return step_cases(table, table.steps[-1], table.outcomes[-1]) if table.steps else step_cases(table)
