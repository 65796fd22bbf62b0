"""The ratio of two independent proportions.

The log interval: Simel DL, Samsa GP, Matchar DB (1991), J Clin Epidemiol 44:763-770.
It does not exist where a proportion is 0, and takes a proportion of 1 as certain. There the
score interval is used: Koopman PAR (1984), Biometrics 40:513-517.
"""

import math

from medeval_gui.stats.estimate import Estimate, around_ratio, normal_quantile, score_bound

_FAR = 60.0  # a log ratio that no counts support


def likelihood_ratio(k1: int, n1: int, k2: int, n2: int, level: float, design_effect: float = 1.0) -> Estimate:
    """Return (k1 / n1) / (k2 / n2), where n1, n2 and at least one of k1 and k2 are above zero."""
    z = normal_quantile(level) * math.sqrt(design_effect)
    value = k1 * n2 / (k2 * n1) if k2 else math.inf
    if 0 < k1 < n1 and 0 < k2 < n2:
        half = z * math.sqrt((n1 - k1) / (k1 * n1) + (n2 - k2) / (k2 * n2))
        return around_ratio(value, half, "log")

    def rejects(log_ratio: float) -> bool:
        return _score_rejects(math.exp(log_ratio), k1, n1, k2, n2, z)

    inside = -_FAR if not k1 else _FAR if not k2 else math.log(value)
    lower = math.exp(score_bound(rejects, inside, -_FAR)) if k1 else 0.0
    upper = math.exp(score_bound(rejects, inside, _FAR)) if k2 else math.inf
    return Estimate(value, lower, upper, "koopman", None if k2 else "infinite")


def _score_rejects(ratio: float, k1: int, n1: int, k2: int, n2: int, z: float) -> bool:
    # The likeliest p2 given p1 = ratio·p2 is the smaller root of a·p² − b·p + c.
    a, b, c = (n1 + n2) * ratio, ratio * (n1 + k2) + k1 + n2, k1 + k2
    p2 = 2 * c / (b + math.sqrt(max(b * b - 4 * a * c, 0.0)))
    p1 = ratio * p2
    variance = p1 * (1 - p1) / n1 + ratio * ratio * p2 * (1 - p2) / n2
    return (k1 / n1 - ratio * k2 / n2) ** 2 > z * z * variance
