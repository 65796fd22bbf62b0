"""Saving or copying the report's figures, one by one or all at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QPixmap
from PySide6.QtWidgets import QCheckBox, QLabel, QListWidget, QWidget

from medeval_gui.export.figures import FORMATS, RESOLUTIONS, figure_bytes, file_names
from medeval_gui.present.blocks import Picture
from medeval_gui.present.figures import colours
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.problems import Progress
from medeval_gui.study.report_settings import FigureStyle
from medeval_gui.ui.dialogs.frames import open_dialog
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.controls import Choice, Line, button, fine_print, label
from medeval_gui.ui.widgets.layout import CENTRE, column, holding, row
from medeval_gui.ui.widgets.number_field import NumberField

Outcome = TypeVar("Outcome")


class FigureDialog(QWidget):
    def __init__(self, parent: QWidget, work: AnyWork, files: Files) -> None:
        super().__init__()
        self._work, self._files, say = work, files, work.say
        self._figures: list[Picture] = []
        self.names, self.picture = QListWidget(), QLabel(say("Calculating…"), alignment=CENTRE)
        self.names.setAccessibleName(say("Figures"))
        self.names.setFixedWidth(260)
        self.names.currentRowChanged.connect(self._preview)
        self.picture.setMinimumSize(300, 170)
        self.kind = Choice(lambda kind: self.dpi.setEnabled(kind in ("png", "tiff")), say("Format"))
        self.dpi = Choice(lambda _: None, say("Resolution"))
        self.kind.offer([(kind.upper(), kind) for kind in FORMATS], "png")
        self.dpi.offer([(f"{dpi} dpi", dpi) for dpi in RESOLUTIONS], RESOLUTIONS[0])
        self.copy, self.save = button(say("Copy"), self._copy), button(say("Save…"), self._save, "primary")
        self.save_all = button(say("Save all…"), self._save_all)
        self.status = Line(ink=colours.MUTED)
        self._actions = holding(row(self.kind, self.dpi, self.save, self.save_all, self.copy, self.status))
        self._actions.setEnabled(False)
        self.journal = QCheckBox(say("Black and white, for a journal"))
        self.journal.clicked.connect(lambda journal: self._change_style(journal=journal))
        names = say("Width in mm"), say("Font size")
        self.width_in_mm = NumberField(names[0], say, lambda width: self._change_style(width=width), width=62)
        self.font_size = NumberField(names[1], say, lambda size: self._change_style(font_size=size), width=62)
        sizes = label(names[0]), self.width_in_mm, 8, label(names[1]), self.font_size
        self._styles = holding(row(self.journal, 12, *sizes, 8, fine_print(say("Also for the figures in Word."))))
        self._styles.setEnabled(False)
        self._show_style()
        self.setLayout(column(row(self.names, self.picture), self._styles, self._actions))
        dialog, _ = open_dialog(parent, say("Figures"), self, (900, 510))
        dialog.finished.connect(lambda: work.jobs.cancel("figure"))
        files.exports.written.connect(self._show_saved)
        if figures := work.figures():
            self._start(figures, self._offer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep Enter in a field from closing the dialog."""
        event.setAccepted(event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter))

    def _start(self, job: Callable[[Progress], Outcome], done: Callable[[Outcome], None]) -> None:
        self._work.jobs.start(self, "figure", job, done, self._work.refused.emit)

    def _offer(self, figures: list[Picture]) -> None:
        self._figures = figures
        self.names.addItems([block.name for block in figures])
        self.names.setCurrentRow(0)
        self._actions.setEnabled(True)
        self._styles.setEnabled(True)

    @property
    def _style(self) -> FigureStyle:
        return self._work.study.report.figures if self._work.study else FigureStyle()

    def _show_style(self) -> None:
        self.journal.setChecked(self._style.journal)
        for field, value in ((self.width_in_mm, self._style.width), (self.font_size, self._style.font_size)):
            field.show_text("" if value is None else exact_text(value))

    def _change_style(self, **changes: Any) -> None:
        if study := self._work.study:
            self._work.change_report(replace(study.report, figures=replace(self._style, **changes)))
            self._show_style()
            self._preview()

    def _drawing(self, kind: str, dpi: int) -> Callable[[Progress], bytes]:
        block, style = self._figures[self.names.currentRow()], self._style
        return lambda _progress: figure_bytes(block, kind, dpi, style)

    def _preview(self) -> None:
        self.picture.clear()
        self.status.set_text("")
        self._start(self._drawing("png", 200), self._show_picture)

    def _show_picture(self, png: bytes) -> None:
        ratio, keep = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
        size, smooth = self.picture.size() * ratio * 0.98, Qt.TransformationMode.SmoothTransformation
        picture = QImage.fromData(png).scaled(size, keep, smooth)
        picture.setDevicePixelRatio(ratio)
        self.picture.setPixmap(QPixmap.fromImage(picture))

    def _copy(self) -> None:
        self.setFocus()  # a size that is being typed counts

        def copy(png: bytes) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(png))
            self._show_picture(png)
            self.status.set_text(self._work.say("Copied"))

        self._start(self._drawing("png", self.dpi.value()), copy)

    def _save(self) -> None:
        self.setFocus()
        kind = self.kind.value()
        name = file_names(self._figures, kind)[self.names.currentRow()].partition(" ")[2]
        drawing = self._drawing(kind, self.dpi.value())
        self._files.exports.file(self._work.say("Figures"), name, f"{kind.upper()} (*.{kind})", drawing)

    def _save_all(self) -> None:
        self.setFocus()
        kind, dpi = self.kind.value(), self.dpi.value()
        names = zip(file_names(self._figures, kind), self._figures, strict=True)
        contents = {name: partial(figure_bytes, picture, kind, dpi, self._style) for name, picture in names}
        self._files.exports.folder(self._work.say("Figures"), contents)

    def _show_saved(self, path: Path, _patient_data: bool) -> None:
        self.status.set_text(self._work.say("Saved {file}", file=path.name))
