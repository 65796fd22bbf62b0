"""From the notice of biased verification to corrected results. Counts are those of the table that is written here."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox

from medeval_gui.ui.dialogs.design import describe_design
from medeval_gui.ui.dialogs.sampling import SamplingDialog
from medeval_gui.ui.pages.catalogue import Page


@pytest.fixture
def partly_verified(tmp_path, load, enter):
    """All 100 from 0.6 up are verified, 60 of them diseased; and every tenth of the 900 below, 2 of them diseased."""
    high = [f"{0.6 + at / 400:.4f},{at % 5 < 3:d},1" for at in range(100)]
    low = [f"{0.6 - (at + 1) / 2000:.4f},{f'{at in (9, 309):d},10' if at % 10 == 9 else ','}" for at in range(900)]
    (tmp_path / "t.csv").write_text("\n".join(["score,disease,weight", *high, *low]))
    page = load(tmp_path / "t.csv")
    enter(page.distribution.field, "0.6")
    return page


def shown(page):
    return [(cell.count, cell.reviewed) for cell in page.matrix.cells.values()]


def test_the_notice_leads_to_the_correction(qtbot, window, partly_verified, dialog, accept, words):
    page = partly_verified
    page.notices.correct.click()
    form = dialog().findChild(SamplingDialog)
    assert form.edges[0].text() == "0.6" and "score: <0.6" in words(form.view)
    accept()
    assert shown(page) == [(60, 60), (20, 2), (40, 40), (880, 88)]
    assert page.intervals.rows["sensitivity"].line.value == "0.75" and not page.intervals.method.isEnabled()
    assert page.data.rows.text() == "190 reviewed rows stand for 1,000" and not page.notices.correct.isVisible()
    qtbot.keyClick(page.distribution.plot, Qt.Key.Key_Home)
    assert shown(page) == [(80, 62), (0, 0), (920, 128), (0, 0)]
    for each in (each for each in Page if window.workspace.can_show(each)):
        window.workspace.navigation.show_page(each)
    window.workspace.undo()
    window.workspace.undo()
    assert shown(page) == [(60, None), (2, None), (40, None), (88, None)] and page.intervals.method.isEnabled()


def test_a_column_of_weights_and_back(partly_verified, dialog, accept):
    page = partly_verified
    page.notices.correct.click()
    dialog().findChild(SamplingDialog).by_weight.click()
    accept()
    assert shown(page)[1] == (20, 2)
    page.data.sampling.click()
    dialog().findChild(SamplingDialog).plain.click()
    accept()
    assert shown(page)[1] == (2, None)


def test_edges_that_cannot_be_read_change_nothing(qtbot, window, partly_verified, dialog, words):
    partly_verified.notices.correct.click()
    form = dialog().findChild(SamplingDialog)
    qtbot.keyClicks(form.edges[0], "x")
    form.ok.click()
    assert window.workspace.recipe.sampling is None and form.dialog.isVisible() and "0.6x" in words(form.view)


def test_a_harmful_answer_under_design_is_the_first_notice(window, page, dialog, pick, accept):
    describe_design(window, window.workspace)
    asked = {each.accessibleName(): each for each in dialog().findChildren(QComboBox)}
    pick(asked["Did those who decided the truth see the AI's result?"], "Yes")
    accept()
    assert page.notices.text.text().startswith("Those who decided the truth saw the model's result")


def test_the_one_edge_of_the_strata_becomes_the_threshold_unless_one_was_chosen(
    window, partly_verified, dialog, accept, settle
):
    window.workspace.undo()
    settle()
    assert window.workspace.result.threshold.value != 0.6
    partly_verified.notices.correct.click()
    assert dialog().findChild(SamplingDialog).at_edge.isVisible()
    accept()
    assert window.workspace.result.threshold.value == 0.6
    partly_verified.data.sampling.click()
    assert not dialog().findChild(SamplingDialog).at_edge.isVisible()


def test_the_dialog_warns_of_a_weight_without_a_truth(tmp_path, window, load, dialog, words):
    rows = [f"{at / 100},{'' if at == 7 else at % 2},{1 + at % 3}" for at in range(100)]
    (tmp_path / "t.csv").write_text("\n".join(["score,disease,weight", *rows]))
    load(tmp_path / "t.csv")
    form = SamplingDialog(window, window.workspace)
    form.by_weight.click()
    assert "Cases that have a weight but no truth: 1." in words(form.view)
    dialog().reject()
