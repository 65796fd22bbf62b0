"""A private X display with a window manager."""

import contextlib
import os
import subprocess
import time
from collections.abc import Callable, Iterator
from typing import TypeVar

Found = TypeVar("Found")


@contextlib.contextmanager
def virtual_display() -> Iterator[str]:
    quiet = subprocess.DEVNULL
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            with subprocess.Popen(
                ["openbox"], env=os.environ | {"DISPLAY": display}, stdout=quiet, stderr=quiet
            ) as manager:
                try:
                    yield display
                finally:
                    manager.terminate()
        finally:
            server.terminate()


def wait_for(what: str, find: Callable[[], Found], seconds: float = 120) -> Found:
    deadline = time.monotonic() + seconds
    while not (found := find()):
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.3)
    return found


def xdotool(display: str, *words: str) -> str:
    environment = os.environ | {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
    return subprocess.run(
        ["xdotool", *words], env=environment, capture_output=True, text=True, check=False
    ).stdout.strip()
