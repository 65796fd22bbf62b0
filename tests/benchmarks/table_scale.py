"""Time and peak memory of the whole command, from a CSV file of three columns to JSON at a given threshold.

.venv/bin/python -m tests.benchmarks.table_scale [ROWS…]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WRITE = "import sys, pathlib, tests.benchmarks.cohort as c; c.write_cohort(pathlib.Path(sys.argv[1]), int(sys.argv[2]))"


def main(*sizes):
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "cohort.csv")
        for rows in map(int, sizes or (100_000, 1_000_000, 10_000_000)):
            # Written by another process, because a child's peak starts from its parent's.
            subprocess.run([sys.executable, "-c", WRITE, table, str(rows)], check=True)
            command = [
                sys.executable,
                "main.py",
                "evaluate",
                table,
                "--truth",
                "truth",
                "--score",
                "score",
                "--threshold",
                "0.5",
                "--json",
                "-",
            ]
            start = time.perf_counter()
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6
            print(f"{rows:,} rows: {seconds:.1f} s, {megabytes:,.0f} MB, status {os.waitstatus_to_exitcode(status)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
