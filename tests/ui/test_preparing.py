"""The Data page: from raw files to a result, by offers and by hand. Expected counts are `tests/hospital.py`'s own."""

import shutil

import pytest
from PySide6.QtCore import Qt

from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.ui.dialogs.join import JoinDialog
from medeval_gui.ui.dialogs.stack import StackDialog
from medeval_gui.ui.dialogs.step import StepDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports
from tests import hospital


@pytest.fixture
def add_step(window, dialog, turn_to):
    def add_step(name, button=None):
        menu = (button or turn_to(Page.DATA).cards[0].add).menu()
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(name)).trigger()
        return dialog().findChild(StepDialog)

    return add_step


def tick(ticks, *names):
    for name in names:
        ticks.findItems(name, Qt.MatchFlag.MatchStartsWith)[0].setCheckState(Qt.CheckState.Checked)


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
    assert matrix() == export.matrix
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


def test_an_unused_file_leaves_the_screen_on_undo_and_returns_on_redo(window, write, load, turn_to, drop, words):
    rows = [f"{number},{number % 2},0.{number}" for number in range(1, 41)]
    january, february = (
        write("\n".join(["id,truth,score", *part]), name)
        for part, name in ((rows[:20], "january.csv"), (rows[20:], "february.csv"))
    )
    load(january)
    turn_to(Page.DATA)
    page = drop(february)
    assert len(page.cards) == 2 and len(page.offers.cards) == 1
    window.workspace.undo()
    assert "february" not in words(page) and len(page.cards) == 1 and not page.offers.cards
    evaluate = turn_to(Page.EVALUATE)
    assert "not used yet" not in words(evaluate)
    window.workspace.undo(back=False)
    assert "not used yet: 1" in words(evaluate)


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
    assert matrix() == prepared.matrix and len(window.workspace.table.steps) == 4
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
    assert matrix()[0] == sum(truth and score >= 0.5 for truth, score in first) and matrix() != prepared.matrix


def test_a_renamed_column_keeps_its_role(window, prepared, dialog, accept, settle, matrix):
    window.pages[Page.DATA].cards[0].rows[-2].links["edit"].click()
    dialog().findChild(StepDialog).fields["name"].edit.setText("氣胸")
    settle()
    accept()
    assert window.workspace.finding.truth.column == "氣胸" and matrix() == prepared.matrix


def test_a_step_that_a_later_one_needs_is_not_removed(window, prepared, add_step, pick, settle, accept, message):
    form = add_step("Keep some rows")
    pick(form.fields["column"].choice, "Age")
    form.fields["from"].edit.setText("40")
    settle()
    accept()
    before = window.workspace.study
    window.pages[Page.DATA].cards[0].rows[-2].links["remove"].click()
    assert message().startswith('Step 4: It needs the column "Age"') and window.workspace.study is before


def test_a_measured_truth_is_cut_and_its_words_are_asked_about(
    window, load, write, dialog, pick, settle, accept, matrix
):
    rows = "".join(f"{20 + row},{0.9 if row < 5 else 0.1}\n" for row in range(30))
    page = load(write(f"ct,score\n{rows}Undetermined,0.8\n"))
    pick(page.data.columns.truth, "ct")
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
    assert len(agree()) == 2 and matrix() == longer.matrix
    window.pages[Page.DATA].cards[0].rows[0].links["edit"].click()
    window.findChild(StackDialog).remove[-1].click()
    assert settle() and matrix() == prepared.matrix


def test_sheets_with_the_same_columns_are_stacked(window, load, tmp_path, turn_to, agree):
    sheets = {name: [["truth", "score"], [1, high], [0, 0.1]] for name, high in (("Jan", 0.9), ("Feb", 0.8))}
    (path := tmp_path / "months.xlsx").write_bytes(workbook_bytes({**sheets, "Notes": [["by"], ["me"]]}))
    load(path).data.suggested.click()
    assert "2 sheets" in agree()[0] and window.workspace.table.columns["(sheet)"].tolist() == ["Jan"] * 2 + ["Feb"] * 2


def test_declining_one_offer_brings_the_next(window, tmp_path, drop, agree):
    page = drop(hospital.export(tmp_path / "q1").folder)
    agree(2)
    page.offers.cards[0].no.click()
    assert "own column" in page.offers.cards[0].question.text()


def test_an_answer_to_a_step_can_be_changed(window, load, write, add_step, pick, settle, accept, dialog):
    load(write("truth,call,sure\n1,pos,0.9\n0,neg,0.8\n1,error,0.7\n"))
    form = add_step("Score from a call")
    for key, choice in (("call", "call"), ("positive", "pos"), ("confidence", "sure")):
        pick(form.fields[key].choice, choice)
    form.answers.buttons[0].click()
    accept()
    window.pages[Page.DATA].cards[0].rows[-1].links["edit"].click()
    form = dialog().findChild(StepDialog)
    for at in (0, 1):  # to change the answers, and then that they mean no result
        form.answers.buttons[at].click()
        settle()
    accept()
    assert list(window.workspace.table.columns.values())[-1].tolist() == ["0.9", "0.2", ""]


def test_an_answer_to_a_stack_can_be_changed(window, write, drop, agree, answer, settle):
    drop(write("id,truth,score,site\n1,1,0.9,N\n2,0,0.2,N\n", "1.csv"), write("id,truth,p,site\n3,1,0.7,S\n", "2.csv"))
    agree(1)
    for _ in range(2):
        answer("Leave it empty there")
    window.pages[Page.DATA].cards[0].rows[0].links["edit"].click()
    window.findChild(StackDialog).ask_again.click()
    answer('It is called "p" there')
    assert settle() and window.workspace.table.columns["score"].tolist() == ["0.9", "0.2", "0.7"]


def test_each_eyes_truth_and_score_are_paired_and_evaluated(window, load, write, add_step, settle, accept, matrix):
    load(write("病歷號,右眼診斷,左眼診斷,OS,OD\nA,有,無,0.1,0.9\nB,無,有,0.8,0.3\nC,有,無,0.2,0.4\n"))
    for columns in (("右眼診斷", "左眼診斷"), ("OD", "OS")):
        form = add_step("Put columns under")
        tick(form.fields["columns"].ticks, *columns)
        settle()
        if form.answers.buttons:
            assert "右眼診斷 ↔ OD" in form.summary.text()
            form.answers.buttons[0].click()
        accept()
    window.workspace.move_threshold(0.5)
    assert matrix() == (2, 1, 0, 3)


def test_a_declined_offer_can_be_had_again(tmp_path, drop, settle):
    page = drop(hospital.export(tmp_path / "q1").folder)
    first = page.offers.cards[0].question.text()
    page.offers.cards[0].no.click()
    assert settle() and page.offers.cards[0].question.text() != first
    page.offers.again.click()
    assert settle() and page.offers.cards[0].question.text() == first
