"""What the bundled fonts can print, and how wide it is."""

import importlib
import os
import sys
import tempfile
import threading
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from medeval_gui.bundled import font_file, symbol_font_file

if TYPE_CHECKING:
    import typst
    from matplotlib.ft2font import FT2Font

_MEASURING = threading.Lock()  # a font holds one glyph at a time, and a preview may be drawn during an export
_EM = 1000


@cache
def typst_fonts() -> "typst.Fonts":
    """Return the same fonts every time, or Typst's cache would hold a copy for each of the last ten documents."""
    import typst

    return typst.Fonts(False, False, [font_file().parent, symbol_font_file().parent])


def printable(text: str) -> str:
    """Return the text with a code for each character that both fonts lack: PDF/A would refuse the whole report."""

    def shown(character: str) -> str:
        if unicodedata.category(character)[0] != "C" and _advance(character) is not None:
            return character
        return " " if character.isspace() else f"[U+{ord(character):04X}]"

    return text if text.isascii() and text.isprintable() else "".join(map(shown, text))


def printed_width(text: str) -> float:
    """Return the width in ems, without kerning."""
    return sum(_advance(character) or 0.0 for character in printable(text))


@cache
def _advance(character: str) -> float | None:
    """Return its width in ems in the first font that has it, or `None`."""
    with _MEASURING:
        font = next((font for font in _fonts() if font.get_char_index(ord(character))), None)
        return font.load_char(ord(character)).linearHoriAdvance / 65536 / _EM if font else None


@cache
def _fonts() -> "list[FT2Font]":
    if getattr(sys, "frozen", False):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ["MPLCONFIGDIR"] = folder  # or loading it would leave a folder in the user's profile
            importlib.import_module("matplotlib")
    from matplotlib import ft2font

    fonts = [ft2font.FT2Font(str(file)) for file in (font_file(), symbol_font_file())]
    for font in fonts:
        font.set_size(_EM, 72)
    return fonts
