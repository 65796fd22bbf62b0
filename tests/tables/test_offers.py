"""What is offered for the shapes in which files come, and that a table which is ready is left alone."""

import csv
import json
import random

import pytest

from medeval_gui import api
from medeval_gui.present.words.offers import offer_text, with_names
from medeval_gui.present.words.wording import Wording
from medeval_gui.tables.offers.catalogue import in_working_order, offers_for
from medeval_gui.tables.offers.joins import propose_join
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.read.many import read_all
from medeval_gui.tables.read.places import sources_in
from medeval_gui.tables.steps.one_row import OneRow
from medeval_gui.tables.steps.running import applied
from tests import hospital
from tests.cohorts import cohort
from tests.steps import done, step, table

SAY = Wording()
_CHANCE = random.Random(0)
CASES = [
    (f"E{7001 + 3 * n}", n % 3 // 2, round(0.1 + 0.4 * (n % 3 // 2) + 0.45 * _CHANCE.random(), 4)) for n in range(60)
]


def offered(*tables):
    """Each offer with the names of its columns, and its question."""
    offers = [with_names(each, tables, SAY) for each in offers_for(tables)]
    return [(getattr(each, "step", None), offer_text(each, tables, SAY).question) for each in offers]


@pytest.mark.parametrize(
    "ready",
    [
        cohort(20, 30, 25, 30),
        [("patient_id", "truth", "score"), *((f"P{n // 3}", y, p) for n, (_, y, p) in enumerate(CASES))],
        [("patient_id", "eye", "truth", "score"), *((f"P{n // 2}", "LR"[n % 2], *c[1:]) for n, c in enumerate(CASES))],
        [("truth", "model_a", "model_b"), *((y, p, round(p / 2, 4)) for _, y, p in CASES)],
        "truth,score\n1,0.9\n",
    ],
    ids=["plain", "visits", "eyes", "two_models", "one_row"],
)
def test_nothing_is_offered_for_a_table_that_is_ready(ready):
    assert offered(table(ready)) == []


@pytest.mark.parametrize(
    ("given", "expected", "words"),
    [
        (
            [("accession", "truth", "score"), *CASES, *CASES[:3]],
            step("one_row", key=["accession"], keep="last"),
            "more than once: 3.",
        ),
        (
            [
                ("accession", "finding", "score"),
                *((e, f, round(p / len(f), 4)) for e, _, p in CASES for f in ("Mass", "Edema")),
            ],
            step("spread", key=["accession"], names="finding", values="score"),
            "up to 2 rows",
        ),
        (
            [("record_id", "truth", "score"), *(row for e, y, p in CASES for row in ((e, y, ""), (e, "", p)))],
            step("merge_rows", key=["record_id"]),
            "Merge them?",
        ),
        (
            [("diseased", "healthy"), *((p, round(p / 2, 4)) for _, _, p in CASES)],
            step("gather", columns=["diseased", "healthy"], names="Group", values="Score"),
            "different groups",
        ),
        (
            [("truth", "logit_0", "logit_1"), *((y, round(2 - 5 * p, 3), round(4 * p - 2, 3)) for _, y, p in CASES)],
            step("difference", name="Score", first="logit_1", second="logit_0"),
            '"logit_1" and "logit_0"',
        ),
        (
            [("truth", "prediction", "confidence"), *((y, int(p > 0.5), round(max(p, 1 - p), 4)) for _, y, p in CASES)],
            step("confidence", name="Score", call="prediction", confidence="confidence", positive="1"),
            "how sure",
        ),
    ],
    ids=lambda each: getattr(each, "kind", ""),
)
def test_a_shape_is_offered_its_step_once(given, expected, words):
    ((found, question),) = offered(table(given))
    assert found == expected and words in question
    assert offered(applied(table(given), found)) == []


def test_a_patients_several_dates_are_joined_by_the_nearest_and_the_range_is_left_to_the_user():
    exams = table([("patient_id", "ecg_date", "score"), *((e, "2025-03-10", p) for e, _, p in CASES)])
    echoes = [(e, f"2025-0{month}-15", 40 + month) for e, _, _ in CASES for month in (1, 3)]
    (offer,) = offers_for((exams, table([("patient_id", "echo_date", "ef"), *echoes], "echo.csv")))
    assert (offer.step.within.ours, offer.step.within.theirs, offer.needs_choices) == ("ecg_date", "echo_date", True)


def test_a_side_completes_an_id_that_repeats():
    sides = [(f"P{1000 + n // 2}", "LR"[n % 2], y, p) for n, (_, y, p) in enumerate(CASES)]
    scores = table([("patient", "side", "score"), *((e, side, p) for e, side, _, p in sides)])
    truths = table([("patient", "breast", "cancer"), *(row[:3] for row in sides)])
    assert propose_join(scores, truths).on == {"patient": "patient", "side": "breast"}


def test_alike_sheets_are_offered_as_a_stack_and_notes_are_not(workbook):
    head = ("id", "truth", "score")
    path = workbook({"Jan": [head, *CASES[:30]], "Notes": [("what", "who"), ("a", "b")], "Feb": [head, *CASES[30:]]})
    assert offered(read_table(path)) == [(None, '2 sheets of "book.xlsx" have the same columns. Stack them?')]


def test_two_files_of_the_same_cases_are_joined_rather_than_stacked():
    truth = table([("patient_id", "result"), *(row[:2] for row in CASES)], "a.csv")
    calls = table([("patient_id", "result"), *((e, int(p > 0.5)) for e, _, p in CASES)], "b.csv")
    assert offered(truth, calls)[0][0] == step("join", table="b.csv", on={"patient_id": "patient_id"})
    assert offered(done(truth, "join", calls, on={"patient_id": "patient_id"})) == []


def test_the_file_with_the_truth_comes_first():
    scores = table([("id", "score"), *((e, p) for e, _, p in CASES)])
    truths = table([("id", "truth"), *(row[:2] for row in CASES)])
    assert in_working_order([scores, truths]) == (truths, scores)


def test_two_vendors_with_one_layout_are_stacked_apart_and_found_again_in_new_data(tmp_path):
    def quarter(folder, months):
        export = hospital.export(folder, months)
        for log in export.logs:
            head, *rows = csv.reader(log.read_text(encoding="utf-8").splitlines())
            flipped = [[id_, finding, round(1 - float(score), 3), sent] for id_, finding, score, sent in rows]
            hospital.write_rows(log.with_name(log.name.replace("AI", "Other")), [head, *flipped])
        return export

    first, later = quarter(tmp_path / "q1", (1, 2)), quarter(tmp_path / "q2", (4, 5))
    tables = in_working_order(read_all(sources_in([first.folder])))
    assert [offer.name for offer in offers_for(tables)[:3]] == ["RIS_*.csv", "AI_*.csv", "Other_*.csv"]
    steps = [*hospital.STEPS, hospital.STEPS[0] | {"table": "Other_*.csv"}]
    first.steps.write_text(json.dumps(steps), encoding="utf-8")
    api.evaluate(**first.keywords, save=tmp_path / "q1.medeval")
    assert api.evaluate(tmp_path / "q1.medeval", data=later.folder)["models"][0]["counts"] == later.counts


def test_rows_with_a_dash_for_an_id_are_not_taken_for_one_exam(write):
    rows = "".join(f"R{1000 + n},{n % 2},0.{n + 11}\n" for n in range(20))
    table = read_all(sources_in([write(f"accession,truth,score\n{rows}-,1,0.9\n-,0,0.1\n")]))[0]
    assert not offers_for((table,)) and len(applied(table, OneRow(("accession",), "last"))) == 22
