"""What the frozen program leaves out of what PyInstaller finds. `verify.py` shows that the rest is enough."""

import pkgutil
import re
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import PurePath

Entry = tuple[str, str, str]
"""PyInstaller's name in the bundle, source and kind."""

_UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in ("Network", "Qml", "Quick", "Sql", "DBus", "PrintSupport", "UiTools", "Xml")),
    *(f"scipy.{name}" for name in ("cluster", "datasets", "fftpack", "integrate", "interpolate")),
    *(f"scipy.{name}" for name in ("io", "ndimage", "odr", "signal", "stats")),
    *("pyqtgraph.opengl", "pyqtgraph.examples", "pyqtgraph.jupyter", "matplotlib.pyplot"),
    *("PIL._avif", "PIL._webp", "PIL._imagingtk", "PIL._imagingft", "PIL._imagingcms"),
    *("tkinter", "sqlite3", "ssl", "_ssl", "readline", "curses", "setuptools", "pkg_resources", "pip"),
]
# A list of what is wanted, because each release adds clients of networks and cloud stores.
_ARROW_MODULES = {
    *("lib", "_generated_version", "ipc", "types", "util", "vendored", "pandas_compat"),
    *("compute", "_compute", "_compute_docstrings", "csv", "_csv"),
}
# On Linux, pyarrow's core names these as needed but takes no symbol from them. build.py removes the names.
UNUSED_ARROW_LIBRARIES = re.compile(r"lib(parquet|arrow_(acero|dataset|substrait))\.so[.\d]*")
# It makes a temporary folder at every start, which a killed process would leave. export/fonts.py does without.
UNUSED_HOOKS = ("pyi_rth_mplconfig",)

# A list of what is wanted, because the others include a network server and the GPL-only virtual keyboard.
_QT_PLUGINS = re.compile(
    r"(lib)?(qwindows|qxcb|qoffscreen|qsvg|qsvgicon|qico|(compose|ibus)platforminputcontextplugin)\.(dll|so)"
)
_UNUSED_DATA = re.compile(
    r"PySide6/(Qt/)?translations/(?!qtbase_zh_TW\.qm)|matplotlib/mpl-data/(sample_data|images|fonts/(afm|pdfcorefonts))/"
    r"|matplotlib/mpl-data/fonts/ttf/(STIX|cm|DejaVuSerif|DejaVuSansMono)|pyqtgraph/(colors/maps|icons/peegee)/"
    r"|pyarrow/|chardet/models/training_metadata"
)


def unused_modules() -> list[str]:
    arrow = find_spec("pyarrow")
    assert arrow
    names = {module.name for module in pkgutil.iter_modules(arrow.submodule_search_locations)}
    return [*_UNUSED_MODULES, *(f"pyarrow.{name}" for name in sorted(names - _ARROW_MODULES))]


def needed_binaries(binaries: list[Entry]) -> list[Entry]:
    """Python's library and extensions, the wanted Qt plugins, and every library that those link to."""
    from PyInstaller.depend.bindepend import get_imports

    def is_root(name: str, kind: str) -> bool:
        path = PurePath(name)
        if "plugins" in path.parts:
            return bool(_QT_PLUGINS.fullmatch(path.name))
        is_extension = kind == "EXTENSION" or name.endswith(EXTENSION_SUFFIXES[0])  # pyarrow.lib passes for a library
        return is_extension or bool(re.match(r"(lib)?python3|vcruntime|msvcp", path.name.lower()))

    by_name: dict[str, list[Entry]] = {}
    for entry in binaries:
        if not UNUSED_ARROW_LIBRARIES.fullmatch(name := PurePath(entry[0]).name.lower()):
            by_name.setdefault(name, []).append(entry)
    needed = [entry for entry in binaries if is_root(entry[0], entry[2])]
    for _, source, _ in needed:  # grows as it goes
        for library, _ in get_imports(source):
            needed += [entry for entry in by_name.get(PurePath(library).name.lower(), []) if entry not in needed]
    # Windows 10 has these itself. A test bed's stand-ins for them must never be shipped.
    return [
        entry for entry in needed if not re.match(r"icu(uc|dt)\d*\.dll|bcryptprim|ucrtbase|api-ms-", entry[0].lower())
    ]


def is_needed_data(entry: Entry, binaries: list[Entry]) -> bool:
    name, source, kind = entry
    if kind == "SYMLINK":
        return any(binary[0] == source for binary in binaries)
    return not _UNUSED_DATA.match(PurePath(name).as_posix())
