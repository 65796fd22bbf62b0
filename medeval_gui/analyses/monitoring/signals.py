"""A signal: a run of periods beyond a limit or below a goal, and whether anyone has dealt with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from medeval_gui.analyses.monitoring.accuracy import Pooled
from medeval_gui.analyses.monitoring.causes import MixEffect, Place, Shift
from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.analyses.monitoring.periods import Era, Period
from medeval_gui.study.monitoring.question import Baseline, Response

BASELINE, GOAL = "baseline", "goal"
_GROWN = 1.5
_SOON = 63
"""Days."""


@dataclass(frozen=True, eq=False, repr=False)
class Signal:
    measure: Measure
    model: int | None
    """`None` for the number of cases and the case mix."""
    era: Era
    periods: Sequence[Period]
    """From where the change seems to begin to the last that shows it."""
    raised: Period
    shift: Shift
    """Of the chart's share over those periods, or of the measure where it needs truth. Against a goal, from that."""
    goes_on: bool
    """No later periods show that it has ended."""
    against: str = BASELINE
    column: str | None = None
    value: str | None = None
    """These two name the share of the case mix that changed most."""
    series: int = 0
    place: Place | None = None
    other_places: Sequence[Place] = ()
    """In other columns, which fit about as well."""
    is_local: bool = False
    """Only that place's own chart shows it."""
    effects: Sequence[MixEffect] = ()
    pooled: Pooled | None = None
    by_sample: Pooled | None = None
    """Where only the other truths of these periods raise it: what the drawn sample gives."""
    continues: "Signal | None" = None
    """The one just before it, which was dealt with."""
    foreshadowed: Period | None = None
    """From which on the baseline's own last periods were set aside, where it begins right after them."""
    afterwards: float | None = None
    """The share or measure in all later periods together, where they have enough cases."""
    answer: Response | None = None
    ended_by: Baseline | None = None

    @property
    def first(self) -> date:
        return self.periods[0].first

    @property
    def last(self) -> date:
        return self.periods[-1].last

    @property
    def is_open(self) -> bool:
        return (self.answer is None or self.has_grown) and self.ended_by is None

    @property
    def origin(self) -> "Signal":
        """The first of those that it continues, or itself."""
        return self.continues.origin if self.continues else self

    def follows(self, other: "Signal") -> bool:
        """Return whether it is the same change, seen again right after the other was dealt with."""
        same = all(
            getattr(self, name) == getattr(other, name)
            for name in ("measure", "model", "column", "against", "rose", "era")
        )
        is_soon = other.goes_on and 0 < (self.first - other.last).days < _SOON
        return same and is_soon and other.answer is not None and not self.lies_apart_from(other.answer)

    def lies_apart_from(self, response: Response) -> bool:
        """Return whether that was about other values of the column in which this lies."""
        place, column, values = self.place, *response.where
        return bool(place and place.column == column and {*values}.isdisjoint(place.values))

    @property
    def has_grown(self) -> bool:
        """Whether files that came after its response have made it much larger than it then was."""
        before, seen = self.own_shift.before, self.answer.seen if self.answer else None
        return seen is not None and abs(self.own_shift.now - before) > _GROWN * abs(seen - before)

    @property
    def own_shift(self) -> Shift:
        """That of the chart which raised it."""
        return self.place.inside if self.place and self.is_local else self.shift

    @property
    def rose(self) -> bool:
        return self.own_shift.now > self.own_shift.before

    def response(self, when: date, text: str) -> Response:
        """Return the record of what was done, which closes it."""
        subject = self.measure.value, self.model, self.column, self.against
        where = (self.place.column, self.place.values) if self.place else ("", ())
        return Response(when, text, *subject, self.first, self.last, self.own_shift.now, where)

    def answered(self, responses: Sequence[Response]) -> "Signal":
        own = responses_to(responses, self.measure, self.model, self.column, self.against)
        covering = [each for each in own if each.first <= self.last and self.periods[-1].first <= each.last]
        covering = [each for each in covering if not self.lies_apart_from(each)]
        return replace(self, answer=covering[-1]) if covering else self


def responses_to(
    responses: Sequence[Response], measure: Measure, model: int | None, column: str | None, against: str = BASELINE
) -> list[Response]:
    return [
        each
        for each in responses
        if (each.measure, each.model, each.column, each.against) == (measure, model, column, against)
    ]
