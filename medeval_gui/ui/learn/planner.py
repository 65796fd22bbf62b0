"""The page that finds how many cases a study needs."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QLineEdit

from medeval_gui.analyses.planning.pair import PairAnswer, PairPlan, pair_answer
from medeval_gui.analyses.planning.pair_section import LIKENESS_NAMES, pair_section
from medeval_gui.analyses.planning.section import plan_section
from medeval_gui.analyses.planning.size import (
    PLANNED,
    USUAL_CORRELATION,
    Answer,
    Plan,
    answer,
    design_effect,
    figures_of,
    lacking,
)
from medeval_gui.present.blocks import Block, Note, Paragraph
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import exact_text, three_digits
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.topics import Topic
from medeval_gui.problems import Problem
from medeval_gui.tables.cells.numbers import typed_number
from medeval_gui.ui.learn.protocol_box import ProtocolBox
from medeval_gui.ui.learn.topic_page import IntervalChoices, TopicPage
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, button, captioned, field
from medeval_gui.ui.widgets.layout import column, row, stack

_ASKED = {
    "margin": ("margin",),
    "goal": ("goal", "power"),
    "superiority": ("comparator", "power"),
    "non_inferiority": ("comparator", "non_inferiority", "power"),
}
"""The fields of each aim. With a comparator there is also the measure's own, for how alike the two are."""


class Planner(TopicPage):
    def __init__(self, loaded: Workspace) -> None:
        super().__init__(loaded, Topic.PLAN)
        say = self.say
        self._effect: float | None = None
        """As measured in the loaded study, until the user states rows and correlation."""
        self._from_study: object = None
        self.measure = Choice(self._choose_measure, narrow=True)
        self.aim = Choice(lambda _: self._refresh(), narrow=True)
        self.measure.offer([(measure_name(key, say), key) for key in PLANNED], PLANNED[0])
        aims = [(say("Estimate it within a margin"), "margin"), (say("Show that it meets a goal"), "goal")]
        aims += [(say("Two products: superiority"), "superiority")]
        aims += [(say("Two products: non-inferiority"), "non_inferiority")]
        self.aim.offer(aims, "margin")
        unknown = say("Such as 10%; empty if unknown"), say("Such as 0.5; empty if unknown")
        entries: dict[str, tuple[str, str] | tuple[str, str, str]] = {
            "expected": (say("The value that you expect"), "0.9"),
            "comparator": (say("The comparator's value"), "0.85"),
            "non_inferiority": (say("Non-inferiority margin"), "0.05"),
            **{key: (say(name), "", unknown[key == "auc"]) for key, name in LIKENESS_NAMES.items()},
            "prevalence": (say("Prevalence"), "0.1"),
            "margin": (say("Margin"), "0.05"),
            "goal": (say("Goal"), "0.8"),
            "power": (say("Power: the chance of showing it"), "0.8"),
            "rows": (say("Rows per patient"), "1"),
            "correlation": (say("Correlation of a patient's rows"), exact_text(USUAL_CORRELATION)),
        }
        self.fields: dict[str, QLineEdit] = {name: field(*entry) for name, entry in entries.items()}
        self._parts = {name: stack(*captioned(entries[name][0], edit), spacing=1) for name, edit in self.fields.items()}
        for name, edit in self.fields.items():
            edit.textEdited.connect(self._forget_effect if name in ("rows", "correlation") else self._refresh)
        self.choices, self.view = IntervalChoices(say, self._refresh), BlockView()
        self.protocol = ProtocolBox(loaded, say)
        self.start = button(say("Start from your study"), self._start_from_study)
        asked = *captioned(say("Measure"), self.measure), *captioned(say("Aim"), self.aim)
        form = stack(*asked, *self._parts.values(), 4, self.choices, 4, self.start, None, spacing=3)
        form.setFixedWidth(230)
        self.add(row(form, column(self.view, self.protocol, None), spacing=24))
        self.setFocusProxy(self.fields["expected"])
        loaded.data_changed.connect(self._follow_study)
        loaded.result_changed.connect(self._follow_study)
        self._start_from_study()

    def take_over(self, old: TopicPage) -> None:
        assert isinstance(old, Planner)
        for name, edit in self.fields.items():
            edit.setText(old.fields[name].text())
        self.measure.setCurrentIndex(old.measure.currentIndex())
        self.aim.setCurrentIndex(old.aim.currentIndex())
        self.choices.show_intervals(old.choices.intervals)
        self._effect, self._from_study = old._effect, old._from_study
        self._refresh()

    def _study_now(self) -> object:
        result = self.loaded.result
        return result and (result.scored, result.counts)

    def _follow_study(self, _result: object = None) -> None:
        """Leave the numbers as they are, but stop speaking of a study that has changed."""
        self.start.setVisible(self.loaded.result is not None)
        if self._from_study and self._from_study != self._study_now():
            self._from_study = None
            self._refresh()

    def _choose_measure(self, _measure: str) -> None:
        self._start_from_study() if self._from_study else self._refresh()

    def _start_from_study(self) -> None:
        result, measure = self.loaded.result, self.measure.value()
        self.start.setVisible(result is not None)
        if result and (figures := figures_of(result, measure)):
            expected, rows, effect = figures
            prevalence = result.context.prevalence or result.counts.diseased / result.counts.total
            numbers = {"expected": min(expected, 0.999), "rows": rows, "prevalence": prevalence}
            numbers |= self._comparator_figures(measure)
            for name, number in numbers.items():
                self.fields[name].setText(three_digits(number))
            for goal in (each for each in result.context.goals if each.measure == measure):
                self.fields["goal"].setText(exact_text(goal.minimum))
            self.choices.show_intervals(result.intervals)
            self._effect, self._from_study = effect if rows > 1 else None, self._study_now()
        self._refresh()

    def _comparator_figures(self, measure: str) -> dict[str, float]:
        """Return the value of the study's comparator, unless it has none or that is the model on screen."""
        evaluation, place = self.loaded.evaluation, self.loaded.finding.comparator
        if (
            evaluation is None
            or place is None
            or place == self.loaded.shown
            or not evaluation.models[place].shows(measure)
        ):
            return {}
        figures = figures_of(evaluation.models[place], measure)
        return {"comparator": min(figures[0], 0.999)} if figures else {}

    def _forget_effect(self) -> None:
        self._effect = None
        self._refresh()

    def _number(self, name: str) -> float:
        try:
            return typed_number(self.fields[name].text())
        except Problem as problem:
            problem.subject = self.fields[name].accessibleName()
            raise

    def _asked(self) -> tuple[str, ...]:
        """Return the fields of this aim and measure, beside those that every plan has."""
        asked = _ASKED[self.aim.value()]
        return (*asked, self.measure.value()) if "comparator" in asked else asked

    def _answer(self) -> Answer | PairAnswer:
        measure, rows = self.measure.value(), self._number("rows")
        result = self.loaded.result if self._from_study else None
        self._parts["correlation"].setVisible(rows > 1 and self._effect is None)
        expected = measure, self._number("expected"), self._number("prevalence")
        aim = {
            name: self._number(name) for name in self._asked() if name != measure or self.fields[name].text().strip()
        }
        intervals = replace(self.choices.intervals, auc=result.intervals.auc) if result else self.choices.intervals
        effect = self._effect or (design_effect(rows, self._number("correlation")) if rows > 1 else 1.0)
        shared: dict[str, Any] = {"intervals": intervals, "rows_per_patient": rows, "design_effect": effect}
        shared["power"] = aim.get("power", Plan.power)
        if "comparator" not in aim:
            return answer(Plan(*expected, aim.get("margin"), aim.get("goal"), **shared))
        return pair_answer(
            PairPlan(*expected, aim["comparator"], aim.get("non_inferiority"), aim.get(measure), **shared)
        )

    def _blocks(self, found: Answer | PairAnswer) -> list[Block]:
        say, result = self.say, self.loaded.result if self._from_study else None
        if isinstance(found, PairAnswer):
            return pair_section(found, say)
        caution = say(
            "A small study's own value is uncertain, and flattering if its threshold was chosen on it: try a lower one "
            "too. Adding cases until a goal is met makes that goal look surer than it is."
        )
        have = (result.counts.total, lacking(found, result)) if result else None
        return plan_section(found, say, have) + ([Note(caution)] if result else [])

    def _refresh(self) -> None:
        asked = self._asked()
        for name in {*LIKENESS_NAMES}.union(*_ASKED.values()):
            self._parts[name].setVisible(name in asked)
        self.choices.method.setVisible(self.measure.value() != "auc" and "comparator" not in asked)
        try:
            found = self._answer()
        except Problem as problem:
            self.view.show_blocks([Paragraph(problem_text(problem, self.say))])
            self.protocol.show_answer(None)
        else:
            self.view.show_blocks(self._blocks(found))
            self.protocol.show_answer(found)
