"""A study with stacks and steps: saved, opened again, and taken to the next quarter's files.

Expected counts are those that `tests/hospital.py` takes from its invented exams.
"""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from medeval_gui import api
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.problems import no_progress
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.saved import read_study
from tests.hospital import EVERY_STEP, export, minguo, write_rows

FORMAT_3 = Path(__file__).with_name("format_3.medeval")
"""Saved from the hospital's months 1 and 2, with EVERY_STEP and the group Age=60. It stays as it is for good."""


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def counts(result):
    return result["models"][0]["counts"]


def refused(*arguments, **keywords):
    with pytest.raises(api.InputError) as refusal:
        api.evaluate(*arguments, **keywords)
    return refusal.value.code, str(refusal.value)


def edit(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The first quarter, its saved study, and its result."""
    hospital = export(tmp_path_factory.mktemp("study") / "q1")
    path = hospital.folder.parent / "q1.medeval"
    return hospital, path, api.evaluate(**hospital.keywords, group="Age=60", save=path)


@pytest.fixture
def second(tmp_path):
    return export(tmp_path / "q2", (4, 5))


def test_every_row_is_accounted_for(first):
    hospital, _, result = first
    (join, consensus, _), exams = result["steps"], len(hospital.exams)
    assert counts(result) == hospital.counts
    assert result["rows"] == {
        "read": sum(file["rows"] for file in result["files"]),
        "used": len(hospital.used),
        "excluded": [
            {"reason": "unmatched", "count": hospital.unsent},
            {"reason": "unresolved", "count": hospital.unresolved},
        ],
    }
    sent = exams - hospital.unsent
    assert [(each["rows_in"], each["rows_out"]) for each in (*join["steps"], join)] == [
        (hospital.log_rows, 2 * sent),
        (2 * sent, sent),
        (exams, exams),
    ]
    assert sum(file["rows"] for file in join["files"]) == hospital.log_rows
    assert (consensus["tally"]["adjudicated"], sum(consensus["tally"].values())) == (hospital.adjudicated, exams)


def test_a_study_holds_the_age_and_not_the_birth_date(first):
    hospital, path, result = first
    table = read_study(path, SETTINGS).table
    assert set(table.columns) == {"accession", "(file)", "reader_A", "reader_B", "Consensus", "Pneumothorax", "Age"}
    assert table.columns["Age"].tolist() == [str(exam.age) for exam in hospital.exams]
    with zipfile.ZipFile(path) as archive:
        stored = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    assert [exam for exam in hospital.exams if minguo(exam.born) in stored or exam.chart in stored] == []
    assert api.evaluate(path) == result


def test_format_3_opens_as_it_was_written(tmp_path):
    hospital, result = export(tmp_path / "q1", (1, 2)), api.evaluate(FORMAT_3)
    hospital.exams[:] = [exam for exam in hospital.exams if (exam.day.month, exam.day.day) <= (2, 20)]
    assert (counts(result), result["rows"]["read"]) == (hospital.counts, len(hospital.exams))
    assert [each["step"] for each in result["steps"]] == [each["step"] for each in EVERY_STEP]
    assert [each["file"] for each in result["files"]] == ["RIS_11401.csv", "RIS_11402.csv"]
    assert counts(api.evaluate(FORMAT_3, data=hospital.folder)) == hospital.counts


def test_a_moved_study_finds_its_files_unless_one_has_changed(tmp_path):
    hospital = export(tmp_path / "old" / "data")
    api.evaluate(**hospital.keywords, save=tmp_path / "old" / "s.medeval")
    folder = (tmp_path / "old").rename(tmp_path / "new")
    study = read_study(folder / "s.medeval", SETTINGS)
    whole = with_other_columns(study, folder, no_progress).table
    assert whole.columns["chart_no"].tolist() == [exam.chart for exam in hospital.exams] and not whole.partial
    edit(folder / "data" / "AI_11402.csv", "Nodule", "nodule")
    assert with_other_columns(study, folder, no_progress) is study


@pytest.mark.parametrize(
    "spoil",
    [
        lambda described: described["table"]["outcomes"].pop(),
        lambda described: described["table"]["stacked"].pop(),
        lambda described: described["table"]["outcomes"][0].update(added=None),
        lambda described: described["recipe"]["steps"][1].update(step="vote"),
        lambda described: described["recipe"]["steps"][0]["steps"][0].update(weight="w"),
    ],
)
def test_steps_that_do_not_fit_their_record_are_damage(first, tmp_path, spoil):
    with zipfile.ZipFile(first[1]) as whole, zipfile.ZipFile(tmp_path / "a.medeval", "w") as damaged:
        spoil(described := json.loads(whole.read("study.json")))
        for name in whole.namelist():
            damaged.writestr(name, json.dumps(described) if name == "study.json" else whole.read(name))
    assert refused(tmp_path / "a.medeval")[0] == "study_damaged"


@pytest.mark.parametrize("form", ["folder", "zip", "patterns"])
def test_the_next_quarter_goes_through_the_same_steps(first, second, tmp_path, form):
    data = {
        "folder": lambda: second.folder,
        "zip": lambda: shutil.make_archive(tmp_path / "q2", "zip", second.folder),
        "patterns": lambda: [second.folder / "AI_*", second.pattern],
    }[form]()
    result = api.evaluate(first[1], data=data, save=tmp_path / "q2.medeval")
    assert (counts(result), result["rows"]["read"]) == (second.counts, len(second.exams))
    assert result["earlier"][0]["shared"] == 0 and "steps_changed" not in codes(result)
    assert api.evaluate(tmp_path / "q2.medeval") == result


def test_a_month_that_was_in_the_earlier_study_is_noticed(first, tmp_path):
    again = export(tmp_path / "again", (3, 4))
    shared = sum(exam.day.month == 3 for exam in again.used)
    assert api.evaluate(first[1], data=again.folder)["earlier"][0]["shared"] == shared


def test_what_is_wrong_with_the_next_quarter_is_refused_by_name(first, second):
    copy = Path(shutil.copy(second.logs[0], second.folder / "AI_11404 (1).csv"))
    assert refused(first[1], data=second.folder)[0] == "file_twice"
    copy.unlink()
    edit(second.lists[1], "reader_B", "reader_C")
    code, message = refused(first[1], data=second.folder)
    assert code == "column_not_in_every_file" and '"reader_B"' in message and "RIS_11405.csv" in message
    assert counts(api.evaluate(first[1], data=second.folder, same_column="reader_C=reader_B")) == second.counts


def test_columns_that_steps_need_can_be_renamed(first, second):
    for path in second.logs:
        edit(path, "accession,finding,score", "acc,finding,probability")
        edit(path, "Pneumothorax", "PTX")
    assert refused(first[1], data=second.folder)[0] == "column_missing"
    result = api.evaluate(
        first[1], data=second.folder, rename=["accession=acc", "score=probability", "Pneumothorax=PTX"]
    )
    assert counts(result) == second.counts and "steps_changed" not in codes(result)


def test_a_saved_step_that_asks_is_answered_by_a_file_of_steps(first, second):
    with second.logs[0].open("a", encoding="utf-8") as log:
        exam = second.exams[0]
        log.write(f"{exam.accession},Nodule,0.5005,{exam.day} 14:30\r\n")
    code, message = refused(first[1], data=second.folder)
    assert code == "rows_tied" and message.startswith("Step 1a: ") and "--save-steps" in message
    edit(second.steps, '"keep": "last"', '"keep": "last", "ties": "file-order"')
    result = api.evaluate(first[1], data=second.pattern, steps=second.steps)
    assert counts(result) == second.counts and "steps_changed" not in codes(result)
    edit(second.steps, '"keep": "last"', '"keep": "first"')
    assert "steps_changed" in codes(api.evaluate(first[1], data=second.pattern, steps=second.steps))


def test_a_workbook_of_sheets_gives_its_alike_sheets_again(workbook, tmp_path):
    def sheet(letter):
        return [("id", "truth", "score"), (f"{letter}1", 1, 0.9), (f"{letter}2", 0, 0.6)]

    roles = {"truth": "truth", "score": "score", "threshold": 0.5}
    api.evaluate(workbook({"Jan": sheet("a"), "Feb": sheet("b")}), sheet="*", **roles, save=tmp_path / "s.medeval")
    notes = [("what", "who"), ("x", "y")]
    new = workbook({"Apr": sheet("c"), "Notes": notes, "May": sheet("d"), "Jun": sheet("e")}, "new.xlsx")
    result = api.evaluate(tmp_path / "s.medeval", data=new)
    assert [file["sheet"] for file in result["files"]] == ["Apr", "May", "Jun"]
    assert counts(result) == {"tp": 3, "fn": 0, "fp": 3, "tn": 0}


def test_a_quarter_without_its_logs_is_told_that_they_are_needed(first, second):
    assert refused(first[1], data=second.pattern)[0] == "files_needed"


def calls(folder, truth, reader):
    """Two files of the same columns. The reader misses 2 of 3 diseased cases, and calls no healthy one positive."""
    folder.mkdir()
    verdicts = {truth: "11100", reader: "10000"}
    return [
        write_rows(folder / name, [("id", "result"), *((f"{folder.name}{n}", each) for n, each in enumerate(own))])
        for name, own in verdicts.items()
    ]


@pytest.mark.parametrize(
    ("then", "now", "is_plain"),
    [
        (("truth_2024.csv", "reader_2024.csv"), ("truth_2025.csv", "reader_2025.csv"), True),
        (("r2.csv", "r1.csv"), ("r2.csv", "r1.csv"), True),
        (("r2.csv", "r1.csv"), ("r3.csv", "r2.csv"), False),
        (("truth.csv", "reader.csv"), ("gold.csv", "doctor.csv"), False),
    ],
)
def test_the_order_of_a_folder_never_decides_which_file_is_the_truth(tmp_path, then, now, is_plain):
    truth, reader = calls(tmp_path / "a", *then)
    study, join = tmp_path / "s.medeval", {"table": reader, "on": "id"}
    api.evaluate(truth, join=join, truth="result", score=f"result ({reader.stem})", save=study)
    new, expected = calls(tmp_path / "b", *now), {"tp": 1, "fn": 2, "fp": 0, "tn": 2}
    assert counts(api.evaluate(study, data=new)) == expected
    if is_plain:
        assert counts(api.evaluate(study, data=tmp_path / "b")) == expected
    else:
        assert refused(study, data=tmp_path / "b")[0] == "files_alike"


def test_two_months_that_each_have_all_columns_are_stacked_and_not_joined(write, tmp_path):
    join, study = {"table": write("score\n0.9\n0.1\n", "scores.csv")}, tmp_path / "s.medeval"
    api.evaluate(write("truth\n1\n0\n"), join=join, truth="truth", score="score", threshold=0.5, save=study)
    months = [write("truth,score\n1,0.8\n0,0.2\n", "1.csv"), write("truth,score\n0,0.3\n1,0.7\n", "2.csv")]
    assert counts(api.evaluate(study, data=months)) == {"tp": 2, "fn": 0, "fp": 0, "tn": 2}
