"""The menu bar."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from medeval_gui.present.numbers import NumberStyle
from medeval_gui.present.wording import LANGUAGES
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS
from medeval_gui.ui.controls import add_choices
from medeval_gui.ui.help import show_about, show_keys
from medeval_gui.ui.panels.intervals import copy_table
from medeval_gui.ui.self_test_dialog import show_self_test
from medeval_gui.ui.settings import DIGITS

if TYPE_CHECKING:
    from medeval_gui.ui.window import Window


class Menus(QMenuBar):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        workspace = self._workspace = window.workspace
        say = workspace.say

        file = self.addMenu(say("&File"))
        file.addAction(say("&Open a table…"), QKeySequence("Ctrl+O"), window.choose_file)
        examples = file.addMenu(say("Invented e&xamples"))
        examples.addAction(say("Fifteen patients"), lambda: workspace.open(FIFTEEN_PATIENTS))
        examples.addAction(say("Chest X-ray study"), lambda: workspace.open(CHEST_XRAY))
        file.addSeparator()
        export = file.addAction(say("&Export PDF report…"), QKeySequence("Ctrl+P"), window.export_pdf)
        file.addSeparator()
        file.addAction(say("&Quit"), QKeySequence("Ctrl+Q"), window.close)

        edit = self.addMenu(say("&Edit"))
        self._need_result: list[QAction] = [
            export,
            edit.addAction(
                say("&Copy the table of intervals"), QKeySequence("Ctrl+Shift+C"), lambda: copy_table(workspace)
            ),
            edit.addAction(say("&Type a threshold"), QKeySequence("Ctrl+T"), window.focus_threshold),
            edit.addAction(say("Go to &Youden's best"), QKeySequence("Ctrl+B"), lambda: workspace.set_threshold(None)),
        ]

        self._add_settings(self.addMenu(say("&Settings")))
        help_menu = self.addMenu(say("&Help"))
        help_menu.addAction(say("&Keyboard and mouse"), QKeySequence("F1"), lambda: show_keys(window, say))
        help_menu.addAction(say("&Self-test…"), lambda: show_self_test(window, workspace))
        help_menu.addAction(say("&About MedEval"), lambda: show_about(window, say))
        workspace.data_changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for action in self._need_result:
            action.setEnabled(self._workspace.result is not None)

    def _add_settings(self, menu: QMenu) -> None:
        workspace, say, settings = self._workspace, self._workspace.say, self._workspace.settings
        languages = [(name, code) for code, name in LANGUAGES.items()]
        add_choices(
            menu.addMenu("語言 / &Language"),  # in both, for someone who cannot read the present one
            [(say("Same as the system"), ""), *languages],
            settings.language,
            lambda code: workspace.change_settings(language=code),
        )
        add_choices(
            menu.addMenu(say("&Report language")),
            [(say("Same as the window"), ""), *languages],
            settings.report_language,
            lambda code: workspace.change_settings(report_language=code),
        )
        styles = [NumberStyle(percent, digits) for percent in (False, True) for digits in DIGITS]
        add_choices(
            menu.addMenu(say("&Number format")),
            [(style.proportion(0.8125), style) for style in styles],
            say.style,
            lambda style: workspace.change_settings(percent=style.percent, digits=style.digits),
        )
