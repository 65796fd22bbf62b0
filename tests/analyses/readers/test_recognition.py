"""Which tables are taken for a reader study, and the roles, arms and readers that are proposed."""

import numpy as np
import pytest
import xlsxwriter

from medeval_gui import api
from medeval_gui.analyses.readers.notices import reader_notices
from medeval_gui.analyses.readers.result import reader_result
from medeval_gui.problems import Problem
from medeval_gui.study.other_tables import study_of_files
from medeval_gui.study.question import Accuracy
from medeval_gui.study.readers.proposal import as_reader_study, suggested_study
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.reader_names import readers_in_arms, unaided_arm
from tests.analyses.readers.shapes import (
    DISEASED,
    RATINGS,
    ROWS,
    by_arm,
    in_a_column_for_each_arm,
    in_a_file_for_each_reader,
    in_a_file_for_each_session,
    in_a_sheet_for_each_reader,
    in_columns,
    in_columns_of_a_first_and_a_second_reading,
    in_columns_of_a_first_reading_without_a_word_of_help,
    in_columns_with_a_suffix,
    in_columns_with_an_arm,
    in_files_that_differ_a_little,
    in_rows,
    in_sheets_behind_an_answer_key,
)
from tests.reader_studies import ARMS, analysed, codes, long_rows, wide_rows, written


def suggested(paths):
    return suggested_study(study_of_files(list(map(read_table, paths)), Accuracy()))


@pytest.mark.parametrize(
    "shape",
    [
        in_rows,
        in_columns,
        in_columns_with_a_suffix,
        in_columns_with_an_arm,
        in_a_column_for_each_arm,
        in_a_file_for_each_reader,
        in_a_file_for_each_session,
        in_a_sheet_for_each_reader,
        in_columns_of_a_first_and_a_second_reading,
        in_sheets_behind_an_answer_key,
        in_files_that_differ_a_little,
        in_columns_of_a_first_reading_without_a_word_of_help,
    ],
)
def test_each_shape_is_recognised(tmp_path, shape):
    unaided_less_aided = analysed(tmp_path, ROWS)["comparisons"][0]["auc"]
    result = reader_result(suggested(shape(tmp_path)))
    found = result.comparisons[0].differences["auc"]
    assert result.ranked.reads.ratings.shape == (2, 4, 60)
    assert (result.unaided or result.comparator) is result.comparisons[0].second
    assert (found.estimate.value, found.p) == pytest.approx((-unaided_less_aided["value"], unaided_less_aided["p"]))


def test_the_other_roles_are_proposed(tmp_path):
    model, patient = np.linspace(0.9, 0.1, 60).round(3), [f"P{k // 2}" for k in range(60)]
    rows = long_rows(RATINGS, DISEASED, AI_prob=model, patient_id=patient)
    rows = [
        row | {"time_sec": 20 + at % 9, "experience": "resident" if row["reader"] < "R3" else "attending"}
        for at, row in enumerate(rows)
    ]
    study = suggested([written(tmp_path / "reads.csv", rows)])
    roles = study.question.roles
    assert (roles.ratings, roles.model, roles.times, roles.group) == (
        ("rating",),
        "AI_prob",
        ("time_sec",),
        "experience",
    )
    assert study.recipe.patients.column == "patient_id" and study.question.stands_alone and study.question.was_shown


def test_a_lesions_number_is_proposed_as_the_case_within_its_patient(tmp_path):
    rows = long_rows(RATINGS, DISEASED, patient=[f"P{k // 2}" for k in range(60)], lesion=[1, 2] * 30)
    study = suggested(
        [written(tmp_path / "reads.csv", [{k: v for k, v in row.items() if k != "case"} for row in rows])]
    )
    assert (study.question.roles.case, study.recipe.patients.column) == ("lesion", "patient")
    assert reader_result(study).ranked.reads.ratings.shape == (2, 4, 60)


@pytest.mark.parametrize("has_a_column_of_arms", [False, True])
def test_lesions_within_patients_in_a_column_for_each_reader(tmp_path, has_a_column_of_arms):
    ids = {"病歷號": [f"P{k // 2:03}" for k in range(60)], "病灶編號": [1, 2] * 30}

    def name(t, j):
        return "王李陳林"[j] + "醫師" + ("" if has_a_column_of_arms else ("_無AI", "_有AI")[t])

    rows = wide_rows(RATINGS, DISEASED, name, **ids)
    if has_a_column_of_arms:
        rows = [row for t in (0, 1) for row in wide_rows(RATINGS[t:][:1], DISEASED, name, arm=[ARMS[t]] * 60, **ids)]
    study = suggested([written(tmp_path / "wide.csv", [{k: v for k, v in row.items() if k != "case"} for row in rows])])
    assert reader_result(study).ranked.reads.ratings.shape == (2, 4, 60) and study.recipe.patients.column == "病歷號"


def test_a_lesions_own_id_takes_its_patient_and_no_finer_id(tmp_path):
    rows = long_rows(RATINGS, DISEASED, patient_id=[f"P{k // 2}" for k in range(60)])
    rows = [{"record_id": f"X{at:05}", "lesion_id": row.pop("case"), **row} for at, row in enumerate(rows)]
    study = suggested([written(tmp_path / "reads.csv", rows)])
    assert (study.question.roles.case, study.recipe.patients.column) == ("lesion_id", "patient_id")


def test_sets_of_cases_that_overlap_are_recognised(tmp_path):
    ratings = RATINGS.copy()
    ratings[:, :2, 40:] = ratings[:, 2:, :20] = np.nan
    design = reader_result(suggested([written(tmp_path / "reads.csv", long_rows(ratings, DISEASED))])).ranked.design
    assert (design.blocks, design.missing, design.sets_overlap) == (2, 0, True)


def test_a_readers_file_with_other_headings_is_never_left_behind(tmp_path):
    odd = [{"case": row["case"], "one": row["without AI"], "two": row["with AI"]} for row in by_arm(0)]
    paths = [*in_a_file_for_each_reader(tmp_path), written(tmp_path / "Dr E.csv", odd)]
    with pytest.raises(Problem) as caught:
        as_reader_study(study_of_files(list(map(read_table, paths)), Accuracy()))
    assert (caught.value.code, caught.value.details) == ("file_not_used", {"file": "Dr E.csv"})


def test_a_sheet_that_is_not_used_is_named(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "reads.xlsx") as book:
        for j, heads in enumerate([("without AI", "with AI")] * 3 + [("one", "two")]):
            sheet, pairs = book.add_worksheet(f"Dr {'ABCD'[j]}"), zip(by_arm(j), DISEASED, strict=True)
            rows = [[*row.values(), *([int(ill)] if j < 3 else [])] for row, ill in pairs]
            for down, cells in enumerate([["case", *heads, "truth"][: len(rows[0])], *rows]):
                sheet.write_row(down, 0, cells)
    notices = {each.code: each.details for each in reader_notices(reader_result(suggested([path])))}
    assert notices["sheets_not_used"] == {"names": ["Dr D"]}


def test_a_hospitals_log_is_no_reader_study(tmp_path):
    random = np.random.default_rng(0)
    rows = [
        {"patient_id": f"P{random.geometric(0.01)}", "radiologist": f"Dr {random.choice(list('ABCD'))}"}
        | {"truth": random.integers(2), "score": round(random.random(), 3)}
        for _ in range(900)
    ]
    path = written(tmp_path / "log.csv", rows)
    assert suggested([path]) is None and "reader_study" not in codes(api.evaluate(path, truth="truth", score="score"))


def test_an_evaluation_of_pooled_reads_says_so_unless_it_is_of_one_reader_or_the_model(tmp_path):
    path = written(tmp_path / "reads.csv", long_rows(RATINGS, DISEASED, AI=np.linspace(1, 0, 60)))
    pooled = api.evaluate(
        path, truth="truth", score="rating", patient="case", goal="auc=0.6", save=tmp_path / "s.medeval"
    )
    assert "reader_study" in codes(pooled) and "reader_study" in pooled["models"][0]["goals"][0]["verdict"]["provisos"]
    assert "reader_study" in codes(api.evaluate(tmp_path / "s.medeval"))
    assert "reader_study" not in codes(api.evaluate(path, truth="truth", score="rating", where="reader=R1"))
    assert "reader_study" not in codes(api.evaluate(path, truth="truth", score="AI"))


@pytest.mark.parametrize(
    ("arms", "column", "unaided"),
    [
        (["assisted", "unassisted"], "arm", 1),
        (["with AI", "without AI"], "arm", 1),
        (["CT+AI", "CT"], "modality", 1),
        (["AI輔助", "未使用AI"], "模式", 1),
        (["AI前", "AI後"], "模式", 0),
        (["1", "0"], "AI_used", 1),
        (["Reader alone", "Reader + AI", "AI alone"], "arm", 0),
        (["Radiologist", "AI without heatmap"], "arm", 0),
        (["AI + reader alone", "double reading"], "arm", 1),
        *(
            ([off, on], "mode", 0)
            for off, on in [("AI off", "AI on"), ("AI-", "AI+"), ("-AI", "+AI"), ("AI-free", "AI")]
        ),
        (["AI shown", "AI not used"], "mode", 1),
        (["Yes", "No"], "arm", 1),
        (["0", "1"], "modality", None),
        (["1", "2"], "treatment", None),
        (["FFDM", "SFM"], "modality", None),
    ],
)
def test_the_unaided_arm_by_its_name(arms, column, unaided):
    assert unaided_arm(arms, column) == unaided


@pytest.mark.parametrize(
    "names",
    [
        ["R1", "R2", "R3"],
        ["resident_1", "resident_2", "attending_1", "attending_2"],
        ["AI", "R1", "R2"],
        ["SiteA_R1", "SiteA_R2", "SiteB_R1", "SiteB_R2"],
        ["junior_R1", "junior_R2", "senior_R1", "senior_R2"],
    ],
)
def test_names_that_are_only_readers_are_not_parted(names):
    assert readers_in_arms(names) == ()
