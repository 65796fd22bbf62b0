"""From scores without a truth to a result, in the window."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodQueryEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QSpinBox

from medeval_gui import api
from medeval_gui.study.review.journal import journal_path
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports
from medeval_gui.ui.shell.examples import NO_TRUTH
from tests.reviews import filled, pile, rows_of, write_rows

CRASHING = """
import os, signal, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window
app, study = application(), Path(sys.argv[1])
window = Window(QSettings(str(study.with_suffix(".ini")), QSettings.Format.IniFormat))
window.show()
window.files.open(study)
while not window.workspace.study:
    app.processEvents()
window.files.reviewing.in_window(1)
QTest.keyClicks(app.activeModalWidget(), "ynnuy")
os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
"""


@pytest.fixture
def truth(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "s.medeval")
    monkeypatch.setattr(exports, "ask_folder", lambda *_: tmp_path)
    return pile(tmp_path / "pile.csv")


@pytest.fixture
def plan(truth, tmp_path, window, load, qtbot, settle):
    load(tmp_path / "pile.csv").question.no_truth.click()
    plan = window.pages[Page.REVIEW].plan
    form = plan.form
    typed = {form.amount: "60", form.prevalence: "15%", form.threshold: "0.5", form.source: "the manual"}
    for field, text in (typed | {plan.briefing.reviewers: "Chen, Lin"}).items():
        qtbot.keyClicks(field, text)
    plan.briefing.shown.list.item(1).setCheckState(Qt.CheckState.Checked)
    qtbot.waitUntil(plan.draw.isEnabled, timeout=30_000)
    return plan


@pytest.fixture
def press(window, settle):
    def press(key):
        button = window.pages[Page.REVIEW].steps.buttons[key]
        assert button.isVisible() and button.isEnabled()
        button.click()
        settle()

    return press


@pytest.fixture
def cases(plan, press, answer, dialog):
    plan.draw.click()
    press("review 0")
    assert "First save the study" in answer("Save the study…")
    return dialog()


def test_the_example_opens_on_the_plan_with_its_score_and_id(window, words, qtbot):
    window.welcome.links[NO_TRUTH].click()
    qtbot.waitUntil(lambda: "Say how many cases can be reviewed" in words(window), timeout=30_000)
    plan = window.pages[Page.REVIEW].plan
    assert (plan.form.score.value(), plan.briefing.id.value()) == ("AI_score", "accession")


def test_the_numbers_can_be_edited_and_a_stale_plan_cannot_be_drawn(plan, window, qtbot, words, settle):
    assert "The sample has 60 of 600 cases." in words(plan)
    plan.numbers[0].setValue(plan.numbers[0].value() + 15)
    assert not plan.draw.isEnabled() and "The sample has 75 of 600 cases." in words(plan)
    plan.briefing.shown.list.item(2).setCheckState(Qt.CheckState.Checked)
    assert 'guess the score from "flag"' in words(plan)
    plan.draw.click()
    assert len(window.workspace.recipe.review.cases) == 75 and not plan.isVisible()
    window.workspace.undo()
    qtbot.keyClicks(plan.form.amount, "00")
    qtbot.waitUntil(lambda: "from 20 to 600" in words(plan))
    assert not plan.draw.isEnabled() and "Review" not in window.workspace.columns


def test_workbooks_and_adjudication_lead_to_the_result(
    plan, truth, tmp_path, window, press, answer, drop, dialog, qtbot, words, matrix
):
    plan.draw.click()
    press("export")
    answer("Save the study…")
    chen, lin = sorted((tmp_path / "s Reviewers' workbooks").iterdir())
    doubted = rows_of(lin)[1][0]
    rows = filled(lin, truth, **{doubted: "?"})
    drop(
        write_rows(tmp_path / "a.csv", filled(chen, truth)),
        write_rows(tmp_path / "b.csv", [*rows, ["X9", *rows[1][1:]]]),
    )
    text = words(window.pages[Page.REVIEW])
    assert "1 disagreement is waiting" in text and "are ignored (1): X9" in text and "Cohen's kappa" in text
    press("adjudicate")
    assert doubted in dialog().id.text() and "Answer of Lin\nCannot tell" in dialog().text.toPlainText()
    qtbot.keyClick(dialog(), "y" if truth[doubted] else "n")
    dialog().stop.click()
    assert "The review is complete." in words(window.pages[Page.REVIEW])
    press("result")
    workspace = window.workspace
    assert (
        workspace.page is Page.EVALUATE and workspace.result.threshold.source == "the manual" and not workspace.unsaved
    )
    saved = api.evaluate(tmp_path / "s.medeval")["models"][0]
    assert saved["metrics"]["sensitivity"]["value"] == workspace.result.measures["sensitivity"].value
    assert sum(matrix()) == pytest.approx(588, abs=2)  # all that have a score, in rounded cells


def test_one_key_answers_a_case(cases, window, qtbot, settle, tmp_path):
    order = window.workspace.recipe.review.open_cases(0)
    first = window.workspace.recipe.review.cases[order[0]]
    assert cases.text.toPlainText() == f"report\nReport <b>{int(first) - 1}</b>\nof\n=1+1"
    assert not window.pages[Page.REVIEW].steps.view.isVisible()
    query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
    QApplication.sendEvent(cases.focusWidget(), query)
    assert not query.value(Qt.InputMethodQuery.ImEnabled)
    qtbot.keyClicks(cases, "cy")
    assert QGuiApplication.clipboard().text() == first
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Y, Qt.KeyboardModifier.NoModifier, "y", True)
    QApplication.sendEvent(cases, held)
    for key in (Qt.Key.Key_Right, Qt.Key.Key_0, Qt.Key.Key_U, Qt.Key.Key_Left, Qt.Key.Key_1):
        qtbot.keyClick(cases, key)
    assert first not in journal_path(tmp_path / "s.medeval").read_text()
    qtbot.keyClick(cases, Qt.Key.Key_Escape)
    settle()
    assert [window.workspace.recipe.review.settled[case] for case in order[:5]] == ["1", " ", "0", "1", " "]
    assert not (window.workspace.unsaved or journal_path(tmp_path / "s.medeval").exists())


def test_an_answer_that_cannot_be_kept_is_not_taken(cases, qtbot, message, tmp_path):
    journal_path(tmp_path / "s.medeval").mkdir()
    shown = cases.case
    qtbot.keyClick(cases, "y")
    assert "This answer was not taken." in message() and cases.case == shown and not cases.given
    cases.reject()


def test_no_answer_is_lost_when_the_program_is_killed(truth, tmp_path, load, window, message, settle):
    study = tmp_path / "s.medeval"
    api.sample(tmp_path / "pile.csv", score="score", size=40, prevalence=0.1, reviewer=["Chen", "Lin"], save=study)
    killed = subprocess.run(
        [sys.executable, "-c", CRASHING, study], cwd=Path(__file__).parents[2], timeout=120, check=False
    )
    assert killed.returncode not in (0, 1)
    load(study)
    assert "brought back" in message() and window.workspace.page is Page.REVIEW
    review = window.workspace.recipe.review
    assert "".join(review.reviewers[1].answers[case] for case in review.cases_of(1)).rstrip() == "100?1"
    window.files.saving.save()
    settle()
    assert not journal_path(study).exists() and api.review(study)["review"]["reviewers"][1]["open"] == 35


def test_a_sample_is_enlarged_and_discarded_and_undo_brings_it_back(plan, press, window, dialog, accept, answer):
    plan.draw.click()
    press("enlarge")
    dialog().findChild(QSpinBox).setValue(30)
    accept()
    assert len(window.workspace.recipe.review.cases) == 90
    press("discard")
    answer("Discard it")
    assert window.workspace.recipe.sampling is None and window.workspace.finding.truth is None and plan.isVisible()
    window.workspace.undo()
    assert len(window.workspace.recipe.review.cases) == 90
