"""The seven jobs that users come with: what each is called, its example, and how it begins on their own files."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from medeval_gui.present.words.wording import later
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.desk import Errand
from medeval_gui.ui.shell.examples import (
    GRADES,
    NO_TRUTH,
    ONE_MODEL,
    RAW,
    READERS,
    TWO_PRODUCTS,
    WATCHED,
    Example,
    OtherExample,
)
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace


class Purpose(NamedTuple):
    title: str
    meaning: str
    example: Example | OtherExample
    begin: Callable[[Files], object]
    """Asks for the user's files, and leads from them to the job's first page."""


def _open_for(action: str, act: Callable[[Files], object], files: Files) -> None:
    """Ask for files, and then act: at once if they are one table, and otherwise at the press of `action`."""

    def go_on() -> None:
        files.workspace.desk.errand = None
        files.workspace.announce()
        act(files)

    advice = later("First make one table of the files, as is offered below.")
    files.open_for(Errand(lambda say: say(advice), lambda say: say(action), go_on, acts_at_once=True))


def _compare(workspace: Workspace) -> None:
    """Turn to the comparison of all that are clearly scores, as soon as the table has a result."""
    from medeval_gui.study.likely_jobs import unused_scores, with_rivals

    if study := workspace.study:
        rivals = unused_scores(study) if workspace.result and not study.question.has_several else []
        workspace.change_finding(models=with_rivals(workspace.finding, rivals), page=Page.COMPARE)
        workspace.navigation.fit()


ONE_TEST, PRODUCTS, EXPORTS, REVIEW, MONITORING, READER_STUDY, CLASSES = PURPOSES = (
    Purpose(
        later("Judge a model or a test"),
        later("ROC curve, threshold, sensitivity and specificity, for one finding or many."),
        ONE_MODEL,
        Files.choose,
    ),
    Purpose(
        later("Compare products or tests"),
        later("Which meets your goals? The answer for a committee, on one page."),
        TWO_PRODUCTS,
        partial(_open_for, later("Compare them"), lambda files: _compare(files.workspace)),
    ),
    Purpose(
        later("Start from raw exports"),
        later("A folder of monthly files and a vendor's log becomes one table."),
        RAW,
        Files.choose_folder,
    ),
    Purpose(
        later("There is no truth yet"),
        later("Draw a sample, review it blind, and get results for the whole cohort."),
        NO_TRUTH,
        partial(_open_for, later("Sample and review"), lambda files: files.workspace.navigation.show_page(Page.REVIEW)),
    ),
    Purpose(
        later("Watch a model in use"),
        later("Add each month's files, and be told when its results or its cases change."),
        WATCHED,
        lambda files: files.monitoring.start_from_files(),
    ),
    Purpose(
        later("A reader study"),
        later("Do several doctors read the same cases better with the AI?"),
        READERS,
        partial(_open_for, later("Analyse as a reader study"), Files.start_reader_study),
    ),
    Purpose(
        later("Judge a model that grades"),
        later("Several grades or diagnoses: see which are confused with which."),
        GRADES,
        partial(_open_for, later("Evaluate all classes"), Files.start_class_study),
    ),
)
