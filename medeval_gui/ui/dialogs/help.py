"""The Help menu's dialogs."""

from PySide6.QtWidgets import QGridLayout, QWidget

from medeval_gui import __version__
from medeval_gui.bundled import NOTICES_FILE, resource
from medeval_gui.present.words.wording import Wording
from medeval_gui.ui.dialogs.frames import open_dialog
from medeval_gui.ui.pages.catalogue import Tab
from medeval_gui.ui.widgets.controls import label, text_box
from medeval_gui.ui.widgets.layout import column, holding, scrolling, stack


def show_keys(parent: QWidget, say: Wording) -> None:
    grid = QGridLayout()
    grid.setHorizontalSpacing(24)
    grid.setColumnStretch(1, 1)
    keys = {
        say("Drag or click"): say("Move the threshold, in either plot"),
        "Tab, Shift+Tab": say("Go to the next or previous control"),
        "←  →": say("In a plot: go to the next observed score"),
        "Page Up, Page Down": say("In a plot: take a larger step"),
        "Home, End": say("In a plot: call everyone positive, or no one"),
        "+  −  0": say("In the score distribution: zoom in, zoom out, show all"),
        say("Ctrl + wheel"): say("Zoom at the pointer; drag with the right button to pan"),
        "Ctrl+↓": say("In the case list: sort by the current column"),
        "Ctrl+Z, Ctrl+Y": say("Undo and redo a choice"),
        "Ctrl+Page Up, Ctrl+Page Down": say("Turn to another finding"),
        "Ctrl+T": say("Type a threshold"),
        "Ctrl+P": say("Export PDF report"),
    }
    keys[f"Ctrl+1 … Ctrl+{len(Tab)}"] = say("Turn to another tab")
    for place, (key, effect) in enumerate(keys.items()):
        grid.addWidget(label(key, bold=True), place, 0)
        grid.addWidget(label(effect, wrap=True), place, 1)
    content = scrolling(stack(grid, None))
    open_dialog(parent, say("Keyboard and mouse"), content, (600, 320))


def show_about(parent: QWidget, say: Wording) -> None:
    purpose = say(
        "MedEval evaluates medical AI models and diagnostic tests. It is not a medical device, and does not diagnose."
    )
    notices = resource(NOTICES_FILE)
    apart = say("This copy runs from source. Each library was installed separately, with its own licence.")
    text = notices.read_text("utf-8") if notices.exists() else apart
    licences = text_box(say("Licences of the included software"), text)
    heading = label(f"MedEval {__version__}", size=17, bold=True)
    content = column(heading, label(purpose, wrap=True), 8, label(licences.accessibleName(), bold=True), licences)
    open_dialog(parent, "MedEval", holding(content), (720, 520))
