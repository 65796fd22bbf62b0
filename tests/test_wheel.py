import os
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_a_wheel_runs_outside_the_checkout_with_all_its_resources(tmp_path, pdf_pages):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for folder in ("resources", "docs"):
        packed, source = site / "medeval_gui" / folder, ROOT / folder
        assert {path.relative_to(packed) for path in packed.rglob("*")} == {
            path.relative_to(source) for path in source.rglob("*")
        }
    table = site / "medeval_gui" / "resources" / "examples" / "invented_fifteen_patients.csv"
    words = ["evaluate", table, "--truth", "truth", "--score", "score", "--pdf", "report.pdf", "--lang", "zh-TW"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    subprocess.run([sys.executable, "-m", "medeval_gui", *words], cwd=tmp_path, env=environment, check=True)
    assert "虛構的範例資料" in pdf_pages(tmp_path / "report.pdf")[0]
