"""One of the scores on the Compare page, with its threshold."""

from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.threshold import threshold_text
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.ui.dialogs.naming import declare_threshold
from medeval_gui.ui.panels.roles import RULE
from medeval_gui.ui.panels.threshold_controls import DeclaredTick, can_be_declared, offer_calls_or_signs
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, Line, sign_button
from medeval_gui.ui.widgets.layout import column, row
from medeval_gui.ui.widgets.number_field import TypedField


class ComparedScore(QWidget):
    def __init__(self, workspace: Workspace, index: int) -> None:
        super().__init__()
        self._workspace, self._index, say = workspace, index, workspace.say
        self.name = Line(ink=colours.MODELS[index], bold=True)
        self.rule = Choice(lambda rule: workspace.change_model(index, rule=rule), say(RULE))
        self.field = TypedField(say("Threshold"), say, self._take_threshold)
        self.up = sign_button("↑", say("Move up"), self._move_up)
        self.remove = sign_button("×", say("Remove this score"), self._remove)
        controls = row(self.rule, self.field, None, self.up, self.remove, spacing=3)
        self.declared = DeclaredTick(say, self._declare)
        self.field.textEdited.connect(lambda: self.declared.setEnabled(True))  # a click on it ends the typing
        self.setLayout(column(self.name, controls, self.declared, 4, spacing=1))

    def show_result(self, result: ModelResult, models: int) -> None:
        self.name.set_text(result.scored.name)
        chosen = self._workspace.finding.models[self._index].threshold
        are_words = offer_calls_or_signs(self.rule, result, is_chosen=chosen is not None)
        self.field.setVisible(not are_words)
        self.declared.show_result(result, chosen)
        if self.field.isModified():
            self.declared.setEnabled(True)
        self.declared.setVisible(not result.takes_calls_as_made)
        self.field.show_text(threshold_text(result))
        self.field.setReadOnly(result.threshold.origin.is_prespecified)
        self.up.setEnabled(self._index > 0)
        self.remove.setEnabled(models > 1)

    def _take_threshold(self, text: str) -> None:
        if evaluation := self._workspace.evaluation:
            scored, model = evaluation.models[self._index].scored, evaluation.finding.models[self._index]
            typed = typed_threshold(text, scored, model.score.decimal_mark, in_place_of=model)
            self._workspace.change_model(self._index, threshold=typed)

    def _declare(self, checked: bool) -> None:
        self._workspace.show_model(self._index)
        result, model = self._workspace.result, self._workspace.model
        if not (result and model and can_be_declared(result, model.threshold)):  # what was typed was refused
            return
        thresholds = (each.threshold for each in self._workspace.finding.models)
        sources = [each.source for each in thresholds if isinstance(each, Threshold) and each.origin is Origin.DECLARED]
        declare_threshold(self, self._workspace, declared=checked, source=next(iter(sources), ""))

    def _move_up(self) -> None:
        order = list(range(len(self._workspace.finding.models)))
        order.insert(self._index - 1, order.pop(self._index))
        self._workspace.reorder_models(order)

    def _remove(self) -> None:
        self._workspace.reorder_models([at for at in range(len(self._workspace.finding.models)) if at != self._index])
