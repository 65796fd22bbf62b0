"""Run, test or check MedEval from a checkout. Each command sets up what it needs.

run [ARGUMENT…]    open the window, or run a `medeval` command
test [ARGUMENT…]   run the tests; arguments go to pytest
lint               ruff, mypy and import-linter
translate          bring the translations up to date with the source, and compile them
"""

import sys
from pathlib import Path

from environment import install_qt_libraries, python_with, run
from product import ROOT


def main(command: str = "", *arguments: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("MedEval needs Python 3.11 or later.")
    if command not in ("run", "test", "lint", "translate"):
        sys.exit(__doc__)
    if command in ("run", "test"):
        install_qt_libraries()
    python = python_with("requirements.txt" if command == "run" else "requirements-dev.txt")
    if command == "run":
        run(python, ROOT / "main.py", *arguments, cwd=Path.cwd())
    elif command == "test":
        run(python, "-m", "pytest", *arguments)
    elif command == "lint":
        run(python, "-m", "ruff", "check")
        run(python, "-m", "ruff", "format", "--check")
        run(python, "-m", "mypy")
        run(python.with_name("lint-imports"))
    else:
        run(python, "build_scripts/translations.py")


if __name__ == "__main__":
    main(*sys.argv[1:])
