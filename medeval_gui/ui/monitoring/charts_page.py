"""The charts of one model against its limits, and the table behind them."""

from functools import partial

from medeval_gui.analyses.monitoring.answer import headline
from medeval_gui.analyses.monitoring.section import chart_blocks, note_blocks, period_blocks, truth_blocks
from medeval_gui.present.blocks import Paragraph
from medeval_gui.present.words.wording import later
from medeval_gui.study.monitoring.periods import Span
from medeval_gui.ui.monitoring.page import WatchPage
from medeval_gui.ui.monitoring.truths import ask_for_truth
from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import Waiting
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, button
from medeval_gui.ui.widgets.layout import Card, column, row, stack

SPAN_NAMES = {Span.WEEK: later("By week"), Span.MONTH: later("By month"), Span.QUARTER: later("By quarter")}
_KINDS = {
    later("Without truth"): chart_blocks,
    later("With truth"): truth_blocks,
    later("Table of periods"): period_blocks,
}


class ChartsPage(WatchPage):
    def __init__(self, watching: Watching, files: Files) -> None:
        super().__init__(watching, files, WatchTab.CHARTS)
        say = watching.say
        self._shown: object = None
        self.kinds = [
            button(say(name), partial(watching.show_charts, kind=place), "page") for place, name in enumerate(_KINDS)
        ]
        for each in self.kinds:
            each.setCheckable(True)
        self.model = Choice(lambda index: watching.show_charts(model=index), say("The model on screen"), narrow=True)
        self.model.setMinimumWidth(340)
        self.period = Choice(lambda span: watching.change_question(period=span), say("Period"))
        self.view = BlockView()
        self.name_truth = button(say("Name a truth column…"), partial(ask_for_truth, self, watching), "link")
        self._area = self.scrolled(stack(Card(Waiting(watching), self.name_truth, self.view, None)))
        self.setLayout(column(row(*self.kinds, self.model, self.period, None), self._area))
        self.setFocusProxy(self._area)

    def fill(self) -> None:
        watching, watch, say = self.watching, self.watching.watch, self.say
        assert watching.study
        question = watching.study.question
        for place, each in enumerate(self.kinds):
            each.setChecked(place == watching.charts)
        self.period.offer([(say(name), span) for span, name in SPAN_NAMES.items()], question.period)
        self.model.setVisible(len(question.models) > 1)
        blocks_of = list(_KINDS.values())[watching.charts]
        lacks_truth = question.findings[question.models[watching.shown][0]].truth is None
        self.name_truth.setVisible(watch is not None and blocks_of is truth_blocks and lacks_truth)
        if (wanted := (watch, watching.shown, watching.charts)) != self._shown:
            self._shown = wanted
            blocks = (blocks_of(watch, watching.shown, say) or [Paragraph(headline(watch, say))]) if watch else []
            self.view.show_blocks([*blocks, *(note_blocks(watch, say) if watch else ())])
        if watch:
            self.model.offer([(each.name, index) for index, each in enumerate(watch.models)], watching.shown)
