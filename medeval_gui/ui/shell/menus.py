"""The menu bar."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from medeval_gui.present.words.numbers import NumberStyle
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import LANGUAGES, Wording
from medeval_gui.ui.dialogs.design import describe_design
from medeval_gui.ui.dialogs.findings import choose_findings
from medeval_gui.ui.dialogs.help import show_about, show_keys
from medeval_gui.ui.pages.catalogue import Page, Tab
from medeval_gui.ui.shell.examples import EXAMPLES
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.settings import DIGITS
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import add_choices, as_caption


class Menus(QMenuBar):
    def __init__(self, window: QWidget, workspace: Workspace, files: Files, type_threshold: Callable[[], None]) -> None:
        super().__init__()
        self._workspace, self._files, say = workspace, files, workspace.say
        self._need_table: list[QAction] = []
        self._need_result: list[QAction] = []
        self._need_report: list[QAction] = []

        def add(
            menu: QMenu, text: str, keys: str, act: Callable[[], object], needs: list[QAction] | None = None
        ) -> QAction:
            action = menu.addAction(text, QKeySequence(keys))
            action.triggered.connect(lambda: act())
            if needs is not None:
                needs.append(action)
            return action

        table, result, file = self._need_table, self._need_result, self.addMenu(say("&File"))
        add(file, say("&Open…"), "Ctrl+O", files.choose)
        add(file, say("Open a fol&der…"), "", files.choose_folder)
        self._recent = file.addMenu(say("Open &recent"))
        file.aboutToShow.connect(self._fill_recent)
        examples = file.addMenu(say("Invented e&xamples"))
        for example in EXAMPLES:
            add(examples, say(example.title), "", partial(files.open_example, example))
        add(file, say("&Paste cells as a new table"), "Ctrl+V", files.paste)
        file.addSeparator()
        add(file, say("Add another &file…"), "", files.add, table)
        add(file, say("Add pasted &cells…"), "", files.add_pasted, table)
        add(file, say("Apply this study to &new data…"), "", files.apply, result)
        file.addSeparator()
        add(file, say("&Save the study"), "Ctrl+S", files.saving.save, table)
        add(file, say("Save the study &as…"), "Ctrl+Shift+S", partial(files.saving.save, ask=True), table)
        file.addSeparator()
        add(file, say("&Export PDF report…"), "Ctrl+P", files.exports.pdf, self._need_report)
        add(file, say("Export &Word report…"), "", files.exports.word, self._need_report)
        add(file, say("Export all &tables…"), "", files.exports.workbook, self._need_report)
        add(file, say("Export fi&gures…"), "", partial(_export_figures, window, workspace, files), result)
        file.addSeparator()
        add(file, say("&Quit"), "Ctrl+Q", window.close)

        edit = self.addMenu(say("&Edit"))
        self._undo = add(edit, say("&Undo"), "Ctrl+Z", workspace.undo)
        self._redo = add(edit, say("&Redo"), "Ctrl+Y", partial(workspace.undo, back=False))
        edit.addSeparator()
        add(edit, say("&Copy the table of intervals"), "Ctrl+Shift+C", partial(_copy_table, workspace), result)
        add(edit, say("&Type a threshold"), "Ctrl+T", type_threshold, result)
        add(edit, say("Go to &Youden's best"), "Ctrl+B", partial(workspace.change_model, threshold=None), result)
        add(edit, say("F&indings…"), "", partial(choose_findings, window, workspace), table)
        add(edit, say("&Filter rows…"), "", partial(_filter_rows, window, workspace), table)
        add(edit, say("Study &design…"), "", partial(describe_design, window, workspace), table)
        add(edit, say("Sample and re&view…"), "", partial(workspace.navigation.show_page, Page.REVIEW), table)

        view = self.addMenu(say("&View"))
        self._tabs = {
            tab: add(view, say(tab.value), f"Ctrl+{number}", partial(workspace.navigation.show_tab, tab))
            for number, tab in enumerate(Tab, start=1)
        }
        view.addSeparator()
        self._turns = [
            add(view, say("&Next finding"), "Ctrl+PgDown", partial(self._turn, 1)),
            add(view, say("&Previous finding"), "Ctrl+PgUp", partial(self._turn, -1)),
        ]
        learn = self.addMenu(say("&Learn and plan"))
        for topic in Topic:
            if topic is Topic.PLAN:
                learn.addSeparator()
            add(learn, say(topic.value), "", partial(workspace.topic_wanted.emit, topic))
        self._add_settings(self.addMenu(say("&Settings")))
        help_menu = self.addMenu(say("&Help"))
        add(help_menu, say("&User guide"), "F1", partial(_show_guide, window, say))
        add(help_menu, say("&Keyboard and mouse"), "Shift+F1", partial(show_keys, window, say))
        add(help_menu, say("&Self-test…"), "", partial(_show_self_test, window, workspace, files))
        add(help_menu, say("&About MedEval"), "", partial(show_about, window, say))
        workspace.data_changed.connect(self._enable)
        workspace.result_changed.connect(self._enable_undo)
        self._enable()

    def _enable(self) -> None:
        workspace = self._workspace
        for actions, needed in ((self._need_table, workspace.table), (self._need_result, workspace.result)):
            for action in actions:
                action.setEnabled(needed is not None)
        for action in self._need_report:
            action.setEnabled(workspace.can_report)
        for tab, action in self._tabs.items():
            action.setEnabled(bool(workspace.navigation.pages_of(tab)))
        for action in self._turns:
            action.setEnabled(workspace.question.has_several)
        self._enable_undo()

    def _enable_undo(self, _result: object = None) -> None:
        self._undo.setEnabled(bool(self._workspace.history.past))
        self._redo.setEnabled(bool(self._workspace.history.future))

    def _turn(self, steps: int) -> None:
        self._workspace.show_finding((self._workspace.place + steps) % len(self._workspace.question.findings))

    def _fill_recent(self) -> None:
        workspace, menu = self._workspace, self._recent
        menu.clear()
        menu.setEnabled(bool(workspace.settings.recent))
        for path in workspace.settings.recent:
            menu.addAction(as_caption(path), partial(self._files.open, Path(path)))
        menu.addSeparator()
        menu.addAction(workspace.say("Clear this list"), lambda: workspace.change_settings(recent=()))

    def _add_settings(self, menu: QMenu) -> None:
        change, say, settings = self._workspace.change_settings, self._workspace.say, self._workspace.settings
        languages = [(name, code) for code, name in LANGUAGES.items()]
        own = menu.addMenu("語言 / &Language")  # in both, for someone who cannot read the present one
        offered = [(say("Same as the system"), ""), *languages]
        add_choices(own, offered, settings.language, lambda code: change(language=code))
        report, offered = menu.addMenu(say("&Report language")), [(say("Same as the window"), ""), *languages]
        add_choices(report, offered, settings.report_language, lambda code: change(report_language=code))
        styles = [NumberStyle(percent, digits) for percent in (False, True) for digits in DIGITS]
        formats = [(style.proportion(0.8125), style) for style in styles]
        add_choices(menu.addMenu(say("&Number format")), formats, say.style, lambda style: change(**asdict(style)))


def _copy_table(workspace: Workspace) -> None:
    from medeval_gui.ui.panels.intervals import copy_table

    copy_table(workspace)


def _filter_rows(window: QWidget, workspace: Workspace) -> None:
    from medeval_gui.ui.dialogs.filter import FilterDialog

    FilterDialog(window, workspace)


def _show_guide(window: QWidget, say: Wording) -> None:
    from medeval_gui.ui.learn.guide import Guide

    for earlier in window.findChildren(Guide):
        earlier.close()
    Guide(window, say).show()


def _export_figures(window: QWidget, workspace: Workspace, files: Files) -> None:
    from medeval_gui.ui.dialogs.figures import FigureDialog

    FigureDialog(window, workspace, files)


def _show_self_test(window: QWidget, workspace: Workspace, files: Files) -> None:
    from medeval_gui.ui.dialogs.self_test import show_self_test

    show_self_test(window, workspace, files)
