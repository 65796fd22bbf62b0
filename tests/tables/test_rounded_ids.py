"""Long ids. Each table is made with 40 patients of one row, whose ids differ only in their last digits."""

import pytest

from medeval_gui import api
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.steps.matching import bare_ids

OPTIONS = {"truth": "y", "score": "s", "threshold": 0.5, "patient": "id", "per_patient": "highest"}
IDS = range(2024010100000000, 2024010100000040)


def rows(ids):
    return [["id", "y", "s"], *([each, place % 2, place / 40] for place, each in enumerate(ids))]


def as_csv(ids):
    return "".join(",".join(map(str, row)) + "\n" for row in rows(ids))


def cases(path):
    return sum(api.evaluate(path, **OPTIONS)["models"][0]["counts"].values())


def test_a_workbook_keeps_the_sixteenth_digit(workbook):
    assert cases(workbook({"Sheet1": rows(IDS)})) == 40


@pytest.mark.parametrize(
    "saved", [lambda each: each // 10 * 10, lambda each: f"{each:.5E}", lambda each: f"{each // 10 * 1000:.15g}"]
)
def test_patients_whom_excel_has_merged_are_refused(write, saved):
    with pytest.raises(api.InputError) as refusal:
        cases(write(as_csv(map(saved, IDS))))
    assert refusal.value.code == "ids_rounded"


@pytest.mark.parametrize(
    "saved", [lambda each: each // 10 * 10, lambda each: f'"{each // 10 * 1000:,}"', lambda each: f"{each * 10:.15g}"]
)
def test_a_whole_id_among_them_does_not_hide_it(write, saved):
    with pytest.raises(api.InputError, match="Excel has rounded"):
        cases(write(as_csv([3024010100000001, *map(saved, range(IDS.start, IDS.start + 70))])))


def test_a_workbook_that_cannot_keep_the_digits_is_refused(workbook):
    with pytest.raises(api.InputError, match="Excel has rounded"):
        cases(workbook({"Sheet1": rows([IDS[1], *(each + 75 * 10**14 for each in IDS)])}))


def test_whole_ids_may_repeat_though_a_tenth_end_in_zero(write):
    assert cases(write(as_csv([*IDS, *IDS]))) == 40


def test_rounded_ids_that_still_differ_are_taken(write):
    assert cases(write(as_csv(f"{10**14 + place * 10**10:.5E}" for place in range(40)))) == 40
    assert cases(write(as_csv(each * 10 for each in IDS))) == 40


TWELVE_DIGITS = range(202967930600, 202967930640)


@pytest.mark.parametrize("mark", [",", " ", "\u00a0", ".", "'"])
def test_thousands_separators_do_not_part_a_patient(write, mark):
    grouped = (f'"{each:,}"'.replace(",", mark) for each in TWELVE_DIGITS)
    assert cases(write(as_csv([*TWELVE_DIGITS, *grouped]))) == 40


def test_a_site_and_its_patient_are_no_thousands(write):
    assert cases(write(as_csv([*range(1101, 1121), *(f"1.{each}" for each in range(101, 121))]))) == 40


def test_thousands_separators_do_not_hide_a_returning_patient():
    assert bare_ids(as_cells(["1,221", "01221", "1221.0", "1,221.00", "12,21"])).tolist() == ["1221"] * 4 + ["12,21"]


@pytest.mark.parametrize(
    ("damaged", "code"),
    [(["2.02968E+11"], "ids_rounded"), ([202968000000] * 40, "ids_rounded"), (["########"] * 2, "ids_hidden")],
)
def test_damaged_ids_among_whole_ones_that_repeat_are_refused(write, damaged, code):
    with pytest.raises(api.InputError) as refusal:
        cases(write(as_csv([*TWELVE_DIGITS, *TWELVE_DIGITS, *damaged])))
    assert refusal.value.code == code


def test_a_numbering_may_start_at_a_round_number(write):
    assert cases(write(as_csv([*range(10**11, 10**11 + 40)] * 12))) == 40


def test_rounded_ids_are_refused_with_a_decimal_comma_too(write):
    with pytest.raises(api.InputError, match="Excel has rounded"):
        cases(write(as_csv(f'"{each * 10:.15g}"'.replace(".", ",") for each in IDS)))
