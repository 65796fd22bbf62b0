"""The empty window: a file to open, and the jobs that MedEval does, each with something to try."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import later, shorten
from medeval_gui.ui.shell.examples import (
    EXAMPLES,
    FIFTEEN,
    FOUR_FINDINGS,
    GRADES,
    NEW_DATA,
    NO_TRUTH,
    ONE_MODEL,
    RAW,
    READERS,
    TWO_PRODUCTS,
    WATCHED,
    Example,
)
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_tooltip, button, hint, label
from medeval_gui.ui.widgets.layout import CENTRE, Card, arrange, column, row, scrolling, stack

_ROOM_FOR_FOUR = 1200
"""The width from which the jobs stand four across, and so fit a low screen."""
OWN_LOG = later("Start from your own files…")
_JOBS: dict[str, tuple[str, Sequence[Example | Topic | str]]] = {
    later("Judge a model or a test"): (
        later("Drag the threshold, and see how many it finds, misses and alarms falsely."),
        (FIFTEEN, ONE_MODEL),
    ),
    later("Start from the hospital's exports"): (
        later("Monthly files, a vendor's log and several readers become one table, without Excel."),
        (RAW,),
    ),
    later("Judge a model with no truth yet"): (
        later("Draw a sample, review it blind, and get results for the whole cohort."),
        (NO_TRUTH,),
    ),
    later("Compare products or tests"): (
        later("Several scores on the same cases: is one better, or at least not worse?"),
        (TWO_PRODUCTS,),
    ),
    later("Do doctors do better with the AI?"): (
        later("A reader study: several doctors read the same cases with and without the model."),
        (READERS,),
    ),
    later("Judge a model with many findings"): (
        later("A score for each finding, all in one overview and one report."),
        (FOUR_FINDINGS,),
    ),
    later("Judge a model that grades"): (
        later("Several grades or diagnoses: see which are confused with which."),
        (GRADES,),
    ),
    later("Check a model again on new data"): (
        later("Apply a saved study to the next file, and see whether the model has got worse."),
        (NEW_DATA,),
    ),
    later("Watch a model in use"): (
        later("Add each month's files, and be told when its results or its cases change."),
        (WATCHED, OWN_LOG),
    ),
    later("Plan a study, or check a paper"): (
        later("How many cases you need, or what four published counts can tell."),
        (Topic.PLAN, Topic.CALCULATOR),
    ),
}


class Welcome(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        say = workspace.say
        self.open = button(say("Open a table…"), files.choose, "primary")
        self.open_folder = button(say("Open a folder…"), files.choose_folder)
        self.links: dict[Example | Topic | str, QPushButton] = {}
        for example in EXAMPLES:
            self.links[example] = button(say(example.title), partial(files.open_example, example), "link")
        for topic in (Topic.PLAN, Topic.CALCULATOR, Topic.ACCURACY):
            self.links[topic] = button(say(topic.value), partial(workspace.topic_wanted.emit, topic), "link")
        self.links[WATCHED] = button(say(WATCHED), files.open_watched_example, "link")
        self.links[READERS] = button(say(READERS), files.open_reader_example, "link")
        self.links[GRADES] = button(say(GRADES), files.open_class_example, "link")
        self.links[OWN_LOG] = button(say(OWN_LOG), lambda: files.monitoring.start_from_files(), "link")
        heading = label(say("How good is your model, and how sure is that?"), size=22, bold=True)
        request = say("Open an Excel or CSV file with one row for each case: what was true, and what the model scored.")
        invitation = label(request, size=14, wrap=True)
        drop = label(
            say("or drop files or a folder on this window, or paste cells from Excel with Ctrl+V"), colours.MUTED
        )
        examples = label(say("No file at hand? Try an invented example (not real patients):"), colours.MUTED)
        privacy = label(say("MedEval works offline. Your data stay on this computer."), colours.MUTED, 12)
        for text in (heading, invitation, drop, examples, privacy):
            text.setAlignment(CENTRE)
        card, grid = (
            Card(heading, 4, invitation, 12, row(None, self.open, self.open_folder, None), drop, 4),
            QGridLayout(),
        )
        card.body.setContentsMargins(36, 24, 36, 16)
        for path in map(Path, workspace.settings.recent[:3]):
            recent = button(shorten(path.name, 60), partial(files.open, path), "link")
            recent.setToolTip(as_tooltip(str(path)))
            arrange(card.body, row(None, recent, None))
        self._grid, self._jobs = grid, list[Card]()
        for name, (purpose, links) in _JOBS.items():
            job = Card(label(say(name), size=14, bold=True, wrap=True), hint(say(purpose)), None)
            arrange(job.body, row(*(self.links[each] for each in links), None, spacing=10))
            self._jobs.append(job)
        self._arrange(4)
        lessons = label(say("Seven short lessons, from accuracy to reader studies."), colours.MUTED)
        whole = stack(card, 4, examples, grid, row(None, lessons, self.links[Topic.ACCURACY], None), privacy, spacing=8)
        whole.setMaximumWidth(1330)
        self.setLayout(column(scrolling(stack(None, row(None, (whole, 100), None), None))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(4 if event.size().width() >= _ROOM_FOR_FOUR else 3)

    def _arrange(self, across: int) -> None:
        for place, job in enumerate(self._jobs):
            self._grid.removeWidget(job)
            self._grid.addWidget(job, *divmod(place, across))
        for place in range(4):
            self._grid.setColumnStretch(place, int(place < across))
