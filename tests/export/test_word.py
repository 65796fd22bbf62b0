import io
import re
import tempfile
import zipfile
from dataclasses import fields, is_dataclass
from datetime import datetime
from typing import get_args

import docx
import pytest
from docx.oxml.ns import qn
from PIL import Image

from medeval_gui import api
from medeval_gui.export import word
from medeval_gui.export.word import word_file
from medeval_gui.present import blocks as b
from medeval_gui.present.figures.figure import Axis, Figure, Line
from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.study.report_settings import FigureStyle
from tests.released.studies import HERE, words_of

MADE = datetime.fromisoformat("2026-03-04T05:06:07+00:00")
TABLE = b.TextTable(["Name", "Count"], [["Group"], ["One", "1"]], "Lr")


def picture(size=(60, 40), description="A rising line"):
    axes = Axis("Across", 0, 1, [(0, "0"), (1, "1")]), Axis("Up", 0, 2, [(0, "0"), (2, "2")])
    return b.Picture("line", Figure(*axes, (), [Line([0, 1], [0, 2], "#c63d2b")], description), size)


def written(*blocks, title="Title", language="en", dpi=300, style=None):
    content = b.Document(title, "Stamp", language, blocks, style or FigureStyle())
    return docx.Document(io.BytesIO(word_file(content, MADE, dpi=dpi)))


def styled(file):
    return [(paragraph.style.name, paragraph.text) for paragraph in file.paragraphs]


def cells(table):
    return [["\n".join(paragraph.text for paragraph in cell.p_lst) for cell in row.tc_lst] for row in table._tbl.tr_lst]


def all_text(file):
    return "\n".join(paragraph.text for paragraph in file.element.body.iter(qn("w:p")))


def texts_in(part):
    """Yields what a reader must find of a block, in order."""
    match part:
        case str():
            yield part
        case b.Picture():
            pass
        case b.TextTable():
            yield from texts_in([part.caption, part.head, part.rows])
        case b.Scorecard():
            yield from texts_in([part.caption, part.head, part.cards])
        case b.IntervalTable():
            yield from texts_in([part.head, [row[:4] for row in part.rows]])
        case b.Matrix():
            (ill, well), counts, edge = part.rows, {key: cell[:2] for key, cell in part.cells.items()}, part.margins.get
            first = ill, counts["tp"], counts["fn"], edge("sensitivity")
            second = well, counts["fp"], counts["tn"], edge("specificity")
            yield from texts_in([part.columns, first, second, edge("ppv"), edge("npv")])
        case list() | tuple():
            for each in part:
                yield from texts_in(each)
        case _ if is_dataclass(part):
            yield from texts_in([getattr(part, each.name) for each in fields(part)])


def assert_holds(file, blocks):
    found, at = all_text(file), 0
    for text in texts_in(blocks):
        assert text in found[at:], text
        at = found.index(text, at) + len(text)
    assert len(file.inline_shapes) == len(list(b.pictures_in(blocks)))


def every_block(text):
    counts = dict.fromkeys(("tp", "fn", "fp", "tn"), (text, text, "#ffffff", "#000000"))
    return [
        b.OnePage([b.Masthead(text, text)]),
        b.Masthead(text, text),
        b.Heading(text),
        b.Paragraph(text),
        b.Note(text),
        b.Bullets([text]),
        b.NoticeBox([(text, True)]),
        b.TextTable([text, text], [[text], [text, text]], "Lr"),
        b.Scorecard([text] * 3, [b.Card([(text, text)] * 3, [(text, text)])], text),
        picture(description=text),
        b.SideBySide([1, 1], [b.figure_column(text, picture().figure, (60, 40), text), []]),
        b.Matrix([text] * 2, [text] * 2, counts, {"ppv": (text,) * 3}),
        b.IntervalTable([text] * 3, [(text, text, text, text, None, False)]),
        b.Facts([(text, text), (text, [text, text])]),
        b.Terms([(text, text)]),
        b.References([text]),
        b.Signatures([text], [text]),
    ]


@pytest.mark.parametrize("name", ["everything_in_chinese", "three_models", "findings", "four_counts"])
def test_it_has_every_text_and_figure_of_the_report_in_order(medeval, monkeypatch, tmp_path, name):
    reports, report = [], word.report
    monkeypatch.setattr(word, "report", lambda *given: reports.append(report(*given)) or reports[-1])
    monkeypatch.chdir(HERE / "tables")
    medeval(*words_of(name), "--docx", tmp_path / "report.docx")
    assert_holds(docx.Document(tmp_path / "report.docx"), reports[0].blocks)


@pytest.mark.parametrize("text", ["=1+1", "<w:b/> & </w:t>", "{ PAGE } {0} #", "]]> &amp;", "肺 🫁 SpO₂", "x" * 300])
def test_users_text_stays_text_in_every_kind_of_block(text):
    blocks = every_block(text)
    assert set(map(type, blocks)) == set(get_args(b.Block))
    file = written(*blocks, title=text)
    assert_holds(file, blocks)
    assert {code.text.split()[0] for code in file.element.xpath("//w:instrText")} == {"SEQ"}
    assert file.core_properties.title == text[:255] and file.element.xpath("//wp:docPr/@descr")[0] == text


def test_characters_that_xml_forbids_are_shown_as_codes():
    text, shown = "a\x00b\x0bc\ud800d\uffff", "a[U+0000]b c[U+D800]d[U+FFFF]"
    file = written(*every_block(text), title=text)
    assert_holds(file, every_block(shown))
    assert file.core_properties.title == shown


def test_it_is_a4_with_page_numbers_and_says_nothing_of_the_library():
    made = word_file(b.Document("標題", "Stamp", "zh-TW", [b.Paragraph("文字")]), MADE)
    file, parts = docx.Document(io.BytesIO(made)), zipfile.ZipFile(io.BytesIO(made))
    (page,), about = file.sections, file.core_properties
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert page.footer.paragraphs[0].text.startswith("Stamp\t")
    assert [code.text for code in page.footer._element.xpath(".//w:instrText")] == ["PAGE", "NUMPAGES"]
    assert (about.title, about.language, about.author, about.created) == ("標題", "zh-TW", "", MADE)
    assert not [name for name in parts.namelist() if b"python-docx" in parts.read(name) or "thumbnail" in name]


def test_every_style_has_a_chinese_font_and_none_that_of_a_theme():
    styles = written(b.Heading("肺")).styles.element
    assert styles.xpath("w:docDefaults//w:lang/@w:eastAsia") == ["zh-TW"]
    assert styles.xpath("w:docDefaults//w:rFonts")
    for fonts in styles.xpath("//w:rFonts"):
        assert fonts.get(qn("w:eastAsia")) == "Microsoft JhengHei" and "theme" not in str(fonts.attrib).lower()


def test_every_style_that_is_used_is_defined():
    file = written(*every_block("text"))
    parts = file.element, file.sections[0].footer._element, file.part.numbering_part.element
    used = {name for part in parts for name in part.xpath("//w:pStyle/@w:val | //w:tblStyle/@w:val")}
    assert {"Footer", "TableSmall"} <= used <= {style.style_id for style in file.styles}


def test_headings_are_words_own_and_the_methods_stand_under_no_model():
    pages = [b.OnePage([b.Masthead(title, "under"), b.Heading(f"In {title}")]) for title in ("All", "Model")]
    file = written(*pages, b.Heading("More"), b.Heading("Methods", is_of_the_whole=True), b.References(["Wilson"]))
    assert [each for each in styled(file) if each[0] != "Subtitle"] == [
        ("Title", "All"),
        ("Heading 1", "In All"),
        ("Heading 1", "Model"),
        ("Heading 2", "In Model"),
        ("Heading 2", "More"),
        ("Heading 1", "Methods"),
        ("Bibliography", "Wilson"),
    ]
    assert file.styles["Heading 2"].element.xpath("w:name/@w:val | .//w:outlineLvl/@w:val") == ["heading 2", "1"]
    assert [each.text for each in file.paragraphs if each.paragraph_format.page_break_before] == ["Model"]
    assert not file.element.xpath("//w:br")


@pytest.mark.parametrize(("style", "sign"), [("Bibliography", "[%1]"), ("List Bullet", "•")])
def test_word_numbers_the_lists(style, sign):
    file = written(b.References(["Item"]), b.Bullets(["Item"]))
    assert (style, "Item") in styled(file)
    (number,), lists = file.styles[style].element.xpath(".//w:numId/@w:val"), file.part.numbering_part.element
    (kind,) = lists.xpath(f"w:num[@w:numId={number}]/w:abstractNumId/@w:val")
    assert lists.xpath(f"w:abstractNum[@w:abstractNumId={kind}]//w:lvlText/@w:val") == [sign]


def test_tables_and_figures_are_counted_apart_and_named_by_their_headings():
    pair = b.SideBySide([1, 1], [b.figure_column(name, picture().figure, (60, 40), "Why.") for name in ("Fit", "Gain")])
    file = written(b.Heading("Cohort"), TABLE, picture(), pair, TABLE)
    assert [text for style, text in styled(file) if style in ("Caption", "Heading 1")] == [
        "Cohort",
        "Table 1. Cohort",
        "Figure 1. Cohort",
        "Fit",
        "Figure 2. Fit. Why.",
        "Figure 3. Gain. Why.",
        "Table 2. Fit",
    ]
    counted = [code.text.split()[1] for code in file.element.xpath("//w:instrText")]
    assert counted == ["Table", "Figure", "Figure", "Figure", "Table"]


def test_a_table_repeats_its_head_and_keeps_its_numbers_on_one_line():
    rows = [["Group"], *[["A long account of a subgroup " * 9, "0.94 (0.87, 0.97)"]] * 30]
    file = written(b.TextTable(["Name", "Sensitivity"], rows, "Lr"))
    (table,), (page,) = file.tables, file.sections
    assert cells(table) == [["Name", "Sensitivity"], *rows] and table.style.name == "Three Rules"
    assert [bool(row.xpath(".//w:tblHeader")) for row in table._tbl.tr_lst] == [True] + [False] * 31
    assert len(table._tbl.xpath(".//w:cantSplit")) == 32
    name, number = (column.width.mm for column in table.columns)
    assert name + number == pytest.approx(210 - page.left_margin.mm - page.right_margin.mm, abs=0.1)
    assert 25 < number < 30  # 17 characters of 8.5 points, and the padding


def test_a_row_that_is_higher_than_a_page_may_be_split():
    (table,) = written(b.Facts([("Short", "text"), ("Limitations", "A long text. " * 900)])).tables
    assert [bool(row.xpath(".//w:cantSplit")) for row in table._tbl.tr_lst] == [True, False]


def test_a_card_is_a_shaded_row_that_stays_with_its_remarks():
    card = b.Card([("A", "≥ 0.5"), ("0.9", "(0.8, 1)"), ("0.7", "")], [("Goal", "met")])
    (table,) = written(b.Scorecard(["Model", "Sensitivity", "Specificity"], [card] * 9, "Caption")).tables
    assert cells(table)[3:5] == [["A\n≥ 0.5", "0.9\n(0.8, 1)", "0.7"], ["Goal", "met"]]
    numbers, remark = table._tbl.tr_lst[3:5]
    assert len(numbers.xpath(".//w:shd")) == len(numbers.xpath(".//w:b")) == 3 and remark.tc_lst[1].grid_span == 2
    assert numbers.xpath(".//w:keepNext") and not remark.xpath(".//w:keepNext")


def test_tables_never_touch_each_other_or_the_end():
    body = written(TABLE, b.Facts([("a", "b")]), b.Signatures(["c"], ["d"])).element.body
    assert re.fullmatch("(p tbl ){3}p sectPr", " ".join(each.tag.partition("}")[2] for each in body))


@pytest.mark.parametrize(("dpi", "style", "width"), [(300, None, 64), (600, FigureStyle(width=85), 85)])
def test_a_figure_has_its_true_size_at_the_resolution(dpi, style, width):
    file = written(picture(), dpi=dpi, style=style)  # 60 mm, and margins of 2
    (shape,), (image,) = file.inline_shapes, file.part.package.image_parts
    assert shape.width.mm == pytest.approx(width, abs=0.1)
    assert Image.open(io.BytesIO(image.blob)).width / shape.width.inches == pytest.approx(dpi, abs=1)


@pytest.mark.parametrize("size", [(250, 40), (100, 400)])
def test_a_large_figure_shrinks_to_the_page_and_keeps_its_shape(size):
    file = written(picture(size), dpi=72)
    (shape,), (page,) = file.inline_shapes, file.sections
    assert shape.width.mm < 210.1 - 2 * page.left_margin.mm and shape.height.mm < 297 - 2 * page.top_margin.mm
    assert shape.width / shape.height == pytest.approx((size[0] + 4) / (size[1] + 4), rel=0.01)


def test_it_needs_no_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert written(picture()).inline_shapes and not list(tmp_path.iterdir())


def test_a_failed_export_leaves_the_old_file_whole(monkeypatch, write):
    def fail(*_):
        raise RuntimeError("half-way")

    old = write(b"last week's report", "report.docx")
    monkeypatch.setattr(word, "figure_bytes", fail)
    with pytest.raises(RuntimeError, match="half-way"):
        api.evaluate(FIFTEEN_PATIENTS, truth="truth", score="score", docx=old)
    assert old.read_bytes() == b"last week's report" and list(old.parent.iterdir()) == [old]
