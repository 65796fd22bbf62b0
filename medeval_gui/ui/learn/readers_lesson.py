"""The lesson in which a reader study is run again and again, each time with other doctors."""

from functools import partial

import numpy as np

from medeval_gui.present.figures.lessons import STUDIES_SHOWN, reader_draws_figure
from medeval_gui.present.words.topics import Topic
from medeval_gui.results.reader_draws import DrawnStudy, claims_a_difference, drawn_study
from medeval_gui.ui.learn.topic_page import TopicPage
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, label
from medeval_gui.ui.widgets.layout import column, row

_READERS, _CASES = (3, 5, 10, 20), (100, 400, 1000)


class ReadersLesson(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.READERS)
        say = self.say
        self.studies, self.random = list[DrawnStudy](), np.random.default_rng()
        self.one = button(say("Run a study"), partial(self._draw, 1), "primary")
        self.many = button(say("Run {count}", count=STUDIES_SHOWN), partial(self._draw, STUDIES_SHOWN))
        self.readers = Choice(lambda _: self._start_again(), say("Readers"))
        self.readers.offer([(say.plural("{count} reader", "{count} readers", each), each) for each in _READERS], 5)
        self.cases = Choice(lambda _: self._start_again(), say("Cases"))
        self.cases.offer([(say.plural("{count} case", "{count} cases", each), each) for each in _CASES], 400)
        self.plots = {fixed: FigureView() for fixed in (True, False)}
        self.tallies = {fixed: label(bold=True, wrap=True) for fixed in self.plots}
        titles = {
            True: say("Intervals that allow for the cases alone"),
            False: say("Intervals that also allow for the readers"),
        }
        for plot in self.plots.values():
            plot.setMinimumHeight(200)
        panels = (
            (column(label(titles[fixed], size=14, bold=True), (plot, 1), self.tallies[fixed]), 1)
            for fixed, plot in self.plots.items()
        )
        intro = say(
            "Here an AI helps some doctors, harms others, and on average does nothing. Each study draws new doctors "
            "and new cases. A dot is one doctor's gain, and a bar is the 95% interval of their mean. An orange bar "
            "misses 0, and so wrongly claims that the AI changes how doctors do."
        )
        moral = say(
            "Try more cases: the left side gets worse. More cases measure these few doctors ever more exactly, but "
            "tell nothing about the doctors who were not asked. Only more readers do that. So MedEval takes the "
            "readers for a sample too, unless you ask about these readers only."
        )
        self.add(
            intro, row(self.one, self.many, 10, self.readers, self.cases, None), (row(*panels, spacing=16), 1), moral
        )
        self.setFocusProxy(self.one)
        self._draw(0)

    def _start_again(self) -> None:
        count, self.studies = min(len(self.studies), STUDIES_SHOWN), []
        self._draw(count)

    def _draw(self, count: int) -> None:
        say, studies = self.say, self.studies
        studies += (drawn_study(self.readers.value(), self.cases.value(), self.random) for _ in range(count))
        for fixed, plot in self.plots.items():
            plot.show_figure(reader_draws_figure(studies, say, fixed=fixed))
            wrong = sum(
                claims_a_difference(each.of_these_readers if fixed else each.of_all_readers) for each in studies
            )
            tally = {"wrong": wrong, "count": len(studies), "share": f"{wrong / max(len(studies), 1):.0%}"}
            self.tallies[fixed].setText(say("False claims: {wrong} of {count} ({share})", **tally) if studies else " ")
