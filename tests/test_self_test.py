import json
import subprocess
import sys
from pathlib import Path

import pytest

from medeval_gui.commands import self_test
from medeval_gui.stats import proportion

ROOT = Path(__file__).parents[1]


def test_it_passes_gives_a_record_and_opens_no_socket(tmp_path, pdf_pages):
    """The self-test reads both kinds of file, draws the window and writes PDFs, so it covers the whole path."""
    script = f"""
import sys
sockets = []
sys.addaudithook(lambda event, _: event.startswith("socket.") and sockets.append(event))
from medeval_gui.cli import main
status = main(["self-test", "--json", "-", "--lang", "zh-TW", "--pdf", {str(tmp_path / "record.pdf")!r}])
assert set(sockets) <= {{"socket.gethostname"}}, sockets
assert "PySide6.QtNetwork" not in sys.modules
sys.exit(status)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=False)
    assert run.returncode == 0, run.stderr.decode()
    record = json.loads(run.stdout)
    assert {"wilson", "auc", "workbook", "window", "actions", "symbols", "pdf"} <= {
        check["check"] for check in record["checks"]
    }
    (page,) = pdf_pages(tmp_path / "record.pdf")
    assert "全部通過" in page and "0.2553" in page and record["computer"] in page


@pytest.mark.parametrize("quantile", [lambda _: 2.0, lambda _: 1 / 0])
def test_a_wrong_answer_or_a_fault_fails_it(medeval, monkeypatch, quantile):
    monkeypatch.setattr(proportion, "normal_quantile", quantile)
    monkeypatch.setattr(self_test, "_window", lambda _: "")
    monkeypatch.setattr(self_test, "_actions", lambda _: "")
    status, out, _ = medeval("self-test")
    assert status == 1 and "[FAILED] Wilson" in out and "Do not rely on this copy" in out


def test_an_action_that_lacks_a_module_is_named(tmp_path):
    script = f"""
import pathlib, sys
from medeval_gui.ui.self_test.action_check import do_actions
sys.modules["medeval_gui.ui.pages.comparison"] = None  # loaded by a slot, whose errors Qt would only print
do_actions(pathlib.Path({str(tmp_path)!r}))
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.returncode == 1 and "ActionFailed: compare: ModuleNotFoundError" in run.stderr


@pytest.mark.parametrize(("bundled", "lacking"), [("outer inner", None), ("inner", "outer"), ("outer", "inner")])
def test_the_check_of_the_bundle_finds_a_late_import_and_what_that_needs(write, bundled, lacking):
    source = write("if TYPE_CHECKING:\n    import absent\ndef later():\n    from outer import name\n", "source.py")
    write("from inner import name", "outer.py")
    write("name = 1", "inner.py")
    script = f"""
import pathlib, sys
from check_bundle import failed_imports
sys.path.append({str(source.parent)!r})
print(*failed_imports([pathlib.Path({str(source)!r})], {bundled.split()}), end="")
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT / "build_scripts", capture_output=True, text=True, check=True
    )
    assert run.stdout == (f"source.py:4 imports outer: {lacking} is not in the bundle" if lacking else "")
