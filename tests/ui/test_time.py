from medeval_gui.tables.roles.filters import Filter
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.widgets.controls import Choice
from tests.reviews import filled, write_rows

DATED = "dx,score,day\n1,0.9,03/05/2025\n1,0.6,04/06/2025\n0,0.7,03/05/2025\n0,0.2,04/06/2025\n0,0.1,04/06/2025\n"


def test_an_unclear_date_is_asked_about(window, load, write, turn_to, pick, dialog, accept, words):
    load(write(DATED))
    page = turn_to(Page.TIME)
    pick(page.dates, "day")
    pick(dialog().findChild(Choice), "Day, month, year")
    accept()
    pick(page.period, "By month")
    assert "2025-05 † 1 / 2" in words(page) and "2025-06 † 1 / 3" in words(page)


def test_the_dates_of_the_cases_are_offered_and_no_other_column(load, write, turn_to, words):
    rows = (f"{45000 + n},1961-0{n % 9 + 1}-05,114/{n % 12 + 1}/5,{n % 2},0.{n % 7}\n" for n in range(40))
    load(write("chart,birth date,檢查日期,truth,score\n" + "".join(rows)))
    page = turn_to(Page.TIME)
    assert [each.text() for each in page.offers if each.isVisible()] == ["檢查日期"]
    page.offers[0].click()
    assert "2025 Q4" in words(page) and not page.offers[0].isVisible()


def test_dates_are_offered_though_they_filter_the_rows(window, load, write, turn_to):
    load(write("day,truth,score\n" + "".join(f"2025-0{n % 3 + 1}-15,{n % 2},0.{n % 7}\n" for n in range(40))))
    window.workspace.change_recipe(filters=(Filter("day", ("2025-01-15", "2025-02-15")),))
    assert [each.text() for each in turn_to(Page.TIME).offers if each.isVisible()] == ["day"]


def test_dates_are_offered_though_reviewers_saw_them(medeval, tmp_path, load, write, turn_to):
    path = write("id,day,score\n" + "".join(f"E{n},2025-0{n % 9 + 1}-15,{n / 200}\n" for n in range(200)))
    study, plan = tmp_path / "s.medeval", ("--score", "score", "--prevalence", "30%", "--size", 60, "--show", "day")
    assert medeval("sample", path, *plan, "--save", study, "--workbooks", tmp_path / "out")[0] == 0
    (workbook,) = (tmp_path / "out").iterdir()
    answers = write_rows(tmp_path / "a.csv", filled(workbook, {f"E{n}": n % 3 == 0 for n in range(200)}))
    assert medeval("review", study, "--answers", answers, "--save", study)[0] == 0
    load(study)
    assert [each.text() for each in turn_to(Page.TIME).offers if each.isVisible()] == ["day"]
