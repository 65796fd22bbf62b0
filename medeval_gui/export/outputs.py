"""The files that can be asked of a result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from medeval_gui.export.atomic import Output
from medeval_gui.export.documents import Report, docx_of, figures_of, pdf_of
from medeval_gui.export.lists import case_list_bytes, threshold_list_bytes
from medeval_gui.export.sheets import sheets
from medeval_gui.export.workbook import workbook_bytes
from medeval_gui.options import option
from medeval_gui.present.blocks import Picture
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.results.result import Result
from medeval_gui.study.cases import DISAGREEMENTS, CaseGroup, Listing, list_cases
from medeval_gui.study.overview import Overview
from medeval_gui.study.raters import RaterStudy, Reportable
from medeval_gui.study.report_settings import FigureStyle
from medeval_gui.study.restoring import files_to_spare
from medeval_gui.study.saved import is_study, study_bytes
from medeval_gui.study.steps_file import steps_bytes
from medeval_gui.study.study import Study

OF_ROWS = ("save", "cases", "list", "thresholds", "save_steps")
"""The outputs that four counts cannot give."""
OF_EVALUATIONS = ("save_steps", "cases", "list", "thresholds")
"""Those of `Wanted` that only a study of accuracy gives."""


@dataclass(frozen=True)
class Wanted:
    json: str | None = option("FILE", "write the result as JSON; - is standard output")
    pdf: Path | None = option("FILE", "write the report")
    docx: Path | None = option("FILE", "write the report for Word")
    xlsx: Path | None = option("FILE", "write all tables as one workbook")
    figures: Path | None = option("DIR", "write every figure into this folder")
    figure_format: Sequence[Literal["svg", "pdf", "png", "tiff"]] = option("", "default: svg and png")
    dpi: Literal["300", "600"] | None = option("", "of png, tiff and the figures in Word (default: 300)")
    save: Path | None = option("STUDY.medeval", "save the study; it holds patient data")
    save_steps: Path | None = option("FILE", "write the table's steps, as --steps reads them")
    cases: Path | None = option("FILE", "write the rows with their outcomes, as .xlsx or .csv")
    list: CaseGroup | None = option("", "which rows --cases holds (default: all)")
    thresholds: Path | None = option("FILE", "write the table of all thresholds, as .xlsx or .csv")

    @property
    def folders(self) -> Sequence[Path]:
        """Those that are made if they are missing."""
        return [self.figures] if self.figures else []

    def spared(self, subject: Reportable, inputs: Sequence[Path]) -> Sequence[Path]:
        """Return the files that were read, and those that the study came from, though they were not read just now."""
        if isinstance(subject, Result):
            return inputs
        saved = next(filter(is_study, inputs), None)
        files = self.pdf, self.docx, self.xlsx, self.save, self.save_steps, self.cases, self.thresholds, self.json
        paths = [Path(each) for each in files if each]
        return [*inputs, *(spared for path in paths for spared in files_to_spare(subject.study, saved, path))]


def check_suffixes(wanted: Wanted) -> None:
    if wanted.xlsx and wanted.xlsx.suffix.lower() != ".xlsx":
        raise Problem("workbook_suffix", file=wanted.xlsx.name)
    if wanted.docx and wanted.docx.suffix.lower() != ".docx":
        raise Problem("document_suffix", file=wanted.docx.name)


def figure_outputs(figures: Sequence[Picture], style: FigureStyle, wanted: Wanted) -> list[Output]:
    """Return a file in the wanted folder for each figure and format."""
    from medeval_gui.export.figures import figure_bytes, file_names

    if not (figures and wanted.figures):
        raise Problem("no_figures")
    return [
        (wanted.figures / name, partial(figure_bytes, block, kind, int(wanted.dpi or 300), style))
        for kind in dict.fromkeys(wanted.figure_format or ("svg", "png"))
        for name, block in zip(file_names(figures, kind), figures, strict=True)
    ]


def report_outputs(
    report: Report, workbook: Callable[[], bytes], study: Study, saved_form: Callable[[], bytes], wanted: Wanted
) -> list[Output]:
    """Return the wanted files of a kind of study that has its own report, workbook and saved form."""
    files: list[Output] = [
        (wanted.docx, partial(docx_of, report, dpi=int(wanted.dpi or 300))),
        (wanted.pdf, partial(pdf_of, report)),
        (wanted.xlsx, workbook),
        (wanted.save, saved_form),
    ]
    if path := wanted.save_steps:
        files.append((path, partial(steps_bytes, study.table, path.absolute().parent)))
    return files + (figure_outputs(figures_of(report), study.report.figures, wanted) if wanted.figures else [])


def outputs_of(subject: Reportable, say: Wording, wanted: Wanted) -> list[Output]:
    check_suffixes(wanted)
    outputs: list[Output] = []
    dpi = int(wanted.dpi or 300)
    if wanted.docx:
        from medeval_gui.export.word import docx_bytes

        outputs.append((wanted.docx, lambda: docx_bytes(subject, say, dpi=dpi)))
    if wanted.pdf:
        from medeval_gui.export.pdf import pdf_bytes

        outputs.append((wanted.pdf, lambda: pdf_bytes(subject, say)))
    outputs.append((wanted.xlsx, lambda: workbook_bytes(sheets(subject, say))))
    if wanted.figures:
        from medeval_gui.export.figures import all_figures

        style = subject.study.report.figures if isinstance(subject, Overview) else FigureStyle()
        outputs += figure_outputs(all_figures(subject, say), style, wanted)
    if isinstance(subject, Overview):
        first = subject.findings[0]
        if subject.question.has_several and (wanted.thresholds or wanted.cases):
            raise Problem("list_needs_one_finding")
        outputs += _saved(subject.study, first.repeated_id, wanted)
        worded = say.about(subject.context)
        if path := wanted.thresholds:
            outputs.append((path, partial(threshold_list_bytes, first.models[0], path, worded)))
        if path := wanted.cases:
            model = int(wanted.list in DISAGREEMENTS and first.finding.comparator == 0)
            listed = list_cases(first.table, first, Listing(wanted.list or CaseGroup.ALL, model=model))
            outputs.append((path, partial(case_list_bytes, listed, first.question, path, worded)))
    if isinstance(subject, RaterStudy):
        if wanted.thresholds or wanted.list:
            raise Problem("score_not_chosen")
        outputs += _saved(subject.study, subject.repeated_id, wanted)
        if path := wanted.cases:
            outputs.append((path, partial(case_list_bytes, subject.disagreements(), subject.study.question, path, say)))
    return outputs


def _saved(study: Study, repeated_id: str | None, wanted: Wanted) -> list[Output]:
    """Return the files of the study and of its steps."""
    if wanted.save and not is_study(wanted.save):
        raise Problem("study_suffix", file=wanted.save.name)
    outputs: list[Output] = [(wanted.save, lambda: study_bytes(study, repeated_id))]
    if path := wanted.save_steps:
        outputs.append((path, partial(steps_bytes, study.table, path.absolute().parent)))
    return outputs
