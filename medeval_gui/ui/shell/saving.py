"""Saving the study, with the questions that keep work from being lost."""

import contextlib
import hashlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from medeval_gui.present.words.problems import problem_text
from medeval_gui.problems import Problem, Progress
from medeval_gui.study.restoring import file_digest
from medeval_gui.study.review import journal
from medeval_gui.study.saved import SUFFIX, is_study
from medeval_gui.ui.dialogs.frames import message_box
from medeval_gui.ui.shell.desk import Desk
from medeval_gui.ui.shell.exports import Exports


class Saving:
    def __init__(self, window: QWidget, desk: Desk, exports: Exports) -> None:
        self._window, self._desk, self._exports = window, desk, exports
        self.seen: set[str | None] = set()
        """The SHA-256 of the study's file, each time that this window read or wrote it."""
        desk.before_losing_work = self.unless_work_is_lost

    def save(self, then: Callable[[], object] | None = None, *, ask: bool = False) -> None:
        work, say, path = self._desk.work, self._desk.work.say, self._desk.work.study_path
        if work.study is None:
            return
        if detour := self._desk.detour:
            detour.come_back(lambda: self.save(then, ask=ask))
            return
        if path and not ask:
            self.save_to(path, then, may_replace=False)
            return
        heading, kinds = say("Save the study (it holds patient data)"), f"{say('MedEval study')} (*{SUFFIX})"
        if path := self._exports.ask(heading, path.name if path else self._exports.stem + SUFFIX, kinds):
            target = path if is_study(path) else path.with_name(path.name + SUFFIX)
            if target != path and target.exists():  # the picker asked about another name
                work.refused.emit(Problem("output_exists", file=target.name))
            else:
                self.save_to(target, then, may_replace=True)

    def save_to(self, path: Path, then: Callable[[], object] | None = None, *, may_replace: bool) -> None:
        """Write the study. Unless it `may_replace`, a file that this window has not seen is asked about."""
        work, study, seen = self._desk.work, self._desk.work.study, self.seen
        if study is None:
            return

        saved_form, held = work.saved_form(), b""
        with contextlib.suppress(Problem):
            held = journal.journal_of(path) if path == work.study_path or may_replace else b""

        def content(progress: Progress) -> bytes:
            made = saved_form(progress)
            if not may_replace and file_digest(path) not in {None, *seen}:
                raise Problem("study_changed_on_disk", file=path.name)
            seen.add(hashlib.sha256(made).hexdigest())
            return made

        def done() -> None:
            journal.forget(path, held)
            work.mark_saved(study, path)
            if then:
                self.unless_this_study_is_lost(then)  # it may have been edited while it was written

        def refused(problem: Problem) -> None:
            if problem.code == "study_changed_on_disk":
                self._ask_which_to_keep(problem, path, then)
            else:
                work.refused.emit(problem)

        self._exports.write(path, content, "save", done, patient_data=True, refused=refused)

    def unless_work_is_lost(self, then: Callable[[], object]) -> None:
        """Ask about the study in view, and then about any that was left behind for it."""
        left = self._desk.errand.left_behind if self._desk.errand else None
        if left and left.is_unsaved():
            question = self._desk.work.say("The study of all classes is a study of its own. Save it first?")
            then = partial(left.come_back, partial(self.unless_this_study_is_lost, then, question))
        self.unless_this_study_is_lost(then)

    def unless_this_study_is_lost(self, then: Callable[[], object], question: str = "") -> None:
        if not self._desk.work.unsaved:
            then()
            return
        say, buttons = self._desk.work.say, QMessageBox.StandardButton
        question = question or say("Save this study first?")
        if self._desk.errand and self._desk.errand.left_behind:
            question = say(
                "Save this decision first? Its threshold and goals are not kept with the study of all classes."
            )
        box = message_box(self._window, question, QMessageBox.Icon.Question)
        box.setInformativeText(say("A study keeps your choices and the columns in use, so it holds patient data."))
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.button(buttons.Discard).setText(say("Do not save"))
        box.finished.connect(
            lambda answer: self.save(then) if answer == buttons.Save else answer == buttons.Discard and then()
        )
        box.open()

    def _ask_which_to_keep(self, problem: Problem, path: Path, then: Callable[[], object] | None) -> None:
        say, buttons = self._desk.work.say, QMessageBox.StandardButton
        box = message_box(self._window, problem_text(problem, say))
        box.setInformativeText(say("Replacing it loses those changes. Save under another name to keep both."))
        box.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        box.button(buttons.Save).setText(say("Save under another name…"))
        box.button(buttons.Discard).setText(say("Replace it"))
        box.setDefaultButton(buttons.Save)

        def answered(answer: int) -> None:
            if answer == buttons.Save:
                self.save(then, ask=True)
            elif answer == buttons.Discard:
                self.save_to(path, then, may_replace=True)

        box.finished.connect(answered)
        box.open()
