from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from medeval_gui.ui.dialogs.value_lists import ValueSorter
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import files
from medeval_gui.ui.shell.examples import ONE_MODEL

LEFT = Qt.MouseButton.LeftButton
SMALL = "truth,score\n1,0.9\n1,0.6\n0,0.7\n0,0.2\n0,0.1\n"  # Youden's best is 0.6: TP 2, FN 0, FP 1, TN 2


def test_the_empty_window_offers_examples_that_are_labelled(qtbot, window, settle):
    assert not window.bar.export.isEnabled()
    qtbot.mouseClick(window.body.welcome.links[ONE_MODEL], LEFT)
    data = settle().data
    assert (data.columns.truth.currentText(), data.columns.score.currentText()) == ("pneumonia_on_CT", "AI_score")
    assert (
        data.sources.remark.isVisible()
        and data.columns.diseased.text() == "Diseased = yes"
        and window.bar.export.isEnabled()
    )


def test_a_file_opens_by_button(qtbot, window, settle, write, matrix, monkeypatch):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [write(SMALL)])
    qtbot.mouseClick(window.body.welcome.open, LEFT)
    assert not settle().data.sources.remark.isVisible() and matrix() == (2, 0, 1, 2)


def test_a_file_opens_by_dropping_it_on_a_plot(window, page, settle, write, matrix):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(write(SMALL))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 250), Qt.DropAction.CopyAction, content, LEFT, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(window.windowHandle(), event)
    settle()
    assert matrix() == (2, 0, 1, 2)


def test_a_bad_file_is_explained_and_the_loaded_work_stays(window, page, load, write, matrix, message):
    window.workspace.move_threshold(0.5)
    load(write("truth,score\n", "<b>empty.csv"))
    assert '"<b>empty.csv" has no rows' in message() and matrix() == (6, 1, 2, 6)


def test_one_and_two_are_asked_about_and_can_be_swapped(qtbot, window, load, write, matrix):
    page = load(write(SMALL.replace("\n1,", "\n2,").replace("\n0,", "\n1,")))
    assert "Which value means diseased?" in page.question.text.text()
    assert not page.matrix.isVisible() and not window.bar.export.isEnabled()
    qtbot.mouseClick(next(answer for answer in page.question.answers if '"2"' in answer.text()), LEFT)
    assert page.matrix.isVisible() and matrix() == (2, 0, 1, 2)
    qtbot.mouseClick(page.data.columns.swap, LEFT)
    assert page.data.columns.diseased.text() == "Diseased = 1" and "below 0.5" in page.notices.text.text()
    qtbot.mouseClick(page.notices.reverse, LEFT)
    assert page.data.columns.rule.currentText() == "score ≤ threshold" and page.roc.auc.text().startswith(
        "AUC 0.833"
    )  # 5 of 6


def test_survivors_taken_for_the_diseased_are_swapped_and_the_rule_stays(qtbot, window, load, write):
    page = load(write("survived,score\n1,0.1\n1,0.2\n1,0.6\n0,0.5\n0,0.9\n"))
    assert page.notices.swap.isVisible() and not page.notices.reverse.isVisible()
    qtbot.mouseClick(page.notices.swap, LEFT)
    assert page.data.columns.diseased.text() == "Diseased = 0" and not page.notices.swap.isVisible()
    assert page.roc.auc.text().startswith("AUC 0.833")  # 5 of 6


def test_a_third_value_is_sorted_and_its_rows_are_listed(window, load, write, matrix):
    page = load(write(SMALL + "unclear,0.5\n0,error\n"))
    page.question.answers[0].click()
    sorter = window.findChild(ValueSorter)
    for value, group in sorter.groups.items():
        group.button(["1", "0", "unclear"].index(value.label)).click()
    sorter.window().accept()
    assert 'row 8. Each text, with its number of rows: "error"' in page.question.text.text()
    page.question.answers[0].click()
    assert matrix() == (2, 0, 1, 2) and page.data.rows.text() == "5 rows used, 2 left out"
    page.data.listed.click()
    rows = window.pages[Page.CASES].table.model()
    assert {rows.index(at, 0).data(): rows.index(at, 1).data() for at in range(rows.rowCount())} == {
        "7": "Left out: The truth is neither diseased nor healthy",
        "8": "Left out: The score is text that means no result",
    }


def test_with_one_class_the_rest_is_still_shown(load, write):
    page = load(write("truth,score\n1,0.9\n1,0.6\n1,0.2\n"))
    assert page.intervals.rows["sensitivity"].line.fraction == "2 / 3"
    assert "no healthy cases" in page.intervals.rows["specificity"].line.reading
    assert "no healthy cases" in page.roc.auc.text() and "no healthy cases" in page.notices.text.text()


def test_a_sheet_can_be_chosen(load, workbook, pick, matrix):
    rows = [line.split(",") for line in SMALL.split()]
    page = load(workbook({"first": rows[:4], "second": rows}))
    pick(page.data.sources.sheet, "second")
    assert matrix() == (2, 0, 1, 2)


def test_in_a_large_table_only_the_newest_choice_is_shown(window, load, write, settle):
    page = load(write("truth,score,low,same\n" + "1,0.9,1,5\n0,0.2,2,5\n0,0.3,3,5\n" * 10_000))
    page.data.columns.score.activated.emit(2)
    assert window.workspace.result is None and not page.matrix.isVisible()  # no old numbers beside the new choice
    page.data.columns.score.activated.emit(3)
    assert settle().roc.auc.text().startswith("AUC 0.500")
    page.data.columns.score.activated.emit(1)
    window.bar.cancel.click()
    assert "cancelled" in page.question.text.text()
    page.question.answers[0].click()
    assert settle().roc.auc.text().startswith("AUC 1.000")


def test_no_answer_to_an_even_question_looks_recommended(qtbot, load, write):
    page = load(write("outcome,score\nGood,0.1\nPoor,0.9\nGood,0.2\n"))
    question = page.question
    assert question.text.hasFocus()
    qtbot.keyClick(question.text, Qt.Key.Key_Tab)
    assert question.answers[0].hasFocus()
    qtbot.keyClick(question.answers[0], Qt.Key.Key_Return)
    assert page.data.columns.diseased.text() == "Diseased = Good"


def test_hidden_rows_are_asked_about_and_the_answer_can_be_changed(window, load, workbook, matrix, pick):
    rows = [line.split(",") for line in SMALL.split()]
    page = load(workbook({"Data": rows}, edit=lambda sheet: sheet.set_row(3, options={"hidden": True})))
    assert "1 of the 5 rows are hidden" in page.question.text.text() and not page.matrix.isVisible()
    page.question.answers[0].click()
    assert matrix() == (2, 0, 0, 2) and page.data.reasons.text() == "Hidden in the workbook: 1"  # the healthy 0.7
    pick(page.data.sources.hidden_rows, "Included")
    assert matrix() == (2, 0, 1, 2) and "are included: 1" in page.notices.text.text()


def test_one_click_counts_the_cases_and_can_be_undone(window, load, write, matrix, pick, settle):
    page = load(write("truth,score,count\n1,1,40\n1,0,10\n0,1,5\n0,0,45\n"))
    assert "seems to count cases" in page.notices.text.text() and not page.data.columns.count.isVisible()
    page.notices.use_counts.click()
    settle()
    assert matrix() == (40, 10, 5, 45) and page.data.columns.count.isVisible() and "100 cases" in page.data.rows.text()
    window.workspace.undo()
    assert sum(matrix()) == 4 and page.notices.use_counts.isVisible()
    page.notices.use_counts.click()
    pick(page.data.columns.count, "truth")
    assert "cannot count the cases" in page.question.text.text()
    page.question.answers[0].click()
    assert sum(matrix()) == 4


def test_a_subgroup_that_varies_within_pooled_patients_is_pointed_out(window, load, write, pick, turn_to, words):
    page = load(write("patient,side,truth,score\nA,L,1,0.9\nA,R,1,0.4\nB,L,0,0.2\nC,R,0,0.3\nD,R,1,0.6\n"))
    pick(page.data.columns.patients, "patient")
    pick(page.data.columns.one_row, "The mean score; diseased if any row is")
    subgroups = turn_to(Page.SUBGROUPS)
    pick(subgroups.add, "side")
    assert "Patients whose rows differ in side" in words(subgroups)
