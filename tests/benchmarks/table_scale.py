"""Time and peak memory of the whole command, from a CSV file of three columns to JSON at a given threshold."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.cohort import evaluating

WRITE = "import sys, pathlib, tests.benchmarks.cohort as c; c.write_cohort(pathlib.Path(sys.argv[1]), int(sys.argv[2]))"


def seconds_and_megabytes(command):
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def main():
    found = []
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "cohort.csv")
        for rows in (100_000, 1_000_000, 10_000_000):
            # Written by another process, because a child's peak starts from its parent's.
            subprocess.run([sys.executable, "-c", WRITE, table, str(rows)], check=True)
            found.append(np.median([seconds_and_megabytes(evaluating(table)) for _ in range(3)], axis=0))
            print("{:,} rows: {:.2f} s, {:,.0f} MB".format(rows, *found[-1]), flush=True)
    print("10 million against 1 million: {:.1f} × the time, {:.1f} × the memory".format(*found[-1] / found[-2]))


if __name__ == "__main__":
    main()
