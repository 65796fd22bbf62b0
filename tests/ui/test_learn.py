"""Each lesson's figures through its real page. The fractions are counted from the people that it draws."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from medeval_gui.present.figures.lessons import MISS
from medeval_gui.present.words.measures import NAMES
from medeval_gui.present.words.notice_texts import TEXTS
from medeval_gui.present.words.topics import LESSON_OF, Topic
from medeval_gui.ui.shell import exports

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def learn(window, qtbot):
    def learn(topic):
        window.workspace.topic_wanted.emit(topic)
        page = window.learning.pages[topic]
        qtbot.waitUntil(lambda: not page.own.jobs.current)
        return page

    yield learn
    window.learning.close()


def fractions(tiles):
    return [tile.text for tile in tiles.tiles.values()]


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def test_accuracy_follows_the_prevalence(learn, words):
    page = learn(Topic.ACCURACY)
    assert [fractions(each) for each in page.tiles] == [["8 / 10 = 0.80"]] * 2
    assert "0.00 × 0.20 + 1.00 × 0.80 = 0.80" in words(page) and "1.00 × 0.20 + 0.75 × 0.80 = 0.80" in words(page)
    page.slider.slider.setValue(60)
    assert "1.00 × 0.40 = 0.40" in words(page) and "0.75 × 0.40 = 0.90" in words(page)


def test_clicking_a_person_changes_the_call_and_lights_the_fraction(learn, qtbot):
    page = learn(Topic.SENSITIVITY)
    assert fractions(page.tiles) == ["2 / 3 = 0.67", "6 / 7 = 0.86", "3 / 10 = 0.30", "8 / 10 = 0.80"]
    qtbot.mouseClick(page.people.people[0], LEFT)
    assert fractions(page.tiles) == ["1 / 3 = 0.33", "6 / 7 = 0.86", "3 / 10 = 0.30", "7 / 10 = 0.70"]
    lit = [(each.outlined, not each.faded) for each in page.people.people]
    assert lit == [(False, True), (True, True), (False, True), *[(False, False)] * 7]


def test_predictive_values_at_another_prevalence(learn):
    page = learn(Topic.PREDICTIVE)
    assert fractions(page.tiles) == ["2 / 4 = 0.50", "5 / 6 = 0.83"] and page.values.text() == "PPV 0.50, NPV 0.83"
    page.slider.slider.setValue(10)  # Bayes: (2/3 × 0.1) / (2/3 × 0.1 + 2/7 × 0.9), and its mirror
    assert page.values.text() == "PPV 0.21, NPV 0.95"


def test_each_measure_is_one_cell_over_its_row_or_column(learn):
    page, sums = learn(Topic.MATRIX), []
    for key in page.matrix.margins:
        page.own.pointed_at.emit(key)
        sums.append(page.sentence.text().splitlines()[2])
    assert sums == ["= 2 / 3 = 0.67", "= 5 / 7 = 0.71", "= 2 / 4 = 0.50", "= 5 / 6 = 0.83"]
    assert [key for key, cell in page.matrix.cells.items() if not cell.faded] == ["fn", "tn"]


def test_dragging_traces_the_curve(learn, qtbot):
    page = learn(Topic.THRESHOLD)
    assert fractions(page.tiles) == ["6 / 7 = 0.86", "6 / 8 = 0.75"] and len(page.roc.figure.moving[1].x) == 1
    viewport = page.plot.viewport()
    qtbot.mousePress(viewport, LEFT, pos=page.plot.handle_rect().center().toPoint())
    qtbot.mouseMove(viewport, QPoint(round(page.plot.pixel(0.6, 0).x()), 12))
    qtbot.mouseRelease(viewport, LEFT)
    assert fractions(page.tiles) == ["5 / 7 = 0.71", "7 / 8 = 0.88"] and len(page.roc.figure.moving[1].x) == 3
    page.stops[0].click()
    assert fractions(page.tiles) == ["7 / 7 = 1.00", "0 / 8 = 0.00"] and "Everyone is called ill" in page.remark.text()
    page.stops[1].click()
    assert (
        fractions(page.tiles) == ["0 / 7 = 0.00", "8 / 8 = 1.00"] and "is 0.893" in page.remark.text()
    )  # 50 of 56 pairs


def test_intervals_are_drawn_counted_and_narrowed(learn, words, pick):
    def bars():
        return page.plot.figure.moving[:-2:2]

    page = learn(Topic.INTERVALS)
    page.random = np.random.default_rng(8)
    assert "0.80 (95% CI 0.72, 0.88). That is Wald's" in words(page) and "95% probability" in words(page)
    page.one.click()
    assert len(bars()) == 1
    page.again.click()
    page.hundred.click()
    missed = [not bar.y[0] <= 0.8 <= bar.y[1] for bar in bars()]
    assert [bar.colour == MISS for bar in bars()] == missed and f"{100 - sum(missed)} of 100" in page.tally.text()
    assert 0 < sum(missed) < 12
    wide = np.mean([np.diff(bar.y) for bar in bars()])
    pick(page.size_choice, "400 cases each")
    assert np.mean([np.diff(bar.y) for bar in bars()]) == pytest.approx(wide / 2, rel=0.05)
    pick(page.choices.level, "80%")
    assert sum(bar.colour == MISS for bar in bars()) > 10


def test_a_loaded_study_is_read_and_left_untouched(window, page, learn, pick, words, qtbot):
    window.workspace.move_threshold(0.7)  # 4 of the 7 ill are found, and 7 of the 8 healthy cleared
    before = window.workspace.study
    lesson = learn(Topic.INTERVALS)
    pick(lesson.population, "Your study's cases")
    assert lesson.draws.true == pytest.approx(11 / 15)
    planner = learn(Topic.PLAN)
    assert planner.fields["expected"].text() == "0.571" and "Your study has 15 cases, so it needs about" in words(
        planner
    )
    for name, text in (("expected", "0.8"), ("prevalence", "10%"), ("margin", "0.07")):
        retype(qtbot, planner.fields[name], text)
    assert "Buderer's formula 1,255 126 1,129" in words(planner)
    retype(qtbot, planner.fields["margin"], "wide")
    assert 'Margin: "wide" is not a number' in words(planner) and "1,255" not in words(planner)
    learn(Topic.THRESHOLD).stops[0].click()
    assert window.workspace.study is before


def test_the_calculator_from_the_empty_window(window, learn, qtbot, words, tmp_path, monkeypatch, pdf_pages):
    """Wilson's limits of 44 of 51 are statsmodels'; at 3%, Bayes gives 0.02588 / (0.02588 + 0.00574)."""
    window.body.welcome.links[Topic.CALCULATOR].click()
    page = window.learning.pages[Topic.CALCULATOR]
    for field, text in zip((*page.fields.values(), page.prevalence), ("44", "7", "1", "168", "3%"), strict=True):
        qtbot.keyClicks(field, text)
    assert page.rows["sensitivity"].line.reading == "0.86 (95% CI 0.74, 0.93)" and "3%: PPV 0.82" in words(page)
    monkeypatch.setattr(exports, "ask_file_to_save", lambda *_: tmp_path / "r.pdf")
    page.export.click()
    qtbot.waitUntil(lambda: "Saved" in page.status.text(), timeout=60_000)
    assert "found 44 of the 51" in pdf_pages(tmp_path / "r.pdf")[0]
    window.workspace.change_settings(language="zh-TW")
    page = window.learning.pages[Topic.CALCULATOR]
    assert page.matrix.cells["tn"].count == 168 and page.rows["sensitivity"].line.name == "敏感度"
    retype(qtbot, page.fields["tp"], "4.5")
    assert not (page.matrix.isVisible() or page.export.isEnabled()) and page.message.isVisible()


def test_every_measure_and_notice_leads_to_a_lesson(window, page, learn, qtbot, dialog):
    assert LESSON_OF.keys() == NAMES.keys() | TEXTS.keys()
    qtbot.mouseClick(page.matrix.margins["ppv"], LEFT)
    assert window.learning.topic is Topic.PREDICTIVE
    page.notices.why.click()
    next(each for each in dialog().findChildren(QPushButton) if "95%" in each.text()).click()
    assert window.learning.topic is Topic.INTERVALS


@pytest.mark.parametrize("language", ["en", "zh-TW"])
def test_no_topic_is_cut_at_the_side_of_a_screen_scaled_to_200_percent(window, learn, settle, language):
    window.workspace.change_settings(language=language)
    for topic in Topic:
        page = learn(topic)
        window.learning.resize(940, 480)
        settle()
        assert page.width() <= page.parentWidget().width(), topic
        assert window.learning.picker.isVisible() and window.learning.picker.value() is topic
