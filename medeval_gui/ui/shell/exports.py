"""Everything that the window writes, with the question of where."""

import itertools
import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from medeval_gui.export.atomic import write_outputs
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.cases import Cases
from medeval_gui.study.raters import RaterPanel
from medeval_gui.study.steps_file import steps_bytes
from medeval_gui.ui.dialogs.frames import ask_file_to_save, ask_folder
from medeval_gui.ui.shell.jobs import Refused
from medeval_gui.ui.shell.work import Content, Output
from medeval_gui.ui.shell.workspace import Workspace

_LISTS = "Excel (*.xlsx);;CSV (*.csv)"


class Exports(QObject):
    written = Signal(object, bool)
    """The path, and whether it holds patient data."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace, self._desk = window, workspace, workspace.desk

    @property
    def stem(self) -> str:
        stem = Path(self._desk.work.study_path or self._desk.work.name).stem
        stem = re.sub(r"[ _-]*\*", "", stem) or "MedEval"  # the name of a stack is a pattern
        errand = None if self._desk.work.study_path else self._desk.errand
        return errand.file_name(self._desk.work.say, stem) if errand else stem

    def pdf(self, panel: RaterPanel | None = None) -> None:
        work, say = self._desk.work, self._desk.work.say
        if (panel or work.can_report) and "export" not in work.jobs.current:
            name = say("{file} report", file=self.stem) + ".pdf"
            if path := self.ask(say("Export PDF report"), name, "PDF (*.pdf)"):
                self.write_pdf(path, panel)

    def write_pdf(self, path: Path, panel: RaterPanel | None = None) -> None:
        self._write_output(path, Output.PDF, panel)

    def word(self, panel: RaterPanel | None = None) -> None:
        work, say = self._desk.work, self._desk.work.say
        name = say("{file} report", file=self.stem) + ".docx"
        if (panel or work.can_report) and (path := self.ask(say("Export Word report"), name, "Word (*.docx)")):
            self.write_word(path, panel)

    def write_word(self, path: Path, panel: RaterPanel | None = None) -> None:
        self._write_output(path, Output.WORD, panel)

    def workbook(self, panel: RaterPanel | None = None) -> None:
        work, say = self._desk.work, self._desk.work.say
        name = say("{file} tables", file=self.stem) + ".xlsx"
        if (panel or work.can_report) and (path := self.ask(say("Export all tables"), name, "Excel (*.xlsx)")):
            self.write_workbook(path, panel)

    def write_workbook(self, path: Path, panel: RaterPanel | None = None) -> None:
        self._write_output(path, Output.WORKBOOK, panel)

    def cases(self, cases: Cases, group: str) -> None:
        if path := self.ask_for_a_list(group):
            self.write_cases(cases, path)

    def ask_for_a_list(self, group: str) -> Path | None:
        say = self._desk.work.say
        return self.ask(say("Export the list (it holds patient data)"), f"{self.stem} {group}.xlsx", _LISTS)

    def write_cases(self, cases: Cases, path: Path) -> None:
        from medeval_gui.export.lists import case_list_bytes

        workspace = self._workspace
        self.write(path, partial(case_list_bytes, cases, workspace.question, path, workspace.say), patient_data=True)

    def thresholds(self) -> None:
        from medeval_gui.export.lists import threshold_list_bytes

        result, say = self._workspace.result, self._workspace.say
        if result and (path := self.ask(say("All thresholds"), f"{self.stem} {say('All thresholds')}.xlsx", _LISTS)):
            self.write(path, partial(threshold_list_bytes, result, path, say))

    def steps(self) -> None:
        table, say = self._workspace.table, self._workspace.say
        name = say("{file} steps", file=self.stem) + ".json"
        if table and (path := self.ask(say("Save the steps"), name, f"{say('Steps')} (*.json)")):
            self.write(path, lambda _: steps_bytes(table, path.absolute().parent))

    def file(self, heading: str, name: str, kinds: str, content: Content) -> None:
        if path := self.ask(heading, name, kinds):
            self.write(path, content)

    def folder(self, name: str, contents: Mapping[str, Callable[[], bytes]], *, patient_data: bool = False) -> None:
        """Write a new folder within the one that the user picks, so that nothing is overwritten."""
        if parent := ask_folder(self._window, self._workspace.say, name, self._workspace.settings.folder):
            self.write_folder(parent, name, contents, patient_data=patient_data)

    def write_folder(
        self, parent: Path, name: str, contents: Mapping[str, Callable[[], bytes]], *, patient_data: bool = False
    ) -> None:
        names = (f"{self.stem} {name}" + (f" ({number})" if number > 1 else "") for number in itertools.count(1))
        folder = next(parent / each for each in names if not os.path.lexists(parent / each))

        def work(progress: Progress) -> None:
            def content(done: int, make: Callable[[], bytes]) -> bytes:
                progress(done / len(contents))
                return make()

            files = enumerate((folder / file, make) for file, make in contents.items())
            write_outputs([(path, partial(content, done, make)) for done, (path, make) in files], [], [folder])

        self._start("export", work, partial(self.written.emit, folder, patient_data))

    def write(
        self,
        path: Path,
        make: Content,
        lane: str = "export",
        then: Callable[[], None] | None = None,
        *,
        patient_data: bool = False,
        refused: Refused | None = None,
    ) -> None:
        to_spare, saved, errand = self._desk.work.files_to_spare(), self._desk.work.study_path, self._desk.errand

        def work(progress: Progress) -> None:
            spared = [*to_spare(path), *(errand.files if errand else ())]
            spared += [saved] if saved and lane != "save" else []
            write_outputs([(path, partial(content, progress))], spared)

        def content(progress: Progress) -> bytes:
            made = make(progress)
            progress(1.0)  # the last moment to cancel
            return made

        def done() -> None:
            self.written.emit(path, patient_data)
            if then:
                then()

        self._start(lane, work, done, refused)

    def ask(self, heading: str, name: str, kinds: str) -> Path | None:
        return ask_file_to_save(self._window, self._desk.work.say, heading, self._desk.settings.folder, name, kinds)

    def _write_output(self, path: Path, kind: Output, panel: RaterPanel | None) -> None:
        """Write it for these raters alone, or else for the whole study."""
        from medeval_gui.ui.shell.accuracy_outputs import output_of

        if content := output_of(self._workspace, kind, panel) if panel else self._desk.work.output(kind):
            self.write(path, partial(_typeset_and_forgotten, content) if kind is Output.PDF else content)

    def _start(
        self, lane: str, work: Callable[[Progress], None], done: Callable[[], object], refused: Refused | None = None
    ) -> None:
        workspace = self._workspace
        if lane in workspace.jobs.current and lane == "export":  # starting another would cancel it in silence
            workspace.refused.emit(Problem("export_under_way"))
        else:
            workspace.jobs.start(workspace, lane, work, lambda _: done(), refused or workspace.refused.emit)


def _typeset_and_forgotten(content: Content, progress: Progress) -> bytes:
    from medeval_gui.export.pdf import forget_documents

    made = content(progress)
    forget_documents()
    return made
