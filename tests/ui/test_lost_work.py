"""Nothing is lost without a question, and nothing claims to be under way after Cancel."""

import threading

import pytest
from PySide6.QtWidgets import QLabel, QMessageBox

from medeval_gui import api
from medeval_gui.export.pdf import pdf_bytes
from medeval_gui.problems import Cancelled
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.tables.read.files import source_at
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports

BUTTONS = QMessageBox.StandardButton
SMALL = "truth,score\n1,0.9\n1,0.6\n0,0.7\n0,0.2\n0,0.1\n"


@pytest.fixture
def save_elsewhere(write, tmp_path):
    """Writes the study as another window would."""

    def save(threshold):
        api.evaluate(write(SMALL), truth="truth", score="score", threshold=threshold, save=tmp_path / "s.medeval")
        return tmp_path / "s.medeval"

    return save


def threshold_in(study):
    return api.evaluate(study)["models"][0]["threshold"]


def question(window):
    (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    return box


@pytest.mark.parametrize(("answer", "kept"), [(BUTTONS.Cancel, 0.3), (BUTTONS.Save, 0.3), (BUTTONS.Discard, 0.8)])
def test_another_windows_save_is_asked_about(window, load, settle, dialog, save_elsewhere, monkeypatch, answer, kept):
    study = save_elsewhere(0.5)
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: study.with_name("mine.medeval"))
    load(study)
    save_elsewhere(0.3)
    window.workspace.move_threshold(0.8)
    window.files.saving.save()
    assert "changed by another window" in dialog().text()
    dialog().button(answer).click()
    settle()
    assert threshold_in(study) == kept and window.workspace.unsaved == (answer == BUTTONS.Cancel)
    assert study.with_name("mine.medeval").exists() == (answer == BUTTONS.Save)


def test_a_windows_own_saves_are_not(window, load, settle, save_elsewhere):
    load(study := save_elsewhere(0.5))
    for threshold in (0.8, 0.15):
        window.workspace.move_threshold(threshold)
        window.files.saving.save()
        settle()
        assert threshold_in(study) == threshold


def test_a_list_does_not_replace_the_data_of_a_moved_study(window, load, message, turn_to, save_elsewhere, tmp_path):
    study = save_elsewhere(0.5)
    (folder := tmp_path / "moved").mkdir()
    data = (tmp_path / "table.csv").rename(folder / "table.csv")
    data.write_text(SMALL + "1,0.4\n")
    load(study.rename(folder / study.name))
    window.files.exports.write_cases(turn_to(Page.CASES).table.cases, data)
    assert "would overwrite" in message() and data.read_text() == SMALL + "1,0.4\n"


@pytest.mark.parametrize(("answer", "rows"), [(BUTTONS.Cancel, 5), (BUTTONS.Discard, 1200), (BUTTONS.Save, 1200)])
def test_an_edit_while_another_file_loads_is_asked_about(window, load, settle, dialog, save_elsewhere, answer, rows):
    load(study := save_elsewhere(0.5))
    window.files.open(CHEST_XRAY)
    window.workspace.move_threshold(0.8)
    dialog().button(answer).click()
    settle()
    assert len(window.workspace.table) == rows and threshold_in(study) == (0.8 if answer == BUTTONS.Save else 0.5)


def test_an_edit_while_the_table_is_read_again_is_kept(window, load, settle, write):
    load(write(SMALL))
    window.files.read_again(source_at(write(SMALL + "1,0.4\n")))
    window.workspace.move_threshold(0.8)
    settle()
    assert len(window.workspace.table) == 6 and window.workspace.result.threshold.value == 0.8


def test_an_edit_while_the_study_is_saved_for_closing_is_asked_about(window, load, dialog, save_elsewhere):
    load(save_elsewhere(0.5))
    window.workspace.move_threshold(0.8)
    window.close()
    dialog().button(BUTTONS.Save).click()
    window.workspace.move_threshold(0.15)
    assert dialog().text() == "Save this study first?" and window.isVisible()


@pytest.mark.parametrize(
    ("then", "closed", "written"),
    [("wait", True, True), ("leave", True, False), ("stay", False, True), ("fail", False, False)],
)
def test_closing_during_an_export_does_not_block(window, page, settle, tmp_path, then, closed, written):
    may_end, path = threading.Event(), tmp_path / ("gone" if then == "fail" else "") / "slow.pdf"

    def content(_progress):
        assert may_end.wait(60)
        return b"%PDF"

    window.files.exports.write(path, content)
    window.close()
    assert "still being written" in question(window).text()
    if answer := {"leave": BUTTONS.Discard, "stay": BUTTONS.Cancel}.get(then):
        question(window).button(answer).click()
    may_end.set()
    window.workspace.jobs.wait()
    settle()
    assert (window.isHidden(), path.exists()) == (closed, written)
    assert then != "fail" or "does not exist" in question(window).text()


def test_an_export_of_the_report_can_be_stopped_between_its_pages(window, page):
    def stop(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        pdf_bytes(window.workspace.finished()(lambda _: None), window.workspace.say, None, stop)


@pytest.mark.parametrize("shown", [Page.THRESHOLD, Page.CASES, Page.REPORT])
def test_after_cancel_nothing_is_said_to_be_under_way(window, load, turn_to, settle, monkeypatch, shown):
    def under_way():
        texts = [label.text() for label in page.findChildren(QLabel) if label.isVisible()]
        texts += [page.count.text()] if shown is Page.CASES else []
        return [text for text in texts if text.endswith("…")]

    load(CHEST_XRAY)
    page = turn_to(shown)
    monkeypatch.setattr("medeval_gui.ui.shell.table_work._ROWS_WITHIN_A_FRAME", 0)
    window.workspace.change_intervals(seed=2)
    window.workspace.change_model(threshold=Aim(Search.SENSITIVITY, 0.9))
    assert under_way()
    window.workspace.cancel()
    settle()
    assert under_way() == []
