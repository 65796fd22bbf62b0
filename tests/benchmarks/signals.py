"""How often monitoring raises a signal in a steady year, and how soon it finds a change."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from medeval_gui.analyses.monitoring.charts import Measure
from medeval_gui.results.context import Goal
from medeval_gui.study.monitoring.periods import Span
from tests.monitored import Month, cases_of, watch_on

DOUBLED = {"false_alarms": 0.173 / 0.97}
"""With the 2.7% that are true positives, 20% are then called positive."""
FALLEN = {"sensitivity": 0.7}


@dataclass(frozen=True)
class Setting:
    usual: Month = Month()  # noqa: RUF009
    period: Span = Span.MONTH
    spread: float = 0.1
    baseline: int = 12
    findings: int = 1
    weekly_spread: bool = False
    goals: tuple = ()


SETTINGS = {
    "1,000 cases a month": Setting(),
    "100 cases a month": Setting(Month(cases=100)),
    "20,000 cases a month": Setting(Month(cases=20_000)),
    "weekly periods": Setting(period=Span.WEEK),
    "weekly periods that each vary": Setting(period=Span.WEEK, weekly_spread=True),
    "weekly periods, 20,000 a month": Setting(Month(cases=20_000), Span.WEEK),
    "quarters": Setting(period=Span.QUARTER),
    "6 baseline months": Setting(baseline=6),
    "no variation between months": Setting(spread=0),
    "a variation of 0.3": Setting(spread=0.3),
    "truth for half the positive calls and a tenth of the negative": Setting(Month(reviewed=(0.5, 0.1))),
    "a goal of 0.85 for the sensitivity": Setting(goals=(Goal("sensitivity", 0.85),)),
    "a goal of 0.90, the very truth": Setting(goals=(Goal("sensitivity", 0.9),)),
    "14 findings": Setting(findings=14),
}


def signals(setting, later, seed):
    months = [setting.usual] * setting.baseline + [replace(setting.usual, **each) for each in later]
    cases = cases_of(months, np.random.default_rng(seed), setting.spread, setting.findings, setting.weekly_spread)
    return watch_on(cases, setting.baseline, setting.goals, period=setting.period).signals


def one_run(setting, seed):
    steady, alone = signals(setting, [{}] * 12, [seed, 0]), replace(setting, findings=1)
    months = 3 if setting.period is Span.QUARTER else 2
    doubled, fallen = signals(alone, [DOUBLED] * months, [seed, 1]), signals(alone, [FALLEN] * 3, [seed, 2])
    slow = signals(alone, [{"sensitivity": 0.9 - 0.15 * month / 12} for month in range(1, 13)], [seed, 3])
    return Counter(
        steady=bool(steady),
        doubled=any(each.measure is Measure.POSITIVE and each.rose for each in doubled),
        fallen=any(each.measure is Measure.SENSITIVITY for each in fallen),
        slow=any(each.measure is Measure.SENSITIVITY for each in slow),
        **dict.fromkeys({f"in {each.measure}" for each in steady}, 1),
    )


def main(runs=2000, only=""):
    print("| setting | steady year | doubled calls | sensitivity 0.7 | slow decline to 0.75 | runs |")
    with ProcessPoolExecutor(2) as pool:
        for name, setting in ((name, each) for name, each in SETTINGS.items() if only in name):
            count = (
                runs if setting == Setting() else runs // (5 if setting.usual.cases * setting.findings > 5000 else 2)
            )
            total = sum(pool.map(one_run, [setting] * count, range(count), chunksize=20), Counter())
            shares = " | ".join(f"{total[key] / count:.1%}" for key in ("steady", "doubled", "fallen", "slow"))
            parts = {key[3:]: round(100 * each / count, 1) for key, each in total.items() if key.startswith("in ")}
            print(f"| {name} | {shares} | {count} |", parts, flush=True)


if __name__ == "__main__":
    main(*(int(each) if each.isdigit() else each for each in sys.argv[1:]))
