"""Findings, new data and dates, through the window's own controls."""

from medeval_gui import api
from medeval_gui.ui.dialogs.findings import FindingsDialog
from medeval_gui.ui.dialogs.new_data import ApplyDialog
from medeval_gui.ui.dialogs.value_lists import ValueSorter
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports, files

LISTS = "labels,prob_Mass,prob_Effusion\nEffusion,0.1,0.9\nEffusion|Mass,0.8,0.6\nMass,0.4,0.2\n"
LISTS += "None seen,0.3,0.7\nNone seen,0.6,0.1\n"
DATED = "dx,score,day\n1,0.9,03/05/2025\n1,0.6,04/06/2025\n0,0.7,03/05/2025\n0,0.2,04/06/2025\n0,0.1,04/06/2025\n"


def test_findings_are_confirmed_in_one_step_switched_and_reported(
    window, load, write, dialog, accept, pick, enter, words, matrix, settle, tmp_path, monkeypatch, pdf_pages
):
    load(write(LISTS)).question.answers[0].click()
    assert [score.currentText() for _, _, score in dialog().findChild(FindingsDialog).rows] == [
        "prob_Mass",
        "prob_Effusion",
    ]
    accept()
    overview = window.pages[Page.FINDINGS]
    overview.source.setText("the manual")
    enter(overview.value, "0.5")
    enter(overview.goals.fields["sensitivity"], "0.15")
    # Wilson's lower limits of 1/2 and 2/2 are 0.09 and 0.34.
    assert "Of the 2 with goals, 1 met them all" in words(overview) and "exploratory" not in words(overview)
    window.workspace.navigation.show_page(Page.EVALUATE)
    assert matrix() == (1, 1, 1, 2)
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *given: tmp_path / given[4])
    window.files.saving.save()
    settle()
    pick(window.body.strip.finding, "Finding: Effusion")
    assert (
        matrix() == (2, 0, 1, 2)
        and not window.isWindowModified()
        and window.workspace.result.threshold.source == "the manual"
    )
    window.files.exports.pdf()
    settle()
    assert "accuracy of prob_Effusion" in pdf_pages(tmp_path / "table report.pdf")[2]
    for _ in range(2):
        window.workspace.undo()
    assert window.body.strip.finding.currentText() == "Finding: Mass" and matrix() == (2, 0, 1, 2)  # Youden's 0.4


def test_one_finding_looks_as_before(window, page):
    hidden = (window.body.strip, page.data.findings, page.data.suggested)
    assert not any(each.isVisible() for each in hidden)


def test_a_doubtful_value_is_answered_once_for_all_columns(window, load, write, dialog, accept, words):
    page = load(write("p_edema,Mass,Edema,p_mass\n0.9,1,1,0.8\n0.2,0,-1,0.3\n0.4,-1,0,0.5\n"))
    assert (page.data.columns.truth.currentText(), page.data.columns.score.currentText()) == ("Edema", "p_edema")
    page.data.findings.click()
    accept()
    page.question.answers[0].click()
    for value, group in dialog().findChild(ValueSorter).groups.items():
        group.button(["1", "0", "-1"].index(value.label)).click()
    accept()
    assert "Edema 1 / 2" in words(window.pages[Page.FINDINGS]) and "Mass 1 / 2" in words(window.pages[Page.FINDINGS])


def test_a_saved_study_is_applied_to_new_data(
    window, load, write, dialog, accept, pick, words, matrix, message, settle, tmp_path, monkeypatch
):
    api.evaluate(write(DATED), truth="dx", score="score", save=tmp_path / "q1.medeval")  # Youden's best is 0.6
    before = (tmp_path / "q1.medeval").read_bytes()
    monkeypatch.setattr(
        files, "ask_files_to_open", lambda *_: [write("dx,AI\n1,0.8\n1,0.5\n0,0.3\nunsure,0.9\n", "q2.csv")]
    )
    load(tmp_path / "q1.medeval").data.apply.click()
    form = dialog().findChild(ApplyDialog)
    form.files[0].choose.click()
    assert 'no column "score"' in words(form) and not form.ok.isEnabled()
    pick(form.columns["score"], "AI")
    accept()
    assert '"unsure" (1)' in window.page.question.text.text()
    window.page.question.answers[0].click()
    dialog().findChild(ValueSorter).sort_rest_into(2)
    accept()
    assert matrix() == (1, 1, 0, 1) and window.workspace.navigation.page is Page.CHANGE and window.isWindowModified()
    assert "Carried over from q1.medeval" in words(window.pages[Page.CHANGE])
    window.workspace.move_threshold(0.4)
    assert "locked" in message() and matrix() == (1, 1, 0, 1)
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "q1.medeval")
    window.files.saving.save()
    assert "would overwrite" in message() and (tmp_path / "q1.medeval").read_bytes() == before
