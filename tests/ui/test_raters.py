"""The raters' page: the way to it, its choices, its files, and a consensus's readers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QPushButton

from medeval_gui import api
from medeval_gui.study.examples import RAW_EXPORTS
from medeval_gui.tables.roles.ratings import Raters
from medeval_gui.ui.dialogs.value_lists import ValueList
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.consensus import ReadersAgreement
from medeval_gui.ui.shell import exports

# By hand: 24 of 30 agree, and chance gives (14 × 8 + 8 × 14 + 8 × 8) / 900 = 0.32, so kappa is 0.71.
GRADED = [("sure", "sure")] * 8 + [("likely", "likely")] * 8 + [("doubtful", "doubtful")] * 8 + [("sure", "likely")] * 6


@pytest.fixture
def graded(write):
    return write("chart,Lin,Chen\n" + "".join(f"C{at // 2},{a},{b}\n" for at, (a, b) in enumerate(GRADED)))


@pytest.fixture
def raters(window, load, graded, settle):
    question = load(graded).question
    next(each for each in question.answers if each.text() == "Measure the raters' agreement").click()
    settle()
    assert window.workspace.navigation.page is Page.RATERS
    return window.pages[Page.RATERS]


def tick(page, name, state):
    (item,) = page.raters.findItems(name, Qt.MatchFlag.MatchExactly)
    item.setCheckState(state)


@pytest.mark.parametrize("rows_within_a_frame", [20_000, 10])
def test_a_table_of_raters_leads_to_their_agreement(monkeypatch, rows_within_a_frame, request, window, words, pick):
    monkeypatch.setattr("medeval_gui.ui.shell.table_work._ROWS_WITHIN_A_FRAME", rows_within_a_frame)
    page = request.getfixturevalue("raters")
    assert "Cohen's kappa 0.71 (" in words(page) and "sure 8 6 0 14" in words(page) and "Ids repeat" in words(page)
    assert page.disagreements.cases.rows.tolist() == list(range(24, 30))
    pick(page.patients, "chart")
    assert "Patients: 15." in words(page) and "Ids repeat" not in words(page)
    tick(page, "Chen", Qt.CheckState.Unchecked)
    assert "Tick the columns" in words(page) and not page.disagreements.isVisible()
    assert page.offers[0].text() == "Lin, Chen" and not window.bar.export.isEnabled()
    window.workspace.undo()
    assert "Cohen's kappa 0.71 (" in words(page) and page.raters.ticked() == ("Lin", "Chen")


def test_the_order_that_is_shown_is_taken_unless_the_values_are_only_names(raters, dialog, accept, words):
    assert "Weighted kappa" not in words(raters)
    raters.order.click()
    accept()
    assert "equally far apart: sure, likely, doubtful" in words(raters)
    assert "Weighted kappa, linear 0.77 (" in words(raters)  # 1 − 0.2 / (788 / 900)
    raters.order.click()
    dialog().findChild(QCheckBox).click()
    accept()
    assert "Weighted kappa" not in words(raters)
    raters.order.click()
    listed = dialog().findChild(ValueList)
    listed.setCurrentRow(listed.ticked().index("likely"))
    next(each for each in dialog().findChildren(QPushButton) if each.text() == "Move up").click()
    accept()
    assert "equally far apart: likely, sure, doubtful" in words(raters)


def test_accepting_the_numbers_own_order_keeps_a_step_that_no_rater_used(window, load, write, dialog, accept, words):
    load(write("Lin,Chen\n" + "1,1\n2,4\n4,4\n" * 5))
    window.workspace.choose_raters(Raters(("Lin", "Chen")))
    window.pages[Page.RATERS].order.click()
    assert not dialog().findChild(QCheckBox).isVisible()
    accept()
    assert "equally far apart: 1, 2, 3, 4" in words(window.pages[Page.RATERS])


def test_a_study_of_raters_is_saved_reopened_and_reported(
    window, raters, graded, load, settle, words, tmp_path, monkeypatch, pdf_pages
):
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *given: tmp_path / given[4])
    for control in (window.bar.save, window.bar.export, raters.word, raters.workbook, raters.export):
        control.click()
        settle()
    assert "Cohen's kappa 0.71 (" in pdf_pages(tmp_path / "table report.pdf")[0]
    assert all((tmp_path / f"table {name}").exists() for name in ("report.docx", "tables.xlsx", "Disagreements.xlsx"))
    graded.unlink()
    load(tmp_path / "table.medeval")
    assert window.workspace.navigation.page is Page.RATERS and "Cohen's kappa 0.71 (" in words(raters)
    assert api.evaluate(tmp_path / "table.medeval")["cases"]["disagreeing"] == 6


def test_the_readers_agreement_outlasts_the_next_step_on_a_large_table(window, drop, agree, words, monkeypatch):
    monkeypatch.setattr("medeval_gui.ui.shell.table_work._ROWS_WITHIN_A_FRAME", 10)
    page = drop(*sorted(RAW_EXPORTS.glob("pneumothorax_readings*")))
    asked = agree()
    assert "consensus" in asked[-2] and window.workspace.result is None and "Cohen's kappa: 0." in words(page)


def test_a_consensus_shows_its_readers_agreement_and_leads_to_it(window, prepared, turn_to, words):
    step, before = turn_to(Page.DATA).findChildren(ReadersAgreement)[-1], window.workspace.study
    kappa = words(step).split("Cohen's kappa: ")[1].split(")")[0]
    step.link.click()
    page = window.pages[Page.RATERS]
    assert f"Cohen's kappa {kappa})" in words(page) and "Agreement between the readers of" in words(page)
    assert len(page.raters.ticked()) == 2 and window.workspace.study is before
    readers = page.raters.ticked()
    for name in readers:
        tick(page, name, Qt.CheckState.Unchecked)
    assert page.raters.ticked() == readers and f"Cohen's kappa {kappa})" in words(page)  # with none chosen, they return


def test_scores_alone_are_not_taken_for_raters(load, write):
    rows = "".join(f"{at},{at % 3},{at // 2 % 3},{at / 40},{30 + at}\n" for at in range(40))
    question = load(write("id,ward,room,score,age\n" + rows)).question
    assert question.isVisible() and all("agreement" not in each.text() for each in question.answers)
