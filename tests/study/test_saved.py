import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import structs

from medeval_gui import api
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.problems import no_progress
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.saved import read_study, study_bytes
from medeval_gui.tables import limits
from medeval_gui.tables.table import HiddenRows

FORMAT_2 = Path(__file__).with_name("format_2.medeval")
"""`format_1_applied.medeval`, saved again."""
SPOILABLE = [*sorted(FORMAT_2.parent.glob("*.medeval")), FORMAT_2, FORMAT_2]
FORMAT_1 = Path(__file__).with_name("format_1.medeval")
"""Saved from SCORES and TRUTHS with CHOICES. It stays as it is for good."""

SCORES = (
    "id,name,age,ai,read\n01,Ann,70,87.3%,4B\n02,Bo,50,<1%,3\n03,Cy,60,40%,4A\n"
    "04,Di,9,70%,5\n05,Ed,80,55%,0\n06,Flo,33,9%,3\n"
)
TRUTHS = "病歷號,診斷\n1,積液|腫塊\n2,正常\n3,積液\n4,積液\n5,腫塊\n7,正常\n"
CHOICES = {
    "truth": "診斷",
    "positive": "積液",
    "label_separator": "|",
    "score": ["ai", "read"],
    "score_order": ["3", "4A", "4B", "5"],
    "text_is_missing": True,
    "name": ["Model A", "Reader"],
    "unit": ["", "BI-RADS"],
    "threshold": ["50%", "3"],
    "rule": ["ge", "gt"],
    "where": "age>=18",
    "leading_zeros": "ignore",
    "ci": "exact",
    "auc_ci": "delong",
    "level": 0.9,
    "patient": "id",
    "per_patient": "first",
    "prespecified": "Protocol 2.1",
    "prevalence": "3%",
    "goal": ["sensitivity=0.1", "ppv=0.5"],
    "case_control": True,
    "seed": 7,
    "title": "驗證",
    "author": "Imaging AI group",
    "institution": "Invented hospital",
    "limitations": "One site.",
    "group": "age=65",
    "non_inferiority": 0.1,
    "partial_auc": "specificity=0.5:1",
    "omit": "stard",
}


@pytest.fixture
def saved(write, tmp_path):
    """The study's path and its result when it was saved."""
    join = [{"table": write(TRUTHS, "truths.csv", "cp950"), "on": "id=病歷號"}]
    path = tmp_path / "study.medeval"
    return path, api.evaluate(write(SCORES, "scores.csv"), join=join, save=path, **CHOICES)


def rewritten(path, target, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(target, "w") as new:
        entries = {name: old.read(name) for name in old.namelist()}
        change(entries)
        for name, content in entries.items():
            new.writestr(name, content)
    return target


def test_it_opens_elsewhere_with_the_same_result_and_only_the_columns_in_use(saved, tmp_path):
    path, result = saved
    for name in ("scores.csv", "truths.csv"):
        (tmp_path / name).unlink()
    assert api.evaluate(path) == result
    assert list(read_study(path, SETTINGS).table.columns) == ["id", "age", "ai", "read", "診斷"]
    with zipfile.ZipFile(path) as archive:
        assert not any(b"Flo" in archive.read(name) for name in archive.namelist())


def test_format_1_opens_whole(saved, tmp_path, pdf_pages):
    result = api.evaluate(FORMAT_1, pdf=tmp_path / "report.pdf")
    # Counted above: 04 is filtered out, 06 has no truth, and 05 has no grade.
    assert [tuple(model["counts"].values()) for model in result["models"]] == [(1, 1, 1, 1), (2, 0, 0, 1)]
    # The number of a joined file's rows was not kept.
    assert result["steps"][0]["files"][0]["rows"] is None
    result["steps"][0]["files"][0]["rows"] = 6
    assert result == saved[1]
    then, now = (read_study(path, SETTINGS) for path in (FORMAT_1, saved[0]))
    assert (then.question, then.report) == (
        structs.replace(now.question, carries_observed_scores=True),
        now.report.printing(["models", "threshold", "reasons"], printed=True),
    )
    assert then.recipe == replace(now.recipe.giving(then.table), hidden_rows=HiddenRows.INCLUDE)
    first = pdf_pages(tmp_path / "report.pdf")[0]
    assert first.startswith("驗證") and "Invented hospital" in first and "age ≥ 18" in first


def test_the_other_columns_return_only_while_the_files_are_unchanged(saved, tmp_path):
    def columns(path):
        return set(with_other_columns(read_study(path, SETTINGS), path.parent, no_progress).table.columns)

    moved = tmp_path / "moved"
    moved.mkdir()
    assert "name" in columns(Path(shutil.copy(saved[0], moved)))
    for name in ("scores.csv", "truths.csv"):
        shutil.move(tmp_path / name, moved)
    assert "name" in columns(moved / "study.medeval") and "name" not in columns(saved[0])
    (moved / "scores.csv").write_text(SCORES.replace("Ann", "Anne"))
    assert "name" not in columns(moved / "study.medeval")


def test_newer_damaged_and_oversized_studies_are_told_apart(medeval, tmp_path, write, monkeypatch):
    newer = rewritten(FORMAT_1, tmp_path / "n.medeval", lambda parts: parts.update({"study.json": '{"format": 4}'}))
    short = rewritten(FORMAT_1, tmp_path / "s.medeval", lambda parts: parts.update({"columns/0.jsonl": '["01"]'}))
    assert "newer MedEval" in medeval("evaluate", newer)[2]
    for path in (short, write(FORMAT_1.read_bytes()[:-40], "cut.medeval"), write(SCORES, "text.medeval")):
        assert "is damaged" in medeval("evaluate", path)[2]
    assert "--threshold cannot" in medeval("evaluate", FORMAT_1, "--threshold", 1)[2]
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    assert "unpacked" in medeval("evaluate", FORMAT_1)[2]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.data(), st.sampled_from([None, -1, 0, 1e400, 10**30, "", "x", "\ud800", [], [[]], {}, True]))
def test_any_wrong_value_in_a_study_gives_a_result_or_a_refusal(medeval, tmp_path, data, wrong):
    def spoil(parts):
        described = holder = json.loads(parts["study.json"])
        while True:
            key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
            if not (holder[key] and isinstance(holder[key], dict | list) and data.draw(st.integers(0, 5))):
                break
            holder = holder[key]
        holder[key] = wrong
        parts["study.json"] = json.dumps(described)

    status, _, error = medeval(
        "evaluate",
        rewritten(data.draw(st.sampled_from(SPOILABLE)), tmp_path / "spoilt.medeval", spoil),
        "--json",
        "-",
    )
    assert status in (0, 2, 3), error


def test_a_study_of_format_1_with_findings_dates_and_an_earlier_study_opens_whole(medeval):
    """Its five rows, and the earlier study's four, were read off its rows at 0.5."""
    _, result, _ = medeval("evaluate", FORMAT_1.with_stem("format_1_applied"), "--json", "-")
    mass, edema = (finding["models"][0] for finding in result["findings"])
    assert [tuple(each["counts"].values()) for each in (mass, edema, mass["change"]["then"])] == [
        (2, 0, 1, 2),
        (1, 1, 1, 2),
        (1, 1, 1, 1),
    ]
    assert list(mass["over_time"]["periods"]) == ["2025 Q2", "2025 Q3"] and mass["patients"]["all"] == 4
    assert (
        mass["goals"][0]["minimum"] == 0.2 and edema["at_prevalence"]["prevalence"] == 0.1 and not mass["exploratory"]
    )


def test_a_new_study_is_of_format_3_which_a_program_that_knows_no_steps_refuses(saved):
    with zipfile.ZipFile(saved[0]) as archive:
        assert json.loads(archive.read("study.json"))["format"] == 3


def changed_json(path, target, change):
    def spoil(parts):
        described = json.loads(parts["study.json"])
        change(described)
        parts["study.json"] = json.dumps(described)

    return rewritten(path, target, spoil)


def test_a_study_is_the_same_value_after_saving(saved, tmp_path):
    study = read_study(saved[0], SETTINGS)
    (tmp_path / "again.medeval").write_bytes(study_bytes(study, None))
    again = read_study(tmp_path / "again.medeval", SETTINGS)
    assert replace(again, table=study.table) == study and len(study.question.analyses) == 3


def test_format_2_opens_as_it_was_written():
    assert api.evaluate(FORMAT_2) == api.evaluate(FORMAT_1.with_stem("format_1_applied"))


def test_a_field_that_a_file_lacks_takes_its_default(saved, tmp_path):
    def without_later_fields(described):
        del described["recipe"]["count"], described["question"]["by_finding"], described["table"]["has_hidden"]
        del described["report"]["details"]["sites"], described["question"]["findings"][0]["models"][0]["unit"]

    assert api.evaluate(changed_json(saved[0], tmp_path / "older.medeval", without_later_fields)) == saved[1]


@pytest.mark.parametrize(
    ("change", "opens"),
    [
        (lambda described: described["recipe"].update(weight=None), True),
        (lambda described: described["recipe"].update(weight={"column": "w"}), False),
        (lambda described: described["question"]["findings"][0]["models"][0].update(rule_out=0.2), False),
        (lambda described: described["question"]["analyses"][0].update(comparator="read"), False),
        (lambda described: described["question"]["analyses"].append({"analysis": "zones"}), False),
        (lambda described: described["recipe"]["steps"].append({"step": "spread"}), False),
        (lambda described: described["question"].update(kind="readers"), False),
    ],
)
def test_a_later_programs_study_opens_unless_it_uses_what_this_one_would_drop(saved, tmp_path, medeval, change, opens):
    later = changed_json(saved[0], tmp_path / "l.medeval", lambda each: (change(each), each.update(program="0.10.0")))
    status, _, error = medeval("evaluate", later)
    assert (status != 2, "newer MedEval" in error) == (opens, not opens)


def test_a_dash_that_an_older_order_of_grades_left_out_stays_no_result(write, tmp_path):
    table = write("truth,dip\n1,2+\n1,1+\n0,1+\n0,-\n1,-\n")
    choices = {"truth": "truth", "score": "dip", "score_order": ["1+", "2+"], "text_is_missing": True}
    api.evaluate(table, **choices, threshold="2+", save=tmp_path / "new.medeval")
    with zipfile.ZipFile(tmp_path / "new.medeval") as new, zipfile.ZipFile(tmp_path / "old.medeval", "w") as old:
        described = json.loads(new.read("study.json")) | {"format": 2}
        described["table"]["joins"] = []
        described["question"]["findings"][0]["models"][0]["score"]["text_is_missing"] = False
        for name in new.namelist():
            old.writestr(name, json.dumps(described) if name == "study.json" else new.read(name))
    result = api.evaluate(tmp_path / "old.medeval")
    assert result["models"][0]["counts"] == {"tp": 1, "fn": 1, "fp": 0, "tn": 1}  # the three rows with a grade
