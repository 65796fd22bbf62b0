"""Every way of keeping one study gives the result of its plain table of reads, or a message that names the cause."""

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
from tests.reader_studies import ARMS, analysed, codes, invented, long_rows, text, wide_rows, written

RATINGS, DISEASED = invented(4, 30)
ROWS = long_rows(RATINGS, DISEASED)


@pytest.fixture
def plain(tmp_path):
    return pytest.approx(numbers(analysed(tmp_path, ROWS)))


def numbers(document):
    own = document["comparisons"][0]
    return [own[key][part] for key in ("auc", "sensitivity", "specificity") for part in ("value", "se", "p")]


def refusal(folder, rows, **choices):
    with pytest.raises(api.InputError) as caught:
        analysed(folder, rows, **choices)
    return caught.value.code, str(caught.value)


def by_arm(reader):
    return [
        {"case": f"C{k + 1}"} | {arm: text(RATINGS[t, reader, k]) for t, arm in enumerate(("without AI", "with AI"))}
        for k in range(len(DISEASED))
    ]


TURNS = ("1st", "2nd")
KEY = [{"case": f"C{k + 1}", "truth": int(ill)} for k, ill in enumerate(DISEASED)]


def in_rows(folder):
    rows = [
        {"判讀醫師": row["reader"], "模式": ("無AI", "有AI")[row["arm"] == "aided"], "檢查號": row["case"]}
        | {"參考標準": ("陰性", "陽性")[row["truth"]], "信心分數": row["rating"]}
        for row in ROWS
    ]
    return [written(folder / "判讀.csv", rows)]


def in_columns(folder):
    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED))]


def in_columns_with_a_suffix(folder):
    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED, lambda t, j: f"Reader{j + 1}" + "_AI" * t))]


def in_columns_with_an_arm(folder):
    rows = [
        row
        for t, arm in enumerate(ARMS)
        for row in wide_rows(RATINGS[t : t + 1], DISEASED, lambda _, j: f"R{j + 1}", arm=[arm] * 60)
    ]
    return [written(folder / "wide.csv", rows)]


def in_a_column_for_each_arm(folder):
    return [
        written(
            folder / "arms.csv",
            [{"reader": f"R{j}"} | row | own for j in range(4) for row, own in zip(by_arm(j), KEY, strict=True)],
        )
    ]


def in_a_file_for_each_reader(folder):
    return [
        *(written(folder / f"{name}.csv", by_arm(j)) for j, name in enumerate(("Chen", "Lin", "Wang", "Wu"))),
        written(folder / "key.csv", KEY),
    ]


def in_a_file_for_each_session(folder):
    return [
        written(
            folder / f"{name}醫師_{arm}.csv",
            [own | {"rating": text(x)} for own, x in zip(KEY, RATINGS[t, j], strict=True)],
        )
        for t, arm in enumerate(("無AI", "有AI"))
        for j, name in enumerate("陳林王吳")
    ]


def in_a_sheet_for_each_reader(folder):
    with xlsxwriter.Workbook(folder / "reads.xlsx") as book:
        for j in range(4):
            sheet, rows = (
                book.add_worksheet(f"Dr {'ABCD'[j]}"),
                [row | own for row, own in zip(by_arm(j), KEY, strict=True)],
            )
            for at, cells in enumerate([rows[0], *(row.values() for row in rows)]):
                sheet.write_row(at, 0, list(cells))
    return [folder / "reads.xlsx"]


def in_columns_of_a_first_and_a_second_reading(folder):
    def name(t, j):
        return "王李陳林"[j] + "醫師_" + ("第一次", "第二次(AI)")[t]

    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED, name, AI分數=np.linspace(0, 1, 60).round(2)))]


def in_sheets_behind_an_answer_key(folder):
    sheets = {"答案": [{"case": row["case"], "標準答案": ("良性", "惡性")[row["truth"]]} for row in KEY]}
    with xlsxwriter.Workbook(folder / "reads.xlsx") as book:
        for name, rows in (sheets | {f"Dr {'ABCD'[j]}": by_arm(j) for j in range(4)}).items():
            sheet = book.add_worksheet(name)
            for down, cells in enumerate([rows[0], *(row.values() for row in rows)]):
                sheet.write_row(down, 0, list(cells))
    return [folder / "reads.xlsx"]


def in_files_that_differ_a_little(folder):
    def own(row, j):
        if j == 1:
            return {"case": row["case"], "unaided": row["without AI"], "aided": row["with AI"]}
        return row | ({"remark": "hard"} if j == 2 else {})

    files = [written(folder / f"Dr {'ABCD'[j]}.csv", [own(row, j) for row in by_arm(j)]) for j in range(4)]
    return [*files, written(folder / "key.csv", KEY)]


def in_columns_of_a_first_reading_without_a_word_of_help(folder):
    return [written(folder / "wide.csv", wide_rows(RATINGS, DISEASED, lambda t, j: f"Dr {'ABCD'[j]} {TURNS[t]} read"))]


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


def test_the_shapes_on_the_command_line(tmp_path, plain):
    (wide,) = in_columns(tmp_path)
    columns = [f"R{j}_{arm}" for j in range(1, 5) for arm in ARMS]
    assert numbers(api.readers(wide, truth="truth", score=columns, threshold=3)) == plain
    coded = written(tmp_path / "coded.csv", wide_rows(RATINGS, DISEASED, lambda t, j: f"x{2 * j + t}"))
    read_by = {f"x{at}": f"R{at // 2}:{ARMS[at % 2]}" for at in range(8)}
    assert numbers(api.readers(coded, truth="truth", score=list(read_by), read_by=read_by, threshold=3)) == plain
    *files, key = in_a_file_for_each_reader(tmp_path)
    choices = {"reader": "(file)", "case": "case", "score": ["without AI", "with AI"], "threshold": 3}
    stacked = api.readers(files, join=[{"table": key, "on": "case"}], truth="truth", **choices)
    assert numbers(stacked) == plain and list(stacked["arms"][0]["readers"]) == ["Chen", "Lin", "Wang", "Wu"]


def test_untidy_cells_change_nothing(tmp_path, plain):
    grades = ["1", "2", "3", "4A", "4B"]
    rows = [
        row
        | {"reader": row["reader"].lower() + " " if at % 3 else row["reader"], "rating": grades[int(row["rating"]) - 1]}
        | {"truth": row["truth"] if row["reader"] == "R2" else "", "arm": "none" if row["arm"] == "unaided" else "AI"}
        for at, row in enumerate(ROWS)
    ]
    shuffled = [rows[0], *(rows[at] for at in np.random.default_rng(0).permutation(np.arange(1, len(rows))))]
    assert numbers(analysed(tmp_path, shuffled, score_order=grades)) == plain


def test_a_scale_that_runs_downwards(tmp_path, plain):
    rows = [row | {"rating": 6 - int(row["rating"])} for row in ROWS]
    assert numbers(analysed(tmp_path, rows, rule="le")) == plain
    assert "reader_below_half" in codes(analysed(tmp_path, rows))


def test_calls_in_words_and_in_numbers_are_one_scale(tmp_path):
    rows = wide_rows((RATINGS[:1] >= 3).astype(float), DISEASED, lambda _, j: f"R{j + 1}")
    worded = [row | {"R2": ("no", "yes")[int(row["R2"])], "R3": ("陰性", "陽性")[int(row["R3"])]} for row in rows]
    one, other = (
        api.readers(written(tmp_path / "calls.csv", own), truth="truth", score=["R1", "R2", "R3", "R4"])
        for own in (rows, worded)
    )
    assert one["arms"][0]["metrics"] == other["arms"][0]["metrics"] and "auc" not in one["arms"][0]["metrics"]
    assert one["arms"][0]["metrics"]["sensitivity"]["value"] == pytest.approx((RATINGS[0, :, :30] >= 3).mean())


def test_a_case_with_two_truths_is_named_and_can_be_left_out(tmp_path):
    rows = [*ROWS[:64], ROWS[64] | {"truth": 0}, *ROWS[65:]]
    code, message = refusal(tmp_path, rows)
    assert code == "case_two_truths" and '"C5"' in message and "6, 66" in message
    left = analysed(tmp_path, rows, conflicts="leave-out")
    assert left["rows"]["excluded"] == [{"reason": "read_conflict", "count": 8}]
    assert numbers(left) == pytest.approx(numbers(analysed(tmp_path, [row for row in ROWS if row["case"] != "C5"])))


def test_a_read_given_twice_is_named(tmp_path, plain):
    again = analysed(tmp_path, [*ROWS, ROWS[7]])
    assert numbers(again) == plain and "row 482" in again["notices"][0]["message"] + again["notices"][1]["message"]
    other = [*ROWS, ROWS[7] | {"rating": 9}]
    code, message = refusal(tmp_path, other)
    assert code == "read_twice" and all(part in message for part in ('"R1"', '"C8"', "9, 482"))
    assert analysed(tmp_path, other, conflicts="leave-out")["design"]["missing_reads"] == 1
    assert (
        refusal(tmp_path, ROWS, arm=None)[0]
        == refusal(tmp_path, ROWS, arm=None, conflicts="leave-out")[0]
        == "reads_not_told_apart"
    )


def test_rows_add_up(tmp_path):
    rows = [ROWS[0] | {"reader": ""}, ROWS[1] | {"rating": ""}, ROWS[2] | {"rating": "unclear"}, *ROWS[3:]]
    assert refusal(tmp_path, rows)[0] == "score_has_text"
    found = analysed(tmp_path, rows, text_is_missing=True)
    assert {each["reason"]: each["count"] for each in found["rows"]["excluded"]} == dict.fromkeys(
        ("score_missing", "score_text", "read_unplaced"), 1
    )
    assert found["rows"]["used"] == found["design"]["reads"] == 477 and found["design"]["missing_reads"] == 3


def test_a_side_tells_a_patients_cases_apart(tmp_path):
    rows = long_rows(RATINGS, DISEASED, patient=[k // 2 for k in range(60)], side=["L", "R"] * 30)
    by_side, by_id = (analysed(tmp_path, rows, case=case, patient="patient") for case in ("side", "case"))
    assert numbers(by_side) == pytest.approx(numbers(by_id)) and by_side["design"]["patients"] == 30
    assert "repeated_ids" in codes(analysed(tmp_path, rows))


def test_a_table_of_counts_and_one_case_for_each_patient(tmp_path):
    readers = {"truth": "truth", "score": ["R1", "R2", "R3", "R4"], "threshold": 3}
    rows = wide_rows(RATINGS[:1], DISEASED, lambda _, j: f"R{j + 1}", n=[2] * 60, patient=[k // 2 for k in range(60)])

    def means(own, **choices):
        return api.readers(written(tmp_path / "own.csv", own), **readers, **choices)["arms"][0]["metrics"]

    assert means(rows, count="n")["auc"] == pytest.approx(means(rows * 2)["auc"])
    assert means(rows, patient="patient", per_patient="last") == means(rows[1::2])
    highest = wide_rows(RATINGS[:1].reshape(1, 4, 30, 2).max(axis=3), DISEASED[::2], lambda _, j: f"R{j + 1}")
    assert means(rows, patient="patient", per_patient="highest") == means(highest)


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"case": None}, "case_not_chosen"),
        ({"case": "reader"}, "column_two_roles"),
        ({"comparator": "CT"}, "arm_unknown"),
        ({"reader_group": "R9=resident"}, "reader_unknown"),
        ({"reader_group": "truth"}, "column_two_roles"),
        ({"threshold": [2, 3]}, "one_for_all_readers"),
        ({"model_threshold": 0.5}, "option_needed"),
        ({"non_inferiority": 0.9}, "margin_out_of_range"),
        ({"plan": 0}, "plan_difference_out_of_range"),
        ({"plan": 0.05, "plan_readers": 1}, "plan_readers_out_of_range"),
        ({"plan": 0.05, "where": "arm=aided"}, "plan_needs_pairs"),
    ],
)
def test_choices_that_do_not_fit_are_refused(tmp_path, choices, code):
    assert refusal(tmp_path, ROWS, **choices)[0] == code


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


def test_a_missing_first_read_does_not_change_the_arms_order(tmp_path):
    rows = sorted(ROWS, key=lambda row: (row["reader"], row["case"]))
    assert analysed(tmp_path, [rows[0] | {"rating": ""}, *rows[1:]])["comparisons"][0]["first"] == "unaided"
