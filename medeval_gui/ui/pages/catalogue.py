"""The window's path: its tabs in the order of the work, and the pages under each."""

import importlib
from collections.abc import Callable
from enum import Enum
from typing import cast

from PySide6.QtWidgets import QWidget

from medeval_gui.present.words.wording import later
from medeval_gui.study.study import Study


class Tab(Enum):
    """At most seven, so that they can be taken in at a glance. Further work becomes a page under one of them."""

    DATA = later("Data")
    EVALUATE = later("Evaluate")
    THRESHOLD = later("Threshold")
    COMPARE = later("Compare")
    CHECKS = later("Checks")
    CASES = later("Case list")
    REPORT = later("Report")


def _has_several_models(study: Study) -> bool:
    return any(len(finding.models) > 1 for finding in study.question.findings)


class Page(Enum):
    """Each has its file in this folder, its tab, its title and, unless it always does, when it applies to a study."""

    DATA = "data", Tab.DATA, later("Files and columns")
    REVIEW = "review", Tab.DATA, later("Sample and review")
    EVALUATE = "accuracy", Tab.EVALUATE, later("One finding")
    FINDINGS = "findings", Tab.EVALUATE, later("All findings"), lambda study: study.question.has_several
    THRESHOLD = "threshold", Tab.THRESHOLD, later("One threshold")
    ZONES = "zones", Tab.THRESHOLD, later("Two thresholds"), lambda study: not study.question.agreement
    CHANGE = "change", Tab.COMPARE, later("Now and then"), lambda study: study.earlier
    COMPARE = "comparison", Tab.COMPARE, later("Between models")
    BESIDE = "beside", Tab.COMPARE, later("Beside a reader"), _has_several_models
    RATERS = "raters", Tab.COMPARE, later("Between raters")
    SUBGROUPS = "subgroups", Tab.CHECKS, later("Subgroups")
    TIME = "time", Tab.CHECKS, later("Over time")
    PREVALENCE = "prevalence", Tab.CHECKS, later("Prevalence"), lambda study: not study.question.agreement
    CALIBRATION = "calibration", Tab.CHECKS, later("Calibration"), lambda study: not study.question.agreement
    AREAS = "areas", Tab.CHECKS, later("Precision-recall and partial AUC")
    CASES = "cases", Tab.CASES, later("Case list")
    ANSWER = "answer", Tab.REPORT, later("The answer")
    REPORT = "report", Tab.REPORT, later("The whole report")

    def __init__(self, file: str, tab: Tab, title: str, applies: Callable[[Study], object] = bool) -> None:
        self.file, self.tab, self.title, self.applies = file, tab, title, applies

    def load(self) -> Callable[..., QWidget]:
        """Return its class, which has its name. It loads late, because an empty window can do without pyqtgraph."""
        module = importlib.import_module(f"{__package__}.{self.file}")
        return cast(Callable[..., QWidget], getattr(module, f"{self.name.title()}Page"))
