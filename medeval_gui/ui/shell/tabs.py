"""The tabs on top. Those that do not fit go into a menu at the end."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QWidget

from medeval_gui.ui.pages.catalogue import Tab
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import as_caption, button
from medeval_gui.ui.widgets.layout import row


class Tabs(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.buttons = {tab: button(say(tab.value), partial(workspace.navigation.show_tab, tab), "tab") for tab in Tab}
        for tab in self.buttons.values():
            tab.setCheckable(True)
        self.more, self._menu = button(say("More"), None, "menu"), QMenu(self)
        self.more.setMenu(self._menu)
        for each in Tab:
            self._menu.addAction(as_caption(say(each.value)), partial(workspace.navigation.show_tab, each))
        layout = row(*self.buttons.values(), self.more, None, spacing=0)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        workspace.navigation.changed.connect(self.refresh)
        workspace.data_changed.connect(self.refresh)

    def sizeHint(self) -> QSize:
        return self.buttons[Tab.EVALUATE].sizeHint()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        workspace, current = self._workspace, self._workspace.navigation.page.tab
        widths = {
            tab: shown.sizeHint().width() for tab, shown in self.buttons.items() if workspace.navigation.pages_of(tab)
        }
        hidden: list[Tab] = []
        for tab in [tab for tab in reversed(widths) if tab is not current]:
            if sum(widths.values()) + self.more.sizeHint().width() * bool(hidden) > self.width():
                hidden.append(tab)
                del widths[tab]
        for (tab, shown), action in zip(self.buttons.items(), self._menu.actions(), strict=True):
            shown.setVisible(tab in widths)
            shown.setChecked(tab is current)
            action.setVisible(tab in hidden)
        self.more.setVisible(bool(hidden))
