"""Draws the real window out of sight, for the self-test."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, Qt

from medeval_gui.bundled import FONT_FAMILY
from medeval_gui.ui.app import application
from medeval_gui.ui.window import Window


def colours_drawn(table: Path, points: Sequence[tuple[float, float]], scratch: Path) -> list[str]:
    """The colour at each point of the table's score distribution. The user's settings are not touched."""
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = application()
    window = Window(QSettings(str(scratch / "settings.ini"), QSettings.Format.IniFormat))
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    gc.disable()  # as in `app.run`
    try:
        window.show()
        window.files.open(table)
        window.workspace.jobs.wait()
        for _ in range(3):  # delivery, layout and painting
            app.processEvents()
        if window.page is None or window.fontInfo().family() != FONT_FAMILY:
            raise RuntimeError("the page or its font is missing")
        plot = window.page.distribution.plot
        picture = plot.viewport().grab().toImage()
        scale = picture.devicePixelRatio()
        return [picture.pixelColor((plot.pixel(*point) * scale).toPoint()).name() for point in points]
    finally:
        window.close()
        window.deleteLater()
        gc.enable()
