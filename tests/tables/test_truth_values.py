"""What a truth's values are taken for. Expected counts are counted in the tables here."""

import re

import pytest

from medeval_gui import api
from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.roles import groups
from medeval_gui.tables.roles.findings import likely_separator
from medeval_gui.tables.roles.value_order import in_listing_order

CULTURES = ["high", "low", "trace", "not detected", "Not detected", ""]
REPORTS = [f"{month}/{day} 追蹤 2024/{month}/{day}" for month in (1, 2, 3) for day in (1, 2, 3)]


@pytest.fixture
def run(write):
    """Evaluates these truths, of which the first, third and so on are called positive."""

    def run(truths, **options):
        rows = (f'"{truth}",{0.1 if at % 2 else 0.9}' for at, truth in enumerate(truths))
        return api.evaluate(write("\n".join(["dx,score", *rows])), truth="dx", score="score", threshold=0.5, **options)

    return run


def counts(result):
    return tuple(result["models"][0]["counts"].values())


def refusal(run, truths, **options):
    with pytest.raises(api.InputError) as caught:
        run(truths, **options)
    return caught.value


def values(texts):
    return categories(as_cells(texts)).values


def test_all_but_the_negative_may_be_diseased(run, tmp_path):
    saved = tmp_path / "study.medeval"
    assert counts(run(CULTURES, negative="not detected", others="positive", save=saved)) == (2, 1, 1, 1)
    assert counts(api.evaluate(saved)) == (2, 1, 1, 1)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"others": "positive"}, "option_needed"),
        ({"others": "positive", "positive": "high"}, "option_needed"),
        ({"others": "negative", "negative": "not detected"}, "option_needed"),
        ({"others": "positive", "negative": "not detected", "label_separator": "|"}, "options_conflict"),
        ({"others": "positive", "negative": "not detetced"}, "value_not_found"),
    ],
)
def test_the_others_need_a_named_side(run, options, code):
    assert refusal(run, CULTURES, **options).code == code


def test_a_healthy_value_with_a_remark_never_passes_for_diseased(run):
    truths = ["high", "negative", "negative, repeated", "low"]
    assert refusal(run, truths, negative="negative", others="positive").code == "truth_partly_healthy"
    assert counts(run(truths, negative=["negative", "negative, repeated"], others="positive")) == (1, 1, 1, 1)


@pytest.mark.parametrize("form", ["{},{}", "{}.{}", "{}{}"])
def test_a_measurement_is_recognised(run, form):
    cycles = [form.format(whole, tenth) for whole in range(19, 24) for tenth in (2, 3, 7)]
    assert refusal(run, [*cycles, "Undetermined"]).code == "truth_is_measured"


def test_a_few_decimal_commas_list_nothing(run):
    truths = ["1", "0,5", "1,5", "0", "0,5"]
    assert refusal(run, truths).code == "truth_third_value"
    assert counts(run(truths, positive="1", others="negative")) == (1, 0, 2, 2)
    assert counts(run(truths, negative="0", others="positive")) == (3, 1, 0, 1)


@pytest.mark.parametrize(
    ("texts", "separator"),
    [
        (["Mass/Edema", "Mass", "Edema"], "/"),
        (["1,3", "1", "2,3", "2"], ","),
        (["1,2,3", "1", "2,3"], ","),
        (["19,2", "19,3", "20,2", "20,3"], None),
        (REPORTS, None),
        ([f"Compared with {month}/{day}/2024, no change." for month in (1, 2) for day in (1, 2)], None),
    ],
)
def test_findings_are_not_split_within_numbers_or_dates(texts, separator):
    assert likely_separator(values(texts)) == separator


@pytest.mark.parametrize(
    "ordered",
    [
        ["-1", "0", "2", "10", "unreadable"],
        ["3", "4a", "4B", "5"],
        ["none", "mild", "moderate", "severe"],
        ["-", "±", "1+", "2+"],
        ["Stage I", "Stage IIA", "Stage III", "Stage IV"],
        ["無", "輕度", "中度", "重度"],
    ],
)
def test_grades_are_listed_from_the_lowest(ordered):
    shuffled = [*ordered[::-1], ordered[2], ordered[2], ordered[1]]
    assert [value.label for value in in_listing_order(values(shuffled))] == ordered


def test_other_values_are_listed_from_the_commonest():
    assert [value.label for value in in_listing_order(values(["cyst", "mass", "mass", "scar"]))] == [
        "mass",
        "cyst",
        "scar",
    ]


def test_a_question_lists_grades_in_order(run):
    said = str(refusal(run, ["0", "0", "0", "2", "2", "1", "4", "3"]))
    assert re.findall(r'"(\d)"', said) == list("01234")


def test_findings_of_one_name_are_paired_across_a_join(write):
    truths = write("id,AF,LBBB\n1,1,0\n2,1,1\n3,0,1\n4,0,0\n", "cases.csv")
    calls = write("id,LBBB,AF\n4,1,0\n3,1,0\n2,1,0\n1,0,1\n", "calls_reader1.csv")
    result = api.evaluate(truths, join={"table": calls, "on": "id"}, all_findings=True, threshold=1)
    assert list(map(counts, result["findings"])) == [(1, 1, 0, 2), (2, 0, 1, 1)]


def test_free_text_is_refused_as_subgroups_before_each_text_is_read(write, monkeypatch):
    rows = (f"{case % 2},0.{case},Seen again after {case} days" for case in range(3_000))
    path = write("\n".join(["dx,score,report", *rows]))
    monkeypatch.setattr(groups, "categories", lambda _: pytest.fail("every text was read"))
    with pytest.raises(api.InputError) as caught:
        api.evaluate(path, truth="dx", score="score", threshold=0.5, group="report")
    assert caught.value.code == "group_many_values"


def test_many_numbers_with_a_few_words_still_make_subgroups(write):
    rows = (f"{case % 2},0.{case},{case / 7 if case % 50 else 'not measured'}" for case in range(3_000))
    path = write("\n".join(["dx,score,size", *rows]))
    result = api.evaluate(path, truth="dx", score="score", threshold=0.5, group="size=100")
    assert "not measured" in str(result) and "≥100" in str(result)
