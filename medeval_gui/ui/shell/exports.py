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
from medeval_gui.present.figures.distribution import Views
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, Progress, within
from medeval_gui.study.cases import Cases
from medeval_gui.study.raters import RaterPanel, Reportable, is_of_raters_alone, panels_of
from medeval_gui.study.restoring import files_to_spare
from medeval_gui.study.steps_file import steps_bytes
from medeval_gui.ui.dialogs.frames import ask_file_to_save, ask_folder
from medeval_gui.ui.shell.jobs import Refused
from medeval_gui.ui.shell.workspace import Workspace

Content = Callable[[Progress], bytes]
_LISTS = "Excel (*.xlsx);;CSV (*.csv)"


class Exports(QObject):
    written = Signal(object, bool)
    """The path, and whether it holds patient data."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace

    @property
    def stem(self) -> str:
        workspace = self._workspace
        stem = Path(workspace.study_path or (workspace.table.name if workspace.table else "")).stem
        return re.sub(r"[ _-]*\*", "", stem) or "MedEval"  # the name of a stack is a pattern

    def pdf(self, panel: RaterPanel | None = None) -> None:
        workspace, say = self._workspace, self._workspace.say
        if (panel or workspace.can_report) and "export" not in workspace.jobs.current:
            name = say("{file} report", file=self.stem) + ".pdf"
            if path := self.ask(say("Export PDF report"), name, "PDF (*.pdf)"):
                self.write_pdf(path, panel)

    def write_pdf(self, path: Path, panel: RaterPanel | None = None) -> None:
        from medeval_gui.export.pdf import pdf_bytes

        self._write_report(path, pdf_bytes, panel)

    def word(self, panel: RaterPanel | None = None) -> None:
        workspace, say = self._workspace, self._workspace.say
        name = say("{file} report", file=self.stem) + ".docx"
        if (panel or workspace.can_report) and (path := self.ask(say("Export Word report"), name, "Word (*.docx)")):
            self.write_word(path, panel)

    def write_word(self, path: Path, panel: RaterPanel | None = None) -> None:
        from medeval_gui.export.word import docx_bytes

        self._write_report(path, docx_bytes, panel)

    def workbook(self, panel: RaterPanel | None = None) -> None:
        workspace, say = self._workspace, self._workspace.say
        name = say("{file} tables", file=self.stem) + ".xlsx"
        if (panel or workspace.can_report) and (path := self.ask(say("Export all tables"), name, "Excel (*.xlsx)")):
            self.write_workbook(path, panel)

    def write_workbook(self, path: Path, panel: RaterPanel | None = None) -> None:
        from medeval_gui.export.sheets import sheets
        from medeval_gui.export.workbook import workbook_bytes

        if finished := self._subject(panel):
            wording = self._workspace.settings.report_wording
            self.write(path, lambda progress: workbook_bytes(sheets(finished(progress), wording)))

    def cases(self, cases: Cases, group: str) -> None:
        say = self._workspace.say
        if path := self.ask(say("Export the list (it holds patient data)"), f"{self.stem} {group}.xlsx", _LISTS):
            self.write_cases(cases, path)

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
        study, saved = self._workspace.study, self._workspace.study_path

        def work(progress: Progress) -> None:
            spared = files_to_spare(study, saved, path) if study else []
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
        workspace = self._workspace
        return ask_file_to_save(self._window, workspace.say, heading, workspace.settings.folder, name, kinds)

    def _subject(self, panel: RaterPanel | None) -> Callable[[Progress], Reportable] | None:
        """Return the work that gives what is reported: these raters alone, or else the whole study."""
        workspace = self._workspace
        if panel is None and workspace.study and is_of_raters_alone(workspace.study):
            panel = panels_of(workspace.study)[0]
        if panel:
            return workspace.rated(panel)
        return workspace.finished() if workspace.evaluation else None

    def _write_report(
        self, path: Path, render: Callable[[Reportable, Wording, Views, Progress], bytes], panel: RaterPanel | None
    ) -> None:
        if finished := self._subject(panel):
            wording, views = self._workspace.settings.report_wording, self._workspace.views

            def content(progress: Progress) -> bytes:
                return render(finished(within(progress, 0, 2)), wording, views, within(progress, 1, 2))

            self.write(path, content)

    def _start(
        self, lane: str, work: Callable[[Progress], None], done: Callable[[], object], refused: Refused | None = None
    ) -> None:
        workspace = self._workspace
        if lane in workspace.jobs.current and lane == "export":  # starting another would cancel it in silence
            workspace.refused.emit(Problem("export_under_way"))
        else:
            workspace.jobs.start(workspace, lane, work, lambda _: done(), refused or workspace.refused.emit)
