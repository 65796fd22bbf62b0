"""The answer of a reader study, beside the ratings and ROC curves in which its threshold is dragged."""

from functools import partial

from medeval_gui.analyses.readers.figures import roc_name
from medeval_gui.analyses.readers.notices import reader_notices
from medeval_gui.analyses.readers.result import ReaderResult
from medeval_gui.analyses.readers.section import (
    answer_blocks,
    differences_table,
    lesser_notices,
    means_table,
    roc_caption,
)
from medeval_gui.analyses.readers.sentences import threshold_sentences
from medeval_gui.analyses.readers.words import arm_name
from medeval_gui.present.blocks import Note
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.study.readers.study import Readers
from medeval_gui.ui.panels.notices import explain_notices
from medeval_gui.ui.panels.threshold_controls import DeclaredBox, ThresholdField, offer_calls_or_signs
from medeval_gui.ui.readers.plots import MeanRocPlot, RatingsPlot
from medeval_gui.ui.readers.work import ReaderTab, ReaderWork
from medeval_gui.ui.shell.tabbed import TabPage, Waiting
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, Line, button, captioned, hint, label
from medeval_gui.ui.widgets.fold import Fold
from medeval_gui.ui.widgets.layout import Card, column, row, scrolling, stack
from medeval_gui.ui.widgets.number_field import NumberField

_LEVELS = (0.9, 0.95, 0.99)
_LEGIBLE_ROC, _ROOM_FOR_THRESHOLD = 290, 470


class ResultsPage(TabPage):
    def __init__(self, work: ReaderWork) -> None:
        super().__init__(work, ReaderTab.RESULTS)
        self._readers, say = work, work.say
        self.rule = Choice(lambda rule: work.ask(rule=rule), say("Rule"))
        self.field, self.declared = ThresholdField(work), DeclaredBox(work)
        self.youden = button(say("Youden's best"), partial(work.ask, threshold=None), "link")
        self.ratings, self.roc = RatingsPlot(work), MeanRocPlot(work)
        self.ratings.setFixedHeight(165)
        self.field.setFixedWidth(70)
        self._caption = label()
        threshold = row(self._caption, self.rule, self.field, self.declared, self.youden, None, spacing=4)
        self._roc_title, self._roc_caption = Line(size=14, bold=True), hint()
        self.roc.setMinimumHeight(_LEGIBLE_ROC)
        plots = Card(threshold, self.ratings), (Card(self._roc_title, (self.roc, 1), self._roc_caption), 1)
        self._plots = scrolling(stack(*plots, spacing=8))
        self._plots.setMinimumWidth(_ROOM_FOR_THRESHOLD)
        self.scope = Choice(lambda is_fixed: work.ask(fixed_readers=is_fixed), say("The conclusion is about"))
        self.comparator = Choice(lambda name: work.ask(comparator=name), prompt=say("Choose an arm"), narrow=True)
        self.margin = NumberField("", say, lambda margin: work.ask(margin=margin), say("none"), 135)
        self.level = Choice(lambda level: work.ask(level=level))
        self._with = stack(*captioned(say("Compare the others with"), self.comparator), spacing=2)
        self._margin = stack(*captioned(say("Non-inferiority margin"), self.margin), spacing=2)
        level = column(*captioned(say("Confidence level"), self.level), spacing=2)
        self.answer = BlockView()
        self.why = button(say("Why these notices?"), self._explain, "link")
        self.more = Fold(say("More options"), row((self._with, 1), self._margin, (level, 1), spacing=10))
        self._options = Card(row(label(say("The conclusion is about")), self.scope, None), self.more)
        right = stack(self._options, self.scrolled(stack(Card(Waiting(work), self.answer, self.why, None))), spacing=8)
        self.setLayout(row((self._plots, 41), (right, 59), spacing=8))
        self.setFocusProxy(self.roc)
        work.result_changed.connect(self._take_result)

    def fill(self) -> None:
        analysis, say, question = self._readers.analysis, self.say, self._readers.question
        for part in (self._plots, self._options, self.answer):
            part.setVisible(analysis is not None)
        if analysis is None:
            self.why.hide()
            return
        self._offer_rules(analysis)
        self.scope.offer(
            [(say("Readers in general"), False), (say("These readers only"), True)], question.fixed_readers
        )
        self.level.offer([(level_text(each), each) for each in sorted({*_LEVELS, question.level})], question.level)
        self.margin.show_text(exact_text(question.margin) if question.margin else "")
        self._margin.setVisible(len(analysis.arms) > 1)
        self._offer_comparators(analysis)
        self.more.open_if(bool(question.margin or question.comparator) or question.level != Readers().level)
        self._roc_title.set_text(roc_name(analysis, say))
        self._roc_caption.setText(roc_caption(analysis, say))
        self.follow_result()

    def _offer_rules(self, analysis: ReaderResult) -> None:
        at, say = analysis.at, self.say
        are_words = offer_calls_or_signs(self.rule, at, is_chosen=analysis.question.threshold is not None)
        for part in (self.ratings, self.youden):
            part.setVisible(not at.is_call)
        for control in (self.field, self.declared):
            control.setVisible(not are_words)
        self._caption.setText(say("A positive read is") if are_words else say("Threshold"))

    def _offer_comparators(self, analysis: ReaderResult) -> None:
        arms, say = analysis.ranked.arms, self.say
        named = [(arm_name(analysis, arm, say), arm.name) for arm in arms]
        if len(arms) == 2:
            is_open = analysis.question.margin and not (analysis.comparator or analysis.unaided)
            self.comparator.offer(named, None if is_open else analysis.between_arms[0].second.name)
        else:
            self.comparator.offer([(say("All pairs"), None), *named], analysis.comparator and analysis.comparator.name)
        self._with.setVisible(len(arms) > 1)

    def follow_result(self) -> None:
        if (analysis := self._readers.analysis) is None:
            return
        say = self.say
        tables = [means_table(analysis, say), *differences_table(analysis, say)]
        closing = [Note(threshold_sentences(analysis, say)), *lesser_notices(analysis, say)]
        self.answer.show_blocks([*answer_blocks(analysis, say), *tables, *closing])
        self.why.setVisible(bool(reader_notices(analysis)))

    def _explain(self) -> None:
        if analysis := self._readers.analysis:
            explain_notices(self, self._readers, reader_notices(analysis))
