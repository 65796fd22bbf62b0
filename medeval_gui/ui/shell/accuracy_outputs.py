"""The reports and the workbook of a study of accuracy, as work for any thread."""

from collections.abc import Callable

from medeval_gui.export.figures import all_figures
from medeval_gui.export.pdf import now, pdf_bytes
from medeval_gui.present.blocks import Document, Picture
from medeval_gui.problems import Progress, within
from medeval_gui.report.document import report
from medeval_gui.study.raters import RaterPanel, Reportable, is_of_raters_alone, panels_of
from medeval_gui.ui.shell.work import Content, Output
from medeval_gui.ui.shell.workspace import Workspace


def output_of(workspace: Workspace, kind: Output, panel: RaterPanel | None = None) -> Content | None:
    """Return the work that gives it: of these raters alone, or else of the whole study."""
    subject, say, views = _subject(workspace, panel), workspace.settings.report_wording, workspace.views
    if subject is None:
        return None
    if kind is Output.WORKBOOK:
        from medeval_gui.export.sheets import sheets
        from medeval_gui.export.workbook import workbook_bytes

        return lambda progress: workbook_bytes(sheets(subject(progress), say))
    if kind is Output.WORD:
        from medeval_gui.export.word import docx_bytes

        return lambda progress: docx_bytes(subject(within(progress, 0, 2)), say, views, within(progress, 1, 2))
    return lambda progress: pdf_bytes(subject(within(progress, 0, 2)), say, views, within(progress, 1, 2))


def document_of(workspace: Workspace) -> Callable[[Progress], Document] | None:
    if workspace.evaluation is None:
        return None
    finished, say, views = workspace.finished(), workspace.settings.report_wording, workspace.views
    return lambda progress: report(finished(progress), say, now(), views)


def figures_of(workspace: Workspace) -> Callable[[Progress], list[Picture]] | None:
    if workspace.evaluation is None:
        return None
    finished, say, views = workspace.finished(), workspace.settings.report_wording, workspace.views
    return lambda progress: all_figures(finished(progress), say, views)


def _subject(workspace: Workspace, panel: RaterPanel | None) -> Callable[[Progress], Reportable] | None:
    if panel is None and workspace.study and is_of_raters_alone(workspace.study):
        panel = panels_of(workspace.study)[0]
    if panel:
        return workspace.rated(panel)
    return workspace.finished() if workspace.evaluation else None
