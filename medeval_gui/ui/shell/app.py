"""Starting and ending the window."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from medeval_gui import __version__
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.fault_log import FaultLog, log_file
from medeval_gui.ui.shell.settings import user_store
from medeval_gui.ui.shell.window import Window
from medeval_gui.ui.widgets.theme import apply_theme

_UNTIL_LOADED = 1400
"""Milliseconds, in which the modules are preloaded."""


def application() -> QApplication:
    QApplication.setDesktopSettingsAware(False)  # the theme sets every colour and font itself
    existing = QApplication.instance()
    app = existing if isinstance(existing, QApplication) else QApplication(["MedEval"])
    app.setApplicationVersion(__version__)
    apply_theme(app)
    return app


def run(file: Path | None) -> int:
    app = application()
    window = Window(user_store())
    sys.excepthook = FaultLog(window, log_file()).catch
    # Left to itself, the cycle collector may run on a worker thread and destroy a QObject there.
    gc.disable()
    collector = QTimer(window, interval=1000)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window, window.close))  # Ctrl-C asks as closing does
    screen = window.screen().availableSize()
    if screen.width() <= 1400 or screen.height() <= 800:
        window.showMaximized()
    else:
        window.show()
    if file:
        window.files.open(file)
    # pyqtgraph takes a moment to load; it does so while the user reads the empty window.
    QTimer.singleShot(150, Page.EVALUATE.load)
    QTimer.singleShot(_UNTIL_LOADED, window, partial(_spare_modules, window))
    status = app.exec()
    window.workspace.close()
    return status


def _spare_modules(window: Window) -> None:
    """Keep all that is loaded from the collector, whose every pass over it is a stall. No study may be kept with it."""
    if window.desk.work.study is None and not window.desk.jobs.current:
        gc.collect()
        gc.freeze()


def _collect_garbage() -> None:
    """Collect the oldest generation that is due, as the collector itself would choose."""
    ages = enumerate(zip(gc.get_count(), gc.get_threshold(), strict=True))
    if due := [age for age, (count, limit) in ages if count > limit]:
        gc.collect(max(due))
