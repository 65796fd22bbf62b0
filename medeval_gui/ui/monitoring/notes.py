"""Noting an event, and what was done about a signal."""

from datetime import date

from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.monitoring.sentences import signal_title
from medeval_gui.analyses.monitoring.signals import Signal
from medeval_gui.study.monitoring.editing import typed_date, with_event, with_response
from medeval_gui.study.monitoring.question import Event
from medeval_gui.study.monitoring.study import MonitoringStudy
from medeval_gui.ui.monitoring.forms import CheckedForm
from medeval_gui.ui.monitoring.watching import Watching
from medeval_gui.ui.widgets.controls import captioned, field, hint, label
from medeval_gui.ui.widgets.tick_list import TickList


def ask_for_event(parent: QWidget, watching: Watching) -> None:
    say = watching.say
    when, text = field("", str(date.today()), width=130), field("", hint=say("A new version, a new scanner…"))

    def changed() -> MonitoringStudy | None:
        event = Event(typed_date(when.text()), text.text())
        return with_event(watching.study, event) if watching.study and event.text.strip() else None

    meaning = hint(say("It is marked on the charts and printed in the report. Do not name any patient."))
    parts = [*captioned(say("What happened"), text), *captioned(say("Date"), when), meaning]
    CheckedForm(say, parts, changed).ask(parent, say("Note an event"), 220, watching.take)


def ask_for_response(parent: QWidget, watching: Watching, signal: Signal) -> None:
    """Ask what was done about it. One cause often raises several signals, so the other open ones can be ticked."""
    say, watch = watching.say, watching.watch
    if watch is None:
        return
    when, text, also = field("", str(date.today()), width=130), field(""), TickList("")
    others = [each for each in watch.open_signals if each is not signal]
    also.list_lines((signal_title(each, watch, say), str(place), False) for place, each in enumerate(others))

    def changed() -> MonitoringStudy | None:
        study, day = watching.study, typed_date(when.text())
        if study is None or not text.text().strip():
            return None
        for each in (signal, *(others[int(place)] for place in also.ticked())):
            study = with_response(study, each.response(day, text.text()))
        return study

    parts = [
        label(signal_title(signal, watch, say), bold=True, wrap=True),
        *captioned(say("What was done"), text),
        *captioned(say("Date"), when),
        *(captioned(say("It also answers these signals"), also) if others else ()),
        hint(say("This closes the signal. If later periods show the change too, it is raised again.")),
    ]
    CheckedForm(say, parts, changed).ask(parent, say("Record what was done"), 370 if others else 250, watching.take)
