import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from medeval_gui import api
from medeval_gui.export.atomic import write_files, write_outputs
from medeval_gui.problems import Problem
from medeval_gui.study.examples import FIFTEEN_PATIENTS


@pytest.mark.parametrize(
    ("owner", "step", "number", "code"),
    [(Path, "replace", errno.EACCES, "output_unwritable"), (os, "fsync", errno.ENOSPC, "output_disk_full")],
)
def test_a_failure_leaves_the_old_file_whole_and_nothing_else(write, monkeypatch, owner, step, number, code):
    def fail(*_):
        raise OSError(number, "as Windows does for a file that is open, or any system for a full disk")

    old = write("old", "report.pdf")
    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(Problem, match=code):
        write_files({old: b"new"})
    assert old.read_text() == "old" and list(old.parent.iterdir()) == [old]


def test_if_one_output_cannot_be_written_none_is(tmp_path):
    with pytest.raises(Problem, match="output_folder_missing"):
        write_files({tmp_path / "a.json": b"{}", tmp_path / "gone" / "b.pdf": b"%PDF"})
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_being_killed_while_saving_leaves_the_previous_study_whole(tmp_path, moment):
    study, choices = tmp_path / "s.medeval", {"truth": "truth", "score": "score"}
    before = api.evaluate(FIFTEEN_PATIENTS, **choices, threshold=0.5, save=study)
    script = (
        f"import os, sys; from medeval_gui import api; os.{moment} = lambda *_: os.kill(os.getpid(), 9); "
        f"api.evaluate(sys.argv[1], **{choices}, threshold=0.7, save=sys.argv[2])"
    )
    assert subprocess.run([sys.executable, "-c", script, FIFTEEN_PATIENTS, study]).returncode in (-9, 9)
    assert api.evaluate(study) == before and len(list(tmp_path.iterdir())) == 2
    (draft,) = tmp_path.glob("*.part")
    api.evaluate(FIFTEEN_PATIENTS, **choices, save=study)
    assert draft.exists()  # it might still be in use
    os.utime(draft, (0, 0))
    api.evaluate(FIFTEEN_PATIENTS, **choices, save=study)
    assert list(tmp_path.iterdir()) == [study]


def lock(monkeypatch, error, *, when):
    """Makes the replacing of a file fail, as Windows does for one that another program has open."""
    replace = Path.replace

    def locked(draft, target):
        if when(target):
            raise error
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)


@pytest.mark.parametrize(("error", "raised"), [(PermissionError, Problem), (KeyboardInterrupt, KeyboardInterrupt)])
def test_a_locked_last_output_leaves_all_as_they_were(write, tmp_path, monkeypatch, error, raised):
    first, last, folder = write("old", "report.pdf"), write("open", "tables.xlsx"), tmp_path / "figures"
    lock(monkeypatch, error, when=lambda target: target == last)
    with pytest.raises(raised):
        write_outputs([(path, lambda: b"new") for path in (first, folder / "1.svg", last)], [], [folder])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"report.pdf": "old", "tables.xlsx": "open"}


def test_a_file_that_cannot_be_put_back_is_named(write, tmp_path, monkeypatch):
    first, last = write("old", "report.pdf"), write("open", "tables.xlsx")
    lock(monkeypatch, PermissionError, when=lambda _: first.read_text() == "new")
    with pytest.raises(Problem, match="outputs_partly_written") as caught:
        write_files({first: b"new", last: b"new"})
    assert caught.value.details == {"files": ["report.pdf"]} and len(list(tmp_path.iterdir())) == 2
