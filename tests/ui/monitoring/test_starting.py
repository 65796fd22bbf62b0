"""Starting to watch a model. Expected counts come from a file's rows."""

from datetime import date

from PySide6.QtWidgets import QMessageBox

from medeval_gui.study.examples import CHEST_XRAY, MONITORED, PRODUCTS
from medeval_gui.study.monitoring.question import Baseline
from medeval_gui.ui.monitoring.start import StartDialog
from medeval_gui.ui.monitoring.watching import WatchTab
from medeval_gui.ui.shell import files
from medeval_gui.ui.shell.purposes import MONITORING
from medeval_gui.ui.widgets.controls import Choice
from tests.ui.monitoring.counts import cases

BUTTONS = QMessageBox.StandardButton


def test_a_log_from_the_empty_window_needs_its_real_threshold(window, watching, monkeypatch, dialog, words, settle):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [MONITORED])
    window.body.welcome.links[MONITORING].click()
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


def test_a_wrong_column_or_baseline_has_a_way_back(window, watching, monkeypatch, dialog, settle, tab, write):
    def start_with(last):
        start = dialog().findChild(StartDialog)
        start.thresholds[0].setText("0.4")
        start.baseline.last.setText(last)
        start.ok.click()
        settle()

    log = write(MONITORED.read_text() + "\n")  # the example itself could be left without a question
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [log])
    window.body.welcome.links[MONITORING].click()
    start_with("2024-12")
    assert not tab(WatchTab.OVERVIEW).correct.isVisible()
    tab(WatchTab.NOTES).columns.again.click()
    dialog().button(BUTTONS.Discard).click()
    settle()
    start_with("2024-03")
    assert watching.watch.baselines == [Baseline(date(2024, 1, 1), date(2024, 3, 31))]  # too short for limits
    link = tab(WatchTab.OVERVIEW).correct
    assert link.isVisible()
    link.click()
    assert dialog().windowTitle() == "Correct the baseline"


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


def test_starting_asks_about_the_unsaved_study(prepared, window, dialog, watching):
    window.files.start_monitoring()
    assert dialog().text() == "Save this study first?"
    dialog().button(BUTTONS.Cancel).click()
    assert window.workspace.result and watching.study is None
