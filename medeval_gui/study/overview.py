"""All findings of a study, evaluated together."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from medeval_gui.cache import Cache
from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.results.context import Context
from medeval_gui.results.measures import Intervals
from medeval_gui.results.result import ModelResult, Result
from medeval_gui.study.evaluation import Evaluation, Prepared, evaluate, prepare
from medeval_gui.study.question import MOST_FINDINGS, Accuracy
from medeval_gui.study.study import Basis, Study


@dataclass(frozen=True, eq=False, repr=False)
class Overview:
    findings: tuple[Evaluation, ...]
    original: "Overview | None" = None
    """The one with the same results and other sections to print, whose cache serves both."""
    cache: Cache = field(default_factory=Cache, init=False)

    @cached_property
    def study(self) -> Study:
        """With each finding's thresholds as they were evaluated."""
        first = self.findings[0].study
        return first.asking(first.question.with_findings([each.finding for each in self.findings]))

    @property
    def question(self) -> Accuracy:
        return self.study.question

    @property
    def models(self) -> list[ModelResult]:
        return [model for each in self.findings for model in each.models]

    @property
    def intervals(self) -> Intervals:
        return self.question.intervals

    @property
    def context(self) -> Context:
        """That of the first finding. All share its design."""
        return self.question.context(0)

    def printing_all(self, but: frozenset[str] = frozenset()) -> "Overview":
        """Return the same results with no section left out, unless it is among these."""
        report = replace(self.study.report, omitted=self.study.report.omitted & but)
        findings = tuple(replace(each, study=replace(each.study, report=report)) for each in self.findings)
        return Overview(findings, self.original or self)

    def changed(
        self, step: Callable[[Evaluation, Progress], Evaluation], progress: Progress = no_progress
    ) -> "Overview":
        """Return the overview with this step applied to each finding."""
        done = []
        for each in self.findings:
            with naming(each.question, each.place):
                done.append(step(each, within(progress, each.place, len(self.findings))))
        return Overview(tuple(done))


Subject = Overview | Result
"""What can be reported: a study, or four counts."""


def prepared_in(cache: Cache, basis: Basis, progress: Progress = no_progress) -> Prepared:
    """Return the finding, which is sorted only once while its basis stays the same."""
    return cache.get(prepare, basis, progress=progress, most=2 * MOST_FINDINGS)


def overview_of(study: Study, cache: Cache, progress: Progress = no_progress, *, lenient: bool = False) -> Overview:
    """Return all findings without their deferred parts. If lenient, one with a single class needs no threshold."""
    bases, done = study.bases(), []
    for place, basis in enumerate(bases):
        with naming(study.question, place):
            prepared = prepared_in(cache, basis, within(progress, place, len(bases)))
            done.append(evaluate(prepared, study, place, lenient=lenient))
    return Overview(tuple(done))


@contextlib.contextmanager
def naming(question: Accuracy, place: int) -> Iterator[None]:
    """Have a problem within it name that finding, if there are several."""
    try:
        yield
    except Problem as problem:
        problem.subject = question.names[place] if question.has_several else ""
        raise
