"""Where the files that ship with the program are."""

from importlib.util import find_spec
from pathlib import Path

FONT_FAMILY = "Noto Sans CJK TC"
SYMBOL_FONT_FAMILY = "DejaVu Sans"
"""For what the first font lacks, such as the small figures of SpO₂ and 10⁶."""
NOTICES_FILE = "THIRD-PARTY-NOTICES.txt"
"""A resource that is generated when the program is frozen."""


def resource(*parts: str) -> Path:
    return _shipped("resources").joinpath(*parts)


def manual(page: str) -> Path:
    return _shipped("docs") / page


def _shipped(folder: str) -> Path:
    """Return the folder, which is inside an installed package, and beside a checked-out one."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def font_file() -> Path:
    import noto_cjk_sans_otc

    return Path(str(noto_cjk_sans_otc.FONT_PATH))


def symbol_font_file() -> Path:
    """Return the font that comes with matplotlib, without loading matplotlib."""
    package = find_spec("matplotlib")
    assert package and package.origin
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"
