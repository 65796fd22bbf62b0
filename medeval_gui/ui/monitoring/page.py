"""What the pages of a monitoring study share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from medeval_gui.present.figures import colours
from medeval_gui.present.words.problems import problem_text
from medeval_gui.ui.monitoring.watching import Watching, WatchTab
from medeval_gui.ui.shell.files import Files
from medeval_gui.ui.widgets.controls import button, label
from medeval_gui.ui.widgets.layout import column, scrolling


class WatchPage(QWidget):
    """It is filled only while it is in view."""

    def __init__(self, watching: Watching, files: Files, tab: WatchTab) -> None:
        super().__init__()
        self.watching, self.files, self.say, self._tab = watching, files, watching.say, tab
        for changed in (watching.navigation.changed, watching.data_changed):
            changed.connect(self._refresh)

    @property
    def is_in_view(self) -> bool:
        return self.watching.navigation.tab is self._tab and self.watching.study is not None

    def fill(self) -> None:
        raise NotImplementedError

    def scrolled(self, content: QWidget) -> QScrollArea:
        """Return an area for it that the arrow keys scroll."""
        area = scrolling(content)
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        area.setAccessibleName(self.say(self._tab.value))
        return area

    def _refresh(self, _result: object = None) -> None:
        if self.is_in_view:
            self.fill()


class Waiting(QWidget):
    """Stands in place of the results while there are none, and says why."""

    def __init__(self, watching: Watching) -> None:
        super().__init__()
        self._watching = watching
        self.text = label(ink=colours.MUTED, size=14, wrap=True)
        self.again = button(watching.say("Calculate"), watching.compute, "link")
        self.setLayout(column(self.text, self.again))
        watching.data_changed.connect(self._refresh)

    def _refresh(self) -> None:
        obstacle, say = self._watching.obstacle, self._watching.say
        self.text.setText(problem_text(obstacle, say) if obstacle else say("Calculating…"))
        self.again.setVisible(obstacle is not None and obstacle.code == "cancelled")
        self.setVisible(self._watching.watch is None)
