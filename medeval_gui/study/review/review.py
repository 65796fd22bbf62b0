"""A review as one frozen value: how its cases were drawn, what is shown of them, and who answered what."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from medeval_gui.problems import Problem
from medeval_gui.stats.ranking import Rule
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.table import HiddenRows

MOST_REVIEWERS, MOST_CASES, LONGEST_NAME = 12, 20_000, 40
_LARGEST_SEED = 2**32 - 1
ADJUDICATOR = -1
"""In place of a reviewer's index."""


class Answer(StrEnum):
    """One character, which is also the cell in a reviewer's column."""

    POSITIVE = "1"
    NEGATIVE = "0"
    CANNOT_TELL = "?"
    NONE = " "


@dataclass(frozen=True)
class Reviewer:
    name: str
    answers: str = ""
    """An `Answer` for each drawn case. As one text they are hashed once, and not on every frame of a drag."""
    in_window: bool = False
    """They gave answers in the window, and so had the study with its scores at hand."""

    @property
    def answered(self) -> int:
        return len(self.answers) - self.answers.count(Answer.NONE)


@dataclass(frozen=True)
class Guesses:
    """What the sample was planned for. They decide how precise the result is, and never what it is."""

    prevalence: float
    sensitivity: float = 0.85

    def __post_init__(self) -> None:
        if not 0 < self.prevalence < 1:
            raise Problem("prevalence_out_of_range")
        if not 0.5 <= self.sensitivity < 1:
            raise Problem("guessed_sensitivity_out_of_range")


@dataclass(frozen=True)
class Stratum:
    """One stratum in one round of drawing."""

    label: str
    """Empty for the cases without a score."""
    size: int
    drawn: int

    def __post_init__(self) -> None:
        if not 0 <= self.drawn <= self.size or not self.size:
            raise ValueError  # only a damaged study has this


@dataclass(frozen=True)
class SampleDesign:
    """Which rows could be drawn, and how they were parted into strata."""

    score: Score
    guesses: Guesses
    rule: Rule = Rule.GE
    threshold: float | None = None
    edges: tuple[float, ...] | None = None
    """Where each band but the first begins. Empty makes a stratum of each value, and `None` asks for a proposal."""
    seed: int = 1
    filters: tuple[Filter, ...] = ()
    hidden_rows: HiddenRows | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= _LARGEST_SEED:
            raise Problem("sample_seed_impossible", limit=_LARGEST_SEED)

    @property
    def sampling(self) -> Sampling:
        return Sampling((Grouping(self.score.column, self.edges, self.score.decimal_mark),))


@dataclass(frozen=True)
class Review:
    design: SampleDesign
    column: str
    """The name of the truth column that it makes."""
    id_column: str | None
    """Without one, a case is known by its row's number."""
    shown: tuple[str, ...]
    reviewers: tuple[Reviewer, ...]
    finding: str = ""
    """What the reviewers look for."""
    adjudications: str = ""
    rounds: tuple[tuple[Stratum, ...], ...] = ()
    cases: tuple[str, ...] = ()
    """The drawn ids, round after round, and shuffled within each."""
    scores_digest: str = ""
    """Of those cases' scores, which tells whether a changed table still has the same cases in the same strata."""
    withdrawn: tuple[str, ...] = ()
    """Columns that were shown for a time. Reviewers may have seen them, so a report names them too."""
    adjudicated_in_window: bool = False
    removed: tuple[str, ...] = ()
    """Reviewers who had answered, and were taken out with their answers. A report names them."""

    def __post_init__(self) -> None:
        names = [fold(each.name) for each in self.reviewers]
        are_usable = all(0 < len(name) <= LONGEST_NAME for name in names) and len(set(names)) == len(names)
        if not (are_usable and 0 < len(names) <= MOST_REVIEWERS):
            raise Problem("reviewers_unclear", limit=MOST_REVIEWERS, longest=LONGEST_NAME)
        for answers in (self.adjudications, *(each.answers for each in self.reviewers)):
            if len(answers) != len(self.cases) or not set(answers) <= set(Answer):
                raise ValueError  # only a damaged study has this
        if len(self.cases) != sum(stratum.drawn for strata in self.rounds for stratum in strata):
            raise ValueError

    @cached_property
    def mark(self) -> str:
        """The code by which workbooks and journals name this sample. Enlarging it does not change that."""
        first = self.cases[: sum(stratum.drawn for stratum in self.rounds[0])]
        return "S-" + hashlib.sha256("\n".join((self.finding, *first)).encode(errors="replace")).hexdigest()[:8].upper()

    def mark_of(self, case: int) -> str:
        """Return the code in that case's row of a workbook, whose ending tells whether the id is still in its row."""
        return f"{self.mark}-{hashlib.sha256(self.cases[case].encode(errors='replace')).hexdigest()[:4].upper()}"

    @property
    def strata(self) -> list[Stratum]:
        """Each with its latest size, and the cases of all rounds."""
        whole: dict[str, Stratum] = {}
        for each in (stratum for strata in self.rounds for stratum in strata):
            whole[each.label] = replace(
                each, drawn=each.drawn + (whole[each.label].drawn if each.label in whole else 0)
            )
        return list(whole.values())

    @cached_property
    def readings(self) -> list[str]:
        """For each case, the answers of those reviewers who gave one."""
        of_each = zip(*(each.answers for each in self.reviewers), strict=True)
        return ["".join(answers).replace(Answer.NONE, "") for answers in of_each]

    @cached_property
    def disputed(self) -> list[int]:
        """The cases on which reviewers disagree, adjudicated or not. "Cannot tell" disagrees with a definite answer."""
        return [case for case, answers in enumerate(self.readings) if len(set(answers)) > 1]

    @cached_property
    def settled(self) -> str:
        """For each case, the answer of all who answered or, where they disagree, the adjudicator's."""
        pairs = zip(self.readings, self.adjudications, strict=True)
        return "".join(last if len(set(answers)) > 1 else answers[:1] or Answer.NONE for answers, last in pairs)

    @property
    def seen(self) -> tuple[str, ...]:
        """The columns that have ever been shown."""
        return *self.shown, *self.withdrawn

    @property
    def has_a_truth(self) -> bool:
        return Answer.POSITIVE in self.settled or Answer.NEGATIVE in self.settled

    @property
    def is_complete(self) -> bool:
        return not any(map(self.open_cases, (*range(len(self.reviewers)), ADJUDICATOR)))

    def answers_of(self, who: int) -> str:
        return self.adjudications if who == ADJUDICATOR else self.reviewers[who].answers

    def cases_of(self, who: int) -> list[int]:
        """Return the cases that a reviewer or the adjudicator is asked about, in an order that is theirs alone."""
        name = "" if who == ADJUDICATOR else self.reviewers[who].name

        def key(case: int) -> bytes:
            return hashlib.sha256(f"{self.design.seed} {name} {self.cases[case]}".encode(errors="replace")).digest()

        return sorted(self.disputed if who == ADJUDICATOR else range(len(self.cases)), key=key)

    def open_cases(self, who: int) -> list[int]:
        """Return those of their cases that they have not answered."""
        answers = self.answers_of(who)
        return [case for case in self.cases_of(who) if answers[case] == Answer.NONE]

    def answering(self, who: int, answers: Mapping[int, Answer]) -> "Review":
        """Return the review with these answers, by case, of a reviewer or the adjudicator."""
        merged = "".join(answers.get(case, before) for case, before in enumerate(self.answers_of(who)))
        if who == ADJUDICATOR:
            return replace(self, adjudications=merged)
        reviewers = (replace(each, answers=merged) if at == who else each for at, each in enumerate(self.reviewers))
        return replace(self, reviewers=tuple(reviewers))

    def answering_in_window(self, who: int, answers: Mapping[int, Answer]) -> "Review":
        """Return the review with these answers, and with the record of where they were given."""
        review = self.answering(who, answers)
        if who == ADJUDICATOR:
            return replace(review, adjudicated_in_window=True)
        reviewers = (replace(each, in_window=True) if at == who else each for at, each in enumerate(review.reviewers))
        return replace(review, reviewers=tuple(reviewers))

    def answers_lost_in(self, other: "Review | None") -> int:
        """Return how many of its answers, the adjudicator's too, the other review lacks or has otherwise."""

        def given(review: Review) -> set[tuple[str, str, str]]:
            people = [("", review.adjudications), *((each.name, each.answers) for each in review.reviewers)]
            pairs = ((name, pair) for name, answers in people for pair in zip(review.cases, answers, strict=True))
            return {(name, case, answer) for name, (case, answer) in pairs if answer != Answer.NONE}

        return 0 if other == self else len(given(self) - (given(other) if other else set()))

    def without_reviewer(self, name: str) -> "Review":
        """Return the review without them and their answers. The last one cannot be removed."""
        gone = [each for each in self.reviewers if fold(each.name) == fold(name)]
        if not gone:
            raise Problem("reviewer_unknown", text=name, values=[each.name for each in self.reviewers])
        removed = (*self.removed, *(each.name for each in gone if each.answered))
        return replace(self, reviewers=tuple(each for each in self.reviewers if each not in gone), removed=removed)

    def having_shown(self, columns: Iterable[str]) -> "Review":
        """Return the review with the record that reviewers have seen these too."""
        return replace(self, withdrawn=(*self.withdrawn, *(name for name in columns if name not in self.seen)))

    def with_reviewer(self, name: str) -> "Review":
        return replace(self, reviewers=(*self.reviewers, Reviewer(name, Answer.NONE * len(self.cases))))

    def showing(self, columns: Iterable[str]) -> "Review":
        shown = tuple(name for name in columns if name != self.id_column)
        return replace(self, shown=shown, withdrawn=tuple(name for name in self.seen if name not in shown))

    def enlarged(self, strata: tuple[Stratum, ...], cases: tuple[str, ...]) -> "Review":
        """Return the review with one more round, whose cases no one has answered."""
        blank = Answer.NONE * len(cases)
        return replace(
            self,
            rounds=(*self.rounds, strata),
            cases=(*self.cases, *cases),
            reviewers=tuple(replace(each, answers=each.answers + blank) for each in self.reviewers),
            adjudications=self.adjudications + blank,
        )

    def columns(self) -> list[str]:
        """Return those of the table that it rests on."""
        named = (self.design.score.column, self.id_column, *(each.column for each in self.design.filters), *self.seen)
        return list(filter(None, named))

    def with_columns(self, name_of: Callable[[str], str | None]) -> "Review":
        """Return it renamed. The loss of any of its columns is refused."""

        def needed(column: str) -> str:
            if (name := name_of(column)) is None:
                raise Problem("review_needs_column", column=column)
            return name

        score = replace(self.design.score, column=needed(self.design.score.column))
        filters = tuple(replace(each, column=needed(each.column)) for each in self.design.filters)
        return replace(
            self,
            design=replace(self.design, score=score, filters=filters),
            id_column=self.id_column and needed(self.id_column),
            shown=tuple(map(needed, self.shown)),
            withdrawn=tuple(map(needed, self.withdrawn)),
        )
