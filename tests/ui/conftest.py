import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, QSettings, Qt, QUrl
from PySide6.QtGui import QDropEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLabel, QMessageBox

from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.shell.app import application
from medeval_gui.ui.shell.window import Window
from tests import hospital


@pytest.fixture(scope="session")
def qapp():
    app = application()
    yield app
    app.clipboard().clear()  # the offscreen platform would free a copied table after Python has ended, and crash


@pytest.fixture
def store(tmp_path):
    return QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)


@pytest.fixture
def window(qtbot, store):
    gc.disable()  # as in the program: the collector must not run on a worker thread
    threads = set(threading.enumerate())
    window = Window(store)
    window.resize(1366, 700)  # what is left of 1366 × 768 by a title bar and a task bar
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    yield window
    window.workspace.close()
    assert set(threading.enumerate()) <= threads
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.enable()
    gc.collect()


@pytest.fixture
def settle(qtbot, window):
    """Waits until no work is under way and the screen has caught up."""

    def settle():
        qtbot.waitUntil(lambda: not window.workspace.jobs.current, timeout=60_000)
        qtbot.wait(20)
        return window.page

    return settle


@pytest.fixture
def load(window, settle):
    def load(path):
        window.files.open(path)
        return settle()

    return load


@pytest.fixture
def page(load):
    return load(FIFTEEN_PATIENTS)


@pytest.fixture
def matrix(window):
    """TP, FN, FP and TN as the screen has them."""
    return lambda: tuple(cell.count for cell in window.page.matrix.cells.values())


@pytest.fixture
def message(window, settle):
    """The text of the message box that is open, which it closes."""

    def message():
        settle()
        (box,) = [box for box in window.findChildren(QMessageBox) if box.isVisible()]
        text = box.text()
        box.close()
        return text

    return message


@pytest.fixture
def pick(qtbot, settle):
    """Chooses an item of a drop-down list, as a user's choice does."""

    def pick(choice, text):
        index = choice.findText(text)
        assert index >= 0
        choice.setCurrentIndex(index)
        choice.activated.emit(index)
        settle()

    return pick


@pytest.fixture
def tab(window, settle):
    def tab(name):
        window.bar.tabs.buttons[name].click()
        settle()
        return window.body.pages[name]

    return tab


@pytest.fixture
def turn_to(window, settle):
    def turn_to(name):
        window.bar.tabs.buttons[name.tab].click()
        if window.workspace.navigation.page is not name:
            assert window.body.strip.buttons[name].isVisible()
            window.body.strip.buttons[name].click()
        settle()
        return window.pages[name]

    return turn_to


@pytest.fixture
def enter(qtbot, settle):
    def enter(field, text):
        field.setFocus()
        field.selectAll()
        field.insert(text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
        settle()

    return enter


@pytest.fixture
def words(settle):
    """All that a widget's visible labels say, as it is read."""

    def plain(label):
        rich = label.textFormat() == Qt.TextFormat.RichText
        return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if rich else label.text()

    def words(widget):
        settle()
        return " ".join(" ".join(plain(each) for each in widget.findChildren(QLabel) if each.isVisible()).split())

    return words


@pytest.fixture
def dialog(window, settle):
    def dialog():
        settle()
        (shown,) = [each for each in window.findChildren(QDialog) if each.isVisible()]
        return shown

    return dialog


@pytest.fixture
def accept(dialog, settle):
    def accept():
        ok = dialog().findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok)
        assert ok.isEnabled()
        ok.click()
        settle()

    return accept


@pytest.fixture
def drop(window, settle):
    def drop(*paths):
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(path) for path in paths])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, content, *keys))
        settle()
        return window.pages.get(Page.DATA)

    return drop


@pytest.fixture
def agree(window, settle):
    """Accepts the first offer, so many times or while there is one, and returns their questions."""

    def agree(times=12):
        asked = []
        while len(asked) < times and (cards := window.pages[Page.DATA].offers.cards):
            asked.append(cards[0].question.text())
            cards[0].yes.click()
            settle()
        return asked

    return agree


@pytest.fixture
def answer(dialog, settle):
    """Presses a button of the open message box, and returns its question."""

    def answer(text):
        box = dialog()
        assert isinstance(box, QMessageBox)
        question = box.text()
        next(each for each in box.buttons() if each.text() == text).click()
        settle()
        return question

    return answer


@pytest.fixture
def prepared(tmp_path, window, drop, agree, settle):
    """The hospital's first quarter at the threshold 0.5."""
    export = hospital.export(tmp_path / "q1")
    drop(export.folder)
    agree()
    window.workspace.choose_score(hospital.SCORE)
    window.workspace.move_threshold(hospital.THRESHOLD)
    settle()
    return export
