"""What the pages of the learning window share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from medeval_gui.present.words.numbers import level_text
from medeval_gui.present.words.topics import LESSONS, Topic
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.measures import Intervals
from medeval_gui.ui.panels.intervals import offer_intervals
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, label
from medeval_gui.ui.widgets.layout import Card, Part, arrange, column, row


class TopicPage(QWidget):
    """The product's panels listen to `own`, a workspace of this page alone; `loaded` is only read."""

    def __init__(self, loaded: Workspace, topic: Topic) -> None:
        super().__init__()
        desk = Desk(loaded.desk.store, self)
        desk.settings = loaded.settings
        self.loaded, self.own = loaded, Workspace(desk)
        desk.work = self.own
        self.own.is_lesson = topic in LESSONS
        self.say = self.own.say
        title = row(label(self.say(topic.value), size=19, bold=True), None)
        if topic in LESSONS:
            following = list(Topic)[list(Topic).index(topic) + 1]
            text = self.say("Next: {title}", title=self.say(following.value)) + " ›"
            arrange(title, button(text, lambda: self.own.topic_wanted.emit(following), "link"))
        self.card = Card(title)
        self.card.body.setContentsMargins(18, 12, 18, 12)
        self.card.body.setSpacing(8)
        self.setLayout(column(self.card))

    def add(self, *parts: str | Part) -> None:
        """Add them below what is there. Text becomes a paragraph."""
        arrange(self.card.body, *(label(part, size=14, wrap=True) if isinstance(part, str) else part for part in parts))

    def take_over(self, old: "TopicPage") -> None:
        """Keep what the user typed into the same page in another language. A lesson starts afresh."""


class PrevalenceSlider(QWidget):
    def __init__(self, say: Wording, percent: int, changed: Callable[[], None]) -> None:
        super().__init__()
        self._say, self.slider, self._text = say, QSlider(Qt.Orientation.Horizontal), label(size=14, bold=True)
        self.slider.setRange(1, 99)
        self.slider.setValue(percent)
        self.slider.setAccessibleName(say("Prevalence"))
        self.slider.valueChanged.connect(self._name)
        self.slider.valueChanged.connect(lambda: changed())
        self._text.setFixedWidth(150)
        self.setLayout(row(self._text, self.slider))
        self.setFocusProxy(self.slider)
        self._name()

    @property
    def prevalence(self) -> float:
        return self.slider.value() / 100

    def _name(self) -> None:
        self._text.setText(self._say.named(self._say("Prevalence"), level_text(self.prevalence)))


class IntervalChoices(QWidget):
    def __init__(self, say: Wording, changed: Callable[[], None]) -> None:
        super().__init__()
        self._say = say
        self.level = Choice(lambda _: changed(), say("Confidence level"))
        self.method = Choice(lambda _: changed(), say("Intervals of proportions"))
        self.setLayout(row(self.level, self.method, None))
        self.show_intervals(Intervals())

    @property
    def intervals(self) -> Intervals:
        return Intervals(self.level.value(), self.method.value())

    def show_intervals(self, intervals: Intervals) -> None:
        offer_intervals(self.level, self.method, intervals, self._say)
