"""Time the real window: a drag at a hundred and at a million rows, and its longest stall during other work."""

import gc
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QSettings, Qt, QTimer
from PySide6.QtTest import QTest

from medeval_gui.present.figures.distribution import Shape
from medeval_gui.results.zones import ZoneBounds
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.study.cases import CaseGroup, Listing
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window
from medeval_gui.ui.widgets.controls import Line
from tests.benchmarks.cohort import write_cohort

MOVES = 300
_ZONE = "a zone's drag {}: median {:.1f} ms, 95th percentile {:.1f} ms"


class Painted(QObject):
    def __init__(self, widgets):
        super().__init__()
        self.seen = set()
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.seen.add(watched)
        return False


def longest_stall(window, start):
    """Seconds that the work took, and the longest gap in ms between ticks of a 1 ms timer."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if not window.workspace.jobs.current.keys() - {"slow"}:  # resampling goes on behind a usable window
            loop.quit()

    timer.timeout.connect(tick)
    start()
    timer.start()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], 1000 * np.diff(ticks).max()


def drag(app, window):
    """Milliseconds from each mouse event to the finished paint, for the moves that repainted all four views."""
    page = window.page
    plot = page.distribution.plot
    cells = list(page.matrix.cells.values())
    return frames(app, plot, [plot.viewport(), page.roc.plot.viewport(), page.intervals.rows["accuracy"]], cells)


def drag_a_zone(app, window):
    """Likewise for the rule-out handle, with the sentences and the table of the zones."""
    workspace = window.workspace
    workspace.navigation.show_page(Page.ZONES)
    workspace.change_model(zones=ZoneBounds(Aim(Search.SENSITIVITY, 0.95), Aim(Search.SPECIFICITY, 0.999)))
    QTest.qWait(200)
    page = window.pages[Page.ZONES]
    times = frames(app, page.plot, [page.plot.viewport()], page.view.findChildren(Line))
    workspace.change_model(zones=None)
    workspace.navigation.show_page(Page.EVALUATE)
    return times


def frames(app, plot, views, cells):
    painted = Painted(views + cells)
    handle = plot.handle_rect().center().toPoint()
    QTest.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=handle)
    times = []
    for move in range(MOVES):
        x = plot.area.left() + plot.area.width() * (0.1 + abs(move % 50 - 25) * 0.032)
        painted.seen.clear()
        start = time.perf_counter()
        QTest.mouseMove(plot.viewport(), QPoint(int(x), handle.y()))
        app.processEvents()
        app.processEvents()  # a scene posts its repaint from within the first round
        elapsed = time.perf_counter() - start
        if painted.seen.issuperset(views) and painted.seen.intersection(cells):
            times.append(1000 * elapsed)
    QTest.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton, pos=handle)
    return times


def main():
    app = application()
    gc.disable()  # as in the program
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        window = Window(QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat))
        window.resize(1366, 768)
        window.show()
        QTest.qWaitForWindowExposed(window)
        workspace, medians = window.workspace, {}
        for rows, shape in ((100, Shape.DOTS), (100, Shape.SHARES), (1_000_000, Shape.SHARES)):
            table = write_cohort(folder / "cohort.csv", rows)
            workspace.study = None  # no question about unsaved work
            opening = longest_stall(window, lambda table=table: window.files.open(table))
            workspace.change_view(shape=shape)
            QTest.qWait(200)
            times = drag(app, window)
            medians[rows, shape] = np.median(times)
            print(f"drag, {rows:,} rows as {shape}: median {np.median(times):.1f} ms, ", end="")
            print(f"95th percentile {np.percentile(times, 95):.1f} ms, over {len(times)} frames")
        for shape in (Shape.DOTS, Shape.SHARES):
            print(f"a million against a hundred as {shape}: {medians[rows, Shape.SHARES] / medians[100, shape]:.2f} ×")
        print("opening a million rows: {:.1f} s, longest stall {:.0f} ms".format(*opening))
        for which in ("first", "second"):
            exporting = longest_stall(window, lambda: window.files.exports.write_pdf(folder / "report.pdf"))
            print("{} export: {:.1f} s, longest stall {:.0f} ms".format(which, *exporting))
        for name, listing in (
            ("listing the false positives", Listing(CaseGroup.FP)),
            ("sorting by id", Listing(sort=2, descending=True)),
            ("searching", Listing(search="99999")),
        ):
            listed = longest_stall(window, lambda listing=listing: workspace.navigation.show_page(Page.CASES, listing))
            print("{}: {:.1f} s, longest stall {:.0f} ms".format(name, *listed))
        print(_ZONE.format("of a million rows", *np.percentile(drag_a_zone(app, window), (50, 95))))
        print(
            "naming the patients: {:.1f} s, longest stall {:.0f} ms".format(
                *longest_stall(window, lambda: workspace.change_recipe(patients=Patients("id")))
            )
        )
        QTest.qWait(200)
        times = drag(app, window)
        print(
            f"drag with patients: median {np.median(times):.1f} ms, 95th percentile {np.percentile(times, 95):.1f} ms"
        )
        print(_ZONE.format("with patients", *np.percentile(drag_a_zone(app, window), (50, 95))))
        workspace.close()


if __name__ == "__main__":
    main()
