"""Take the docs' pictures of the real window:  xvfb-run .venv/bin/python -m build_scripts.screenshots"""

import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from medeval_gui.analyses.subgroups.analysis import SubgroupSettings
from medeval_gui.present.words.wording import LANGUAGES
from medeval_gui.results.context import Goal
from medeval_gui.results.zones import ZoneBounds
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.examples import CHEST_XRAY, raw_exports, two_products
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"
PICTURES = {"window": Page.EVALUATE, "threshold": Page.THRESHOLD, "subgroups": Page.SUBGROUPS}
OF_THE_PRODUCTS = {"answer": Page.ANSWER, "zones": Page.ZONES}
_STEPS_SHOWN = 6
"""Offers that are accepted for the picture of the Data page, which then has one left."""


def settle(window: Window) -> None:
    idle = 0
    while idle < 50:
        time.sleep(0.01)
        QApplication.processEvents()
        idle = 0 if window.workspace.jobs.current else idle + 1


def take(window: Window, pictures: Mapping[str, Page]) -> None:
    for language in LANGUAGES:
        window.workspace.change_settings(language=language)
        settle(window)
        for name, page in pictures.items():
            window.workspace.navigation.show_page(page)
            settle(window)
            window.grab().save(str(IMAGES / f"{name}-{language}.png"))


def take_example(window: Window, name: str, open_it: Callable[[], None]) -> None:
    for language in LANGUAGES:
        window.workspace.change_settings(language=language)
        open_it()
        settle(window)
        window.grab().save(str(IMAGES / f"{name}-{language}.png"))


def main() -> None:
    application()
    with tempfile.TemporaryDirectory() as folder:
        window = Window(QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat))
        window.resize(1366, 720)
        window.show()
        take_example(window, "monitoring", window.files.open_watched_example)
        take_example(window, "readers", window.files.open_reader_example)
        take_example(window, "classes", window.files.open_class_example)
        window.files.open(CHEST_XRAY)
        settle(window)
        window.workspace.change_analysis(SubgroupSettings((Grouping("site"), Grouping("sex"))))
        take(window, PICTURES)
        load_study(window.workspace, lambda _: two_products(), window.workspace.refused.emit, None)
        settle(window)
        window.workspace.change_analysis(SubgroupSettings((Grouping("site"), Grouping("sex"))))
        window.workspace.change_finding(prevalence=0.05, goals=(Goal("sensitivity", 0.7), Goal("specificity", 0.7)))
        window.workspace.change_model(zones=ZoneBounds(Aim(Search.SENSITIVITY, 0.95), Aim(Search.SPECIFICITY, 0.95)))
        take(window, OF_THE_PRODUCTS)
        for language in LANGUAGES:
            window.workspace.change_settings(language=language)
            load_study(window.workspace, lambda _: raw_exports(), window.workspace.refused.emit, None)
            for _ in range(_STEPS_SHOWN):
                settle(window)
                window.files.preparing.accept(window.files.preparing.offers[0])
            settle(window)
            window.grab().save(str(IMAGES / f"data-{language}.png"))
        window.workspace.close()


if __name__ == "__main__":
    main()
