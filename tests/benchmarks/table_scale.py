"""The whole command on a hospital's export, beside a pandas and scikit-learn script. The answers must agree.

.venv/bin/python -m tests.benchmarks.table_scale [ROWS…]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.benchmarks.processes import evaluating, in_turn, written

SCRIPT = """
import json, sys
import pandas as pd
from sklearn.metrics import confusion_matrix, roc_auc_score
table = pd.read_csv(sys.argv[1])
ill = table.truth == "陽性"
tn, fp, fn, tp = confusion_matrix(ill, table.a >= 0.5).ravel().tolist()
print(json.dumps({"counts": dict(tp=tp, fn=fn, fp=fp, tn=tn), "auc": roc_auc_score(ill, table.a)}))
"""


def compare(table, runs):
    plain = evaluating(table, "--truth", "truth", "--score", "a")
    commands = {
        "at a given threshold": plain,
        "with patients, groups and dates": [*plain, "--patient", "病歷號", "--group", "來源", "--date", "檢查時間"],
    }
    script, *ours = in_turn([[sys.executable, "-c", SCRIPT, table], *commands.values()], runs)
    print(f"    the script: {script}")
    for name, run in zip(commands, ours, strict=True):
        model = run.printed["models"][0]
        assert model["counts"] == script.printed["counts"]
        np.testing.assert_allclose(model["metrics"]["auc"]["value"], script.printed["auc"], atol=1e-12)
        print(f"    {name}: {run.against(script)}", flush=True)


def main(sizes):
    with tempfile.TemporaryDirectory() as folder:
        for rows in sizes:
            print(f"{rows:,} rows")
            compare(written("table", Path(folder, "export.csv"), rows), 7 if rows <= 1_000_000 else 3)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or (100_000, 1_000_000, 10_000_000))
