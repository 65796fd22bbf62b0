"""Generated files give a result or a refusal. MEDEVAL_FUZZ multiplies their number."""

import io
import json
import os
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from medeval_gui.bundled import resource
from medeval_gui.problems import Problem
from medeval_gui.study.examples import FIFTEEN_PATIENTS
from medeval_gui.tables.read import delimited
from medeval_gui.tables.read.files import table_from_bytes
from medeval_gui.tables.table import Source
from tests.hospital import EVERY_STEP, export

HERE = Path(__file__).parent
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=8)), min_size=1, max_size=4)
CELLS = [
    "0",
    "1",
    "0.5",
    "0,5",
    "87%",
    "<1",
    "",
    " ",
    " 1",
    "1 ",
    "NA",
    "陽性",
    "a|b",
    "=1",
    "1e400",
    "-0",
    "Total",
    "1:20",
    "2 mm",
    "[0.5]",
    "[0.2 0.8]",
    "x" * 250,
]
ODD = ['"', '"a\nb"', "\r", "\0", ",", "\n"]


def fuzzing(examples):
    count = examples * int(os.environ.get("MEDEVAL_FUZZ", 1))
    return settings(max_examples=count, suppress_health_check=list(HealthCheck))


def spoilt(data, edits):
    for place, length, new in edits:
        at = int(place * len(data))
        data = data[:at] + new + data[at + length :]
    return data


def spoilt_inside(data, edits, which):
    """A zip whose checksums still hold, so that the damage reaches the reader of its parts."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        for place, name in enumerate(names := old.namelist()):
            new.writestr(name, spoilt(old.read(name), edits) if place == which % len(names) else old.read(name))
    return packed.getvalue()


def ends_well(medeval, *words, command="evaluate"):
    status, _, error = medeval(command, *words, "--json", "-")
    assert status in (0, 3) or (status == 2 and error.startswith("medeval: ") and "Traceback" not in error), error


@pytest.mark.parametrize(
    "sample",
    [
        FIFTEEN_PATIENTS,
        resource("self_test", "fifteen.xlsx"),
        resource("self_test", "fifteen.sav"),
        HERE / "tables" / "fifteen.xls",
        HERE / "tables" / "four.sas7bdat",
    ],
    ids=lambda path: path.suffix,
)
@fuzzing(15)
@given(EDITS, st.integers(0, 20))
@example([(0.28125, 3, b"\0\0\0")], 0)  # in the SPSS file, it erases a variable's name
def test_a_damaged_table(medeval, write, sample, edits, which):
    data = sample.read_bytes()
    damaged = spoilt_inside(data, edits, which) if data.startswith(b"PK") and which else spoilt(data, edits)
    ends_well(medeval, write(damaged, sample.name), "--truth", "truth", "--score", "score", "--threshold", 0.5)


@pytest.mark.parametrize("sample", sorted((HERE / "study").glob("*.medeval")), ids=lambda path: path.stem)
@fuzzing(100)
@given(EDITS, st.integers(0, 20))
def test_a_damaged_study(medeval, write, sample, edits, which):
    data = sample.read_bytes()
    ends_well(medeval, write(spoilt_inside(data, edits, which) if which else spoilt(data, edits), sample.name))


@fuzzing(60)
@given(st.data())
def test_a_monitoring_study_with_any_values(medeval, write, hospital, data):
    packed = io.BytesIO()
    with zipfile.ZipFile(HERE / "study" / "monitoring.medeval") as old, zipfile.ZipFile(packed, "w") as new:
        part = described = json.loads(old.read("study.json"))
        while True:
            key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
            if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.integers(0, 9))):
                break
            part = part[key]
        part[key] = data.draw(st.sampled_from([*ODD_VALUES, "0001-01-01", "9999-12-31", "truth", "gate"]))
        for name in old.namelist():
            new.writestr(name, json.dumps(described) if name == "study.json" else old.read(name))
    later, saved = export(hospital.folder / "later", (3, 4), per_month=12), write(packed.getvalue(), "m.medeval")
    ends_well(medeval, saved, "--add", later.lists[0], later.logs[1], "--save", saved, command="monitor")


@fuzzing(150)
@given(st.lists(st.lists(st.sampled_from(CELLS + ODD), min_size=2, max_size=4), max_size=8), st.sampled_from(",;\t"))
def test_any_typed_cells(medeval, write, rows, separator):
    text = "\n".join(map(separator.join, [["truth", "score", "site"], ["1", "0.9", "N"], ["0", "0.1", "S"], *rows]))
    ends_well(medeval, write(text), "--truth", "truth", "--score", "score", "--threshold", 0.5, "--group", "site")


@fuzzing(60)
@given(st.lists(st.lists(st.sampled_from([*CELLS, "2025-03-04", "R114010011"]), min_size=4, max_size=4), max_size=6))
def test_any_cells_added_to_a_monitoring_study(medeval, write, rows):
    text = "\n".join(map(";".join, [["accession", "date", "score", "truth"], *rows]))
    start = write("accession,date,score,truth\nR114010011,2025-01-02,0.9,1\nR2,2025-01-03,0.1,0", "first.csv")
    roles = "--score", "score", "--threshold", 0.5, "--date", "date", "--truth", "truth"
    for ids in ("accession", ""):
        ends_well(medeval, start, *roles, "--id", ids, "--add", write(text), command="monitor")


@fuzzing(200)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), min_size=3, max_size=3), min_size=1, max_size=12),
    st.lists(st.lists(st.sampled_from(CELLS + ODD), max_size=4), max_size=2),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-16", "cp950"]),
)
def test_lines_read_many_at_a_time_are_read_as_the_csv_module_does(monkeypatch, rows, odd, ending, encoding):
    def read():
        try:
            table = table_from_bytes(text.encode(encoding), Source("t", "", encoding))
        except Problem as problem:
            return (problem.code, problem.details) if len(odd) < 2 else None  # of two faults either may be named
        return [[text.lstrip(" ") for text in cells] for cells in table.columns.values()], table.row_numbers.tolist()

    text = ending.join(map(";".join, [["a", "b", "c"], *[["1", "2", "x"]] * 209, *rows, *odd, *rows]))
    monkeypatch.setattr(delimited, "_FIRST_PIECE", 1)
    monkeypatch.setattr(delimited, "_PIECE", 40)
    with monkeypatch.context() as patch:
        patch.setattr(delimited, "_even_columns", lambda *_: None)
        expected = read()
    assert read() == expected


ODD_VALUES = [None, "", " ", "\0", "nan", "1e999", "*", ".", -1, 0, 1e308, 10**30, True, [], [""], {}, {"": ""}, [0, 0]]
ODD_VALUES += ["sex", "(file)", "exam_date", "adjudicator", "accession", ["sex"], ["adjudicator"], {"sex": "score"}]
FURTHER_KEYS = {"join": ["sheet", "encoding", "header_row"], "keep": ["contains", "values"], "cut": ["empty"]}


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    return export(tmp_path_factory.mktemp("fuzz"), (1, 2), per_month=12)


@fuzzing(60)
@given(st.data())
def test_steps_with_any_values(medeval, hospital, data):
    steps = json.loads(json.dumps(EVERY_STEP))
    for _ in range(data.draw(st.integers(1, 2))):
        step = data.draw(
            st.sampled_from([*steps, *(steps[0]["steps"] if steps[0]["steps"] == EVERY_STEP[0]["steps"] else ())])
        )
        keys = [*list(step)[1:], *FURTHER_KEYS.get(step["step"], ())]
        step[data.draw(st.sampled_from(keys))] = data.draw(st.sampled_from(ODD_VALUES))
    hospital.steps.write_text(json.dumps(steps))
    ends_well(medeval, *hospital.words[1:], "--save", hospital.folder / "s.medeval")


@fuzzing(20)
@given(EDITS)
def test_a_damaged_file_of_steps(medeval, hospital, edits):
    hospital.steps.write_bytes(spoilt(json.dumps(EVERY_STEP).encode(), edits))
    ends_well(medeval, *hospital.words[1:])


@fuzzing(30)
@given(EDITS, st.integers(0, 4))
def test_a_damaged_zip_of_new_data(medeval, write, hospital, edits, which):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in (*hospital.lists, *hospital.logs):
            archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes(), zipfile.ZIP_DEFLATED)
    damaged = spoilt_inside(packed.getvalue(), edits, which) if which else spoilt(packed.getvalue(), edits)
    ends_well(medeval, HERE / "study" / "format_3.medeval", "--data", write(damaged, "new.zip"))
