import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from medeval_gui.present.words.numbers import NumberStyle, exact_text, level_text
from medeval_gui.tables.cells.numbers import typed_number


@pytest.mark.parametrize(
    ("value", "plain", "percent"),
    [
        (0.8, "0.80", "80%"),
        (0.125, "0.13", "13%"),
        (0.998, "0.998", "99.8%"),
        (0.0004, "0.0004", "0.04%"),
        (1.0, "1.00", "100%"),
        (0.0, "0.00", "0%"),
    ],
)
def test_only_one_prints_as_one_and_only_zero_as_zero(value, plain, percent):
    assert (NumberStyle().proportion(value), NumberStyle(percent=True).proportion(value)) == (plain, percent)


def test_ratios_and_levels():
    values = (0.0, 0.0615, 0.44, 4.6667, 33.906, 294.57, math.inf)
    assert [NumberStyle().ratio(value) for value in values] == ["0", "0.062", "0.44", "4.67", "33.9", "295", "∞"]
    assert [level_text(level) for level in (0.9, 0.95, 0.975)] == ["90%", "95%", "97.5%"]


@given(st.floats(-1e100, 1e100))
def test_a_printed_threshold_reads_back_as_the_same_number(value):
    assert typed_number(exact_text(value)) == value
