"""The words for a cohort of which only a sample has a truth."""

from collections.abc import Sequence

from medeval_gui.present.words.numbers import cases_text
from medeval_gui.present.words.wording import Later, Wording, shorten
from medeval_gui.results.result import Result
from medeval_gui.stats.counts import Cases

UNDECIDED_CASES: Later[dict[str, str]] = {
    "worst": "If all without a verdict were called wrongly",
    "best": "If all without a verdict were called rightly",
}


def with_reviewed(result: Result, totals: Sequence[Cases], reviewed: Sequence[Cases]) -> str:
    """Return numbers of cases, parted by strokes. Estimated ones have the reviewed after them, in square brackets."""
    stroke = "\N{NO-BREAK SPACE}/\N{NO-BREAK SPACE}" if result.is_weighted else " / "
    estimated, counted = (stroke.join(map(cases_text, each)) for each in (totals, reviewed))
    return f"{estimated} [{counted}]" if result.is_weighted else counted


def count_text(result: Result, *parts: str) -> str:
    """Return those of these cells or classes of its matrix, by their names in `Counts`."""
    return with_reviewed(result, *([getattr(each, part) for part in parts] for each in (result.totals, result.counts)))


def size_text(result: Result) -> str:
    return count_text(result, "diseased", "total")


def cell_caption(name: str, cell: str, result: Result) -> str:
    """Return what stands under a cell's number: its name, and the reviewed cases if that number is estimated."""
    return f"{name} [{getattr(result.counts, cell):,}]" if result.is_weighted else name


def weights_note(result: Result, say: Wording) -> str:
    """Return how to read those, where they are estimated."""
    if not result.is_weighted:
        return ""
    return say("≈ marks an estimate for the whole cohort. In square brackets: the reviewed cases, before weighting.")


def stratum_name(columns: Sequence[str], labels: Sequence[str], say: Wording) -> str:
    """Return a name such as "score: ≥60, site: North"."""
    parts = []
    for column, label in zip(columns, labels, strict=True):
        name, value = shorten(say.labels.column(column), 30), shorten(say.labels.value(column, label), 40)
        parts.append(say.named(name, value or say("(missing)")))
    return say.join(parts) or say("All cases")
