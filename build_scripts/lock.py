"""Write the hashed requirements files from pyproject.toml. Needs `uv`; add `--upgrade` for newer versions."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
COMPILE = ["uv", "pip", "compile", "--quiet", "--universal", "--python-version", "3.11", "--generate-hashes"]
PLAIN = ["--no-header", "--no-annotate", *sys.argv[1:]]


def main() -> None:
    runtime = "build_scripts/requirements.txt"
    subprocess.run([*COMPILE, *PLAIN, "pyproject.toml", "-o", runtime], cwd=HERE.parent, check=True)
    for group in ("dev", "build"):
        target = f"build_scripts/requirements-{group}.txt"
        command = [*COMPILE, *PLAIN, "pyproject.toml", "--group", group, "-c", runtime, "-o", target]
        subprocess.run(command, cwd=HERE.parent, check=True)


if __name__ == "__main__":
    main()
