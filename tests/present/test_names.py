import re

import hypothesis
import pytest
from hypothesis import strategies

from medeval_gui import api
from medeval_gui.export.figures import file_names
from medeval_gui.names import each_named
from medeval_gui.present.blocks import Picture
from medeval_gui.present.words.wording import Wording, fitted, shorten, text_width

STEM = "probability_of_the_network_trained_on_all_hospitals_for_an_enlarged_heart_at_full_size"


def test_a_name_is_cut_at_its_end_unless_that_makes_it_another():
    assert [shorten(name, 8) for name in each_named(["pneumothorax", "pneumonia", "mass"])] == [
        "pneumot…",
        "pneumon…",
        "mass",
    ]
    names = each_named([f"{STEM}_epoch10", f"{STEM}_epoch50"])
    assert [shorten(name, 20) for name in names] == ["probability_…epoch10", "probability_…epoch50"]
    names = each_named([f"{STEM}_left_{STEM}", f"{STEM}_right_{STEM}"])
    assert [shorten(name, 20) for name in names] == ["probability_of…left…", "probability_o…right…"]


@hypothesis.given(
    strategies.sets(
        strategies.lists(
            strategies.sampled_from(["densenet121_", "a", "b", "胸部影像", " ", "…", "0"]), max_size=12
        ).map("".join),
        max_size=12,
    ),
    strategies.integers(8, 40),
)
def test_different_names_stay_different_and_fit(texts, width):
    for cut, measure in ((shorten, len), (fitted, text_width)):
        short = [cut(name, width) for name in each_named(sorted(texts))]
        assert len(set(short)) == len(texts)
        assert all(measure(text) <= width for text in short)


def test_a_quoted_column_keeps_its_ending():
    assert Wording().quote(f"{STEM}_epoch10", 24) == '"probability_of_…_epoch10"'


@pytest.mark.parametrize("several_findings", [False, True])
def test_no_output_cuts_two_names_to_one_text(tmp_path, write, pdf_pages, several_findings):
    """Every name that starts with the stem must show its ending, wherever it stands."""
    models, groups, truths = ([f"{STEM}_{kind}{number}" for number in (1, 2)] for kind in ("epoch", "site", "side"))
    rows = (f"{i % 2},{i // 2 % 2},{i % 7 + i % 2},{i % 5 + i % 2},{groups[i // 20]}" for i in range(40))
    table = write("\n".join([",".join([*truths, *models, "site"]), *rows]))
    pairs = [f"{truth}={model}" for truth in truths for model in models]
    chosen = {"finding": pairs} if several_findings else {"truth": truths[0], "score": models}
    api.evaluate(table, **chosen, group="site", pdf=tmp_path / "r.pdf")
    unwrapped = re.sub(r"(?<![12])… (?=epoch|site|side)", "…", " ".join(pdf_pages(tmp_path / "r.pdf")))
    cut = re.findall(r"prob\S*…\S*", unwrapped)
    assert cut and [text for text in cut if not re.search(r"[12]\W*$", text)] == []


def test_the_files_of_figures_differ_by_more_than_their_numbers():
    names = [f"{STEM}_epoch{epoch} {kind}" for epoch in (1, 2) for kind in ("ROC", "Scores", "Subgroups")]
    figures = [Picture(name, None, (1, 1)) for name in names]
    unnumbered = [name.partition(" ")[2] for name in file_names(figures, "svg")]
    assert len(set(unnumbered)) == len(figures)
