"""Sizing the next reader study, with the open one as its pilot."""

import re
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox

from medeval_gui.analyses.readers.further_sections import plan_blocks
from medeval_gui.analyses.readers.plan import Planned, plan_or_obstacle
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.study.readers.study import ReaderPlan, typed_readers
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.ui.readers.work import ReaderTab, ReaderWork
from medeval_gui.ui.shell.tabbed import TabPage, Waiting
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, captioned, hint
from medeval_gui.ui.widgets.layout import Card, Title, row, scrolling, stack
from medeval_gui.ui.widgets.number_field import NumberField, TypedField

_POWERS = (0.8, 0.85, 0.9, 0.95)


class PlanPage(TabPage):
    def __init__(self, work: ReaderWork) -> None:
        super().__init__(work, ReaderTab.PLAN)
        self._readers, say = work, work.say
        self.measure = Choice(lambda key: self._change(measure=key))
        self.difference = NumberField(
            "", say, lambda x: self._change(difference=ReaderPlan.difference if x is None else x)
        )
        self.power = Choice(lambda power: self._change(power=power))
        self.counts = TypedField("", say, self._type_readers, width=250)
        self.included = QCheckBox(say("Put the plan into the report"))
        self.included.clicked.connect(lambda is_so: work.ask(plan=self._plan if is_so else None))
        form = Card(
            Title(say("The next study")),
            hint(say("This study is its pilot: it tells how much readers and cases vary.")),
            4,
            *captioned(say("Measure"), self.measure),
            *captioned(say("The true difference to detect"), self.difference),
            *captioned(say("Power"), self.power),
            *captioned(say("Numbers of readers"), self.counts),
            6,
            self.included,
            None,
        )
        self.view = BlockView()
        self.setLayout(
            row(scrolling(stack(form), 300), self.scrolled(stack(Card(Waiting(work), self.view, None))), spacing=8)
        )
        self.setFocusProxy(self.difference)
        work.result_changed.connect(self._refresh)

    @property
    def _plan(self) -> ReaderPlan:
        return self._readers.question.plan or ReaderPlan()

    def fill(self) -> None:
        analysis, plan, say = self._readers.analysis, self._plan, self.say
        found = plan_or_obstacle(analysis, plan) if analysis else None
        keys = analysis.comparisons[0].differences if analysis and analysis.comparisons else ()
        self.measure.offer(
            [(measure_name(key, say), key) for key in keys],
            found.measure if isinstance(found, Planned) else plan.measure,
        )
        self.difference.show_text(exact_text(plan.difference))
        self.power.offer([(level_text(each), each) for each in sorted({*_POWERS, plan.power})], plan.power)
        self.counts.show_text(", ".join(map(str, plan.readers)))
        self.included.setChecked(self._readers.question.plan is not None)
        self.view.show_blocks(plan_blocks(analysis, found, say) if analysis and found else [])

    def _change(self, **changes: Any) -> None:
        self._readers.ask(plan=replace(self._plan, **changes))

    def _type_readers(self, text: str) -> None:
        self._change(readers=typed_readers(filter(None, re.split(r"[,;、\s]+", fold(text)))))
