"""JSON and JSON lines. The expected cells are the values that each test writes."""

import json

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from medeval_gui.present.words.problems import problem_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem
from medeval_gui.tables import limits
from medeval_gui.tables.read.files import read_table
from tests.tables.reading import cells, refusal

FRAME = pd.DataFrame({"病歷號": ["007", "008", "009", "010"], "truth": [1, 0, 1, 0], "score": [0.9, None, 0.4, 0.25]})
COLUMNS = {"病歷號": ["007", "008", "009", "010"], "truth": ["1", "0", "1", "0"], "score": ["0.9", "", "0.4", "0.25"]}
RECORDS = FRAME.to_dict("records")


@pytest.mark.parametrize(
    "text",
    [
        *(FRAME.to_json(orient=layout) for layout in ("records", "split", "index", "columns", "table")),
        FRAME.to_json(orient="records", lines=True, force_ascii=False),
        json.dumps(RECORDS, indent=2),  # with Python's NaN
        json.dumps(FRAME.to_dict("list") | {"model": "v2"}),
        json.dumps({"model": {"name": "v2"}, "classes": ["no", "yes"], "output": {"cases": RECORDS}}),
        json.dumps(RECORDS[:3]) + "\n" + json.dumps(RECORDS[3:]),
    ],
)
def test_every_usual_layout_gives_the_same_columns(write, text):
    found = cells(read_table(write(text)))
    assert {name: found[name] for name in found.keys() - {"(A)", "index"}} == COLUMNS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp950"])
def test_json_as_windows_saves_it(write, encoding):
    text = FRAME.to_json(orient="records", force_ascii=False, indent=2).replace("\n", "\r\n")
    assert cells(read_table(write(text, encoding=encoding))) == COLUMNS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"a1.png": 0.3, "a2.png": 0.5}', {"(A)": ["a1.png", "a2.png"], "(B)": ["0.3", "0.5"]}),
        ('{"a1": [0.3], "a2": [0.5]}', {"(A)": ["a1", "a2"], "(B)": ["[0.3]", "[0.5]"]}),
        ('{"m1": [0.3, 0.4], "m2": [0.5, 0.6]}', {"m1": ["0.3", "0.4"], "m2": ["0.5", "0.6"]}),
        (
            '[{"ai": {"tb": 0.9}, "ok": true}, {"ai": null}, {"ok": false}]',
            {"ai.tb": ["0.9", ""], "ok": ["true", "false"]},
        ),
        ('[{"l": ["Mass", "Nodule"], "p": [0.1, 0.9]}]', {"l": ["Mass|Nodule"], "p": ["[0.1, 0.9]"]}),
        ('[{"id": 12345678901234567890, "p": 0.10}]', {"id": ["12345678901234567890"], "p": ["0.10"]}),
        ('[["truth", "score"], [1, 0.9], [0, 0.2]]', {"truth": ["1", "0"], "score": ["0.9", "0.2"]}),
        ('{"a": 1, "b": 2}\n{"b": 3, "a": 4}', {"a": ["1", "4"], "b": ["2", "3"]}),
    ],
)
def test_what_scripts_write(write, text, expected):
    assert cells(read_table(write(text))) == expected


def test_json_lines_are_numbered_by_their_line(write):
    assert read_table(write('{"a": 1}\n\n{"a": 2}\nnull\n{"a": 3}\n')).row_numbers.tolist() == [1, 3, 5]


@pytest.mark.parametrize("start", ["[Chest X-ray]\n\n", "[1] Chest X-ray\n", "{Chest X-ray}\n", "# Chest X-ray\n"])
def test_a_title_in_brackets_is_no_json(write, start):
    assert cells(read_table(write(start + "truth,score\n1,0.9\n0,0.2\n")))["score"] == ["0.9", "0.2"]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ('{"a": 1}\n{"a": 2}\n{"a": 0.', "json_cut_short", "line 3"),
        ('[{"a": 1},\n{"a": 2}', "json_cut_short", "line 2"),
        ('[{"a": 1},\n{"a": 2},]', "json_invalid", "line 2"),
        ('// exported\n[{"a": 1}]', "json_invalid", "line 1"),
        ("[{'a': 1}]", "json_from_python", "line 1"),
        ("[1, 2, 3]", "json_not_a_table", "holds no table"),
        ('{"a": 1}\n5\n', "json_not_a_record", "row 2"),
        ('{"val": [{"a": 1}], "test": [{"a": 2}]}', "json_several_tables", '"val", "test"'),
        ('{"val": {"y": [1, 0, 1], "p": [3, 2, 1]}, "test": {"y": [0], "p": [1]}}', "json_several_tables", '"val"'),
        ('{"truth": [1, 0, 1], "score": [0.9, 0.2]}', "json_lengths", '"truth" has 3 values and "score" has 2'),
        ('{"a1": {"p": 1}, "a1": {"p": 2}}', "json_name_twice", '"a1"'),
        ("[]", "no_rows", "no rows"),
        ("{}", "no_rows", "no rows"),
    ],
)
def test_refusals_name_the_cause_and_its_place(write, text, code, words):
    problem = refusal(write(text))
    assert problem.code == code and words in problem_text(problem, Wording())


def test_json_that_would_exhaust_memory_is_refused(write, monkeypatch):
    monkeypatch.setattr(limits, "JSON_BYTES", 20)
    assert refusal(write(json.dumps(RECORDS))).code == "json_too_large"
    assert refusal(write('{"a":' * 3)).code == "json_cut_short"


VALUES = st.recursive(
    st.sampled_from([None, True, 1, 0.5, "", "a"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["", "a", "1", "2", "columns", "data", "index"]), inner, max_size=3)
    ),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=500)
@given(st.lists(VALUES, min_size=1, max_size=3))
def test_any_json_gives_a_table_or_a_refusal_in_words(write, values):
    try:
        table = read_table(write("\n".join(map(json.dumps, values))))
    except Problem as problem:
        assert problem.code != "header_row_empty" and problem_text(problem, Wording())
    else:
        assert {len(column) for column in table.columns.values()} == {len(table)}
