"""A cover over rows that show ids beside scores, for as long as a review has open cases."""

from PySide6.QtWidgets import QWidget

from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, label
from medeval_gui.ui.widgets.layout import column, row, stack


class ScoreCover(QWidget):
    def __init__(self, workspace: Workspace, content: QWidget) -> None:
        super().__init__()
        self._workspace, self._content, say = workspace, content, workspace.say
        self._lifted = False
        text = say(
            "The review is not finished, and these rows show each case's id beside its score. Whoever still has cases "
            "to review or adjudicate is no longer blind after seeing them."
        )
        self.lift = button(say("I will not review or adjudicate: show the rows"), self._lift)
        self._warning = stack(12, label(text, size=14, wrap=True), row(self.lift, None), None, spacing=10)
        self.setLayout(column(self._warning, content, spacing=0))
        workspace.data_changed.connect(self._refresh)
        workspace.opened.connect(self._lower)
        self._refresh()

    def _lift(self) -> None:
        self._lifted = True
        self._refresh()

    def _lower(self) -> None:
        self._lifted = False
        self._refresh()

    def _refresh(self) -> None:
        review = self._workspace.recipe.review
        is_covered = bool(review and not (self._lifted or review.is_complete))
        (self._content if is_covered else self._warning).hide()
        (self._warning if is_covered else self._content).show()
