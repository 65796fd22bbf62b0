"""Writing files so that a failure leaves the old ones whole and nothing else behind."""

import contextlib
import errno
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from medeval_gui.problems import Problem
from medeval_gui.tables.reading import shown_name

Output = tuple[Path | None, Callable[[], bytes]]
"""Where to write, if anywhere, and what makes the content."""
_ABANDONED_AFTER = 60
"""Seconds. A younger draft may be another running copy's."""


def write_outputs(outputs: Sequence[Output], inputs: Sequence[Path], folders: Sequence[Path] = ()) -> None:
    """Never over a file that was read, or over each other. Those folders are made once all content is ready."""
    wanted = [(path, make) for path, make in outputs if path]
    taken = {os.path.normcase(os.path.realpath(path)) for path in inputs}
    for path, _ in wanted:
        key = os.path.normcase(os.path.realpath(path))
        if key in taken:
            raise Problem("output_is_input", file=shown_name(path))
        taken.add(key)
    contents = {path: make() for path, make in wanted}
    for folder in folders:
        with _named_failure(folder):
            folder.mkdir(exist_ok=True)
    write_files(contents)


def write_files(contents: Mapping[Path, bytes]) -> None:
    """All are written beside their targets first, and only then put in place."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            with _named_failure(path):
                target = Path(os.path.realpath(path))
                if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
                    raise PermissionError
                drafts[target] = target.with_name(f"{_draft_prefix(target)}{secrets.token_hex(4)}.part")
                with drafts[target].open("xb") as file:
                    if target.exists():
                        shutil.copymode(target, drafts[target])
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
        for target, draft in drafts.items():
            with _named_failure(target):
                draft.replace(target)
    finally:
        for target in drafts:  # also those of a run that was killed, which may hold patient data
            with contextlib.suppress(OSError):
                drafts[target].unlink(missing_ok=True)
                for draft in target.parent.glob(f"{_draft_prefix(target)}{'[0-9a-f]' * 8}.part"):
                    if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                        draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".medeval-{zlib.crc32(os.fsencode(target.name)):08x}"


@contextlib.contextmanager
def _named_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        codes: dict[int | None, str] = {errno.ENOENT: "output_folder_missing", errno.ENOSPC: "output_disk_full"}
        raise Problem(codes.get(error.errno, "output_unwritable"), file=shown_name(path)) from None
