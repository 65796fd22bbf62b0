"""The page on which raters are compared with one another. It needs no truth and no score."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from medeval_gui.analyses.agreement.analysis import AgreementAnalysis
from medeval_gui.analyses.agreement.section import panel_section
from medeval_gui.present.blocks import Block, Paragraph, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import fitted
from medeval_gui.problems import Problem, Progress
from medeval_gui.report.details import DETAIL_NAMES, ON_PAGE_ONE
from medeval_gui.study.cases import Cases
from medeval_gui.study.raters import RaterPanel, RaterSettings, RaterStudy, panels_of
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.counts import Count
from medeval_gui.tables.roles.ratings import Raters, likely_raters
from medeval_gui.tables.table import HiddenRows
from medeval_gui.ui.dialogs.frames import open_dialog
from medeval_gui.ui.dialogs.grades import order_grades
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.case_table import CaseTable
from medeval_gui.ui.panels.details import DetailFields
from medeval_gui.ui.panels.review_cover import ScoreCover
from medeval_gui.ui.panels.section_box import SectionBox
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, Line, as_caption, button, captioned, fine_print, hint, label
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row, scrolling, stack
from medeval_gui.ui.widgets.tick_list import TickList

Offers = dict[str, Callable[[], object]]
Outcome = tuple[RaterStudy, Cases] | Problem
_LANE, _MOST_OFFERS = "raters", 4


class RatersPage(QWidget):
    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__()
        self._workspace, self._exports, say = workspace, files.exports, workspace.say
        self.panel: RaterPanel | None = None
        self._shown: tuple[Study, RaterPanel | None] | None = None
        self._listed: list[str] = []
        self._is_blank = False
        self._offered: list[Callable[[], object]] = []
        self.panels = Choice(workspace.navigation.show_raters, say("Which raters"), narrow=True)
        self.raters = TickList(say("Raters"))
        self.raters.itemChanged.connect(self._tick)
        self.order = button(say("Grades and their order…"), self._order, "link")
        self.patients = Choice(workspace.choose_patients, narrow=True)
        self.count = Choice(lambda name: workspace.change_recipe(count=Count(name) if name else None), narrow=True)
        self.included = SectionBox(workspace, AgreementAnalysis.NAME, say("Include in the report"))
        self.pdf = button(say("PDF report…"), lambda: files.exports.pdf(self.panel), "link")
        self.word = button(say("Word report…"), lambda: files.exports.word(self.panel), "link")
        self.workbook = button(say("All tables for Excel…"), lambda: files.exports.workbook(self.panel), "link")
        self.details = button(say("Report details") + "…", self._ask_details, "link")
        links = self.pdf, self.word, self.workbook, self.details
        self._files = stack(6, fine_print(say("Export this page alone")), *links, spacing=0)
        side = Card(Title(say("Agreement between raters")), self.panels, fine_print(say("A column for each rater")))
        arrange(side.body, (self.raters, 1), self.order, 4)
        arrange(side.body, *captioned(say("Patient's id, if several rows each"), self.patients))
        arrange(side.body, *captioned(say("Cases in each row"), self.count), 4, self.included, self._files)
        self.view, self.waiting = BlockView(), label(say("Calculating…"), colours.MUTED)
        self.calculate = button(say("Calculate"), self._calculate, "link")
        self.offers = [button("", partial(self._take_offer, place)) for place in range(_MOST_OFFERS)]
        offers = (row(each, None) for each in self.offers)
        section = scrolling(stack(Card(self.view, 4, *offers, self.waiting, self.calculate, None)))
        section.setFocusPolicy(self.calculate.focusPolicy())  # the arrow keys then scroll it
        section.setAccessibleName(say(Page.RATERS.title))
        self.heading, self.disagreements = Line(size=14, bold=True), CaseTable(say)
        self.export = button(say("Export this list…"), self._export_list, "link")
        self.cover = ScoreCover(workspace, stack(row(self.heading, self.export), self.disagreements))
        self._list = Card(self.cover)
        self.setLayout(row(scrolling(stack(side), 292), stack((section, 7), (self._list, 3), spacing=8), spacing=8))
        self.setFocusProxy(self.raters)
        for changed in (workspace.navigation.changed, workspace.data_changed, workspace.result_changed):
            changed.connect(self._refresh)
        workspace.jobs.changed.connect(self._show_waiting)

    def _refresh(self, _result: object = None) -> None:
        workspace, study = self._workspace, self._workspace.study
        if workspace.navigation.page is not Page.RATERS or study is None:
            workspace.jobs.cancel(_LANE)
            self._shown = None
            return
        panels = panels_of(study)
        wanted = [each for each in panels if each.step == workspace.navigation.consensus]
        is_choosing = workspace.navigation.consensus is None and len(study.question.settings(RaterSettings).raters) == 1
        self.panel = None if is_choosing else next(iter(wanted or panels), None)
        self._show_controls(study, panels)
        if self._shown != (study, self.panel):
            self._shown = study, self.panel
            self._calculate()

    def _show_controls(self, study: Study, panels: list[RaterPanel]) -> None:
        workspace, say, panel = self._workspace, self._workspace.say, self.panel
        names = [
            say("The readers of {column}", column=say.quote(each.consensus)) if each.consensus else say("Chosen raters")
            for each in panels
        ]
        self.panels.offer([(name, each.step) for name, each in zip(names, panels, strict=True)], panel and panel.step)
        self.panels.setVisible(len(panels) > 1)
        ticked = panel.raters.columns if panel else study.question.settings(RaterSettings).raters
        with QSignalBlocker(self.raters):
            if self._listed != workspace.columns:  # otherwise the line that is being clicked must stay
                self._listed = workspace.columns
                self.raters.list_lines((name, name, False) for name in self._listed)
            for place, name in enumerate(self._listed):
                self.raters.item(place).setCheckState(
                    Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked
                )
        patients, count = study.recipe.patients, study.recipe.count
        self.patients.offer_names(workspace.columns, patients.column if patients else None, say("(none)"))
        self.count.offer_names(workspace.columns, count.column if count else None, say("(one each)"))
        self.order.setEnabled(panel is not None)
        self.included.setVisible(bool(panel and workspace.result))

    def _calculate(self) -> None:
        workspace, say = self._workspace, self._workspace.say
        workspace.jobs.cancel(_LANE)
        if self.panel is None:
            groups = likely_raters(workspace.tables[0])
            text = say(
                "Tick the columns of two or more raters, to see how far they agree. No truth or score is needed."
            )
            self._show(
                [Paragraph(text)], {say.join(each): partial(workspace.choose_raters, Raters(each)) for each in groups}
            )
            return
        rated = workspace.rated(self.panel)

        def work(progress: Progress) -> Outcome:
            try:
                return (found := rated(progress)), found.disagreements()
            except Problem as obstacle:
                return obstacle

        if workspace.is_large:
            self._show([], {})  # old numbers must not stand beside new choices
        workspace.compute(self, _LANE, work, self._take)

    def _take(self, outcome: Outcome) -> None:
        say = self._workspace.say
        if isinstance(outcome, Problem):
            self._show([Paragraph(problem_text(outcome, say))], self._answers(outcome))
        else:
            rated, cases = outcome
            section = panel_section(rated, say, on_screen=True)
            self._show([*notice_box(rated.compared.table_notices, say), *section], {}, cases)

    def _answers(self, obstacle: Problem) -> Offers:
        say, change = self._workspace.say, self._workspace.change_recipe
        with_hidden: Offers = {say("Include the hidden rows"): partial(change, hidden_rows=HiddenRows.INCLUDE)}
        answers: dict[str, Offers] = {
            "hidden_rows_unanswered": {
                say("Leave the hidden rows out"): partial(change, hidden_rows=HiddenRows.LEAVE_OUT),
                **with_hidden,
            },
            "all_rows_hidden": with_hidden,
            "rating_not_in_order": {say("Grades and their order…"): self._order},
            "readers_differ_in_codes": {
                say("See the Data page"): partial(self._workspace.navigation.show_page, Page.DATA)
            },
        }
        return answers.get(obstacle.code, {})

    def _show(self, blocks: list[Block], offers: Offers, cases: Cases | None = None) -> None:
        say, texts, self._offered = self._workspace.say, list(offers), list(offers.values())
        self.view.show_blocks(blocks)
        self._is_blank = not blocks
        for place, offer in enumerate(self.offers):
            offer.setText(as_caption(fitted(texts[place], 90)) if place < len(texts) else "")
            offer.setVisible(place < len(texts))
        self.disagreements.show_cases(cases)
        self.heading.set_text(say.named(say("Rows on which they disagree"), len(cases.rows) if cases else 0))
        self._list.setVisible(bool(cases and len(cases.rows)))
        self._files.setVisible(cases is not None)
        self._show_waiting()

    def _show_waiting(self) -> None:
        running = _LANE in self._workspace.jobs.current
        self.waiting.setVisible(running)
        self.calculate.setVisible(self._is_blank and not running)

    def _take_offer(self, place: int) -> None:
        self.setFocus()  # the button is about to go
        self._offered[place]()

    def _tick(self) -> None:
        """Take the ticked columns. The order of the grades stays while any of its raters does."""
        ticked, was = self.raters.ticked(), self._workspace.question.settings(RaterSettings)
        is_kept = not set(ticked).isdisjoint(was.raters)
        self._workspace.choose_raters(Raters(ticked, was.order, was.unrated) if is_kept else Raters(ticked))

    def _order(self) -> None:
        if self.panel:
            order_grades(self, self._workspace, self.panel.raters, self._workspace.choose_raters)

    def _ask_details(self) -> None:
        say, fields = self._workspace.say, DetailFields(self._workspace)
        edits = [part for name in ON_PAGE_ONE for part in captioned(say(DETAIL_NAMES[name]), fields.add(name))]
        fields.refresh()
        advice = hint(say("All are optional. Do not name any patient."))
        open_dialog(self, say("Report details"), stack(advice, *edits, None), (460, 340))

    def _export_list(self) -> None:
        if cases := self.disagreements.cases:
            self._exports.cases(cases, self._workspace.say("Disagreements"))
