"""Fail if the frozen program in this folder lacks a module that MedEval imports anywhere, or one that those need.

Run it with the Python that froze the program. Every import in the source, also within a function, is tried here
while all modules that are not in the bundle are hidden.
"""

import ast
import os
import sys
import zipfile
from collections.abc import Collection, Iterator, Sequence
from importlib.machinery import EXTENSION_SUFFIXES, FrozenImporter, PathFinder
from pathlib import Path

from product import CONSOLE, ROOT

_WINDOWS_ONLY = ("msvcrt", "winreg", "_winapi")
_START_UP_MODULE = "m"  # PyInstaller's code for what it loads before it opens its archive, such as `struct`


def bundled_modules(folder: Path) -> set[str]:
    """Return the names in the program's archive, in its base library, and of its compiled extensions."""
    from PyInstaller.archive.readers import CArchiveReader

    archive, internal = CArchiveReader(str(folder / CONSOLE)), folder / "_internal"
    names = set(archive.open_embedded_archive("PYZ.pyz").toc)
    names |= {name for name, (*_, kind) in archive.toc.items() if kind == _START_UP_MODULE}
    with zipfile.ZipFile(internal / "base_library.zip") as base:
        files = [Path(name) for name in base.namelist()]
    files += (
        path.relative_to(internal) for path in internal.rglob("*") if path.name.endswith(tuple(EXTENSION_SUFFIXES))
    )
    for file in files:
        packages = () if "lib-dynload" in file.parts else file.parts[:-1]
        names.add(".".join([*packages, file.name.partition(".")[0]]).removesuffix(".__init__"))
    return names


def imports(source: Path) -> Iterator[tuple[int, str, list[str]]]:
    """Yield the line, the module and the names of each import that can run, also by `import_module` of a literal."""
    nodes: list[ast.AST] = [ast.parse(source.read_bytes())]
    for node in nodes:  # grows as it goes
        match node:
            case ast.If(test=ast.Name(id="TYPE_CHECKING")):
                nodes += node.orelse
                continue
            case ast.Import():
                yield from ((node.lineno, alias.name, []) for alias in node.names)
            case ast.ImportFrom(module=str(module)):
                yield node.lineno, module, [alias.name for alias in node.names]
            case ast.Call(func=ast.Attribute(attr="import_module"), args=[ast.Constant(value=str(module))]):
                yield node.lineno, module, []
        nodes += ast.iter_child_nodes(node)


class OnlyBundled:
    """An import finder that hides what the frozen program could not find."""

    def __init__(self, bundled: Collection[str]) -> None:
        self._bundled = bundled

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> None:
        from_a_file = PathFinder.find_spec(name, path)  # a library may also make modules as it runs
        if from_a_file and from_a_file.origin and name not in self._bundled and not _is_in_python(name):
            raise ModuleNotFoundError(f"{name} is not in the bundle", name=name)


def _is_in_python(name: str) -> bool:
    return name in sys.builtin_module_names or FrozenImporter.find_spec(name) is not None


def failed_imports(sources: Collection[Path], bundled: Collection[str]) -> Iterator[str]:
    """Yield the place and the cause of each import that the frozen program could not do."""
    sys.meta_path.insert(0, OnlyBundled(bundled))
    for source in sources:
        for line, module, names in imports(source):
            try:
                if module not in _WINDOWS_ONLY:
                    _import(module, names, bundled)
            except ImportError as error:
                yield f"{source.name}:{line} imports {module}: {error}"


def _import(module: str, names: list[str], bundled: Collection[str]) -> None:
    imported = __import__(module, fromlist=names or ["__name__"])
    if getattr(imported, "__file__", None) and not (
        module in bundled or imported.__name__ in bundled or _is_in_python(module)
    ):
        raise ModuleNotFoundError(f"{module} is not in the bundle")  # this script had loaded it already
    if missing := [name for name in names if not hasattr(imported, name)]:
        raise ImportError(f"{missing[0]} is not in the bundle")


def main(folder: str) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    sys.path.insert(0, str(ROOT))
    bundled, sources = bundled_modules(Path(folder)), [ROOT / "main.py"]
    for source in sorted((ROOT / "medeval_gui").rglob("*.py")):  # the Python API is no part of the program
        if ".".join(source.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") in bundled:
            sources.append(source)
    sys.exit("\n".join(failed_imports(sources, bundled)) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
