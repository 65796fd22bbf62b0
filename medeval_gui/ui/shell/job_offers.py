"""The lines above every page that offer another kind of study, where the open tables look like one."""

from collections.abc import Callable
from functools import partial

from medeval_gui.present.figures import colours
from medeval_gui.problems import Progress
from medeval_gui.study.study import Study
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.roles.reader_layout import may_hold_readers
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, button
from medeval_gui.ui.widgets.layout import Card, row


class _JobOffer(Card):
    LANE: str

    def __init__(self, workspace: Workspace, text: str, action: str, start: Callable[[], None]) -> None:
        self.text, self.go = Line(text), button(action, start, "primary")
        self.no = button(workspace.say("No, thanks"), self.hide, "link")
        super().__init__(row(self.text, self.go, self.no, spacing=12))
        self._workspace = workspace
        self._seen: Tables = ()
        self.fill, self.edge = colours.ACCENT_PALE, colours.ACCENT
        self.body.setContentsMargins(12, 4, 10, 4)
        workspace.data_changed.connect(self._look)
        self.hide()

    def may_fit(self, study: Study) -> bool:
        """Return whether a closer look is worth a job."""
        raise NotImplementedError

    @staticmethod
    def fits(study: Study, progress: Progress) -> bool:
        raise NotImplementedError

    def _look(self) -> None:
        workspace, study = self._workspace, self._workspace.study
        if study is None or study.tables == self._seen:
            return
        self._seen = study.tables
        self.hide()
        workspace.jobs.cancel(self.LANE)
        if workspace.desk.errand is None and self.may_fit(study):
            workspace.jobs.start(self, self.LANE, partial(self.fits, study), self.setVisible, lambda _: None)


class ReaderOffer(_JobOffer):
    LANE = "readers"

    def __init__(self, workspace: Workspace, files: Files) -> None:
        say = workspace.say
        text = say("This looks like a reader study: several readers on the same cases.")
        super().__init__(workspace, text, say("Analyse as a reader study"), files.start_reader_study)

    def may_fit(self, study: Study) -> bool:
        return may_hold_readers(study.tables)

    @staticmethod
    def fits(study: Study, progress: Progress) -> bool:
        from medeval_gui.study.readers.proposal import suggested_study

        return suggested_study(study, progress) is not None


class ClassOffer(_JobOffer):
    LANE = "classes"

    def __init__(self, workspace: Workspace, files: Files) -> None:
        say = workspace.say
        text = say("This looks like a model that grades, or chooses among several classes.")
        super().__init__(workspace, text, say("Evaluate all classes"), files.start_class_study)

    def may_fit(self, study: Study) -> bool:
        """Return whether its truth is yet to be sorted into two classes. A table that is evaluated is left in peace."""
        from medeval_gui.ui.panels.question import offers_all_classes

        obstacle = self._workspace.obstacle
        return self._workspace.evaluation is None and obstacle is not None and not offers_all_classes(obstacle)

    @staticmethod
    def fits(study: Study, progress: Progress) -> bool:
        from medeval_gui.study.classes.proposal import is_suggested

        return is_suggested(study)
