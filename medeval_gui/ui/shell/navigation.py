"""Which page is in view, and where each tab leads. None of it is part of the study, or a step to undo."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

from PySide6.QtCore import QObject, Signal

from medeval_gui.study.cases import Listing
from medeval_gui.study.raters import is_of_raters_alone
from medeval_gui.study.study import Study
from medeval_gui.tables.steps.editing import Place
from medeval_gui.ui.pages.catalogue import Page, Tab


class TabChoice(QObject):
    """Tabs that are one page each. Their values are their titles."""

    changed = Signal()

    def __init__(self, tabs: Iterable[Enum], parent: QObject) -> None:
        super().__init__(parent)
        self.tabs = list(tabs)
        self._tab = self.tabs[0]

    @property
    def tab(self) -> Enum:
        return self._tab

    def has(self, tab: Any) -> bool:
        """Return whether it can be shown now."""
        return True

    def show_tab(self, tab: Any) -> None:
        self._tab = tab
        self.changed.emit()


class Navigation(TabChoice):
    """That of a study of accuracy, whose tabs have several pages."""

    def __init__(self, can_show: Callable[[Page], bool], parent: QObject) -> None:
        super().__init__(Tab, parent)
        self._can_show = can_show
        self.page = Page.EVALUATE
        self.wanted = Page.EVALUATE
        """It returns once there is a result for it again."""
        self.listing = Listing()
        self.consensus: Place | None = None
        """The step whose readers the raters' page shows, in place of the chosen raters."""
        self._latest: dict[Tab, Page] = {}

    @property
    def tab(self) -> Tab:
        return self.page.tab

    def has(self, tab: Tab) -> bool:
        return bool(self.pages_of(tab))

    def start_afresh(self, study: Study, page: Page) -> None:
        """Forget the last study's pages, and want this one unless the study needs another first."""
        self.page, self.listing, self.consensus, self._latest = Page.EVALUATE, Listing(), None, {}
        if study.recipe.review and not study.recipe.review.is_complete:  # whoever opens it may be a reviewer
            self.wanted = Page.REVIEW
        elif study.waiting:
            self.wanted = Page.DATA
        else:
            self.wanted = Page.RATERS if is_of_raters_alone(study) else page

    def show_page(self, page: Page, listing: Listing | None = None) -> None:
        self.page, self.listing = page if self._can_show(page) else Page.EVALUATE, listing or self.listing
        self.wanted = self._latest[self.page.tab] = self.page
        self.changed.emit()

    def show_tab(self, tab: Tab) -> None:
        """Turn to its page that was last in view, or else to its first."""
        pages, latest = self.pages_of(tab), self._latest.get(tab)
        self.show_page(latest if latest and latest in pages else next(iter(pages), Page.EVALUATE))

    def show_raters(self, consensus: Place | None) -> None:
        """Turn to the readers of that step, or to the chosen raters."""
        self.consensus = consensus
        self.show_page(Page.RATERS)

    def pages_of(self, tab: Tab) -> list[Page]:
        """Return those that can be shown now."""
        return [page for page in Page if page.tab is tab and self._can_show(page)]

    def fit(self) -> None:
        """Turn to the wanted page or, for as long as that cannot be shown, to Evaluate."""
        page = self.wanted if self._can_show(self.wanted) else Page.EVALUATE
        if page is self.wanted:
            self._latest[page.tab] = page
        if page is not self.page:
            self.page = page
            self.changed.emit()
