"""The section on a stated prevalence. Its predictive values are part of the result, as goals are judged on them."""

from medeval_gui.analyses.analysis import Analysis
from medeval_gui.analyses.prevalence.section import prevalence_section
from medeval_gui.present.blocks import Block
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.study import Study


class PrevalenceAnalysis(Analysis):
    NAME, TITLE = "prevalence", later("Prevalence")
    IS_ON_FIRST_PAGE = True

    @classmethod
    def applies(cls, study: Study) -> bool:
        return any(finding.prevalence for finding in study.question.findings)

    def section(self, say: Wording) -> list[Block]:
        return prevalence_section(self.model, say)

    def own_pages(self, say: Wording) -> list[Block]:
        return self.section(say)
