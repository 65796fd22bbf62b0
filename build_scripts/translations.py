"""Bring resources/translations/zh_TW.po up to date with the source, and compile it."""

import ast
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "zh_TW.po"


def source_messages() -> Catalog:
    """Read with `ast`, because Babel's extractor skips calls inside f-strings on Python 3.11."""
    found = Catalog()
    for path in sorted((ROOT / "medeval_gui").rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            texts = [str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)]
            if name in ("say", "_say", "later", "plural") and texts:
                found.add((texts[0], texts[1]) if name == "plural" else texts[0])
    return found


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
