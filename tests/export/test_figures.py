import io
import itertools
import re
import xml.etree.ElementTree as ET
from dataclasses import replace

import pypdf
import pytest
from PIL import Image

from medeval_gui.commands.evaluate import evaluated
from medeval_gui.export.figures import all_figures, figure_bytes
from medeval_gui.export.frame import framed
from medeval_gui.present.blocks import Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.figure import Axis, Dots, Figure, Key, Label, Line
from medeval_gui.present.words.wording import Wording
from medeval_gui.study.report_settings import FigureStyle
from tests.released.studies import HERE

COLUMN = FigureStyle(journal=True, width=85, font_size=8)
UNIT = Axis("Score", 0, 1, [(0, "0"), (1, "1")])


@pytest.fixture(scope="module", params=["en", "zh-TW"])
def pictures(request):
    """Every kind of figure."""
    given = {"table": [HERE / "tables" / "2024.csv"], "truth": "truth", "group": ["site"], "date": "day"}
    given |= {"calibration": True, "precision_recall": True, "prevalence": ["0.05"]}
    studies = (evaluated(given | {"score": scores}) for scores in (["A"], ["A", "B"]))
    found = {each.name: each for study in studies for each in all_figures(study, Wording(request.param))}
    assert len(found) > 12
    return list(found.values())


def drawn(picture, style):
    return ET.fromstring(figure_bytes(picture, "svg", 300, style))


def plot(*layers, x=UNIT):
    return Picture("plot", Figure(x, UNIT, (), layers, "plot"), (76, 72))


def curves(count, height=0.9):
    """Level lines at this height, with a point each, and a legend at the bottom right."""
    for place, ink in enumerate(colours.MODELS[:count]):
        yield Line([0, 0.5, 1], [height] * 3, ink, 2)
        yield Dots([0.1 * place], [height], ink, 9, colours.PAPER)
        yield Label(1, 0.05 + 0.07 * place, f"Model {place}", ink, "right", key=Key.LINE)


def inks(svg):
    return {ink for each in svg.iter() for ink in (each.get("fill", ""), each.get("stroke", "")) if ink[:1] == "#"}


def test_a_journals_figures_have_no_colour(pictures):
    for picture in pictures:
        assert all(re.fullmatch(r"#(..)\1\1", ink) for ink in inks(drawn(picture, COLUMN))), picture.name
    assert any(colours.DISEASED in inks(drawn(picture, FigureStyle())) for picture in pictures)


@pytest.mark.parametrize("style", [COLUMN, FigureStyle(width=170, font_size=10), FigureStyle(width=250, font_size=7)])
def test_they_have_the_width_and_the_font_size_that_were_asked_for(pictures, style):
    for picture in pictures:
        svg = drawn(picture, style)
        points = float(svg.get("font-size")) * style.width / 25.4 * 72 / float(svg.get("viewBox").split()[2])
        assert svg.get("width") == f"{style.width}.00mm"
        if style is COLUMN and not picture.figure.x.ticks:  # three boxes side by side leave less room
            assert 5.5 < points < 8.01, picture.name
        else:
            assert points == pytest.approx(style.font_size, abs=0.01), picture.name


@pytest.mark.parametrize("style", [FigureStyle(), COLUMN, FigureStyle(width=40, font_size=16)])
def test_no_words_overlap_or_leave_the_figure(pictures, style):
    for picture in pictures:
        frame, _ = framed(picture, style)
        boxes = [frame.box_of(each) for each in frame.layers if isinstance(each, Label)]
        assert all(min(box) >= 0 and box[2] <= frame.width and box[3] <= frame.height for box in boxes), picture.name
        for one, other in itertools.combinations(boxes, 2):
            assert max(one[0], other[0]) >= min(one[2], other[2]) or max(one[1], other[1]) >= min(one[3], other[3])


@pytest.mark.parametrize(("kind", "dpi"), [("png", 300), ("tiff", 600)])
def test_pixels_have_the_resolution_and_are_grey(kind, dpi):
    image = Image.open(io.BytesIO(figure_bytes(plot(*curves(2)), kind, dpi, COLUMN)))
    assert image.width == pytest.approx(85 / 25.4 * dpi, abs=1) and image.mode == "L"
    assert round(float(image.info["dpi"][0])) == dpi and image.getextrema() == (0, 255)


def test_a_pdf_has_the_width_and_real_text():
    (page,) = pypdf.PdfReader(io.BytesIO(figure_bytes(plot(*curves(2)), "pdf", 300, COLUMN))).pages
    assert float(page.mediabox.width) == pytest.approx(85 / 25.4 * 72, abs=0.1) and "Model 1" in page.extract_text()


def test_eight_curves_have_eight_kinds_of_line():
    lines = drawn(plot(*curves(8)), COLUMN).findall("{*}g[@clip-path]/{*}path")
    assert len(lines) == len({line.get("stroke-dasharray") for line in lines}) == 8


def test_a_lone_point_is_not_marked_as_the_entry_whose_ink_it_shares():
    entry = Label(0.5, 0.9, "Treat none", colours.INK, "center", key=Key.LINE)
    point = Dots([0.5], [0.5], colours.INK, 9, colours.PAPER)
    svg = drawn(plot(Line([0, 1], [0, 0], colours.INK), point, entry), COLUMN)
    assert len(svg.findall(".//{*}circle")) == 1


@pytest.mark.parametrize(("height", "moves"), [(0.9, False), (0.05, True)])
def test_a_legend_that_would_hide_a_curve_stands_beneath_the_plot(height, moves):
    frame, _ = framed(plot(*curves(3, height)), FigureStyle())
    tops = [frame.box_of(each)[1] for each in frame.layers if isinstance(each, Label)]
    assert [frame.plot[3] < top < frame.height for top in tops] == [moves] * 3


def test_a_long_title_keeps_its_end():
    title = "Abnormality score of the second version of the model, recalibrated (log scale)"
    lines = [each.text for each in drawn(plot(x=replace(UNIT, label=title)), COLUMN).findall("{*}text")]
    assert title not in lines and title in " ".join(lines)
