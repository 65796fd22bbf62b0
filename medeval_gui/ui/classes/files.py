"""How a study of several classes is made, and its ways to new data and to a yes-or-no decision."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.classes.words import decision_name
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Progress
from medeval_gui.study.classes.decision import decision_study, is_a_cut
from medeval_gui.study.classes.new_data import carried_classes
from medeval_gui.study.classes.proposal import as_class_study, on_prepared_table
from medeval_gui.study.classes.saved import opened_with_its_columns
from medeval_gui.study.classes.study import ClassStudy
from medeval_gui.study.examples import five_grades
from medeval_gui.study.new_table import Answers
from medeval_gui.study.question import Accuracy, Finding
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import Table
from medeval_gui.ui.classes.work import ClassTab, ClassWork
from medeval_gui.ui.dialogs.new_data import ApplyDialog, Pickers
from medeval_gui.ui.shell.desk import Detour, Errand
from medeval_gui.ui.shell.new_tables import load_study
from medeval_gui.ui.shell.question_files import QuestionFiles
from medeval_gui.ui.shell.workspace import Workspace

if TYPE_CHECKING:
    from medeval_gui.ui.shell.files import Files


class ClassFiles(QuestionFiles[ClassStudy]):
    work: ClassWork
    ON_THE_DATA_PAGE = later("Add files or steps here. The choices about the classes are kept.")
    WAY_BACK = later("Back to all classes")

    def __init__(self, window: QWidget, workspace: Workspace, files: "Files") -> None:
        super().__init__(window, workspace, files)
        self.work = ClassWork(workspace.desk)

    def proposal(self, study: Study, progress: Progress) -> ClassStudy:
        return as_class_study(study, progress)

    def example(self, progress: Progress) -> ClassStudy:
        return five_grades()

    def read(self, path: Path, progress: Progress) -> ClassStudy:
        return opened_with_its_columns(path, progress)

    def on_prepared_table(self, study: ClassStudy, prepared: Study, progress: Progress) -> ClassStudy:
        return on_prepared_table(study, prepared, progress)

    def as_accuracy(self, study: ClassStudy) -> Accuracy:
        truth = study.question.roles.truth
        return Accuracy((Finding(Truth(truth) if truth else None),))

    def apply(self) -> None:
        """Put new files under the study."""
        if self.work.analysis:
            self._files.saving.unless_work_is_lost(
                partial(_ApplyClasses, self._window, self.work, self._files.pickers())
            )

    def decide(self, places: Sequence[int]) -> None:
        """Open the decision on the Evaluate page, as a study of its own. This one waits, with its steps to undo."""
        work, saving, analysis = self.work, self._files.saving, self.work.analysis
        if analysis is None:
            return
        study = before = work.study
        assert study and before
        if not is_a_cut(analysis.scale, places):  # each cut is in the report anyway
            study = study.asking(decision=tuple(analysis.scale.classes[place].label for place in places))
        standing, was_unsaved, seen = work.standing, work.would_be_lost(study), saving.seen

        def come_back(then: Callable[[], object] = lambda: None) -> None:
            saving.seen = seen
            work.resume(before, standing, study, ClassTab.RESULTS)
            then()

        errand = Errand(
            lambda say: say(
                "Opened from the decision {classes}. It is a study of its own, which you save separately.",
                classes=say.quote(decision_name(analysis, places, say), 80),
            ),
            lambda say: say(self.WAY_BACK),
            partial(saving.unless_this_study_is_lost, come_back),
            tuple(filter(None, [standing.path])),
            left_behind=Detour(lambda: was_unsaved, come_back),
            owner=self,
            file_name=lambda say, stem: say("{file} decision", file=stem),
        )
        show_the_model = partial(self._workspace.show_model, work.shown)
        load_study(
            self._workspace,
            partial(decision_study, study, analysis.cases, places),
            work.refused.emit,
            None,
            partial(self._once_opened, show_the_model),
            errand=errand,
        )

    def _once_opened(self, act: Callable[[], None]) -> None:
        self._workspace.opened.connect(act, Qt.ConnectionType.SingleShotConnection)


class _ApplyClasses(ApplyDialog[ClassStudy]):
    INTRO = later(
        "The steps, classes and models of {study} stay. It becomes the earlier study, and its file is not changed."
    )

    def __init__(self, parent: QWidget, work: ClassWork, pickers: Pickers) -> None:
        assert work.study
        self._work, self._earlier = work, work.study
        super().__init__(parent, work, pickers)

    def carry(self, tables: list[Table], answers: Answers, progress: Progress) -> ClassStudy:
        return carried_classes(self._earlier, self._name, self._path, tables, answers, progress)

    def go_on_with(self, study: ClassStudy) -> None:
        self._work.start_afresh(study, None, ClassTab.RESULTS)
