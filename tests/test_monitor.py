"""`medeval monitor` as a scheduled task uses it, and the saved study."""

import json
import os
import subprocess
import sys
import zipfile
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest

from medeval_gui import api
from medeval_gui.analyses.monitoring.watch import watched
from medeval_gui.commands import monitor
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.monitoring import monitoring_report
from medeval_gui.study.examples import changing_scanner
from medeval_gui.study.monitoring.adding import added
from medeval_gui.study.monitoring.saved import read_monitoring
from tests.hospital import SCORE, TRUTH, export
from tests.study.monitoring.logs import ROLES, cases_of, expected, file, month

ROOT = Path(__file__).parent.parent
PINNED = ROOT / "tests" / "study" / "monitoring.medeval"
"""Months 1 and 2 of `tests.hospital` and the vendor's log of month 3, as this format first saved them."""


@pytest.fixture
def saved(tmp_path):
    """Eight steady months, which are the baseline."""
    logs = [file(tmp_path / f"log_{n:02}.csv", month(n, 200)) for n in range(1, 9)]
    api.monitor(logs, **ROLES, baseline="2024-01:2024-08", save=tmp_path / "m.medeval")
    return tmp_path / "m.medeval"


def failing(saved, number=9):
    return file(
        saved.with_name(f"log_{number:02}.csv"),
        [row | {"score": ""} if at % 2 else row for at, row in enumerate(month(number, 200))],
    )


def test_a_task_on_a_growing_folder(medeval, saved):
    folder = saved.parent
    outputs = [word for kind in ("pdf", "docx", "xlsx", "json") for word in (f"--{kind}", folder / f"report.{kind}")]
    task = (
        "monitor",
        saved,
        "--add",
        folder,
        "--save",
        saved,
        *outputs,
        "--figures",
        folder / "charts",
        "--figure-format",
        "svg",
    )
    before = saved.stat().st_mtime_ns
    status, text, _ = medeval(*task)
    assert (status, saved.stat().st_mtime_ns) == (0, before) and text.startswith("Nothing was added")
    failing(saved)
    status, text, _ = medeval(*task)
    result = json.loads((folder / "report.json").read_text())
    assert status == 3 and "New cases: 200." in text and result["added"][0]["counts"] == {"new": 200}
    assert (result["signals"][0]["measure"], result["rows"]["used"]) == ("no_result_rate", 1800)
    assert list((folder / "charts").glob("*.svg")) and medeval("evaluate", saved)[:2] == medeval("monitor", saved)[:2]
    assert api.evaluate(saved) == api.monitor(saved)


def test_a_response_closes_a_signal_and_a_new_baseline_takes_a_threshold(medeval, saved):
    signals = api.monitor(saved, add=failing(saved), save=saved)["signals"]
    responses = [word for n in range(len(signals)) for word in ("--respond", f"{n + 1}=Restarted: a=b")]
    assert medeval("monitor", saved, *responses, "--event", "113/09/02=Update", "--save", saved)[0] == 0
    changes = {"new_baseline": "2024-10:2025-09", "threshold": 0.4, "reason": "v2", "goal": "ppv=0.3", "title": "Ours"}
    result, study = api.monitor(saved, **changes, save=saved), read_monitoring(saved)
    assert result["events"] == [{"date": "2024-09-02", "text": "Update"}]
    assert result["responses"][0]["text"] == "Restarted: a=b" and study.report.details.title == "Ours"
    assert study.question.baselines[1].thresholds[0].value == 0.4 and study.question.findings[0].goals[0].minimum == 0.3


def test_without_save_nothing_is_kept_and_that_is_said(medeval, saved):
    before = saved.read_bytes()
    assert "Nothing was saved" in medeval("monitor", saved, "--add", failing(saved))[1] and saved.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--score", "other"), "is fixed when a monitoring study begins"),
        (("--threshold", "0.4"), "needs --new-baseline"),
        (("--respond", "1=done"), "There is no signal"),
        (("--event", "soon=x"), "no date or period"),
        (("--event", "2024-05="), "Write what happened"),
        (("--goal", "auc=0.8"), "is not a choice for --goal"),
        (("--new-baseline", "2023"), "must begin after"),
        (("--add", "absent.csv"), "was not found"),
        (("--add", "m.medeval"), "is a monitoring study"),
        (("--json", "m.medeval"), "would overwrite"),
        (("--json", "log_01.csv"), "would overwrite"),
        (("--pdf", "m.medeval", "--save", "m.medeval"), "would overwrite"),
    ],
)
def test_refusals_change_nothing(medeval, saved, monkeypatch, words, said):
    monkeypatch.chdir(saved.parent)
    before = {path: path.read_bytes() for path in saved.parent.iterdir()}
    status, _, error = medeval("monitor", saved, *words)
    assert status == 2 and said in error
    assert {path: path.read_bytes() for path in saved.parent.iterdir()} == before


def test_no_other_study_is_saved_over(medeval, saved):
    api.evaluate(saved.with_name("log_01.csv"), **ROLES, save=(validated := saved.with_name("v.medeval")))
    for start, target in ((validated, validated), (saved, validated), (validated, saved)):
        assert "exists and is not this monitoring study" in medeval("monitor", start, "--save", target)[2]


@pytest.mark.parametrize("words", [("review",), ("agreement",), ("evaluate", "--data", "x.csv")])
def test_other_commands_name_what_it_is(medeval, saved, words):
    assert "is a monitoring study" in medeval(words[0], saved, *words[1:])[2]


def test_a_study_that_changed_meanwhile_is_not_saved_over(medeval, saved, monkeypatch):
    def changed_meanwhile(study):
        monkeypatch.undo()
        api.monitor(saved, event="2024-05=By another", save=saved)
        return monitor.watched(study)

    monkeypatch.setattr(monitor, "watched", changed_meanwhile)
    assert "changed by another" in medeval("monitor", saved, "--add", failing(saved), "--save", saved)[2]
    assert read_monitoring(saved).question.events[0].text == "By another"


def test_a_report_that_cannot_be_written_leaves_the_study_as_it_was(medeval, saved):
    (locked := saved.with_name("report.pdf")).mkdir()
    before, words = saved.read_bytes(), ("monitor", saved, "--add", failing(saved), "--save", saved)
    assert medeval(*words, "--pdf", locked)[0] == 2 and saved.read_bytes() == before
    assert "New cases: 200." in medeval(*words)[1]


def test_a_steps_question_is_answered_once(medeval, tmp_path):
    first, later, saved = export(tmp_path / "a", (1,)), export(tmp_path / "b", (2, 3)), tmp_path / "m.medeval"
    api.monitor(first.pattern, steps=first.steps, truth=TRUTH, score=SCORE, threshold=0.5, date="exam_date", save=saved)
    for log in later.logs:
        log.write_text((text := log.read_text()) + text.splitlines()[2].replace(",0.", ",0.0") + "\n")
    words = "monitor", saved, "--save", saved, "--add"
    assert "--step-answer 1a:ties=file-order" in medeval(*words, later.logs[0])[2]
    assert "answers no question" in medeval(*words, later.logs[0], "--step-answer", "1a:keep=first")[2]
    assert (
        medeval(*words, later.logs[0], "--step-answer", "1a:ties=file-order")[0]
        == medeval(*words, later.logs[1])[0]
        == 0
    )


KILLED = """
import os, pathlib, sys, time
from medeval_gui.cli import main

def stop(*_):
    print("now", flush=True)
    time.sleep(60)

def half_written(draft, content, _target):
    draft.write_bytes(content[: len(content) // 2])
    stop()

moment, replace = sys.argv.pop(1), pathlib.Path.replace
if moment == "while writing":
    from medeval_gui.export import atomic
    atomic._write_draft = half_written
elif moment == "before the change":
    pathlib.Path.replace = stop
else:
    pathlib.Path.replace = lambda draft, target: stop(replace(draft, target))
main()
"""


@pytest.mark.parametrize(("moment", "months"), [("while writing", 8), ("before the change", 8), ("after it", 9)])
def test_a_kill_while_it_saves_leaves_the_study_whole(saved, moment, months):
    words = "monitor", saved, "--add", (ninth := file(saved.with_name("9.csv"), month(9, 200))), "--save", saved
    with subprocess.Popen([sys.executable, "-c", KILLED, moment, *words], cwd=ROOT, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"now"
        process.kill()
    assert cases_of(read_monitoring(saved)) == expected([row for n in range(months) for row in month(n + 1, 200)])
    for draft in saved.parent.glob(".medeval-*"):
        os.utime(draft, (0, 0))
    assert api.monitor(saved, add=ninth, save=saved)["rows"]["used"] == 1800
    assert not list(saved.parent.glob(".medeval-*"))


def test_the_saved_file_holds_only_the_columns_in_use(saved):
    log = read_monitoring(saved).log
    assert (list(log.texts), [name for _, name in log.values]) == (["accession"], ["scanner"])


def test_the_pinned_study_opens_and_grows(tmp_path):
    hospital = export(tmp_path, (1, 2, 3, 4))
    assert api.monitor(PINNED)["rows"]["used"] == 80 + 38  # two of a month's 40 exams were never sent
    periods = api.monitor(PINNED, add=tmp_path)["periods"]
    assert [each["rows"] for each in periods.values()] == [40] * 4
    assert sum(each["no_result"] for each in periods.values()) == hospital.unsent


@pytest.mark.parametrize(
    ("path", "value", "code"),
    [
        (("format",), 99, "study_newer"),
        (("question", "unheard_of"), 1, "study_damaged"),
        (("question", "findings"), [], "study_damaged"),
        (("log", "rows"), 5, "study_damaged"),
        (("log", "sizes"), [], "study_damaged"),
        (("layout", "headers"), [], "study_damaged"),
        (("recipe", "steps"), [], "study_damaged"),
        (("remarks",), [{"code": "other"}], "study_damaged"),
    ],
)
def test_a_study_that_does_not_fit_together_is_refused(tmp_path, path, value, code):
    with zipfile.ZipFile(PINNED) as old, zipfile.ZipFile(tmp_path / "m.medeval", "w") as new:
        described = json.loads(old.read("study.json"))
        (described[path[0]] if path[1:] else described)[path[-1]] = value
        for name in old.namelist():
            new.writestr(name, json.dumps(described) if name == "study.json" else old.read(name))
    with pytest.raises(api.InputError) as refusal:
        api.monitor(tmp_path / "m.medeval")
    assert refusal.value.code == code


def test_the_report_stops_calling_the_example_invented_once_a_file_of_the_users_is_added(tmp_path):
    def subtitle(study):
        return monitoring_report(watched(study), Wording("en"), datetime(2025, 8, 1)).blocks[0].blocks[0].under

    example, own = changing_scanner("An update"), tmp_path / "july.csv"
    own.write_text("accession,exam_date,scanner,ward,AI_score,pneumonia\nZ1,2025-07-15,Room 1,ER,0.7,\n")
    assert "Invented example data" in subtitle(example)
    grown = added(example, [own])
    assert "Invented" not in subtitle(grown)
    review = replace(grown.additions[-1], review="its mark")
    assert "Invented example data" in subtitle(replace(example, additions=(*example.additions, review)))


def test_another_truth_column_is_refused_where_it_would_change_nothing(tmp_path):
    rows = [row | {"truth": at % 2, "final": at % 3 // 2} for at, row in enumerate(month(1, 200))]
    log, saved = file(tmp_path / "log.csv", rows), tmp_path / "m.medeval"
    api.monitor(log, **(ROLES | {"truth": "truth"}), save=saved)
    for again in ({}, {"add": [log]}):
        with pytest.raises(api.InputError) as refusal:
            api.monitor(saved, truth="final", **again)
        assert refusal.value.code == "truth_already_read"
