"""The names that the frozen program and its packages share."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = re.findall(r'__version__ = "(.+)"', (ROOT / "medeval_gui" / "__init__.py").read_text(encoding="utf-8"))[0]
DIST = ROOT / "dist"
WORK = ROOT / "build"

# Windows ignores letter case, so "MedEval" and "medeval" could not share a folder.
WINDOWED, CONSOLE = "MedEval-Desktop", "medeval"
NOTICES = "THIRD-PARTY-NOTICES.txt"

SETUP = DIST / f"MedEval-{VERSION}-Setup.exe"
MSI = DIST / f"MedEval-{VERSION}.msi"
PORTABLE = DIST / f"MedEval-{VERSION}-portable.zip"
LINUX_ARCHIVE = DIST / f"MedEval-{VERSION}-linux.tar.gz"


def frozen_folder(system: str) -> Path:
    return WORK / system / "MedEval"
