"""The icon and version information of the Windows programs."""

from pathlib import Path
from typing import Any

from product import ROOT, VERSION


def write_icon(path: Path) -> Path:
    from PIL import Image
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(256, 256, QImage.Format.Format_RGBA8888)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(ROOT / "resources" / "icon.svg")).render(painter)
    sizes = [(side, side) for side in (16, 24, 32, 48, 64, 256)]
    Image.frombytes("RGBA", (256, 256), bytes(image.constBits())).save(path, sizes=sizes)
    return path


def version_information(name: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    fields = {
        "FileDescription": "MedEval",
        "FileVersion": VERSION,
        "InternalName": name,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "MedEval",
        "ProductVersion": VERSION,
    }
    strings = info.StringTable("040904B0", [info.StringStruct(*field) for field in fields.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 1200])])  # US English, in Unicode
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([strings]), language])
