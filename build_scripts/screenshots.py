"""Take the docs' pictures of the real window:  xvfb-run .venv/bin/python -m build_scripts.screenshots"""

import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from medeval_gui.present.wording import LANGUAGES
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.ui.app import application
from medeval_gui.ui.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def main() -> None:
    application()
    with tempfile.TemporaryDirectory() as folder:
        window = Window(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat))
        window.resize(1366, 720)
        window.show()
        window.files.open(CHEST_XRAY)
        while window.workspace.jobs.current:
            window.workspace.jobs.wait()
            QTest.qWait(50)
        for language in LANGUAGES:
            window.workspace.change_settings(language=language)
            QTest.qWait(500)
            window.grab().save(str(IMAGES / f"window-{language}.png"))
        window.close()


if __name__ == "__main__":
    main()
