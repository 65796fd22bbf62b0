"""Each step against a table worked by hand, and against a plain loop over seeded random tables."""

import datetime
import operator
import random
from collections import Counter
from decimal import Decimal

import pytest

from medeval_gui.tables import limits
from tests.steps import column, done, gaps, refusal, rows, table, tally

SEEDS = range(40)
LOG = "id,at,x\na,2025/1/5 14:30,1\nb,2025/1/5 8:00,2\nA ,2025/1/5 9:05,3\n,2025/1/6 9:00,4\n,2025/1/6 9:00,5\n"


def drawn(seed, *choices, size=14):
    """Rows of a running number and one draw from each of the choices."""
    chance = random.Random(seed)
    return [(str(number), *(chance.choice(each) for each in choices)) for number in range(size)]


def grouped(drawn_rows, *places):
    """The rows of each key in the order of first use. A row that lacks a part of its key is alone."""
    groups = {}
    for row in drawn_rows:
        key = tuple(row[place] for place in places)
        groups.setdefault(key if all(key) else row[0], []).append(row)
    return list(groups.values())


@pytest.mark.parametrize(
    ("keep", "by", "kept"), [("last", "at", "1245"), ("first", "at", "2345"), ("last", None, "2345")]
)
def test_one_row_goes_by_the_time_and_never_merges_rows_without_an_id(keep, by, kept):
    one = done(table(LOG), "one_row", key=["id"], keep=keep, by=by)
    assert (column(one, "x"), tally(one)) == (list(kept), {"repeated": 1, "keyless": 2})
    assert one.row_numbers.tolist() == [int(x) + 1 for x in kept]
    assert (one.outcomes[0].rows_in, one.outcomes[0].rows_out) == (5, 4)


@pytest.mark.parametrize("second", ["2025-01-05", "", "unknown"])
def test_one_row_asks_where_the_time_does_not_tell(second):
    log = table(f"id,at,x\nb,2025-01-04,0\na,2025-01-05,1\na,{second},2\n")
    asked = refusal(done, log, "one_row", key=["id"], keep="last", by="at")
    assert (asked.code, asked.details["count"], asked.answers) == ("rows_tied", 1, ("ties", ("file-order",)))
    one = done(log, "one_row", key=["id"], keep="last", by="at", ties="file-order")
    assert (column(one, "x"), tally(one)["tied"]) == (["0", "2"], 1)


def test_one_row_does_not_ask_about_a_mere_copy():
    one = done(table("id,at,x\na,2,1\na,2,1.0\na,1,7\n"), "one_row", key=["id"], keep="last", by="at")
    assert (column(one, "x"), tally(one)) == (["1.0"], {"repeated": 1})


@pytest.mark.parametrize("keep", ["first", "last"])
def test_one_row_against_a_loop(keep):
    pick = min if keep == "first" else max
    for seed in SEEDS:
        given = drawn(seed, ["a", "b", "c", ""], "LR", ["9", "10", "2.5", "-1"])
        one = done(table([("n", "id", "side", "v"), *given]), "one_row", key=["id", "side"], **_by_v(keep))
        kept = [pick(own, key=lambda row: (float(row[3]), int(row[0]))) for own in grouped(given, 1, 2)]
        assert rows(one) == [row for row in given if row in kept], seed


def _by_v(keep):
    return {"keep": keep, "by": "v", "ties": "file-order"}


def test_spread_keeps_what_is_constant_and_names_what_is_not():
    log = table("id,sex,f,p,ms\n1,F,Mass,0.1,31\n1,F,Edema,0.2,32\n2,M,mass ,0.3,33\n1,F,Mass,0.1,31\n2,M,,0.9,1\n")
    wide = done(log, "spread", key=["id"], names="f", values="p")
    assert list(wide.columns) == ["id", "sex", "Mass", "Edema"]
    assert rows(wide) == [("1", "F", "0.1", "0.2"), ("2", "M", "0.3", "")]
    assert (tally(wide), wide.outcomes[0].dropped) == ({"repeated": 1, "absent": 1, "unnamed": 1}, ("ms",))
    assert refusal(wide.find, "ms").code == "column_dropped"


def test_spread_of_several_values_and_of_a_name_that_is_taken():
    log = table("id,f,y,p\n1,id,1,0.9\n1,B,0,0.2\n")
    assert list(done(log, "spread", key=["id"], names="f", values=["y", "p"]).columns)[1:] == [
        *("y_id", "y_B", "p_id", "p_B")
    ]
    assert rows(done(log, "spread", key=["id"], names="f", values="p"), "id", "id'") == [("1", "0.9")]


def test_spread_asks_about_a_second_value():
    log = table("id,f,p\n1,A,0.1\n2,A,0.5\n1,A,0.2\n")
    asked = refusal(done, log, "spread", key=["id"], names="f", values="p")
    assert (asked.code, asked.details["row"], asked.answers.key) == ("spread_conflict", "4", "conflicts")


def test_spread_against_a_loop():
    for seed in SEEDS:
        given = drawn(seed, ["a", "b", "c", "d", ""], "XYZ", "112")
        long = table([("n", "id", "f", "v"), *given])
        wide = done(long, "spread", key=["id"], names="f", values="v", conflicts="leave-out")
        for name in {row[2] for row in given}:
            offered = [{row[3] for row in own if row[2] == name} for own in grouped(given, 1)]
            assert column(wide, name) == [min(each) if len(each) == 1 else "" for each in offered], seed
            assert gaps(wide, name) == ["conflict" * (len(each) > 1) for each in offered], seed


def test_gather_against_a_loop():
    for seed in SEEDS:
        given = drawn(seed, *[["", "NA", "0", "0.5"]] * 2)
        long = done(table([("n", "ill", "well"), *given]), "gather", columns=["well", "ill"], names="g", values="v")
        cells = [(n, name, v) for n, ill, well in given for name, v in (("well", well), ("ill", ill))]
        assert rows(long) == [cell for cell in cells if cell[2] not in ("", "NA")], seed
        assert tally(long).get("empty_cells", 0) == len(cells) - len(long)
        assert tally(long).get("empty_rows", 0) == len(given) - len(set(column(long, "n")))
        assert long.row_numbers.tolist() == [int(n) + 2 for n in column(long, "n")]


def test_merged_rows_that_disagree_are_asked_about_once_their_column_is_needed():
    events = table("id,event,y,p\n1,scan,,0.9\n1,biopsy,1,\n2,scan,0,0.2\n2,scan,1,0.2\n3,scan,0,0.3\n")
    merged = done(events, "merge_rows", key=["id"])
    assert rows(merged) == [("1", "", "1", "0.9"), ("2", "scan", "", "0.2"), ("3", "scan", "0", "0.3")]
    assert (tally(merged), list(merged.outcomes[0].made)) == ({"conflicts": 2}, ["event", "y"])
    assert len(done(merged, "keep", column="p", from_=0.25)) == 2
    asked = refusal(done, merged, "keep", column="y", values=[1])
    assert (asked.code, asked.details["column"], asked.details["row"]) == ("cells_disagree", "y", "4")


def test_merge_rows_against_a_loop():
    for seed in SEEDS:
        given = drawn(seed, [*"abcdef", ""], ["", "", "", "1", "2"])
        merged = done(table([("n", "id", "v"), *given]), "merge_rows", key=["id"], conflicts="leave-out")
        offered = [{row[2] for row in own} - {""} for own in grouped(given, 1)]
        assert column(merged, "v") == [min(each) if len(each) == 1 else "" for each in offered], seed
        assert gaps(merged, "v") == ["conflict" * (len(each) > 1) for each in offered], seed


VISITS = table(
    "n,site,age,day\n1,North,17,114/01/31 23:59\n2,north ,18,114/02/01\n3,South,65.0,114/02/28 23:59\n"
    "4,Far North,,114/03/01\n5,,old,\n"
)


@pytest.mark.parametrize(
    ("keys", "fitting", "counted"),
    [
        ({"column": "site", "values": ["NORTH", "West"]}, "12", {"absent_values": 1}),
        ({"column": "site", "values": [""]}, "5", {}),
        ({"column": "site", "contains": "north"}, "124", {}),
        ({"column": "age", "values": [65]}, "3", {}),
        ({"column": "age", "from_": 18, "to": "65"}, "23", {"unknown": 2}),
        ({"column": "day", "from_": "2025-02-01", "to": "2025-02-28"}, "23", {"unknown": 1}),
        ({"column": "day", "from_": 1140201, "to": 20250228}, "23", {"unknown": 1}),
        ({"column": "day", "to": "114/02/28 12:00"}, "12", {"unknown": 1}),
    ],
)
def test_keep_and_drop_part_the_rows(keys, fitting, counted):
    kept, dropped = done(VISITS, "keep", **keys), done(VISITS, "drop", **keys)
    assert (column(kept, "n"), column(dropped, "n")) == (list(fitting), sorted(set("12345") - set(fitting)))
    assert tally(kept) == tally(dropped) == counted


def test_a_range_against_a_loop():
    for seed in SEEDS:
        given, low = drawn(seed, ["-2", "0", "1.5", "3", "10", ""], size=30), seed % 4 - 2
        kept = done(table([("n", "v"), *given]), "keep", column="v", from_=low, to=3)
        assert rows(kept) == [row for row in given if row[1] and low <= float(row[1]) <= 3], seed


@pytest.mark.parametrize("adjudicator", [None, "judge"])
@pytest.mark.parametrize("readers", [2, 3, 4])
def test_consensus_against_a_loop(readers, adjudicator):
    names = list("ABCD"[:readers])
    given, expected = drawn(readers, *[["0", "1", "1", "2", ""]] * (readers + 1), size=400), []
    for _, *readings, judge in given:
        votes = Counter(filter(None, readings))
        value, most = (votes.most_common(1) or [("", 0)])[0]
        if len(votes) == 1 and most > 1:
            expected.append((value, "agreed"))
        elif adjudicator and judge:
            expected.append((judge, "adjudicated"))
        elif not adjudicator and most > max(votes.total() / 2, 1):
            expected.append((value, "by_majority"))
        else:
            expected.append(("", "unresolved" if votes else "unread"))
    read = table([("n", *names, "judge"), *given])
    found = done(read, "consensus", name="y", readers=names, adjudicator=adjudicator)
    assert column(found, "y") == [value for value, _ in expected]
    assert gaps(found, "y") == [how if how == "unresolved" else "" for _, how in expected]
    assert Counter(how for _, how in expected).items() <= tally(found).items()


def test_consensus_forgives_spelling_and_counts_an_adjudicator_who_was_not_needed():
    read = table("A,B,C\nYes,yes ,no\nYes,no,no\nYes,,\n")
    found = done(read, "consensus", name="y", readers=["A", "B"], adjudicator="C")
    assert column(found, "y") == ["Yes", "no", ""]
    assert tally(found) == {"agreed": 1, "adjudicated": 1, "unresolved": 1, "one_reading": 1, "adjudicator_differs": 1}


def ages(*pairs, **keys):
    return done(table([("born", "on"), *pairs]), "age", name="age", born="born", on="on", **keys)


def test_ages_by_hand():
    found = ages(
        ("1960-03-05", "2025-03-04"),
        ("1960-03-05", "2025-03-05"),
        ("2000-02-29", "2025-02-28"),
        ("2000-02-29", "2025-03-01"),
        ("2025-03-05", "2025-03-05"),
        ("2025-03-06", "2025-03-05"),
        ("1900-01-01", "2025-03-05"),
        ("see chart", "2025-03-05"),
        ("", "2025-03-05"),
    )
    assert column(found, "age") == ["64", "65", "24", "25", "0", "", "", "", ""]
    assert tally(found) == {"impossible": 2, "unreadable": 1, "undated": 1}


@pytest.mark.parametrize(
    "written",
    [
        lambda day: day.isoformat(),
        lambda day: f"{day:%Y%m%d}",
        lambda day: f"{day:%m/%d/%y}",
        lambda day: f"{day:%d.%m.%Y}",
        lambda day: f"{day.year - 1911}/{day.month}/{day.day}",
        lambda day: f"{day.year - 1911:03}{day:%m%d}",
        lambda day: f"{day.year - 1911}{day:%m%d}",
        lambda day: (day - datetime.date(1899, 12, 30)).days,
    ],
    ids=["iso", "digits", "short_year", "dmy", "minguo", "minguo_digits", "minguo_as_a_number", "spreadsheet"],
)
def test_ages_against_the_calendar(written):
    chance, pairs = random.Random(1), []
    for _ in range(300):
        on = datetime.date(2025, 1, 1) + datetime.timedelta(chance.randrange(365))
        pairs.append((on - datetime.timedelta(chance.randrange(99 * 365)), on))
    expected = [str((int(f"{on:%Y%m%d}") - int(f"{born:%Y%m%d}")) // 10_000) for born, on in pairs]
    assert column(ages(*((written(born), on) for born, on in pairs)), "age") == expected


def test_a_birth_year_of_two_digits_is_asked_about():
    asked = refusal(ages, ("45/03/05", "114/03/05"))
    assert (asked.code, asked.answers) == ("date_order_unclear", ("born_order", ("ymd", "roc")))
    # Minguo 45 is 1956.
    assert [column(ages(("45/03/05", "114/03/05"), born_order=order), "age") for order in ("ymd", "roc")] == [
        ["80"],
        ["69"],
    ]


def test_dates_that_changed_places_give_no_ages():
    assert refusal(ages, ("2025-03-05", "1960-03-05")).code == "ages_impossible"


RULES = {"ge": operator.ge, "gt": operator.gt, "le": operator.le, "lt": operator.lt}


@pytest.mark.parametrize("rule", RULES)
def test_cut_against_every_value_that_a_cell_allows(rule):
    allowed = {str(x): [x] for x in (39, 40, 40.5)}
    for sign, holds in {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}.items():
        allowed |= {f"{sign}{x}": [y / 2 for y in range(200) if holds(y / 2, x)] for x in (30, 40, 50)}
    verdicts = [{int(RULES[rule](x, 40)) for x in values} for values in allowed.values()]
    cut = done(table([("n", "v"), *enumerate(allowed)]), "cut", name="y", column="v", rule=rule, value=40)
    assert column(cut, "y") == [str(min(each)) if len(each) == 1 else "" for each in verdicts]
    assert tally(cut)["undecided"] == sum(len(each) > 1 for each in verdicts)


def test_cut_takes_only_an_empty_cell_as_empty():
    lab, keys = table("n,v\n1,50\n2,\n3,NA\n4,未測\n5,20\n"), {"name": "y", "column": "v", "rule": "ge", "value": 40}
    assert column(done(lab, "cut", **keys), "y") == ["1", "", "", "", "0"]
    asked = refusal(done, lab, "cut", **keys, empty=0)
    assert (asked.code, asked.details["row"], asked.answers.key) == ("cut_has_text", "5", "words")
    assert column(done(lab, "cut", **keys, empty=0, words="leave-out"), "y") == ["1", "0", "0", "", "0"]
    assert column(done(lab, "cut", **keys, empty=0, words=1), "y") == ["1", "0", "0", "1", "0"]


def test_a_row_that_a_join_did_not_match_is_not_given_a_value():
    joined = done(table("id,p\na,1\nb,2\nc,3\n"), "join", table("id,ct\na,20\nb,\n", "pcr.csv"), on={"id": "id"})
    cut = done(joined, "cut", name="y", column="ct", rule="le", value=35, empty=0)
    assert (column(cut, "y"), gaps(cut, "y")) == (["1", "0", ""], ["", "", "unmatched"])
    replaced = done(joined, "replace", column="ct", values={"": 45})
    assert (column(replaced, "ct"), gaps(replaced, "ct")) == (["20", "45", ""], ["", "", "unmatched"])


def test_replace_against_a_loop():
    new = {"0": "1", "1": "0", "pos": "1", "x": "", "absent": "2"}
    for seed in SEEDS:
        given = drawn(seed, ["0", "1", "POS", "x", "y", ""])
        found = done(table([("n", "v"), *given]), "replace", column="v", values=new)
        assert column(found, "v") == [new.get(v.lower(), v) for _, v in given], seed
        assert tally(found)["replaced"] == sum(v.lower() in new for _, v in given)
        assert tally(found)["absent_values"] == len(new.keys() - {v.lower() for _, v in given})


def test_differences_are_those_of_decimal_arithmetic():
    given = drawn(1, *[[str(x / 1000) for x in range(-9000, 9000, 37)]] * 2, size=500)
    found = done(table([("n", "a", "b"), *given]), "difference", name="d", first="a", second="b")
    assert list(map(Decimal, column(found, "d"))) == [Decimal(a) - Decimal(b) for _, a, b in given]


def test_nothing_is_reckoned_with_a_limit_or_a_word():
    found = done(table("a,b\n<0.01,1\nerror,1\n2,\n0,0\n"), "difference", name="d", first="a", second="b")
    assert (column(found, "d"), tally(found)) == (["", "", "", "0"], {"without_number": 3})


SURE = {"name": "p", "call": "call", "confidence": "sure", "positive": "pos"}


@pytest.mark.parametrize("whole", [1, 100])
def test_confidence_against_a_loop(whole):
    given = drawn(whole, ["pos", "neg", ""], [str(Decimal(x) * whole / 100) for x in range(50, 101)], size=300)
    found = done(table([("n", "call", "sure"), *given]), "confidence", **SURE)
    expected = [call and (Decimal(sure) if call == "pos" else whole - Decimal(sure)) for _, call, sure in given]
    assert [text and Decimal(text) for text in column(found, "p")] == expected


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ("pos,0.9\nneg,0.1\nneg,0.2", "confidence_is_a_score"),
        ("pos,0.9\nneg,0.8\nneg,87", "confidence_out_of_range"),
        ("yes,0.9\nno,0.8", "value_not_found"),
    ],
)
def test_what_is_no_confidence_is_refused(cells, code):
    assert refusal(done, table(f"call,sure\n{cells}\n"), "confidence", **SURE).code == code


@pytest.mark.parametrize(
    ("kind", "keys", "code"),
    [
        ("one_row", {"key": [], "keep": "last", "by": "day"}, "step_needs_columns"),
        ("spread", {"key": [], "names": "site", "values": "age"}, "step_needs_columns"),
        ("spread", {"key": ["n"], "names": "site", "values": []}, "step_needs_columns"),
        ("cut", {"name": "y", "column": "n", "rule": "ge", "value": float("nan")}, "not_a_number"),
        ("one_row", {"key": ["sight"], "keep": "last"}, "column_misspelt"),
        ("one_row", {"key": ["site"], "keep": "last", "by": "SITE"}, "step_column_twice"),
        ("keep", {"column": "site"}, "step_selects_nothing"),
        ("keep", {"column": "site", "values": ["West"]}, "step_leaves_nothing"),
        ("keep", {"column": "site", "from_": 1}, "neither_numbers_nor_dates"),
        ("keep", {"column": "age", "from_": 9, "to": 1}, "range_reversed"),
        ("keep", {"column": "day", "from_": "03/02/2025"}, "not_a_date"),
        ("keep", {"column": "day", "from_": 2025}, "not_a_date"),
        ("keep", {"column": "day", "from_": "11402"}, "not_a_date"),
        ("consensus", {"name": "y", "readers": ["site"]}, "consensus_needs_two"),
        ("difference", {"name": " ", "first": "n", "second": "age"}, "step_name_empty"),
        ("difference", {"name": "Site", "first": "n", "second": "age"}, "step_name_taken"),
        ("difference", {"name": "d", "first": "n", "second": "site"}, "step_needs_numbers"),
        ("gather", {"columns": ["n", "age"], "names": "x", "values": "x"}, "step_name_taken"),
        ("replace", {"column": "site", "values": {"north": "N", "North": "S"}}, "replaced_twice"),
    ],
)
def test_a_step_that_cannot_be_done_is_refused_by_name(kind, keys, code):
    assert refusal(done, VISITS, kind, **keys).code == code


@pytest.mark.parametrize(
    ("limit", "most", "kind", "keys", "code"),
    [
        ("COLUMNS", 4, "spread", {"key": ["site"], "names": "n", "values": "age"}, "too_many_columns"),
        ("CELLS", 25, "spread", {"key": ["day"], "names": "n", "values": "age"}, "too_many_cells"),
        ("ROWS", 5, "gather", {"columns": ["n", "age"], "names": "x", "values": "v"}, "too_many_rows"),
        ("COLUMNS", 4, "difference", {"name": "d", "first": "n", "second": "age"}, "too_many_columns"),
        ("CELLS", 25, "join", {"other": VISITS, "on": {"n": "n"}}, "too_many_cells"),
    ],
)
def test_a_step_whose_result_would_pass_a_limit_is_refused(monkeypatch, limit, most, kind, keys, code):
    monkeypatch.setattr(limits, limit, most)
    assert refusal(done, VISITS, kind, **keys).code == code


def test_a_total_is_counted_when_a_step_leaves_it_out():
    summed = table("id,y,p\n" + "".join(f"a{n},{n % 2},0.{n}\n" for n in range(8)) + "Total,4,2.8\n")
    kept = done(summed, "keep", column="p", from_=0)
    assert (kept.outcomes[0].rows_in, len(kept), kept.not_cases, tally(kept)) == (9, 8, (), {"totals": 1})


def test_no_one_is_born_in_the_future():
    births = table("n,birth_date\n1,1/15/49\n2,1/15/70\n3,1/15/05\n")
    assert column(done(births, "keep", column="birth_date", to="1960-01-01"), "n") == ["1"]


def test_a_second_merge_does_not_forget_that_cells_disagreed():
    exams = done(table("patient,exam,y\na,1,0\na,1,1\na,2,0\n"), "merge_rows", key=["exam"])
    patients = done(exams, "merge_rows", key=["patient"])
    assert (column(patients, "y"), gaps(patients, "y")) == ([""], ["unsettled"])
