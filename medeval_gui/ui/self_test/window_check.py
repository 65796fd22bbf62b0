"""The real window out of sight, for the self-test. The user's settings are not touched."""

import contextlib
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QChildEvent, QEvent, QObject, QSettings, Qt
from PySide6.QtWidgets import QApplication, QWidget

from medeval_gui.bundled import FONT_FAMILY
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window


def colours_drawn(table: Path, points: Sequence[tuple[float, float]], scratch: Path) -> list[str]:
    """Return the colour at each point of the table's score distribution."""
    with unseen_window(scratch) as window:
        window.files.open(table)
        settle(window)
        if window.page is None or window.fontInfo().family() != FONT_FAMILY:
            raise RuntimeError("the page or its font is missing")
        plot = window.page.distribution.plot
        picture = plot.viewport().grab().toImage()
        scale = picture.devicePixelRatio()
        return [picture.pixelColor((plot.pixel(*point) * scale).toPoint()).name() for point in points]


@contextlib.contextmanager
def unseen_window(scratch: Path) -> Iterator[Window]:
    """Yield a window in English, which keeps its dialogs off the screen too."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")  # of each thing that it cannot do unseen
    app, hider = application(), _Hider()
    store = QSettings(str(scratch / "settings.ini"), QSettings.Format.IniFormat)
    store.setValue("language", "en")
    window = Window(store)
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.installEventFilter(hider)
    gc.disable()  # as in `app.run`
    try:
        window.show()
        yield window
    finally:
        if window.learning:
            window.learning.close()
        window.workspace.close()
        window.deleteLater()
        app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        store.sync()
        gc.enable()


def settle(window: Window) -> None:
    """Wait until no work is under way and the window has caught up."""
    jobs = window.workspace.jobs
    while True:
        jobs.wait()
        for _ in range(3):  # delivery, layout and painting
            QApplication.processEvents()
        if not jobs.current:
            return


class _Hider(QObject):
    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        child = event.child() if isinstance(event, QChildEvent) and event.polished() else None
        if isinstance(child, QWidget) and child.isWindow():
            child.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        return False
