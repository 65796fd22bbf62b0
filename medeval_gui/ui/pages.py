"""Builds a page when it is first shown."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from medeval_gui.ui.calibration_page import CalibrationPage
from medeval_gui.ui.cases_page import CasesPage
from medeval_gui.ui.change_page import ChangePage
from medeval_gui.ui.compare_page import ComparePage
from medeval_gui.ui.files import Files
from medeval_gui.ui.findings_page import FindingsPage
from medeval_gui.ui.page_names import Page
from medeval_gui.ui.prevalence_page import PrevalencePage
from medeval_gui.ui.report_page import ReportPage
from medeval_gui.ui.subgroups_page import SubgroupsPage
from medeval_gui.ui.threshold_page import ThresholdPage
from medeval_gui.ui.time_page import TimePage
from medeval_gui.ui.workspace import Workspace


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
