"""The measures over time: their settings and options, and their part of every output."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from msgspec import structs

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.time.periods import PERIOD_VARIES, Timeline, case_months, followed, timeline
from medeval_gui.analyses.time.section import time_plots, time_section, times_section
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.json_values import Json, estimates_json, group_json
from medeval_gui.present.sheet_rows import Row, SheetRows, count_cells, estimate_rows
from medeval_gui.present.words.measures import prevalence_condition
from medeval_gui.present.words.method_texts import methods_of_intervals
from medeval_gui.present.words.step_problems import ORDER_NAMES
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, no_progress
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import group_results
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import AnalysisSettings
from medeval_gui.study.recipe import Renaming, renamed
from medeval_gui.study.study import Study
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.dates import Dates, Order, Period, read_months
from medeval_gui.tables.table import Table

PERIOD_NAMES = {Period.MONTH: later("By month"), Period.QUARTER: later("By quarter"), Period.YEAR: later("By year")}


class TimeSettings(AnalysisSettings, frozen=True, tag="time"):
    dates: Dates | None = None

    def columns(self) -> list[str]:
        return [self.dates.column] if self.dates else []

    def with_columns(self, name_of: Renaming) -> Self:
        return structs.replace(self, dates=renamed(self.dates, name_of))

    def on_new_data(self, table: Table) -> Self:
        """Return them with the earlier answer about the order only if the new cells leave the same doubt."""
        with contextlib.suppress(Problem):
            if self.dates and self.dates.order:
                read_months(table.columns[self.dates.column], self.dates.column, None)
                return structs.replace(self, dates=replace(self.dates, order=None))
        return self

    def pooling_notices(self, table: Table, cohort: Cohort) -> Iterator[Notice]:
        with contextlib.suppress(Problem):  # a column that cannot be used at all is refused where it is used
            if dates := self.dates:
                first, last = np.array(case_months(table, cohort, dates.column, dates.order)) // dates.period.months
                if count := int(np.count_nonzero(cohort.in_use & (first < last))):
                    yield PERIOD_VARIES(column=table.find(dates.column), count=count)


@dataclass(frozen=True)
class TimeOptions:
    date: str | None = option("COLUMN", "follow the measures over time")
    period: Period | None = option("", "default: quarter", needs="date")
    date_order: Order | None = option("", "where dates can be read in several ways", needs="date", with_data=True)

    def settings(self, overview: Overview) -> TimeSettings:
        dates = overview.question.settings(TimeSettings).dates
        dates = dates if self.date is None else Dates(self.date, self.period or Dates.period)
        return TimeSettings(dates and replace(dates, order=self.date_order or dates.order))


class TimeAnalysis(Analysis):
    NAME, TITLE = "time", later("Over time")
    SETTINGS, OPTIONS = TimeSettings, TimeOptions

    @classmethod
    def applies(cls, study: Study) -> bool:
        return study.question.settings(TimeSettings).dates is not None

    @classmethod
    def json_choices(cls, evaluation: Evaluation) -> Json:
        dates = evaluation.question.settings(TimeSettings).dates
        return {"date": dates and {"column": dates.column, "period": dates.period, "order": dates.order}}

    @property
    def dates(self) -> Dates:
        dates = self.evaluation.question.settings(TimeSettings).dates
        assert dates
        return dates

    def compute(self, progress: Progress = no_progress) -> Timeline:
        return timeline(self.evaluation.prepared, self.index, self.dates, progress)

    def notices(self) -> Iterable[Notice]:
        return self.compute().notices

    def section(self, say: Wording) -> list[Block]:
        return time_section(self.model, self.compute(), say)

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        return times_section([(each.model, each.compute()) for each in of_each], say)

    def own_pages(self, say: Wording) -> list[Block]:
        return time_plots(self.model, self.compute(), say)

    def section_methods(self) -> Iterator[str]:
        for result in self._periods().values():
            yield from methods_of_intervals(each for key, each in followed(result).items() if self.model.shows(key))

    def facts(self, say: Wording) -> Iterable[Fact]:
        order = f" ({say(ORDER_NAMES[self.dates.order])})" if self.dates.order else ""
        return [(say("Dates"), f"{self.dates.column}{order}, {say(PERIOD_NAMES[self.dates.period])}")]

    def json(self) -> Json:
        periods = {}
        for label, result in self._periods().items():
            periods[label] = group_json(result)
            if result.at_prevalence:
                periods[label]["at_prevalence"] = estimates_json(result.at_prevalence)
        return {"over_time": {"undated": self.compute().undated, "periods": periods}}

    def sheet_rows(self, say: Wording) -> SheetRows:
        condition = prevalence_condition(self.model.context.prevalence, say)
        for label, result in self._periods().items():
            period: Row = {say("Period"): label, **count_cells(result, say)}
            for estimates, variant in ((result.measures, ""), (result.at_prevalence, condition)):
                for row in estimate_rows(estimates, result, say):
                    yield say("Over time"), period | row | {say("Condition"): variant}

    def _periods(self) -> dict[str, ModelResult]:
        """Return each period's result by its label."""
        groups = self.compute().groups
        return dict(zip(groups.labels, group_results(groups, self.model), strict=True))
