import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medeval_gui.problems import Problem
from medeval_gui.tables.cells import many_numbers
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.numbers import DecimalMark, read_numbers, typed_number
from medeval_gui.tables.cells.one_number import written


def read(*texts, mark=None):
    return read_numbers(as_cells(list(texts)), "score", mark)


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["０．５", " 0.25　", "−1", "1e-3", ".5", "+2", "'3", '="4"'], [0.5, 0.25, -1, 0.001, 0.5, 2, 3, 4]),
        (["0,5", "1,234", "7"], [0.5, 1.234, 7]),
        (["0.5", "1,234", "7"], [0.5, 1234, 7]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["1.234,5", "2.000"], [1234.5, 2000]),
        (["0,5", "0.7"], [0.5, 0.7]),
        (["1 234", "1'234.5"], [1234, 1234.5]),
        (["87.3%", "5 ％", "0.5"], [0.873, 0.05, 0.5]),
        (["≤0.1", ">=5"], [0.1, 5]),
    ],
)
def test_numbers_as_people_type_them(texts, values):
    assert read(*texts).values.tolist() == values


def test_every_percentage_is_the_very_number_of_its_decimal():
    tenths = range(1001)
    assert read(*(f"{n / 10:.1f}%" for n in tenths)).values.tolist() == [float(f"{n / 1000:.3f}") for n in tenths]


def test_limits_rank_just_beyond_their_number_and_keep_their_text():
    found = read("<0.010", "0.01", "5000", "＞5000")
    low, at_low, at_high, high = found.values
    assert low < at_low and math.isclose(low, at_low) and high > at_high and math.isclose(high, at_high)
    assert found.limits == {low: "<0.010", high: ">5000"} and typed_number("<0.010") == low


def test_marks_for_missing_are_told_from_other_text():
    found = read("", "NA", "#N/A", "-", "inf", "未測", "haemolysed", "1_0", "0.5.1", "1e999", "10⁴", "1")
    assert np.isnan(found.values[:-1]).all() and found.text_rows.tolist() == [6, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        (["1,234", "567"], "decimal_mark_unclear"),
        (["0,5", "1.234"], "decimal_mark_unclear"),
        (["0,5", "0.5", "1,234"], "decimal_mark_unclear"),
        (["87.3%", "64.2"], "percent_mixed"),
    ],
)
def test_what_can_be_read_two_ways_is_not_guessed(texts, code):
    with pytest.raises(Problem, match=code):
        read(*texts)


def test_the_users_answer_settles_the_decimal_mark():
    assert [read("1,234", mark=mark).values[0] for mark in DecimalMark] == [1234, 1.234]


@given(st.lists(st.from_regex(r" ?-?[0-9]{0,19}\.?[0-9]{1,22}(e-?[0-9])?", fullmatch=True), min_size=1), st.booleans())
def test_plain_numbers_have_the_bits_that_python_gives(texts, with_a_gap):
    found = read(*texts, *[""] * with_a_gap).values[: len(texts)]
    assert found.tobytes() == np.array([float(text) for text in texts]).tobytes()


@given(st.text("019.-+_exn １", max_size=5))
def test_a_column_reads_no_number_that_a_single_cell_would_not(text):
    (value,) = read(text).values
    assert np.isnan(value) or value == typed_number(text) or abs(value) < 1e-300


@pytest.mark.parametrize(
    ("texts", "values", "unit"),
    [
        (["[0.95]", "[[1.e-05]]", "np.float32(0.4)", "array([0.5], dtype=float32)"], [0.95, 0.00001, 0.4, 0.5], ""),
        (["tensor([0.3], device='cuda:0')", "tensor(0.5, grad_fn=<SigmoidBackward0>)", "0.1"], [0.3, 0.5, 0.1], ""),
        (
            ["[0.05 0.95]", "[0.5, 0.5]", "tensor([[0.2, 0.8]])", "[9.9e-01 1.0e-02]", "[1. 0.]"],
            [0.95, 0.5, 0.8, 0.01, 0],
            "",
        ),
        (["12 ng/mL", "3.2ng/ml", "0"], [12, 3.2, 0], "ng/mL"),
        (["1,5 µg/L", "1,234 ug/L"], [1.5, 1.234], "µg/L"),
        (["5 10^3/uL", "6×10³/µL"], [5, 6], "10^3/uL"),
        (["45歲", "７０ 歲"], [45, 70], "歲"),
        (["1:160", "1：40", "1 : 1,280"], [160, 40, 1280], ""),
    ],
)
def test_numbers_as_programs_and_laboratories_write_them(texts, values, unit):
    found = read(*texts)
    assert (found.values.tolist(), found.unit) == (values, unit)


@pytest.mark.parametrize(
    ("texts", "text_rows"),
    [
        (["4A", "4B", "3"], [0, 1]),
        (["45M", "60F"], [0, 1]),
        (["1:30", "2:15"], [0, 1]),
        (["12 mg/L", "3", "4"], [0]),
        (["[0,95]", "[nan]", "(0.5)", "1"], [0, 2]),
    ],
)
def test_grades_codes_times_and_a_stray_unit_stay_text(texts, text_rows):
    assert read(*texts).text_rows.tolist() == text_rows


@pytest.mark.parametrize(
    "texts", [["2 cm", "15 mm"], ["12 ng/mL", "13 ng/mL", "3"], ["5 x10^3/uL", "6 x10^6/uL"], ["1:20", "1:40", "80"]]
)
def test_mixed_units_are_refused(texts):
    with pytest.raises(Problem, match="units_mixed"):
        read(*texts)


FRAMES = ["{}", "{}%", "{} %", "{} ng/mL", "{}mm", "{} 10^3/uL", "[{}]", "tensor({})", "[0.5 {}]", "<{}", "1:{}"]


@settings(max_examples=500)
@given(st.sampled_from(FRAMES), st.lists(st.text("0015..,,- e", max_size=7), max_size=8))
def test_a_whole_column_gives_what_its_cells_give_one_by_one(frame, insides):
    texts = [frame.format(inside) for inside in ("0.5", *insides)]
    found = many_numbers.ManyNumbers(as_cells(texts))
    for mark in DecimalMark:
        np.testing.assert_array_equal(found.values[mark], [written(text).values.get(mark, np.nan) for text in texts])


@pytest.mark.parametrize("frame", ["{},5", "{}.5%", "{},5 %", "{}.5 ng/mL", "tensor({}.5)", "[{}.5]"])
def test_a_long_column_is_not_read_cell_by_cell(monkeypatch, frame):
    singly = []
    monkeypatch.setattr(many_numbers, "written", lambda text: singly.append(text) or written(text))
    values = read(*map(frame.format, range(10_000))).values
    assert len(singly) < 500 and values[-1] == (99.995 if "%" in frame else 9999.5)
