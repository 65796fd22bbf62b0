"""Steps that are saved, and repeated on other files. Expected counts are `tests/hospital.py`'s own."""

import json
import shutil
import zipfile

import pytest

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.ui.dialogs.new_data import ApplyDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports, files
from medeval_gui.ui.shell.saving import Saving
from tests import hospital


def test_next_quarter_goes_through_the_saved_steps_in_one_action(
    window, prepared, tmp_path, load, drop, answer, dialog, accept, matrix, settle
):
    window.files.saving.save_to(study := tmp_path / "q1.medeval", may_replace=False)
    settle()
    shutil.rmtree(prepared.folder)
    load(study)
    assert matrix() == prepared.matrix and "birth_date" not in window.workspace.columns
    later = hospital.export(tmp_path / "q2", months=(4, 5, 6))
    with zipfile.ZipFile(packed := tmp_path / "q2.zip", "w") as archive:
        for path in (*later.lists, *later.logs):
            archive.write(path, path.name)
    drop(packed)
    answer("Apply this study to them")
    assert "were stacked" in dialog().findChild(ApplyDialog).steps.text()
    accept()
    assert matrix() == later.matrix and window.workspace.navigation.page is Page.CHANGE


def test_saved_steps_serve_the_command_line_and_the_window(
    window, prepared, tmp_path, settle, drop, agree, monkeypatch
):
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "own.json")
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [tmp_path / "own.json"])
    window.pages[Page.DATA].save_steps.click()
    settle()
    assert json.loads((tmp_path / "own.json").read_bytes())[0]["table"] == "q1/AI_*.csv"
    assert (
        api.evaluate(**prepared.keywords | {"steps": tmp_path / "own.json"})["models"][0]["counts"] == prepared.counts
    )
    steps = window.workspace.table.steps
    while len(window.workspace.history.past) > 1:  # back to the first stack
        window.workspace.undo()
    window.pages[Page.DATA].load_steps.click()
    settle()
    assert window.workspace.table.steps[1:] == steps[1:] and len(window.workspace.tables) == 1


@pytest.mark.parametrize("stacks_accepted", [0, 1])
def test_saved_steps_take_the_open_files_and_ask_before_reading_the_old_ones(
    window, prepared, tmp_path, settle, agree, matrix, answer, monkeypatch, stacks_accepted
):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [prepared.steps])
    monkeypatch.setattr(Saving, "unless_work_is_lost", lambda _, then: then())
    later = hospital.export(tmp_path / "q2", months=(4, 5))
    window.files.open(later.folder)
    settle()
    agree(stacks_accepted)
    window.pages[Page.DATA].load_steps.click()
    settle()
    window.workspace.choose_score(hospital.SCORE)
    window.workspace.move_threshold(hospital.THRESHOLD)
    assert settle() and matrix() == later.matrix and len(window.workspace.tables) == 1
    window.files.open(later.lists[0])
    settle()
    window.files.use_steps()
    assert 'in the folder "q1"' in answer("Cancel") and not window.workspace.table.steps


def test_half_finished_preparation_is_saved_and_taken_up_again(window, tmp_path, drop, agree, settle, load, matrix):
    export = hospital.export(tmp_path / "q1")
    drop(export.folder)
    agree(3)
    window.files.saving.save_to(study := tmp_path / "half.medeval", may_replace=False)
    settle()
    load(CHEST_XRAY)
    load(study)
    assert [len(table.steps) for table in window.workspace.tables] == [0, 1] and len(agree()) == 4
    window.workspace.choose_score(hospital.SCORE)
    window.workspace.move_threshold(hospital.THRESHOLD)
    with zipfile.ZipFile(study) as archive:
        assert not any(export.exams[0].accession.encode() in archive.read(name) for name in archive.namelist())
    assert settle() and matrix() == export.matrix


def test_a_study_whose_step_left_rows_out_opens_though_it_was_saved_without_a_truth(
    window, write, load, settle, monkeypatch
):
    load(table := write("ward,room\nER,A\nICU,B\nER,C\n"))
    (steps := table.with_suffix(".json")).write_text('[{"step": "keep", "column": "ward", "values": ["ER"]}]')
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [steps])
    window.files.use_steps()
    settle()
    window.files.saving.save_to(study := table.with_suffix(".medeval"), may_replace=False)
    settle()
    load(CHEST_XRAY)
    load(study)
    assert len(window.workspace.table) == 2


def test_notes_among_the_new_files_are_named_and_gone_without(
    window, prepared, tmp_path, settle, dialog, accept, matrix
):
    window.files.saving.save_to(tmp_path / "q1.medeval", may_replace=False)
    settle()
    later = hospital.export(tmp_path / "q2", months=(4, 5))
    (later.folder / "README.txt").write_text("Second quarter\nAsk-extension-1234\n", encoding="utf-8")
    window.files.apply(later.folder)
    form = dialog().findChild(ApplyDialog)
    assert "README.txt" in form.status.text()
    form.answers.buttons[0].click()
    accept()
    assert matrix() == later.matrix


@pytest.fixture
def vendors(tmp_path):
    """A truth and two vendors' scores under one name. The first vendor is always right, and the second always wrong."""

    def vendors(name, *own):
        (folder := tmp_path / name).mkdir()
        ids = [(f"{name}{7 * at + 100}", at % 2) for at in range(20)]
        hospital.write_rows(folder / "truth.csv", [["accession", "truth"], *ids])
        for vendor in own:
            rows = ([id_, 0.1 + 0.6 * (truth == (vendor == "good")) + at / 100] for at, (id_, truth) in enumerate(ids))
            hospital.write_rows(folder / f"{vendor}.csv", [["accession", "Score"], *rows])
        steps = [{"step": "join", "table": f"{vendor}.csv", "on": {"accession": "accession"}} for vendor in own]
        (folder / "steps.json").write_text(json.dumps(steps), encoding="utf-8")
        return folder

    return vendors


def test_a_score_stays_with_its_vendor_when_a_join_is_removed(window, vendors, load, settle, turn_to, monkeypatch):
    folder, workspace = vendors("a", "good", "bad"), window.workspace
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [folder / "steps.json"])
    page = load(folder / "truth.csv")
    window.files.use_steps()
    for chosen, file, after in (("Score (bad)", "bad.csv", ["Score"]), ("Score", "good.csv", [])):
        settle()
        workspace.choose_score(chosen)
        assert page.data.columns.score_file.text() == f"From {file}"
        turn_to(Page.DATA).cards[0].rows[1].links["remove"].click()
        assert settle() and [model.score.column for model in workspace.finding.models] == after
        workspace.undo()


def test_saved_steps_give_no_vendor_the_files_of_another(window, vendors, drop, answer, monkeypatch):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [vendors("a", "good", "bad") / "steps.json"])
    drop(vendors("b", "bad")).load_steps.click()
    assert 'join "good.csv"' in answer("Cancel")


def test_saving_while_the_files_are_away_keeps_a_waiting_table(window, tmp_path, drop, agree, settle, load, words):
    export, study = hospital.export(tmp_path / "q1"), tmp_path / "half.medeval"
    drop(export.folder)
    agree(3)
    for place in (tmp_path / "away", export.folder):
        window.files.saving.save_to(study, may_replace=False)
        settle()
        (export.folder if place.name == "away" else tmp_path / "away").rename(place)
        load(study)
        assert ("only with the original files" in words(window.pages[Page.DATA])) == (place.name == "away")
    assert [len(table.steps) for table in window.workspace.tables] == [0, 1] and len(agree()) == 4
