"""The ROC curve's card."""

from medeval_gui.analysis.result import ModelResult
from medeval_gui.present.measures import MEANINGS, line
from medeval_gui.ui.controls import RIGHT, Card, Line, arrange, as_tooltip, row, title
from medeval_gui.ui.plots.roc_plot import RocPlot
from medeval_gui.ui.workspace import Workspace


class RocPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._say = workspace.say
        self.plot = RocPlot(workspace)
        self.auc = Line(align=RIGHT)
        heading = title(self._say("ROC curve"))
        heading.setMinimumWidth(1)  # the number matters more than the title where room is short
        self.auc.setMinimumWidth(225)
        arrange(self.body, row(heading, self.auc), self.plot)
        workspace.result_changed.connect(self._show_result)

    def _show_result(self, result: ModelResult) -> None:
        text = f"AUC {line('auc', result, self._say).reading}"
        if text != self.auc.text():
            self.auc.set_text(text)
            self.auc.setToolTip(as_tooltip(f"{text}\n{self._say(MEANINGS['auc'])}"))
