"""A kind of work whose tabs are one page each: its screen, and what its pages share."""

from collections.abc import Callable
from enum import Enum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.ui.shell.screen import Screen, discard_pages
from medeval_gui.ui.shell.work import AnyWork
from medeval_gui.ui.widgets.block_view import BlockView
from medeval_gui.ui.widgets.controls import button, label
from medeval_gui.ui.widgets.layout import Card, Part, column, scrolling, stack

_WIDEST = 1000
"""Wider, the eye loses a table's rows."""


class TabbedScreen(Screen):
    """A page is built when it is first turned to."""

    def __init__(self, work: AnyWork, build: Callable[[Enum], QWidget]) -> None:
        super().__init__()
        self._work, self._build = work, build
        self.pages: dict[Enum, QWidget] = {}
        self._body = column()
        self._body.setContentsMargins(8, 8, 8, 8)
        self.setLayout(self._body)
        work.navigation.changed.connect(self._turn_page)
        work.opened.connect(self._start_afresh)

    def start(self) -> None:
        self._work.navigation.changed.emit()

    def _start_afresh(self) -> None:
        discard_pages(self.pages, self._work.navigation.tab)

    def _turn_page(self) -> None:
        tab = self._work.navigation.tab
        if tab not in self.pages:
            self.pages[tab] = self._build(tab)
            self._body.addWidget(self.pages[tab])
            self.pages[tab].hide()
            self._work.announce()
        if self.pages[tab].isHidden():
            for page in self.pages.values():
                page.hide()
            self.pages[tab].show()
            self.pages[tab].setFocus()


class TabPage(QWidget):
    """It is filled only while it is in view."""

    def __init__(self, work: AnyWork, tab: Enum) -> None:
        super().__init__()
        self._work, self.say, self._tab = work, work.say, tab
        self._filled_for: object = None
        for changed in (work.navigation.changed, work.data_changed):
            changed.connect(self._refresh)

    @property
    def is_in_view(self) -> bool:
        return self._work.navigation.tab is self._tab and self._work.study is not None

    def fill(self) -> None:
        raise NotImplementedError

    def scrolled(self, content: QWidget) -> QScrollArea:
        """Return an area for it that the arrow keys scroll."""
        area = scrolling(content)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(self.say(self._tab.value))
        return area

    def follow_result(self) -> None:
        """Show a result that changed alone, as in a frame of a drag."""
        self.fill()

    def _refresh(self) -> None:
        if self.is_in_view:
            self._filled_for = self._work.study
            self.fill()

    def _take_result(self, _result: object) -> None:
        if self.is_in_view and self._work.study is not self._filled_for:  # else it came with `data_changed`
            self._filled_for = self._work.study
            self.follow_result()


class SectionTab(TabPage):
    """It shows a section of the report in `view`, under any controls."""

    def __init__(self, work: AnyWork, tab: Enum, *controls: Part) -> None:
        super().__init__(work, tab)
        self.view = BlockView()
        self.view.setMaximumWidth(_WIDEST)
        area = self.scrolled(stack(Card(*controls, Waiting(work), self.view, None)))
        self.setLayout(column(area))
        self.setFocusProxy(area)
        work.result_changed.connect(self._take_result)


class Waiting(QWidget):
    """Stands in place of the results while there are none, and says why."""

    def __init__(self, work: AnyWork) -> None:
        super().__init__()
        self._work = work
        self.text = label(ink=colours.MUTED, size=14, wrap=True)
        self.again = button(work.say("Calculate"), work.prepare_again, "link")
        self.setLayout(column(self.text, self.again))
        work.data_changed.connect(self._refresh)

    def _refresh(self) -> None:
        obstacle, say = self._work.obstacle, self._work.say
        self.text.setText(problem_text(obstacle, say) if obstacle else say("Calculating…"))
        self.again.setVisible(obstacle is not None and obstacle.code == "cancelled")
        self.setVisible(not self._work.can_report)
