"""Build MedEval's packages into dist/, each with its SHA-256.

On Windows: the installer, the MSI and the portable zip. On Debian: the same through Wine, and the Linux archive.
Name `windows` or `linux` to build only those.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import product
from contents import UNUSED_ARROW_LIBRARIES
from environment import install_missing, install_qt_libraries, python_with, run
from testbed.display import virtual_display
from testbed.wine import CACHE, Wine, windows_python
from windows.msi import wix_tool, write_msi
from windows.setup import makensis, write_setup

HERE = Path(__file__).resolve().parent


def build_windows() -> list[Path]:
    folder = product.frozen_folder("windows")
    if sys.platform == "win32":
        makensis()  # a missing tool is named before the long step
        wix_tool("candle")
        run(python_with("requirements-build.txt", product.WORK / "venv"), *_freezing("windows"))
    else:
        install_missing({"makensis": "nsis", "wixl": "wixl"})
        python = windows_python()
        with virtual_display() as display, Wine(CACHE / "prefix", display) as wine:
            search = f"{wine.path(python)};{wine.path(python / 'Library' / 'bin')}"
            wine.environment |= {"WINEPATH": search, "PYTHONDONTWRITEBYTECODE": ""}
            frozen = wine.run(python / "python.exe", *_freezing("windows"))
            print(frozen.stdout, frozen.stderr, sep="", end="")
            if frozen.returncode:
                sys.exit(frozen.returncode)
    _add_notices(folder)
    for program in folder.glob("*.exe"):
        _sign(program)
    icon = folder.parent / "work" / "MedEval.ico"
    write_setup(folder, icon, product.VERSION, product.SETUP)
    write_msi(folder, icon, product.VERSION, product.MSI)
    shutil.make_archive(str(product.PORTABLE.with_suffix("")), "zip", folder.parent, folder.name)
    for package in (product.SETUP, product.MSI):
        _sign(package)
    return [product.SETUP, product.MSI, product.PORTABLE]


def build_linux() -> list[Path]:
    folder = product.frozen_folder("linux")
    install_qt_libraries()
    install_missing({"objdump": "binutils", "patchelf": "patchelf"})
    run(python_with("requirements-build.txt", product.WORK / "venv"), *_freezing("linux"))
    _unlink_unused_libraries(folder)
    _add_notices(folder)
    shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
    with tarfile.open(product.LINUX_ARCHIVE, "w:gz", compresslevel=6) as archive:
        archive.add(
            folder, folder.name, filter=lambda entry: entry.replace(uid=0, gid=0, uname="", gname="", deep=False)
        )
    return [product.LINUX_ARCHIVE]


def _freezing(system: str) -> list[str]:
    """Python's arguments. Paths are relative to the project, so they also hold under Wine."""
    places = ["--distpath", f"build/{system}", "--workpath", f"build/{system}/work"]
    shutil.rmtree(product.WORK / system, ignore_errors=True)
    return ["-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, "build_scripts/medeval.spec"]


def _unlink_unused_libraries(folder: Path) -> None:
    for binary in (folder / "_internal" / "pyarrow").glob("*.so*"):
        needed = subprocess.check_output(["patchelf", "--print-needed", binary], text=True).split()
        for library in filter(UNUSED_ARROW_LIBRARIES.fullmatch, needed):
            run("patchelf", "--remove-needed", library, binary)


def _add_notices(folder: Path) -> None:
    shutil.copy(folder / "_internal" / "medeval_gui" / "resources" / product.NOTICES, folder)


def _sign(path: Path) -> None:
    """MEDEVAL_SIGN is a command that signs, in place, the file named after it."""
    if command := os.environ.get("MEDEVAL_SIGN"):
        subprocess.run(f'{command} "{path}"', shell=True, check=True)


def main(*wanted: str) -> None:
    possible = {"windows": build_windows} | ({"linux": build_linux} if sys.platform == "linux" else {})
    if not set(wanted) <= set(possible):
        sys.exit(__doc__)
    os.chdir(product.ROOT)
    product.DIST.mkdir(exist_ok=True)
    for system in wanted or possible:
        print(f"Building for {system}…", flush=True)
        for package in possible[system]():
            with package.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            package.with_name(f"{package.name}.sha256").write_text(f"{digest}  {package.name}\n", newline="\n")
            print(f"dist/{package.name}  {package.stat().st_size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
