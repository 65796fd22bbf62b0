"""A study that is replaced or closed is let go of, and so is every widget that showed it."""

import gc
import shutil
import sys
import weakref

import pytest
from PySide6.QtCore import QTimer

from medeval_gui.export.pdf import page_pictures
from medeval_gui.present.blocks import Document, TextTable
from medeval_gui.problems import no_progress
from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.ui.pages.catalogue import Page
from medeval_gui.ui.panels.roles import PatientChoice
from medeval_gui.ui.widgets.controls import Choice, button
from medeval_gui.ui.widgets.layout import Slot, stack
from tests import hospital
from tests.ui.walks.hand import type_into
from tests.ui.walks.leftovers import megabytes
from tests.ui.walks.routes import accuracy, classes, monitoring, readers

KINDS = {"accuracy": accuracy, "monitoring": monitoring, "readers": readers, "classes": classes}


def is_freed(reference):
    gc.collect()
    gc.collect()  # what the connections of collected widgets held
    return reference() is None


def data_of(study):
    return weakref.ref(getattr(study, "log", None) or study.table)


@pytest.mark.parametrize("kind", KINDS)
def test_a_study_is_freed_when_another_takes_its_place(walk, kind):
    """Another of its own kind, and then one of another kind. The `walk` itself checks a window that is closed."""
    KINDS[kind].starts_of(walk)[0]()
    for start_another in (KINDS[kind], readers if kind == "accuracy" else accuracy):
        walk.see_every_page()
        data = data_of(walk.work.study)
        start_another.starts_of(walk)[0]()
        assert is_freed(data)


def test_pages_in_the_former_language_are_freed(walk):
    walk.do(walk.files.open, FIFTEEN_PATIENTS)
    page = weakref.ref(walk.window.page)
    walk.do(lambda: walk.work.change_settings(language="zh-TW"))
    assert is_freed(page)


@pytest.mark.parametrize("make", [Choice, lambda act: button("", act)], ids=["list", "button"])
def test_a_control_that_is_never_placed_does_not_hold_its_dialog(qapp, make):
    class Dialog:
        def __init__(self):
            self.control = make(self.act)

        def act(self, _value=None):
            raise AssertionError

    dialog = weakref.ref(Dialog())
    assert is_freed(dialog)


def test_a_widget_that_is_replaced_hears_nothing_more_and_its_pauses_never_end(window):
    class Listener(Choice):
        heard = 0

        def hear(self):
            self.heard += 1

    Listener.__module__ = PatientChoice.__module__  # a panel's, as the general widgets know of no study
    slot, listener = Slot(), Listener(print)
    slot.setParent(window)
    slot.fill([stack(listener)])
    pause = QTimer(listener, singleShot=True, interval=60_000)
    pause.start()
    window.workspace.data_changed.connect(listener.hear)
    window.workspace.announce()
    slot.fill([])
    window.workspace.announce()
    assert listener.heard == 1 and not pause.isActive()


def test_a_search_that_is_being_typed_ends_with_its_kind_of_work(walk):
    walk.do(walk.files.open, FIFTEEN_PATIENTS)
    for page in (Page.DATA, Page.CASES):
        walk.do(walk.work.navigation.show_page, page)
    start = monitoring.first_study(walk)
    type_into(walk.window.pages[Page.CASES].search, "1")
    walk.files.monitoring.watching.start_afresh(start, None)
    walk.pace.settle(walk.window)
    assert walk.window.workspace.navigation.listing.search == ""


@pytest.mark.skipif(sys.platform != "linux", reason="memory is measured on Linux")
def test_former_previews_are_freed():
    def preview(edition):
        rows = [[f"{edition} {row}", f"{row / 7:.{edition}f}"] for row in range(200)]
        page_pictures(Document("Report", "", "en", [TextTable(["Group", "Value"], rows, "Lr")]), 10, no_progress)
        return megabytes()

    first, *_, last = map(preview, range(1, 10))
    assert last - first < 15


def test_a_waiting_table_whose_files_are_gone_does_not_hold_its_study(walk):
    export = hospital.export(walk.folder_for("gone"), (1, 2), per_month=30)
    walk.do(walk.files.open, *export.lists, *export.logs)
    walk.do(walk.files.preparing.accept, walk.files.preparing.offers[0])
    walk.do(lambda: walk.files.saving.save_to(walk.folder / "half.medeval", may_replace=True))
    shutil.rmtree(export.folder)
    walk.do(walk.files.open, walk.folder / "half.medeval")
    walk.do(walk.work.navigation.show_page, Page.DATA)
    assert walk.work.tables[1].partial
    data = data_of(walk.work.study)
    walk.begin_again()
    assert is_freed(data)
