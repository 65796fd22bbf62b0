"""How a reader study is made from the open tables, from its example and from its file."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.wording import later
from medeval_gui.problems import Progress
from medeval_gui.study.examples import eight_doctors
from medeval_gui.study.question import Accuracy, Finding
from medeval_gui.study.readers.editing import on_prepared_table
from medeval_gui.study.readers.proposal import as_reader_study
from medeval_gui.study.readers.saved import opened_with_its_columns
from medeval_gui.study.readers.study import ReaderStudy
from medeval_gui.study.study import Study
from medeval_gui.ui.readers.work import ReaderWork
from medeval_gui.ui.shell.question_files import QuestionFiles
from medeval_gui.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from medeval_gui.ui.shell.files import Files


class ReaderFiles(QuestionFiles[ReaderStudy]):
    work: ReaderWork
    ON_THE_DATA_PAGE = later("Add files or steps here. The reader study's choices are kept.")
    WAY_BACK = later("Back to the reader study")

    def __init__(self, window: QWidget, workspace: Workspace, files: "Files") -> None:
        super().__init__(window, workspace, files)
        self.work = ReaderWork(workspace.desk)

    def proposal(self, study: Study, progress: Progress) -> ReaderStudy:
        return as_reader_study(study, progress)

    def example(self, progress: Progress) -> ReaderStudy:
        return eight_doctors()

    def read(self, path: Path, progress: Progress) -> ReaderStudy:
        return opened_with_its_columns(path, progress)

    def on_prepared_table(self, study: ReaderStudy, prepared: Study, progress: Progress) -> ReaderStudy:
        return on_prepared_table(study, prepared, progress)

    def as_accuracy(self, study: ReaderStudy) -> Accuracy:
        return Accuracy((Finding(study.question.roles.truth),))
