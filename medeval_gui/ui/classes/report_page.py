"""The Report page of a study of classes. Where other jobs have their goals, it says where these are set."""

from functools import partial

from medeval_gui.analyses.classes.words import named_in_class_report
from medeval_gui.ui.classes.work import ClassTab, ClassWork
from medeval_gui.ui.dialogs.labels import ask_for_labels
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.report_tab import ReportTab
from medeval_gui.ui.widgets.controls import button, hint
from medeval_gui.ui.widgets.layout import Card, Title


class ReportPage(ReportTab):
    def __init__(self, work: ClassWork, files: Files) -> None:
        labels, say = button(work.say("Labels…"), lambda: self._label(work)), work.say
        super().__init__(work, files, ClassTab.REPORT, labels)
        meaning = hint(say("Goals are for one decision: which classes count as diseased. It has a report of its own."))
        self.decide = button(
            say("Choose a decision") + " →", partial(work.navigation.show_tab, ClassTab.RESULTS), "link"
        )
        self.left.insertWidget(0, Card(Title(say("Goals")), meaning, self.decide))

    def _label(self, work: ClassWork) -> None:
        if analysis := work.analysis:
            ask_for_labels(self, work, named_in_class_report(analysis))
