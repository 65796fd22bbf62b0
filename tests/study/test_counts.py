"""A table of counts must give what the same cases give one to a row, which is the source of the expected results."""

import csv
import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from medeval_gui import api

CELLS = [
    (truth, rating, site, count + 3 * (site == "South"))
    for truth, counts in ((1, (1, 2, 6, 14)), (0, (21, 9, 4, 1)))
    for rating, count in enumerate(counts, 1)
    for site in ("North", "South")
]
CHOICES = {"truth": "truth", "score": "rating", "threshold": 3}


def text(head, rows):
    return head + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def counted(rows=CELLS, name="n"):
    return text(f"truth,rating,site,{name}", rows)


def one_each(rows=CELLS):
    return text("truth,rating,site", [row[:3] for row in rows for _ in range(row[3])])


def notices(result):
    return {each["code"]: each["message"] for each in result["notices"]}


@pytest.mark.parametrize(
    "further",
    [{"group": "site", "roc_band": True}, {"patient": "site"}, {"where": "site=South", "threshold": None}],
)
def test_counts_give_the_result_of_their_cases(write, further):
    rows = [*CELLS, (1, "", "South", 7), ("", 2, "South", 40), (0, 5, "East", 0)]
    result = api.evaluate(write(counted(rows)), **CHOICES | further, count="N")
    expected = api.evaluate(write(one_each(rows), "cases.csv"), **CHOICES | further)
    assert result["models"] == expected["models"] and result["choices"]["count"] == "n"
    cases = result["rows"]["cases"]
    assert cases | {"excluded": [each for each in cases["excluded"] if each["count"]]} == expected["rows"]
    assert "with 47 of" in notices(result)["rows_left_out"] and "count_column" not in notices(result)


def test_rows_without_cases_are_tallied_and_listed(write, medeval, tmp_path):
    rows = [(1, 4, "A", '"1,200"'), (1, 1, "A", 0), (0, 4, "A", ""), (0, 1, "A", "30.0"), ("Total", "", "", 1230)]
    words = ("--truth", "truth", "--score", "rating", "--threshold", 3, "--count", "n")
    _, result, _ = medeval("evaluate", write(counted(rows)), *words, "--json", "-", "--cases", tmp_path / "list.csv")
    assert tuple(result["models"][0]["counts"].values()) == (1200, 0, 0, 30)
    assert (result["rows"]["read"], result["rows"]["used"], result["rows"]["cases"]["read"]) == (5, 2, 1230)
    assert [each["reason"] for each in result["rows"]["excluded"]] == ["summary_row", "count_missing", "count_zero"]
    assert "1 of 3" in notices(result)["rows_left_out"]
    listed = list(csv.reader((tmp_path / "list.csv").read_text("utf-8-sig").splitlines()))
    assert listed[1] == ["2", "True positive", "1", "4", "1,200", "A"]
    assert [row[1] for row in listed[2:4]] == [f"Left out: The number of cases is {each}" for each in ("0", "missing")]


@pytest.mark.parametrize(
    ("count", "further", "code"),
    [
        *((count, {}, "count_not_whole") for count in ("2.5", "-1", "many", "<5", "12%")),
        ("1e30", {}, "count_too_large"),
        ("20000000", {}, "count_too_large"),
        (0, {"where": "site=East"}, "count_empty"),
        (1, {"count": "rating"}, "count_has_role"),
        (1, {"patient": "n"}, "count_has_role"),
        (1, {"patient": "site", "per_patient": "first"}, "options_conflict"),
    ],
)
def test_what_cannot_count_cases_is_refused(write, count, further, code):
    with pytest.raises(api.InputError) as caught:
        api.evaluate(write(counted([*CELLS, (1, 1, "East", count)])), **CHOICES | {"count": "n"} | further)
    assert caught.value.code == code and (code != "count_not_whole" or "row 18" in str(caught.value))


@pytest.mark.parametrize("name", ["count", "N", "Freq", "Number of patients", "人數", "例數 (n)", "計數 - 病歷號"])
def test_a_column_of_counts_is_noticed(write, name):
    assert name in notices(api.evaluate(write(counted(name=name)), **CHOICES))["count_column"]


@pytest.mark.parametrize("name", ["WBC count", "count", "N", "number", "weight", "frequency", "次數"])
@pytest.mark.parametrize("size", [12, 60, 400])
@pytest.mark.parametrize("graded", [True, False])
def test_a_list_of_patients_is_not_taken_for_counts(write, name, size, graded):
    random = np.random.default_rng(size)
    scores = random.integers(1, 6, size) if graded else random.random(size).round(2)
    columns = (random.integers(0, 2, size), scores, random.integers(20, 90, size), random.integers(0, 9, size))
    path = write(text(f"truth,rating,age,{name}", zip(*columns, strict=True)))
    assert "count_column" not in notices(api.evaluate(path, **CHOICES))


def test_the_weight_of_an_spss_file_is_noticed_by_any_name(tmp_path):
    frame, path = pd.DataFrame(CELLS, columns=["truth", "rating", "site", "w"]), tmp_path / "weighted.sav"
    frame.insert(0, "note", "twenty-one characters")
    pyreadstat.write_sav(frame, path, column_labels={"truth": "Biopsy"}, missing_ranges={"rating": [9]})
    assert "count_column" not in notices(api.evaluate(path, **CHOICES))
    data = bytearray(path.read_bytes())
    struct.pack_into("<i", data, 76, 7)  # the header's weight index: the note takes three records of 8 bytes
    path.write_bytes(data)
    assert "column w seems" in notices(api.evaluate(path, **CHOICES))["count_column"]
    assert api.evaluate(path, **CHOICES, count="w")["rows"]["cases"]["used"] == sum(row[3] for row in CELLS)


@pytest.mark.parametrize("count", ["n", None])
def test_a_study_keeps_its_counts_or_its_warning(write, tmp_path, count):
    result = api.evaluate(write(counted()), **CHOICES, count=count, save=tmp_path / "study.medeval")
    assert api.evaluate(tmp_path / "study.medeval") == result and ("count_column" in notices(result)) == (not count)


def test_new_data_may_have_counts_or_lack_them(write, tmp_path):
    def matrix(study, data, **answers):
        return api.evaluate(tmp_path / study, data=data, **answers)["models"][0]["counts"]

    cases, renamed = write(one_each(), "cases.csv"), write(counted(name="人數"), "new.csv")
    expected = api.evaluate(cases, **CHOICES, save=tmp_path / "cases.medeval")["models"][0]["counts"]
    api.evaluate(write(counted(CELLS[::2])), **CHOICES, count="n", save=tmp_path / "counts.medeval")
    assert matrix("cases.medeval", renamed, count="人數") == expected
    assert matrix("counts.medeval", renamed, rename="n=人數") == expected
    assert matrix("counts.medeval", cases, rename="n=") == expected
    with pytest.raises(api.InputError, match='column "n", which the new data lack'):
        matrix("counts.medeval", cases)


def test_the_report_names_the_column(write, tmp_path, pdf_pages):
    api.evaluate(write(counted([*CELLS, ("", 2, "South", 40)])), **CHOICES, count="n", pdf=tmp_path / "report.pdf")
    pages = pdf_pages(tmp_path / "report.pdf")
    assert "140 cases were evaluated" in pages[0] and 'the number of cases in "n"' in pages[0]
    assert "Cases in each row n" in " ".join(pages) and "1 (40 cases)" in " ".join(pages)
    assert "Cases evaluated: 140" in " ".join(pages)


def test_other_counts_in_the_same_cells_are_other_data(write, tmp_path):
    api.evaluate(write(counted()), **CHOICES, count="n", save=tmp_path / "study.medeval")
    other = write(counted([(*row[:3], row[3] + 30) for row in CELLS]), "other.csv")
    assert not api.evaluate(tmp_path / "study.medeval", data=other)["earlier"][0]["shared"]
    assert api.evaluate(tmp_path / "study.medeval", data=write(counted(CELLS[::-1]), "same.csv"))["earlier"][0][
        "same_data"
    ]
