"""Jobs that bring other tables into the window. What is open stays until they are ready."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from medeval_gui.cache import Cache
from medeval_gui.problems import Progress
from medeval_gui.study.examples import is_invented
from medeval_gui.study.likely_jobs import shape_of
from medeval_gui.study.other_tables import on_other_tables, without_guesses
from medeval_gui.study.prespecification import without_stale_claims
from medeval_gui.study.replies import Replies
from medeval_gui.study.study import Study
from medeval_gui.study.table_changes import TableChange
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.desk import Errand
from medeval_gui.ui.shell.jobs import Refused
from medeval_gui.ui.shell.workspace import Arrival, Workspace, prepared_or_obstacle


def load_study(
    workspace: Workspace,
    make: Callable[[Progress], Study],
    refused: Refused,
    path: Path | None,
    taken: Callable[[], None] = lambda: None,
    page: Page = Page.EVALUATE,
    errand: Errand | None = None,
    is_taken_elsewhere: Callable[[], bool] = lambda: False,
) -> None:
    """Start afresh with another study, whose saved file is `path`."""

    def take(arrival: Arrival) -> None:
        if is_taken_elsewhere():
            return
        workspace.desk.errand = errand
        taken()
        workspace.start_afresh(arrival, path, page)

    _start(workspace, "open", make, take, refused, lambda _, go_on: workspace.desk.before_losing_work(go_on))


def change_tables(
    workspace: Workspace, change: TableChange, replies: Replies, refused: Refused, lane: str = "steps"
) -> None:
    """Put other tables under the study, in a way that can be undone. Choices that fit stay, unless guessed."""
    assert workspace.study
    before, truth = workspace.study, workspace.finding.truth
    is_untouched = not (workspace.history.past or workspace.study_path or before.earlier or before.recipe.review)
    study = without_guesses(before, truth=is_untouched, score=is_untouched or workspace.is_score_guessed)
    past = [each.study for each in workspace.history.past]

    def work(progress: Progress) -> Study:
        tables = change.make(before.tables, replies, progress)
        if tables[0] is before.tables[0]:
            return replace(before, waiting=tables[1:])
        return without_stale_claims(before, on_other_tables(study, tables, change, past))

    def with_the_later_choices(changed: Study, _go_on: Callable[[], None]) -> None:
        change_tables(workspace, change.giving(changed.tables), replies, refused)

    _start(workspace, lane, work, partial(workspace.go_on_with, truth=truth), refused, with_the_later_choices)


def _start(
    workspace: Workspace,
    lane: str,
    make: Callable[[Progress], Study],
    take: Callable[[Arrival], None],
    refused: Refused,
    edited_meanwhile: Callable[[Study, Callable[[], None]], None],
) -> None:
    """Make another study as a job. If the open one is edited meanwhile, `edited_meanwhile` decides."""
    desk = workspace.desk
    before = desk.work.study

    def work(progress: Progress) -> Arrival:
        study, cache = make(lambda share: progress(0.8 * share)), Cache()
        prepared = prepared_or_obstacle(cache, study.basis(0), lambda share: progress(0.8 + 0.2 * share))
        shape_of(study)  # or the window would stand still for these
        is_invented(study.table.source)
        return Arrival(study, prepared, cache)

    def done(arrival: Arrival) -> None:
        if desk.work.study is None or desk.work.study == before:
            go_on(arrival)
        else:
            edited_meanwhile(arrival.study, partial(go_on, arrival))

    def go_on(arrival: Arrival) -> None:
        for other in ("prepare", "list", "values", "match", "others"):  # they belong to the table that is leaving
            workspace.jobs.cancel(other)
        desk.study_leaving.emit()
        take(arrival)

    for other in ("open", "steps"):
        workspace.jobs.cancel(other)
    workspace.jobs.start(workspace, lane, work, done, refused)
