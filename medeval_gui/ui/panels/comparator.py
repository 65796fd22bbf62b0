"""The choice of the score with which the others are compared."""

from medeval_gui.results.result import ModelResult
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice


class ComparatorChoice(Choice):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(self.choose, workspace.say("Compare the others with"), narrow=True)
        self._workspace = workspace

    def show_models(self, models: tuple[ModelResult, ...]) -> None:
        names = [(model.scored.name, place) for place, model in enumerate(models)]
        self.offer([(self._workspace.say("Each other"), None), *names], self._workspace.finding.comparator)

    def choose(self, place: int | None) -> None:
        self._workspace.change_finding(models=self._workspace.finding.comparing_with(place).models)
