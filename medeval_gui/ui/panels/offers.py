"""An offered step, with the buttons that accept it, show it first, or decline it."""

from functools import partial

from medeval_gui.present.figures import colours
from medeval_gui.present.words.offers import offer_text
from medeval_gui.tables.offers.offer import Offer, StepOffer
from medeval_gui.ui.shell.preparing import Preparing
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import button, label
from medeval_gui.ui.widgets.layout import Card, Part, Slot, arrange, holding, row


class Offers(Slot):
    """The first few of them."""

    def __init__(self, workspace: Workspace, preparing: Preparing, most: int) -> None:
        super().__init__(spacing=6)
        self._workspace, self._preparing, self._most = workspace, preparing, most
        self.cards: list[OfferCard] = []
        preparing.offers_changed.connect(self._show)
        workspace.jobs.changed.connect(self._enable)
        self._show()

    def _show(self) -> None:
        self.cards = [
            OfferCard(self._workspace, self._preparing, each) for each in self._preparing.offers[: self._most]
        ]
        if self._preparing.has_declined:
            self.again = button(self._workspace.say("Offer again what I declined"), self._preparing.offer_again, "link")
            self.fill([*self.cards, holding(row(self.again, None))])
        else:
            self.fill(list(self.cards))

    def _enable(self) -> None:
        self.setEnabled("steps" not in self._workspace.jobs.current)  # a second click would cancel the first


class OfferCard(Card):
    def __init__(self, workspace: Workspace, preparing: Preparing, offer: Offer) -> None:
        super().__init__()
        self.fill = self.edge = colours.ACCENT_PALE
        say, text = workspace.say, offer_text(offer, workspace.tables, workspace.say)
        opens_a_dialog = isinstance(offer, StepOffer) and offer.needs_choices
        self.question = label(text.question, size=14, wrap=True)
        self.yes = button(text.yes + "…" * opens_a_dialog, partial(preparing.accept, offer), "primary")
        self.no = button(say("No, thanks"), partial(preparing.decline, offer), "link")
        buttons: list[Part] = [self.yes]
        if isinstance(offer, StepOffer) and not opens_a_dialog:
            self.look = button(say("Show me first…"), partial(preparing.review, offer), "link")
            buttons.append(self.look)
        arrange(self.body, self.question, row(*buttons, self.no, None, spacing=12))
