"""Time and peak memory of the whole command for each format and way of writing numbers, and to refuse a huge table."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

MILLION = 1_000_000
SPELLINGS = {
    "plain": lambda score: f"{score:.6f}",
    "percent": lambda score: f"{100 * score:.4f}%",
    "decimal comma": lambda score: f"{score:.6f}".replace(".", ","),
    "unit": lambda score: f"{score:.6f} ng/mL",
    "tensor": lambda score: f"tensor({score:.6f})",
    "pair": lambda score: f"[{1 - score:.6f} {score:.6f}]",
}
ROWS = dict.fromkeys([*SPELLINGS, "JSON lines", "Stata", "SAS transport"], MILLION)
ROWS |= {"xlsx": 200_000, "reports of 42 lines": 500_000, "too many cells": 2_100_000}


def write(kind, path):
    random = np.random.default_rng(1)
    truths, scores = random.integers(2, size=ROWS[kind]).tolist(), random.random(ROWS[kind]).tolist()
    cases = zip(range(ROWS[kind]), truths, scores, strict=True)
    if kind in ("Stata", "SAS transport", "xlsx"):
        import pandas as pd
        import pyreadstat

        frame = pd.DataFrame({"id": range(len(truths)), "truth": truths, "score": np.float32(scores)})
        if kind == "xlsx":
            frame.to_excel(path, index=False, engine="xlsxwriter")
        elif kind == "Stata":
            frame.to_stata(path, write_index=False)
        else:
            pyreadstat.write_xport(frame, path)
        return
    with Path(path).open("w", encoding="utf-8") as file:
        if kind == "JSON lines":
            file.writelines(json.dumps({"id": at, "truth": truth, "score": score}) + "\n" for at, truth, score in cases)
        elif kind in SPELLINGS:
            file.write("id;truth;score\n")
            file.writelines(f"{at};{truth};{SPELLINGS[kind](score)}\n" for at, truth, score in cases)
        else:
            report = ',"' + "No effusion.\n" * 41 + 'Normal, as before."'
            names, rest = (",x" * 100, ",1" * 100) if kind == "too many cells" else (",report", report)
            file.write(f"truth,score{names}\n")
            file.writelines(f"{truth},{score:.4f}{rest}\n" for _, truth, score in cases)


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.xlsx")  # the content decides how it is read
        for kind, rows in ROWS.items():
            # Written by another process, because a child's peak starts from its parent's.
            subprocess.run([sys.executable, "-m", __spec__.name, kind, path], check=True)
            options = ["--truth", "truth", "--score", "score", "--threshold", "0.5", "--json", "-"]
            start = time.perf_counter()
            command = [sys.executable, "-m", "medeval_gui", "evaluate", path, *options]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            assert os.waitstatus_to_exitcode(status) == (2 if kind == "too many cells" else 0)
            seconds, megabytes = time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6
            print(f"{kind}, {rows:,} rows: {seconds:.1f} s, {megabytes:,.0f} MB", flush=True)


if __name__ == "__main__":
    write(*sys.argv[1:]) if sys.argv[1:] else main()
