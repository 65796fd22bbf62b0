import csv
import xml.etree.ElementTree as ET

import numpy as np
import pytest
from PIL import Image
from python_calamine import CalamineWorkbook

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY

ODD = ["=1+1", "<b>x</b>", "$a$", '#read("x")', "<r>y</r>"]
XRAY = {"truth": "pneumonia_on_CT", "score": ["AI_score", "age"], "threshold": [0.4, 60], "group": ["sex", "age=50"]}


def sheets(path):
    book = CalamineWorkbook.from_path(path)
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def test_the_report_has_its_sections_and_leaves_out_those_not_wanted(tmp_path, pdf_pages):
    api.evaluate(
        CHEST_XRAY,
        **XRAY,
        calibration=True,
        report="full",
        limitations="One site.\nNo children.",
        pdf=tmp_path / "a.pdf",
    )
    pages = pdf_pages(tmp_path / "a.pdf")
    assert "AI_score had a higher AUC" in pages[0]
    with CHEST_XRAY.open() as file:
        ages = [int(row["age"]) for row in csv.DictReader(file) if row["pneumonia_on_CT"] == "yes"]
    assert np.quantile(ages, (0.25, 0.5, 0.75)).tolist() == [51, 62, 72.25]
    optional = ["Rows read: 1,200", "62 (51, 72.3)", "AI_score in subgroups", "STARD", "Approved by"]
    for text in (
        *optional,
        "No children.",
        "Brier score",
        "are not probabilities",
        "Tango T.",
        "does not show compliance",
    ):
        assert text in " ".join(pages)
    api.evaluate(
        CHEST_XRAY,
        **XRAY,
        report="full",
        omit=["flow", "cohort", "subgroups", "stard", "signatures"],
        pdf=tmp_path / "b.pdf",
    )
    shorter = " ".join(pdf_pages(tmp_path / "b.pdf"))
    assert (
        [text for text in optional[1:] if text in shorter] == []
        and "Flow of cases" not in shorter
        and "Welch" not in shorter
    )


def test_no_id_reaches_the_report_through_a_filter_or_a_subgroup(write, tmp_path, pdf_pages):
    path = write("病歷號,y,s\nA771,1,0.9\nA772,0,0.2\nA773,1,0.4\nA774,0,0.5\nA775,0,0.1\n")
    kept = [f"病歷號=A77{n}" for n in (1, 2, 3)]
    api.evaluate(path, truth="y", score="s", where=kept, pdf=tmp_path / "a.pdf", xlsx=tmp_path / "a.xlsx")
    assert "A77" not in " ".join(pdf_pages(tmp_path / "a.pdf")) + str(sheets(tmp_path / "a.xlsx"))
    with pytest.raises(api.InputError, match="identify patients"):
        api.evaluate(path, truth="y", score="s", group="病歷號")


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_workbook_holds_the_unrounded_numbers(tmp_path, lang):
    result = api.evaluate(
        CHEST_XRAY, **XRAY, calibration=True, partial_auc="specificity=0.8:1", xlsx=tmp_path / "a.xlsx", lang=lang
    )
    numbers = np.array(
        [
            cell
            for rows in sheets(tmp_path / "a.xlsx").values()
            for row in rows
            for cell in row
            if isinstance(cell, float)
        ]
    )
    model = result["models"][0]
    for value in (
        model["metrics"]["sensitivity"]["lower"],
        model["groups"]["sex"]["F"]["metrics"]["auc"]["upper"],
        model["group_tests"]["sex"]["specificity"]["p"],
        model["calibration"]["slope"]["value"],
        model["areas"]["partial_auc"]["value"],
        result["comparisons"][0]["specificity"]["lower"],
    ):
        assert np.isclose(numbers, value, rtol=1e-14, atol=0).any()


def test_figures_come_in_every_format_at_their_resolution(medeval, tmp_path, pdf_pages):
    formats = [word for kind in ("svg", "pdf", "png", "tiff") for word in ("--figure-format", kind)]
    words = ("counts", "--tp", 40, "--fn", 10, "--fp", 5, "--tn", 45, "--prevalence", 0.1)
    assert medeval(*words, "--figures", tmp_path / "new", *formats, "--dpi", 600)[0] == 0
    files = {path.suffix: path for path in (tmp_path / "new").glob("01 *")}
    assert "Predictive value" in pdf_pages(files[".pdf"])[0] and "sans-serif" in files[".svg"].read_text(
        encoding="utf-8"
    )
    for kind in (".png", ".tiff"):
        with Image.open(files[kind]) as picture:  # 84 mm and two margins of 2 mm
            assert picture.info["dpi"][0] == pytest.approx(600, abs=0.1)
            assert picture.width == pytest.approx(88 / 25.4 * 600, abs=3) and len(picture.getcolors(10**6)) > 100


def test_users_text_stays_text_everywhere(write, tmp_path, pdf_pages):
    head = "y,g," + ",".join('"{}"'.format(name.replace('"', '""')) for name in ODD)
    rows = [
        f"{n % 2},{ODD[n % 3]}," + ",".join(str((n * 7 + k * n) % 11 + 4 * (n % 2)) for k in range(5))
        for n in range(60)
    ]
    path = write("\n".join([head, *rows]))
    files = {"pdf": tmp_path / "a.pdf", "xlsx": tmp_path / "a.xlsx", "figures": tmp_path / "f"}
    api.evaluate(path, truth="y", score=ODD, threshold=5, group="g", design=ODD[3], omit="threshold", **files)
    cells = [cell for rows in sheets(files["xlsx"]).values() for row in rows for cell in row]
    drawn = "".join(ET.parse(next(files["figures"].glob("01 *.svg"))).getroot().itertext())
    for name in ODD:
        assert name in pdf_pages(files["pdf"])[0] and name in cells and name in drawn
