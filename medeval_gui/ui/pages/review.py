"""The page for scores without a truth: the plan of a sample and, once it is drawn, the steps of its review."""

from PySide6.QtWidgets import QWidget

from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.review_plan import ReviewPlan
from medeval_gui.ui.panels.review_steps import ReviewSteps
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.layout import row


class ReviewPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace = workspace
        self.plan, self.steps = ReviewPlan(workspace), ReviewSteps(workspace, files.reviewing)
        self.setLayout(row(self.plan, self.steps))
        for changed in (workspace.data_changed, workspace.navigation.changed, workspace.result_changed):
            changed.connect(self._show_data)

    def _show_data(self, _result: object = None) -> None:
        if self._workspace.navigation.page is Page.REVIEW:
            is_drawn = self._workspace.recipe.review is not None
            (self.plan if is_drawn else self.steps).hide()  # first, or the window would grow to hold both
            shown = self.steps if is_drawn else self.plan
            shown.refresh()
            shown.show()
            self.setFocusProxy(shown)
