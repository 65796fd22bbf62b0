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
from medeval_gui.tables.read.files import shown_name

Output = tuple[Path | None, Callable[[], bytes]]
"""Where to write, if anywhere, and what makes the content."""
_ABANDONED_AFTER = 60
"""Seconds. A younger draft may be another running copy's."""


def write_outputs(outputs: Sequence[Output], inputs: Sequence[Path], folders: Sequence[Path] = ()) -> None:
    """Write them, but never over an input or each other. The folders are made once all content is ready."""
    wanted = [(path, make) for path, make in outputs if path]
    taken = {os.path.normcase(os.path.realpath(path)) for path in inputs}
    for path, _ in wanted:
        key = os.path.normcase(os.path.realpath(path))
        if key in taken:
            raise Problem("output_is_input", file=shown_name(path))
        taken.add(key)
    contents = {path: make() for path, make in wanted}
    with contextlib.ExitStack() as on_failure:
        for folder in folders:
            with _named_failure(folder):
                if not folder.is_dir():
                    folder.mkdir()
                    on_failure.callback(_remove_if_empty, folder)
        write_files(contents)
        on_failure.pop_all()


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write all or none: beside their targets first, then into place. If one is locked, the others are put back."""
    drafts: dict[Path, Path] = {}
    copies: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            with _named_failure(path):
                target = Path(os.path.realpath(path))
                if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
                    raise PermissionError
                drafts[target] = _draft_path(target)
                _write_draft(drafts[target], content, target)
                if len(contents) > 1 and target.exists():
                    copies[target] = _draft_path(target)
                    _write_draft(copies[target], target.read_bytes(), target)
        try:
            for target, draft in drafts.items():
                with _named_failure(target):
                    draft.replace(target)
        except BaseException:  # also Ctrl-C
            if len(contents) > 1:
                _put_back([target for target, draft in drafts.items() if not draft.exists()], copies)
            raise
    finally:
        for target, draft in (*drafts.items(), *copies.items()):
            _remove_drafts(target, draft)


def _write_draft(draft: Path, content: bytes, target: Path) -> None:
    with draft.open("xb") as file:
        if target.exists():
            shutil.copymode(target, draft)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _put_back(replaced: Sequence[Path], copies: Mapping[Path, Path]) -> None:
    """Give these files their earlier content, and remove those that had none."""
    stuck = []
    for target in replaced:
        try:
            if target in copies:
                copies[target].replace(target)
            else:
                target.unlink()
        except OSError:
            stuck.append(shown_name(target))
    if stuck:
        raise Problem("outputs_partly_written", files=stuck) from None


def _remove_drafts(target: Path, own: Path) -> None:
    """Remove also those of a run that was killed, which may hold patient data."""
    with contextlib.suppress(OSError):
        own.unlink(missing_ok=True)
        for draft in target.parent.glob(f"{_draft_prefix(target)}{'[0-9a-f]' * 8}.part"):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                draft.unlink()


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def _draft_path(target: Path) -> Path:
    return target.with_name(f"{_draft_prefix(target)}{secrets.token_hex(4)}.part")


def _draft_prefix(target: Path) -> str:
    return f".medeval-{zlib.crc32(os.fsencode(target.name)):08x}"


@contextlib.contextmanager
def _named_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        codes: dict[int | None, str] = {errno.ENOENT: "output_folder_missing", errno.ENOSPC: "output_disk_full"}
        raise Problem(codes.get(error.errno, "output_unwritable"), file=shown_name(path)) from None
