"""The line above every page that offers a reader study, where the open tables look like one."""

from typing import TYPE_CHECKING

from medeval_gui.present.figures import colours
from medeval_gui.problems import Progress
from medeval_gui.tables.offers.offer import Tables
from medeval_gui.tables.roles.reader_layout import may_hold_readers
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Line, button
from medeval_gui.ui.widgets.layout import Card, row

if TYPE_CHECKING:
    from medeval_gui.study.readers.study import ReaderStudy


class ReaderOffer(Card):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        say = workspace.say
        self.text = Line(say("This looks like a reader study: several readers on the same cases."))
        self.go = button(say("Analyse as a reader study"), files.start_reader_study, "primary")
        self.no = button(say("No, thanks"), self.hide, "link")
        super().__init__(row(self.text, self.go, self.no, spacing=12))
        self._workspace = workspace
        self._seen: Tables = ()
        self.fill, self.edge = colours.ACCENT_PALE, colours.ACCENT
        self.body.setContentsMargins(12, 4, 10, 4)
        workspace.data_changed.connect(self._look)
        self.hide()

    def _look(self) -> None:
        workspace, study = self._workspace, self._workspace.study
        if study is None or study.tables == self._seen:
            return
        self._seen = study.tables
        self.hide()
        workspace.jobs.cancel("readers")

        def suggested(progress: Progress) -> "ReaderStudy | None":
            from medeval_gui.study.readers.proposal import suggested_study

            return suggested_study(study, progress)

        if workspace.desk.errand is None and may_hold_readers(study.tables):
            workspace.jobs.start(self, "readers", suggested, lambda found: self.setVisible(bool(found)), lambda _: None)
