"""The Data page: from raw files to a result, by offers and by hand. Expected counts are `tests/hospital.py`'s own."""

import json
import shutil
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox

from medeval_gui import api
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.ui.dialogs.join import JoinDialog
from medeval_gui.ui.dialogs.new_data import ApplyDialog
from medeval_gui.ui.dialogs.stack import StackDialog
from medeval_gui.ui.dialogs.step import StepDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports, files
from medeval_gui.ui.shell.saving import Saving
from tests import hospital


@pytest.fixture
def drop(window, settle):
    def drop(*paths):
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(path) for path in paths])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, content, *keys))
        settle()
        return window.pages.get(Page.DATA)

    return drop


@pytest.fixture
def agree(window, settle):
    """Accepts the first offer, so many times or while there is one, and returns their questions."""

    def agree(times=12):
        asked = []
        while len(asked) < times and (cards := window.pages[Page.DATA].offers.cards):
            asked.append(cards[0].question.text())
            cards[0].yes.click()
            settle()
        return asked

    return agree


@pytest.fixture
def answer(dialog, settle):
    """Presses a button of the open message box, and returns its question."""

    def answer(text):
        box = dialog()
        assert isinstance(box, QMessageBox)
        question = box.text()
        next(each for each in box.buttons() if each.text() == text).click()
        settle()
        return question

    return answer


@pytest.fixture
def add_step(window, dialog, turn_to):
    def add_step(name, button=None):
        menu = (button or turn_to(Page.DATA).cards[0].add).menu()
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(name)).trigger()
        return dialog().findChild(StepDialog)

    return add_step


@pytest.fixture
def prepared(tmp_path, window, drop, agree, settle):
    """The hospital's first quarter at the threshold 0.5."""
    export = hospital.export(tmp_path / "q1")
    drop(export.folder)
    agree()
    window.workspace.choose_score(hospital.SCORE)
    window.workspace.move_threshold(hospital.THRESHOLD)
    settle()
    return export


def tick(ticks, *names):
    for name in names:
        ticks.findItems(name, Qt.MatchFlag.MatchStartsWith)[0].setCheckState(Qt.CheckState.Checked)


def counts(export):
    return tuple(export.counts.values())


def test_a_dropped_folder_becomes_a_report_by_age_band_by_accepting_what_is_offered(
    window, tmp_path, drop, agree, settle, turn_to, enter, matrix, words, monkeypatch
):
    export = hospital.export(tmp_path / "export", workbooks=True)
    page = drop(export.folder)
    asked = agree()
    assert [
        next(word for word in ("Stack", "sent twice", "own column", "Add its", "consensus", "age") if word in each)
        for each in asked
    ] == ["Stack", "Stack", "sent twice", "own column", "Add its", "consensus", "age"]
    assert f"{export.resent} exams were sent twice" in asked[2] and len(page.cards) == 1
    assert f"Unresolved: {export.unresolved}" in words(page) and f"Without a match: {export.unsent}" in words(page)
    page.go_on.click()
    next(each for each in window.page.question.answers if each.text() == hospital.SCORE).click()
    enter(window.page.distribution.field, "0.5")
    assert matrix() == counts(export)
    subgroups = turn_to(Page.SUBGROUPS)
    assert "reader_A" not in [each.text() for each in subgroups.offers]
    next(each for each in subgroups.offers if each.text() == "Age").click()
    assert "By Age:" in words(subgroups)
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *given: tmp_path / given[4])
    window.bar.export.click()
    settle()
    assert (tmp_path / "RIS report.pdf").read_bytes().startswith(b"%PDF")
    assert window.workspace.settings.recent == (str(export.folder),)


def test_a_clean_table_is_offered_nothing(window, load, turn_to):
    assert load(CHEST_XRAY).matrix.isVisible() and not turn_to(Page.DATA).offers.cards


def test_unused_files_are_named_beside_a_result_that_lacks_them(window, write, drop, settle):
    page = drop(write("truth,score\n1,0.9\n0,0.2\n", "a.csv"), write("truth,score\n1,0.4\n0,0.6\n", "b.csv"))
    page.offers.cards[0].no.click()
    settle()
    page.go_on.click()
    assert "not used yet: 1" in window.page.data.sources.remark.text() and len(window.workspace.table) == 2


def test_a_step_is_previewed_edited_removed_and_undone(
    window, prepared, add_step, pick, accept, settle, dialog, matrix
):
    form = add_step("Keep some rows")
    assert not form.ok.isEnabled()
    pick(form.fields["column"].choice, "sex")
    tick(form.fields["values"].ticks, "F")
    settle()
    women = sum(exam.sex == "F" for exam in prepared.exams)
    assert form.numbers.text() == f"120 → {women} rows" and len(form.preview.cases.rows) == women
    assert len(window.workspace.table) == 120
    accept()
    assert sum(matrix()) == sum(exam.sex == "F" for exam in prepared.used)
    page = window.pages[Page.DATA]
    page.cards[0].rows[-1].links["edit"].click()
    form = dialog().findChild(StepDialog)
    assert form.fields["values"].ticks.ticked() == ("F",)
    tick(form.fields["values"].ticks, "M")
    settle()
    accept()
    assert matrix() == counts(prepared) and len(window.workspace.table.steps) == 4
    page.cards[0].rows[-1].links["remove"].click()
    settle()
    assert len(window.workspace.table.steps) == 3
    for _ in range(2):
        window.workspace.undo()
    assert len(settle() and window.workspace.table) == women


def test_a_step_of_the_joined_table_is_changed_and_all_later_ones_follow(
    window, prepared, dialog, pick, accept, matrix
):
    window.pages[Page.DATA].cards[0].rows[3].links["edit"].click()
    pick(dialog().findChild(StepDialog).fields["keep"].choice, "The first")
    accept()
    first = [(exam.truth, 1 - exam.score if exam.resent else exam.score) for exam in prepared.used]
    assert matrix()[0] == sum(truth and score >= 0.5 for truth, score in first) and matrix() != counts(prepared)


def test_a_renamed_column_keeps_its_role(window, prepared, dialog, accept, settle, matrix):
    window.pages[Page.DATA].cards[0].rows[-2].links["edit"].click()
    dialog().findChild(StepDialog).fields["name"].edit.setText("氣胸")
    settle()
    accept()
    assert window.workspace.finding.truth.column == "氣胸" and matrix() == counts(prepared)


def test_a_step_that_a_later_one_needs_is_not_removed(window, prepared, add_step, pick, settle, accept, message):
    form = add_step("Keep some rows")
    pick(form.fields["column"].choice, "Age")
    form.fields["from"].edit.setText("40")
    settle()
    accept()
    before = window.workspace.study
    window.pages[Page.DATA].cards[0].rows[-2].links["remove"].click()
    assert '"Age"' in message() and window.workspace.study is before


def test_a_measured_truth_is_cut_and_its_words_are_asked_about(
    window, load, write, dialog, pick, settle, accept, matrix
):
    rows = "".join(f"{20 + row},{0.9 if row < 5 else 0.1}\n" for row in range(30))
    page = load(write(f"ct,score\n{rows}Undetermined,0.8\n"))
    pick(page.data.truth, "ct")
    next(each for each in page.question.answers if each.text().startswith("Truth from")).click()
    form = dialog().findChild(StepDialog)
    pick(form.fields["rule"].choice, "<")
    form.fields["value"].edit.setText("30")
    settle()
    assert "Undetermined" in form.summary.text() and not form.ok.isEnabled()
    form.answers.buttons[0].click()
    accept()
    window.workspace.move_threshold(0.5)
    assert matrix() == (5, 5, 1, 20)  # Ct 20 to 29 is diseased, and the first five of them score 0.9


def test_values_are_replaced(window, load, write, add_step, pick, settle, accept):
    load(write("truth,score\npos,0.9\nP,0.8\nneg,0.1\n?,0.5\n"))
    form = add_step("Replace values")
    pick(form.fields["column"].choice, "truth")
    form.fields["values"].rows["P"][0].setText("pos")
    form.fields["values"].rows["?"][1].click()
    settle()
    accept()
    assert window.workspace.table.columns["truth"].tolist() == ["pos", "pos", "neg", ""]


def test_a_file_added_twice_and_a_missing_column_are_questions(window, write, drop, agree, answer):
    first = write("id,truth,score,site\n1,1,0.9,N\n2,0,0.2,N\n", "1.csv")
    drop(first, shutil.copy(first, first.with_name("1 copy.csv")), write("id,truth,prob,site\n3,1,0.7,S\n", "2.csv"))
    agree(1)
    assert "count twice" in answer("Leave the copy out")
    assert '"2.csv"' in answer('It is called "prob" there')
    assert (
        window.workspace.table.columns["score"].tolist() == ["0.9", "0.2", "0.7"] and len(window.workspace.tables) == 1
    )


def test_a_file_that_cannot_be_read_can_be_gone_without(window, tmp_path, drop, answer):
    export = hospital.export(tmp_path / "export")
    (export.folder / "broken.xlsx").write_bytes(b"PK\x03\x04 and no more")
    drop(export.folder)
    assert "broken.xlsx" in answer("Go on without it") and len(window.workspace.tables) == 6


def test_cells_that_disagree_are_asked_about_once_they_matter(window, load, write, settle, matrix, words):
    rows = "".join(f"{n},a,{n % 2 * 0.6 + n / 100},\n{n},b,,{n % 2}\n" for n in range(10, 30))
    page = load(write(f"record_id,event,score,truth\n{rows}10,c,,1\n"))
    window.files.preparing.accept(window.files.preparing.offers[0])
    assert 'disagree in the column "truth": 1' in words(page.question)
    page.question.answers[0].click()
    settle()
    assert sum(matrix()) == 19 and "disagree: 1" in page.data.reasons.text()


def test_the_nearest_date_is_chosen_in_the_join_dialog(window, load, write, dialog, pick, accept, settle):
    load(write("chart,taken,score\nA1,2025-03-10,0.9\nB2,2025-03-10,0.2\nC3,2025-03-10,0.4\n", "ecg.csv"))
    echoes = "A1,2025-03-08,30\nA1,2025-03-12,60\nB2,2025-03-01,55\nB2,2025-03-11,65\nC3,2025-03-30,35\n"
    window.files.add_paths(write(f"chart,done,EF\n{echoes}", "echo.csv"))
    form = dialog().findChild(JoinDialog)
    form.nearest.days[1].setValue(14)
    settle()
    assert form.nearest.wanted.isChecked() and "equally near in echo.csv (1): A1" in form.lists.toPlainText()
    pick(form.ties, "Take the earlier")
    accept()
    assert window.workspace.table.columns["EF"].tolist() == ["30", "65", ""]


def test_another_month_is_stacked_under_the_joined_table_not_joined_by_birth_date(
    window, prepared, tmp_path, drop, agree, matrix, settle
):
    longer = hospital.export(tmp_path / "q1", months=(1, 2, 3, 4))
    drop(longer.lists[-1])
    drop(longer.logs[-1])
    assert len(agree()) == 2 and matrix() == counts(longer)
    window.pages[Page.DATA].cards[0].rows[0].links["edit"].click()
    window.findChild(StackDialog).remove[-1].click()
    assert settle() and matrix() == counts(prepared)


def test_sheets_with_the_same_columns_are_stacked(window, load, tmp_path, turn_to, agree):
    sheets = {name: [["truth", "score"], [1, high], [0, 0.1]] for name, high in (("Jan", 0.9), ("Feb", 0.8))}
    (path := tmp_path / "months.xlsx").write_bytes(workbook_bytes({**sheets, "Notes": [["by"], ["me"]]}))
    load(path).data.suggested.click()
    assert "2 sheets" in agree()[0] and window.workspace.table.columns["(sheet)"].tolist() == ["Jan"] * 2 + ["Feb"] * 2


def test_next_quarter_goes_through_the_saved_steps_in_one_action(
    window, prepared, tmp_path, load, drop, answer, dialog, accept, matrix, settle
):
    window.files.saving.save_to(study := tmp_path / "q1.medeval", may_replace=False)
    settle()
    shutil.rmtree(prepared.folder)
    load(study)
    assert matrix() == counts(prepared) and "birth_date" not in window.workspace.columns
    later = hospital.export(tmp_path / "q2", months=(4, 5, 6))
    with zipfile.ZipFile(packed := tmp_path / "q2.zip", "w") as archive:
        for path in (*later.lists, *later.logs):
            archive.write(path, path.name)
    drop(packed)
    answer("Apply this study to them")
    assert "were stacked" in dialog().findChild(ApplyDialog).steps.text()
    accept()
    assert matrix() == counts(later) and window.workspace.page is Page.CHANGE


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


def test_saved_steps_take_the_open_logs_and_ask_before_reading_the_old_ones(
    window, prepared, tmp_path, settle, agree, matrix, answer, monkeypatch
):
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [prepared.steps])
    monkeypatch.setattr(Saving, "unless_work_is_lost", lambda _, then: then())
    later = hospital.export(tmp_path / "q2", months=(4, 5))
    window.files.open(later.folder)
    settle()
    agree(1)
    window.pages[Page.DATA].load_steps.click()
    settle()
    window.workspace.choose_score(hospital.SCORE)
    window.workspace.move_threshold(hospital.THRESHOLD)
    assert settle() and matrix() == counts(later) and len(window.workspace.tables) == 1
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
    assert settle() and matrix() == counts(export)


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
    assert matrix() == counts(later)


def test_declining_one_offer_brings_the_next(window, tmp_path, drop, agree):
    page = drop(hospital.export(tmp_path / "q1").folder)
    agree(2)
    page.offers.cards[0].no.click()
    assert "own column" in page.offers.cards[0].question.text()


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
        assert page.data.score_file.text() == f"From {file}"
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
