"""Verify the packages in dist/ from end to end, on Debian. Name `windows` or `linux` to verify only those.

Screenshots, reports and self-test records are left in build/verification, to be looked at.
"""

import shutil
import sys

from product import WORK
from testbed.verify_linux import verify_linux
from testbed.verify_windows import verify_windows


def main(*wanted: str) -> None:
    possible = {"windows": verify_windows, "linux": verify_linux}
    if not set(wanted) <= set(possible) or sys.platform != "linux":
        sys.exit(__doc__)
    for system in wanted or possible:
        evidence = WORK / "verification" / system
        shutil.rmtree(evidence, ignore_errors=True)
        evidence.mkdir(parents=True)
        possible[system](evidence)
        print(f"The packages for {system} passed. Look at build/verification/{system}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
