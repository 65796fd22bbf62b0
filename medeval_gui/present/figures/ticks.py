"""Round numbers for axes."""

import math


def round_step(span: float, most: int) -> float:
    """The smallest of 1, 2, 5, 10, 20 … times a power of ten that cuts the span into at most so many parts."""
    exponent = math.floor(math.log10(span / most))
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    return next(step for step in steps if span / step <= most * (1 + 1e-9))


def multiples(step: float, low: float, high: float) -> list[float]:
    """Of a round step, from low to high, each the very number that its decimal text would be."""
    decimals = -math.floor(math.log10(step))
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [round(index * step, decimals) + 0.0 for index in range(first, last + 1)]
