"""The Threshold and Prevalence pages, and patients. Counts are counted in the fifteen invented patients."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QLineEdit, QMessageBox

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS
from medeval_gui.ui.dialogs.design import describe_design
from medeval_gui.ui.pages.catalogue import Page

LEFT = Qt.MouseButton.LeftButton


def open_dialog(window):
    return next(each for each in window.findChildren(QDialog) if each.isVisible())


def test_a_rule_finds_the_threshold_and_the_window_agrees_with_the_command_line(page, turn_to, pick, enter, matrix):
    search = turn_to(Page.THRESHOLD).search
    pick(search.search, "Specificity at least")
    enter(search.value, "85%")
    assert (search.field.text(), matrix()) == ("0.6", (5, 2, 1, 7)) and not search.declared.isEnabled()
    (model,) = api.evaluate(FIFTEEN_PATIENTS, truth="truth", score="score", choose="specificity=0.85")["models"]
    assert f"0.71 (95% CI {model['at_target']['sensitivity']['lower']:.2f}, " in search.account.text()
    enter(search.value, "85")
    assert search.value.property("wrong") and matrix() == (5, 2, 1, 7)


def test_the_curves_and_the_table_move_the_threshold(qtbot, page, turn_to, matrix):
    shown = turn_to(Page.THRESHOLD)
    qtbot.mouseClick(shown.plot.viewport(), LEFT, pos=shown.plot.pixel(0.5, 0.5).toPoint())
    assert matrix() == (6, 1, 2, 6) and not shown.search.account.isVisible()
    row = shown.table.model().index(9, 0)
    qtbot.mouseClick(shown.table.viewport(), LEFT, pos=shown.table.visualRect(row).center())
    assert (row.data(), matrix()) == ("0.6", (5, 2, 1, 7))


def test_a_declared_threshold_is_locked_until_the_claim_is_withdrawn(qtbot, window, page, enter, pick, matrix):
    panel = page.distribution
    assert not panel.declared.isVisible()

    def declare():
        panel.declared.click()
        enter(open_dialog(window).findChild(QLineEdit), "Protocol 2")
        assert not window.workspace.result.exploratory and panel.origin.text() == "Fixed beforehand: Protocol 2"

    enter(panel.field, "0.5")
    declare()
    qtbot.keyClick(panel.plot, Qt.Key.Key_End)
    assert matrix() == (6, 1, 2, 6) and panel.field.isReadOnly()
    open_dialog(window).reject()
    qtbot.keyClick(panel.field, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert not any(each.isVisible() for each in window.findChildren(QDialog))
    qtbot.keyClick(panel.field, Qt.Key.Key_7)
    box = open_dialog(window)
    assert "The threshold is locked" in box.text() and panel.field.text() == "0.5"
    next(each for each in box.buttons() if box.buttonRole(each) == QMessageBox.ButtonRole.AcceptRole).click()
    assert window.workspace.result.exploratory
    declare()
    pick(page.data.columns.rule, "score > threshold")
    assert window.workspace.result.exploratory
    qtbot.keyClick(panel.plot, Qt.Key.Key_End)
    assert matrix() == (0, 7, 0, 8) and not panel.declared.isVisible()


def test_goals_are_judged_live_and_their_thresholds_shaded(window, page, turn_to, enter):
    goals = turn_to(Page.THRESHOLD).goals
    enter(goals.fields["sensitivity"], "0.4")  # Wilson's lower limit is 0.49 for 6 of 7, and 0.36 for 5 of 7
    enter(goals.fields["specificity"], "0.25")  # 0.31 for 5 of 8, and 0.22 for 4 of 8
    assert "exploratory threshold" in goals.verdicts.text() and "0.38 – 0.5" in goals.verdicts.text()
    window.workspace.move_threshold(0.6)
    plot = turn_to(Page.EVALUATE).distribution.plot
    assert page.notices.text.text() == "Goal not proven: Sensitivity."
    picture = plot.viewport().grab().toImage()
    assert [picture.pixelColor(plot.pixel(x, 0.4).toPoint()).name() for x in (0.45, 0.55)] == ["#d8efd3", "#ffffff"]


def test_a_prevalence_gives_predictive_values_and_a_thousand_patients(window, page, turn_to, enter):
    window.workspace.move_threshold(0.5)
    shown = turn_to(Page.PREVALENCE)
    enter(shown.prevalence, "10%")
    assert "PPV 0.28" in shown.values.text()  # 0.1 × 6/7 against 0.9 × 2/8
    assert shown.people.accessibleDescription() == "Found: 86, Missed: 14, Falsely alarmed: 225, Cleared: 675"
    enter(shown.prevalence, "10")
    assert shown.prevalence.property("wrong") and window.workspace.finding.prevalence == 0.1


def test_repeated_ids_are_pointed_out_and_one_click_widens_the_intervals(window, load, write, settle, pick, matrix):
    lines = FIFTEEN_PATIENTS.read_text().splitlines()
    page = load(write("\n".join([lines[0], *lines[1:] * 3])))
    window.workspace.move_threshold(0.5)
    before = page.intervals.rows["sensitivity"].line.estimate
    page.notices.use_ids.click()
    after = settle().intervals.rows["sensitivity"].line.estimate
    assert after.value == before.value and after.lower < before.lower - 0.15 and "15 patients" in page.data.rows.text()
    pick(page.data.columns.one_row, "The first row, with its own truth")
    assert matrix() == (6, 1, 2, 6)


def test_the_bootstrap_runs_in_the_background_and_can_be_cancelled(window, load, settle, tmp_path, pdf_pages):
    page = load(CHEST_XRAY)
    page.intervals.auc_method.activated.emit(2)
    assert "not yet resampled" in page.roc.auc.text() and window.bar.cancel.isVisible()
    window.bar.cancel.click()
    assert "not yet resampled" in settle().roc.auc.text()
    window.files.exports.write_pdf(tmp_path / "report.pdf")  # a report never goes out unfinished
    settle()
    page.intervals.band.click()
    reading = settle().roc.auc.text().removeprefix("AUC ")
    assert (
        "95% CI" in reading
        and reading in pdf_pages(tmp_path / "report.pdf")[0]
        and len(page.roc.plot.figure.still) == 4
    )


def test_a_comparator_changes_the_words_and_removes_predictive_values(window, page, settle):
    describe_design(window, window.workspace)
    open_dialog(window).findChildren(QCheckBox)[1].click()
    open_dialog(window).accept()
    QApplication.processEvents()
    page = settle()
    assert page.intervals.rows["sensitivity"].line.name == "Positive % agreement"
    assert not any(
        part.isVisible()
        for part in (page.intervals.rows["ppv"], page.matrix.margins["npv"], window.body.strip.buttons[Page.PREVALENCE])
    )
