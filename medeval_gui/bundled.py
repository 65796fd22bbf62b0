"""Where the files that ship with the program are."""

from pathlib import Path

FONT_FAMILY = "Noto Sans CJK TC"
NOTICES_FILE = "THIRD-PARTY-NOTICES.txt"
"""A resource that is generated when the program is frozen."""


def resource(*parts: str) -> Path:
    return _shipped("resources").joinpath(*parts)


def manual(page: str) -> Path:
    return _shipped("docs") / page


def _shipped(folder: str) -> Path:
    """It is inside an installed package, and beside a checked-out one."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def font_file() -> Path:
    import noto_cjk_sans_otc

    return Path(str(noto_cjk_sans_otc.FONT_PATH))
