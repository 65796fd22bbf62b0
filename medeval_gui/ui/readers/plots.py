"""The plots of a reader study in which the threshold is dragged."""

from collections.abc import Sequence
from dataclasses import replace

from medeval_gui.analyses.readers.figures import curve_layers, roc_figure
from medeval_gui.present.figures.distribution import Distribution
from medeval_gui.present.figures.figure import Figure, Label, Layer
from medeval_gui.results.result import ModelResult
from medeval_gui.ui.plots.distribution_plot import DistributionPlot
from medeval_gui.ui.plots.roc_plot import RocPlot
from medeval_gui.ui.readers.work import ReaderWork


class RatingsPlot(DistributionPlot):
    """All reads on one axis. It has no counts, which would pass for those of cases."""

    def drawn(self, distribution: Distribution, result: ModelResult) -> Figure:
        figure, say = distribution.figure(result, cells=False), self._workspace.say
        titles = iter((say("Reads of the diseased"), say("Reads of the healthy")))
        layers = [replace(each, text=next(titles)) if isinstance(each, Label) else each for each in figure.moving]
        return replace(figure, x=replace(figure.x, label=say("Ratings of all readers in all arms")), moving=layers)


class MeanRocPlot(RocPlot):
    def __init__(self, work: ReaderWork) -> None:
        super().__init__(work)
        self._readers = work
        self._curves: Sequence[Layer] | None = None
        work.data_changed.connect(self._forget_curves)

    def drag_to(self, result: ModelResult, x: float, y: float) -> None:
        if not result.is_call:
            super().drag_to(result, x, y)

    def _forget_curves(self) -> None:
        self._curves = None

    def _show_result(self, result: ModelResult) -> None:
        if analysis := self._readers.analysis:
            self._curves = self._curves or curve_layers(analysis)
            self.show_figure(roc_figure(analysis, self._readers.say, self._curves))
