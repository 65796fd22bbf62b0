"""The sampling form before the draw. It is no part of the study, and outlives the form itself."""

from dataclasses import dataclass

from medeval_gui.study.review.review import Review
from medeval_gui.tables.table import Source


@dataclass(frozen=True)
class Draft:
    source: Source
    """Of the table that it is for."""
    reviewers: str
    finding: str
    id_column: str | None
    shown: tuple[str, ...]
    by_margin: bool = False
    texts: tuple[str, ...] = ()
    """As typed: the size or margin, prevalence, sensitivity, threshold, its source and the seed."""
    numbers: tuple[int, ...] = ()
    """Of each stratum."""

    @classmethod
    def like(cls, review: Review, source: Source) -> "Draft":
        """Return the form for repeating that review on new data."""
        names, guesses = ", ".join(each.name for each in review.reviewers), review.design.guesses
        texts = str(len(review.cases)), f"{guesses.prevalence * 100:g}%", f"{guesses.sensitivity * 100:g}%"
        return cls(source, names, review.finding, review.id_column, review.shown, texts=texts)
