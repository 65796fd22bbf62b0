"""All findings of a study, evaluated together."""

import contextlib
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from medeval_gui.problems import Problem, Progress, no_progress, within
from medeval_gui.results.result import Result
from medeval_gui.study.choices import Choices
from medeval_gui.study.evaluation import Evaluation, Prepared, evaluate, prepare, with_starting_thresholds
from medeval_gui.study.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class Overview:
    findings: tuple[Evaluation, ...]

    @property
    def choices(self) -> Choices:
        return self.findings[0].choices

    @property
    def study(self) -> Study:
        """With each finding's choices as they were evaluated."""
        findings = [each.choices.findings[place] for place, each in enumerate(self.findings)]
        first = self.findings[0].study
        return Study(first.table, first.choices.with_findings(findings), first.earlier)

    def changed(
        self, step: Callable[[Evaluation, Progress], Evaluation], progress: Progress = no_progress
    ) -> "Overview":
        done = []
        for place, each in enumerate(self.findings):
            with naming(each.choices):
                done.append(step(each, within(progress, place, len(self.findings))))
        return Overview(tuple(done))


Subject = Overview | Result
"""What can be reported: a study, or four counts."""


class Preparations:
    """The slow step of each finding, kept while its basis stays the same. Any thread may ask."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Prepared] = {}

    def ready(self, study: Study) -> Prepared | None:
        return self._kept.get(study.basis)

    def of(self, study: Study, progress: Progress = no_progress) -> Prepared:
        if found := self.ready(study):
            return found
        progress(0.0)
        return self._kept.setdefault(study.basis, prepare(study, progress))

    def keep_only(self, study: Study) -> None:
        if len(self._kept) > 1 or not self.ready(study):
            self._kept = {each.basis: found for each in study.each_finding() if (found := self.ready(each))}

    def overview(self, study: Study, progress: Progress = no_progress, *, lenient: bool = False) -> Overview:
        """Without the slow parts. If lenient, a finding with one class needs no threshold."""
        findings, done = study.each_finding(), []
        for place, each in enumerate(findings):
            with naming(each.choices):
                prepared = self.of(each, within(progress, place, len(findings)))
                done.append(
                    evaluate(prepared, with_starting_thresholds(prepared, each.choices) if lenient else each.choices)
                )
        return Overview(tuple(done))


@contextlib.contextmanager
def naming(choices: Choices) -> Iterator[None]:
    """A problem within it names the finding in view, if there are several."""
    try:
        yield
    except Problem as problem:
        problem.subject = choices.names[choices.place] if choices.has_several else ""
        raise
