"""The Help menu's dialogs."""

from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QMessageBox, QWidget

from medeval_gui import __version__
from medeval_gui.present.wording import Wording
from medeval_gui.ui.controls import column, holding, label, scrolling
from medeval_gui.ui.dialogs import message_box, open_dialog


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
        "Ctrl+T": say("Type a threshold"),
        "Ctrl+E": say("Export PDF report"),
    }
    for place, (key, effect) in enumerate(keys.items()):
        grid.addWidget(label(key, bold=True), place, 0)
        grid.addWidget(label(effect, wrap=True), place, 1)
    content = scrolling(holding(column(grid, None)))
    open_dialog(parent, say("Keyboard and mouse"), content, QDialogButtonBox.StandardButton.Close, (600, 320))


def show_about(parent: QWidget, say: Wording) -> None:
    purpose = say(
        "MedEval evaluates medical AI models and diagnostic tests. It is not a medical device, and does not diagnose."
    )
    message_box(parent, f"MedEval {__version__}\n\n{purpose}", QMessageBox.Icon.Information).open()
