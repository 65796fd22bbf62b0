"""The first page of a monitoring study: what was just added, the state of each model, and the signals."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from medeval_gui.analyses.monitoring.answer import headline
from medeval_gui.analyses.monitoring.notice_texts import FELL_IN_BASELINE, MONTHS_TOO_FEW, UNSTEADY, WORSE_STRAYS
from medeval_gui.analyses.monitoring.section import state_blocks
from medeval_gui.analyses.monitoring.sentences import signal_sentences, signal_title
from medeval_gui.analyses.monitoring.signals import Signal
from medeval_gui.analyses.monitoring.watch import Watch
from medeval_gui.present.blocks import Bullets, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.words.additions import addition_sentences
from medeval_gui.problems import Severity
from medeval_gui.ui.monitoring.baselines import ask_for_baseline
from medeval_gui.ui.monitoring.notes import ask_for_event, ask_for_response
from medeval_gui.ui.monitoring.page import WatchPage
from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.panels.roles import INVENTED
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import Waiting
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import as_caption, button, hint, label
from medeval_gui.ui.widgets.layout import Card, Slot, arrange, column, row, stack

_OPEN_EDGE = "#e0965a"
_NAMED = 3
"""Open signals that stand under the headline."""
_AT_ONCE = 12
"""Open signals that are shown without being asked for."""
_OF_THE_BASELINE = {each.code for each in (FELL_IN_BASELINE, MONTHS_TOO_FEW, UNSTEADY, WORSE_STRAYS)}
"""Notices that other dates would answer."""


class OverviewPage(WatchPage):
    def __init__(self, watching: Watching, files: Files) -> None:
        super().__init__(watching, files, WatchTab.OVERVIEW)
        say = watching.say
        self._shown: Watch | None = None
        self._shows_all = False
        self.received = label(wrap=True)
        heading = label(say("The files were added"), colours.ACCENT, 14, bold=True)
        close = button(say("Close"), watching.put_receipt_away, "link")
        self.reminder = hint(say("Save the study, and open it again for the next files."))
        self.receipt = Card(row(heading, None, close, spacing=12), self.received, self.reminder)
        watching.saved.connect(self.reminder.hide)
        self.receipt.fill, self.receipt.edge = colours.ACCENT_PALE, colours.ACCENT
        self.headline, self.state = label(size=17, bold=True, wrap=True), BlockView()
        self.event_link = button(say("Note an event…"), partial(ask_for_event, self, watching), "link")
        self.sample = button(say("Draw a sample for review…"), files.monitoring.sampling.ask, "link")
        self.charts = button(say("See the charts") + " →", watching.show_charts, "link")
        self.goals = button(say("Goals") + " →", partial(watching.navigation.show_tab, WatchTab.REPORT), "link")
        correct = partial(ask_for_baseline, self, watching, replacing=True)
        self.correct = button(say("Correct the baseline") + "…", correct, "link")
        self._links = stack(row(self.correct, self.charts, self.event_link, self.sample, self.goals, None, spacing=12))
        self.cards: list[SignalCard] = []
        self._signals, self.notices, self.more = Slot(8), BlockView(), button("", self._show_all, "link")
        self.invented = label(say(INVENTED), colours.WARNING, 12)
        self.serious, self.titles = BlockView(), label(ink=colours.WARNING, size=14, bold=True, wrap=True)
        self.invented.hide()
        state = Card(
            row((self.headline, 1), self.invented),
            self.titles,
            Waiting(watching),
            2,
            self.state,
            self.serious,
            2,
            self._links,
        )
        self._area = self.scrolled(stack(self.receipt, state, self._signals, self.more, self.notices, None, spacing=8))
        self.setLayout(column(self._area))
        self.setFocusProxy(self._area)

    def fill(self) -> None:
        study, watch, say = self.watching.study, self.watching.watch, self.say
        assert study
        new = study.additions[self.watching.seen_additions :]
        text = "\n".join(say.sentences(*addition_sentences(each, say)) for each in new)
        if text != self.received.text():
            self._area.verticalScrollBar().setValue(0)
        self.received.setText(text)
        self.reminder.setVisible(self.watching.unsaved)
        self.receipt.setVisible(bool(new))
        self.invented.setVisible(self.watching.is_invented)
        for part in (self.headline, self._links):
            part.setVisible(watch is not None)
        for link in (self.charts, self.sample):  # an open signal's card has its own
            link.setVisible(not (watch and watch.open_signals))
        self.correct.setVisible(watch is not None and any(each.code in _OF_THE_BASELINE for each in watch.notices))
        if watch is not self._shown or watch is None:
            self._shown = watch
            self.headline.setText(headline(watch, say) if watch else "")
            titles = [signal_title(each, watch, say) for each in watch.open_signals] if watch else []
            self.titles.setText(say.clauses(titles if len(titles) <= _NAMED else [*titles[:_NAMED], "…"]))
            self.titles.setVisible(bool(titles))
            self.state.show_blocks(state_blocks(watch, say) if watch else [])
            notices = watch.notices if watch else []
            ahead = [each for each in notices if each.severity is Severity.SERIOUS]  # signals must not push them away
            self.serious.show_blocks(notice_box(ahead, say))
            self.notices.show_blocks(notice_box([each for each in notices if each not in ahead], say))
            self._fill_signals()

    def _fill_signals(self) -> None:
        watch, say = self._shown, self.say
        signals = sorted(watch.signals, key=lambda each: not each.is_open) if watch else []
        first = [each for each in signals[:_AT_ONCE] if each.is_open]
        if self._signals.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()  # its button is about to go
        shown = signals if self._shows_all else first
        self.cards = [SignalCard(self, each, watch) for each in shown] if watch else []
        self._signals.fill(list[QWidget](self.cards))
        self._signals.setVisible(bool(self.cards))
        count = len(signals) - len(first)
        if self._shows_all:
            text = say("Show fewer signals")
        elif watch and len(watch.open_signals) > len(first):
            text = say.plural("Show {count} more signal", "Show {count} more signals", count)
        else:
            text = say.plural("Show {count} closed signal", "Show {count} closed signals", count)
        self.more.setText(as_caption(text))
        self.more.setVisible(bool(count))

    def _show_all(self) -> None:
        self._shows_all = not self._shows_all
        self._fill_signals()


class SignalCard(Card):
    def __init__(self, page: WatchPage, signal: Signal, watch: Watch) -> None:
        watching, say, view = page.watching, page.say, BlockView()
        ink = colours.INK if signal.is_open else colours.MUTED
        self.title = label(signal_title(signal, watch, say), ink, 14, bold=True, wrap=True)
        view.show_blocks([Bullets(signal_sentences(signal, watch, say))])
        super().__init__(self.title, view)
        show = partial(watching.show_charts, model=signal.model, kind=int(signal.measure.needs_truth))
        self.buttons: dict[str, QPushButton] = {}
        if signal.is_open:
            self.edge = _OPEN_EDGE
            self.buttons = {
                "review": button(say("Draw a sample for review…"), partial(page.files.monitoring.sampling.ask, signal)),
                "respond": button(say("Record what was done…"), partial(ask_for_response, page, watching, signal)),
                "baseline": button(say("Start a new baseline…"), partial(ask_for_baseline, page, watching, signal)),
            }
        self.buttons["chart"] = button(say("See the charts") + " →", show, "link")
        arrange(self.body, row(*self.buttons.values(), None, spacing=8))
