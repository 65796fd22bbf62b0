"""Time from starting the frozen Linux program to its window, against an empty PySide6 and pyqtgraph window.

python build_scripts/build.py linux
xvfb-run -s -noreset .venv/bin/python -m tests.benchmarks.start_speed
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 9
EMPTY = "import pyqtgraph as pg; pg.mkQApp(); w = pg.PlotWidget(); w.setWindowTitle('MedEval'); w.show(); pg.exec()"
FROZEN = Path(__file__).parents[2] / "build" / "linux" / "MedEval" / "MedEval-Desktop"


def seconds_to_window(command):
    start = time.perf_counter()
    with subprocess.Popen(command) as process:
        search = ["xdotool", "search", "--onlyvisible", "--name", "^MedEval$"]
        while subprocess.run(search, capture_output=True).returncode:
            assert process.poll() is None
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        process.kill()
    time.sleep(0.5)
    return seconds


def main():
    runs = [[seconds_to_window(command) for command in ([FROZEN], [sys.executable, "-c", EMPTY])] for _ in range(RUNS)]
    frozen, empty = map(statistics.median, zip(*runs, strict=True))
    print(f"frozen MedEval {frozen:.2f} s, empty window {empty:.2f} s: {frozen / empty:.2f} × (medians of {RUNS})")


if __name__ == "__main__":
    main()
