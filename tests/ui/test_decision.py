"""The answer, the comparator and two thresholds, in the window."""

import zipfile

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.study.report_settings import FigureStyle, ReportKind
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.examples import TWO_PRODUCTS


@pytest.fixture
def products(window, settle):
    window.files.open_example(TWO_PRODUCTS)
    settle()
    return window.workspace


@pytest.fixture
def zones(load, turn_to, settle):
    load(CHEST_XRAY)
    page = turn_to(Page.ZONES)
    page.add.click()
    settle()
    return page


def drag(qtbot, plot, bound, pixels):
    start = plot.handle_of(bound).center().toPoint()
    qtbot.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=start)
    for step in (0.5, 1):
        qtbot.mouseMove(plot.viewport(), start + QPoint(round(pixels * step), 0))
    qtbot.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=start + QPoint(pixels, 0))


def thresholds(workspace):
    return [bound.threshold.value for bound in workspace.zones.bounds.values()]


def test_the_answer_follows_the_goals_the_prevalence_and_the_conclusion(products, turn_to, enter, words):
    page = turn_to(Page.ANSWER)
    assert "that of the hospital was not stated" in words(page.view)
    enter(page.goals.fields["specificity"], "0.5")
    enter(page.prevalence, "2%")
    page.conclusion.setPlainText("<b>Pilot</b> A.")
    specificity = products.evaluation.models[0].measures["specificity"].value
    shown = words(page.view)
    assert all(
        text in shown
        for text in ("All met", "Against radiologist", "<b>Pilot</b> A.", f"{980 * (1 - specificity):.0f}")
    )


def test_copying_follows_the_reports_language_and_labels(products, window, turn_to, dialog, accept, settle, words):
    page = turn_to(Page.ANSWER)
    page.labels.click()
    edits = {edit.accessibleName(): edit for edit in dialog().findChildren(QLineEdit)}
    edits["product_A: 繁體中文"].setText("甲產品")
    edits["product_A: English"].setText("Product A")
    accept()
    products.change_settings(report_language="zh-TW")
    page.copy.click()
    assert "Product A" in words(page.view)
    copied = QGuiApplication.clipboard().mimeData()
    assert "甲產品" in copied.text() and "<th>每千人誤報數</th>" in copied.html()
    next(each for each in window.menus.findChildren(QAction) if each.shortcut().toString() == "Ctrl+Shift+C").trigger()
    assert "敏感度" in QGuiApplication.clipboard().text() and "甲產品" in QGuiApplication.clipboard().text()


def test_a_click_on_a_disagreement_lists_those_cases(products, window, turn_to, settle, pick):
    page = turn_to(Page.BESIDE)
    table = next(each for each in page.view.findChildren(QLabel) if "href" in each.text())
    count = int(table.text().split("href='missed-alone 1'")[1].split(">")[1].split()[0])
    table.linkActivated.emit("missed-alone 1")
    settle()
    assert (products.navigation.page, products.shown) == (Page.CASES, 1)
    assert len(window.pages[Page.CASES].table.cases.rows) == count > 0
    products.show_model(2)  # the comparator has no such list
    settle()
    assert window.pages[Page.CASES].group.currentText() == "All rows"
    pick(turn_to(Page.BESIDE).comparator, "Each other")
    assert products.finding.comparator is None and page.offers[0].text() == "radiologist"


def test_each_handle_moves_its_own_threshold_and_stops_at_the_other(zones, window, qtbot):
    workspace, main = window.workspace, window.workspace.result.threshold
    out, into = thresholds(workspace)
    drag(qtbot, zones.plot, "rule_in", 40)
    assert thresholds(workspace)[0] == out and thresholds(workspace)[1] > into
    drag(qtbot, zones.plot, "rule_out", 900)
    assert len(set(thresholds(workspace))) == 1 and workspace.result.threshold == main
    assert f"{workspace.zones.zones['rule_out'].diseased} would be ruled out" in " ".join(
        each.accessibleName() for each in zones.view.findChildren(QWidget)
    )
    handles = [zones.plot.handle_of(bound) for bound in workspace.zones.bounds]
    assert handles[0].intersected(handles[1]).width() <= 2
    workspace.undo()
    assert thresholds(workspace)[0] == out


def test_the_keys_reach_both_thresholds(zones, window, qtbot):
    out, into = thresholds(window.workspace)
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Space, Qt.Key.Key_Right):
        qtbot.keyClick(zones.plot, key)
    now = thresholds(window.workspace)
    assert now[0] < out and now[1] > into


def test_a_bound_is_found_typed_declared_and_then_locked(zones, window, enter, dialog, accept, answer):
    workspace, panel = window.workspace, zones.bounds["rule_out"]
    enter(panel.required, "0.9")
    assert workspace.zones.bounds["rule_out"].measures["sensitivity"].value >= 0.9
    enter(zones.bounds["rule_in"].field, "0.9")
    enter(panel.field, "0.99")  # beyond the other
    assert panel.field.property("wrong") and workspace.zones.bounds["rule_out"].aim
    enter(panel.field, "0.05")
    panel.declared.click()
    dialog().findChild(QLineEdit).setText("protocol")
    accept()
    assert not workspace.zones.bounds["rule_out"].exploratory and workspace.result.exploratory
    workspace.move_threshold(0.07, "rule_out")
    answer("Withdraw and unlock")
    assert (workspace.zones.bounds["rule_out"].threshold.origin, thresholds(workspace)[0]) == (Origin.GIVEN, 0.05)


def test_a_reversed_rule_or_a_reader_says_why_there_are_no_zones(products, turn_to, words, settle):
    page = turn_to(Page.ZONES)
    products.show_model(2)
    assert "yes-or-no call" in words(page) and not page.add.isVisible()
    products.show_model(0)
    page.add.click()
    page.for_all.click()
    assert [bool(model.zones) for model in products.finding.models] == [True, True, False]
    for bound, value in (("rule_out", 0.1), ("rule_in", 0.9)):
        products.move_threshold(value, bound)
    products.change_model(rule=Rule.LE)
    assert "lies beyond its rule-in threshold" in words(page) and page.add.isVisible()


def test_the_kind_of_report_the_figures_style_and_word(
    products, window, turn_to, pick, enter, dialog, settle, tmp_path
):
    page = turn_to(Page.REPORT)
    short = len(page.preview.pages.pictures)
    pick(page.kind, "Full")
    assert products.study.report.kind is ReportKind.FULL and page.sections["stard"].isChecked() and short <= 6
    page.figures.click()
    figures = dialog().findChild(FigureDialog)
    figures.journal.click()
    enter(figures.width_in_mm, "85")
    enter(figures.font_size, "80")
    assert products.study.report.figures == FigureStyle(True, 85, None)
    dialog().close()
    window.files.exports.write_word(tmp_path / "a.docx")
    settle()
    assert "STARD" in zipfile.ZipFile(tmp_path / "a.docx").read("word/document.xml").decode()


def test_a_refused_goal_stays_in_sight_when_the_focus_leaves(products, turn_to, qtbot, settle):
    page = turn_to(Page.ANSWER)
    page.prevalence.setFocus()
    qtbot.keyClicks(page.prevalence, "3")
    qtbot.keyClick(page.prevalence, Qt.Key.Key_Tab)
    settle()
    assert (page.prevalence.text(), page.prevalence.property("wrong"), products.finding.prevalence) == ("3", True, None)
    assert "%" in page.prevalence.toolTip()


def test_rules_for_all_models_spare_a_declared_threshold(products, turn_to):
    page, declared = turn_to(Page.ZONES), Threshold(0.01, Origin.DECLARED, "leaflet")
    page.add.click()
    products.set_threshold(declared, "rule_out")
    products.show_model(1)
    page.add.click()
    assert not page.for_all.isVisible() and products.finding.models[0].zones.rule_out == declared


def test_a_click_on_the_handle_of_a_threshold_out_of_view_moves_nothing(zones, window, qtbot):
    before = thresholds(window.workspace)
    zones.plot.zoom(8)
    drag(qtbot, zones.plot, "rule_in", 0)
    assert thresholds(window.workspace) == before
