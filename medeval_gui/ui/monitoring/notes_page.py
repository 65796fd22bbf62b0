"""The Data page of a monitoring study: its columns, what it has taken in, and what its keeper has noted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from medeval_gui.analyses.monitoring.sentences import signal_title
from medeval_gui.analyses.monitoring.words import baseline_text
from medeval_gui.present.blocks import TextTable
from medeval_gui.present.figures import colours
from medeval_gui.present.words.additions import addition_sentences
from medeval_gui.study.monitoring.question import Monitoring
from medeval_gui.ui.monitoring.baselines import ask_for_baseline
from medeval_gui.ui.monitoring.finding_cards import ColumnsCard
from medeval_gui.ui.monitoring.notes import ask_for_event
from medeval_gui.ui.monitoring.page import WatchPage
from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import button, hint, label
from medeval_gui.ui.widgets.layout import TOP, Card, Slot, Title, holding, row, stack


class NotesPage(WatchPage):
    def __init__(self, watching: Watching, files: Files) -> None:
        super().__init__(watching, files, WatchTab.NOTES)
        say = watching.say
        self.removes: dict[object, QPushButton] = {}
        """The button of each event, response and baseline that can be removed."""
        self.added, self._events, self._responses, self._baselines = BlockView(), Slot(2), Slot(2), Slot(2)
        folder = button("+ " + say("Add a folder…"), files.monitoring.choose_new_folder, "link")
        added = Card(row(Title(say("Files that were added")), None, folder), self.added, None)
        self.note = button(say("Note an event…"), partial(ask_for_event, self, watching), "link")
        self.correct = button(say("Correct it…"), partial(ask_for_baseline, self, watching, replacing=True), "link")
        self.anew = button(say("Start a new baseline…"), partial(ask_for_baseline, self, watching), "link")
        self.columns = ColumnsCard(watching, files.monitoring.start_from_files)
        cards = (
            Card(row(Title(say("Events")), None, self.note), self._events),
            Card(Title(say("What was done")), self._responses),
            Card(row(Title(say("Baselines")), None, self.correct, self.anew, spacing=12), self._baselines),
        )
        left, right = (
            self.scrolled(stack(self.columns, (added, 1), spacing=8)),
            self.scrolled(stack(*cards, None, spacing=8)),
        )
        self.setLayout(row((left, 1), (right, 1), spacing=8))
        self.setFocusProxy(left)

    def fill(self) -> None:
        study, watch, say = self.watching.study, self.watching.watch, self.say
        assert study
        question = study.question
        rows = [[str(each.when), say.sentences(*addition_sentences(each, say))] for each in reversed(study.additions)]
        self.added.show_blocks([TextTable([say("Added on"), say("Receipt")], rows, "lL")] if rows else [])
        if self.window().focusWidget() in self.removes.values():
            self.setFocus()  # its button is about to go
        self.removes = {}
        self._fill_notes(question)
        self._fill_baselines(question)
        for each in (self.correct, self.anew):
            each.setEnabled(watch is not None)
        self.columns.refresh()

    def _fill_notes(self, question: Monitoring) -> None:
        say, watch = self.say, self.watching.watch
        events = [
            self._line(str(each.when), say.named(say("Event {number}", number=number), each.text), each, "events")
            for number, each in enumerate(question.events, 1)
        ]
        self._events.fill(events or [hint(say("Note a new version, scanner or protocol, to see it on the charts."))])
        titles = {each.answer: signal_title(each, watch, say) for each in watch.signals} if watch else {}
        responses = [
            self._line(str(each.when), say.bracketed(each.text, titles.get(each, "")), each, "responses")
            for each in question.responses
        ]
        self._responses.fill(responses or [hint(say("Each open signal on the Evaluate page has a button for this."))])

    def _fill_baselines(self, question: Monitoring) -> None:
        say, watch, lines = self.say, self.watching.watch, []
        baselines = question.baselines or (watch.baselines if watch else ())
        for place, each in enumerate(baselines):
            thresholds = say.named(say("Threshold"), say.join(own.text for own in each.thresholds))
            text = say.clauses(filter(None, [each.reason, thresholds if each.thresholds else ""]))
            can_go = place == len(baselines) - 1 > 0
            lines.append(self._line(baseline_text(each), text, each if can_go else None, "baselines"))
        self._baselines.fill(lines)

    def _line(self, when: str, text: str, removable: object, among: str) -> QWidget:
        """Return a note's row. `among` names the part of the question that it can be removed from."""
        line = row(label(when, colours.MUTED), (label(text, wrap=True), 1), spacing=10)
        if removable:
            remove = self.removes[removable] = button(self.say("Remove"), self._removing(removable, among), "link")
            remove.setAccessibleName(self.say.named(when, self.say("Remove")))
            line.addWidget(remove, 0, TOP)
        return holding(line)

    def _removing(self, note: object, among: str) -> Callable[[], None]:
        def remove() -> None:
            if study := self.watching.study:
                rest = tuple(each for each in getattr(study.question, among) if each != note)
                self.watching.change_question(**{among: rest})

        return remove
