"""The window's longest stall in each of the seven jobs, each in a newly started program.

xvfb-run -s "-noreset -screen 0 1366x768x24" .venv/bin/python -m tests.benchmarks.stalls [TABLE [JOB]]

TABLE is one of `exports.write_table`'s kind. Each job lists its slowest acts, and any that stalls for over 100 ms.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from medeval_gui.ui.shell.app import run
from tests.benchmarks.gestures import in_the_program, waited

LIMIT, ROWS = 100, 1_000_000


class Job:
    """Does what a user would. It imports only what the window has loaded by then, so loading counts where it is met."""

    def __init__(self, table, folder, window):
        self.table, self.folder, self.window, self.waits = table, folder, window, {}
        self.files, self.workspace = window.files, window.workspace

    def do(self, name, act, *given, pause=0.0, **named):
        self.waits[name] = waited(self.window, partial(act, *given, **named), pause)

    def open_scored(self, *columns):
        from medeval_gui.tables.roles.truth import Truth

        self.do("opening the table", self.files.open, self.table)
        self.do("naming the truth", self.workspace.change_finding, truth=Truth("truth"))
        for place, column in enumerate(columns):
            self.do(f"naming the score {column}", self.workspace.choose_score, column, adding=place > 0)

    def turn_to(self, *names):
        from medeval_gui.ui.pages.catalogue import Page

        for page in [Page[name] for name in names] or filter(self.workspace.can_show, Page):
            self.do(f"turning to {page.title}", self.workspace.navigation.show_page, page, pause=0.4)
            assert self.workspace.navigation.page is page

    def turn_to_each_tab(self):
        navigation = self.window.desk.work.navigation
        for tab in filter(navigation.has, navigation.tabs):
            self.do(f"turning to {tab.value}", navigation.show_tab, tab, pause=0.4)

    def finish(self):
        exports, saved = self.files.exports, self.folder / "study.medeval"
        outputs = {"a.pdf": exports.write_pdf, "a.docx": exports.write_word, "a.xlsx": exports.write_workbook}
        for name, write in outputs.items():
            self.do(f"exporting {name}", write, self.folder / name)
            assert (self.folder / name).exists()
        self.do("saving", self.files.saving.save_to, saved, may_replace=True)
        self.do("opening the saved study", self.files.open, saved)

    def marker(self):
        self.open_scored("a")
        self.do("naming the patient column", self.workspace.choose_patients, "病歷號")
        self.turn_to()
        from medeval_gui.study.cases import Listing
        from medeval_gui.ui.pages.catalogue import Page

        show = partial(self.workspace.navigation.show_page, Page.CASES)
        self.do("sorting the cases by id", show, Listing(sort=2, descending=True))
        self.do("searching the cases", show, Listing(search="99999"))
        self.finish()

    def products(self):
        self.open_scored("a", "b", "c")
        self.turn_to("COMPARE", "BESIDE", "SUBGROUPS")
        self.do("choosing subgroups", self.window.pages[self.workspace.navigation.page].offers[0].click)
        self.turn_to("TIME")
        self.do("choosing the dates", self.window.pages[self.workspace.navigation.page].offers[0].click)
        self.turn_to("ZONES")
        self.do("adding two thresholds", self.window.pages[self.workspace.navigation.page].add.click)
        self.turn_to("ANSWER", "REPORT")
        self.finish()

    def exports(self):
        from medeval_gui.tables.roles.truth import Truth

        self.do("opening 24 monthly files", self.files.open, *sorted(self.folder.glob("*.csv")))
        self.turn_to("DATA")
        from medeval_gui.study.steps_file import read_steps
        from medeval_gui.study.table_changes import doing

        self.do("taking the first offer", self.files.preparing.accept, self.files.preparing.offers[0])
        self.workspace.study = None  # no question about unsaved work
        self.do("opening the worklists", self.files.open, *sorted(self.folder.glob("RIS_*.csv")))
        self.turn_to("DATA")
        self.do("doing five steps", self.files.preparing.change, doing(read_steps(self.folder / "steps.json")))
        self.do("naming the truth", self.workspace.change_finding, truth=Truth("氣胸"))
        self.do("naming the score", self.workspace.choose_score, "Pneumothorax")
        self.turn_to("EVALUATE", "CASES")
        self.finish()

    def sample(self):
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication

        self.open_scored("a")
        self.do("having no truth", self.workspace.change_finding, truth=None)
        self.turn_to("REVIEW")
        plan = self.window.pages[self.workspace.navigation.page].plan
        plan.form.prevalence.setText("0.15")
        self.do("planning 400 cases", QTest.keyClicks, plan.form.amount, "400", pause=0.5)
        self.do("drawing them", plan.draw.click)
        self.do("saving the sample", self.files.saving.save_to, self.folder / "study.medeval", may_replace=True)
        self.do("starting to review", self.files.reviewing.in_window, 0)
        cases = QApplication.activeModalWidget()
        self.do("answering", QTest.keyClicks, cases, "y")
        QTest.keyClicks(cases, ("nny" * 133))
        self.do("ending the review", cases.close)
        assert self.workspace.result.is_weighted
        self.turn_to("EVALUATE", "THRESHOLD", "CASES", "ANSWER")
        self.finish()

    def monitoring(self):
        from PySide6.QtTest import QTest
        from PySide6.QtWidgets import QApplication, QWidget

        self.open_scored("a")
        self.workspace.mark_saved(self.workspace.study, self.folder / "validation.medeval")
        self.do("asking to monitor", self.files.start_monitoring)
        (form,) = (each for each in QApplication.activeModalWidget().findChildren(QWidget) if hasattr(each, "mixes"))
        if not form.with_cases.isChecked():
            self.do("taking these cases", form.with_cases.click)
        QTest.keyClicks(form.baseline.last, "" if form.baseline.last.text() else "2025-06-30")
        self.do("starting to monitor", form.ok.click)
        assert self.window.desk.work.watch
        self.do("adding a month", self.files.monitoring.add, [self.folder / "month.csv"])
        assert len(self.window.desk.work.study.additions) == 2
        self.turn_to_each_tab()
        self.finish()

    def readers(self):
        self.do("opening 40,000 reads", self.files.open, self.folder / "reads.csv")
        self.turn_to_each_tab()
        self.finish()

    def grades(self):
        self.do("opening the table", self.files.open, self.folder / "lesions.csv")
        self.do("evaluating all classes", self.files.start_class_study)
        self.do("confirming them", self.window.desk.work.confirm)
        self.turn_to_each_tab()
        self.finish()
        self.do("opening a decision", self.files.classes.decide, (1, 3))


# Each job, with the further files that it needs.
JOBS = {
    "marker": None,
    "products": None,
    "exports": ("hospital", "", ROWS),
    "sample": None,
    "monitoring": ("month", "month.csv", ROWS // 12),
    "readers": ("reads", "", 1000),
    "grades": ("lesions", "lesions.csv", ROWS),
}


def measure(table, name, folder, window):
    job = Job(table, folder, window)
    getattr(job, name)()
    waits = sorted(job.waits.items(), key=lambda each: -each[1].stall)
    print(f"{name}: {len(waits)} acts, at a load of {os.getloadavg()[0]:.1f}")
    for place, (act, (seconds, stall, working, queued)) in enumerate(waits):
        if place < 2 or stall > LIMIT:
            parts = f"{working:.0f} working, {queued:.0f} without a core"
            print(f"    {act}: a stall of {stall:.0f} ms ({parts}), ready in {seconds:.1f} s", flush=True)


def main(table=None, *names):
    from tests.benchmarks.processes import written

    with tempfile.TemporaryDirectory() as scratch:
        table = table or written("table", Path(scratch, "table.csv"), ROWS)
        for name in names or JOBS:
            (folder := Path(scratch, name)).mkdir()
            if JOBS[name]:
                kind, place, rows = JOBS[name]
                written(kind, folder / place, rows)
            subprocess.run([sys.executable, "-m", __spec__.name, "--in", folder, table, name], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--in"]:
        in_the_program(run, partial(measure, Path(sys.argv[3]), sys.argv[4], Path(sys.argv[2])))
    else:
        main(*sys.argv[1:])
