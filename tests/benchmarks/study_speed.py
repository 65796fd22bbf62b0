"""How long whole studies take once the program is running and the table is read.

.venv/bin/python -m tests.benchmarks.study_speed DATA

DATA is a folder with the public nih_chexnet_preds.csv and nih_labels_test.csv.
"""

import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings

from medeval_gui.results.cache import Cache
from medeval_gui.study.overview import overview_of
from medeval_gui.study.question import Accuracy
from medeval_gui.study.study import new_study, with_pairs
from medeval_gui.tables.offers.joins import propose_join
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.pairs import propose_pairs
from medeval_gui.tables.roles.patients import Patients
from medeval_gui.tables.steps.running import applied
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.window import Window


def timed(name, work, runs=3):
    seconds = []
    for run in range(runs):
        start = time.perf_counter()
        work(run)
        seconds.append(time.perf_counter() - start)
    print(f"{name}: median {statistics.median(seconds):.3f} s, longest {max(seconds):.3f} s")


def main(folder):
    scores, labels = (read_table(folder / name) for name in ("nih_chexnet_preds.csv", "nih_labels_test.csv"))
    table = applied(scores, propose_join(scores, labels), labels)
    study = with_pairs(new_study(table, Accuracy()), propose_pairs(table, None).pairs)
    study = replace(study, recipe=replace(study.recipe, patients=Patients("Patient ID")))
    timed(f"{len(study.question.findings)} findings with patients", lambda _: overview_of(study, Cache()))

    app = application()
    with tempfile.TemporaryDirectory() as scratch:
        window = Window(QSettings(f"{scratch}/settings.ini", QSettings.Format.IniFormat))
        window.show()
        workspace = window.workspace
        load_study(workspace, lambda _: study, print, None)
        while workspace.jobs.current:
            app.processEvents()
            time.sleep(0.01)

        def turn(run):
            workspace.show_finding((run + 1) % len(study.question.findings))
            window.repaint()

        timed("turning to another finding, to the finished paint", turn, 28)
        workspace.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
