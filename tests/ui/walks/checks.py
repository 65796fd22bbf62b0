"""What must hold after any step: a second window, which computes the study from nothing, shows and reports the same."""

import contextlib
import difflib
from dataclasses import astuple

import numpy as np
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from medeval_gui.cache import Cache
from medeval_gui.export.pdf import now
from medeval_gui.present.figures.distribution import first_view
from medeval_gui.present.words.measures import line
from medeval_gui.problems import Problem, no_progress
from medeval_gui.report.document import report
from medeval_gui.study.evaluation import evaluate, prepare
from medeval_gui.study.raters import panels_of
from medeval_gui.ui.classes.work import ClassWork
from medeval_gui.ui.monitoring.overview_page import OverviewPage
from medeval_gui.ui.monitoring.watching import Watching
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.readers.work import ReaderWork
from medeval_gui.ui.shell.settings import save_settings
from medeval_gui.ui.shell.window import Window
from medeval_gui.ui.shell.workspace import Arrival, Workspace, prepared_or_obstacle
from tests.ui.walks.screens import lines_of, numbers_on, page_of

_CHOSEN_VIEW = {
    Workspace: ("place", "_shown", "view", "more_measures", "review_draft"),
    Watching: ("shown", "charts", "seen_additions"),
    ReaderWork: ("view",),
    ClassWork: ("_shown", "part", "as_shares"),
}
"""What the user chose to look at, which is no part of the study."""


def state_of(window):
    """Return all that the page in view may depend on."""
    work, navigation = window.desk.work, window.workspace.navigation
    view = {name: getattr(work, name) for name in _CHOSEN_VIEW[type(work)]}
    receipts = window.files.reviewing.receipts
    on_the_page = _shows_all(window), _declined(window)
    lists = navigation.listing, navigation.consensus
    return work.study, page_of(work), view, lists, receipts, window.desk.errand, on_the_page, work.settings


def _shows_all(window):
    """Return whether the closed signals of a monitoring study are unfolded."""
    page = window.body.pages.get(page_of(window.desk.work))
    return isinstance(page, OverviewPage) and page._shows_all


def _declined(window):
    """Return the offers that were turned down and the files that are kept apart, if there are any."""
    preparing = vars(window.files).get("preparing")  # asking for it would make it
    return ([*preparing._declined], {*preparing.not_stacked}) if preparing and preparing.has_declined else None


@contextlib.contextmanager
def second_window(window, folder):
    store = QSettings(str(folder / "second.ini"), QSettings.Format.IniFormat)
    save_settings(window.desk.settings, store)
    second = Window(store)
    try:
        yield second
    finally:
        second.workspace.close()
        second.deleteLater()
        QApplication.sendPostedEvents(second, QEvent.Type.DeferredDelete)


def numbers_afresh(window, folder, pace):
    """Return those that a new window shows for this study and view."""
    study, page, view, lists, receipts, errand, (shows_all, declined), _ = state_of(window)
    with second_window(window, folder) as second:
        files = second.files
        if isinstance(window.desk.work, Workspace):
            work, cache, second.desk.errand = second.workspace, Cache(), errand
            files.reviewing._returned = study.recipe.review, receipts
            arrival = Arrival(study, prepared_or_obstacle(cache, study.basis(0), no_progress), cache)
            work.start_afresh(arrival, None, Page.EVALUATE)
            if declined:
                files.preparing._declined[:], files.preparing.not_stacked = declined
                files.preparing._seen = ()
            work.show_finding(view["place"])
            pace.settle(second)
            work.show_model(view["_shown"])
            (work.navigation.listing, work.navigation.consensus), turn_to = lists, work.navigation.show_page
        else:
            work = {
                Watching: lambda: files.monitoring.watching,
                ReaderWork: lambda: files.readers.work,
                ClassWork: lambda: files.classes.work,
            }[type(window.desk.work)]()
            work.start_afresh(study, None)
            pace.settle(second)
            turn_to = work.navigation.show_tab
        vars(work).update(view)
        turn_to(page)
        work.announce()
        pace.settle(second)
        if shows_all:
            second.body.pages[page].more.click()
        return numbers_on(second)


def check_matrix(window):
    """Hold the four counts, the sensitivity and the AUC against the study itself, also while work is under way."""
    workspace, page = window.workspace, window.page
    if page and page.matrix.isVisible():
        study, place, say = workspace.study, workspace.place, workspace.say
        expected = evaluate(prepare(study.basis(place)), study, place, lenient=True).models[workspace.shown]
        counts = [cell.count for cell in page.matrix.cells.values()]
        np.testing.assert_equal(counts, astuple(expected.totals))  # NaN, until every stratum has been reviewed
        assert page.matrix.margins["sensitivity"].line == line("sensitivity", expected, say)
        assert expected.is_call or line("auc", expected, say).value in page.roc.auc.text()


def check_reopened(window, folder, pace):
    """Save the study and open it in a second window. Return whether it had a report, which must be the same."""
    work, path = window.desk.work, folder / "reopened.medeval"
    try:
        path.write_bytes(work.saved_form()(no_progress))
    except Problem:
        assert not work.can_report
        return False
    for scored in work.views or ():  # a figure is printed as it is displayed, which a study does not keep
        work.change_view(**vars(first_view(scored)))
    study, before = work.study, _report_of(work)
    with second_window(window, folder) as second:
        second.files.open(path)
        pace.settle(second)
        reopened = second.desk.work
        assert type(reopened) is type(work) and reopened.study, "a study that was just saved is refused"
        assert (reopened.study.question, reopened.study.report) == (study.question, study.report)
        changes = [*difflib.unified_diff(before, _report_of(reopened), n=1)] if before else []
        assert not changes, "the reopened study has another report:\n" + "\n".join(changes)
    return bool(before)


def _report_of(work):
    with contextlib.suppress(Problem):
        if work.can_report and (document := work.document()):
            return [*lines_of(document(no_progress))]
        if work.can_report:  # for its raters alone
            return [*lines_of(report(work.rated(panels_of(work.study)[0])(no_progress), work.say, now(), {}))]
    return []
