"""The files that a user's paths stand for: a file itself, those of a folder or a zip, or those that fit a pattern."""

import contextlib
import fnmatch
import glob
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath

from medeval_gui.problems import Problem
from medeval_gui.tables import limits
from medeval_gui.tables.cells.spelling import fold
from medeval_gui.tables.source import Source

TABLE_SUFFIXES = (
    *(".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods"),
    *(".sav", ".zsav", ".dta", ".sas7bdat", ".xpt", ".json", ".jsonl", ".ndjson"),
)
MOST_FILES = 2_000
_STEPS = re.compile(rb'\W*\[\s*\{\s*"step"\s*:')
_NAME_IS_UTF_8 = 0x800


def shown_name(path: Path) -> str:
    """Return the file's name, safe to write as UTF-8 even where the file system's bytes are not."""
    return _writable(path.name)


def source_at(path: Path) -> Source:
    return Source(shown_name(path), "", path=path.absolute())


def sources_in(paths: Sequence[Path]) -> list[Source]:
    """Return the files, those of each path in the order of their names. Files of one name get their folders'."""
    found = [(path, _sources(path)) for path in paths]
    taken = {source.path for _, own in found for source in own}
    sources = [source for path, own in found for source in _with_passed_over(own, path, taken)]
    if len(sources) > MOST_FILES:
        raise Problem("too_many_files", limit=MOST_FILES)
    places = [place_of(source) for source in sources]
    for depth in range(2, 6):
        if len({source.name for source in sources}) < len(set(places)):
            names = (_writable("/".join(place.parts[1:][-depth:])) for place in places)
            sources = [replace(source, name=name) for source, name in zip(sources, names, strict=True)]
    return sources


def place_of(source: Source) -> Path:
    """Return the path that stands for this one file, which leads through a zip where it lies in one."""
    assert source.path
    return source.path / source.member if source.member else source.path


def member_bytes(source: Source) -> bytes:
    """Return the content of a file that lies in a zip."""
    assert source.path
    with _opened(source.path) as archive:
        entry = next((each for each in archive.infolist() if _entry_name(each) == source.member), None)
        if entry is None:
            raise Problem("file_not_found", file=source.name)
        if entry.flag_bits & 1:
            raise Problem("zip_password", file=shown_name(source.path))
        if entry.file_size > limits.FILE_BYTES:
            raise Problem("file_too_large", file=source.name, limit=limits.FILE_BYTES // 1024**3)
        return archive.read(entry)


def _sources(path: Path) -> list[Source]:
    archive = next((each for each in (path, *path.parents) if _is_zip(each)), None)
    if archive:
        found = _members(archive, path.relative_to(archive).as_posix())
    elif os.path.isdir(path):  # noqa: PTH112 (it raises nothing)
        files = _tables(path.glob("*"))
        if all(file.suffix.lower() == ".txt" for file in files):  # none, or notes beside the folders of tables
            files = [file for file in _tables(path.rglob("*")) if file not in files] or files
        found = list(map(source_at, files))
    elif "*" in str(path) and not os.path.lexists(path):
        pattern = "*".join(map(glob.escape, str(path).split("*")))
        files = _tables(map(Path, glob.glob(pattern)), any_suffix=not pattern.endswith("*"))  # noqa: PTH207
        found = [source for file in files for source in (_members(file, ".") if _is_zip(file) else [source_at(file)])]
    else:
        return [source_at(path)]
    if not found:
        raise Problem("no_tables_found", file=shown_name(path.absolute()))
    return found


def _with_passed_over(sources: list[Source], path: Path, taken: Collection[Path | None]) -> list[Source]:
    """Return a folder's files, each with the number of its format that lie one level further down and are not taken."""
    below = _tables(path.glob("*/*")) if os.path.isdir(path) else []  # noqa: PTH112
    left = Counter(file.suffix.lower() for file in below if file.absolute() not in taken)
    return [replace(source, passed_over=left[PurePath(source.name).suffix.lower()]) for source in sources]


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113


def _tables(paths: Iterator[Path], *, any_suffix: bool = False) -> list[Path]:
    tables = (path for path in paths if _is_named_like_a_table(path.name, any_suffix=any_suffix) and path.is_file())
    return sorted((path for path in tables if not _holds_steps(path)), key=lambda path: natural_order(str(path)))


def _is_named_like_a_table(name: str, *, any_suffix: bool) -> bool:
    """Return whether it is, and is not one of the files that Excel or macOS leave beside those that they open."""
    return (any_suffix or name.lower().endswith(TABLE_SUFFIXES)) and not name.startswith((".", "~$"))


def _holds_steps(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return path.suffix.lower() == ".json" and bool(_STEPS.match(file.read(200)))
    return False


def _members(path: Path, pattern: str) -> list[Source]:
    """Return the zip's tables that fit the pattern, or all for `.`."""
    names, whole = [], pattern == "."
    with _opened(path) as archive:
        for entry in archive.infolist():
            name = _entry_name(entry)
            fits = whole or fnmatch.fnmatchcase(name, "*".join(map(glob.escape, pattern.split("*"))))
            if fits and not entry.is_dir() and _is_named_like_a_table(PurePosixPath(name).name, any_suffix=not whole):
                is_json = name.lower().endswith(".json") and not entry.flag_bits & 1
                names += [] if is_json and _STEPS.match(archive.open(entry).read(200)) else [name]
    ordered = sorted(names, key=natural_order)
    return [Source(PurePosixPath(name).name, "", path=path.absolute(), member=name) for name in ordered]


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """Return its name. Windows writes those of Taiwan in Big5, and macOS writes UTF-8, without saying so."""
    name = entry.filename.lstrip("/")
    if entry.flag_bits & _NAME_IS_UTF_8:
        return name
    with contextlib.suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name.encode("cp437", "replace").decode("cp950", "replace")


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise Problem("zip_damaged", file=shown_name(path)) from None
    except OSError:
        raise Problem("file_unreadable", file=shown_name(path)) from None


def natural_order(name: str) -> str:
    """Return a key by which month 2 comes before month 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold())


def name_letters(path: str) -> str:
    """Return the letters of a file's name or pattern, which stay from month to month."""
    return re.sub(r"[\W\d_]+", "", fold(PurePath(path).stem))


def _writable(name: str) -> str:
    return name.encode(errors="replace").decode()
