"""The strip above a page: its tab's other pages, and the finding and model that it shows. It hides if it has none."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from medeval_gui.names import each_named
from medeval_gui.present.words.wording import shorten
from medeval_gui.ui.pages.catalogue import Page, Tab
from medeval_gui.ui.shell.workspace import Workspace
from medeval_gui.ui.widgets.controls import Choice, button
from medeval_gui.ui.widgets.layout import row


class PageStrip(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, say = workspace, workspace.say
        self.buttons = {
            page: button(say(page.title), partial(workspace.navigation.show_page, page), "page") for page in Page
        }
        for each in self.buttons.values():
            each.setCheckable(True)
        self.finding = Choice(workspace.show_finding, say("The finding on screen"))
        self.model = Choice(workspace.show_model, say("The model on screen"))
        self.setLayout(row(*self.buttons.values(), self.finding, self.model, None))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        workspace.data_changed.connect(self._refresh)
        workspace.navigation.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        workspace, say, page = self._workspace, self._workspace.say, self._workspace.navigation.page
        pages = workspace.navigation.pages_of(page.tab)
        for each, shown in self.buttons.items():
            shown.setVisible(each in pages and len(pages) > 1)
            shown.setChecked(each is page)
        findings = [] if page in (Page.FINDINGS, Page.RATERS, Page.REPORT) else workspace.question.names
        models = [model.name or model.score.column for model in workspace.finding.models]
        models = models if findings and page not in (Page.COMPARE, Page.ANSWER) else []
        for choice, caption, names, current in (
            (self.finding, say("Finding"), findings, workspace.place),
            (self.model, say("Model"), models, workspace.shown),
        ):
            texts = (say.named(caption, shorten(name, 30)) for name in each_named(names))
            choice.offer([(text, place) for place, text in enumerate(texts)], current)
            choice.setVisible(len(names) > 1 or (choice is self.model and page.tab is Tab.CHECKS))
        self.setVisible(max(len(pages), len(findings), len(models)) > 1)
