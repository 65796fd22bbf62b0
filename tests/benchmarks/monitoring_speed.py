"""Adding a month to a long log and saving it, beside reading all months. Both are whole commands, and must agree.

.venv/bin/python -m tests.benchmarks.monitoring_speed [ROWS]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.processes import in_turn

MONTHS, RUNS = 60, 3
ROLES = "--date", "exam_time", "--score", "AI_score", "--threshold", "0.5", "--truth", "report"
GROUPS = "--group", "scanner", "--group", "ward"


def write_months(folder, rows):
    """A CSV file for each month: ids, timestamps, two groups, a score that sometimes fails, and a truth for a tenth."""
    import pandas as pd

    chance, size = np.random.default_rng(1), rows // MONTHS
    for month in pd.period_range("2021-01", periods=MONTHS, freq="M"):
        ill = chance.random(size) < 0.05
        seconds = np.sort(chance.integers(0, month.days_in_month * 86_400, size))
        scores = 1 / (1 + np.exp(-chance.normal(-2 + 3.5 * ill, 1.2)))
        columns = {
            "accession": [f"R{month.year}{month.month:02}{number:06}" for number in range(size)],
            "chart_no": [f"{number:08}" for number in chance.integers(0, rows, size)],
            "exam_time": month.start_time + pd.to_timedelta(seconds, "s"),
            "scanner": chance.choice(["DR-1", "DR-2", "Portable"], size),
            "ward": chance.choice(["急診", "門診", "ICU", "5A", "7B"], size),
            "AI_score": np.where(chance.random(size) < 0.01, np.nan, scores.round(4)),
            "report": np.where(chance.random(size) < 0.1, np.where(ill, "陽性", "陰性"), ""),
        }
        pd.DataFrame(columns).to_csv(folder / f"log_{month}.csv", index=False)


def main(rows):
    monitor = [sys.executable, "main.py", "monitor"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run([sys.executable, "-m", __spec__.name, str(rows), folder], check=True)
        *earlier, last = sorted(folder.glob("log_*.csv"))
        before, study = folder / "before.medeval", folder / "study.medeval"
        subprocess.run([*monitor, *earlier, *ROLES, *GROUPS, "--save", before], stdout=subprocess.DEVNULL, check=True)
        fresh = [sys.executable, "-c", "import shutil, sys; shutil.copy(*sys.argv[1:]); print({})", before, study]
        adding = [*monitor, study, "--save", study, "--json", "-", "--add"]
        commands = [[*monitor, folder / "log_*.csv", *ROLES, *GROUPS, "--json", "-"]]
        whole, _, one, _, of_folder = in_turn([*commands, fresh, [*adding, last], fresh, [*adding, folder]], RUNS)
        print(f"    {whole.printed['rows']['used']:,} rows, saved in {study.stat().st_size / 1e6:.0f} MB")
        print(f"    reading them all: {whole}")
        for title, run in (("adding the last month and saving", one), ("the same, given the whole folder", of_folder)):
            assert run.printed["models"] == whole.printed["models"]
            shares = run.seconds / whole.seconds, run.cpu_seconds / whole.cpu_seconds
            print("    {}: {}; {:.2f} of the time, {:.2f} by CPU time".format(title, run, *shares), flush=True)


if __name__ == "__main__":
    if sys.argv[2:]:  # in a process of its own, since a child's peak memory starts from its parent's
        write_months(Path(sys.argv[2]), int(sys.argv[1]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 5_000_040)
