"""The committee's PDF against the report of the same study at a release, each as a whole command, in turns.

.venv/bin/python -m tests.benchmarks.report_speed DATA RELEASED

DATA is a folder with the public tb_cad.csv. RELEASED is a checkout of b9de6e4, into which charset-normalizer is
installed with `pip install --target`.
"""

import compileall
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 9
PRODUCTS = "--truth XPERT_pos --score CAD4TB6 --score qXR2 --score Lunit --group Country --group Sex"
STUDIES = {
    "thresholds found by Youden's rule": PRODUCTS,
    "the makers' thresholds, with goals and a prevalence": f"{PRODUCTS} --threshold 60 --threshold 0.5 --threshold 0.5 "
    "--goal sensitivity=0.8 --goal specificity=0.7 --prevalence 0.05",
}


def seconds(checkout, words):
    start = time.perf_counter()
    done = subprocess.run([sys.executable, checkout / "main.py", *words], capture_output=True, check=False)
    assert done.returncode in (0, 3), done.stderr
    return time.perf_counter() - start


def main(data, released):
    checkouts = released, Path.cwd()
    for checkout in checkouts:
        compileall.compile_dir(checkout / "medeval_gui", quiet=1)  # as an installed copy is
    with tempfile.TemporaryDirectory() as scratch:
        for name, options in STUDIES.items():
            words = ["evaluate", data / "tb_cad.csv", *options.split(), "--pdf", f"{scratch}/report.pdf"]
            runs = [[seconds(checkout, words) for checkout in checkouts] for _ in range(RUNS + 1)][1:]
            then, now = map(statistics.median, zip(*runs, strict=True))
            print(f"{name}: {now:.2f} s against {then:.2f} s, which is {now / then:.2f} of it")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
