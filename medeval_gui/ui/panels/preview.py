"""The report's real pages. They are covered from the moment that they are out of date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from medeval_gui.export.pdf import page_pictures
from medeval_gui.present.blocks import Document
from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem, Progress, within
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.controls import button, label
from medeval_gui.ui.widgets.layout import column, row
from medeval_gui.ui.widgets.theme import colour

_A4_INCHES, _A4_SHAPE, _WIDEST, _GAP = 8.27, 297 / 210, 900, 10


class Preview(QWidget):
    def __init__(self, work: AnyWork, in_view: Callable[[], bool]) -> None:
        super().__init__()
        self._work, say = work, work.say
        self._in_view = in_view
        self._drawn: object = None
        self.status, self.again = label(ink=colours.MUTED, wrap=True), button(say("Calculate"), self._draw, "link")
        self.pages, area = _Pages(), QScrollArea(widgetResizable=True)
        area.setWidget(self.pages)
        area.setAccessibleName(say("Preview"))
        area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages.setObjectName("content")
        self.setLayout(column(row(self.status, self.again), area))
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self._draw)
        for changed in (work.navigation.changed, work.data_changed, work.result_changed, work.settings_changed):
            changed.connect(self._refresh)
        work.jobs.changed.connect(self._offer_again)
        work.cancelled.connect(self._stop_waiting)

    def _refresh(self, _result: object = None) -> None:
        work = self._work
        wanted = (work.study, work.can_report, work.settings.report_wording, work.views)
        if not self._in_view():
            self._pause.stop()
            self._drawn = None
            work.jobs.cancel("preview")
        elif wanted != self._drawn:
            self._drawn = wanted
            self._pause.start(500 if self.pages.pictures else 0)
            work.jobs.cancel("preview")
            self.status.setText(work.say("Preparing the pages…"))
            self.pages.show_pictures(self.pages.pictures, current=False)

    def _draw(self) -> None:
        work = self._work
        if document := work.document():
            self.status.setText(work.say("Preparing the pages…"))
            dpi = min(_WIDEST * self.devicePixelRatioF() * 1.3, 1800) / _A4_INCHES
            work.jobs.start(self, "preview", partial(_pictures, document, dpi), self._show, self._show_problem)

    def _show(self, pictures: list[bytes]) -> None:
        self.pages.show_pictures(pictures, current=True)
        say = self._work.say
        self.status.setText(say.plural("Preview: {count} page", "Preview: {count} pages", len(pictures)))
        self._offer_again()

    def _show_problem(self, problem: Problem) -> None:
        self.status.setText(problem_text(problem, self._work.say))

    def _stop_waiting(self) -> None:
        self._pause.stop()
        if not self.pages.current:
            self.status.clear()
        self._offer_again()

    def _offer_again(self) -> None:
        """Offer to make the pages, after the user cancelled that."""
        busy = self._pause.isActive() or "preview" in self._work.jobs.current
        self.again.setVisible(not (busy or self.pages.current))


class _Pages(QWidget):
    """Only the pages in view are unpacked."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures: list[bytes] = []
        self.current = False
        self._unpacked: dict[int, QImage] = {}

    def show_pictures(self, pictures: list[bytes], *, current: bool) -> None:
        self.pictures, self.current = pictures, current
        self.resizeEvent(None)
        self.update()

    def resizeEvent(self, _event: QResizeEvent | None) -> None:
        self._unpacked = {}
        self.setMinimumHeight(self._place(len(self.pictures)).top())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, picture in enumerate(self.pictures):
                if not (place := self._place(index)).intersects(self.visibleRegion().boundingRect()):
                    self._unpacked.pop(index, None)
                    continue
                if index not in self._unpacked:
                    width = round(place.width() * self.devicePixelRatioF())
                    smooth = Qt.TransformationMode.SmoothTransformation
                    self._unpacked[index] = QImage.fromData(picture).scaledToWidth(width, smooth)
                painter.drawImage(place, self._unpacked[index])
                if not self.current:
                    painter.fillRect(place, QColor(255, 255, 255, 225))
                painter.setPen(colour(colours.RULE))
                painter.drawRect(place.adjusted(0, 0, -1, -1))

    def _place(self, index: int) -> QRect:
        width = min(self.width(), _WIDEST)
        height = round(width * _A4_SHAPE)
        return QRect((self.width() - width) // 2, index * (height + _GAP), width, height)


def _pictures(document: Callable[[Progress], Document], dpi: float, progress: Progress) -> list[bytes]:
    return page_pictures(document(within(progress, 0, 2)), dpi, within(progress, 1, 2))
