"""The window's path: the jobs on the empty window, the tabs, and what an empty page offers."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from medeval_gui.analyses.subgroups.analysis import SubgroupSettings
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS, FINDINGS, PRODUCTS
from medeval_gui.study.report_settings import Details, ReportSettings
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.ui.dialogs.value_lists import ValueList
from medeval_gui.ui.pages.catalogue import Page, Tab
from medeval_gui.ui.pages.section_page import SectionPage
from medeval_gui.ui.plots.figure_view import FigureView
from medeval_gui.ui.shell.examples import EXAMPLES, FOUR_FINDINGS, TWO_PRODUCTS


def offered(page):
    return [each.text() for each in page.offers if each.isVisible()]


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_each_example_opens_on_its_job_with_at_most_seven_tabs_that_all_fit(window, settle, language):
    window.workspace.change_settings(language=language)
    settle()
    for example in (each for each in EXAMPLES if each.page.tab is not Tab.DATA):
        window.files.open_example(example)
        settle()
        assert window.workspace.navigation.page is example.page and not window.workspace.unsaved
        assert window.pages[example.page].findChild(FigureView).isVisible()
        tabs = [each for each in window.bar.tabs.findChildren(QAbstractButton) if each.isVisible()]
        assert len(tabs) == len(Tab) <= 7 and not window.bar.tabs.more.isVisible()
        window.workspace.navigation.show_tab(Tab.CHECKS)
        settle()
        shown = [each for each in window.body.strip.findChildren(QAbstractButton) if each.isVisible()]
        assert len(shown) > 1 and all(each.width() >= each.sizeHint().width() for each in shown)


@pytest.mark.parametrize(
    ("table", "score"),
    [(FIFTEEN_PATIENTS, "score"), (CHEST_XRAY, "age"), (PRODUCTS, "product_A"), (PRODUCTS, "radiologist")],
)
def test_no_page_is_empty_without_an_offer(window, load, turn_to, table, score):
    load(table)
    window.workspace.choose_score(score)
    for page in map(turn_to, filter(window.workspace.can_show, Page)):
        if isinstance(page, SectionPage) and page is not window.pages.get(Page.ANSWER):
            assert offered(page) or any(each.isVisible() for each in page.findChildren(FigureView)), page


def test_the_likely_columns_are_offered_and_one_click_takes_one(window, load, turn_to, words):
    load(PRODUCTS)
    subgroups = turn_to(Page.SUBGROUPS)
    assert offered(subgroups)[:3] == ["site", "sex", "age"] and "case_id" not in offered(subgroups)
    subgroups.offers[0].click()
    assert "By site:" in words(subgroups) and not offered(subgroups)
    compare = turn_to(Page.COMPARE)
    assert offered(compare) == ["product_B", "radiologist", "All of these"]
    compare.offers[1].click()
    assert "product_A against radiologist" in words(compare)


def test_a_table_without_a_likely_column_offers_another_file(load, turn_to, words):
    load(FIFTEEN_PATIENTS)
    page = turn_to(Page.COMPARE)
    assert offered(page) == ["Add files…"] and "No column of this table looks like one" in words(page)


@pytest.mark.parametrize(
    ("table", "job"), [(CHEST_XRAY, None), (PRODUCTS, "Compare them →"), (FINDINGS, "Evaluate several findings…")]
)
def test_a_table_lands_on_its_result_with_the_job_that_its_shape_fits(window, load, table, job):
    page = load(table)
    assert (
        window.workspace.navigation.page is Page.EVALUATE
        and page.matrix.isVisible()
        and not window.body.strip.isVisible()
    )
    assert (page.data.suggested.text() if page.data.suggested.isVisible() else None) == job


def test_a_tab_returns_to_its_latest_page(window, page, turn_to):
    turn_to(Page.CALIBRATION)
    turn_to(Page.CASES)
    window.bar.tabs.buttons[Tab.CHECKS].click()
    assert window.workspace.navigation.page is Page.CALIBRATION


def test_the_model_and_finding_stand_above_the_pages_that_they_change(window, settle, turn_to):
    def pages_without(choice):
        return {name for name in filter(window.workspace.can_show, Page) if turn_to(name) and not choice.isVisible()}

    window.files.open_example(TWO_PRODUCTS)
    settle()
    assert pages_without(window.body.strip.model) == {Page.COMPARE, Page.RATERS, Page.ANSWER, Page.REPORT}
    window.files.open_example(FOUR_FINDINGS)
    settle()
    assert pages_without(window.body.strip.finding) == {Page.RATERS, Page.FINDINGS, Page.REPORT}


def test_the_finding_in_view_is_no_change_of_the_study_and_an_undone_change_is_seen(window, settle):
    workspace = window.workspace
    window.files.open_example(FOUR_FINDINGS)
    settle()
    opened = workspace.study
    workspace.show_finding(2)
    assert workspace.study is opened and not workspace.history.past
    workspace.move_threshold(0.5)
    workspace.show_finding(0)
    workspace.undo()
    assert (workspace.study, workspace.place) == (opened, 2)


def test_roc_plots_are_square(window, settle):
    window.files.open_example(TWO_PRODUCTS)
    for name in (Page.COMPARE, Page.EVALUATE):
        settle()
        window.workspace.navigation.show_page(name)
        settle()
        (plot,) = (each for each in window.pages[name].findChildren(FigureView) if each.figure.is_square)
        assert plot.area.width() == pytest.approx(plot.area.height(), abs=2)


def test_more_subgroup_columns_than_the_cache_holds_are_shown(window, load, write, turn_to, words, monkeypatch):
    monkeypatch.setattr("medeval_gui.ui.shell.table_work._ROWS_WITHIN_A_FRAME", 10)
    names = [f"c{number}" for number in range(34)]
    load(
        write(f"truth,score,{','.join(names)}\n" + "".join(f"{n % 2},0.{n % 7}{f',{n % 3}' * 34}\n" for n in range(30)))
    )
    window.workspace.change_analysis(SubgroupSettings(tuple(map(Grouping, names))))
    assert "By c33:" in words(turn_to(Page.SUBGROUPS))


def test_the_handle_of_the_threshold_is_whole(page):
    plot = page.distribution.plot
    assert plot.viewport().rect().contains(plot.handle_rect().toRect())


def test_an_offer_on_a_check_adds_a_score_and_removes_none(window, load, turn_to, settle):
    load(PRODUCTS)
    window.workspace.choose_score("radiologist", adding=True)
    window.workspace.show_model(1)
    page = turn_to(Page.AREAS)
    assert offered(page) == ["product_A", "+ product_B"]
    page.offers[1].click()
    settle()
    assert [model.scored.name for model in window.workspace.evaluation.models] == [
        "product_A",
        "radiologist",
        "product_B",
    ]
    assert window.body.strip.model.currentText() == "Model: product_B" and not offered(page)


def test_compare_offers_a_readers_words_but_nothing_of_another_finding(load, write, turn_to):
    rows = "".join(f"{n % 2},0.{n % 7},{n // 2 % 2},0.{n % 9},{'No ' * (n % 3 > 0)}recall\n" for n in range(40))
    load(write("Mass_truth,Mass_score,Nodule_truth,Nodule_score,Radiologist\n" + rows))
    assert offered(turn_to(Page.COMPARE)) == ["Radiologist"]


def test_the_suggested_comparison_is_made_in_one_step(window, load, words):
    page = load(PRODUCTS)
    window.workspace.move_threshold(0.4)
    page.data.suggested.click()
    assert window.workspace.result.threshold.value == 0.4
    said = words(window.pages[Page.COMPARE])
    assert "product_B against radiologist" in said and "would move in another sample" in said
    window.workspace.undo()
    assert len(window.workspace.finding.models) == 1


def test_a_look_at_another_sheet_loses_no_choice(window, load, pick, tmp_path):
    rows = [["truth", "score", "rival"], *([n % 2, n % 7, n % 5] for n in range(30))]
    (tmp_path / "two.xlsx").write_bytes(workbook_bytes({"Data": rows, "Notes": [["a", "b"], ["x", "y"], ["z", "w"]]}))
    page = load(tmp_path / "two.xlsx")
    window.workspace.choose_score("rival", adding=True)
    chosen = window.workspace.question
    pick(page.data.sources.sheet, "Notes")
    pick(page.data.sources.sheet, "Data")
    assert window.workspace.question == chosen and window.workspace.result


def test_usual_grades_are_proposed_in_their_order(window, load, write, dialog):
    page = load(write("truth,score\n" + "".join(f"{n % 2},{'中高低'[n % 3]}\n" for n in range(30))))
    window.workspace.choose_score("score")
    page.question.answers[0].click()
    assert dialog().findChild(ValueList).ticked() == ("低", "中", "高")


def test_texts_typed_under_another_sheet_stay(window, load, pick, tmp_path):
    rows = [["truth", "score", "rival"], *([n % 2, n % 7, n % 5] for n in range(30))]
    (tmp_path / "two.xlsx").write_bytes(workbook_bytes({"Data": rows, "Less": [row[:2] for row in rows]}))
    page, workspace = load(tmp_path / "two.xlsx"), window.workspace
    workspace.choose_score("rival", adding=True)
    pick(page.data.sources.sheet, "Less")
    workspace.change_study(report=ReportSettings(Details(title="Typed later")))
    pick(page.data.sources.sheet, "Data")
    assert workspace.study.report.details.title == "Typed later" and len(workspace.finding.models) == 2
