"""The Report page of a monitoring study. Its goals stand at the top left, as those of a study of accuracy do."""

from medeval_gui.study.report_settings import ReportSettings
from medeval_gui.ui.monitoring.finding_cards import GoalsCard
from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.report_tab import ReportTab


class ReportPage(ReportTab):
    def __init__(self, watching: Watching, files: Files) -> None:
        super().__init__(watching, files, WatchTab.REPORT)
        self.goals = GoalsCard(watching)
        self.left.insertWidget(0, self.goals)

    def fill(self, report: ReportSettings) -> None:
        super().fill(report)
        self.goals.refresh()
