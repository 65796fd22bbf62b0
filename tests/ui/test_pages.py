"""The Compare, Subgroups, Calibration and Report pages."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY
from medeval_gui.ui.dialogs.figures import FigureDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports

XRAY = {"truth": "pneumonia_on_CT", "score": "AI_score"}


def test_scores_are_added_matched_switched_and_removed(qtbot, window, load, turn_to, pick, enter, words, matrix):
    load(CHEST_XRAY)
    page = turn_to(Page.COMPARE)
    pick(page.add, "age")
    enter(page.target, "0.8")
    enter(page.margin, "5%")
    expected = api.evaluate(CHEST_XRAY, truth="pneumonia_on_CT", score=["AI_score", "age"], choose="sensitivity=0.8")
    gap = expected["comparisons"][0]["specificity"]
    assert f"{gap['value']:.3f} ({gap['lower']:.3f}, {gap['upper']:.3f})" in words(page)
    assert "AI_score was shown to be at most 0.05 worse in AUC and specificity" in words(page)
    assert not window.body.strip.model.isVisible()  # the page shows all models
    turn_to(Page.THRESHOLD)
    pick(window.body.strip.model, "Model: age")
    turn_to(Page.COMPARE)
    assert matrix() == tuple(expected["models"][1]["counts"].values())
    page.rows[1].up.click()
    assert "age − AI_score" in words(page) and window.workspace.result.scored.name == "age"
    page.rows[0].remove.click()
    assert matrix() == tuple(expected["models"][0]["counts"].values()) and not window.body.strip.model.isVisible()


def test_a_score_that_raises_a_question_is_answered_or_removed(window, load, turn_to, pick, settle):
    load(CHEST_XRAY)
    page = turn_to(Page.COMPARE)
    pick(page.add, "site")
    assert window.page.question.isVisible() and "site" in window.page.question.text.text()
    window.page.question.answers[2].click()
    settle()
    assert page.isVisible() and len(window.workspace.finding.models) == 1


def test_subgroups_follow_the_threshold_and_their_bands(qtbot, window, load, turn_to, pick, enter, words, message):
    load(CHEST_XRAY)
    page = turn_to(Page.SUBGROUPS)
    pick(page.add, "case_id")
    assert "1,182 different values" in message() and not window.workspace.question.analyses
    pick(page.add, "age")
    enter(page.rows[0].edges, "６５、40")
    qtbot.keyClick(page.threshold.slider, Qt.Key.Key_PageUp)
    threshold = page.threshold.field.text()
    oldest = api.evaluate(CHEST_XRAY, **XRAY, threshold=threshold, where="age>=65")["models"][0]["metrics"][
        "specificity"
    ]
    assert threshold != "0.343" and page.rows[0].edges.text() == "40, 65"
    assert "{value:.2f} ({lower:.2f}, {upper:.2f})".format(**oldest) in words(page).partition("≥65")[2]


def test_calibration_and_the_partial_auc(window, load, turn_to, pick, words):
    load(CHEST_XRAY)
    page = turn_to(Page.AREAS)
    pick(page.focus, "Specificity")
    expected = api.evaluate(CHEST_XRAY, **XRAY, calibration=True, partial_auc="specificity=0.8:1")["models"][0]
    assert f"Partial AUC: {expected['areas']['partial_auc']['value']:.3f}" in words(page) and page.included.isChecked()
    page = turn_to(Page.CALIBRATION)
    assert f"{expected['calibration']['brier']['value']:.3f}" in words(page) and not page.included.isChecked()
    window.workspace.choose_score("age")
    assert "not probabilities" in words(page) and page.offers[0].text() == "+ AI_score"
    page.offers[0].click()
    assert f"{expected['calibration']['brier']['value']:.3f}" in words(page)


def test_the_preview_follows_the_form_and_the_export_has_the_last_key(
    qtbot, window, page, turn_to, settle, tmp_path, pdf_pages
):
    report = turn_to(Page.REPORT)
    qtbot.waitUntil(lambda: report.preview.pages.current, timeout=30_000)
    before = report.preview.pages.pictures
    qtbot.keyClicks(report.fields["limitations"], "Few cases")
    report.sections["stard"].click()
    assert not report.preview.pages.current
    window.files.exports.write_pdf(tmp_path / "a.pdf")
    qtbot.waitUntil(lambda: report.preview.pages.current, timeout=30_000)
    settle()
    pages = pdf_pages(tmp_path / "a.pdf")
    assert "Limitations Few cases" in " ".join(pages) and "STARD" in " ".join(pages)
    assert len(report.preview.pages.pictures) == len(pages) and report.preview.pages.pictures != before
    window.workspace.undo()
    window.workspace.undo()
    assert report.fields["limitations"].toPlainText() == "" and not report.sections["stard"].isChecked()


def test_figures_go_to_the_clipboard_and_to_a_new_folder(window, page, settle, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "ask_folder", lambda *_: tmp_path)
    dialog = FigureDialog(window, window.workspace, window.files)
    settle()
    dialog.copy.click()
    settle()
    assert QGuiApplication.clipboard().image().width() == pytest.approx(114 / 25.4 * 300, abs=3)  # 110 mm and margins
    for _ in range(2):
        dialog.save_all.click()
        settle()
    assert [len(list(folder.glob("*.png"))) for folder in tmp_path.glob("* Figures*")] == [dialog.names.count()] * 2


def test_users_text_stays_text_on_these_pages(window, load, write, turn_to, pick, words):
    load(write("truth,score,<b>x</b>\n" + "".join(f"{n % 2},0.{n % 7},<i>{n % 3}</i>\n" for n in range(30))))
    page = turn_to(Page.SUBGROUPS)
    pick(page.add, "<b>x</b>")
    assert "By <b>x</b>:" in words(page) and "<i>2</i>" in words(page)


def test_leaving_the_case_list_in_the_middle_of_a_search_does_not_bring_it_back(qtbot, window, page, turn_to):
    qtbot.keyClicks(turn_to(Page.CASES).search, "1")
    window.workspace.navigation.show_page(Page.EVALUATE)
    qtbot.wait(400)  # longer than the pause after which a search is made
    assert window.workspace.navigation.page is Page.EVALUATE
