"""The lesson in which dragging a threshold draws the ROC curve."""

from functools import partial

from medeval_gui.present.figures.lessons import traced_roc
from medeval_gui.present.words.measures import MEANINGS, line
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.topics import Topic
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.examples import FIFTEEN_PATIENTS, example_study
from medeval_gui.study.question import Model
from medeval_gui.tables.roles.scores import Score
from medeval_gui.ui.learn.people import Tiles
from medeval_gui.ui.learn.topic_page import TopicPage
from medeval_gui.ui.plots.distribution_plot import DistributionPlot
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, hint, label
from medeval_gui.ui.widgets.layout import column, row

_STOPS = (0.0, 0.5, 0.6, 1.0)


class ThresholdLesson(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.THRESHOLD)
        say, own = self.say, self.own
        self.plot, self.roc = DistributionPlot(own), FigureView()
        self.tiles = Tiles(own, ["sensitivity", "specificity"])
        self.stops = {stop: button(exact_text(stop), partial(own.move_threshold, stop)) for stop in _STOPS}
        self.remark = label(size=14, wrap=True)
        self.remark.setMinimumHeight(66)
        self._cuts = range(0)
        self.roc.setFixedSize(340, 330)
        self.plot.setMinimumHeight(220)
        clear = button(say("Clear the curve"), self._clear, "link")
        stops = row(hint(say("Threshold")), *self.stops.values(), None, clear)
        intro = say(
            "Fifteen patients are scored from 0 to 1: seven ill in red, eight healthy in blue. Those at or above "
            "the threshold are called positive. Raising it spares the healthy and misses more of the ill."
        )
        luck = say("A threshold that suits these fifteen best also suits their luck, and tends to do worse in others.")
        self.add(intro, say("Drag the dark handle from end to end. Each threshold is one point of the ROC curve."))
        self.add(row(column(self.plot, stops, self.tiles), self.roc, spacing=16), self.remark, hint(luck), None)
        self.setFocusProxy(self.plot)
        own.result_changed.connect(self._show_result)
        model = Model(Score("score"), threshold=Threshold(0.5, Origin.GIVEN), name=say("Model's score"))
        load_study(own, lambda _: example_study(FIFTEEN_PATIENTS, "truth", model), loaded.refused.emit, None)

    def _clear(self) -> None:
        self._cuts = range(0)
        self.own.announce()

    def _show_result(self, result: ModelResult) -> None:
        say, ranking, counts, cut = self.say, result.scored.ranking, result.counts, result.cut
        self._cuts = range(min([cut, *self._cuts]), max([cut, *self._cuts]) + 1)
        self.tiles.show_result(result)
        self.roc.show_figure(traced_roc(result, self._cuts, say))
        remarks, auc = [], line("auc", result, say).value
        if counts.fn + counts.tn == 0:
            remarks.append(say("Everyone is called ill: no one is missed, and no one is cleared."))
        if counts.tp + counts.fp == 0:
            remarks.append(say("No one is called ill: there is no false alarm, and no one is found."))
        if len(self._cuts) > len(ranking.values):
            whole = say("That is the whole curve. The area under it, the AUC, is {value}.", value=auc)
            remarks.append(say.sentences(whole, say(MEANINGS["auc"])))
        self.remark.setText("\n".join(remarks))
