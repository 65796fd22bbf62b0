"""Where the files that ship with the program are."""

from pathlib import Path

FONT_FAMILY = "Noto Sans CJK TC"
NOTICES_FILE = "THIRD-PARTY-NOTICES.txt"
"""A resource that is generated when the program is frozen."""


def resource(*parts: str) -> Path:
    """A file of `resources/`, which is inside an installed package and beside a checked-out one."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)


def font_file() -> Path:
    import noto_cjk_sans_otc

    return Path(str(noto_cjk_sans_otc.FONT_PATH))
