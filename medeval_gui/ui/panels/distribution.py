"""The score distribution's card: the threshold's field, and how the scores are shown."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMenu, QToolTip

from medeval_gui.analysis.result import ModelResult
from medeval_gui.present import colours
from medeval_gui.present.distribution import Shape, possible_shapes
from medeval_gui.present.problems import problem_text
from medeval_gui.present.score_axis import Scale, possible_scales
from medeval_gui.present.sentences import ORIGINS, RULE_SIGNS, threshold_text
from medeval_gui.problems import Problem
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.ui.controls import Card, Line, Title, add_choices, arrange, as_tooltip, button, label, row
from medeval_gui.ui.plots.distribution_plot import DistributionPlot
from medeval_gui.ui.workspace import Workspace


class DistributionPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.plot = DistributionPlot(workspace)
        self.field = QLineEdit()
        self.field.setAccessibleName(say("Threshold"))
        self.field.setAcceptDrops(False)
        self.field.setFixedWidth(110)
        self.field.editingFinished.connect(self._take_typed)
        self._rule = label(ink=colours.MUTED)
        self.origin = Line(ink=colours.MUTED, size=12)
        self.youden = button(say("Youden's best"), lambda: workspace.change_model(threshold=None))
        self.youden.setToolTip(
            as_tooltip(say("The threshold with the highest sensitivity + specificity in these data."))
        )
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        display = button(say("Display"), None, "menu")
        display.setMenu(self._menu)
        zoom_out = button("−", lambda: self.plot.zoom(0.5), "square")
        zoom_in = button("+", lambda: self.plot.zoom(2), "square")
        for control, name in ((zoom_out, say("Zoom out")), (zoom_in, say("Zoom in"))):
            control.setAccessibleName(name)
            control.setToolTip(as_tooltip(say("{zoom} (Ctrl + wheel; drag with the right button to pan)", zoom=name)))
        header = row(Title(say("Score distribution")), 14, self._rule, self.field, self.origin, self.youden)
        arrange(self.body, header, self.plot)
        # The tools stand in the free corner beside the axis' name, and take no height from the plot.
        tools = row(None, display, zoom_out, zoom_in, spacing=3)
        tools.setAlignment(Qt.AlignmentFlag.AlignBottom)
        for control in (display, zoom_out, zoom_in):
            control.setFixedHeight(21)
            control.setStyleSheet("QPushButton { padding-top: 0; padding-bottom: 0; font-size: 12px; }")
        self.plot.setLayout(tools)
        workspace.result_changed.connect(self._show_result)

    def _show_result(self, result: ModelResult) -> None:
        say = self._workspace.say
        self.field.setText(threshold_text(result))
        self.field.setCursorPosition(0)
        self._mark_wrong(False)
        self._rule.setText(f"{say('Threshold')} {RULE_SIGNS[result.scored.rule]}")
        self.origin.set_text(say(ORIGINS[result.threshold.origin]))
        self.youden.setEnabled(result.scored.discrimination is not None and len(result.scored.levels) != 2)

    def _take_typed(self) -> None:
        workspace, field = self._workspace, self.field
        if not (field.isModified() and workspace.result and workspace.model):
            return
        try:
            typed = typed_threshold(field.text(), workspace.result.scored, workspace.model.score.decimal_mark)
        except Problem as problem:
            message = as_tooltip(problem_text(problem, workspace.say))
            QToolTip.showText(field.mapToGlobal(field.rect().bottomLeft()), message, field)
            if field.hasFocus():
                self._mark_wrong(True)
                return
        else:
            QToolTip.hideText()
            if typed.value != workspace.result.threshold.value:  # typing it again does not undo how it was found
                workspace.change_model(threshold=typed)
        self._show_result(workspace.result)

    def _mark_wrong(self, wrong: bool) -> None:
        if bool(self.field.property("wrong")) != wrong:
            self.field.setProperty("wrong", wrong)
            self.field.style().polish(self.field)

    def _fill_menu(self) -> None:
        workspace, say, menu = self._workspace, self._workspace.say, self._menu
        if not (workspace.result and workspace.view):
            return
        ranking, view = workspace.result.scored.ranking, workspace.view
        shapes = {
            Shape.DOTS: say("One dot per case"),
            Shape.SHARES: say("Share of each class"),
            Shape.COUNTS: say("Counts"),
        }
        scales = {Scale.LINEAR: say("Linear axis"), Scale.LOG: say("Log axis"), Scale.LOGIT: say("Logit axis")}
        menu.clear()
        add_choices(
            menu,
            [(shapes[shape], shape) for shape in possible_shapes(ranking)],
            view.shape,
            lambda shape: workspace.change_view(shape=shape),
        )
        menu.addSeparator()
        add_choices(
            menu,
            [(scales[scale], scale) for scale in possible_scales(workspace.result.scored)],
            view.scale,
            lambda scale: workspace.change_view(scale=scale, zoom=None),
        )
        menu.addSeparator()
        menu.addAction(say("Show the whole range"), lambda: workspace.change_view(zoom=None)).setEnabled(
            bool(view.zoom)
        )
