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
    *("pyqtgraph.opengl", "pyqtgraph.examples", "pyqtgraph.jupyter"),
    *("contourpy", "fontTools", "mpl_toolkits"),  # matplotlib draws with these, and here it only measures text
    *("PIL._avif", "PIL._webp", "PIL._imagingtk", "PIL._imagingft", "PIL._imagingcms"),
    *("tkinter", "sqlite3", "ssl", "_ssl", "readline", "curses", "setuptools", "pkg_resources", "pip"),
]
# A list of what is wanted, because each release adds clients of networks and cloud stores.
_ARROW_MODULES = {
    *("lib", "_generated_version", "ipc", "types", "util", "vendored", "pandas_compat"),
    *("compute", "_compute", "_compute_docstrings", "csv", "_csv"),
}
# What `import matplotlib.ft2font` loads.
_MATPLOTLIB_MODULES = {
    *("ft2font", "_api", "_c_internal_utils", "_docstring", "_enums", "_fontconfig_pattern", "_path", "_version"),
    *("_cm", "_cm_bivar", "_cm_listed", "_cm_multivar", "_color_data", "cm", "colorizer", "colors"),
    *("artist", "backends", "bezier", "cbook", "mlab", "path", "rcsetup", "scale", "ticker", "transforms"),
}
# What python-docx uses. Among the rest are stylesheets without a licence.
_LXML_MODULES = {"etree", "_elementpath"}
# On Linux, pyarrow's core names these as needed but takes no symbol from them. build.py removes the names.
UNUSED_ARROW_LIBRARIES = re.compile(r"lib(parquet|arrow_(acero|dataset|substrait))\.so[.\d]*")
# It makes a temporary folder at every start, which a killed process would leave. export/fonts.py does without.
UNUSED_HOOKS = ("pyi_rth_mplconfig",)

# A list of what is wanted, because the others include a network server and the GPL-only virtual keyboard.
_QT_PLUGINS = re.compile(
    r"(lib)?(qwindows|qxcb|qoffscreen|qsvg|qsvgicon|qico|(compose|ibus)platforminputcontextplugin)\.(dll|so)"
)
_UNUSED_DATA = re.compile(
    r"PySide6/(Qt/)?translations/(?!qtbase_zh_TW\.qm)|pyqtgraph/(colors/maps|icons/peegee)/"
    r"|matplotlib/mpl-data/(?!matplotlibrc|fonts/ttf/(DejaVuSans[.-]|LICENSE_DEJAVU))"
    r"|docx/templates/default-docx-template/|pyarrow/|chardet/models/training_metadata"
)


def unused_modules() -> list[str]:
    unused = list(_UNUSED_MODULES)
    for package, wanted in (("pyarrow", _ARROW_MODULES), ("matplotlib", _MATPLOTLIB_MODULES), ("lxml", _LXML_MODULES)):
        found = find_spec(package)
        assert found
        names = {module.name for module in pkgutil.iter_modules(found.submodule_search_locations)}
        unused += (f"{package}.{name}" for name in sorted(names - wanted))
    return unused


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
