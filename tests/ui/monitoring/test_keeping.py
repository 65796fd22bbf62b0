"""Nothing of a monitoring study is lost by undoing, changing the language, leaving or saving."""

from datetime import date

import pytest
from PySide6.QtWidgets import QMessageBox

from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.study.monitoring.saved import read_monitoring
from medeval_gui.ui.monitoring.watching import WatchTab
from tests.ui.monitoring.counts import cases

BUTTONS = QMessageBox.StandardButton


def test_all_is_undone_and_old_results_leave_at_once(started, window, log, drop, tab, fill, enter, words, settle):
    first = started.study
    drop(log(2))
    notes = tab(WatchTab.NOTES)
    notes.note.click()
    fill(What="Version 2", Date="114/02/03")
    enter(tab(WatchTab.REPORT).goals.goals.fields["sensitivity"], "0.8")
    assert started.study.question.events[0].when == date(2025, 2, 3)
    last, overview = started.study, tab(WatchTab.OVERVIEW)
    for _ in range(3):
        started.undo()
    assert started.study is first and not (overview.headline.isVisible() or window.bar.export.isEnabled())
    window.bar.cancel.click()
    assert "Calculating" not in words(overview) and started.watch is None
    for _ in range(3):
        started.undo(back=False)
    settle()
    assert started.study is last and cases(started) == [40, 40]


def test_another_language_keeps_the_page_and_what_was_typed(example, window, watching, tab, qtbot, settle):
    watch = watching.watch
    qtbot.keyClicks(tab(WatchTab.REPORT).fields["title"], "June")
    assert watching.watch.signals is watch.signals and watching.watch.study.report.details.title == "June"
    window.desk.change_settings(language="zh-TW")
    settle()
    assert window.body.pages[WatchTab.REPORT].fields["title"].text() == "June" and window.body.add.text() == "加入檔案…"
    watching.undo()
    assert window.body.pages[WatchTab.REPORT].fields["title"].text() == ""


@pytest.mark.parametrize("leave", ["open", "close", "example"])
def test_added_files_are_not_lost_without_a_question(started, window, log, drop, save_as, dialog, settle, leave):
    saved = save_as("watch.medeval")
    drop(log(2))
    act = {
        "open": lambda: window.files.open(CHEST_XRAY),
        "close": window.close,
        "example": window.files.monitoring.open_example,
    }
    act[leave]()
    dialog().button(BUTTONS.Cancel).click()
    assert window.isWindowModified() and cases(started) == [40, 40]
    act[leave]()
    dialog().button(BUTTONS.Save).click()
    settle()
    assert len(read_monitoring(saved).additions) == 2 and (window.isHidden() or started.study_path != saved)


def test_what_a_scheduled_task_saved_meanwhile_is_asked_about(started, window, log, drop, save_as, dialog, load):
    saved = save_as("watch.medeval")
    drop(log(2))
    other = save_as("other.medeval").read_bytes()
    load(saved)
    saved.write_bytes(other)
    drop(log(3))
    window.files.saving.save()
    assert isinstance(dialog(), QMessageBox) and saved.read_bytes() == other
