"""The pages' tabs. Those that do not fit go into a menu at the end."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_caption, button, row


class Tabs(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.buttons = {page: button(say(page.value), partial(workspace.show_page, page), "tab") for page in Page}
        for tab in self.buttons.values():
            tab.setCheckable(True)
        self.more, self._menu = button(say("More"), None, "menu"), QMenu(self)
        self.more.setMenu(self._menu)
        for page in Page:
            self._menu.addAction(as_caption(say(page.value)), partial(workspace.show_page, page))
        layout = row(*self.buttons.values(), self.more, None, spacing=0)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        workspace.page_changed.connect(self.refresh)
        workspace.data_changed.connect(self.refresh)

    def sizeHint(self) -> QSize:
        return self.buttons[Page.EVALUATE].sizeHint()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        workspace = self._workspace
        widths = {page: tab.sizeHint().width() for page, tab in self.buttons.items() if workspace.can_show(page)}
        hidden: list[Page] = []
        for page in [page for page in reversed(widths) if page is not workspace.page]:
            if sum(widths.values()) + self.more.sizeHint().width() * bool(hidden) > self.width():
                hidden.insert(0, page)
                del widths[page]
        for page, tab in self.buttons.items():
            tab.setVisible(page in widths)
            tab.setChecked(page is workspace.page)
        self.more.setVisible(bool(hidden))
        for page, action in zip(Page, self._menu.actions(), strict=True):
            action.setVisible(page in hidden)
