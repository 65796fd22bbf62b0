"""The window's pages, in the order of their tabs."""

from enum import Enum

from medeval_gui.present.words.marking import later


class Page(Enum):
    EVALUATE = later("Evaluate")
    FINDINGS = later("All findings")
    CHANGE = later("Now and then")
    THRESHOLD = later("Threshold")
    PREVALENCE = later("Prevalence")
    COMPARE = later("Compare")
    SUBGROUPS = later("Subgroups")
    TIME = later("Over time")
    CALIBRATION = later("Calibration")
    CASES = later("Case list")
    REPORT = later("Report")
