"""Seeded random walks over the real window. MEDEVAL_WALK sets their steps, and MEDEVAL_SEED lists their seeds.

A seed gives the same walk each time. With MEDEVAL_RACE=1 threads and timers run freely, and no two walks need be alike.
"""

import gc
import os
import random
import statistics
import sys
from collections import Counter, deque
from dataclasses import astuple
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPushButton,
    QSlider,
    QWidget,
)
from shiboken6 import isValid

from medeval_gui.analyses.agreement.section import panel_section
from medeval_gui.present.blocks import notice_box
from medeval_gui.present.words.measures import line
from medeval_gui.present.words.topics import Topic
from medeval_gui.problems import Problem, no_progress
from medeval_gui.results.cache import Cache
from medeval_gui.study.evaluation import completed, evaluate, prepare
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS, RAW_EXPORTS
from medeval_gui.study.raters import panels_of, rater_study
from medeval_gui.ui.dialogs.review_case import CaseDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.raters import RatersPage
from medeval_gui.ui.pages.section_page import SectionPage
from medeval_gui.ui.pages.zones import ZonesPage
from medeval_gui.ui.panels.zone_results import ZoneResults
from medeval_gui.ui.plots.dragging import DraggablePlot
from medeval_gui.ui.shell import exports, files
from medeval_gui.ui.shell.window import Window
from medeval_gui.ui.widgets.block_view import BlockView
from tests.ui.pace import chosen_pace

STEPS = int(os.environ.get("MEDEVAL_WALK", 250))
SEEDS = [int(seed) for seed in os.environ.get("MEDEVAL_SEED", "2,8,10,14").split(",")]
TYPED = ["0.5", "0.9", "0.05", "3%", "1", "0", "40, 60", "-2", "", "high", "<b>x</b>", "1e9"]
LEFT = Qt.MouseButton.LeftButton


def findings_table(seed, rows):
    draw, lines = random.Random(seed), ["patient id,labels,prob_Mass,prob_Edema,grade,site,day"]
    for row in range(rows):
        labels = [name for name in ("Mass", "Edema") if draw.random() < 0.35]
        scores = [f"{draw.betavariate(2 + 3 * (name in labels), 3):.4f}" for name in ("Mass", "Edema")]
        others = [draw.choice(["low", "high", "unread"]), draw.choice("NS"), f"114/{draw.randint(1, 12)}/5"]
        lines.append(",".join([f"P{seed}-{row // 2}", "|".join(labels) or "No Finding", *scores, *others]))
    return "\n".join(lines)


def raters_table():
    draw = random.Random(3)
    rows = (
        f"P{row // 2}," + ",".join(draw.choice([*"aab", "abc"[row % 3], ""]) for _ in range(3)) for row in range(240)
    )
    return "\n".join(["patient id,rater 1,rater 2,rater 3", *rows])


def visible_texts(widget):
    return [each.text() for each in widget.findChildren(QLabel) if each.isVisibleTo(widget)]


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


class Walk:
    def __init__(self, store, tables, folder, pace, seed):
        self.store, self.tables, self.folder, self.draw = store, tables, folder, random.Random(seed)
        self.pace, self.checked = pace, Counter()
        self.start()

    def start(self):
        self.window = Window(self.store)
        self.workspace = self.window.workspace
        self.window.resize(1366, 700)
        self.window.show()

    def settle(self):
        self.pace.settle(self.window)

    def file_to_open(self, *_):
        return self.draw.choice([*self.tables, *sorted(self.folder.glob("*.medeval"))][:8])

    def step(self):
        modal, learning = QApplication.activeModalWidget(), self.window.learning
        if modal or (learning and learning.isVisible()):
            shown = modal or learning
            return self.use_a_control(shown) if self.draw.random() < 0.85 else shown.close()
        work = self.window.desk.work  # a user cannot reach the other kinds
        actions = {
            lambda: self.use_a_control(self.window): 40,
            lambda: self.window.files.open(self.file_to_open()): 4 if self.workspace.result else 20,
            self.drag: 10,
            lambda: work.undo(back=self.draw.random() < 0.7): 8,
            self.turn_a_page: 14,
            lambda: work.change_settings(language=self.draw.choice(["en", "zh-TW"])): 1,
            work.cancel: 3,
            self.window.files.saving.save: 2,
            self.window.files.exports.pdf: 0.5,
            self.window.files.exports.word: 0.5,
            self.window.files.exports.workbook: 0.5,
            lambda: work.topic_wanted.emit(self.draw.choice(list(Topic))): 0.5,
            self.close_during_work: 0.5,
        }
        if work is self.workspace:
            actions |= {
                self.review: 3 + 30 * (work.navigation.page is Page.REVIEW),
                self.accept_an_offer: 40 * bool(self.window.files.preparing.offers),
                self.window.files.apply: 2,
            }
        (action,) = self.draw.choices(list(actions), list(actions.values()))
        return action() or f"{action.__name__} at line {action.__code__.co_firstlineno}"

    def use_a_control(self, within):
        kinds = (QAbstractButton, QComboBox, QLineEdit, QSlider, QListWidget)
        usable = [each for each in within.findChildren(QWidget) if isinstance(each, kinds) and each.window() is within]
        usable = [each for each in usable if each.isVisible() and each.isEnabled() and not each.objectName()]
        if not usable:
            return "nothing, as the window is being built again"
        control = self.draw.choice(usable)
        name = control.accessibleName() or getattr(control, "text", str)()
        if isinstance(control, QPushButton) and control.menu():
            control.menu().aboutToShow.emit()
            self.draw.choice([each for each in control.menu().actions() if not each.isSeparator()]).trigger()
        elif isinstance(control, QAbstractButton):
            control.click()
        elif isinstance(control, QLineEdit):
            control.selectAll()
            QTest.keyClick(control, Qt.Key.Key_Delete)
            QTest.keyClicks(control, self.draw.choice(TYPED))
            QTest.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, QSlider):
            control.setValue(self.draw.randint(control.minimum(), control.maximum()))
        elif control.count():
            index = self.draw.randrange(control.count())
            if isinstance(control, QComboBox):
                control.setCurrentIndex(index)
                control.activated.emit(index)
            elif control.item(index).data(Qt.ItemDataRole.CheckStateRole) is None:
                control.setCurrentRow(index)
            else:
                control.item(index).setCheckState(self.draw.choice([Qt.CheckState.Checked, Qt.CheckState.Unchecked]))
        return name

    def turn_a_page(self):
        navigation = self.window.desk.work.navigation
        if navigation is self.workspace.navigation:
            navigation.show_page(self.draw.choice(list(Page)))
        else:
            navigation.show_tab(self.draw.choice([tab for tab in navigation.tabs if navigation.has(tab)]))

    def accept_an_offer(self):
        self.window.files.preparing.accept(self.window.files.preparing.offers[0])

    def review(self):
        """Take a review's next step, which chance alone would hardly reach."""
        if self.workspace.navigation.page is not Page.REVIEW or Page.REVIEW not in self.window.pages:
            self.workspace.navigation.show_page(Page.REVIEW)
        elif review := self.workspace.recipe.review:
            self.window.files.reviewing.in_window(self.draw.randrange(-1, len(review.reviewers)))
            self.settle()
            if isinstance(cases := QApplication.activeModalWidget(), CaseDialog):
                QTest.keyClicks(cases, "".join(self.draw.choices("ynnnu", k=30)))
                self.checked["Review"] += 1
        else:
            plan = self.window.pages[Page.REVIEW].plan
            for field, text in (
                (plan.form.amount, "40"),
                (plan.form.prevalence, "0.2"),
                (plan.briefing.reviewers, "A, B"),
            ):
                field.selectAll()
                QTest.keyClicks(field, text)
            QTest.qWait(350)
            self.settle()
            if isValid(plan):  # or another kind of study has arrived meanwhile
                plan.draw.click()

    def drag(self):
        if plots := [each for each in self.window.findChildren(DraggablePlot) if each.isVisible()]:
            plot = self.draw.choice(plots).viewport()
            places = [QPoint(self.draw.randrange(plot.width()), self.draw.randrange(plot.height())) for _ in range(3)]
            QTest.mousePress(plot, LEFT, pos=places[0])
            for place in places[1:]:
                QTest.mouseMove(plot, place)
            QTest.mouseRelease(plot, LEFT, pos=places[-1])

    def close_during_work(self):
        self.window.files.exports.pdf()
        self.end()
        self.start()

    def end(self):
        while modal := QApplication.activeModalWidget():
            modal.close()
        self.window.close()
        for _question in ("a file that is being written", "unsaved work"):
            if self.window.isVisible():
                QApplication.activeModalWidget().button(QMessageBox.StandardButton.Discard).click()
                QTest.qWait(20)
        assert not self.window.isVisible()
        self.workspace.close()  # as the program does once the window is gone
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def afresh(self):
        study, place = self.workspace.study, self.workspace.place
        return evaluate(prepare(study.basis(place)), study, place, lenient=True)

    def check_numbers(self, idle):
        """Whatever is on screen is what the study gives when it is computed from nothing."""
        page, section = self.window.page, self.window.pages.get(self.workspace.navigation.page)
        if page and page.matrix.isVisible():
            expected = self.afresh().models[self.workspace.shown]
            counts = [cell.count for cell in page.matrix.cells.values()]
            np.testing.assert_equal(counts, astuple(expected.totals))  # NaN, until every stratum has been reviewed
            assert page.matrix.margins["sensitivity"].line == line("sensitivity", expected, self.workspace.say)
            if expected.is_call:
                assert page.roc.auc.text() == self.workspace.say("A call has no curve")
            else:
                assert page.roc.auc.text().startswith(f"AUC {line('auc', expected, self.workspace.say).value} ")
            self.checked["Evaluate"] += 1
        elif isinstance(section, ZonesPage) and section.view.isVisible():
            view = ZoneResults()
            view.show_zones(self.afresh().zones(self.workspace.shown), self.workspace.say)
            shown, expected = (
                [part.accessibleName() for part in each.findChildren(QWidget)] for each in (section.view, view)
            )
            assert shown == expected
            self.checked["Two thresholds"] += 1
        elif isinstance(section, RatersPage) and idle and section.pdf.isVisible():
            rated, say, view = (
                rater_study(self.workspace.study, section.panel, Cache()),
                self.workspace.say,
                BlockView(),
            )
            view.show_blocks(notice_box(rated.compared.table_notices, say) + panel_section(rated, say, on_screen=True))
            assert section.panel in panels_of(self.workspace.study)
            assert visible_texts(section.view) == visible_texts(view)
            self.checked[Page.RATERS.title] += 1
        elif (
            isinstance(section, SectionPage)
            and idle
            and not (self.workspace.jobs.current or section.calculate.isVisible())
        ):
            evaluation, view = self.afresh(), BlockView()
            evaluation = (
                evaluation if any(each.pending for each in self.workspace.evaluation.models) else completed(evaluation)
            )
            if invitation := section.invitation(evaluation):
                assert visible_texts(section.view)[0] == invitation.text and section.offers[0].isVisible()
                return
            try:
                *_, last = section.work(evaluation)(no_progress)
            except Problem:
                return
            view.show_blocks(last())
            assert visible_texts(section.view) == visible_texts(view)
            self.checked[self.workspace.navigation.page.title] += 1


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk(qapp, store, write, tmp_path, monkeypatch, seed):
    tables = [
        FIFTEEN_PATIENTS,
        CHEST_XRAY,
        RAW_EXPORTS,
        write(findings_table(1, 90), "a.csv"),
        write(findings_table(2, 400), "b.csv"),
        write(raters_table(), "c.csv"),
    ]
    qapp.clipboard().clear()  # the walk may paste
    pace = chosen_pace(monkeypatch)
    walk, faults, latest, memory = Walk(store, tables, tmp_path, pace, seed), [], deque(maxlen=12), []
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: faults.append(error))
    monkeypatch.setattr(
        "medeval_gui.ui.shell.table_work._ROWS_WITHIN_A_FRAME", 200
    )  # so that half of the tables are computed in jobs
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [walk.file_to_open()])
    monkeypatch.setattr(
        exports, "ask_file_to_save", lambda *given: tmp_path / f"{walk.draw.randrange(3)}{Path(given[4]).suffix}"
    )
    monkeypatch.setattr(files, "ask_folder", lambda *_: RAW_EXPORTS)
    monkeypatch.setattr(exports, "ask_folder", lambda *_: None)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda _: True)
    gc.disable()  # as in the program
    try:
        for step in range(4 * STEPS):
            if step >= STEPS and walk.checked.total() > STEPS / 10:  # it may have lingered where there is no result
                break
            latest.append((step, walk.workspace.navigation.page.name, walk.step()))
            QApplication.processEvents()
            if walk.draw.random() < 0.7:
                walk.settle()
            idle = not walk.workspace.jobs.current  # what a job delivers is shown one round of events later
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if faults:
                raise faults[0]
            walk.check_numbers(idle)
            if step % 25 == 0:
                gc.collect()
                memory.append(megabytes() if sys.platform == "linux" else 0)
    finally:
        print(*latest, sep="\n")
        walk.end()
        gc.enable()
    tenth = max(len(memory) // 10, 1)
    levels = [round(statistics.median(memory[start : start + tenth])) for start in range(0, len(memory), tenth)]
    print("screens checked:", dict(walk.checked), "MB in each tenth:", levels)
    assert walk.checked.total() > STEPS / 10 and not faults
    assert STEPS < 5_000 or min(levels[-3:]) < 1.1 * max(levels[2:5])
