"""How the cases with a truth were chosen, with the strata and weights that follow."""

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from medeval_gui.analyses.sampling.section import strata_table
from medeval_gui.present.blocks import Block, Paragraph, notice_box
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import later
from medeval_gui.problems import Problem, Progress
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.design_notices import design_notices
from medeval_gui.study.evaluation import Prepared, prepare
from medeval_gui.study.sampling_guess import likely_strata, likely_weight
from medeval_gui.tables.roles.groups import Grouping, holds_numbers, typed_edges
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.ui.dialogs.frames import Buttons, open_dialog
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import Choice, field, hint
from medeval_gui.ui.widgets.layout import column, row, scrolling, stack

_LEAST_ROWS = 2
_INDENT = 24
_DOUBTS = (
    "sample_not_random",
    "verification_depends_on_call",
    "nothing_to_weight",
    "weights_like_chances",
    "weight_without_truth",
)
_WITH_THE_SAMPLE_ALONE = later(
    "To correct it, open a table that also has the unreviewed cases, with their scores and an empty truth. Or add a "
    "column of weights in Excel, and choose it here: 1 for a kind of case of which all were checked, 10 where one in "
    "ten was."
)


class SamplingDialog(QWidget):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say, now = workspace, workspace.say, workspace.recipe.sampling
        self.plain = QRadioButton(say("Without regard to anything: use only them, unweighted"))
        self.by_strata = QRadioButton(say("At random within strata, such as bands of the score"))
        self.by_weight = QRadioButton(say("By a design whose weights are in a column"))
        self._typing = QTimer(self, singleShot=True, interval=300)
        self._typing.timeout.connect(self._preview)
        guess = likely_strata(workspace.evaluation, workspace.shown) if workspace.evaluation else ()
        strata = now.strata if now and now.strata else guess
        self.columns = [
            Choice(lambda _: self._choose(self.by_strata), say("Strata"), narrow=True)
            for _ in range(max(len(strata), _LEAST_ROWS))
        ]
        self.edges = [
            field(say("Bands begin at"), hint=say("Bands begin at, as in 0.2, 0.5"), width=230) for _ in self.columns
        ]
        for place, (choice, edges) in enumerate(zip(self.columns, self.edges, strict=True)):
            grouping = strata[place] if place < len(strata) else None
            choice.offer_names(workspace.columns, grouping.column if grouping else None, say("(none)"))
            edges.setText(", ".join(map(exact_text, grouping.edges or ())) if grouping else "")
            edges.textEdited.connect(lambda: self._type_edges())
        self.weight = Choice(
            lambda _: self._choose(self.by_weight), say("Sampling weight"), say("Choose a column"), narrow=True
        )
        self.weight.offer_names(workspace.columns, (now and now.weight) or likely_weight(workspace.columns))
        self.at_edge = QCheckBox(say("Evaluate at this edge, as the threshold that was in use"))
        self.at_edge.setChecked(True)
        self.view = BlockView()
        rows = (row(_INDENT, (choice, 1), edges) for choice, edges in zip(self.columns, self.edges, strict=True))
        caution = say(
            "Say only what was really done. If doctors chose the cases by suspicion, no weights correct the results."
        )
        guessed = (
            []
            if strata is not guess
            else [row(_INDENT, (hint(say("This is a guess from the data. Type the edges that were really used.")), 1))]
        )
        parts = column(
            self.by_strata,
            *rows,
            *guessed,
            row(_INDENT, (self.at_edge, 1)),
            4,
            self.by_weight,
            row(_INDENT, (self.weight, 1)),
            4,
            self.plain,
        )
        self.setLayout(
            column(
                hint(say("How were the cases with a truth chosen?")),
                parts,
                hint(caution),
                (scrolling(stack(self.view, None)), 1),
            )
        )
        (self.by_weight if now and now.weight else self.by_strata).setChecked(True)
        for kind in (self.plain, self.by_strata, self.by_weight):
            kind.clicked.connect(self._preview)
        self.dialog, box = open_dialog(
            parent, say("Sampling and weights"), self, (720, 560), Buttons.Ok | Buttons.Cancel
        )
        self.ok = box.button(Buttons.Ok)
        box.accepted.disconnect()
        box.accepted.connect(self._accept)
        self._preview()

    def _type_edges(self) -> None:
        self.ok.setEnabled(True)
        self.by_strata.setChecked(True)
        self._typing.start()

    def _choose(self, kind: QRadioButton) -> None:
        kind.setChecked(True)
        self._preview()

    def _sampling(self) -> Sampling | None:
        """Return what the controls say, or raise what is wrong with it."""
        if self.plain.isChecked():
            return None
        if self.by_weight.isChecked():
            if self.weight.value() is None:
                raise Problem("weight_not_chosen")
            return Sampling(weight=self.weight.value())
        table, strata = self._workspace.tables[0], []
        for choice, edges in zip(self.columns, self.edges, strict=True):
            edges.setEnabled(choice.value() is not None and holds_numbers(table, choice.value()))
            if name := choice.value():
                text = edges.text().strip() if edges.isEnabled() else ""
                strata.append(Grouping(name, typed_edges(text, table, name) if text else None))
        if not strata:
            raise Problem("strata_not_chosen")
        return Sampling(tuple(dict.fromkeys(strata)))

    def _edge(self, sampling: Sampling | None) -> float | None:
        """Return the one edge at which it cuts the score on screen, unless the user has chosen a threshold."""
        model = self._workspace.model
        if not (sampling and model and model.threshold is None and model.rule.equal_goes_high):
            return None
        edges = [edge for each in sampling.strata if each.column == model.score.column for edge in each.edges or ()]
        return edges[0] if len(edges) == 1 else None

    def _preview(self) -> None:
        workspace, study = self._workspace, self._workspace.study
        self._typing.stop()
        self.ok.setEnabled(False)
        assert study
        try:
            chosen = self._sampling()
        except Problem as problem:
            workspace.jobs.cancel("sampling")
            self._show(problem)
            return
        self.at_edge.setVisible(self._edge(chosen) is not None)
        basis = replace(study, recipe=replace(study.recipe, sampling=chosen)).basis(workspace.place)

        def work(progress: Progress) -> Prepared | Problem:
            try:
                return prepare(basis, progress)
            except Problem as problem:
                return problem

        workspace.compute(self, "sampling", work, self._show)

    def _show(self, outcome: Prepared | Problem) -> None:
        say = self._workspace.say
        self.ok.setEnabled(isinstance(outcome, Prepared) or self.plain.isChecked())
        if isinstance(outcome, Problem):
            self.view.show_blocks([Paragraph(problem_text(outcome, say))])
            return
        cohort, biased = outcome.cohort, [each for scored in outcome.scored[:1] for each in scored.selection]
        blocks: list[Block] = [Paragraph(say("Every case in use counts once."))]
        blocks = strata_table(cohort, say) if cohort.design else blocks
        if any(each.code == "nothing_to_weight" for each in biased):
            blocks = [Paragraph(say(_WITH_THE_SAMPLE_ALONE))]
        doubts = [each for each in biased if each.code in _DOUBTS]
        self.view.show_blocks([*notice_box([*doubts, *design_notices(cohort)], say), *blocks])

    def _accept(self) -> None:
        """Take what the controls say now, which may be ahead of the preview. What cannot be read keeps them open."""
        try:
            sampling = self._sampling()
        except Problem as problem:
            self._show(problem)
        else:
            self.dialog.accept()
            edge = self._edge(sampling)
            self._workspace.change_recipe(sampling=sampling)
            if edge is not None and self.at_edge.isChecked():
                self._workspace.change_model(threshold=Threshold(edge, Origin.GIVEN))
