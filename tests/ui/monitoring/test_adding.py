"""Adding files, and what that asks. Expected counts come from `tests.hospital`'s own exams, or from a file's rows."""

import threading
from datetime import date

import xlsxwriter

from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.study.monitoring.question import Baseline
from medeval_gui.ui.dialogs.value_lists import ValueSorter
from medeval_gui.ui.monitoring import files as monitoring_files
from medeval_gui.ui.monitoring.start import StartDialog
from medeval_gui.ui.monitoring.watching import WatchTab
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.widgets.controls import Choice
from tests import hospital
from tests.ui.monitoring.counts import cases, matrix_of


def test_a_hospitals_months_are_added_one_by_one_and_need_no_files_afterwards(
    prepared, window, watching, tmp_path, turn_to, dialog, answer, drop, words, save_as, load, settle
):
    validated = save_as("validated.medeval")
    held = validated.read_bytes()
    turn_to(Page.TIME).monitor.click()
    start = dialog().findChild(StartDialog)
    assert (start.date.value(), start.id.value(), start.thresholds[0].text()) == ("exam_date", "accession", "0.5")
    start.baseline.last.setText("2025-03")
    assert "Limits need a baseline of 6 months. This has 3" in words(start)
    start.baseline.last.setText("2025-06")
    start.ok.click()
    settle()
    assert window.workspace.study is None and matrix_of(watching) == prepared.matrix
    later = hospital.export(tmp_path / "q2", (4, 5))
    drop(later.lists[0], later.logs[0])
    assert "New cases: 40." in words(window.body) and cases(watching) == [40] * 4
    known = matrix_of(watching)
    drop(later.logs[1])
    assert "no truth" in words(window.body) and matrix_of(watching) == known
    drop(later.lists[1])
    whole = tuple(map(sum, zip(prepared.matrix, later.matrix, strict=True)))
    assert matrix_of(watching) == whole and cases(watching) == [40] * 5
    drop(later.folder)
    assert "Nothing was added" in answer("OK")
    save_as("validated.medeval")
    assert "would overwrite" in answer("OK") and validated.read_bytes() == held
    saved = save_as("watch.medeval")
    for path in (*prepared.lists, *prepared.logs, *later.lists, *later.logs):
        path.unlink()
    assert load(CHEST_XRAY).matrix.isVisible() and watching.study is None
    load(saved)
    assert matrix_of(watching) == whole and window.desk.settings.recent[0] == str(saved)
    save_as("validated.medeval")
    assert "would overwrite" in answer("OK") and validated.read_bytes() == held
    for suffix, write, begins in (
        ("pdf", window.files.exports.write_pdf, b"%PDF"),
        ("docx", window.files.exports.write_word, b"PK"),
        ("xlsx", window.files.exports.write_workbook, b"PK"),
    ):
        write(tmp_path / f"out.{suffix}")
        settle()
        assert (tmp_path / f"out.{suffix}").read_bytes().startswith(begins)


def test_hidden_rows_and_an_unreadable_file_are_asked_about_or_named(started, tmp_path, drop, answer):
    with xlsxwriter.Workbook(tmp_path / "log_2.xlsx") as book:
        sheet = book.add_worksheet()
        rows = [("accession", "exam_date", "score"), *((f"B{at}", "2025-02-11", at / 10) for at in range(5))]
        for place, cells in enumerate(rows):
            sheet.write_row(place, 0, cells)
        sheet.set_row(2, options={"hidden": True})
    drop(tmp_path / "log_2.xlsx")
    answer("Leave the hidden rows out")
    assert cases(started) == [40, 4]
    before, damaged = started.study, tmp_path / "log_3.xlsx"
    damaged.write_bytes(b"PK\x03\x04 cut short")
    drop(damaged)
    assert "log_3.xlsx" in answer("OK") and started.study is before


def test_an_unknown_encoding_is_asked_about(started, tmp_path, drop, dialog, pick, accept):
    (path := tmp_path / "log_2.csv").write_bytes("accession,exam_date,score,é\nB1,2025-02-11,0.2,ÿ\n".encode("cp1252"))
    drop(path)
    pick(dialog().findChild(Choice), "Western European (Windows-1252)")
    accept()
    assert cases(started) == [40, 1]


def test_a_renamed_column_and_a_new_truth_value_are_asked_about(started, log, drop, dialog, pick, accept, tab, fill):
    drop(log(2, ("accession", "exam_date", "probability")))
    pick(dialog().findChild(Choice), "probability")
    accept()
    assert cases(started) == [40, 40]
    tab(WatchTab.NOTES).columns.name_truth.click()
    fill(name="reading")
    drop(log(3, ("accession", "exam_date", "probability", "reading"), lambda at: ["clear" if at % 8 else "seen"]))
    for value, group in dialog().findChild(ValueSorter).groups.items():
        group.button(value.label == "clear").click()
    accept()
    assert matrix_of(started) == (5, 0, 5, 30)  # every eighth is diseased, and every fourth called positive


def test_the_first_list_of_truths_is_asked_about_and_a_mistyped_name_is_corrected(
    started, log, write, drop, dialog, pick, accept, tab, fill, settle
):
    drop(write("accession,note,CT\n" + "".join(f"A1{at:03},x,{int(at % 8 == 0)}\n" for at in range(40))))
    pick(dialog().findChild(Choice), "CT")
    accept()
    assert matrix_of(started) == (5, 0, 5, 30) and not tab(WatchTab.NOTES).columns.name_truth.isVisible()
    started.undo()
    for name in ("CY", "CT"):
        link = tab(WatchTab.NOTES).columns.name_truth
        assert link.isVisible()
        link.click()
        fill(name=name)
        assert started.study.question.findings[0].truth.column == name


def test_the_order_of_a_date_is_asked_about(started, write, drop, answer):
    drop(write("accession,exam_date,score\nB1,02/03/2025,0.2\nB2,04/03/2025,0.7\n"))
    answer("Day, month, year")
    assert cases(started) == [40, 0, 2]
    drop(write("accession,exam_date,score\nC1,04/01/2025,0.3\nC2,04/02/2025,0.6\n"))
    answer("Month, day, year")
    assert cases(started) == [40, 0, 2, 2]


def test_an_edit_or_more_files_during_an_addition_are_kept(started, window, log, monkeypatch, settle):
    may_end, added = threading.Event(), monitoring_files.added
    monkeypatch.setattr(monitoring_files, "added", lambda *given: may_end.wait(60) and added(*given))
    window.files.monitoring.add([log(2)])
    window.files.monitoring.add([log(3)])
    started.change_question(baselines=(Baseline(date(2025, 1, 1), date(2025, 6, 30)),))
    may_end.set()
    settle()
    assert cases(started) == [40] * 3 and started.watch.baselines[0].last == date(2025, 6, 30)
