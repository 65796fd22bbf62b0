"""The whole command on a hospital's monthly files, beside a pandas script of the same steps. The counts must agree.

.venv/bin/python -m tests.benchmarks.hospital_speed [EXAMS…]
"""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.processes import evaluating, in_turn, printed_by, written

SCRIPT = """
import json, pathlib, sys
import pandas as pd

def stacked(pattern, **types):
    files = sorted(pathlib.Path(sys.argv[1]).glob(pattern))
    return pd.concat([pd.read_csv(file, dtype=types) for file in files], ignore_index=True)

def year_and_day(texts):
    return divmod(texts.str.replace("/", "").astype(int), 10_000)

exams, log = stacked("RIS_*.csv", 病歷號=str), stacked("AI_*.csv")
log["sent_at"] = pd.to_datetime(log.sent_at, format="%Y/%m/%d %H:%M")
log = log.sort_values("sent_at").drop_duplicates(["accession", "finding"], keep="last")
scores = log.pivot(index="accession", columns="finding", values="score")
exams = exams.merge(scores, how="left", left_on="檢查單號", right_index=True)
exams["氣胸"] = exams.醫師A.where(exams.醫師A == exams.醫師B, exams.仲裁)
(year, day), (birth_year, birthday) = year_and_day(exams.檢查日期), year_and_day(exams.生日)
exams["年齡"] = year - birth_year - (day < birthday)
used = exams[["氣胸", "Pneumothorax", "年齡"]].dropna()
ill, called = used.氣胸 == "有", used.Pneumothorax >= 0.5
cells = dict(tp=ill & called, fn=ill & ~called, fp=~ill & called, tn=~ill & ~called)
print(json.dumps({
    "counts": {name: int(rows.sum()) for name, rows in cells.items()},
    "by_age": [int((used.年齡 < 65).sum()), int((used.年齡 >= 65).sum())],
}))
"""


def compare(folder, runs):
    options = "--steps", folder / "steps.json", "--truth", "氣胸", "--score", "Pneumothorax", "--patient", "病歷號"
    command = evaluating(folder / "RIS_*.csv", *options)
    script, ours = in_turn([[sys.executable, "-c", SCRIPT, folder], command], runs)
    assert ours.printed["models"][0]["counts"] == script.printed["counts"]
    print(f"    the script: {script}\n    MedEval: {ours.against(script)}", flush=True)
    by_age = printed_by([*command, "--group", "年齡=65"])["models"][0]["groups"]["年齡"]
    assert [sum(group["counts"].values()) for group in by_age.values()] == script.printed["by_age"]


def main(sizes):
    with tempfile.TemporaryDirectory() as folder:
        for exams in sizes:
            print(f"{exams:,} exams")
            compare(written("hospital", Path(folder), exams), 5)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or (100_000, 1_000_000))
