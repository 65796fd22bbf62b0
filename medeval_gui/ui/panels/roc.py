"""The ROC curve's card."""

from medeval_gui.present.figures.roc import roc_title
from medeval_gui.present.words.measures import MEANINGS, line
from medeval_gui.present.words.topics import Topic
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.panels.pointable import lesson_link
from medeval_gui.ui.plots.roc_plot import RocPlot
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, as_tooltip
from medeval_gui.ui.widgets.layout import RIGHT, Card, Title, arrange, row


class RocPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._say = workspace.say
        self.plot = RocPlot(workspace)
        self.title = Title(self._say("ROC curve"))
        self.auc = Line(align=RIGHT)
        self.auc.setMinimumWidth(205)
        self.why = lesson_link(workspace, Topic.THRESHOLD)
        arrange(self.body, row(self.title, self.auc, self.why), self.plot)
        workspace.result_changed.connect(self._show_result)

    def _show_result(self, result: ModelResult) -> None:
        text = self._say("A call has no curve") if result.is_call else f"AUC {line('auc', result, self._say).reading}"
        if text != self.auc.text():
            self.title.setAccessibleName(roc_title(result, self._say))  # which it paints
            self.title.updateGeometry()
            self.title.update()
            self.auc.set_text(text)
            self.auc.setToolTip(as_tooltip(f"{text}\n{self._say(MEANINGS['auc'])}"))
