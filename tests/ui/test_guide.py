import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument

from medeval_gui.bundled import manual
from medeval_gui.ui.learn.guide import Guide


@pytest.mark.parametrize(("language", "page"), [("en", "user-guide.md"), ("zh-TW", "user-guide.zh-TW.md")])
def test_f1_opens_the_guide_in_the_language_of_the_window(qtbot, window, settle, language, page):
    window.workspace.change_settings(language=language)
    settle()
    qtbot.keyClick(window.body.welcome.open, Qt.Key.Key_F1)
    guide, source = window.findChild(Guide), manual(page).read_text(encoding="utf-8")
    assert [guide.contents.item(at).text() for at in range(guide.contents.count())] == re.findall(r"\n## (.+)", source)
    assert "**" not in guide.text.toPlainText() and "Effusion|Mass" in guide.text.toPlainText()
    pictures = re.findall(r"!\[.*\]\((.+)\)", source)
    assert pictures and all(
        guide.text.loadResource(QTextDocument.ResourceType.ImageResource, QUrl(each)) for each in pictures
    )
    settle()
    guide.contents.setCurrentRow(3)
    assert (
        guide.text.cursorForPosition(guide.text.rect().topLeft() + QPoint(30, 20)).block().text()
        == guide.contents.item(3).text()
    )
    assert not guide.text.horizontalScrollBar().maximum()


def test_the_manual_links_only_to_its_own_files():
    pages = list(manual("").glob("*.md"))
    targets = {target for page in pages for target in re.findall(r"\]\(([^#)]+)", page.read_text(encoding="utf-8"))}
    assert targets and [target for target in targets if not manual(target).is_file()] == []
