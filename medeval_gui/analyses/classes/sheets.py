"""The tables of a study of several classes for a workbook, with their numbers unrounded."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple

from medeval_gui.analyses.classes.differences import Differences
from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.words import class_names, decision_name, key_name, measure_name, model_names
from medeval_gui.present.sheet_rows import Cell, Row, SheetRows, estimate_cells
from medeval_gui.present.words.cohort import group_name
from medeval_gui.present.words.measures import CELL_NAMES
from medeval_gui.present.words.wording import Wording
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.estimate import Estimate


class ClassSheets:
    def __init__(self, result: ClassResult, say: Wording) -> None:
        self._result, self._say = result, say
        self._classes, self._models = class_names(result, say), model_names(result, say)

    def matrices(self) -> list[list[Cell]]:
        """Return each model's, as one sheet. A class may have any name, so its rows are not made by heading."""
        say, rows = self._say, list[list[Cell]]()
        for name, found in zip(self._models, self._result.models, strict=True):
            rows += [
                [name, own, *counts, sum(counts)]
                for own, counts in zip(self._classes, found.matrix.tolist(), strict=True)
            ]
        return [[say("Model"), say("True class") + " \\ " + say("Call"), *self._classes, say("Total")], *rows]

    def rows(self) -> SheetRows:
        say = self._say
        for name, rows in (
            (say("Measures"), self._over_all()),
            (say("Each class"), self._each_class()),
            (say("Decisions"), self._decisions()),
            (say("Differences"), self._differences()),
            (say("Subgroups"), self._subgroups()),
        ):
            yield from ((name, row) for row in rows)

    def _estimates(self, model: int, leading: Row, estimates: Mapping[str, Estimate]) -> Iterator[Row]:
        say, level = self._say, self._result.question.level
        for key, each in estimates.items():
            yield {
                say("Model"): self._models[model],
                **leading,
                **estimate_cells(measure_name(key, say), each, level, say),
            }

    def _counts(self, counts: Counts) -> Row:
        return dict(zip(map(self._say, CELL_NAMES.values()), astuple(counts), strict=True))

    def _over_all(self) -> Iterator[Row]:
        say = self._say
        for model, found in enumerate(self._result.models):
            leading: Row = {say("Cases"): found.cases}
            yield from self._estimates(model, leading, found.measures)
            largest: Row = {say("Measure"): say("The largest class alone"), say("Estimate"): found.largest_share}
            yield {say("Model"): self._models[model], **leading, **largest}

    def _each_class(self) -> Iterator[Row]:
        for model, found in enumerate(self._result.models):
            for name, own in zip(self._classes, found.per_class, strict=True):
                yield from self._estimates(model, {self._say("Class"): name, **self._counts(own.counts)}, own.measures)

    def _decisions(self) -> Iterator[Row]:
        say = self._say
        for model, own in (pair for each in self._result.decisions for pair in enumerate(each)):
            leading: Row = {say("Counts as diseased"): decision_name(self._result, own.places, say)}
            yield from self._estimates(model, leading | self._counts(own.counts), own.measures)

    def _differences(self) -> Iterator[Row]:
        result, say, names = self._result, self._say, self._models
        compared: list[tuple[str, Differences]] = [
            (f"{names[each.first]} − {names[each.second]}", each.differences) for each in result.comparisons
        ]
        if result.change and (earlier := result.study.earlier):
            title = say("Differences: now less {study}", study=earlier.name)
            compared += ((say.bracketed(title, names[model]), own) for model, own in result.change.models.items())
        for title, differences in compared:
            for key, own in differences.items():
                cells = estimate_cells(key_name(result, key, say), own.estimate, result.question.level, say)
                yield {say("Difference"): title, **cells, "p": own.p, say("Adjusted p"): own.p_adjusted}

    def _subgroups(self) -> Iterator[Row]:
        say = self._say
        for each in self._result.subgroups:
            column = each.groups.column
            for label, models in each.found:
                leading: Row = {say("Column"): say.labels.column(column), say("Group"): group_name(column, label, say)}
                for model, own in enumerate(models):
                    yield from self._estimates(model, leading | {say("Cases"): own.cases}, own.measures) if own else ()
