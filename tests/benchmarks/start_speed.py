"""Time from starting MedEval to its window, against an empty PySide6 and pyqtgraph window.

The frozen program is timed too, once `python build_scripts/build.py linux` has made it.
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
    commands = {"empty window": [sys.executable, "-c", EMPTY], "MedEval from source": [sys.executable, "main.py"]}
    commands |= {"frozen MedEval": [FROZEN]} if FROZEN.exists() else {}
    runs = [[seconds_to_window(command) for command in commands.values()] for _ in range(RUNS)]
    medians = [statistics.median(each) for each in zip(*runs, strict=True)]
    for name, seconds in zip(commands, medians, strict=True):
        print(f"{name}: {seconds:.2f} s, {seconds / medians[0]:.2f} × (median of {RUNS})")


if __name__ == "__main__":
    main()
