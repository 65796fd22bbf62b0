"""A reader study's tables for a workbook, with their numbers unrounded."""

from collections.abc import Iterator

from medeval_gui.analyses.readers.differences import Difference
from medeval_gui.analyses.readers.further_sections import PART_NAMES
from medeval_gui.analyses.readers.groups import reader_groups
from medeval_gui.analyses.readers.influence import influences
from medeval_gui.analyses.readers.plan import Planned, plan_or_obstacle
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.analyses.readers.timing import timing
from medeval_gui.analyses.readers.words import arm_name, group_name, pair_name, reader_names
from medeval_gui.present.json_values import finite
from medeval_gui.present.sheet_rows import Row, SheetRows, estimate_cells
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.wording import Wording
from medeval_gui.stats.estimate import Estimate


class ReaderSheets:
    def __init__(self, result: ReaderResult, say: Wording) -> None:
        self._result, self._say = result, say

    def rows(self) -> SheetRows:
        say = self._say
        for name, rows in (
            (say("Arms"), self._arms()),
            (say("Differences"), self._differences()),
            (say("Readers"), self._readers()),
            (say("Reads that changed"), self._changes()),
            (say("Groups of readers"), self._groups()),
            (say("Reading time"), self._times()),
            (say("Plan"), self._plan()),
            (say("Mean ROC curves"), self._curves()),
        ):
            yield from ((name, row) for row in rows)

    def _estimate(self, measure: str, found: Estimate) -> Row:
        return estimate_cells(measure, found, self._result.question.level, self._say)

    def _estimates(self, leading: Row, estimates: dict[str, Estimate]) -> Iterator[Row]:
        return (leading | self._estimate(measure_name(key, self._say), each) for key, each in estimates.items())

    def _test(self, difference: Difference) -> Row:
        say, degrees = self._say, None if difference.p is None else finite(difference.gap.mean.df)
        return {say("df"): degrees, "p": difference.p, say("Adjusted p"): difference.p_adjusted}

    def _arms(self) -> Iterator[Row]:
        result, say = self._result, self._say
        for arm in result.arms:
            yield from self._estimates({say("Arm"): arm_name(result, arm, say)}, result.means(arm))

    def _differences(self) -> Iterator[Row]:
        result, say = self._result, self._say
        for comparison in result.comparisons:
            pair: Row = {say("Difference"): pair_name(result, comparison, say)}
            for key, own in comparison.differences.items():
                yield pair | self._estimate(measure_name(key, say), own.estimate) | self._test(own)

    def _readers(self) -> Iterator[Row]:
        result, say = self._result, self._say
        for arm in result.ranked.arms:
            for at, (name, reads) in enumerate(zip(reader_names(result, say), arm.is_read.sum(axis=1), strict=True)):
                leading: Row = {say("Arm"): arm_name(result, arm, say), say("Reader"): name, say("Reads"): int(reads)}
                yield from self._estimates(leading, result.of_reader(arm, at))

    def _changes(self) -> Iterator[Row]:
        result, say = self._result, self._say
        for each in influences(result):
            unaided, aided = (arm_name(result, arm, say) for arm in (each.unaided, each.aided))
            for name, own in each.parts.items():
                leading: Row = {say("Cases"): say(PART_NAMES[name]), say("Reads"): own.reads}
                leading |= {say("Better"): int(own.better.sum()), say("Worse"): int(own.worse.sum())}
                for arm, found in (
                    (unaided, own.unaided),
                    (aided, own.aided),
                    (f"{aided} − {unaided}", own.difference.estimate),
                ):
                    yield from self._estimates(leading | {say("Arm"): arm}, {"accuracy": found})

    def _groups(self) -> Iterator[Row]:
        result, say = self._result, self._say
        if (found := reader_groups(result)) is None:
            return
        pair = pair_name(result, found.comparison, say) if found.comparison else ""
        for group in found.groups:
            leading: Row = {say("Group"): group_name(result, group.name, say), say("Readers"): int(group.readers.sum())}
            for arm in result.ranked.arms:
                yield from self._estimates(
                    leading | {say("Arm"): arm_name(result, arm, say)}, result.means(arm, group.readers)
                )
            yield from self._estimates(leading | {say("Arm"): pair}, dict(group.gains))
        for one, other, key, own in found.gaps:
            names = " − ".join(group_name(result, each.name, say) for each in (one, other))
            yield (
                {say("Group"): names, say("Arm"): pair}
                | self._estimate(measure_name(key, say), own.estimate)
                | self._test(own)
            )

    def _times(self) -> Iterator[Row]:
        result, say = self._result, self._say
        if (found := timing(result)) is None:
            return
        for each in found.arms:
            leading: Row = {say("Arm"): arm_name(result, each.arm, say), say("Timed reads"): each.reads}
            yield leading | {say("Median"): each.median} | self._estimate(say("Geometric mean"), each.typical)
        for ratio in found.ratios:
            names = " / ".join(arm_name(result, arm, say) for arm in (ratio.first, ratio.second))
            yield {say("Arm"): names} | self._estimate(say("Ratio"), ratio.ratio) | self._test(ratio.of_logarithms)

    def _plan(self) -> Iterator[Row]:
        say, plan = self._say, self._result.question.plan
        if plan and isinstance(found := plan_or_obstacle(self._result, plan), Planned):
            wanted: Row = {say("Measure"): measure_name(found.measure, say), say("Difference"): plan.difference}
            for size in found.sizes:
                sizes: Row = {say("Readers"): size.readers, say("Cases"): size.cases, say("Diseased"): size.diseased}
                yield wanted | {say("Power"): plan.power} | sizes

    def _curves(self) -> Iterator[Row]:
        result, say = self._result, self._say
        for arm in (arm for arm in result.arms if "auc" in result.measured(arm)):
            name, (across, up) = arm_name(result, arm, say), result.ranked.curve(arm)
            for x, y in zip(across.tolist(), up.tolist(), strict=True):
                yield {say("Arm"): name, say("1 − specificity"): round(x, 12), say("Sensitivity"): round(y, 12)}
