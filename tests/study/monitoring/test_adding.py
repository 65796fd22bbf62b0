"""Adding files to a plain log. Expected numbers are counted from the invented rows."""

import shutil
from datetime import date

import numpy as np
import pytest
from msgspec import structs

from medeval_gui import api
from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.adding import AddAnswers, Meanings, added
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.editing import with_truth
from medeval_gui.study.monitoring.question import WatchedFinding
from medeval_gui.study.monitoring.saved import files_to_spare, read_monitoring
from medeval_gui.study.report_settings import ReportKind
from medeval_gui.tables.cells.date_forms import Order
from medeval_gui.tables.roles.truth import MISSING, OTHER, Truth
from tests.study.monitoring.logs import HEAD, ROLES, cases_of, expected, file, month, started, tally

NO_ID = HEAD[2:]


@pytest.fixture
def january(tmp_path):
    return started(file(tmp_path / "log_01.csv", month(1)), **ROLES)


@pytest.fixture
def nameless(tmp_path):
    return started(file(tmp_path / "log_01.csv", month(1), NO_ID), **ROLES)


def refusal(study, *paths, **answers):
    with pytest.raises(Problem) as raised:
        added(study, paths, AddAnswers(**answers))
    return raised.value


def test_months_come_in_any_order_and_without_their_files(january, tmp_path):
    (tmp_path / "log_01.csv").unlink()
    study = added(added(january, [file(tmp_path / "3.csv", month(3))]), [file(tmp_path / "2.xlsx", month(2))])
    assert cases_of(study) == expected(month(1) + month(2) + month(3))
    assert (np.diff(counted(study).days) >= 0).all() and tally(study) == {"new": 60}
    assert cases_of(january) == expected(month(1))


def test_a_known_file_is_skipped_under_any_name(january, tmp_path):
    assert added(january, [shutil.copy(tmp_path / "log_01.csv", tmp_path / "copy.csv")]) is january


def test_copies_in_one_batch_count_once(january, tmp_path):
    paths = [file(tmp_path / name, month(2)) for name in ("a.csv", "b.csv", "c.xlsx")]
    assert cases_of(added(january, paths)) == expected(month(1) + month(2))


def test_a_cumulative_export_whose_ids_lost_their_zeros(january, tmp_path):
    rows = [row | {"accession": int(row["accession"])} for row in month(1) + month(2)]
    study = added(january, [file(tmp_path / "all.xlsx", rows)])
    assert cases_of(study) == expected(rows) and tally(study) == {"new": 60, "repeats": 60}
    assert study.log.texts["accession"][0] == month(1)[0]["accession"]


def test_truth_comes_later_and_an_empty_cell_erases_nothing(january, tmp_path):
    study = added(january, [file(tmp_path / "2.csv", month(2), truth="")])
    assert study.additions[-1].no_truth == ("truth",)
    study = added(study, [file(tmp_path / "list.csv", month(2)[:25], ("accession", "truth"))])
    assert tally(study) == {"truths": 25}
    study = added(study, [file(tmp_path / "again.csv", month(2), truth="", score="", scanner="")])
    assert cases_of(study) == expected(month(1) + month(2)[:25] + [row | {"truth": ""} for row in month(2)[25:]])


def test_a_truth_waits_for_its_case(january, tmp_path):
    study = added(january, [file(tmp_path / "list.csv", month(2), ("accession", "truth"))])
    assert counted(study).left_out == {"waiting": 60} == tally(study)
    study = added(study, [file(tmp_path / "2.csv", month(2), HEAD[:-1])])
    assert cases_of(study) == expected(month(1) + month(2)) and tally(study) == {"new": 60}


def test_each_row_of_a_list_of_truths_is_told_once(january, tmp_path):
    study = added(january, [file(tmp_path / "2.csv", month(2), truth="")])
    unclear = [row | {"truth": "?"} for row in month(2)[20:23]]
    rows = month(1)[:5] + month(2)[:20] + unclear + month(3)[:4]
    study = added(study, [file(tmp_path / "list.csv", rows, ("accession", "truth"))])
    assert tally(study) == {"repeats": 5, "truths": 20, "undecided": 3, "waiting": 4}
    assert tally(added(study, [file(tmp_path / "settled.csv", month(2)[20:23])])) == {"truths": 3}


def test_a_list_with_more_columns_or_another_name_for_the_truth(january, tmp_path):
    study = added(january, [file(tmp_path / "2.csv", month(2), truth="")])
    whole, unscored = expected(month(1) + month(2)), [name for name in HEAD if name != "score"]
    assert cases_of(added(study, [file(tmp_path / "list.csv", month(2), unscored)])) == whole
    assert refusal(study, file(tmp_path / "3.csv", month(3), unscored)).details["column"] == "score"
    path = file(tmp_path / "ct.csv", [row | {"CT": row["truth"]} for row in month(2)], ("accession", "CT"))
    assert refusal(study, path).details["column"] == "truth"
    assert cases_of(added(study, [path], AddAnswers({"truth": "CT"}))) == whole


def test_an_exam_that_is_sent_again_counts_once_and_is_told(january, tmp_path):
    again = month(2)[0] | {"score": 0.123}
    study = added(january, [file(tmp_path / "2.csv", [*month(2), again])])
    assert cases_of(study) == expected([*month(1), again, *month(2)[1:]])
    assert [(each.code, each.details) for each in counted(study).notices] == [("exams_sent_again", {"count": 1})]


def test_where_all_other_values_are_healthy_a_month_may_lack_the_disease(tmp_path):
    rows = [row | {"truth": "cancer" if row["truth"] else "normal"} for row in month(1)]
    study = started(file(tmp_path / "1.csv", rows), **ROLES, positive="cancer", others="negative")
    study = added(study, [file(tmp_path / "2.csv", month(2), truth="cyst")])
    assert np.bincount(counted(study).truths[0]).tolist() == [20, 100]


def test_an_old_file_in_the_folder_never_undoes_a_correction(january, tmp_path):
    rows = month(1)
    rows[0], rows[1] = rows[0] | {"truth": 0}, rows[1] | {"score": 0.77}
    study = added(january, [file(tmp_path / "a_correction.csv", rows[:2])])
    assert tally(study) == {"truths_changed": 1, "scores_changed": 1}
    file(tmp_path / "log_02.csv", month(2))
    assert cases_of(added(study, [tmp_path])) == expected(rows + month(2))


def test_a_folder_may_hold_other_things(january, tmp_path):
    file(tmp_path / "log_02.csv", month(2))
    file(tmp_path / "log_03.csv", [])
    (tmp_path / "~$log_02.xlsx").write_bytes(b"\x05owner")
    (tmp_path / "result.json").write_text('{"schema": 1, "signals": []}')
    (tmp_path / "rota.csv").write_text("doctor,date\nLin,2024-02-01\n")
    study = added(january, [tmp_path])
    assert tally(study) == {"new": 60}
    assert set(study.additions[-1].passed_over) == {"log_03.csv", "result.json", "rota.csv"}
    assert added(study, [tmp_path]) is study


@pytest.mark.parametrize("column", ["score", "date", "scanner", "accession"])
def test_a_renamed_column_is_asked_about_once(january, tmp_path, column):
    def renamed(number):
        rows = [row | {"other": row[column]} for row in month(number)]
        return file(tmp_path / f"{number}.csv", rows, ["other" if name == column else name for name in HEAD])

    problem = refusal(january, renamed(2))
    assert (problem.code, problem.details["column"]) == ("column_missing", column)
    study = added(added(january, [renamed(2)], AddAnswers({column: "other"})), [renamed(3)])
    assert cases_of(study) == expected(month(1) + month(2) + month(3))


def test_going_without_a_group_is_told(january, tmp_path):
    path = file(tmp_path / "2.csv", month(2), [name for name in HEAD if name != "scanner"])
    study = added(january, [path], AddAnswers({"scanner": None}))
    assert study.additions[-1].without == ("scanner",) and (counted(study).mixes[0].codes[60:] == -1).all()


def test_a_new_truth_value_is_asked_about(january, tmp_path):
    rows = [row | {"truth": {1: "CT+", 0: "CT-"}[row["truth"]]} for row in month(2)]
    rows[1]["truth"], rows[2]["truth"], rows[4]["truth"] = "equivocal", "?", ""
    path = file(tmp_path / "2.csv", rows)
    assert refusal(january, path).code == "truth_new_value"
    study = added(january, [path], AddAnswers(meanings=(Meanings(None, ("CT+",), ("CT-",), ("equivocal",)),)))
    assert counted(study).truths[0][60:65].tolist() == [0, OTHER, OTHER, 0, MISSING]


def test_a_truth_of_one_class_pins_nothing(tmp_path):
    study = started(file(tmp_path / "1.csv", month(1), truth=0), **ROLES)
    assert np.bincount(counted(added(study, [file(tmp_path / "2.csv", month(2))])).truths[0]).tolist() == [20, 100]


def test_a_truth_column_that_is_named_later_is_read_from_known_files(tmp_path):
    study = started(path := file(tmp_path / "1.csv", month(1)), **ROLES | {"truth": None})
    assert counted(study).truths == (None,)
    study = added(with_truth(study, 0, Truth("truth")), [path])
    assert cases_of(study) == expected(month(1)) and added(study, [path]) is study


@pytest.mark.parametrize(("cell", "rows", "texts"), [("ERROR", 5, 5), ("ERROR", 60, 60), ("", 60, 0)])
def test_text_and_empty_scores_are_no_result(january, tmp_path, cell, rows, texts):
    failed = [row | {"score": cell} for row in month(2)[:rows]]
    study = added(january, [file(tmp_path / "2.csv", failed + month(2)[rows:])])
    cases = counted(study)
    assert (np.isnan(cases.scores["score"]).sum(), cases.awaited, tally(study).get("text", 0)) == (rows, {}, texts)


def test_scores_that_became_words_are_refused(january, tmp_path):
    rows = [row | {"score": "high" if row["truth"] else "low"} for row in month(2)]
    assert refusal(january, file(tmp_path / "2.csv", rows)).code == "score_became_words"


def test_undated_and_stray_rows_make_no_periods(january, tmp_path):
    rows = month(2)
    for row, day in zip(rows, ("", "soon", "2052-02-03", "2004-02-03"), strict=False):
        row["date"] = day
    study = added(january, [file(tmp_path / "2.csv", rows)])
    assert cases_of(study) == expected(month(1) + rows[4:])
    assert counted(study).left_out == {"undated": 2, "stray_date": 2}
    assert {each.code for each in counted(study).notices} == {"cases_undated", "dates_stray"}
    assert cases_of(added(study, [file(tmp_path / "fixed.csv", month(2)[:4])])) == expected(month(1) + month(2))


def test_a_small_first_file_long_before_the_rest_is_no_stray(tmp_path):
    study = started(file(tmp_path / "1.csv", month(1)[:4]), **ROLES)
    assert cases_of(added(study, [file(tmp_path / "9.csv", month(9, 200))])) == expected(month(1)[:4] + month(9, 200))


def test_the_order_of_day_and_month_is_remembered(tmp_path):
    def day_first(rows):
        return [row | {"date": "/".join(reversed(row["date"].split("-")))} for row in rows]

    study = started(file(tmp_path / "1.csv", day_first(month(1))), **ROLES)
    early = month(2)[:20]  # up to the 10th, so that they could be read either way
    assert cases_of(added(study, [file(tmp_path / "2.csv", day_first(early))])) == expected(month(1) + early)


def test_a_week_that_the_remembered_order_would_scatter_is_asked_about(tmp_path):
    def written(name, rows, form):
        dated = [row | {"date": date.fromisoformat(row["date"]).strftime(form)} for row in rows]
        return file(tmp_path / name, dated)

    study, week = started(written("1.csv", month(1), "%d/%m/%Y"), **ROLES), month(3)[:15]  # 1 to 7 March
    path = written("3.csv", week, "%m/%d/%Y")
    assert refusal(study, path).code == "dates_scattered"
    assert refusal(study, written("2.csv", month(2), "%d/%m/%Y"), path).details == {"file": "3.csv"}
    assert refusal(study, written("4.csv", month(4), "%m/%d/%Y")).code == "date_order_changed"
    assert cases_of(added(study, [path], AddAnswers(date_order=Order.MDY))) == expected(month(1) + week)
    thirds = [row | {"date": f"2024-{row['date'][-2:]}-03"} for row in week]
    assert cases_of(added(study, [path], AddAnswers(date_order=Order.DMY))) == expected(month(1) + thirds)
    assert tally(added(study, [written("iso.csv", thirds, "%Y-%m-%d")])) == {"new": 15}


def test_bands_stay_and_a_rare_value_is_not_quoted(tmp_path):
    def aged(number, youngest):
        return [row | {"age": youngest + at} for at, row in enumerate(month(number))]

    columns, roles = (*HEAD, "age"), ROLES | {"group": ["age", "scanner"]}
    study = started(file(tmp_path / "1.csv", aged(1, 20), columns), **roles)
    bands, later = counted(study).mixes[0].labels, aged(2, 80)
    later[0]["scanner"] = "ask Dr Lin about 12345678"
    age, scanner = counted(added(study, [file(tmp_path / "2.csv", later, columns)])).mixes
    assert age.labels == bands and (age.codes[60:] == len(bands) - 2).all()
    assert set(scanner.labels) == {"A", "B", "#1", ""}


def numbered(rows):
    return [row | {"accession": at + 1} for at, row in enumerate(rows)]


def test_row_numbers_are_refused_as_ids_and_given_up_as_a_guess(tmp_path):
    first, second = (file(tmp_path / f"{n}.csv", numbered(month(n))) for n in (1, 2))
    assert refusal(started(first, **ROLES, id="accession"), second).code == "ids_not_of_exams"
    for study in (added(started(first, **ROLES), [second]), started([first, second], **ROLES)):
        assert cases_of(study) == expected(month(1) + month(2)) and study.question.id_columns == ()
        assert [each.code for each in counted(study).notices] == ["ids_given_up"]


def test_a_patients_id_is_never_guessed_and_refused_once_patients_return(tmp_path):
    path, later = file(tmp_path / "1.csv", month(1), HEAD[1:]), month(2)
    assert started(path, **ROLES).question.id_columns == ()
    later[:4] = (row | {"chart_no": old["chart_no"]} for row, old in zip(later[:4], month(1), strict=False))
    study = started(path, **ROLES, id="chart_no")
    assert refusal(study, file(tmp_path / "2.csv", later, HEAD[1:])).code == "ids_not_of_exams"


def test_without_ids_a_cumulative_export_counts_once(nameless, tmp_path):
    rows = month(1) + month(2)
    study = added(nameless, [file(tmp_path / "all.xlsx", rows[::-1], NO_ID)])
    assert cases_of(study) == expected(rows) and tally(study) == {"new": 60, "repeats": 60}


def test_without_ids_overlapping_files_count_once_at_the_start_too(tmp_path):
    rows = month(1) + month(2) + month(3)
    paths = [file(tmp_path / f"{at}.csv", rows[at : at + 90], NO_ID) for at in (0, 45, 90)]
    assert cases_of(started(paths, **ROLES)) == expected(rows)


def test_without_ids_truth_attaches_by_date_and_score(nameless, tmp_path):
    study = added(nameless, [file(tmp_path / "2.csv", month(2), NO_ID, truth="")])
    study = added(study, [file(tmp_path / "some.csv", month(2)[::2], NO_ID)])
    assert cases_of(study) == expected(month(1) + month(2)[::2] + [row | {"truth": ""} for row in month(2)[1::2]])


@pytest.mark.parametrize("digits", [4, 1, 0])
@pytest.mark.parametrize("cases", [30, 600])
def test_without_ids_two_sites_both_count_and_a_copy_does_not(tmp_path, digits, cases):
    north, south = ([row | {"score": round(row["score"], digits)} for row in month(1, cases, seed)] for seed in (1, 2))
    study = added(started(file(tmp_path / "n.csv", north, NO_ID), **ROLES), [file(tmp_path / "s.csv", south, NO_ID)])
    assert cases_of(study) == expected(north + south)
    assert cases_of(added(study, [file(tmp_path / "n.xlsx", north, NO_ID)])) == expected(north + south)


def test_counts_repeat_rows_and_filters_hold_for_later_files(tmp_path):
    columns = (*NO_ID, "n")
    study = started(file(tmp_path / "1.csv", month(1), columns, n=2), **ROLES, count="n", where="scanner=A")
    study = added(study, [file(tmp_path / "2.csv", month(2), columns, n=3)])
    rows = 2 * month(1) + 3 * month(2)
    assert cases_of(study) == expected([row for row in rows if row["scanner"] == "A"])
    assert counted(study).left_out == {"filtered": sum(row["scanner"] == "B" for row in rows)}


def test_a_month_that_a_filter_leaves_out_wholly_is_told(tmp_path):
    study = started(file(tmp_path / "1.csv", month(1)), **ROLES, where="scanner=A")
    study = added(study, [file(tmp_path / "2.csv", month(2), scanner="A2")])
    assert [each.code for each in counted(study).notices] == ["latest_files_left_out"]


def test_a_list_of_truths_needs_a_truth_column(tmp_path):
    study = started(file(tmp_path / "1.csv", month(1)), **ROLES | {"truth": None})
    assert refusal(study, file(tmp_path / "list.csv", month(1), ("accession", "truth"))).code == "truth_not_named"


def test_the_truth_of_each_finding_is_named_from_the_file_that_brings_it(tmp_path):
    rows = [row | {"second": 1 - row["score"], "CT": 1 - row["truth"]} for row in month(1)]
    log = file(tmp_path / "1.csv", rows, (*HEAD[:-1], "second"))
    study = started(log, **ROLES | {"truth": None, "score": ["score", "second"]})
    findings = tuple(WatchedFinding((model,), name=model.score.column) for _, model in study.question.models)
    study = study.asking(structs.replace(study.question, findings=findings))
    for place, column in enumerate(("truth", "CT")):
        path = file(tmp_path / f"{column}.csv", rows, ("accession", column))
        assert refusal(study, path).details["columns"] == [column]
        study = added(study, [path], AddAnswers(truths={place: column}))
    assert [np.bincount(each).tolist() for each in counted(study).truths] == [[20, 40], [40, 20]]


def test_the_full_report_and_the_sparing_of_the_validated_study_are_saved(tmp_path):
    validated, saved = tmp_path / "valid.medeval", tmp_path / "watch.medeval"
    api.evaluate(file(tmp_path / "1.csv", month(1)), truth="truth", score="score", threshold=0.5, save=validated)
    api.monitor(validated, date="date", save=saved)
    api.monitor(saved, report="full", save=saved)
    assert read_monitoring(saved).report.kind is ReportKind.FULL
    assert validated in files_to_spare(read_monitoring(saved), saved, validated)


def test_patients_strata_and_weights(tmp_path):
    columns = (*HEAD, "w")
    first, second = file(tmp_path / "1.csv", month(1), columns, w=2), month(2)
    second[0]["chart_no"], second[1]["chart_no"] = month(1)[5]["chart_no"].lower(), ""
    later = [file(tmp_path / "2.csv", second, columns, w=5)]
    cases = counted(added(started(first, **ROLES, patient="chart_no", sampled_by="score=0.5"), later))
    assert (cases.patient[60], cases.patient[61], len(set(cases.patient))) == (cases.patient[5], -1, 119)
    assert (cases.strata == (cases.scores["score"] >= 0.5)).all()
    weighted = started(first, **ROLES, weight="w")
    assert counted(added(weighted, later)).weights[0].tolist() == [2] * 60 + [5] * 60
    assert refusal(weighted, file(tmp_path / "3.csv", month(3))).code == "weight_missing"


def test_without_ids_a_few_rounded_or_corrected_scores_make_no_new_cases(tmp_path):
    rows = month(1, 600)
    corrected = [
        row | {"score": round(row["score"] + 0.001, 6)} if at % 30 == 0 else row for at, row in enumerate(rows)
    ]
    study = started(file(tmp_path / "1.csv", rows, NO_ID), **ROLES)
    assert cases_of(added(study, [file(tmp_path / "again.csv", corrected, NO_ID)])) == expected(corrected)
