"""A reader study of 20 readers in two arms, from its loaded table to every number, and a frame of a drag."""

import gc
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest

from medeval_gui.analyses.readers.json_result import results_json
from medeval_gui.analyses.readers.notices import reader_notices
from medeval_gui.analyses.readers.result import reader_result
from medeval_gui.study.question import Accuracy
from medeval_gui.study.readers.proposal import as_reader_study
from medeval_gui.study.study import new_study
from medeval_gui.tables.read.files import read_table
from medeval_gui.ui.readers.work import ReaderTab
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window
from tests.benchmarks.window_speed import frames, longest_stall
from tests.reader_studies import invented, long_rows, written


def export(folder, cases, *, grades, patients):
    """A row for each read in the order of reading, with accession numbers, names, words for the truth and times."""
    ratings, diseased = invented(20, cases // 2, grades=grades)
    random, rows = np.random.default_rng(1), long_rows(ratings, diseased, ("without AI", "with AI"))
    for row in rows:
        number = int(row["case"][1:])
        row |= {"reader": f"Dr. {row['reader']}", "case": f"A2026{number:07}", "truth": ("陰性", "陽性")[row["truth"]]}
        row |= {"seconds": random.integers(5, 200)} | (
            {"patient_id": f"{number % (cases // 2):08}"} if patients else {}
        )
    return written(folder / "reads.csv", [rows[at] for at in random.permutation(len(rows))])


def timed(path):
    """Seconds from a table of text, of which nothing is cached."""
    proposed = as_reader_study(new_study(read_table(path), Accuracy()))
    study = proposed.on(proposed.plain.on(read_table(path)))
    start = time.perf_counter()
    result = reader_result(study)
    document, _ = results_json(result), reader_notices(result)
    whole = time.perf_counter() - start
    assert len(document["arms"][1]["readers"]) == 20 and document["comparisons"][0]["auc"]["p"]
    return whole


def dragged(app, path):
    """Milliseconds from a move of the mouse to the repainted ratings and ROC curves, in the window."""
    window = Window(QSettings(str(path.with_name("settings.ini")), QSettings.Format.IniFormat))
    window.resize(1366, 768)
    window.show()
    QTest.qWaitForWindowExposed(window)
    longest_stall(window, lambda: window.files.open(path))
    window.files.readers.work.navigation.show_tab(ReaderTab.RESULTS)
    QTest.qWait(500)
    page = window.body.pages[ReaderTab.RESULTS]
    times = frames(app, page.ratings, [page.ratings.viewport()], [page.roc.viewport()])
    window.desk.work.close()
    window.hide()
    return np.median(times)


def main():
    app = application()
    gc.disable()  # as in the program
    for name, kind in {
        "five grades": {"grades": True, "patients": False},
        "continuous scores": {"grades": False, "patients": False},
        "continuous scores, two cases a patient": {"grades": False, "patients": True},
    }.items():
        with tempfile.TemporaryDirectory() as folder:
            large, small = (
                np.median([timed(path) for _ in range(7)])
                for cases in (10_000, 1_000)
                for path in [export(Path(folder), cases, **kind)]
            )
            frame = dragged(app, Path(folder, "reads.csv"))
        print(f"{name}: 1,000 cases {small:.3f} s, 10,000 {large:.3f} s ({large / small:.1f} ×); a drag {frame:.1f} ms")


if __name__ == "__main__":
    main()
