"""The project's own virtual environment and system libraries, set up with nothing but Python."""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from product import ROOT

# What Qt's wheels expect of a Linux system, and the Debian or Ubuntu package that provides each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def run(*command: str | Path, env: dict[str, str] | None = None, cwd: Path = ROOT) -> None:
    """Ends this script with the command's status if that is not 0."""
    if status := subprocess.run(command, cwd=cwd, env=env, check=False).returncode:
        sys.exit(status)


def install_system_packages(packages: Sequence[str]) -> None:
    """With apt, where that needs no password. Otherwise they are named."""
    if not packages or sys.platform != "linux":
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if shutil.which("apt-get") and shutil.which(apt[0]):
        print("Installing", *packages, file=sys.stderr)
        subprocess.run([*apt, "update"], stdout=sys.stderr, check=False)
        install = [*apt, "install", "-y", "--no-install-recommends", *packages]
        if subprocess.run(install, stdout=subprocess.DEVNULL, check=False).returncode == 0:
            return
    sys.exit(f"Some system packages are missing. On Debian or Ubuntu:\n  sudo apt-get install {' '.join(packages)}")


def install_missing(programs: Mapping[str, str]) -> None:
    """From each program to its Debian package."""
    install_system_packages([package for program, package in programs.items() if not shutil.which(program)])


def install_qt_libraries() -> None:
    if sys.platform == "linux":
        install_system_packages([package for library, package in QT_LIBRARIES.items() if not _loads(library)])


def python_with(requirements: str, folder: Path = ROOT / ".venv") -> Path:
    """The Python of a virtual environment that holds a locked requirements file."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lock = ROOT / "build_scripts" / requirements
    stamp, digest = folder / f"{requirements}.sha256", hashlib.sha256(lock.read_bytes()).hexdigest()
    if python.exists() and stamp.exists() and stamp.read_text() == digest:
        return python
    print(f"Setting up {folder.name}. This is needed once, and takes a few minutes.", file=sys.stderr)
    create = [sys.executable, "-m", "venv", str(folder)]
    if subprocess.run(create, check=False).returncode:  # Debian ships venv apart from Python
        install_system_packages([f"python3.{sys.version_info.minor}-venv"])
        run(*create)
    run(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--require-hashes", "-r", lock)
    stamp.write_text(digest)
    return python


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
