"""Typing, sliding and declaring a threshold, on whichever page."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from medeval_gui.analyses.threshold.section import spread_cuts
from medeval_gui.present.words.threshold import RULE_SIGNS, origin_text, threshold_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.result import ModelResult
from medeval_gui.results.scored import Scored
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Integers, Rule
from medeval_gui.stats.threshold_search import Aim
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.ui.dialogs.naming import declare_threshold
from medeval_gui.ui.shell.table_work import AnyTableWork
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, as_tooltip, hint, label
from medeval_gui.ui.widgets.layout import column, row
from medeval_gui.ui.widgets.number_field import TypedField

_SLIDER_STEPS = 500


def can_be_declared(result: ModelResult, chosen: Threshold | Aim | None) -> bool:
    """Return whether its threshold may be called fixed beforehand, or is so already."""
    origin = result.threshold.origin
    was_typed = isinstance(chosen, Threshold) and chosen.origin is Origin.GIVEN  # though it may count as found
    return was_typed or origin is Origin.GIVEN or origin.is_prespecified


def offer_calls_or_signs(choice: Choice, result: ModelResult, *, is_chosen: bool) -> bool:
    """Offer the signs of a threshold or, of two calls in words, which is positive. Return whether it is the latter."""
    levels, rule = result.scored.levels, result.scored.rule
    are_words = len(levels) == 2 and result.cut == 1 and not is_chosen and rule in (Rule.GE, Rule.LE)
    calls = zip((shorten(level, 18) for level in levels[::-1]), (Rule.GE, Rule.LE), strict=False)
    choice.offer(calls if are_words else ((sign, each) for each, sign in RULE_SIGNS.items()), rule)
    return are_words


class ThresholdField(TypedField):
    """For the main threshold, or for a bound of the zones."""

    def __init__(self, workspace: AnyTableWork, bound: str = "") -> None:
        super().__init__(workspace.say("Threshold"), workspace.say, self._take_text)
        self._workspace, self._bound = workspace, bound
        workspace.result_changed.connect(self._show_result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        types = bool(event.text()) and event.text().isprintable() and not event.matches(QKeySequence.StandardKey.Copy)
        erases = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
        if self.isReadOnly() and (types or erases or event.matches(QKeySequence.StandardKey.Paste)):
            self._workspace.locked.emit(self._bound)
        else:
            super().keyPressEvent(event)

    def _show_result(self, _result: ModelResult) -> None:
        if result := self._workspace.result_at(self._bound):
            self.show_text(threshold_text(result))
            self.setReadOnly(result.threshold.origin.is_prespecified)

    def _take_text(self, text: str) -> None:
        result, model = self._workspace.result, self._workspace.model
        if result and model:
            before = replace(model, threshold=model.threshold_of(self._bound))
            typed = typed_threshold(text, result.scored, model.score.decimal_mark, in_place_of=before)
            self._workspace.set_threshold(typed, self._bound)


class DeclaredTick(QCheckBox):
    """It changes only when `show_result` says so."""

    def __init__(self, say: Wording, declare: Callable[[bool], None]) -> None:
        super().__init__(say("Fixed beforehand"))
        self._declare = declare
        self.setToolTip(as_tooltip(say("Only a threshold that you typed can be declared as fixed beforehand.")))
        self.clicked.connect(self._ask)

    def show_result(self, result: ModelResult, chosen: Threshold | Aim | None) -> None:
        self.setChecked(result.threshold.origin.is_prespecified)
        self.setEnabled(can_be_declared(result, chosen))

    def _ask(self, checked: bool) -> None:
        self.setChecked(not checked)
        self._declare(checked)


class DeclaredBox(DeclaredTick):
    """That of the model in view, for its main threshold or a bound of its zones."""

    def __init__(self, workspace: AnyTableWork, bound: str = "") -> None:
        super().__init__(workspace.say, lambda checked: declare_threshold(self, workspace, bound, declared=checked))
        self._workspace, self._bound = workspace, bound
        workspace.result_changed.connect(self._follow)

    def _follow(self, _result: ModelResult) -> None:
        if (result := self._workspace.result_at(self._bound)) and (model := self._workspace.model):
            self.show_result(result, model.threshold_of(self._bound))


class ThresholdSlider(QWidget):
    """For pages without the score distribution. It moves in even steps along the ROC curve."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.field, self.slider = ThresholdField(workspace), QSlider(Qt.Orientation.Horizontal)
        self._rule, self._origin = label(), hint()
        self._scored: Scored | None = None
        self._cuts: Integers = np.arange(1)
        self.slider.setAccessibleName(say("Threshold"))
        self.slider.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.slider.valueChanged.connect(self._move)
        self.slider.sliderReleased.connect(lambda: workspace.history.end_drag())
        self.setLayout(column(row(self._rule, self.field, None), self.slider, self._origin, spacing=4))

    def show_result(self, result: ModelResult) -> None:
        rule = result.scored.rule
        if result.scored is not self._scored:
            self._scored, self._cuts = result.scored, np.array(spread_cuts(result, _SLIDER_STEPS))
        self._rule.setText(f"{self._workspace.say('Threshold')} {RULE_SIGNS[rule]}")
        self._origin.setText(origin_text(result, self._workspace.say))
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(len(self._cuts) - 1)
            self.slider.setValue(int(self._cuts.searchsorted(result.cut)))

    def _move(self, step: int) -> None:
        if scored := self._scored:
            value = scored.ranking.threshold(int(self._cuts[step]), scored.rule)
            self._workspace.move_threshold(value, dragging=self.slider.isSliderDown())
        if self._workspace.result:  # a locked threshold has not moved
            self.show_result(self._workspace.result)
            if self._workspace.result.threshold.origin.is_prespecified:
                # The question takes the mouse's release, and a click on the track would repeat for ever.
                QTimer.singleShot(0, self, lambda: self.slider.setRepeatAction(QSlider.SliderAction.SliderNoAction))
