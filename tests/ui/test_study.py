"""Joining, filtering, listing, saving and undoing, through the window's own controls."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QPlainTextEdit

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.ui.dialogs.filter import FilterDialog
from medeval_gui.ui.dialogs.join import JoinDialog
from medeval_gui.ui.dialogs.value_lists import ValueList, ValueSorter
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports, files
from medeval_gui.ui.widgets.controls import Choice

LEFT = Qt.MouseButton.LeftButton
SMALL = "truth,score,site\n1,0.9,N\n1,0.6,S\n0,0.7,N\n0,0.2,S\n0,0.1,N\n"  # Youden's best is 0.6: 2, 0, 1, 2


def tick(values, text, state=Qt.CheckState.Checked):
    values.findItems(text, Qt.MatchFlag.MatchStartsWith)[0].setCheckState(state)


def test_two_files_are_joined_evaluated_for_a_finding_saved_and_reopened(
    window, load, write, dialog, accept, matrix, settle, tmp_path, monkeypatch
):
    scores = write("image,prob_Mass,prob_Effusion\n01,0.1,0.9\n02,0.8,0.6\n03,0.7,0.2\n04,0.3,0.7\n05,0.2,0.1\n")
    labels = write("id,Finding Labels\n1,Effusion\n2,Effusion|Mass\n3,Mass\n4,No Finding\n9,Mass\n", "labels.csv")
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [labels])
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "study.medeval")
    page = load(scores)
    page.question.answers[0].click()
    join = dialog().findChild(JoinDialog)
    settle()
    assert "0 of 5" in join.summary.text() and "would find the id of 4 more" in join.summary.text()
    join.zeros.click()
    settle()
    assert "4 of 5" in join.summary.text() and "labels.csv (1): 9" in join.lists.toPlainText()
    accept()
    page.question.answers[1].click()
    tick(dialog().findChild(ValueList), "Effusion")
    accept()
    assert (
        page.data.columns.score.currentText() == "prob_Effusion"
        and matrix() == (2, 0, 1, 1)
        and window.isWindowModified()
    )
    window.bar.save.click()
    settle()
    assert "holds patient data" in window.bar.status.text() and not window.isWindowModified()
    load(CHEST_XRAY)
    assert load(tmp_path / "study.medeval").data.columns.score.findText("prob_Mass") >= 0 and matrix() == (2, 0, 1, 1)
    scores.unlink()
    assert load(tmp_path / "study.medeval").data.columns.score.findText("prob_Mass") < 0 and matrix() == (2, 0, 1, 1)
    assert "Only the saved columns" in page.data.sources.remark.text()
    assert window.workspace.settings.recent == (str(tmp_path / "study.medeval"), str(scores))


def test_a_filter_is_a_step_that_can_be_undone(window, load, write, dialog, accept, pick, matrix):
    load(write(SMALL)).data.columns.filter.click()
    form = dialog().findChild(FilterDialog)
    pick(form.column, "site")
    tick(form.values, "N")
    accept()
    assert matrix() == (1, 0, 0, 2) and "Outside the filter: 2" in window.page.data.reasons.text()
    window.workspace.undo()
    assert matrix() == (2, 0, 1, 2)
    window.workspace.undo(back=False)
    assert matrix() == (1, 0, 0, 2)


def test_a_range_of_percentages_is_typed_and_shown_in_percent(window, load, write, dialog, accept, pick, matrix):
    load(write("dx,score,PD-L1\n1,0.9,0%\n1,0.8,1%\n0,0.1,5%\n0,0.2,100%\n"))
    window.workspace.move_threshold(0.5)
    window.page.data.columns.filter.click()
    form = dialog().findChild(FilterDialog)
    pick(form.column, "PD-L1")
    form.by_range.setChecked(True)
    form.limits[0][1].setText("1")
    accept()
    assert matrix() == (1, 0, 0, 2)
    assert FilterDialog(window, window.workspace, "PD-L1").limits[0][1].text() == "1%"


def test_a_whole_drag_is_undone_by_one_key(qtbot, window, page, matrix):
    plot = page.distribution.plot
    for stops in ((0.5, 0.55, 0.6), (0.8, 1.0)):
        qtbot.mousePress(plot.viewport(), LEFT, pos=plot.pixel(stops[0], 1).toPoint())
        for stop in stops:
            qtbot.mouseMove(plot.viewport(), plot.pixel(stop, 1).toPoint())
        qtbot.mouseRelease(plot.viewport(), LEFT)
    for expected in ((5, 2, 1, 7), (7, 0, 3, 5)):  # counted in the fifteen patients at 0.6 and at Youden's best
        qtbot.keyClick(plot, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
        assert matrix() == expected


def test_grades_are_ordered_or_made_into_calls(window, load, write, dialog, accept, matrix):
    page = load(write("truth,rating\n1,5\n1,4A\n0,4A\n0,3\n0,0\n1,10\n"))
    page.question.answers[0].click()
    order = dialog().findChild(ValueList)
    assert order.ticked() == ("0", "3", "4A", "5", "10")
    tick(order, "0", Qt.CheckState.Unchecked)
    accept()
    assert (page.distribution.field.text(), matrix()) == ("5", (2, 1, 0, 2))
    assert [text for _, text in page.distribution.plot.figure.x.ticks] == ["3", "4A", "5", "10"]
    page.data.columns.calls.click()
    for value, group in dialog().findChild(ValueSorter).groups.items():
        group.button({"0": 2, "3": 1}.get(value.label, 0)).click()
    accept()
    assert matrix() == (3, 0, 1, 1) and page.distribution.origin.text() == "The calls as they were made"


def test_a_cell_of_the_matrix_lists_its_cases(qtbot, window, page, settle, tmp_path, monkeypatch):
    def patients():
        rows = window.pages[Page.CASES].table.model()
        return "".join(rows.index(at, 2).data() for at in range(rows.rowCount()))

    qtbot.mouseClick(page.matrix.cells["fp"], LEFT)
    assert window.pages[Page.CASES].isVisible() and patients() == "KIG"  # 0.71, 0.57 and 0.44
    window.pages[Page.CASES].table.horizontalHeader().sectionClicked.emit(2)
    assert patients() == "GIK"
    qtbot.keyClicks(window.pages[Page.CASES].search, "0.5")
    qtbot.waitUntil(lambda: patients() == "I")
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "list.csv")
    window.pages[Page.CASES].export.click()
    settle()
    assert (tmp_path / "list.csv").read_text(encoding="utf-8-sig").splitlines()[1:] == ["10,False positive,I,0,0.57"]


def test_cells_pasted_from_excel(qtbot, window, settle, matrix):
    QApplication.clipboard().setText(SMALL.replace(",", "\t").replace("\n", "\r\n"))
    qtbot.keyClick(window.body.welcome.open, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    settle()
    assert matrix() == (2, 0, 1, 2) and window.workspace.unsaved
    QApplication.clipboard().clear()


def test_an_unknown_encoding_is_picked_by_its_preview_and_remembered(window, load, write, dialog, accept, pick, matrix):
    load(write(SMALL.replace("site", "Müller é"), encoding="cp1252"))
    pick(dialog().findChild(Choice), "Western European (Windows-1252)")
    assert "Müller é" in dialog().findChild(QPlainTextEdit).toPlainText()
    accept()
    assert matrix() == (2, 0, 1, 2) and window.workspace.settings.encoding == "cp1252"


@pytest.mark.parametrize(
    ("answer", "closed", "kept"), [("Cancel", False, False), ("Discard", True, False), ("Save", True, True)]
)
def test_unsaved_work_is_asked_about(window, load, write, dialog, settle, tmp_path, monkeypatch, answer, closed, kept):
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "study.medeval")
    load(write(SMALL))
    window.workspace.move_threshold(0.8)
    window.close()
    dialog().button(getattr(QMessageBox.StandardButton, answer)).click()
    settle()
    assert (window.isHidden(), (tmp_path / "study.medeval").exists()) == (closed, kept)


def test_a_failed_save_keeps_the_window_open(window, load, write, dialog, message, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "gone" / "study.medeval")
    load(write(SMALL))
    window.workspace.move_threshold(0.8)
    window.close()
    dialog().button(QMessageBox.StandardButton.Save).click()
    assert "does not exist" in message() and window.isVisible() and window.workspace.unsaved


def test_a_study_with_two_models_keeps_both(window, load, write, pick, settle, tmp_path):
    path, table = tmp_path / "two.medeval", write("truth,a,b\n1,0.9,3\n0,0.2,1\n")
    api.evaluate(table, truth="truth", score=["a", "b"], threshold=[0.5, 2], save=path)
    page = load(path)
    window.workspace.move_threshold(0.7)
    pick(page.data.columns.score, "b")
    assert page.distribution.field.text() == "2"
    window.files.saving.save()
    settle()
    assert {model["name"]: model["threshold"] for model in api.evaluate(path)["models"]} == {"a": 0.7, "b": 2}


def test_a_guessed_score_gives_way_to_the_added_files_and_a_chosen_one_is_remembered(
    window, load, write, accept, pick, matrix, monkeypatch
):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [write("id,prob\na,0.9\nb,0.3\nc,0.2\n", "model.csv")])
    page = load(write("id,truth,spacing\na,1,0.14\nb,0,0.17\nc,0,0.12\n"))
    page.data.columns.swap.click()
    page.data.columns.swap.click()
    page.data.add.click()
    accept()
    assert page.data.columns.score.currentText() == "prob"
    window.workspace.move_threshold(0.25)
    pick(page.data.columns.score, "spacing")
    pick(page.data.columns.score, "prob")
    assert matrix() == (1, 0, 1, 1)


def test_a_name_with_a_dot_does_not_replace_a_study_unasked(window, page, write, message, tmp_path, monkeypatch):
    other = write("another study", "TB 2026.12.medeval")
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "TB 2026.12")
    window.files.saving.save()
    assert "already exists" in message() and other.read_text() == "another study"
