"""The planner's page: two products, and the paragraph that it copies."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from medeval_gui.present.words.topics import Topic
from medeval_gui.ui.shell.examples import TWO_PRODUCTS


@pytest.fixture
def planner(window):
    window.workspace.topic_wanted.emit(Topic.PLAN)
    yield window.learning.pages[Topic.PLAN]
    window.learning.close()


def pick(choice, index):
    choice.setCurrentIndex(index)
    choice.activated.emit(index)


def fill(qtbot, planner, **texts):
    for name, text in texts.items():
        planner.fields[name].selectAll()
        qtbot.keyClicks(planner.fields[name], text)


def asked(planner):
    return {name for name, edit in planner.fields.items() if edit.isVisible()}


def copied(qtbot, planner):
    qtbot.mouseClick(planner.protocol.copy, Qt.MouseButton.LeftButton)
    return QGuiApplication.clipboard().text()


def test_each_aim_asks_only_for_its_own(planner):
    always = {"expected", "prevalence", "rows"}
    assert asked(planner) == always | {"margin"}
    pick(planner.aim, 2)
    assert asked(planner) == always | {"comparator", "sensitivity", "power"} and not planner.choices.method.isVisible()
    pick(planner.aim, 3)
    pick(planner.measure, 2)
    assert asked(planner) == always | {"comparator", "non_inferiority", "auc", "power"}
    pick(planner.aim, 1)
    assert asked(planner) == always | {"goal", "power"}


def test_the_published_example(planner, qtbot, words):
    """249 pairs, as in tests/analyses/planning/test_pair.py."""
    pick(planner.aim, 2)
    fill(qtbot, planner, expected="0.55", comparator="0.45", sensitivity="30%")
    assert "30%: this plan 2,490 249 2,241" in words(planner) and "requires 249 diseased" in words(planner)


def test_it_copies_what_the_command_gives(planner, qtbot, medeval):
    words = "plan", "--prevalence", 0.1, "--json"
    assert copied(qtbot, planner) == medeval(*words, "--sensitivity", 0.9, "--margin", 0.05)[1]["paragraph"]
    pick(planner.aim, 3)
    fill(qtbot, planner, sensitivity="0.1")
    pick(planner.measure, 2)  # a share of disagreements must not be taken for a correlation
    expected = medeval(*words, "--auc", 0.9, "--comparator", 0.85, "--non-inferiority", 0.05)[1]["paragraph"]
    assert copied(qtbot, planner) == expected


def test_an_impossible_plan_leaves_nothing_to_copy(planner, qtbot, words):
    pick(planner.aim, 2)
    fill(qtbot, planner, comparator="0.95")
    assert "plan for non-inferiority" in words(planner) and "MedEval" not in words(planner)
    assert not planner.protocol.copy.isVisible()


def test_the_paragraph_follows_the_language_of_the_report(window, planner, qtbot, words):
    pick(planner.aim, 3)
    english = copied(qtbot, planner)
    window.workspace.change_settings(report_language="zh-TW")
    assert "不劣於" in copied(qtbot, planner) and "cases are needed" in words(planner)
    window.workspace.change_settings(language="zh-TW", report_language="en")
    rebuilt = window.learning.pages[Topic.PLAN]
    assert copied(qtbot, rebuilt) == english and "大約需要" in words(rebuilt)


def test_it_starts_from_the_studys_comparator_and_stated_prevalence(window, settle, planner):
    window.files.open_example(TWO_PRODUCTS)
    settle()
    window.workspace.change_finding(prevalence=0.03)
    planner.start.click()
    reader = window.workspace.evaluation.models[2].measures["sensitivity"].value
    assert planner.fields["prevalence"].text() == "0.03"
    assert float(planner.fields["comparator"].text()) == pytest.approx(reader, abs=0.0005)
