"""Which column of a reader study holds what."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from medeval_gui.analyses.readers.words import arm_name
from medeval_gui.present.words.threshold import RULE_SIGNS, threshold_text
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.study.evaluation import typed_threshold
from medeval_gui.tables.roles.reader_guess import sources_of_readers
from medeval_gui.tables.roles.reader_names import is_model_name, without_suffix
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.ui.panels.roles import (
    CASE_ID,
    COLUMNS,
    PATIENT,
    RULE,
    TRUTH,
    FileCard,
    Filters,
    OneRowChoice,
    PatientChoice,
)
from medeval_gui.ui.readers import dialogs
from medeval_gui.ui.readers.work import ReaderWork
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.widgets.controls import Choice, button, captioned, label
from medeval_gui.ui.widgets.layout import Card, Part, Title, arrange, column, holding, row, stack
from medeval_gui.ui.widgets.number_field import TypedField

_SEVERAL = ("several",)
"""The entry that opens a dialog. It is no text, so no column is called so."""


class RolesPanel(Card):
    def __init__(self, work: ReaderWork, files: Files) -> None:
        super().__init__()
        self._work, say = work, work.say
        choice = partial(Choice, prompt=say("Choose a column"), narrow=True)
        self.file, self.filters = FileCard(work), Filters(work)
        self.truth = choice(lambda name: work.change_roles(truth=Truth(name)))
        self.ratings = choice(self._choose_ratings)
        self.reader = choice(lambda name: work.change_roles(reader=name))
        self.case = choice(lambda name: work.change_roles(case=name))
        self.arm = choice(lambda name: work.change_roles(arm=name))
        self.patient = PatientChoice(work)
        self.unaided = Choice(lambda name: work.ask(unaided=name), prompt=say("Choose an arm"), narrow=True)
        self._of_the_arms = stack(*captioned(say("The arm without the model"), self.unaided), spacing=2)
        self.one_row = OneRowChoice(work)
        self.model = choice(self._choose_model)
        self.group = choice(self._choose_group)
        self.time = choice(self._choose_time)
        self.values = button(say("Assign values…"), partial(dialogs.assign_truth, self, work), "link")
        self.order = button(say("Put the values in order…"), self._rank, "link")
        self.names = button(say("Readers, arms and groups…"), partial(dialogs.name_readers, self, work), "link")
        self.alone, self.shown = (
            QCheckBox(say("Compare it alone with the readers")),
            QCheckBox(say("The readers saw it")),
        )
        self.alone.clicked.connect(lambda is_so: work.ask(stands_alone=is_so))
        self.shown.clicked.connect(lambda is_so: work.ask(was_shown=is_so))
        self.model_rule = Choice(lambda rule: work.ask(model_rule=rule), say("The model's rule"))
        self.model_threshold = TypedField(say("The model's threshold"), say, self._type_model_threshold, width=90)
        self._cut = holding(row(label(say(RULE)), self.model_rule, self.model_threshold, None))
        self._of_the_model = stack(self.alone, self.shown, self._cut, spacing=2)
        parts: list[Part] = [
            self.file,
            Title(say(COLUMNS)),
            self._pair((say(TRUTH), self.truth), (say("Ratings or calls"), self.ratings)),
            row(self.values, None, self.order),
            self._pair((say("Reader"), self.reader), (say(CASE_ID), self.case)),
            self._pair((say("Arm, such as with or without AI"), self.arm), (say(PATIENT), self.patient)),
            self.one_row,
            self._of_the_arms,
            self.names,
            4,
            *captioned(say("The model's own result"), self.model),
            self._of_the_model,
            4,
            self._pair((say("Group of readers"), self.group), (say("Reading time"), self.time)),
            6,
            self.filters,
            self.filters.adding_link(),
            button("+ " + say("Add files or steps…"), files.readers.prepare, "link"),
            button(
                say("This is no reader study: evaluate it as one table"), files.readers.evaluate_as_one_table, "link"
            ),
        ]
        arrange(self.body, *parts, None)

    def refresh(self) -> None:
        work, say, study = self._work, self._work.say, self._work.study
        assert study
        roles, columns, none = study.question.roles, work.columns, say("(none)")
        named = [(name, name) for name in columns]
        for shared in (self.file, self.filters, self.patient, self.one_row):
            shared.refresh()
        self.truth.offer_names(columns, roles.truth.column if roles.truth else None)
        self.values.setEnabled(roles.truth is not None)
        self.order.setEnabled(bool(roles.ratings))
        has_several = len(roles.ratings) > 1
        several = say("{count} columns…", count=len(roles.ratings)) if has_several else say("Several columns…")
        self.ratings.offer([(several, _SEVERAL), *named], _SEVERAL if has_several else next(iter(roles.ratings), None))
        self.reader.offer_names(columns, roles.reader, say("A column for each"))
        self.case.offer_names(columns, roles.case, none if roles.reader or roles.arm else say("Each row"))
        is_named = any(each.arm for each in roles.names) or (roles.reader and has_several)
        self.arm.offer_names(columns, roles.arm, say("By their names") if is_named else none)
        self.names.setEnabled(bool(roles.ratings))
        assigned = say("As assigned…") if roles.groups else say("Assign them…")
        groups = [(none, None), (assigned, _SEVERAL), *(named if roles.reader else ())]
        self.group.offer(groups, roles.group or (_SEVERAL if roles.groups else None))
        timed = say("{count} columns…", count=len(roles.times)) if roles.times else say("Several columns…")
        times = [(none, None), *([(timed, _SEVERAL)] if has_several else named)]
        self.time.offer(times, _SEVERAL if len(roles.times) > 1 else next(iter(roles.times), None))
        self._refresh_model()

    def _refresh_model(self) -> None:
        work, say, question = self._work, self._work.say, self._work.question
        roles, point = question.roles, work.analysis.model if work.analysis else None
        assert work.table
        readers = sources_of_readers(work.table, replace(roles, model_reader=None)) if roles.reader else []
        readers.sort(key=lambda name: not is_model_name(without_suffix(name)))
        options = [(say("(none)"), (None, None)), *((name, (name, None)) for name in work.columns)]
        among = [(say("The rows of {reader}", reader=name), (None, name)) for name in readers[:40]]
        self.model.offer([*options, *among], (roles.model, roles.model_reader))
        arms = work.analysis.ranked.arms if work.analysis else ()
        self._of_the_arms.setVisible(len(arms) > 1)
        if analysis := work.analysis:
            named = [(arm_name(analysis, arm, say), arm.name) for arm in arms]
            unsaid = [] if analysis.unaided and not question.unaided else [(say("(none)"), None)]
            self.unaided.offer([*unsaid, *named], analysis.unaided and analysis.unaided.name)
        self._of_the_model.setVisible(roles.has_model)
        self.alone.setChecked(question.stands_alone)
        self.shown.setChecked(question.was_shown)
        self.model_rule.offer([(sign, rule) for rule, sign in RULE_SIGNS.items()], question.model_rule)
        self._cut.setVisible(
            point is not None and not (point.at.takes_calls_as_made and question.model_rule is Rule.GE)
        )
        if point:
            self.model_threshold.setPlaceholderText(say("assumed"))
            self.model_threshold.show_text(threshold_text(point.at) if question.model_threshold else "")

    def _pair(self, *choices: tuple[str, QWidget]) -> Part:
        return row(*((column(*captioned(caption, control), spacing=2), 1) for caption, control in choices), spacing=8)

    def _choose_ratings(self, chosen: str | tuple[str]) -> None:
        if isinstance(chosen, str):
            self._work.change_roles(ratings=(chosen,))
        else:
            self.refresh()
            dialogs.choose_ratings(self, self._work)

    def _rank(self) -> None:
        levels = self._work.question.roles.scale.levels
        dialogs.rank_ratings(self, self._work, as_calls=len(levels) == 2 and sum(map(len, levels)) > 2)

    def _choose_model(self, chosen: tuple[str | None, str | None]) -> None:
        self._work.change_roles(model=chosen[0], model_reader=chosen[1])

    def _choose_group(self, chosen: str | tuple[str] | None) -> None:
        if isinstance(chosen, tuple):
            self._work.change_roles(group=None)
            self.refresh()
            dialogs.name_readers(self, self._work)
        else:
            self._work.change_roles(group=chosen, groups=())

    def _choose_time(self, chosen: str | tuple[str] | None) -> None:
        if isinstance(chosen, tuple):
            self.refresh()
            dialogs.choose_times(self, self._work)
        else:
            self._work.change_roles(times=(chosen,) if chosen else ())

    def _type_model_threshold(self, text: str) -> None:
        work = self._work
        if work.analysis and (model := work.analysis.ranked.model):
            typed = typed_threshold(text, model, work.question.roles.scale.decimal_mark) if text.strip() else None
            work.ask(model_threshold=typed and Threshold(typed.value, Origin.GIVEN))
