"""The score distribution with two handles, which part the cases into three zones."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from medeval_gui.analyses.zones.section import zones_figure
from medeval_gui.analyses.zones.sentences import ZONE_NAMES, zone_rule
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import Distribution
from medeval_gui.present.figures.figure import Figure
from medeval_gui.results.result import ModelResult
from medeval_gui.results.zones import BOUNDS
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.plots.distribution_plot import DistributionPlot
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.overrides import reporting_faults

_OVERHANG = 1


class ZonesPlot(DistributionPlot):
    """Each handle reaches outward from its line, so that the two never cover each other."""

    _workspace: Workspace

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.bound = BOUNDS[0]
        self.setAccessibleName(
            workspace.say("Two thresholds. The arrow keys move one, and the space bar turns to the other.")
        )
        workspace.navigation.changed.connect(self._show_result)

    @property
    def in_use(self) -> ModelResult | None:
        """`None` while its page is not on screen, so that a drag elsewhere does not pay for it."""
        return super().in_use if self._workspace.navigation.page is Page.ZONES else None

    def drawn(self, distribution: Distribution, result: ModelResult) -> Figure:
        assert self._workspace.zones
        return zones_figure(distribution, self._workspace.zones, self._workspace.say)

    def result_at(self, bound: str) -> ModelResult:
        assert self._workspace.zones
        return self._workspace.zones.bounds[bound]

    def handle_text(self, bound: str) -> str:
        found, say = self._workspace.zones, self._workspace.say
        return f"{say(ZONE_NAMES[bound])} {zone_rule(bound, found, say)}" if found else ""

    def handle_start(self, bound: str, width: float) -> float:
        room = self.handle_width(BOUNDS[bound == BOUNDS[0]])
        if (bound == BOUNDS[0]) == self.result_at(bound).scored.rule.high_is_positive:  # it is the left one
            return min(self.line_x(bound) + _OVERHANG, self.width() - room) - width
        return max(self.line_x(bound) - _OVERHANG, room)

    def paint_above(self, painter: QPainter) -> None:
        if self._result and self._workspace.zones:
            for bound in BOUNDS:
                self.paint_handle(painter, bound, colours.INK if bound == self.bound else colours.MUTED)

    @reporting_faults
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            nearest = self._nearest(event.position())
            self._result = None  # or a zoomed view would move to it, away from under the pointer
            self._turn_to(nearest)
        super().mousePressEvent(event)

    mouseDoubleClickEvent = mousePressEvent

    @reporting_faults
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._turn_to(BOUNDS[self.bound == BOUNDS[0]])
        else:
            super().keyPressEvent(event)

    def _can_grab(self, at: QPointF) -> bool:
        return self._workspace.zones is not None and self._result is not None and self.is_near(self._nearest(at), at)

    def _nearest(self, at: QPointF) -> str:
        """Return the bound whose handle is there, or else that on this side of the middle of the grey zone."""
        if self._result is None or self._workspace.zones is None:
            return self.bound
        held = (bound for bound in BOUNDS if self.handle_of(bound).contains(at))
        is_right = at.x() > sum(map(self.line_x, BOUNDS)) / 2
        return next(held, BOUNDS[is_right == self._result.scored.rule.high_is_positive])

    def _turn_to(self, bound: str) -> None:
        self.bound = bound
        self._show_result()
