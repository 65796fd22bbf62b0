"""The files that can be asked of a result."""

from pathlib import Path

from medeval_gui.analysis.result import Result
from medeval_gui.export.atomic import Output
from medeval_gui.export.lists import case_list_bytes, threshold_list_bytes
from medeval_gui.export.pdf import pdf_bytes
from medeval_gui.present.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.study.cases import Group, Listing, list_cases
from medeval_gui.study.evaluation import Evaluation
from medeval_gui.study.saved import is_study, study_bytes
from medeval_gui.study.study import Study


def outputs_of(
    subject: Evaluation | Result,
    say: Wording,
    pdf: Path | None,
    save: Path | None = None,
    cases: Path | None = None,
    group: str = "all",
    thresholds: Path | None = None,
) -> list[Output]:
    outputs: list[Output] = [(pdf, lambda: pdf_bytes(subject, say))]
    if isinstance(subject, Evaluation):
        if save and not is_study(save):
            raise Problem("study_suffix", file=save.name)
        outputs.append((save, lambda: study_bytes(Study(subject.table, subject.choices), subject.repeated_id)))
        say = say.about(subject.choices.context)
        if thresholds:
            outputs.append((thresholds, lambda: threshold_list_bytes(subject.models[0], thresholds, say)))
        if cases:
            listed = list_cases(subject.table, subject, Listing(Group(group)))
            outputs.append((cases, lambda: case_list_bytes(listed, cases, say)))
    return outputs
