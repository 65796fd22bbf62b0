"""A figure on screen against the same figure drawn afresh."""

import pytest
from PySide6.QtWidgets import QWidget

from medeval_gui.present.figures.figure import Axis, Figure
from medeval_gui.ui.plots.figure_view import FigureView


@pytest.mark.parametrize("first_heights", [(20,), (20, 60), (5, 40, 110)])
def test_an_axis_keeps_no_labels_from_a_smaller_size(window, qtbot, first_heights):
    axis, page = Axis("", 0, 1, [(0, "0.0"), (0.5, "0.5"), (1, "1.0")]), QWidget(window)
    page.resize(400, 300)
    page.show()

    def after(heights):
        view = FigureView()
        view.setParent(page)
        view.show_figure(Figure(axis, axis, (), (), ""))
        for height in heights:
            view.setFixedSize(400, height)
            view.show()
            qtbot.wait(20)
            picture = view.grab().toImage()
        view.hide()
        return picture

    assert after((*first_heights, 300)) == after((300,))
