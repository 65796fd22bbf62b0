"""SPSS, Stata and SAS files. The expected cells are the values that each test hands to pandas or pyreadstat to write.

`four.sas7bdat` is FOUR as a Stata file, converted by the `readstat` program 1.1.8.
"""

import struct
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.read.stored_numbers import as_typed
from tests.tables.reading import cells, refusal

FOUR = pd.DataFrame(
    {"name": ["王小明", "陳大文", "Ann", "Bo"], "truth": [1, 1, 0, 0], "score": np.float32([0.7, 0.143, 0.9, np.nan])}
)
TYPED = {"name": ["王小明", "陳大文", "Ann", "Bo"], "truth": ["1", "1", "0", "0"], "score": ["0.7", "0.143", "0.9", ""]}
WRITERS = {
    "dta": lambda frame, path: frame.to_stata(path, version=118, write_index=False),
    "long texts": lambda frame, path: frame.to_stata(path, version=118, write_index=False, convert_strl=["name"]),
    "xpt 5": lambda frame, path: pyreadstat.write_xport(frame, path, file_format_version=5),
    "xpt 8": lambda frame, path: pyreadstat.write_xport(frame, path, file_format_version=8),
    "sav": pyreadstat.write_sav,
    "sas7bdat": lambda _, path: path.write_bytes(Path(__file__).with_name("four.sas7bdat").read_bytes()),
}
OWN = b"\xfa\x40"
"""The first character that a hospital can define in Big5. Windows reads it as U+E000."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data"  # no extension tells the format


def as_big5(text):
    """Return the text that a writer of Latin-1 stores as these letters in Big5, with OWN for `?`."""
    return text.encode("cp950").replace(b"?", OWN).decode("latin-1")


@pytest.mark.parametrize("kind", WRITERS)
def test_cells_are_as_they_were_typed_and_cases_count_from_one(path, kind):
    WRITERS[kind](FOUR, path)
    table = read_table(path)
    assert (cells(table), table.row_numbers.tolist()) == (TYPED, [1, 2, 3, 4])


@pytest.mark.parametrize("kind", ["dta", "xpt 5", "sas7bdat"])
def test_a_score_of_four_bytes_meets_a_threshold_of_its_own_value(path, kind, medeval):
    WRITERS[kind](FOUR, path)  # 0.7 is stored as 0.699999988
    _, result, _ = medeval("evaluate", path, "--truth", "truth", "--score", "score", "--threshold", 0.7, "--json", "-")
    assert result["models"][0]["counts"] == {"tp": 1, "fn": 1, "fp": 1, "tn": 0}


@pytest.mark.parametrize("kind", ["dta", "xpt 8", "sav"])
def test_numbers_of_eight_bytes_keep_their_digits(path, kind):
    WRITERS[kind](pd.DataFrame({"id": [1234567890123456.0, 1234567890123457.0], "score": [0.699999988, 0.5]}), path)
    assert cells(read_table(path)) == {"id": ["1234567890123456", "1234567890123457"], "score": ["0.699999988", "0.5"]}


@pytest.mark.parametrize("width", [4, 5, 6, 7])
def test_numbers_that_sas_has_shortened_are_as_typed(width):
    """With `LENGTH score 4`, SAS keeps the first four bytes of the eight."""
    typed = [0.7, 0.143, -12.35, 0.00123, 99.99, 1234.0]
    stored = [struct.unpack(">d", struct.pack(">d", value)[:width].ljust(8, b"\0"))[0] for value in typed]
    assert stored != typed and as_typed(stored, single=False, width=width) == typed


def test_statas_labels_name_the_truth(path, medeval):
    WRITERS["dta"](FOUR.assign(truth=pd.Categorical(["陽性", "陽性", "陰性", "陰性"], ["陽性", "陰性"])), path)
    assert read_table(path).value_labels == {"truth": {"0": "陽性", "1": "陰性"}}  # code 0 is the diseased
    _, result, _ = medeval("evaluate", path, "--truth", "truth", "--score", "score", "--threshold", 0.5, "--json", "-")
    assert result["models"][0]["counts"] == {"tp": 1, "fn": 1, "fp": 1, "tn": 0}


@pytest.mark.parametrize(
    ("shown_as", "expected"), [("td", "2025-03-05"), ("tc", "2025-03-05 00:00:00"), ("tm", "2025-03")]
)
def test_statas_dates(path, shown_as, expected):
    frame = pd.DataFrame({"id": [1, 2], "day": pd.to_datetime(["2025-03-05", None])})
    frame.to_stata(path, write_index=False, convert_dates={"day": shown_as})
    assert cells(read_table(path))["day"] == [expected, ""]


def test_the_dates_of_sas(path):
    formats = dict(zip("abcde", ["DATE9.", "DATE11.", "YYMMDDS10.", "YYMMDDN8.", "MINGUO9."], strict=True))
    days = pd.DataFrame({name: [366.0] for name in formats})  # counted from 1960, a leap year
    pyreadstat.write_xport(days, path, variable_format=formats)
    assert cells(read_table(path)) == {name: ["1961-01-01"] for name in formats}


@pytest.mark.parametrize("version", [114, 117])
def test_an_old_stata_file_in_big5_with_a_hospitals_own_character(path, version):
    names = list(map(as_big5, ["王?明", "陳大文", "林美玲"]))
    pd.DataFrame({"name": names, "truth": [1, 0, 1]}).to_stata(path, version=version, write_index=False)
    assert cells(read_table(path)) == {"name": ["王\ue000明", "陳大文", "林美玲"], "truth": ["1", "0", "1"]}


def test_an_old_stata_file_in_another_encoding_is_asked_about(path):
    pd.DataFrame({"name": ["José", "René"], "truth": [1, 0]}).to_stata(path, version=114, write_index=False)
    assert refusal(path).code == "encoding_unknown"
    assert cells(read_table(path, encoding="cp1252"))["name"] == ["José", "René"]


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("王".encode("cp950") + OWN + "明".encode("cp950"), "王\ue000明"),
        ("王志恒".encode("cp950"), "王志恒"),  # 恒 is in Windows' Big5 only
        (b"A" + "王志恒".encode("cp950")[:-1], "A王志"),  # the field's width has cut it in two
    ],
)
def test_an_spss_file_in_big5_loses_no_more_than_one_letter(path, stored, name):
    pyreadstat.write_sav(pd.DataFrame({"name": ["XXXXXX", "Ann"], "score": [0.9, 0.2]}), path)
    as_utf_8, as_cp950 = struct.pack("<i", 65001), struct.pack("<i", 950)
    declared = path.read_bytes().replace(as_utf_8, as_cp950).replace(b"UTF-8", b"BIG-5")
    path.write_bytes(declared.replace(b"XXXXXX", stored))
    assert cells(read_table(path)) == {"name": [name, "Ann"], "score": ["0.9", "0.2"]}


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("dta", "stata_unreadable"),
        ("xpt 5", "sas_unreadable"),
        ("sas7bdat", "sas_unreadable"),
        ("sav", "spss_unreadable"),
    ],
)
def test_a_file_cut_short_is_refused_by_its_format(path, kind, code):
    WRITERS[kind](FOUR, path)
    path.write_bytes(path.read_bytes()[:-30])
    assert refusal(path).code == code


def test_a_second_data_set_is_not_read_as_more_rows(path):
    WRITERS["xpt 5"](FOUR, path)
    data = path.read_bytes()
    path.write_bytes(data + data[data.index(b"HEADER RECORD*******MEMBER") :])
    assert refusal(path).code == "sas_unreadable"
