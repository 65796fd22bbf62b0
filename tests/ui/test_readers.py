import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QRadioButton

from medeval_gui import api
from medeval_gui.analyses.readers.result import reader_result
from medeval_gui.analyses.readers.sentences import answer_paragraphs
from medeval_gui.present.words.topics import Topic
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.ui.readers.work import ReaderTab
from medeval_gui.ui.shell.examples import READERS
from medeval_gui.ui.widgets.controls import Choice
from tests.reader_studies import LONG, invented, long_rows, wide_rows, written

RATINGS, DISEASED = invented(5, 30)
ROWS = long_rows(RATINGS, DISEASED)


@pytest.fixture
def work(window):
    return window.files.readers.work


@pytest.fixture
def opened(tmp_path, load, tab):
    def opened(rows=ROWS):
        load(written(tmp_path / "reads.csv", rows))
        return tab(ReaderTab.DESIGN)

    return opened


@pytest.fixture
def example(window, settle, tab):
    window.body.welcome.links[READERS].click()
    settle()
    return tab(ReaderTab.RESULTS)


def test_a_table_of_reads_goes_from_opening_to_its_report(tmp_path, window, work, opened, tab, words, settle):
    design = opened()
    assert window.desk.work is work and not work.unsaved
    assert [each.currentText() for each in (design.roles.reader, design.roles.case, design.roles.arm)] == [
        "reader",
        "case",
        "arm",
    ]
    assert "5 readers made 600 reads of 60 cases" in words(design)
    answer = api.readers(tmp_path / "reads.csv", **LONG)["answer"]
    assert answer.split(". ")[0] in words(tab(ReaderTab.RESULTS))
    assert "R5" in words(tab(ReaderTab.READERS)) and "changed for the better" in words(tab(ReaderTab.CHANGES))
    window.files.exports.write_pdf(tmp_path / "report.pdf")
    settle()
    assert answer.split(":")[0] in " ".join(PdfReader(tmp_path / "report.pdf").pages[0].extract_text().split())


def test_a_column_for_each_reader_is_offered_and_an_ordinary_table_is_not(tmp_path, window, work, load, settle):
    load(FIFTEEN_PATIENTS)
    assert not window.body.reader_offer.isVisible()
    load(
        written(
            tmp_path / "panel.csv",
            wide_rows(RATINGS[:1], DISEASED, lambda _, j: f"R{j + 1}", CAD=np.linspace(90, 5, 60)),
        )
    )
    assert window.desk.work is window.workspace and window.body.reader_offer.isVisible()
    window.body.reader_offer.go.click()
    settle()
    assert [arm.name for arm in work.analysis.arms] == ["CAD", ""] and len(work.analysis.ranked.reads.readers) == 5
    assert not window.bar.tabs.buttons[ReaderTab.CHANGES].isVisible()


def test_a_file_for_each_reader_with_a_key(tmp_path, window, work, drop, settle):
    for reader in range(1, 6):
        own = [{name: row[name] for name in ("case", "arm", "rating")} for row in ROWS if row["reader"] == f"R{reader}"]
        written(tmp_path / "all" / f"R{reader}.csv", own)
    written(tmp_path / "all" / "key.csv", [{"case": row["case"], "truth": row["truth"]} for row in ROWS[:60]])
    drop(tmp_path / "all")
    window.body.reader_offer.go.click()
    settle()
    assert np.array_equal(work.analysis.ranked.reads.ratings, RATINGS) and work.unsaved
    window.files.saving.save_to(tmp_path / "s.medeval", may_replace=True)
    settle()
    window.files.open(tmp_path / "s.medeval")
    settle()
    assert np.array_equal(work.analysis.ranked.reads.ratings, RATINGS) and not work.table.partial


def test_dragging_moves_the_threshold_and_is_undone_as_one(qtbot, work, example, words):
    plot, before = example.ratings, work.study
    start = plot.handle_rect().center().toPoint()
    qtbot.mousePress(plot.viewport(), Qt.MouseButton.LeftButton, pos=start)
    for rating in (3.5, 4.5):
        qtbot.mouseMove(plot.viewport(), QPoint(round(plot.pixel(rating, 0).x()), start.y()))
    qtbot.mouseRelease(plot.viewport(), Qt.MouseButton.LeftButton)
    reads = work.analysis.ranked.reads
    assert work.question.threshold == Threshold(5, Origin.MOVED) and example.field.text() == "5"
    assert f"{(reads.ratings[1][:, reads.diseased] >= 5).mean():.2f} against" in words(example)
    work.undo()
    assert work.study == before


def test_a_declared_threshold_is_locked(qtbot, work, example, answer):
    work.set_threshold(Threshold(3, Origin.DECLARED, "the protocol"))
    qtbot.keyClick(example.ratings, Qt.Key.Key_Right)
    assert "locked" in answer("Withdraw and unlock") and work.question.threshold == Threshold(3, Origin.GIVEN)


def test_the_question_is_changed_on_the_results_page(work, example, pick, enter, words):
    pick(example.scope, "These readers only")
    enter(example.margin, "5%")
    assert "these 8 readers only" in words(example) and "non-inferior to" in words(example)
    enter(example.margin, "0.9")
    assert work.question.margin == 0.05 and example.margin.property("wrong")
    pick(example.comparator, "with AI")
    assert "without AI − with AI" in words(example)


def test_a_conflict_is_named_and_left_out_in_one_click(work, opened, words, settle):
    design = opened([*ROWS, ROWS[3] | {"truth": 0}])
    assert '"C4" has two truths' in words(design) and not work.can_report
    design.answers[0].click()
    assert "of 59 cases" in words(design)


def test_words_are_asked_about(work, opened, dialog, accept, settle):
    names = ["none", "low", "mild", "moderate", "severe"]
    design = opened([row | {"rating": names[int(row["rating"]) - 1], "truth": "AB"[row["truth"]]} for row in ROWS])
    next(each for each in design.answers if '"B"' in each.text()).click()
    settle()
    design.answers[0].click()
    accept()
    assert np.array_equal(work.analysis.ranked.reads.ratings, RATINGS)
    design.roles.values.click()
    assert sum(each.isChecked() for each in dialog().findChildren(QRadioButton)) == 2
    accept()
    assert np.array_equal(work.analysis.ranked.reads.diseased, DISEASED)


def test_readers_are_renamed_and_grouped(opened, tab, dialog, accept, words):
    opened().roles.names.click()
    fields = {edit.accessibleName(): edit for edit in dialog().findChildren(QLineEdit)}
    fields["R1: Reader"].setText("Dr Lin")
    for reader in range(1, 6):
        fields[f"R{reader}: Group"].setText("resident" if reader < 3 else "attending")
    accept()
    assert all(
        text in words(tab(ReaderTab.READERS)) for text in ("Dr Lin", "resident (2 readers)", "attending (3 readers)")
    )


def test_a_plan_goes_into_the_saved_study(tmp_path, window, work, example, tab, enter, words, settle):
    page = tab(ReaderTab.PLAN)
    enter(page.counts, "12、16")
    window.files.saving.save_to(tmp_path / "s.medeval", may_replace=True)
    settle()
    sizes = api.readers(tmp_path / "s.medeval")["plan"]["sizes"]
    assert page.included.isChecked() and all(f"{each['readers']} {each['cases']}" in words(page) for each in sizes)


def test_the_way_to_the_data_page_and_back_keeps_the_choices_the_file_and_undo(tmp_path, window, work, opened, settle):
    opened()
    work.ask(margin=0.1)
    window.files.saving.save_to(path := tmp_path / "study.medeval", may_replace=True)
    settle()
    window.files.readers.prepare()
    settle()
    assert window.desk.work is window.workspace and not (
        window.body.reader_offer.isVisible() or window.isWindowModified()
    )
    window.body.errand.go.click()
    settle()
    assert window.desk.work is work and (work.question.margin, work.study_path, work.unsaved) == (0.1, path, False)
    work.undo()
    assert work.question.margin is None


def test_saving_on_the_data_page_saves_the_reader_study(tmp_path, window, work, opened, settle):
    opened()
    window.files.saving.save_to(path := tmp_path / "study.medeval", may_replace=True)
    settle()
    work.ask(margin=0.1)
    window.files.readers.prepare()
    settle()
    assert window.desk.work.unsaved
    window.files.saving.save()
    settle()
    assert window.desk.work is work and not work.unsaved and api.readers(path)["choices"]["non_inferiority"] == 0.1


def test_a_truth_from_another_file_is_joined_on_the_way_back(tmp_path, window, work, load, accept, settle):
    load(written(tmp_path / "reads.csv", [{name: row[name] for name in row if name != "truth"} for row in ROWS]))
    window.files.start_reader_study()
    settle()
    assert work.obstacle.code == "truth_not_chosen"
    work.ask(margin=0.1)
    window.files.readers.prepare()
    settle()
    key = [{"case": f"C{k + 1}", "truth": int(ill)} for k, ill in enumerate(DISEASED)]
    window.files.add_paths(written(tmp_path / "key.csv", key))
    settle()
    accept()
    window.body.errand.go.click()
    settle()
    assert work.question.margin == 0.1 and work.analysis.ranked.reads.diseased.sum() == DISEASED.sum()


def test_one_more_readers_file_is_stacked_on_the_data_page(tmp_path, window, work, drop, agree, settle):
    def file(reader):
        rows = wide_rows(RATINGS[:, reader:][:, :1], DISEASED, lambda t, _: ("without AI", "with AI")[t])
        return written(
            tmp_path / f"Dr {'ABCDE'[reader]}.csv", [{k: v for k, v in row.items() if k != "truth"} for row in rows]
        )

    key = written(tmp_path / "key.csv", [{"case": f"C{k + 1}", "truth": int(ill)} for k, ill in enumerate(DISEASED)])
    drop(*map(file, range(4)), key)
    window.files.start_reader_study()
    settle()
    window.files.readers.prepare()
    settle()
    assert not window.bar.export.isEnabled()
    window.files.add_paths(file(4))
    settle()
    agree(1)
    window.body.errand.go.click()
    settle()
    assert np.array_equal(work.analysis.ranked.reads.ratings.shape, RATINGS.shape)
    assert work.analysis.ranked.reads.readers[-1] == "Dr E"


def test_it_can_be_evaluated_as_one_table_with_a_warning(window, opened, settle):
    opened()
    window.files.readers.evaluate_as_one_table()
    assert "Several readers" in settle().notices.text.text() and window.body.reader_offer.isVisible()


def test_the_lesson(window, settle):
    window.workspace.topic_wanted.emit(Topic.READERS)
    lesson = window.learning.pages[Topic.READERS]
    lesson.random = np.random.default_rng(0)
    for _ in range(5):
        lesson.many.click()
    fixed, general = (int(each.text().split()[2]) for each in lesson.tallies.values())
    assert general < 20 and fixed > 60  # of 200 studies without any true gain


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_keeps_the_screen_true(qtbot, window, work, example, settle, words, seed):
    random = np.random.default_rng(seed)
    for step in range(60):
        page = window.body.pages[work.navigation.tab]
        choices = [each for each in page.findChildren(Choice) if each.isVisible() and each.count()]
        if (kind := random.integers(6)) == 0 or (kind < 3 and work.obstacle):
            work.undo(back=bool(work.obstacle or random.integers(3)))
        elif kind == 1 or not choices:
            work.navigation.show_tab(random.choice([tab for tab in list(ReaderTab)[:5] if work.navigation.has(tab)]))
        elif step % 29 == 28:
            work.change_settings(language=("en", "zh-TW")[step % 2])
        else:
            choice = random.choice(choices)
            choice.activated.emit(int(random.integers(choice.count())))
        settle()
        window.desk.study_leaving.emit()  # which closes any dialog
        assert bool(work.analysis) != bool(work.obstacle)
        if work.analysis and work.navigation.tab is ReaderTab.RESULTS:
            fresh = answer_paragraphs(reader_result(work.study), work.say)
            assert all(text in words(window.body.pages[ReaderTab.RESULTS]) for text in fresh)
