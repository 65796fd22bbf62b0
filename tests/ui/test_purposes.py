"""The seven jobs: each begins from the empty window in the same way, has the same frame, and fits a small screen."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QLineEdit, QScrollArea, QWidget

from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study import examples
from medeval_gui.ui.classes.work import ClassWork
from medeval_gui.ui.monitoring.start import StartDialog
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.readers.work import ReaderWork
from medeval_gui.ui.shell import purposes
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.purposes import PURPOSES
from medeval_gui.ui.shell.report_tab import ReportView
from medeval_gui.ui.widgets.controls import Line
from medeval_gui.ui.widgets.fold import Fold


@pytest.fixture
def begin(window, settle, monkeypatch):
    def begin(purpose, *paths):
        for asking in ("ask_to_open", "ask_for_folder"):
            monkeypatch.setattr(Files, asking, lambda *_, **__: list(paths))
        window.body.welcome.links[purpose].click()
        settle()
        settle()
        return window.desk.work

    return begin


def test_one_test_lands_on_its_result(window, begin):
    assert begin(purposes.ONE_TEST, examples.CHEST_XRAY).result and window.page.matrix.isVisible()


def test_products_land_on_their_comparison(window, begin):
    work = begin(purposes.PRODUCTS, examples.PRODUCTS)
    assert [model.scored.name for model in work.evaluation.models] == ["product_A", "product_B", "radiologist"]
    assert work.navigation.page is Page.COMPARE and not window.body.errand.isVisible()


def test_the_comparison_waits_for_a_question_about_the_truth(window, begin, write, settle):
    rows = "".join(f"{'AB'[n % 2]},0.{n % 7},0.{n % 9}\n" for n in range(40))
    work = begin(purposes.PRODUCTS, write("truth,score_1,score_2\n" + rows))
    assert work.navigation.page is Page.EVALUATE
    while work.result is None:
        window.page.question.answers[0].click()
        settle()
    assert work.navigation.page is Page.COMPARE


def test_raw_exports_land_on_their_first_offer(window, begin):
    assert begin(purposes.EXPORTS, examples.RAW_EXPORTS).navigation.page is Page.DATA
    assert window.pages[Page.DATA].offers.cards


def test_scores_without_a_truth_land_on_the_sample(begin):
    assert begin(purposes.REVIEW, examples.UNVERIFIED).navigation.page is Page.REVIEW


def test_a_log_lands_on_the_start_of_monitoring(begin, dialog):
    begin(purposes.MONITORING, examples.MONITORED)
    assert dialog().findChild(StartDialog).date.value() == "exam_date"


@pytest.mark.parametrize(
    ("purpose", "table", "kind"),
    [(purposes.READER_STUDY, examples.READER_STUDY, ReaderWork), (purposes.CLASSES, examples.GRADES, ClassWork)],
)
def test_reads_and_grades_land_in_their_own_kind_of_study(window, begin, purpose, table, kind):
    assert isinstance(begin(purpose, table), kind) and window.desk.errand is None


def test_several_files_are_made_one_table_before_the_job_goes_on(window, begin, agree, settle, tmp_path):
    header, *rows = examples.GRADES.read_text().splitlines(keepends=True)
    paths = [tmp_path / f"month_{month}.csv" for month in (1, 2)]
    for path, part in zip(paths, (rows[:600], rows[600:]), strict=True):
        path.write_text("".join([header, *part]))
    assert begin(purposes.CLASSES, *paths).navigation.page is Page.DATA
    agree(1)
    window.body.errand.go.click()
    settle()
    assert isinstance(window.desk.work, ClassWork) and len(window.desk.work.table) == len(rows)


def test_a_table_of_classes_has_one_offer(window, load, tmp_path):
    load(shutil.copy(examples.GRADES, tmp_path / "grades.csv"))
    shown = [each.text() for each in window.body.findChildren(QAbstractButton) if each.isVisible()]
    assert [text for text in shown if text.startswith("Evaluate")] == ["Evaluate all classes"]


def pages_of(window, settle):
    """Turn to each page of the study in view, and yield its name."""
    navigation = window.desk.work.navigation
    for tab in filter(navigation.has, navigation.tabs):
        for page in navigation.pages_of(tab) if window.desk.work is window.workspace else [None]:
            navigation.show_page(page) if page else navigation.show_tab(tab)
            settle()
            yield page or tab


def misfits(window):
    """Return what is cut off, or can be seen only by scrolling sideways."""
    shown = [each for each in window.findChildren(QWidget) if each.isVisible()]
    captions = {each.accessibleName() for each in shown if not isinstance(each, Line)}
    return [
        *(
            f"scrolls: {each.accessibleName()}"
            for each in shown
            if isinstance(each, QScrollArea) and each.horizontalScrollBar().maximum()
        ),
        *(
            each.text()
            for each in shown
            if isinstance(each, QAbstractButton) and each.width() < each.sizeHint().width() - 8 and len(each.text()) > 1
        ),
        *(
            each.text()
            for each in shown
            if isinstance(each, Line)
            and each.text() in captions
            and each.fontMetrics().horizontalAdvance(each.text()) > each.width()
        ),
    ]


# What a title bar and a task bar leave of 1920 × 1080 at 200%, and of 1366 × 768.
@pytest.mark.parametrize(("language", "size"), [("en", (960, 470)), ("zh-TW", (1366, 700))])
@pytest.mark.parametrize("purpose", PURPOSES, ids=lambda each: each.title)
def test_every_page_fits_the_screen_in_the_same_frame(window, settle, purpose, language, size):
    window.workspace.change_settings(language=language)
    window.resize(*size)
    settle()
    found = {"welcome": misfits(window)}
    window.body.welcome.links[purpose.example].click()
    settle()
    for page in pages_of(window, settle):
        for fold in window.findChildren(Fold):
            fold.open_if(True)
        settle()
        found[page] = misfits(window) + [window.size()] * (window.size().toTuple() != size)
    assert {page: faults for page, faults in found.items() if faults} == {}
    work = window.desk.work
    titles = [tab.value for tab in work.navigation.tabs]
    assert (titles[:2], titles[-1]) == (["Data", "Evaluate"], "Report") and not window.bar.tabs.more.isVisible()
    assert not work.can_report or window.body.findChild(ReportView).word.isVisible()


def test_every_job_leads_back_to_the_empty_window(window, settle):
    for purpose in PURPOSES:
        window.body.welcome.links[purpose.example].click()
        settle()
        assert window.desk.work.study
        window.files.close()
        settle()
        assert window.body.welcome.isVisible() and window.desk.work.study is None and window.windowTitle() == "MedEval"
        assert not any(each.isVisible() for each in window.bar.findChildren(QAbstractButton))


def test_going_back_asks_before_work_is_lost(window, load, write, answer):
    load(write("truth,score\n" + "".join(f"{n % 2},0.{n % 7}\n" for n in range(30))))
    window.workspace.move_threshold(0.45)
    window.files.close()
    answer("Cancel")
    assert window.workspace.result.threshold.value == 0.45


def test_a_review_under_way_and_a_decision_fit_too(window, settle, enter, words, qtbot):
    window.resize(960, 470)
    window.files.open_example(purposes.REVIEW.example)
    settle()
    plan = window.pages[Page.REVIEW].plan
    plan.briefing.reviewers.setText("Dr Chen, Dr Lin")
    enter(plan.form.amount, "60")
    enter(plan.form.prevalence, "5%")
    plan.form.changed.emit()
    qtbot.waitUntil(plan.draw.isEnabled, timeout=60_000)
    assert "fewer than 10 cases to review" in words(plan)
    found = {"plan": misfits(window)}
    plan.draw.click()
    settle()
    found["review"] = misfits(window)
    window.files.open_example(purposes.CLASSES.example)
    settle()
    window.desk.work.show_model(1)  # whose calls are words
    window.files.classes.decide((2, 3, 4))
    settle()
    assert window.workspace.recipe.review is None and window.workspace.result.scored.levels
    assert found | {"decision": misfits(window)} == {"plan": [], "review": [], "decision": []}


@pytest.mark.parametrize("purpose", PURPOSES, ids=lambda each: each.title)
def test_every_job_has_its_columns_on_the_left_of_its_data_page(window, settle, purpose):
    window.body.welcome.links[purpose.example].click()
    settle()
    navigation = window.desk.work.navigation
    navigation.show_page(Page.DATA) if window.desk.work is window.workspace else navigation.show_tab(navigation.tabs[0])
    settle()
    assert {"Columns", "Reference standard (the truth)"} <= named_on_the_left(window)


@pytest.mark.parametrize("purpose", [purposes.PRODUCTS, purposes.MONITORING], ids=lambda each: each.title)
def test_goals_are_on_the_left_of_the_report_tab(window, settle, purpose):
    window.body.welcome.links[purpose.example].click()
    settle()
    window.desk.work.navigation.show_tab(window.desk.work.navigation.tabs[-1])
    settle()
    assert {"Goals", "Sensitivity ≥"} <= named_on_the_left(window)


def named_on_the_left(window):
    shown = (each for each in window.findChildren(QWidget) if each.isVisible())
    return {each.accessibleName() for each in shown if each.mapTo(window, each.rect().topLeft()).x() < 200}


def test_a_column_that_is_chosen_on_the_data_page_is_that_of_the_model_in_view(window, settle):
    window.files.open_example(purposes.PRODUCTS.example)
    settle()
    work = window.workspace
    work.reorder_models([0, 2])
    work.navigation.show_page(Page.DATA)
    window.body.strip.model.activated.emit(1)
    score = window.pages[Page.DATA].columns.score
    assert window.body.strip.model.isVisible() and score.currentText() == "radiologist"
    score.activated.emit(score.findText("product_B"))
    settle()
    assert [model.scored.name for model in work.evaluation.models] == ["product_A", "product_B"]
    assert work.navigation.page is Page.DATA and window.page.data.columns.score.currentText() == "product_B"


def test_a_question_about_a_column_chosen_on_the_data_page_is_shown_there(window, settle):
    window.files.open_example(purposes.ONE_TEST.example)
    settle()
    window.workspace.navigation.show_page(Page.DATA)
    page = window.pages[Page.DATA]
    assert not page.answer.isVisible()
    page.columns.truth.activated.emit(page.columns.truth.findText("sex"))
    settle()
    assert page.question.isVisible() and "sex" in page.question.text()
    page.answer.click()
    assert window.page.question.isVisible() and window.page.question.text.text() == page.question.text()


def test_a_long_table_gets_the_height_that_qt_draws_it_in(window, settle):
    window.files.open_example(purposes.READER_STUDY.example)
    settle()
    tables = 0
    for _ in pages_of(window, settle):
        for shown in window.findChildren(QLabel):
            if shown.isVisible() and len(shown.text()) > 2500:
                plain = QLabel(shown.text(), wordWrap=True, font=shown.font())
                assert shown.height() >= shown.heightForWidth(shown.width()) == plain.heightForWidth(shown.width())
                tables += 1
    assert tables > 2


def test_a_change_that_withdraws_a_declaration_says_so(window, settle):
    window.files.open_example(purposes.ONE_TEST.example)
    settle()
    work, said = window.workspace, window.bar.side_effect
    work.set_threshold(Threshold(0.5, Origin.DECLARED, "the maker"))
    window.page.data.columns.swap.click()
    settle()
    assert work.model.threshold.origin is Origin.GIVEN and said.isVisible() and "Fixed beforehand" in said.text()
    work.undo()
    settle()
    assert work.model.threshold.origin is Origin.DECLARED and not said.isVisible()
    work.set_threshold(Threshold(0.5, Origin.GIVEN))  # as the user asked
    settle()
    assert not said.isVisible()


@pytest.mark.parametrize("page", [Page.ANSWER, Page.REPORT])
def test_undo_reaches_the_study_from_a_field_without_typing(qtbot, window, settle, page):
    window.files.open_example(purposes.PRODUCTS.example)
    settle()
    work = window.workspace
    work.change_finding(prevalence=0.123)
    work.navigation.show_page(page)
    settle()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    field = window.focusWidget()
    assert isinstance(field, QLineEdit)
    qtbot.keyClicks(field, "1")
    qtbot.keyClick(field, "z", Qt.KeyboardModifier.ControlModifier)
    assert (field.text().endswith("1"), work.finding.prevalence) == (False, 0.123)
    for _ in range(2):  # typing that changed the study is a step of its own
        qtbot.keyClick(field, "z", Qt.KeyboardModifier.ControlModifier)
        settle()
    assert work.finding.prevalence != 0.123


def test_the_data_page_names_all_scores_that_are_compared(window, settle):
    window.files.open_example(purposes.PRODUCTS.example)
    settle()
    window.workspace.navigation.show_page(Page.DATA)
    rivals = window.pages[Page.DATA].rivals
    assert rivals.isVisible() and all(name in rivals.text() for name in ("product_A", "product_B", "radiologist"))
