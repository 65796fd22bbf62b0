"""The shortest number that splits the scores as a threshold does."""

import math

from medeval_gui.stats.ranking import Ranking, Rule

_DIGITS = 15


def short_threshold(ranking: Ranking, threshold: float, rule: Rule) -> float:
    """Return the number with the fewest decimals that gives the same table; of two, the nearer.

    Past the last score every number gives the same table, so there it stays within a twentieth of the scores' range.
    """
    cut, values = ranking.cut(threshold, rule), ranking.values
    reach = float(values[-1]) / 20 - float(values[0]) / 20
    low = float(values[cut - 1]) if cut else threshold - reach
    high = float(values[cut]) if cut < len(values) else threshold + reach
    magnitude = math.floor(math.log10(abs(threshold) or 1))
    for decimals in (0, *range(max(-magnitude - 1, 1), min(_DIGITS - magnitude, 300))):
        nearer = round(threshold, decimals)
        for number in (nearer, round(nearer + math.copysign(10.0**-decimals, threshold - nearer), decimals)):
            if number == threshold or (low < number <= high if rule.equal_goes_high else low <= number < high):
                return number + 0.0
    return threshold
