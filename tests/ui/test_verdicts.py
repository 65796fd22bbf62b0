import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from medeval_gui import api
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.cases import CaseGroup
from medeval_gui.ui.dialogs.new_data import ApplyDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell import exports, files
from tests.study.test_new_data import cohort


@pytest.fixture
def scores(write):
    random, ill = np.random.default_rng(5), np.arange(400) < 150
    ai, rival, impression = (0.7 * random.normal(size=400) + 0.7 * random.normal(size=(3, 400)) + 2 * ill).round(7)
    rows = (f"{int(y)},{a},{b},{int(c > 1.1)}\n" for y, a, b, c in zip(ill, ai, rival, impression, strict=True))
    return write("truth,score,rival,reader\n" + "".join(rows))


def test_a_fall_is_seen_first_and_returning_patients_are_one_click_away(
    window, load, write, dialog, accept, words, matrix, settle, tmp_path, monkeypatch
):
    then = cohort(90, 100, 90, 100)
    api.evaluate(write(then), truth="dx", score="score", patient="chart", save=tmp_path / "q1.medeval")
    now = write(cohort(46, 100, 90, 100, 500) + "\n".join(then.splitlines()[1:11]), "q2.csv")
    monkeypatch.setattr(files, "ask_files_to_open", lambda *_: [now])
    load(tmp_path / "q1.medeval").data.apply.click()
    dialog().findChild(ApplyDialog).files[0].choose.click()
    accept()
    page = window.pages[Page.CHANGE]
    assert words(page.view).index("Performance fell: sensitivity") < words(page.view).index("Then is the earlier")
    assert window.page.notices.text.text().startswith("Performance fell") and sum(matrix()) == 210
    page.leave_out.click()
    assert "were left out: 10" in words(page) and sum(matrix()) == 200
    page.list.click()
    settle()
    assert (
        window.workspace.navigation.listing.group is CaseGroup.RETURNING
        and len(window.pages[Page.CASES].table.cases.rows) == 10
    )


def test_a_retyped_threshold_keeps_its_origin_also_when_saved(
    window, load, scores, turn_to, pick, enter, words, settle, tmp_path, monkeypatch
):
    load(scores)
    page, workspace = turn_to(Page.COMPARE), window.workspace
    pick(page.add, "rival")
    enter(page.target, "0.9")
    before = words(page.view)
    for row in page.rows[:2]:
        enter(row.field, row.field.text() + "0")
    assert words(page.view) == before and workspace.result.threshold.origin is Origin.FOUND
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "s.medeval")
    window.files.saving.save()
    settle()
    assert api.evaluate(tmp_path / "s.medeval")["choices"]["scores"][0]["choose"] == {
        "rule": "sensitivity",
        "value": 0.9,
    }
    assert turn_to(Page.THRESHOLD).search.declared.isEnabled()  # it may have been fixed beforehand all the same
    enter(page.rows[0].field, "2.5")
    assert workspace.result.threshold.origin is Origin.GIVEN


def test_a_yes_or_no_call_is_shown_without_an_auc(window, load, scores, pick):
    page = load(scores)
    pick(page.data.columns.score, "reader")
    assert page.roc.auc.text() == "A call has no curve" and page.roc.title.accessibleName() == "ROC point"
    pick(page.data.columns.score, "rival")
    assert page.roc.auc.text().startswith("AUC 0.") and page.roc.title.accessibleName() == "ROC curve"


def test_a_failed_match_offers_the_readers_own_point(window, load, scores, turn_to, pick, enter, words):
    load(scores)
    page = turn_to(Page.COMPARE)
    pick(page.add, "reader")
    assert not page.offer.isVisible()
    enter(page.target, "0.97")
    assert "could not be matched" in words(page.view) and "reader" in page.offer.text()
    page.offer.click()
    assert "They were matched" in words(page.view) and not page.offer.isVisible()
    ai, reader = window.workspace.evaluation.models
    assert 0 <= ai.counts.tp - reader.counts.tp <= 2


def test_a_click_on_the_slider_of_a_locked_threshold_asks_once(qtbot, window, load, scores, turn_to, dialog):
    load(scores)
    window.workspace.change_model(threshold=Threshold(1.0, Origin.DECLARED, "a protocol"))
    slider = turn_to(Page.SUBGROUPS).threshold.slider
    qtbot.mousePress(
        slider, Qt.MouseButton.LeftButton, pos=QPoint(4, slider.height() // 2)
    )  # the question takes the release
    dialog().reject()
    assert slider.repeatAction() is slider.SliderAction.SliderNoAction
    assert window.workspace.result.threshold == Threshold(1.0, Origin.DECLARED, "a protocol")
    qtbot.mouseRelease(slider, Qt.MouseButton.LeftButton)
