"""Builds a page when it is first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from medeval_gui.ui.pages.calibration import CalibrationPage
from medeval_gui.ui.pages.cases import CasesPage
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.pages.change import ChangePage
from medeval_gui.ui.pages.comparison import ComparePage
from medeval_gui.ui.pages.findings import FindingsPage
from medeval_gui.ui.pages.prevalence import PrevalencePage
from medeval_gui.ui.pages.report import ReportPage
from medeval_gui.ui.pages.subgroups import SubgroupsPage
from medeval_gui.ui.pages.threshold import ThresholdPage
from medeval_gui.ui.pages.time import TimePage
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace


def build_page(page: Page, workspace: Workspace, files: Files) -> QWidget:
    builders: dict[Page, Callable[[], QWidget]] = {
        Page.FINDINGS: lambda: FindingsPage(workspace),
        Page.CHANGE: lambda: ChangePage(workspace),
        Page.TIME: lambda: TimePage(workspace),
        Page.THRESHOLD: lambda: ThresholdPage(workspace, files),
        Page.PREVALENCE: lambda: PrevalencePage(workspace),
        Page.COMPARE: lambda: ComparePage(workspace),
        Page.SUBGROUPS: lambda: SubgroupsPage(workspace),
        Page.CALIBRATION: lambda: CalibrationPage(workspace),
        Page.CASES: lambda: CasesPage(workspace, files),
        Page.REPORT: lambda: ReportPage(workspace, files),
    }
    return builders[page]()
