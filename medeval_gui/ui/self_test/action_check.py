"""The window's main actions, one after another on invented data, for the self-test.

An installed copy can lack what only one action loads, so each is really done. Only the file pickers are passed by.
"""

import csv
import sys
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QTextBrowser, QWidget

from medeval_gui.export.figures import FORMATS, all_figures, figure_bytes
from medeval_gui.present.words.topics import LESSONS, Topic
from medeval_gui.problems import no_progress
from medeval_gui.study.examples import CHEST_XRAY, RAW_EXPORTS, raw_exports
from medeval_gui.study.question import Model
from medeval_gui.study.report_settings import FigureStyle
from medeval_gui.tables.read.files import source_at
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.ui.dialogs.new_data import ApplyAccuracy, Pickers
from medeval_gui.ui.monitoring.watching import WatchTab
from medeval_gui.ui.pages.cases import CasesPage
from medeval_gui.ui.pages.catalogue import Page, Tab
from medeval_gui.ui.pages.data import DataPage
from medeval_gui.ui.pages.section_page import SectionPage
from medeval_gui.ui.pages.zones import ZonesPage
from medeval_gui.ui.panels.preview import Preview
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.self_test.window_check import settle, unseen_window
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.window import Window

Found = TypeVar("Found", bound=QWidget)
_CASES, _THRESHOLD, _MOST_OFFERS = 200, 0.5, 10
_TRUTH, _SCORE = "pneumonia_on_CT", "AI_score"


class ActionFailed(Exception):
    """Names the action, and says what went wrong in it."""


def do_actions(scratch: Path) -> None:
    """Do them all. The first to fail raises `ActionFailed`."""
    errors: list[BaseException] = []
    hook, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: errors.append(error)  # those of Qt's slots
    try:
        with unseen_window(scratch) as window:
            window.workspace.refused.connect(errors.append)
            user = _User(window, scratch)
            for action in _ACTIONS:
                try:
                    action(user)
                    settle(window)
                except Exception as error:
                    errors.append(error)
                if errors:
                    cause = next((error for error in errors if str(error) != "own_fault"), errors[0])
                    raise ActionFailed(f"{action.__name__}: {type(cause).__name__}: {cause}")
    finally:
        sys.excepthook = hook


class _User:
    """Each public method is an action. They are done in this order, each from what those before it left."""

    def __init__(self, window: Window, folder: Path) -> None:
        self._window, self._workspace, self._files, self._folder = window, window.workspace, window.files, folder
        with CHEST_XRAY.open(encoding="utf-8-sig", newline="") as file:
            rows = [row | {"date": f"2025-{at % 12 + 1:02}-15"} for at, row in enumerate(csv.DictReader(file))]
        self._then, self._now = rows[:_CASES], rows[_CASES : 2 * _CASES]

    def open_table(self) -> None:
        self._files.open(self._scores("then", self._then))
        settle(self._window)
        _require(self._workspace.table and len(self._workspace.table) == _CASES, "the rows were not read")

    def join_file(self) -> None:
        self._files.add_source(source_at(self._truths("then", self._then)))
        self._dialog().accept()
        settle(self._window)
        self._workspace.change_finding(truth=Truth(_TRUTH), models=(Model(Score(_SCORE)),))
        _require(self._workspace.result, "the joined table gave no result")

    def move_threshold(self) -> None:
        self._workspace.move_threshold(_THRESHOLD)
        self._require_counts(self._then)

    def compare(self) -> None:
        self._workspace.choose_score("age", adding=True)
        self._require_figure(Page.COMPARE)
        page = self._turn_to(Page.BESIDE)
        assert isinstance(page, SectionPage)
        page.offers[1].click()
        _require(self._workspace.finding.comparator == 1, "no comparator was chosen")

    def two_thresholds(self) -> None:
        page = self._turn_to(Page.ZONES)
        assert isinstance(page, ZonesPage)
        page.add.click()
        self._require_figure(Page.ZONES)
        _require(self._workspace.zones, "there are no zones")

    def checks(self) -> None:
        """Take the first offer of each page that is still empty, and put its section into the report."""
        for page in self._workspace.navigation.pages_of(Tab.CHECKS):
            shown = self._turn_to(page)
            if isinstance(shown, SectionPage) and shown.offers[0].isVisibleTo(shown):
                shown.offers[0].click()
            self._require_figure(page)
            for box in (box for box in shown.findChildren(SectionBox) if not box.isChecked()):
                box.click()

    def export_pdf(self) -> None:
        self._files.exports.write_pdf(self._folder / "window.pdf")
        _require(self._written("window.pdf").read_bytes().startswith(b"%PDF-"), "it is no PDF")

    def export_word(self) -> None:
        self._files.exports.write_word(self._folder / "window.docx")
        _require(zipfile.is_zipfile(self._written("window.docx")), "it is no Word file")

    def export_workbook(self) -> None:
        self._files.exports.write_workbook(self._folder / "tables.xlsx")
        _require(zipfile.is_zipfile(self._written("tables.xlsx")), "it is no workbook")

    def export_cases(self) -> None:
        page = self._turn_to(Page.CASES)
        assert isinstance(page, CasesPage) and page.table.cases
        self._files.exports.write_cases(page.table.cases, self._folder / "cases.csv")
        _require(len(self._written("cases.csv").read_bytes().splitlines()) == _CASES + 1, "rows are missing")

    def save_and_reopen(self) -> None:
        self._workspace.reorder_models([0])
        self._files.saving.save_to(self._folder / "study.medeval", may_replace=False)
        path, saved = self._written("study.medeval"), self._workspace.study
        self._files.open(path)
        self._require_counts(self._then)
        _require(self._workspace.study is not saved, "the study was not opened")

    def apply_to_two_files(self) -> None:
        new = [self._truths("now", self._now), self._scores("now", self._now)]  # each in the other's place
        for file, path in zip(
            ApplyAccuracy(self._window, self._workspace, Pickers(list, list)).files, new, strict=True
        ):
            file.read(source_at(path))
        self._dialog().accept()
        self._require_counts(self._now)
        _require(self._turn_to(Page.CHANGE).findChildren(QLabel), "the page is empty")

    def export_figures(self) -> None:
        figure = all_figures(self._workspace.finished()(no_progress), self._workspace.say)[0]
        contents = {f"figure.{kind}": partial(figure_bytes, figure, kind, 300, FigureStyle()) for kind in FORMATS}
        self._files.exports.write_folder(self._folder, "figures", contents)
        settle(self._window)
        _require(len(list(self._folder.glob("*figures/figure.*"))) == len(FORMATS), "figures are missing")

    def every_page(self) -> None:
        question = self._workspace.question
        self._workspace.ask(question.with_findings(question.findings * 2))
        self._require_figure(Page.FINDINGS)
        self._workspace.undo()
        for page in (page for page in Page if page not in (Page.FINDINGS, Page.BESIDE)):
            self._turn_to(page)
        preview = _child(self._turn_to(Page.REPORT), Preview)
        _require(preview.pages.pictures, "the report has no preview")

    def prepare_raw_exports(self) -> None:
        """Open a folder, accept all that is offered, and hold the rows against a plain count of the readers' files."""
        load_study(self._workspace, lambda _: raw_exports(), self._workspace.refused.emit, None)
        settle(self._window)
        page = self._turn_to(Page.DATA)
        assert isinstance(page, DataPage)
        for _ in range(_MOST_OFFERS):
            settle(self._window)
            if page.offers.cards:
                page.offers.cards[0].yes.click()
        self._workspace.choose_score("Pneumothorax")
        settle(self._window)
        exams = sum(len(path.read_bytes().splitlines()) - 1 for path in RAW_EXPORTS.glob("*readings*"))
        _require(self._workspace.result and self._workspace.result.counts.total == exams, "exams are missing")

    def lessons(self) -> None:
        self._learn(LESSONS)

    def planner(self) -> None:
        self._learn([Topic.PLAN, Topic.CALCULATOR])

    def guide(self) -> None:
        next(action for action in self._window.findChildren(QAction) if action.shortcut().toString() == "F1").trigger()
        _require("MedEval" in _child(self._window, QTextBrowser).toPlainText(), "the guide is empty")

    def monitoring(self) -> None:
        """Open its example, add a month, turn to each page, and write the PDF."""
        self._files.open_watched_example()
        for box in self._window.findChildren(QMessageBox):
            box.button(QMessageBox.StandardButton.Discard).click()
        settle(self._window)
        watching, columns = self._files.monitoring.watching, ("accession", "exam_date", "scanner", "ward", _SCORE)
        _require(watching.watch and watching.watch.open_signals, "the example gave no signal")
        alike = {"exam_date": "2025-07-15", "scanner": "Room 1", "ward": "ER"}
        rows = [row | alike | {"accession": row["case_id"]} for row in self._now]
        self._files.monitoring.add([self._table("log.csv", columns, rows)])
        for tab in WatchTab:
            watching.navigation.show_tab(tab)
            settle(self._window)
            self._window.grab()
        _require(watching.watch and watching.watch.periods[-1].cases == _CASES, "the month was not added")
        self._files.exports.write_pdf(self._folder / "monitoring.pdf")
        _require(self._written("monitoring.pdf").read_bytes().startswith(b"%PDF-"), "it is no PDF")

    def reader_study(self) -> None:
        """Open its example, turn to each page, and write the PDF."""
        self._files.open_reader_example()
        for box in self._window.findChildren(QMessageBox):
            box.button(QMessageBox.StandardButton.Discard).click()
        settle(self._window)
        work = self._files.readers.work
        _require(work.analysis and work.analysis.comparisons, "the example compared no arms")
        for tab in work.navigation.tabs:
            work.navigation.show_tab(tab)
            settle(self._window)
            self._window.grab()
        self._files.exports.write_pdf(self._folder / "readers.pdf")
        _require(self._written("readers.pdf").read_bytes().startswith(b"%PDF-"), "it is no PDF")

    def _learn(self, topics: Sequence[Topic]) -> None:
        for topic in topics:
            self._workspace.topic_wanted.emit(topic)
            assert self._window.learning
            self._window.learning.pages[topic].own.jobs.wait()
            settle(self._window)
            self._window.learning.grab()

    def _turn_to(self, page: Page) -> QWidget:
        self._workspace.navigation.show_page(page)
        settle(self._window)
        _require(self._workspace.navigation.page is page, f"{page.title} cannot be shown")
        self._window.grab()  # which paints it
        return self._window.pages[page]

    def _require_figure(self, page: Page) -> None:
        _child(self._turn_to(page), FigureView)

    def _require_counts(self, rows: Sequence[dict[str, str]]) -> None:
        """Hold the window's true and false positives against a plain count of the rows."""
        settle(self._window)
        called = [row[_TRUTH] for row in rows if row[_SCORE] and float(row[_SCORE]) >= _THRESHOLD]
        counts = self._workspace.result.counts if self._workspace.result else None
        _require(counts and (counts.tp, counts.fp) == (called.count("yes"), called.count("no")), "the counts are wrong")

    def _dialog(self) -> QDialog:
        settle(self._window)
        (dialog,) = (dialog for dialog in self._window.findChildren(QDialog) if dialog.isVisible())
        return dialog

    def _written(self, name: str) -> Path:
        settle(self._window)
        return self._folder / name

    def _scores(self, period: str, rows: Sequence[dict[str, str]]) -> Path:
        return self._table(f"scores {period}.csv", ("case_id", _SCORE, "age", "sex", "date"), rows)

    def _truths(self, period: str, rows: Sequence[dict[str, str]]) -> Path:
        return self._table(f"truths {period}.csv", ("case_id", _TRUTH), rows[::-1])

    def _table(self, name: str, columns: Sequence[str], rows: Sequence[dict[str, str]]) -> Path:
        with (self._folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *([row[column] for column in columns] for row in rows)])
        return self._folder / name


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise RuntimeError(otherwise)


def _child(parent: QWidget, kind: type[Found]) -> Found:
    found = parent.findChild(kind)
    if found is None:
        raise RuntimeError(f"there is no {kind.__name__}")
    return found


_ACTIONS: list[Callable[[_User], None]] = [action for name, action in vars(_User).items() if not name.startswith("_")]
