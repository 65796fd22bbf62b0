"""Joins by the nearest date, by several columns, and of stacks."""

import datetime
import random

import pytest

from medeval_gui.tables.read.stack import stacked
from tests.steps import column, done, gaps, refusal, table, tally

EXAMS = table("id,day\na,2025-03-10\nb,2025-03-10\nc,2025-03-10\nd,2025-03-10\na,2025-03-12\na,\n")


def nearest(ours, theirs, days, **keys):
    return done(ours, "join", theirs, on={"id": "id"}, within={"ours": "day", "theirs": "at", "days": days}, **keys)


def test_the_range_includes_its_ends_and_each_row_is_accounted_for():
    echoes = table("id,at,ef\na,114/03/09,1\na,114/03/17,2\nb,114/03/18,3\nc,114/03/10 23:59,4\nz,114/03/10,5\n")
    joined = nearest(EXAMS, echoes, [0, 7])
    assert column(joined, "ef") == ["2", "", "4", "", "2", ""]
    assert gaps(joined, "ef") == ["", "no_date_near", "", "unmatched", "", "no_date_near"]
    assert tally(joined) == {"matched": 3, "unmatched": 3, "no_date_near": 2, "unused": 3, "shared": 2, "undated": 1}


def test_two_that_are_equally_near_are_asked_about_unless_they_say_the_same():
    asked = refusal(nearest, EXAMS, table("id,at,ef\nb,2025-03-08,1\nb,2025-03-12,2\n"), [-7, 7])
    assert (asked.code, asked.details["ids"], asked.answers.key) == ("join_tied", ["b"], "ties")
    assert column(nearest(EXAMS, table("id,at,ef\nb,2025-03-08,1\nb,2025-03-12,1\n"), [-7, 7]), "ef")[1] == "1"


def test_times_that_only_one_table_has_do_not_choose():
    twice = table("id,at,ef\nb,2025-03-10 08:00,1\nb,2025-03-10 20:00,2\n")
    assert refusal(nearest, EXAMS, twice, [0, 0]).code == "join_conflict"
    assert column(nearest(table("id,day\nb,2025-03-10 15:00\n"), twice, [0, 0]), "ef") == ["2"]


@pytest.mark.parametrize(
    ("keys", "code"),
    [({"days": [7, 0]}, "range_reversed"), ({"days": [0, 7]}, "join_no_date_near")],
)
def test_a_range_that_holds_nothing_is_refused(keys, code):
    assert refusal(nearest, EXAMS, table("id,at,ef\na,2024-03-10,1\n"), **keys).code == code


@pytest.mark.parametrize("ties", ["earlier", "later", "leave-out"])
@pytest.mark.parametrize("hours", [24, 6])
def test_the_nearest_against_a_loop(ties, hours):
    for seed in range(15):
        chance, start = random.Random(seed), datetime.datetime(1969, 12, 25)
        grid = [(f"p{n}", start + datetime.timedelta(hours=hours * at)) for n in range(8) for at in range(360 // hours)]
        ours, theirs = chance.choices(grid, k=40), chance.sample(grid, 40)
        low, high = sorted(chance.choices(range(-5, 6), k=2))
        expected = []
        for who, day in ours:
            near = [(at, n) for n, (own, at) in enumerate(theirs) if own == who]
            near = sorted((at, n) for at, n in near if low <= (at.date() - day.date()).days <= high)
            best = [str(n) for at, n in near if abs(at - day) == min(abs(each - day) for each, _ in near)]
            expected.append("" if not best or (best[1:] and ties == "leave-out") else best[-(ties == "later")])
        other = table([("id", "at", "n"), *((*row, n) for n, row in enumerate(theirs))])
        joined = nearest(table([("id", "day"), *ours]), other, [low, high], ties=ties)
        assert column(joined, "n") == expected, seed
        assert tally(joined)["unused"] == len(theirs) - len(set(expected) - {""})


def test_several_columns_against_a_loop():
    for seed in range(30):
        chance = random.Random(seed)
        ours, theirs = (
            [(*chance.choices(["a", "b", "c", "d", ""], k=2), chance.choice("112")) for _ in range(25)] for _ in "ab"
        )
        first, other = table([("id", "side", "x"), *ours]), table([("ID", "eye", "y"), *theirs])
        joined = done(first, "join", other, on={"id": "ID", "side": "eye"}, duplicates="leave-out")
        offered = [{row[2] for row in theirs if row[:2] == own[:2] and all(own[:2])} for own in ours]
        assert column(joined, "y") == [min(each) if len(each) == 1 else "" for each in offered], seed
        assert gaps(joined, "y") == [["unmatched", "", "duplicate_id"][len(each)] for each in offered], seed


def test_a_day_in_a_key_is_the_same_however_it_is_written():
    other = table("id,date,y\na,114/03/12 09:00,1\na,114/03/10 10:00,0\n")
    joined = done(EXAMS, "join", other, on={"id": "id", "day": "date"})
    assert column(joined, "y") == ["0", "", "", "", "1", ""]


def test_stacks_are_joined_by_row_order_only_if_each_pair_of_files_is_equally_long():
    truths = stacked([table("y\n1\n0\n", "y1.csv"), table("y\n1\n", "y2.csv")])
    scores = stacked([table("p\n0.9\n0.1\n", "p1.csv"), table("p\n0.8\n", "p2.csv")])
    assert column(done(truths, "join", scores), "p") == ["0.9", "0.1", "0.8"]
    shifted = refusal(done, truths, "join", stacked([table("p\n0.9\n", "p1.csv"), table("p\n0.8\n0.7\n", "p2.csv")]))
    assert shifted.details == {"first": "y1.csv", "rows": 2, "file": "p1.csv", "other": 1}
