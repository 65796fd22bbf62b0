"""A monitoring study as one frozen value."""

from dataclasses import dataclass

from medeval_gui.study.monitoring.question import Monitoring
from medeval_gui.study.recipe import Recipe
from medeval_gui.study.report_settings import ReportSettings


@dataclass(frozen=True, repr=False)
class MonitoringStudy:
    recipe: Recipe
    question: Monitoring
    report: ReportSettings
