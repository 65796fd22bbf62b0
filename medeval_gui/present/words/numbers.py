"""How numbers are printed. Halves round up, as in a spreadsheet."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Context, Decimal

from medeval_gui.stats.counts import Cases

_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_HUGE = 1e9
"""From here a number is printed with an exponent."""


@dataclass(frozen=True)
class NumberStyle:
    percent: bool = False
    digits: int = 2
    """Decimals of a proportion: 2 gives 0.80 or 80%."""

    def proportion(self, value: float) -> str:
        rounded = _rounded_inside(value, self.digits)
        return f"{rounded.scaleb(2):f}%" if self.percent else f"{rounded:f}"

    def auc(self, value: float) -> str:
        return f"{_rounded_inside(value, max(self.digits, 3)):f}"

    def signed(self, value: float, decimals: int = 3) -> str:
        """Return it so that only 0 prints as 0, and a limit shows on which side of it an interval ends."""
        decimals = max(self.digits, decimals)
        if abs(value) >= _HUGE:
            return f"{value:.1e}".replace("-", "−")
        while abs(value) > 1e-9 and _rounded(value, decimals) == 0:
            decimals += 1
        return f"{_rounded(value, decimals) + 0:f}".replace("-", "−")

    def difference(self, value: float) -> str:
        """Return that of two proportions."""
        points = replace(self, digits=self.digits - 2)
        return points.signed(100 * value, 1) + "%" if self.percent else self.signed(value)

    def ratio(self, value: float) -> str:
        """Return it with as many significant digits as a proportion has, and fewer decimals as it grows."""
        if math.isinf(value):
            return "∞"
        if value == 0:
            return "0"
        if not 1 / _HUGE < value < _HUGE:
            return f"{value:.1e}"
        magnitude = math.floor(math.log10(value))
        decimals = self.digits - magnitude - (magnitude < 0)
        return f"{_rounded(value, max(decimals, 0)):f}"


def _rounded(value: float, decimals: int) -> Decimal:
    return Decimal(str(value)).quantize(Decimal(1).scaleb(-decimals), context=_WIDE)


def _rounded_inside(value: float, decimals: int) -> Decimal:
    """Return it with more digits until only 0 is 0 and only 1 is 1. Nor is 0.006 rounded up to 0.01."""
    rounded = _rounded(value, decimals)
    while value not in (0, 1) and (rounded in (0, 1) or abs(value) < 0.95 / 10**decimals):
        decimals += 1
        rounded = _rounded(value, decimals)
    return rounded


def read_back(printed: str) -> float:
    """Return the number that a measure's text stands for."""
    number = Decimal(printed.removesuffix("%").replace("−", "-").replace("∞", "inf"))
    return float(number.scaleb(-2) if printed.endswith("%") else number)


def exact_text(value: float, limits: Mapping[float, str] | None = None) -> str:
    """Return the shortest text that reads back as this very number, so a printed threshold reproduces its table."""
    if limits and value in limits:
        return limits[value]
    if value and not 1e-6 <= abs(value) < 1e15:
        return repr(value)
    return f"{Decimal(str(value + 0.0)).normalize():f}"


def three_digits(value: float) -> str:
    """Return it with three significant digits, and every digit before the point."""
    return exact_text(float(_rounded(value, max(2 - math.floor(math.log10(abs(value) or 1)), 0))))


def level_text(level: float) -> str:
    return f"{Decimal(repr(level)).scaleb(2).normalize():f}%"


def share_text(share: float) -> str:
    """Return a share of cases or rows as a percentage, whatever the style of the measures."""
    return NumberStyle(percent=True).proportion(share)


def p_text(p: float | None, level: float) -> str:
    """Return it with the digits that show on which side of the level it lies."""
    if p is None:
        return "—"
    alpha, decimals = float(1 - Decimal(repr(level))), 3
    if p < (least := min(0.001, alpha)):
        return f"<{exact_text(least)}"
    while decimals < 9 and (float(_rounded(p, decimals)) < alpha) != (p < alpha):
        decimals += 1
    return f"{_rounded(p, decimals):f}"


def cases_text(cases: Cases) -> str:
    """Return a count as it is, an estimate in whole cases after ≈, and one that is not known as a question mark."""
    if not isinstance(cases, float):
        return f"{cases:,}"
    return "?" if math.isnan(cases) else f"≈{round(cases):,}"


def fraction_text(fraction: tuple[int, int] | None) -> str:
    return f"{fraction[0]:,} / {fraction[1]:,}" if fraction else ""
