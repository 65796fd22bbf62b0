"""Expected counts are counted in the fifteen invented patients.

Diseased: 0.38 0.53 0.64 0.77 0.83 0.89 0.95. Healthy: 0.06 0.13 0.19 0.27 0.33 0.44 0.57 0.71.
"""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from medeval_gui.present.figures import colours
from medeval_gui.present.figures.score_axis import Scale
from medeval_gui.results.threshold import Origin
from medeval_gui.study.examples import CHEST_XRAY

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def drag(qtbot, page):
    def drag(to, release=True):
        plot = page.distribution.plot
        start = plot.handle_rect().center().toPoint()
        end = QPoint(round(plot.pixel(to, 0).x()), start.y())
        qtbot.mousePress(plot.viewport(), LEFT, pos=start)
        qtbot.mouseMove(plot.viewport(), end)
        if release:
            qtbot.mouseRelease(plot.viewport(), LEFT, pos=end)

    return drag


@pytest.fixture
def type_threshold(qtbot, window):
    def type_threshold(text):
        window.body.focus_threshold()
        qtbot.keyClicks(window.page.distribution.field, text)
        qtbot.keyClick(window.page.distribution.field, Qt.Key.Key_Return)

    return type_threshold


def test_it_starts_at_youdens_best_and_says_so(page, matrix):
    assert (page.distribution.field.text(), matrix()) == ("0.38", (7, 0, 3, 5))
    assert "chosen on these data" in page.distribution.origin.text()
    assert "chosen on these data" in page.notices.text.text()


def test_all_four_views_follow_a_drag_before_the_button_is_released(qtbot, page, drag, matrix):
    drag(0.5, release=False)
    assert matrix() == (6, 1, 2, 6)
    assert page.matrix.margins["specificity"].line.fraction == "6 / 8"
    assert page.intervals.rows["sensitivity"].line.reading == "0.86 (95% CI 0.49, 0.97)"  # Wilson, as in statsmodels
    point = page.roc.plot.figure.moving[-1]
    assert (point.x, point.y) == ([2 / 8], [6 / 7])
    assert page.intervals.formula.text().endswith("= 0.86 × 0.47 + 0.75 × 0.53 ≈ 0.80")
    qtbot.mouseRelease(page.distribution.plot.viewport(), LEFT)


def test_a_drag_reaches_everyone_and_no_one(drag, matrix):
    drag(-0.2)
    assert matrix() == (7, 0, 8, 0)
    drag(1.2)
    assert matrix() == (0, 7, 0, 8)


def test_a_click_moves_the_line_and_the_handles_arrows_step(qtbot, page, matrix):
    plot = page.distribution.plot
    qtbot.mouseClick(plot.viewport(), LEFT, pos=plot.handle_rect().center().toPoint())
    assert page.distribution.field.text() == "0.38"  # taking hold does not move it
    qtbot.mouseClick(plot.viewport(), LEFT, pos=plot.pixel(0.6, 1).toPoint())
    assert matrix() == (5, 2, 1, 7)
    qtbot.mouseClick(plot.viewport(), LEFT, pos=plot.handle_rect().topLeft().toPoint() + QPoint(10, 12))
    assert (page.distribution.field.text(), matrix()) == ("0.57", (5, 2, 2, 6))


def test_keys_go_to_observed_scores_and_past_the_ends(qtbot, page, matrix):
    seen = []
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Left, Qt.Key.Key_End, Qt.Key.Key_Right):
        qtbot.keyClick(QApplication.focusWidget(), key)
        seen.append(page.distribution.field.text())
    assert seen == ["0.4", "0.5", "0.4", "1", "1"] and matrix() == (0, 7, 0, 8)


def test_dragging_the_roc_point_moves_the_threshold(qtbot, page, matrix):
    plot = page.roc.plot
    qtbot.mousePress(plot.viewport(), LEFT, pos=plot.pixel(3 / 8, 1).toPoint())
    qtbot.mouseMove(plot.viewport(), plot.pixel(1 / 8, 5 / 7).toPoint())
    assert (page.distribution.field.text(), matrix()) == ("0.6", (5, 2, 1, 7))
    qtbot.mouseRelease(plot.viewport(), LEFT)


def test_typing_and_the_rule(window, page, type_threshold, matrix, pick):
    type_threshold("0.38")
    assert window.workspace.result.threshold.origin is Origin.FOUND  # it is Youden's best
    type_threshold("53%")
    assert window.workspace.result.threshold.origin is Origin.GIVEN
    assert (page.distribution.field.text(), matrix()) == ("0.53", (6, 1, 2, 6))
    type_threshold("high")
    assert page.distribution.field.property("wrong") and matrix() == (6, 1, 2, 6)
    pick(page.data.columns.rule, "score > threshold")
    assert matrix() == (5, 2, 2, 6)
    page.distribution.youden.trigger()
    assert (page.distribution.field.text(), matrix()) == ("0.33", (7, 0, 3, 5))


@pytest.mark.parametrize("scale", Scale)
def test_the_printed_threshold_reproduces_the_table_on_any_axis_and_zoom(qtbot, window, load, matrix, scale):
    page = load(CHEST_XRAY)
    rows = [line.split(",")[-2:] for line in CHEST_XRAY.read_text().split()[1:]]
    plot = page.distribution.plot
    window.workspace.change_view(scale=scale)
    for share in (0.13, 0.41, 0.77):
        qtbot.mouseClick(plot.viewport(), LEFT, pos=QPoint(int(plot.area.left() + share * plot.area.width()), 120))
        called = [truth for truth, score in rows if score and float(score) >= float(page.distribution.field.text())]
        assert matrix()[::2] == (called.count("yes"), called.count("no"))
        qtbot.keyClick(plot, Qt.Key.Key_Plus)
    assert window.workspace.view.zoom
    qtbot.keyClick(plot, Qt.Key.Key_0)
    assert window.workspace.view.zoom is None


def test_the_plots_are_really_drawn_and_redrawn(page, drag):
    def colour(plot, x, y):
        return plot.viewport().grab().toImage().pixelColor(plot.pixel(x, y).toPoint()).name()

    scores = page.distribution.plot
    assert (colour(scores, 0.53, 1), colour(scores, 0.57, -1)) == (colours.DISEASED, colours.HEALTHY_PALE)
    drag(0.6)
    assert (colour(scores, 0.53, 1), colour(scores, 0.57, -1)) == (colours.DISEASED_PALE, colours.HEALTHY)
    assert (colour(page.roc.plot, 0.8, 0.3), colour(page.roc.plot, 1 / 8, 5 / 7)) == (colours.ACCENT_PALE, colours.INK)
