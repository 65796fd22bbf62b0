from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.widgets.controls import Choice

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
