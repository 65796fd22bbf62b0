"""Bring resources/translations/zh_TW.po up to date with the source, and compile it."""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "zh_TW.po"
_MESSAGE_ARGUMENTS = {
    **dict.fromkeys(("say", "_say", "later", "Method"), slice(1)),
    "WordedProblem": slice(1, 2),
    "NoticeKind": slice(2, 4),
}


def source_messages() -> Catalog:
    """Return every message. They are read with `ast`, as Babel skips calls inside f-strings on Python 3.11."""
    found = Catalog()
    for path in sorted((ROOT / "medeval_gui").rglob("*.py")):
        for node in sorted(_marked(ast.parse(path.read_bytes())), key=lambda node: (node.lineno, node.col_offset)):
            texts = list(_texts(node))
            for message in [(texts[0], texts[1])] if isinstance(node, ast.Call) and texts else texts:
                found.add(message)
    return found


def _marked(module: ast.Module) -> Iterator[ast.expr]:
    """Yield each argument or table that holds messages, and each call of `plural`."""
    for node in ast.walk(module):
        match node:
            case ast.Call(func=ast.Attribute(attr="plural")):
                yield node
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in _MESSAGE_ARGUMENTS:
                yield from (each for each in node.args[_MESSAGE_ARGUMENTS[name]] if isinstance(each, ast.Constant))
            case ast.AnnAssign(annotation=ast.Subscript(value=ast.Name(id="Later")), value=ast.Dict() as table):
                yield table
            case ast.Assign(targets=[ast.Name(id="IN_TERMS_OF_AGREEMENT")]):  # it cannot import the mark
                yield node.value


def _texts(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.Tuple(elts=parts) | ast.Dict(values=parts) | ast.Call(args=parts):
            yield from (text for part in parts if not isinstance(part, ast.Call) for text in _texts(part))


def main() -> None:
    with CATALOGUE.open("rb") as file:
        catalogue = read_po(file)
    catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
    with CATALOGUE.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)
    with CATALOGUE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    for message in catalogue:
        if not message.string or not all(message.string):
            print("Untranslated:", message.id)


if __name__ == "__main__":
    main()
