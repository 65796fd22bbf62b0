"""A model in use, in the window. Expected counts come from `tests.hospital`'s own exams, or from a file's rows."""

import csv
import random
import threading
from datetime import date

import pytest
import xlsxwriter
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMessageBox

from medeval_gui.analyses.monitoring.answer import headline
from medeval_gui.analyses.monitoring.truth import FN, FP, TN, TP
from medeval_gui.analyses.monitoring.watch import watched
from medeval_gui.study.examples import CHEST_XRAY, MONITORED, PRODUCTS
from medeval_gui.study.monitoring.question import Baseline
from medeval_gui.study.monitoring.saved import read_monitoring
from medeval_gui.ui.dialogs.value_lists import ValueSorter
from medeval_gui.ui.monitoring import files as monitoring_files
from medeval_gui.ui.monitoring.forms import CheckedForm
from medeval_gui.ui.monitoring.start import StartDialog
from medeval_gui.ui.monitoring.watching import WatchTab
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell import exports, files
from medeval_gui.ui.shell.examples import WATCHED
from medeval_gui.ui.shell.welcome import OWN_LOG
from medeval_gui.ui.widgets.controls import Choice
from tests import hospital
from tests.ui.pace import chosen_pace
from tests.ui.test_walk import SEEDS, STEPS, Walk

BUTTONS = QMessageBox.StandardButton


@pytest.fixture
def watching(window):
    return window.files.monitoring.watching


@pytest.fixture
def example(window, tab, settle):
    window.body.welcome.links[WATCHED].click()
    settle()
    return tab(WatchTab.OVERVIEW)


@pytest.fixture
def save_as(window, monkeypatch, tmp_path, settle):
    def save_as(name):
        monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / name)
        window.files.saving.save(ask=True)
        settle()
        return tmp_path / name

    return save_as


@pytest.fixture
def fill(dialog, accept):
    """Types into the open form's fields, by their names, and presses OK."""

    def fill(**texts):
        for name, text in texts.items():
            fields = dialog().findChild(CheckedForm).fields
            next(edit for own, edit in fields.items() if name.replace("_", " ") in own).setText(text)
        accept()

    return fill


@pytest.fixture
def log(tmp_path):
    """Writes a month of 40 cases without a truth, of which every fourth scores 0.9 and the others 0.1."""

    def log(month, head=("accession", "exam_date", "score"), more=lambda _: ()):
        rows = [
            (f"A{month}{at:03}", f"2025-{month:02}-{at % 28 + 1:02}", 0.9 - 0.8 * bool(at % 4) + at / 1e4, *more(at))
            for at in range(40)
        ]
        return hospital.write_rows(tmp_path / f"log_{month}.csv", [head, *rows])

    return log


@pytest.fixture
def started(window, load, log, dialog, settle, watching):
    load(log(1)).question.monitor.click()
    start = dialog().findChild(StartDialog)
    start.thresholds[0].setText("0.5")
    start.ok.click()
    settle()
    return watching


def cases(watching):
    return [period.cases for period in watching.watch.periods]


def matrix_of(watching):
    truths = watching.watch.models[0].eras[0].truths
    return tuple(sum(int(each.counts[cell]) for each in truths) for cell in (TP, FN, FP, TN))


def test_the_example_traces_its_signal_to_the_scanner(window, example, watching, words, tab, qtbot):
    with MONITORED.open() as file:
        june = [row for row in csv.DictReader(file) if row["exam_date"] >= "2025-06" and row["AI_score"]]
    share = sum(float(row["AI_score"]) >= 0.4 for row in june) / len(june)
    assert f"→ {share:.1%}" in words(example) and "Invented example data" in words(example)
    assert '"Portable"' in words(example.cards[0]) and "Software update" in words(example.cards[0])
    assert all(signal.first >= date(2025, 3, 1) for signal in watching.watch.signals) and not watching.unsaved
    assert list(window.bar.tabs.buttons) == list(WatchTab)
    assert "&Type a threshold" not in [action.text() for action in window.menus.findChildren(QAction)]
    example.cards[0].buttons["chart"].click()
    assert window.body.pages[WatchTab.CHARTS].findChild(FigureView).isVisible()
    preview = tab(WatchTab.REPORT).preview
    qtbot.waitUntil(lambda: preview.pages.current, timeout=60_000)


def test_the_overview_scrolls_no_further_than_its_last_line(example, qtbot):
    content = example.notices.parentWidget()
    qtbot.waitUntil(lambda: content.height() == content.heightForWidth(content.width()))
    assert content.height() > example.height()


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


def test_a_log_from_the_empty_window_needs_its_real_threshold(window, watching, monkeypatch, dialog, words, settle):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [MONITORED])
    window.body.welcome.links[OWN_LOG].click()
    start = dialog().findChild(StartDialog)
    assert start.thresholds[0].text() == "" and set(start.mixes.ticked()) == {"scanner", "ward"}
    assert "have cases: 12 of 12" in words(start)
    start.ok.click()
    settle()
    assert start.isVisible() and "threshold" in start.objection.text() and watching.study is None
    start.thresholds[0].setText("0.4")
    start.ok.click()
    settle()
    assert sum(cases(watching)) == len(MONITORED.read_text().splitlines()) - 1
    assert watching.watch.baselines == [Baseline(date(2024, 1, 1), date(2024, 12, 31))]


def test_several_models_keep_their_thresholds_and_can_be_turned_to(window, load, dialog, settle, watching, tab, pick):
    load(PRODUCTS)
    window.workspace.choose_score("product_A")
    window.workspace.move_threshold(0.3)
    window.workspace.choose_score("radiologist", adding=True)
    window.files.start_monitoring()
    dialog().findChild(StartDialog).ok.click()
    settle()
    assert [model.threshold.text for _, model in watching.study.question.models] == ["0.3", "positive"]
    pick(tab(WatchTab.CHARTS).model, "radiologist")
    assert watching.shown == 1


def test_a_validated_study_without_dates_waits_for_its_first_files(
    window, load, dialog, pick, accept, settle, watching, tab, words, drop, log
):
    load(CHEST_XRAY)
    window.files.start_monitoring()
    start = dialog().findChild(StartDialog)
    assert not start.ok.isEnabled()
    pick(start.date, "(only the files to come have it)")
    start.mixes.clear()
    start.ok.click()
    settle()
    assert all(words(tab(name)) for name in WatchTab) and cases(watching) == []
    drop(log(1, ("case_id", "exam_date", "AI_score")))
    pick(dialog().findChild(Choice), "exam_date")
    accept()
    assert cases(watching) == [40]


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
    tab(WatchTab.NOTES).name_truth.click()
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
    assert matrix_of(started) == (5, 0, 5, 30) and not tab(WatchTab.NOTES).name_truth.isVisible()
    started.undo()
    for name in ("CY", "CT"):
        link = tab(WatchTab.NOTES).name_truth
        assert link.isVisible()
        link.click()
        fill(name=name)
        assert started.study.question.findings[0].truth.column == name


def test_the_columns_that_say_where_a_case_came_from_are_all_ticked(load, log, dialog):
    names = (
        "性別",
        "年齡",
        "儀器",
        "設備",
        "機台",
        "來源",
        "科別",
        "院區",
        "門急住",
        "病患類別",
        "Modality",
        "DeviceID",
        "patient_class",
    )
    head = ("accession", "exam_date", "score", *names, "AI_status")
    load(log(1, head, lambda at: ["FM"[at % 2], 20 + at, *["ABC"[at % 3]] * 12])).question.monitor.click()
    assert set(dialog().findChild(StartDialog).mixes.ticked()) == set(names)


def test_the_order_of_a_date_is_asked_about(started, write, drop, answer):
    drop(write("accession,exam_date,score\nB1,02/03/2025,0.2\nB2,04/03/2025,0.7\n"))
    answer("Day, month, year")
    assert cases(started) == [40, 0, 2]
    drop(write("accession,exam_date,score\nC1,04/01/2025,0.3\nC2,04/02/2025,0.6\n"))
    answer("Month, day, year")
    assert cases(started) == [40, 0, 2, 2]


def test_a_response_closes_signals_and_a_baseline_the_rest(example, watching, dialog, fill, words, tab, settle):
    count = len(watching.watch.open_signals)
    example.cards[0].buttons["respond"].click()
    assert not dialog().findChild(CheckedForm).ok.isEnabled()
    fill(What="Asked the <b>vendor</b>")
    assert len(example.cards) == count - 1 and example.more.text() == "Show 1 closed signal"
    example.cards[0].buttons["baseline"].click()
    form = dialog().findChild(CheckedForm)
    form.fields["From"].setText("soon")
    assert "soon" in form.objection.text() and not form.ok.isEnabled()
    fill(From="2025-03", Reason="New software", Threshold="0.6")
    assert not example.cards and watching.watch.models[0].eras[-1].threshold.value == 0.6
    notes = tab(WatchTab.NOTES)
    assert "Asked the <b>vendor</b>" in words(notes) and "New software" in words(notes)
    notes.removes[watching.study.question.baselines[-1]].click()
    notes.removes[watching.study.question.responses[0]].click()
    settle()
    assert len(watching.watch.open_signals) == count


def test_all_is_undone_and_old_results_leave_at_once(started, window, log, drop, tab, fill, enter, words, settle):
    first = started.study
    drop(log(2))
    notes = tab(WatchTab.NOTES)
    notes.note.click()
    fill(What="Version 2", Date="114/02/03")
    enter(notes.goals.fields["sensitivity"], "0.8")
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
    assert (
        window.body.pages[WatchTab.REPORT].fields["title"].text() == "June" and window.body.add.text() == "加入新檔案…"
    )
    watching.undo()
    assert window.body.pages[WatchTab.REPORT].fields["title"].text() == ""


@pytest.mark.parametrize("leave", ["open", "close", "example"])
def test_added_files_are_not_lost_without_a_question(started, window, log, drop, save_as, dialog, settle, leave):
    saved = save_as("watch.medeval")
    drop(log(2))
    act = {
        "open": lambda: window.files.open(CHEST_XRAY),
        "close": window.close,
        "example": window.files.open_watched_example,
    }
    act[leave]()
    dialog().button(BUTTONS.Cancel).click()
    assert window.isWindowModified() and cases(started) == [40, 40]
    act[leave]()
    dialog().button(BUTTONS.Save).click()
    settle()
    assert len(read_monitoring(saved).additions) == 2 and (window.isHidden() or started.study_path != saved)


def test_starting_asks_about_the_unsaved_study(prepared, window, dialog, watching):
    window.files.start_monitoring()
    assert dialog().text() == "Save this study first?"
    dialog().button(BUTTONS.Cancel).click()
    assert window.workspace.result and watching.study is None


def test_what_a_scheduled_task_saved_meanwhile_is_asked_about(started, window, log, drop, save_as, dialog, load):
    saved = save_as("watch.medeval")
    drop(log(2))
    other = save_as("other.medeval").read_bytes()
    load(saved)
    saved.write_bytes(other)
    drop(log(3))
    window.files.saving.save()
    assert isinstance(dialog(), QMessageBox) and saved.read_bytes() == other


def test_an_edit_or_more_files_during_an_addition_are_kept(started, window, log, monkeypatch, settle):
    may_end, added = threading.Event(), monitoring_files.added
    monkeypatch.setattr(monitoring_files, "added", lambda *given: may_end.wait(60) and added(*given))
    window.files.monitoring.add([log(2)])
    window.files.monitoring.add([log(3)])
    started.change_question(baselines=(Baseline(date(2025, 1, 1), date(2025, 6, 30)),))
    may_end.set()
    settle()
    assert cases(started) == [40] * 3 and started.watch.baselines[0].last == date(2025, 6, 30)


@pytest.mark.parametrize("way", ["at once", "reopened", "moved"])
def test_a_reviews_answers_come_back(
    example, window, watching, fill, answer, monkeypatch, tmp_path, qtbot, dialog, settle, load, drop, words, way
):
    def save_next(name):
        monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / name)
        answer("Save the study…")

    example.cards[0].buttons["review"].click()
    fill(From="2025-06")
    save_next("watch.medeval")
    plan = window.pages[Page.REVIEW].plan
    assert window.body.errand.go.text() == "Back to the monitoring study" and plan.briefing.id.value() == "accession"
    qtbot.keyClicks(plan.form.amount, "40")
    qtbot.keyClicks(plan.form.prevalence, "15%")
    qtbot.waitUntil(plan.draw.isEnabled, timeout=30_000)
    plan.draw.click()
    window.files.reviewing.in_window(0)
    save_next("watch.medeval")
    assert "would overwrite" in answer("OK")
    window.files.reviewing.in_window(0)
    save_next("review.medeval")
    qtbot.keyClicks(dialog(), "ynnn" * 10)
    dialog().stop.click()
    settle()
    drawn = set(window.workspace.recipe.review.cases)
    with MONITORED.open() as file:
        scored = sum(row["accession"] in drawn and bool(row["AI_score"]) for row in csv.DictReader(file))
    if way != "at once":
        watch = (tmp_path / "watch.medeval").rename(tmp_path / ("new.medeval" if way == "moved" else "watch.medeval"))
        window.files.saving.save()
        settle()
        load(tmp_path / "review.medeval")
        assert "original file" not in words(window.body)
        assert window.body.errand.isVisible()
    if way != "moved":
        assert window.body.errand.go.text() == "Take the answers back"
        window.body.errand.go.click()
        settle()
    else:
        assert "Add new files" in window.body.errand.text.accessibleName() and not window.body.errand.go.isVisible()
        load(watch)
        drop(tmp_path / "review.medeval")
        answer("Add the answers of its review")
    june = watching.watch.models[0].eras[0].truths[-1].counts  # which had no truth
    assert (watching.study.additions[-1].tally["answered"], june.sum()) == (40, scored) and watching.unsaved
    watching.undo()
    assert not watching.unsaved


def test_a_random_walk_leaves_the_screen_as_a_fresh_computation_has_it(started, window, log, monkeypatch):
    walk, logs = Walk.__new__(Walk), [log(month) for month in range(1, 10)]
    walk.draw, pace, checked = random.Random(SEEDS[0]), chosen_pace(monkeypatch), 0
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: walk.draw.sample(logs, 2))
    for module, picker in ((files, "ask_folder"), (exports, "ask_folder"), (exports, "ask_file_to_save")):
        monkeypatch.setattr(module, picker, lambda *_: None)
    for _ in range(STEPS):
        if modal := QApplication.activeModalWidget():
            walk.use_a_control(modal) if walk.draw.random() < 0.85 else modal.close()
        elif (chance := walk.draw.random()) < 0.8:
            walk.use_a_control(window)
        elif chance < 0.97:
            started.undo(back=chance < 0.92)
        else:
            window.desk.change_settings(language=walk.draw.choice(["en", "zh-TW"]))
        if walk.draw.random() < 0.5:  # or else the next step meets work under way
            pace.settle(window)
            overview = window.body.pages.get(WatchTab.OVERVIEW)
            if overview and overview.headline.isVisible():
                fresh, checked = watched(started.study), checked + 1
                assert overview.headline.text() == headline(fresh, started.say)
                assert cases(started) == [period.cases for period in fresh.periods]
    assert checked and any(len(each.study.additions) > 1 for each in (*started.history.past, *started.history.future))
