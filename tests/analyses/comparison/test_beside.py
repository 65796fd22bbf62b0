"""Expected counts come from plain loops over the rows."""

import csv

import pytest

from medeval_gui import api
from medeval_gui.study.examples import PRODUCTS

SCORES = ["radiologist", "product_A", "product_B"]
STUDY = {"truth": "TB_culture", "score": SCORES, "threshold": ["positive", 0.5, 0.5], "comparator": "radiologist"}


@pytest.fixture(scope="module")
def paired():
    """The id, the truth and the two calls of each case that product A and the radiologist share."""
    with PRODUCTS.open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["product_A"] and row["radiologist"]]
    calls = ((float(row["product_A"]) >= 0.5, row["radiologist"] == "positive") for row in rows)
    return [(row["case_id"], row["TB_culture"] == "positive", *own) for row, own in zip(rows, calls, strict=True)]


def test_each_other_score_is_first_against_the_comparator():
    result = api.evaluate(PRODUCTS, **STUDY)
    assert [(each["first"], each["second"]) for each in result["comparisons"]] == [
        (name, "radiologist") for name in SCORES[1:]
    ]
    named = api.evaluate(PRODUCTS, **STUDY | {"name": ["Dr Lin", "", ""], "comparator": "dr lin"})
    assert named["comparator"] == "Dr Lin"


def test_disagreements_and_combined_calls_are_counted_on_the_paired_rows(paired):
    pair = api.evaluate(PRODUCTS, **STUDY)["comparisons"][0]
    for kind, is_ill in (("diseased", True), ("healthy", False)):
        calls = [(first, second) for _, ill, first, second in paired if ill == is_ill]
        alone = {"first_only": calls.count((True, False)), "second_only": calls.count((False, True))}
        assert pair["disagreements"][kind] == alone
    for rule, combine in (("either", any), ("both", all)):
        cells = [(ill, combine(calls)) for _, ill, *calls in paired]
        counts = {
            name: cells.count(cell)
            for name, cell in zip(("tp", "fn", "fp", "tn"), [(1, 1), (1, 0), (0, 1), (0, 0)], strict=True)
        }
        assert pair[rule]["counts"] == counts
        assert pair[rule]["metrics"] == api.counts(**counts)["models"][0]["metrics"]


@pytest.mark.parametrize("prevalence", [None, 0.02])
def test_predictive_values_differ_by_what_each_gives_on_the_shared_cases(paired, prevalence):
    def alone(place):
        cells = [(ill, calls[place]) for _, ill, *calls in paired]
        counts = dict(zip(("tp", "fn", "fp", "tn"), map(cells.count, [(1, 1), (1, 0), (0, 1), (0, 0)]), strict=True))
        return api.counts(**counts, prevalence=prevalence)["models"][0]["at_prevalence" if prevalence else "metrics"]

    pair = api.evaluate(PRODUCTS, **STUDY, prevalence=prevalence, non_inferiority=0.05)["comparisons"][0]
    for key in ("ppv", "npv"):
        found = pair[key]
        assert found["value"] == pytest.approx(alone(0)[key]["value"] - alone(1)[key]["value"])
        assert (found["p"] < 0.05) == (not found["lower"] <= 0 <= found["upper"]) and "non_inferior" not in found


def test_a_case_control_study_concludes_nothing_from_its_own_predictive_values():
    pair = api.evaluate(PRODUCTS, **STUDY, case_control=True)["comparisons"][0]
    assert pair["ppv"]["verdict"]["reason"] == "needs_prevalence"


@pytest.mark.parametrize(
    ("name", "wanted"),
    [("found-alone", (1, 1, 0)), ("missed-alone", (1, 0, 1)), ("alarm-alone", (0, 1, 0)), ("cleared-alone", (0, 0, 1))],
)
def test_each_disagreement_is_a_list_of_cases(medeval, paired, tmp_path, name, wanted):
    scores = [
        word
        for each in zip(SCORES, STUDY["threshold"], strict=True)
        for word in ("--score", each[0], "--threshold", each[1])
    ]
    words = (
        "--truth",
        "TB_culture",
        *scores,
        "--comparator",
        "radiologist",
        "--cases",
        tmp_path / "a.csv",
        "--list",
        name,
    )
    assert medeval("evaluate", PRODUCTS, *words)[0] == 0
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert [row["case_id"] for row in csv.DictReader(file)] == [case[0] for case in paired if case[1:] == wanted]


@pytest.mark.parametrize(
    ("choices", "code"),
    [({"comparator": "age"}, "unknown_choice"), ({"score": "radiologist", "threshold": None}, "comparator_needs_two")],
)
def test_a_comparator_is_one_of_several_scores(choices, code):
    with pytest.raises(api.InputError) as refused:
        api.evaluate(PRODUCTS, **STUDY | choices)
    assert refused.value.code == code
