"""One case for each patient. Expected counts are read off the rows at a threshold of 0.5."""

import random

import pytest

from medeval_gui import api

HEAD = "patient,truth,ai,other,side,sex,age,date\n"
ROWS = [
    "A,1,,0.2,left,F,59,2025-03-30",
    "A,1,0.9,0.1,right,,60,2025-04-02",
    "B,1,0.7,0.1,left,M,41,2025-05-01",
    "B,0,0.1,0.8,left,M,42,2025-05-09",
    "C,0,0.2,0.6,right,F,70,",
    "C,0,failed,0.3,left,F,70,2025-01-05",
    "D,0,0.6,0.4,right,M,65,2025-06-01",
    "E,1,,,left,F,30,2025-02-01",
    "E,1,failed,,left,F,30,2025-02-01",
]
CHOICES = {"truth": "truth", "threshold": 0.5, "patient": "patient", "text_is_missing": True}


def table(rows=ROWS):
    return HEAD + "\n".join(rows)


def sizes(groups):
    return {label: sum(group["counts"].values()) for label, group in groups.items()}


@pytest.mark.parametrize(
    ("how", "counts", "unscored", "excluded"),
    [
        ("first", (1, 0, 1, 1), (2, 0), {"score_missing": 2, "same_patient": 4}),  # A and E failed
        ("last", (1, 0, 1, 1), (1, 1), {"score_text": 2, "same_patient": 4}),  # C and E failed
    ],
)
def test_a_failed_first_or_last_row_is_no_result(write, how, counts, unscored, excluded):
    result = api.evaluate(write(table()), score="ai", per_patient=how, **CHOICES)
    (model,) = result["models"]
    assert tuple(model["counts"].values()) == counts
    assert (model["unscored"]["diseased"], model["unscored"]["healthy"]) == unscored
    assert {each["reason"]: each["count"] for each in result["rows"]["excluded"]} == excluded


def test_a_score_that_no_first_row_has_is_refused_for_that(write):
    with pytest.raises(api.InputError) as caught:
        api.evaluate(write(table(ROWS[:2])), score="ai", per_patient="first", **CHOICES)
    assert caught.value.code == "one_row_unscored"


@pytest.mark.parametrize("how", ["highest", "mean"])
def test_a_pooled_patient_has_a_subgroup_only_where_the_rows_agree(write, how):
    result = api.evaluate(write(table()), score="ai", per_patient=how, group=["side", "sex", "age=60"], **CHOICES)
    (model,) = result["models"]
    assert {column: sizes(groups) for column, groups in model["groups"].items()} == {
        "side": {"left": 1, "right": 1, "": 2},  # A and C have both sides
        "sex": {"F": 2, "M": 2},  # an empty cell contradicts nothing
        "age": {"<60": 1, "≥60": 2, "": 1},  # B's ages lie in one band, and A's do not
    }
    assert [each["message"] for each in result["notices"] if each["code"] == "group_varies_within_patient"] == [
        "Patients whose rows differ in side, and who are therefore in its subgroup of missing values: 2.",
        "Patients whose rows differ in age, and who are therefore in its subgroup of missing values: 1.",
    ]


@pytest.mark.parametrize("how", ["highest", "mean"])
def test_pooled_results_do_not_depend_on_the_order_of_rows_or_models(write, how):
    draw = random.Random(1)
    rows = ROWS + [
        f"P{patient},{patient % 2},{draw.random():.2f},{draw.random():.2f},{draw.choice(['left', 'right'])},F,"
        f"{25 + patient + draw.randrange(9)},2025-{draw.randint(1, 12):02}-15"
        for patient in range(50)
        for _ in range(draw.randint(1, 4))
    ]

    def outcome(rows, scores):
        result = api.evaluate(write(table(rows)), score=scores, per_patient=how, group=["side", "age"], **CHOICES)
        models = {each["name"]: (each["metrics"], each["groups"]) for each in result["models"]}
        return models, result["rows"], result["choices"]["groups"], sorted(map(str, result["notices"]))

    expected = outcome(rows, ["ai", "other"])
    assert outcome(rows[::-1], ["ai", "other"]) == expected
    assert outcome(draw.sample(rows, len(rows)), ["other", "ai"]) == expected
