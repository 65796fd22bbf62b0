"""Subgroups: their settings and option, and their part of every output."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from msgspec import structs

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.subgroups.groups import (
    GROUP_VARIES,
    RARE_GROUPS,
    group_tests,
    groups_of,
    split_by,
    subgroup_notices,
)
from medeval_gui.analyses.subgroups.section import Tests, forests, subgroup_section, subgroups_section
from medeval_gui.analyses.subgroups.weakest import weakest
from medeval_gui.options import option
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.figures.forest import MEASURES
from medeval_gui.present.json_values import Json, group_json
from medeval_gui.present.sheet_rows import Row, SheetRows, count_cells, estimate_rows
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.method_texts import SOURCES, Method, methods_of_intervals
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Problem, Progress, Severity, no_progress
from medeval_gui.results.split import Split, group_results
from medeval_gui.study.data_notices import severity_by_share
from medeval_gui.study.evaluation import Evaluation, Prepared
from medeval_gui.study.overview import Overview
from medeval_gui.study.question import MOST_MODELS, AnalysisSettings
from medeval_gui.study.recipe import Renaming, renamed
from medeval_gui.study.study import Study
from medeval_gui.tables.case_columns import case_groups
from medeval_gui.tables.cells.numbers import DecimalMark
from medeval_gui.tables.cohort import Cohort
from medeval_gui.tables.roles.groups import Grouping, Groups, parse_grouping
from medeval_gui.tables.table import Table

METHODS = {
    "groups": Method(
        "Sensitivity and specificity were compared between subgroups by Pearson's chi-square test, or by the exact "
        "test where an expected count was below 5 {source}.",
        "Freeman GH, Halton JH. Note on an exact treatment of contingency, goodness of fit and other problems "
        "of significance. Biometrika 1951;38:141–149.",
    ),
    "groups_clustered": Method(
        "Sensitivity and specificity were compared between subgroups by a chi-square test adjusted for the "
        "correlation of a patient's rows, within and across groups {source}.",
        "Donner A. Statistical methods in ophthalmology: an adjusted chi-square approach. Biometrics 1989;45:605–611.",
    ),
    "groups_weighted": Method(
        "Subgroups keep the weights of the whole sample. They were compared by a Wald test, with standard errors "
        "recovered from their intervals {source}.",
        SOURCES["zou"],
    ),
    "groups_auc": Method(
        "The subgroups' AUCs were compared by a Wald test on the logit scale, with Welch's correction {source}.",
        "Welch BL. On the comparison of several mean values: an alternative approach. Biometrika 1951;38:330–336.",
    ),
}


class SubgroupSettings(AnalysisSettings, frozen=True, tag="subgroups"):
    groupings: tuple[Grouping, ...] = ()

    def columns(self) -> list[str]:
        return [grouping.column for grouping in self.groupings]

    def with_columns(self, name_of: Renaming) -> Self:
        return structs.replace(self, groupings=tuple(filter(None, (renamed(each, name_of) for each in self.groupings))))

    def pooling_notices(self, table: Table, cohort: Cohort) -> Iterator[Notice]:
        for grouping in self.groupings:
            with contextlib.suppress(Problem):  # a column that cannot be used at all is refused where it is used
                if count := (groups := case_groups(table, grouping, cohort)).varying:
                    severity = min(severity_by_share(count, cohort.used - count), Severity.CAUTION)
                    yield GROUP_VARIES(severity, column=groups.column, count=count)


@dataclass(frozen=True)
class SubgroupOptions:
    decimal: DecimalMark | None
    group: Sequence[str] = option("COLUMN[=EDGES]", "subgroups; age=40,60 cuts numbers into bands there")

    def settings(self, overview: Overview) -> SubgroupSettings:
        if not self.group:
            return overview.question.settings(SubgroupSettings)
        first = overview.findings[0]
        typed = (parse_grouping(text, first.table, self.decimal) for text in self.group)
        latest = {grouping.column: grouping for grouping in typed}.values()
        return SubgroupSettings(tuple(with_bands(first.prepared, grouping) for grouping in latest))


class SubgroupAnalysis(Analysis):
    NAME, TITLE, METHODS = "subgroups", later("Subgroups"), METHODS
    SETTINGS, OPTIONS = SubgroupSettings, SubgroupOptions

    @classmethod
    def applies(cls, study: Study) -> bool:
        return bool(study.question.settings(SubgroupSettings).groupings)

    @classmethod
    def json_choices(cls, evaluation: Evaluation) -> Json:
        columns = cls(evaluation).groups()
        return {"groups": [{"column": groups.column, "edges": list(groups.edges)} for groups in columns]}

    @classmethod
    def shared_notices(cls, evaluation: Evaluation) -> Iterable[Notice]:
        numbered = (groups for groups in cls(evaluation).groups() if groups.unquoted)
        return [RARE_GROUPS(column=groups.column, labels=", ".join(groups.unquoted)) for groups in numbered]

    def groups(self, progress: Progress = no_progress) -> list[Groups]:
        """Return each case's subgroup, in each column."""
        groupings = self.evaluation.question.settings(SubgroupSettings).groupings
        return [groups_of(self.evaluation.prepared, grouping, progress) for grouping in groupings]

    def splits(self, progress: Progress = no_progress) -> list[Split]:
        """Return the model's cases, split by each column."""
        columns, cache, model = self.groups(progress), self.model.scored.cache, (self.evaluation.prepared, self.index)
        return [cache.get(split_by, *model, groups, progress=progress, most=2 * len(columns)) for groups in columns]

    def compute(self, progress: Progress = no_progress) -> list[Tests]:
        """Return the tests of each column."""
        splits, cache = self.splits(progress), self.evaluation.prepared.cache
        most = len(splits) * MOST_MODELS
        return [cache.get(group_tests, groups, self.model, progress=progress, most=most) for groups in splits]

    def notices(self) -> Iterable[Notice]:
        return [notice for groups in self.splits() for notice in subgroup_notices(groups)]

    def section(self, say: Wording) -> list[Block]:
        return subgroup_section(self.model, self.splits(), self.compute(), say)

    @classmethod
    def side_by_side(cls, of_each: Sequence[Self], say: Wording) -> list[Block]:
        models, splits = [each.model for each in of_each], [each.splits() for each in of_each]
        return subgroups_section(models, splits, [each.compute() for each in of_each], say)

    def own_pages(self, say: Wording) -> list[Block]:
        return forests(self.model, self.splits(), say)

    def section_methods(self) -> Iterator[str]:
        for groups, tests in zip(self.splits(), self.compute(), strict=True):
            for result in group_results(groups, self.model):
                yield from methods_of_intervals(result.measures[key] for key in MEASURES if self.model.shows(key))
            for key in (key for key, test in tests.items() if test.p is not None):
                plain = "groups_auc" if key == "auc" else "groups_clustered" if self.model.scored.clusters else "groups"
                yield "groups_weighted" if self.model.is_weighted else plain

    def facts(self, say: Wording) -> Iterator[Fact]:
        for groups in self.groups():
            bands = f" ({say.join(map(exact_text, groups.edges))})" if groups.edges else ""
            yield say("Subgroups"), say.labels.beside(groups.column) + bands

    def json(self) -> Json:
        entry: Json = {"groups": {}, "group_tests": {}}
        for groups, tests in zip(self.splits(), self.compute(), strict=True):
            results = map(group_json, group_results(groups, self.model))
            entry["groups"][groups.column] = dict(zip(groups.labels, results, strict=True))
            entry["group_tests"][groups.column] = {
                key: {"p": test.p, "differs": test.differs, "method": test.method}
                | {"left_out": [groups.labels[place] for place in test.left_out]}
                for key, test in tests.items()
            }
        lowest = weakest(self.model, self.splits()).items()
        named = {
            key: {"column": each.column, "group": each.label, "below_goal": each.is_below_goal} for key, each in lowest
        }
        return entry | {"weakest_groups": named}

    def sheet_rows(self, say: Wording) -> SheetRows:
        for groups, tests in zip(self.splits(), self.compute(), strict=True):
            which: Row = {say("Column"): groups.column}
            labels = [label or say("(missing)") for label in groups.labels]
            for label, result in zip(labels, group_results(groups, self.model), strict=True):
                subgroup = which | {say("Subgroup"): label} | count_cells(result, say)
                yield from ((say("Subgroups"), subgroup | row) for row in estimate_rows(result.measures, result, say))
            for key, test in tests.items():
                row: Row = {say("Measure"): measure_name(key, say), "p": test.p, say("Method"): test.method}
                row[say("Left out")] = say.join(labels[place] for place in test.left_out)
                yield say("Tests of subgroups"), which | row


def with_bands(prepared: Prepared, grouping: Grouping, progress: Progress = no_progress) -> Grouping:
    """Return the grouping with the bands that are proposed for it, so that all findings and new data get the same."""
    return replace(grouping, edges=groups_of(prepared, grouping, progress).edges)
