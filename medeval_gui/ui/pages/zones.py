"""The page of two thresholds: who is ruled out, who is ruled in, and who is left between them."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.zones.sentences import BOUND_NAMES
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.threshold import SEARCH_NAMES, origin_text
from medeval_gui.problems import Problem
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Threshold
from medeval_gui.results.zones import BOUND_SEARCHES, BOUNDS, ZoneBounds, first_bounds, zones_obstacle
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.question import Model
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.threshold_controls import DeclaredBox, ThresholdField
from medeval_gui.ui.panels.zone_results import ZoneResults
from medeval_gui.ui.plots.zones_plot import ZonesPlot
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, hint, label, sign_button
from medeval_gui.ui.widgets.layout import Card, Title, column, holding, row, scrolling, stack
from medeval_gui.ui.widgets.number_field import NumberField


class ZonesPage(QWidget):
    def __init__(self, workspace: Workspace, _files: Files) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.plot, self.view = ZonesPlot(workspace), ZoneResults()
        self.bounds = {name: _BoundPanel(workspace, name) for name in BOUNDS}
        self.add = button(say("Add two thresholds"), self._add, "primary")
        self.remove = button(say("Remove the two thresholds"), lambda: workspace.change_model(zones=None), "link")
        self.for_all = button(say("Find them so for all models"), self._apply_to_all, "link")
        self._invitation = label(wrap=True)
        self._empty = Card(self._invitation, row(self.add, None), None)
        side = scrolling(stack(Card(*self.bounds.values(), self.for_all, self.remove, None)), 330)
        zooms = (("−", say("Zoom out"), 0.5), ("+", say("Zoom in"), 2))
        self.plot.add_tools(*(sign_button(sign, name, partial(self.plot.zoom, by)) for sign, name, by in zooms))
        results = column((Card(self.plot), 42), (scrolling(stack(Card(self.view, None))), 58), spacing=8)
        self._zones = holding(row(side, results, spacing=8))
        self.setLayout(column(self._empty, self._zones))
        workspace.navigation.changed.connect(self._refresh)
        workspace.result_changed.connect(self._refresh)

    def _refresh(self, _result: object = None) -> None:
        workspace, say, result = self._workspace, self._workspace.say, self._workspace.result
        if workspace.navigation.page is not Page.ZONES or result is None or workspace.evaluation is None:
            return
        found, obstacle = workspace.zones, zones_obstacle(result.scored, result.context)
        (self._zones if found is None else self._empty).hide()
        (self._empty if found is None else self._zones).show()
        self.setFocusProxy(self.plot if found else self.add)
        if found:
            self.view.show_zones(found, say)
            for name, panel in self.bounds.items():
                panel.show_result(found.bounds[name])
            self.for_all.setVisible(self._for_all() != workspace.finding.models)
            return
        failure = obstacle or workspace.evaluation.why_no_zones(workspace.shown)
        purpose = say(
            "With two thresholds, the least suspicious cases are ruled out and the most suspicious ruled in. Only the "
            "grey zone between them is left to decide."
        )
        self._invitation.setText(problem_text(failure, say) if failure else purpose)
        self.add.setVisible(obstacle is None)

    def _add(self) -> None:
        if result := self._workspace.result:
            self._workspace.change_model(zones=first_bounds(result.scored))
            self.plot.setFocus()

    def _for_all(self) -> tuple[Model, ...]:
        """Return the models with the rules of the one on screen, if rules found both. Declared ones stay."""
        workspace, found, models = self._workspace, self._workspace.zones, list(self._workspace.finding.models)
        out, into = (bound.aim for bound in found.bounds.values()) if found else (None, None)
        for index, result in enumerate(workspace.evaluation.models if workspace.evaluation else ()):
            bounds = map(models[index].threshold_of, BOUNDS)
            is_fixed = any(isinstance(each, Threshold) and each.origin.is_prespecified for each in bounds)
            if out and into and not (result.is_call or is_fixed or index == workspace.shown):
                models[index] = replace(models[index], zones=ZoneBounds(out, into))
        return tuple(models)

    def _apply_to_all(self) -> None:
        self._workspace.change_finding(models=self._for_all())


class _BoundPanel(QWidget):
    def __init__(self, workspace: Workspace, bound: str) -> None:
        super().__init__()
        self._workspace, self._bound, say = workspace, bound, workspace.say
        self.field, self.declared = ThresholdField(workspace, bound), DeclaredBox(workspace, bound)
        self.field.setAccessibleName(say(BOUND_NAMES[bound]))
        self.measure = Choice(self._find_again, say("Find"), narrow=True)
        self.measure.offer(
            [(say(SEARCH_NAMES[each]), each) for each in BOUND_SEARCHES], BOUND_SEARCHES[BOUNDS.index(bound)]
        )
        self.required = NumberField(say("The rule's value"), say, self._find, width=62)
        self._origin = hint()
        typed, finding = row(self.field, self.declared, None), row(self.measure, self.required)
        self.setLayout(column(Title(say(BOUND_NAMES[bound])), typed, finding, self._origin, 8, spacing=4))

    def show_result(self, result: ModelResult) -> None:
        is_free = not result.threshold.origin.is_prespecified
        self._origin.setText(origin_text(result, self._workspace.say))
        self.required.show_text(exact_text(result.aim.value) if result.aim else "")
        for control in (self.measure, self.required):
            control.setEnabled(is_free and result.scored.discrimination is not None)
        if result.aim:
            self.measure.setCurrentIndex(BOUND_SEARCHES.index(result.aim.search))

    def _find(self, required: float | None) -> None:
        if required is not None:
            self._workspace.set_threshold(Aim(self.measure.value(), required), self._bound)

    def _find_again(self, _search: Search) -> None:
        if (result := self._workspace.result_at(self._bound)) and result.aim:
            try:
                self._find(result.aim.value)
            except Problem:  # that value of the other measure would pass the other bound: another is to be typed
                self.required.show_text("")
                self.required.setFocus()
