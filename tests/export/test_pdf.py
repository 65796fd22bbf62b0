import hashlib
import re
from typing import get_args

import pypdf
import pytest

from medeval_gui import __version__, api
from medeval_gui.bundled import resource
from medeval_gui.export.pdf import now, typeset
from medeval_gui.present.blocks import Block, Document, Heading, Paragraph, TextTable
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS


def report(tmp_path, table=FIFTEEN_PATIENTS, **options):
    api.evaluate(table, **{"truth": "truth", "score": "score", "pdf": tmp_path / "report.pdf", **options})
    return tmp_path / "report.pdf"


def test_page_one_stands_alone_and_the_rest_says_how_to_repeat_it(tmp_path, pdf_pages):
    first, *rest = pdf_pages(report(tmp_path, threshold=0.5))
    second = " ".join(rest)
    # Counted in the example: 6 of 7 and 6 of 8. Wilson's bounds as statsmodels gives them.
    assert "The model found 6 of the 7 diseased: sensitivity 0.86 (95% CI 0.49, 0.97)." in second
    for text in (
        "score ≥ 0.5 *",
        "0.86 (0.49, 0.97)",
        "Invented example",
        "Confusion matrix",
        "6 / 8",
        "1 − specificity",
        "Few cases",
    ):
        assert text in first
    for text in (hashlib.sha256(FIFTEEN_PATIENTS.read_bytes()).hexdigest(), "Wilson EB", "DeLong ER", __version__):
        assert text in second
    assert "Youden" not in second and "Koopman" not in second  # only the methods that were used


def test_it_is_a4_pdfa_with_embedded_fonts_and_vector_figures(tmp_path):
    reader = pypdf.PdfReader(report(tmp_path))
    page = reader.pages[0]
    assert [round(float(side)) for side in page.mediabox[2:]] == [595, 842]  # 210 × 297 mm in points
    assert reader.xmp_metadata.pdfaid_part == "2"
    assert not page.images
    for font in page["/Resources"]["/Font"].values():
        assert "/FontFile3" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_chinese_can_be_searched_and_rows_left_out_are_listed(tmp_path, pdf_pages, write):
    table = write("truth,生活品質\n1,0.9\n0,0.2\n0,\n1,0.1\n")
    first, *rest = pdf_pages(report(tmp_path, table, score="生活品質", lang="zh-TW"))
    second = " ".join(rest)
    assert "生活品質的診斷效能" in first and "混淆矩陣" in first and "Sensitivity" not in first
    assert "共讀入 4 列，納入 3 列，排除 1 列" in second and "缺少分數 1 4" in second


@pytest.mark.parametrize(
    ("name", "shown"),
    [(name, name) for name in ("=1+1", "<b>x</b> & y", "$a$", '#read("x")', "_x {0} *y*")] + [("a🫁", "a[U+1FAC1]")],
)
def test_users_text_stays_text_in_title_and_figure(tmp_path, pdf_pages, write, name, shown):
    table = write(f"truth\t{name}\n1\t0.9\n0\t0.2\n0\t0.3\n")
    assert (
        pdf_pages(report(tmp_path, table, score=name))[0].count(shown) == 5
    )  # the title, the question, its row, the caveat and the axis


@pytest.mark.parametrize("name", ["SpO₂", "10⁶", "⁹⁹ᵐTc", "Łódź"])
def test_raised_and_lowered_figures_are_printed(tmp_path, pdf_pages, write, name):
    page = pdf_pages(report(tmp_path, write(f"truth,{name}\n1,0.9\n0,0.2\n0,0.3\n"), score=name))[0]
    assert page.replace(" ", "").count(name) == 5 and "[U+" not in page


def test_a_script_that_no_font_has_still_gives_a_report(tmp_path, pdf_pages, write):
    thai = "โรงพยาบาลจุฬาลงกรณ์"
    rows = "".join(f"{i % 2},{i},{i % 3},{thai}{i // 4}\n" for i in range(8))
    table = write(f"truth,{thai}1,{thai}2,site\n{rows}")
    text = " ".join(pdf_pages(report(tmp_path, table, score=[f"{thai}1", f"{thai}2"], group="site")))
    assert "[U+0E42]" in text and "Do they differ?" in text


@pytest.mark.parametrize("name", ["MAKER_MEDICAL_SYSTEMS_Model_CT_software_22bc_KERNEL", "W" * 50])
def test_a_long_name_in_a_table_ends_before_the_numbers_begin(tmp_path, name):
    rows = [[name, "11", "29", "0.931 (0.742, 0.984)", "0.82 (0.52, 0.95)", "0.97 (0.83, 0.99)"]]
    content = Document("t", "", "en", [TextTable([""] * 6, rows, "LrrRRR")])
    (tmp_path / "t.pdf").write_bytes(typeset(content, now()))
    text = pypdf.PdfReader(tmp_path / "t.pdf").pages[0].extract_text()
    lines = [line for line in text.splitlines() if line[0] in name and line[0].isalpha()]
    # A quarter of the 180 mm holds no more than 32 letters of 8 pt type, which are at least 1.4 mm wide on average.
    assert len(lines) > 1 and all(len(line.split()[0]) <= 32 for line in lines)


def test_long_names_and_many_notices_still_fit_page_one(tmp_path, pdf_pages, write):
    name = "很長的欄位名稱" * 12
    table = write(f"{name}甲,{name}乙\n1,<0.1\n1,0.2\n1,0.3\n0,0.8\n0,0.9\n0,999\n0,\n")
    path = report(tmp_path, table, truth=name + "甲", score=name + "乙", ci="wald", threshold=0.05)
    first, second, *_ = pdf_pages(path)
    assert "The AUC is below 0.5" in first and "ROC curve" in first and second.startswith("Flow of cases")
    assert "Rows left out: 1 of 7" in " ".join(pdf_pages(path))


def test_each_model_has_its_page_and_counts_have_a_report(tmp_path, pdf_pages):
    pages = pdf_pages(report(tmp_path, CHEST_XRAY, truth="pneumonia_on_CT", score=["AI_score", "age"], report="full"))
    for name in ("AI_score, age", "AI_score Invented", "age Invented"):
        assert sum(page.startswith(f"Diagnostic performance of {name}") for page in pages) == 1
    api.counts(tp=0, fn=2, fp=0, tn=8, pdf=tmp_path / "counts.pdf")
    assert "not estimable: no positive calls" in pdf_pages(tmp_path / "counts.pdf")[0]


def test_the_template_sets_every_kind_of_block():
    """mypy holds the screen and the summary to this, but cannot read Typst."""
    drawn = re.findall(r'it.kind == "(\w+)"', resource("report.typ").read_text(encoding="utf-8"))
    assert sorted(drawn) == sorted(kind.__name__ for kind in get_args(Block))


def test_an_empty_paragraph_does_not_part_a_heading_from_what_it_heads(tmp_path, pdf_pages):
    table = TextTable(["cut", "count"], [["row", "1"]] * 14, "lr")
    blocks = [*[Paragraph("filler")] * 44, Heading("Thresholds"), Paragraph(""), table]
    (tmp_path / "report.pdf").write_bytes(typeset(Document("Title", "", "en", blocks), now()))
    first, second = pdf_pages(tmp_path / "report.pdf")
    assert "Thresholds" not in first and "Thresholds cut count row" in second
