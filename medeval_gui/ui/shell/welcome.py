"""The empty window."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import shorten
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import CENTRE, Card, arrange, as_tooltip, button, column, label, row


class Welcome(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        say = workspace.say
        self.open = button(say("Open a table…"), files.choose, "primary")
        self.fifteen = button(say("Fifteen patients"), lambda: files.open(FIFTEEN_PATIENTS))
        self.chest_xray = button(say("Chest X-ray study"), lambda: files.open(CHEST_XRAY))
        names = {Topic.ACCURACY: say("Learn the measures")} | {
            each: say(each.value) for each in (Topic.PLAN, Topic.CALCULATOR)
        }
        self.topics = {
            each: button(name, partial(workspace.topic_wanted.emit, each), "link") for each, name in names.items()
        }
        heading = label(say("How good is your model, and how sure is that?"), size=22, bold=True)
        invitation = label(
            say("Open an Excel or CSV file with one row for each case: what was true, and what the model scored."),
            size=14,
            wrap=True,
        )
        drop = label(say("or drop the file on this window, or paste cells from Excel with Ctrl+V"), colours.MUTED)
        examples = label(say("No file at hand? Try an invented example (not real patients):"), colours.MUTED)
        privacy = label(say("MedEval works offline. Your data stay on this computer."), colours.MUTED, 12)
        for text in (heading, invitation, drop, examples, privacy):
            text.setAlignment(CENTRE)
        card = Card()
        card.setFixedWidth(640)
        card.body.setContentsMargins(36, 30, 36, 22)
        arrange(card.body, heading, 4, invitation, 16, row(None, self.open, None), drop, 12)
        for path in map(Path, workspace.settings.recent[:3]):
            recent = button(shorten(path.name, 60), partial(files.open, path), "link")
            recent.setToolTip(as_tooltip(str(path)))
            arrange(card.body, row(None, recent, None))
        card.body.addSpacing(12)
        arrange(card.body, examples, 2, row(None, self.fifteen, self.chest_xray, None, spacing=10), 14)
        arrange(card.body, row(None, *self.topics.values(), None, spacing=18), 14, privacy)
        self.setLayout(column(None, row(None, card, None), None))
