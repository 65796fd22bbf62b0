"""Finding a threshold by a rule, or declaring one as fixed beforehand, and what follows from either."""

from medeval_gui.analyses.threshold.sentences import search_sentences
from medeval_gui.analyses.unscored.analysis import unscored_sentences
from medeval_gui.present.figures import colours
from medeval_gui.present.words.numbers import exact_text
from medeval_gui.present.words.threshold import SEARCH_NAMES, threshold_sentences
from medeval_gui.results.result import ModelResult
from medeval_gui.stats.threshold_search import Aim, Search
from medeval_gui.ui.panels.threshold_controls import DeclaredBox, ThresholdField
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button, label
from medeval_gui.ui.widgets.layout import Card, Title, arrange, row
from medeval_gui.ui.widgets.number_field import NumberField

_STARTING_VALUES = {Search.SENSITIVITY: 0.9, Search.SPECIFICITY: 0.9, Search.COST: 5.0}


class SearchPanel(Card):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.search = Choice(self._find, say("Find a threshold"), say("Choose a rule"), narrow=True)
        self.value = NumberField(
            say("The rule's value"), say, lambda value: self._find(self.search.value(), value or 0.0), width=70
        )
        self.field, self.declared = ThresholdField(workspace), DeclaredBox(workspace)
        self.status, self.account = label(wrap=True), label(wrap=True)
        self.unscored = label(ink=colours.MUTED, wrap=True)
        self.waiting = label(say("Resampling…"))
        self.calculate = button(say("Calculate"), workspace.complete, "link")
        typed = row(label(say("or type it"), colours.MUTED), self.field, self.declared, None)
        arrange(self.body, Title(say("Find a threshold")), row(self.search, self.value), typed, 4)
        arrange(self.body, self.status, 2, self.account, self.waiting, self.calculate, 2, self.unscored)
        workspace.jobs.changed.connect(self._offer_to_calculate)

    def show_result(self, result: ModelResult) -> None:
        say, aim = self._workspace.say, result.aim
        self.search.offer([(say(name), search) for search, name in SEARCH_NAMES.items()], aim and aim.search)
        self.search.setEnabled(result.scored.discrimination is not None and not result.is_call)
        self.value.setVisible(bool(aim and aim.value))
        self.value.show_text(exact_text(aim.value) if aim else "")
        self.status.setText(threshold_sentences(result, say))
        texts = {self.account: search_sentences(result, say), self.unscored: unscored_sentences(result, say)}
        for shown, sentences in texts.items():
            shown.setText("\n".join(sentences))
            shown.setVisible(bool(sentences))
        self._offer_to_calculate()

    def _offer_to_calculate(self) -> None:
        """Say that resampling is under way or, after the user cancelled, offer it again."""
        result, running = self._workspace.result, "slow" in self._workspace.jobs.current
        self.waiting.setVisible(bool(result and result.aim and not result.search) and running)
        self.calculate.setVisible(bool(result and result.pending) and not running)

    def _find(self, search: Search, value: float | None = None) -> None:
        aim = Aim(search, _STARTING_VALUES.get(search, 0.0) if value is None else value)
        self._workspace.change_model(threshold=aim)
