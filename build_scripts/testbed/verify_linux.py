"""Unpack the Linux archive elsewhere, and run it with an empty environment under a trace of its sockets."""

import subprocess
import tempfile
from pathlib import Path

from environment import install_missing, python_with, run
from product import CONSOLE, LINUX_ARCHIVE, ROOT, WORK

from testbed.expectations import expect, expect_checksum, expect_contents, expect_self_test


def verify_linux(evidence: Path) -> None:
    install_missing({"strace": "strace"})
    expect_checksum(LINUX_ARCHIVE)
    with tempfile.TemporaryDirectory(suffix=" 醫院") as name:
        home, temporary, folder = (Path(name, part) for part in ("home", "temporary", "MedEval"))
        home.mkdir()
        temporary.mkdir()
        run("tar", "-xzf", LINUX_ARCHIVE, "-C", name)
        expect_contents(folder)
        checking = [
            python_with("requirements-build.txt", WORK / "venv"),
            ROOT / "build_scripts/check_bundle.py",
            folder,
        ]
        lacking = subprocess.run(checking, capture_output=True, text=True, check=False)
        expect(lacking.returncode == 0, "it holds every module that the source imports", lacking.stderr)
        bare = {"HOME": str(home), "TMPDIR": str(temporary), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        trace = evidence / "sockets.txt"
        tracing: list[str | Path] = ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket,connect", "-o", trace]
        command = [*tracing, folder / CONSOLE, "self-test", "--json", "-", "--pdf", evidence / "self-test.pdf"]
        expect_self_test(subprocess.run(command, env=bare, cwd=name, capture_output=True, text=True), "the archive")
        traced = trace.read_text()
        expect("exited with 0" in traced and "AF_INET" not in traced, "it opens no network socket", traced)
        left = [
            path
            for place in (home, temporary)
            for path in place.rglob("*")
            if "fontconfig" not in str(path) and path.is_file()
        ]
        expect(not left, "it leaves no files behind", left)
        run(folder / "add-to-menu.sh", env=bare)
        entry = (home / ".local/share/applications/medeval.desktop").read_text(encoding="utf-8")
        expect(f'Exec="{folder}/MedEval-Desktop"' in entry, "the desktop entry points at the program", entry)
