"""Files of several kinds, in any subsets and order. The invented exams themselves say what must come out."""

import csv
import datetime
import json
import random
from collections import Counter

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.problems import Problem
from medeval_gui.study.monitoring.adding import AddAnswers, added
from medeval_gui.study.monitoring.counting import counted
from medeval_gui.study.monitoring.saved import monitoring_bytes, read_monitoring
from medeval_gui.tables.roles.truth import MISSING, OTHER
from tests.hospital import RIS_HEAD, SCORE, STEPS, TRUTH, export, write_rows
from tests.study.monitoring.logs import HEAD, ROLES, cases_of, expected, file, month, started, tally

OF_HOSPITAL = {"truth": TRUTH, "score": SCORE, "threshold": 0.5, "date": "exam_date", "group": ["sex", "Age=65"]}


@pytest.fixture
def hospital(tmp_path):
    return export(tmp_path / "all", (1, 2, 3, 4))


def first_month(tmp_path, steps=STEPS, **choices):
    one = export(tmp_path / "one", (1,))
    one.steps.write_text(json.dumps(steps))
    return started(one.pattern, steps=one.steps, **OF_HOSPITAL | choices)


def as_cases(exams):
    classes = {1: 0, 0: 1, None: OTHER}
    return Counter(
        (str(e.day), e.score, classes[e.truth], e.sex, "<65" if e.age < 65 else "≥65", False, False) for e in exams
    )


def rows_of(path):
    with path.open(encoding="utf-8") as text:
        return list(csv.DictReader(text))


def in_any_order(study, paths, seed, tmp_path):
    chance, paths = random.Random(seed), list(paths)
    chance.shuffle(paths)
    while paths:
        study = added(study, [paths.pop() for _ in range(min(chance.randint(1, 3), len(paths)))])
        (tmp_path / "s.medeval").write_bytes(monitoring_bytes(study))
        study = read_monitoring(tmp_path / "s.medeval")
    return study


@pytest.mark.parametrize("seed", range(8))
def test_any_order_gives_the_cases_of_reading_all_at_once(hospital, tmp_path, seed):
    unread = file(
        tmp_path / "RIS_unread.csv",
        rows_of(hospital.lists[2]),
        RIS_HEAD[: 5 + 3 * (seed % 2)],
        reader_A="",
        reader_B="",
        adjudicator="",
    )
    study = in_any_order(first_month(tmp_path), [*hospital.lists, *hospital.logs, unread], seed, tmp_path)
    at_once = started(hospital.pattern, steps=hospital.steps, **OF_HOSPITAL)
    assert cases_of(study) == cases_of(at_once) == as_cases(hospital.exams)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("place", [0, 3])
def test_so_it_does_with_steps_and_filters_that_select(hospital, tmp_path, seed, place):
    steps = [*STEPS, {"step": "drop", "column": "Nodule", "from": 0.8}]
    steps.insert(place, {"step": "keep", "column": "sex", "values": ["F"]})
    hospital.steps.write_text(json.dumps(steps))
    study = in_any_order(first_month(tmp_path, steps, where="Age>=40"), hospital.lists + hospital.logs, seed, tmp_path)
    at_once = started(hospital.pattern, steps=hospital.steps, **OF_HOSPITAL, where="Age>=40")
    nodule = {
        row["accession"]: float(row["score"])
        for log in hospital.logs
        for row in rows_of(log)
        if row["finding"] == "Nodule" and "14:30" in row["sent_at"]
    }
    kept = [e for e in hospital.exams if e.sex == "F" and e.age >= 40 and nodule.get(e.accession, 0) < 0.8]
    assert cases_of(study) == cases_of(at_once) == as_cases(kept)


def test_the_log_alone_is_provisional_until_the_list_comes(hospital, tmp_path):
    stranger = ["X1", SCORE, "0.9", "2025/2/3 9:00"]
    log = write_rows(tmp_path / "AI_2.csv", [*csv.reader(hospital.logs[1].open()), stranger])
    study = added(first_month(tmp_path), [log])
    cases = counted(study)  # two of a month's 40 exams were never sent
    assert cases.provisional.sum() == 39 == tally(study)["new"] and (cases.truths[0][40:] == MISSING).all()
    assert (cases.mixes[0].codes[40:] == -1).all()
    study = added(study, [hospital.lists[1]])
    assert cases_of(study) == as_cases(hospital.exams[:80]) and counted(study).left_out == {"unmatched": 1}


def test_the_list_alone_awaits_its_scores_even_before_a_later_month(hospital, tmp_path):
    study = added(first_month(tmp_path), [hospital.lists[1], hospital.lists[2], hospital.logs[2]])
    assert np.flatnonzero(counted(study).awaited[SCORE]).tolist() == list(range(40, 80))
    assert cases_of(added(study, [hospital.logs[1]])) == as_cases(hospital.exams[:120])


def test_a_log_without_its_list_at_the_start_is_not_lost(hospital, tmp_path):
    study = started(hospital.lists[:3], steps=hospital.steps, **OF_HOSPITAL)
    assert counted(study).provisional.sum() == 38
    assert cases_of(added(study, [hospital.folder])) == as_cases(hospital.exams)


@pytest.mark.parametrize("columns", [("accession", TRUTH), ("accession", "reader_A", "reader_B", "adjudicator")])
def test_a_list_of_ids_and_truths(hospital, tmp_path, columns):
    rows = [
        row | {TRUTH: "?" if e.truth is None else e.truth}
        for row, e in zip(rows_of(hospital.lists[1]), hospital.exams[40:], strict=False)
    ]
    study = added(first_month(tmp_path), [hospital.logs[1], file(tmp_path / "RIS_2.csv", rows, RIS_HEAD[:5])])
    study = added(study, [file(tmp_path / "truths.xlsx", rows, columns)])
    assert cases_of(study) == as_cases(hospital.exams[:80])
    assert tally(study)["truths"] + tally(study)["undecided"] == 40


def test_a_log_with_two_dates_is_asked_about(hospital, tmp_path):
    rows = rows_of(hospital.logs[1])
    log = file(tmp_path / "AI_2.csv", rows, (*rows[0], "model_date"), model_date="2023-01-01")
    study = first_month(tmp_path)
    with pytest.raises(Problem, match="column_missing"):
        added(study, [log])
    study = added(study, [log], AddAnswers({"exam_date": "sent_at"}))
    assert counted(study).provisional.sum() == 38
    assert cases_of(added(study, [hospital.lists[1]])) == as_cases(hospital.exams[:80])


def test_a_finding_that_the_log_renames_is_asked_about(hospital, tmp_path):
    (log := tmp_path / "AI_2.csv").write_text(hospital.logs[1].read_text().replace(SCORE, "PTX"))
    study, paths = first_month(tmp_path), [log, hospital.lists[1]]
    with pytest.raises(Problem, match="column_missing"):
        added(study, paths)
    assert cases_of(added(study, paths, AddAnswers({SCORE: "PTX"}))) == as_cases(hospital.exams[:80])


def test_a_step_that_needs_two_files_is_skipped_until_they_come_together(hospital, tmp_path):
    steps = [*STEPS, {"step": "difference", "name": "Odd", "first": "Age", "second": "Nodule"}]
    study = first_month(tmp_path, steps, group="Odd=50")
    for path in (hospital.lists[1], hospital.logs[1]):
        study = added(study, [path])
        assert study.additions[-1].skipped == ("Odd",) and added(study, [path]) is study
    assert [each.code for each in counted(study).notices] == ["steps_skipped"]
    study = added(study, both := [hospital.lists[1], hospital.logs[1]])
    assert cases_of(study) == cases_of(added(first_month(tmp_path, steps, group="Odd=50"), both))
    assert not counted(study).notices and added(study, both) is study


def mirrored(tmp_path, join):
    (steps := tmp_path / "steps.json").write_text(json.dumps([{"step": "join", "table": "path_1.csv", **join}]))
    return started(file(tmp_path / "log_1.csv", month(1), HEAD[:-1]), steps=steps, **ROLES)


@pytest.mark.parametrize("seed", range(6))
def test_truth_that_is_joined_by_id(tmp_path, seed):
    rows = [row | {"單號": row["accession"]} for n in (1, 2, 3) for row in month(n)]
    lists = [
        file(tmp_path / f"path_{n + 1}.csv", rows[at : at + 45], ("單號", "truth"))
        for n, at in enumerate(range(0, 180, 45))
    ]
    logs = [file(tmp_path / f"log_{n}.csv", month(n), HEAD[:-1]) for n in (2, 3)]
    study = in_any_order(mirrored(tmp_path, {"on": {"accession": "單號"}}), lists + logs, seed, tmp_path)
    assert cases_of(study) == expected(rows) and not counted(study).left_out


@pytest.mark.parametrize("seed", range(6))
def test_truth_that_is_joined_by_patient_within_days_reaches_the_month_before(tmp_path, seed):
    rows, reports = month(1) + month(2) + month(3), []
    for row in rows:  # the nearer of a patient's two reports tells the truth
        for days, truth in ((10, row["truth"]), (25, 1 - row["truth"])):
            day = datetime.date.fromisoformat(row["date"]) + datetime.timedelta(days)
            reports.append({"mrn": row["chart_no"], "reported": f"{day:%Y/%m/%d}", "truth": truth, "month": day.month})
    lists = [
        file(tmp_path / f"path_{n}.csv", [each for each in reports if each["month"] == n], ("mrn", "reported", "truth"))
        for n in (1, 2, 3, 4)
    ]
    logs = [file(tmp_path / f"log_{n}.csv", month(n), HEAD[:-1]) for n in (2, 3)]
    join = {"on": {"chart_no": "mrn"}, "within": {"ours": "date", "theirs": "reported", "days": [0, 30]}}
    assert cases_of(in_any_order(mirrored(tmp_path, join), lists + logs, seed, tmp_path)) == expected(rows)


def test_a_joined_file_whose_truth_is_renamed_is_asked_about(tmp_path):
    file(tmp_path / "path_1.csv", month(1), ("accession", "truth"))
    study = added(
        mirrored(tmp_path, {"on": {"accession": "accession"}}), [file(tmp_path / "log_2.csv", month(2), HEAD[:-1])]
    )
    file(tmp_path / "path_2.csv", [row | {"CT": row["truth"]} for row in month(2)], ("accession", "CT"))
    with pytest.raises(Problem, match="column_missing"):
        added(study, [tmp_path])
    assert cases_of(added(study, [tmp_path], AddAnswers({"truth": "CT"}))) == expected(month(1) + month(2))


@pytest.mark.parametrize("has_its_files", [True, False])
def test_a_table_of_makers_serves_later_months(tmp_path, has_its_files):
    makers = write_rows(tmp_path / "makers.csv", [("scanner", "maker"), ("A", "Acme"), ("B", "Zeta")])
    join, saved = {"table": makers, "on": "scanner"}, tmp_path / "v.medeval"
    api.evaluate(log := file(tmp_path / "log_1.csv", month(1)), join=join, **ROLES | {"group": "maker"}, save=saved)
    if not has_its_files:
        log.unlink()
    study = added(started(saved), [file(tmp_path / "log_2.csv", month(2))])
    assert study.additions[-1].awaited == (() if has_its_files else ("maker",))
    rows = [row | {"scanner": {"A": "Acme", "B": "Zeta"}[row["scanner"]]} for row in month(1) + month(2)]
    assert cases_of(added(study, [makers])) == expected(rows)


def test_a_file_joined_by_row_order_needs_its_partner(tmp_path):
    file(tmp_path / "path_1.csv", month(1), ("truth",))
    study, truths = mirrored(tmp_path, {}), file(tmp_path / "path_2.csv", month(2), ("truth", "note"), note="x")
    with pytest.raises(Problem, match="file_needs_partner"):
        added(study, [truths])
    log = file(tmp_path / "log_2.csv", month(2), HEAD[:-1])
    assert cases_of(added(added(study, [log]), [log, truths])) == expected(month(1) + month(2))


def test_two_vendors_with_one_layout_are_told_by_their_names(tmp_path):
    def vendor(name, number, score):
        return file(tmp_path / f"{name}_{number}.csv", month(number), ("accession", "score"), score=score)

    joins = [{"table": vendor(name, 1, 0.5), "on": "accession"} for name in ("acme", "zeta")]
    exams = [file(tmp_path / f"exams_{n}.csv", month(n), ("accession", "date")) for n in (1, 2)]
    study = started(exams[0], join=joins, score=["score", "score (zeta_1)"], threshold=0.5, date="date")
    scores = counted(added(study, [vendor("zeta", 2, 0.9), exams[1], vendor("acme", 2, 0.1)])).scores
    assert [set(each[60:]) for each in scores.values()] == [{0.1}, {0.9}]
    with pytest.raises(Problem, match="file_kind_unclear"):
        added(study, [vendor("other", 2, 0.3)])
