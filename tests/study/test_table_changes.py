"""Changing the steps of open tables gives what doing the changed steps afresh gives."""

import pytest

from medeval_gui.present.words.offers import offer_text, with_names
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import no_progress
from medeval_gui.study import table_changes as changes
from medeval_gui.study.inputs import read_joined
from medeval_gui.study.replies import Replies
from medeval_gui.study.steps_file import read_steps, steps_bytes
from medeval_gui.tables.offers.catalogue import in_working_order, offers_for
from medeval_gui.tables.offers.offer import Target
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.read.stack import stacked
from medeval_gui.tables.steps.running import run
from tests.hospital import export
from tests.steps import column, done, gaps, refusal, rows, step, table

LOG = Target(0, (0,))


def made(change, tables, replies=None):
    return change.make(tuple(tables), replies or Replies(), no_progress)


def expected(hospital):
    texts = ((exam.accession, exam.truth, exam.score, exam.age) for exam in hospital.exams)
    return [tuple("" if each is None else str(each) for each in row) for row in texts]


def found(prepared):
    return rows(prepared, "accession", "Consensus", "Pneumothorax", "Age")


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    return export(tmp_path_factory.mktemp("changes"))


@pytest.fixture(scope="module")
def prepared(hospital):
    return run(stacked(list(map(read_table, hospital.lists))), read_steps(hospital.steps), read_joined)


def test_accepting_every_offer_prepares_the_hospitals_files(hospital, tmp_path):
    tables, asked = in_working_order(list(map(read_table, [*hospital.logs, *hospital.lists]))), []
    while (offers := offers_for(tables)) and len(asked) < 10:
        offer = with_names(offers[0], tables, Wording())
        asked.append(offer_text(offer, tables, Wording()).question)
        tables = made(changes.accepting(offer, tables), tables)
    (whole,) = tables
    assert found(whole) == expected(hospital) and len(asked) == 7  # two stacks, and the five steps of steps.json
    assert f'{hospital.resent} exams were sent twice. Keep the later, by "sent_at"?' in asked[2]
    (tmp_path / "steps.json").write_bytes(steps_bytes(whole, tmp_path))
    assert rows(run(whole.stages[0], read_steps(tmp_path / "steps.json"), read_joined)) == rows(whole)


def test_a_step_within_a_join_is_changed_and_the_rest_are_done_again(hospital, prepared):
    earlier = step("one_row", key=["accession", "finding"], by="sent_at", keep="first")
    (changed,) = made(changes.putting(changes.Spot(LOG, 0, prepared.steps[0].steps[0]), earlier), [prepared])
    scores = [exam.score and (round(1 - exam.score, 3) if exam.resent else exam.score) for exam in hospital.exams]
    assert [float(text) if text else None for text in column(changed, "Pneumothorax")] == scores
    assert changed.steps[0].steps[0] == earlier and changed.steps[1:] == prepared.steps[1:]
    assert found(prepared) == expected(hospital)


def test_a_question_names_its_step_and_is_answered_there(hospital, prepared):
    asked = refusal(made, changes.removing(LOG, 0), [prepared])
    assert (asked.code, asked.step) == ("spread_conflict", (0, 0))
    replies = Replies().answering(asked.step, asked.answers.key, asked.answers.values[0])
    (changed,) = made(changes.removing(LOG, 0), [prepared], replies)
    assert gaps(changed, "Pneumothorax").count("conflict") == sum(e.resent and e.score != 0.5 for e in hospital.exams)


def test_a_join_that_is_removed_gives_its_table_back(prepared):
    rest, log = made(changes.removing(Target(), 0), [prepared])
    assert ([each.kind for each in rest.steps], log.steps) == (["consensus", "age"], prepared.steps[0].steps)
    assert "Pneumothorax" not in rest.columns
    assert made(changes.evaluating(log), [rest, log]) == (log, rest)
    assert made(changes.closing([log]), made(changes.opening_too([log]), [rest])) == (rest,)


def test_later_steps_follow_a_new_name_and_miss_a_column_that_is_gone(prepared):
    adults = done(prepared, "keep", column="Age", from_=60)
    years = step("age", name="Years", born="birth_date", on="exam_date")
    change = changes.putting(changes.Spot(Target(), 2, adults.steps[2]), years)
    (changed,) = made(change, [adults])
    assert (change.renamed, changed.steps[3].column, rows(changed)) == ({"Age": "Years"}, "Years", rows(adults))
    assert refusal(made, changes.removing(Target(), 2), [adults]).step == (3,)  # as it is still shown


def test_another_month_is_offered_to_both_stacks(prepared, tmp_path):
    longer = export(tmp_path, (1, 2, 3, 4))
    tables = (prepared, read_table(longer.logs[3]), read_table(longer.lists[3]))
    for _ in range(2):
        tables = made(changes.accepting(offers_for(tables)[0], tables), tables)
    assert (len(tables), found(tables[0])) == (1, expected(longer))


def test_what_a_stack_asks_is_answered_and_remembered():
    months = [table(f"id,{name},site\n{n}a,0.{n},N\n", f"m{n}.csv") for n, name in ((1, "p"), (10, "prob"), (2, "p"))]
    copy = table("id,p,site\n1a,0.1,N\n", "m1 copy.csv")
    adding = changes.restacking(Target(), lambda parts, _: [*parts, months[1]])
    assert refusal(made, adding, months[:1]).code == "column_not_in_every_file"
    two = made(adding, months[:1], Replies().with_same_columns("prob", "p"))
    adding = changes.restacking(Target(), lambda parts, _: [*parts, months[2], copy])
    (three,) = made(adding, two, Replies().without_copy(refusal(made, adding, two).details["copy"]))
    assert column(three, "p") == ["0.1", "0.2", "0.10"]


def test_a_file_of_steps_uses_up_the_tables_that_wait(hospital, prepared):
    (whole,) = made(changes.doing(read_steps(hospital.steps)), [prepared.stages[0], read_table(hospital.logs[0])])
    assert found(whole) == expected(hospital)


def test_conflicts_are_left_out_within_joins_too():
    events = done(table("id,y\na,1\na,0\nb,1\n", "events.csv"), "merge_rows", key=["id"])
    joined = done(table("id,p\na,0.9\nb,0.8\n"), "join", events, on={"id": "id"})
    (settled,) = made(changes.leaving_conflicts_out(), [joined])
    assert (gaps(joined, "y"), gaps(settled, "y")) == (["unsettled", ""], ["conflict", ""])
