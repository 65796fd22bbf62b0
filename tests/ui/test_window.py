import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QPlainTextEdit, QScrollArea, QWidget

from medeval_gui.analyses.subgroups.analysis import SubgroupSettings
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports
from medeval_gui.ui.shell.fault_log import FaultLog
from medeval_gui.ui.shell.settings import Settings, load_settings
from medeval_gui.ui.widgets.controls import Line

ROOT = Path(__file__).parents[2]


def trigger(window, menu, text):
    (found,) = [each for each in window.menus.findChildren(QMenu) if menu in each.title()]
    next(action for action in found.actions() if action.text() == text).trigger()


def test_pointing_at_a_measure_lights_up_its_cells(qtbot, window, page):
    margin = page.matrix.margins["ppv"]
    qtbot.mouseMove(window.windowHandle(), margin.mapTo(window, margin.rect().center()))
    cells = page.matrix.cells
    assert [key for key, cell in cells.items() if not cell.faded] == ["tp", "fp"]
    assert [key for key, cell in cells.items() if cell.outlined] == ["tp"]
    qtbot.mouseMove(window.windowHandle(), window.rect().topLeft())
    assert not any(cell.faded or cell.outlined for cell in cells.values())


def test_level_method_format_and_more_measures(window, page, pick, settle):
    window.workspace.move_threshold(0.5)
    pick(page.intervals.level, "90%")
    pick(page.intervals.method, "Exact")
    trigger(window, "Number", "81.3%")
    rows = settle().intervals.rows
    window.page.intervals.more.click()
    assert rows["sensitivity"].line.reading == "85.7% (90% CI 47.9%, 99.3%)"  # statsmodels' Clopper-Pearson for 6 / 7
    assert rows["lr_positive"].isVisible() and rows["lr_positive"].line.value == "3.429"  # (6/7) / (2/8)


def test_the_table_is_copied_for_word_and_excel(window, page):
    window.workspace.move_threshold(0.5)
    page.intervals.copy.click()
    content = QApplication.clipboard().mimeData()
    assert content.text().splitlines()[1] == "Sensitivity\t0.86\t0.49\t0.97\t6\t7\tWilson"
    assert "<td>Sensitivity</td><td>0.86</td>" in content.html()


def test_switching_language_loses_nothing_and_leaves_no_english(window, page, settle, matrix, store):
    window.workspace.move_threshold(0.6)
    trigger(window, "語言", "繁體中文")
    assert settle().distribution.field.text() == "0.6" and matrix() == (5, 2, 1, 7)
    assert QCoreApplication.translate("QPlatformTheme", "Cancel").startswith("取消")
    assert load_settings(store).language == "zh-TW"
    parts = [part for kind in (QLabel, QAbstractButton, Line) for part in window.centralWidget().findChildren(kind)]
    texts = [part.text() for part in (*parts, *window.menus.findChildren(QAction))]
    words = {word for text in texts for word in re.findall("[A-Za-z]{4,}", text)}
    assert words == {
        "MedEval",
        "Youden",
        "Excel",
        "Word",
        "English",
        "Language",
        "invented",
        "fifteen",
        "patients",
    }


def test_the_report_is_of_the_threshold_on_screen_in_its_own_language(
    window, page, settle, tmp_path, pdf_pages, monkeypatch
):
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "報告.pdf")
    trigger(window, "Report", "繁體中文")
    window.workspace.move_threshold(0.6)
    window.bar.export.click()
    settle()
    assert "score≥0.6*" in pdf_pages(tmp_path / "報告.pdf")[0].replace(" ", "")
    assert window.bar.status.text() == "Saved 報告.pdf"


def test_a_failed_export_is_explained(window, page, tmp_path, message):
    window.files.exports.write_pdf(tmp_path / "gone" / "report.pdf")
    assert "does not exist" in message()


@pytest.mark.parametrize("language", ["en", "zh-TW"])
@pytest.mark.parametrize(("size", "may_scroll"), [((1366, 700), False), ((1280, 650), False), ((960, 480), True)])
def test_the_page_fits_small_and_scaled_screens(window, load, language, size, may_scroll):
    window.workspace.change_settings(language=language)
    window.resize(*size)
    page = load(CHEST_XRAY)
    assert window.size().toTuple() == size
    for area in page.findChildren(QScrollArea):
        assert not area.horizontalScrollBar().isVisible()
        assert may_scroll or not area.verticalScrollBar().isVisible()


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_no_page_is_cut_at_the_side_of_a_screen_scaled_to_200_percent(window, load, settle, language):
    window.workspace.change_settings(language=language)
    window.resize(960, 480)
    load(CHEST_XRAY)
    window.workspace.choose_score("age", adding=True)
    window.workspace.change_analysis(SubgroupSettings((Grouping("site"), Grouping("age"))))
    for name in filter(window.workspace.can_show, set(Page) - {Page.REPORT}):
        window.workspace.navigation.show_page(name)
        settle()
        cut = [area for area in window.pages[name].findChildren(QScrollArea) if area.horizontalScrollBar().isVisible()]
        assert (name, window.width(), cut) == (name, 960, [])


def test_work_for_a_page_that_is_gone_is_dropped(window, page, settle):
    release, delivered = threading.Event(), []
    window.workspace.jobs.start(page, "list", lambda _: release.wait(), delivered.append, delivered.append)
    window.workspace.change_settings(language="zh-TW")
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    release.set()
    assert settle() is not page and delivered == []


def test_a_dialog_about_the_old_table_closes_when_a_new_one_arrives(window, page, settle):
    window.files.open(CHEST_XRAY)
    trigger(window, "Edit", "&Filter rows…")
    assert QApplication.activeModalWidget()
    settle()
    assert len(window.workspace.table) == 1200 and not QApplication.activeModalWidget()


def test_what_a_drag_leaves_on_screen_is_what_a_whole_repaint_gives(window, load, settle):
    load(CHEST_XRAY)
    for threshold in (0.5, 0.02, 0.03, 0.97):
        window.workspace.move_threshold(threshold, dragging=True)
        settle()
    left = window.screen().grabWindow(window.winId()).toImage()
    for widget in window.findChildren(QWidget):
        widget.update()
    settle()
    assert left.size() == window.size() and left == window.screen().grabWindow(window.winId()).toImage()


def test_tab_reaches_every_control_and_each_has_a_name(qtbot, window, page):
    reached = []
    for _ in range(60):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.append(QApplication.focusWidget())
    data, views = page.data, (page.distribution.plot, page.roc.plot, page.matrix.margins["ppv"], page.intervals.level)
    wanted = (
        window.bar.export,
        data.columns.truth,
        data.columns.swap,
        data.columns.score,
        data.columns.rule,
        page.distribution.field,
        page.notices.why,
    )
    assert set(reached) >= {*views, *wanted}
    assert all(control.accessibleName() or control.text() for control in reached)


def test_a_fault_is_shown_and_logged_without_data(window, page, tmp_path, message, matrix):
    cell = "A123456789"
    with pytest.raises(ValueError, match=cell) as caught:
        float(cell)
    FaultLog(window, tmp_path / "logs" / "medeval.log").catch(caught.type, caught.value, caught.tb)
    logged = (tmp_path / "logs" / "medeval.log").read_text()
    assert "ValueError" in logged and "test_window.py" in logged and cell not in logged
    assert "error of its own" in message() and matrix() == (7, 0, 3, 5)


def test_settings_of_format_1_open_whole_and_nonsense_gives_way_to_defaults(write):
    def loaded(text):
        return load_settings(QSettings(str(write(text, f"{len(text)}.ini")), QSettings.Format.IniFormat))

    saved = "[General]\ndigits=3\nfolder=D:/data\nformat=1\nlanguage=zh-TW\npercent=true\nreport_language=en\n"
    assert loaded(saved) == Settings("zh-TW", "en", percent=True, digits=3, folder="D:/data")
    assert loaded("[General]\ndigits=many\nlanguage=xx\n") == Settings()


def test_the_program_opens_a_file_and_ends_cleanly_during_an_export(tmp_path):
    script = f"""
from pathlib import Path
from PySide6.QtCore import QTimer
from medeval_gui import cli
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window

def when_loaded():
    for window in app.topLevelWidgets():
        if isinstance(window, Window) and window.workspace.result:
            timer.stop()
            window.files.exports.write_pdf(Path({str(tmp_path / "report.pdf")!r}))
            window.close()

app = application()
timer = QTimer(interval=50)
timer.timeout.connect(when_loaded)
timer.start()
raise SystemExit(cli.main([{str(CHEST_XRAY)!r}]))
"""
    homes = {name: str(tmp_path) for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=os.environ | homes, timeout=120, check=False)
    assert run.returncode == 0 and (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_the_self_test_under_help_leaves_the_work_alone(qtbot, window, page, settle, matrix):
    trigger(window, "Help", "&Self-test…")
    qtbot.waitUntil(lambda: not window.workspace.jobs.current, timeout=600_000)  # it does every main action
    settle()
    assert "checks passed" in window.findChild(QPlainTextEdit).toPlainText() and matrix() == (7, 0, 3, 5)


def test_the_empty_window_loads_no_large_library_report_reader_or_step_dialog():
    late = "pandas", "pyarrow", "scipy", "pyqtgraph", "medeval_gui.analyses.catalogue", "medeval_gui.report.document"
    late += "medeval_gui.tables.read.assemble", "medeval_gui.ui.dialogs.step"
    code = f"import sys, medeval_gui.ui.shell.app; print([name for name in {late} if name in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.mark.parametrize("width", [960, 1200, 1366])
def test_the_welcome_page_needs_no_scrolling_sideways(window, settle, width):
    window.resize(width, 700)
    settle()
    assert not window.body.welcome.findChild(QScrollArea).horizontalScrollBar().maximum()
