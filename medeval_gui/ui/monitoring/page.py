"""What the pages of a monitoring study share."""

from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.shell.tabbed import TabPage


class WatchPage(TabPage):
    def __init__(self, watching: Watching, files: Files, tab: WatchTab) -> None:
        super().__init__(watching, tab)
        self.watching, self.files = watching, files
