"""Finding the files that paths stand for, and putting their rows under one another."""

import zipfile
from dataclasses import replace

import pytest

from medeval_gui.tables import limits
from medeval_gui.tables.read import places
from medeval_gui.tables.read.many import read_all
from medeval_gui.tables.read.places import source_at, sources_in
from medeval_gui.tables.read.stack import Stacking, kinds_of, stacked
from tests.steps import column, gaps, refusal, rows, table

JANUARY = table("id,truth,score\na,1,0.9\nb,0,0.1\n", "1.csv")


def files(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"id,score\n{name},0.5\n", encoding="utf-8")
    return folder


def packed(path, *names):
    with zipfile.ZipFile(path, "w") as archive:
        for name in names:
            archive.writestr(name, f"id,score\n{name},0.5\n")
    return path


def found(*paths):
    return [source.name for source in sources_in(paths)]


def test_a_folder_gives_its_tables_with_month_2_before_month_10(tmp_path):
    files(tmp_path, "m10.csv", "M2.CSV", "~$m2.xlsx", "._m2.csv", "report.pdf", "old/m1.csv")
    (tmp_path / "steps.json").write_text('\ufeff[\n  {"step": "age"}]', encoding="utf-8")
    assert found(tmp_path) == ["M2.CSV", "m10.csv"]


def test_files_of_one_name_are_told_apart_by_their_folders(tmp_path):
    assert found(files(tmp_path, "fold1/test.csv", "fold0/test.csv")) == ["fold0/test.csv", "fold1/test.csv"]


def test_only_the_star_is_special_in_a_pattern(tmp_path):
    files(tmp_path, "[a] 1.csv", "[a] 2.dat", "a 3.csv")
    assert (found(tmp_path / "[a] *"), found(tmp_path / "*.dat")) == (["[a] 1.csv"], ["[a] 2.dat"])
    assert found(tmp_path / "a 3.csv", tmp_path / "[a] 1.csv") == ["a 3.csv", "[a] 1.csv"]
    assert refusal(found, tmp_path / "b*.csv").code == "no_tables_found"


def test_a_zip_is_read_without_unpacking_it(tmp_path):
    archive = packed(tmp_path / "q.zip", "q/a10.csv", "q/a2.csv", "../b.csv", "__MACOSX/q/._a2.csv", "q/note.pdf")
    assert column(stacked(read_all(sources_in([archive]))), "id") == ["../b.csv", "q/a2.csv", "q/a10.csv"]
    assert (found(archive / "q" / "a*.csv"), list(tmp_path.iterdir())) == (["a2.csv", "a10.csv"], [archive])


@pytest.mark.parametrize("encoding", ["cp950", "utf-8"])
def test_a_zip_that_does_not_say_how_its_names_are_written(tmp_path, encoding):
    name = "一月".encode(encoding)
    with zipfile.ZipFile(path := tmp_path / "q.zip", "w") as archive:
        archive.writestr("x" * len(name) + ".csv", "id,score\na,0.5\n")
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert [each.source.name for each in read_all(sources_in([path]))] == ["一月.csv"]


def test_a_pattern_may_fit_zips(tmp_path):
    packed(tmp_path / "q1.zip", "1.csv", "2.csv")
    packed(tmp_path / "q2.zip", "4.csv")
    assert found(tmp_path / "q*.zip") == ["1.csv", "2.csv", "4.csv"]


def test_a_zip_that_cannot_be_read_is_refused_by_name(tmp_path, write, monkeypatch):
    data = packed(tmp_path / "q.zip", "a.csv").read_bytes()
    flags = data.index(b"PK\x01\x02") + 8
    locked = write(data[:flags] + b"\x01" + data[flags + 1 :], "locked.zip")
    assert refusal(read_all, sources_in([locked])).code == "zip_password"
    assert refusal(found, write(data[:30], "cut.zip")).code == "zip_damaged"
    monkeypatch.setattr(limits, "FILE_BYTES", 5)
    assert refusal(read_all, sources_in([tmp_path / "q.zip"])).code == "file_too_large"


def test_too_many_files_or_rows_are_refused(tmp_path, monkeypatch):
    sources = sources_in([files(tmp_path, "a.csv", "b.csv", "c.csv", "d.csv", "e.csv")])
    monkeypatch.setattr(limits, "ROWS", 4)
    monkeypatch.setattr(places, "MOST_FILES", 4)
    assert (refusal(read_all, sources).code, refusal(found, tmp_path).code) == ("too_many_rows", "too_many_files")


def test_a_file_that_cannot_be_read_is_named(tmp_path, write):
    write(b"%PDF-1.4", "b.csv")
    problem = refusal(read_all, sources_in([files(tmp_path, "a.csv", "c.csv")]))
    assert (problem.code, problem.details["file"]) == ("not_a_table", "b.csv")


def test_all_sheets_are_those_that_are_visible_and_have_rows(workbook):
    sheets = {"Jan": [["id", "p"], ["a", 1]], "Empty": [], "Feb": [["Title"], [], ["id", "p"], ["b", 2], ["c", 3]]}
    path = workbook(sheets | {"Old": [["id", "p"], ["z", 9]]}, edit=lambda sheet: sheet.hide())
    whole = stacked(read_all([replace(source_at(path), sheet="*")]))
    assert rows(whole, "id", "(sheet)") == [("a", "Jan"), ("b", "Feb"), ("c", "Feb")]
    assert whole.place_of(2) == {"file": "book.xlsx [Feb]", "row": "5"}


def test_columns_go_by_their_names_and_each_row_keeps_its_file_and_number():
    whole = stacked([JANUARY, table("Score ,ID,truth\n0.8,c,1\n", "2.csv")])
    assert rows(whole) == [("a", "1", "0.9", "1.csv"), ("b", "0", "0.1", "1.csv"), ("c", "1", "0.8", "2.csv")]
    assert ([whole.row_name(row) for row in (1, 2)], whole.name) == (["3 (1.csv)", "2 (2.csv)"], "*.csv")
    assert stacked([JANUARY]) is JANUARY


def test_a_column_that_one_month_lacks_is_asked_about():
    months = [JANUARY, table("id,truth,prob\nc,1,0.8\n", "2.csv")]
    asked = refusal(stacked, months)
    assert (asked.code, asked.details) == (
        "column_not_in_every_file",
        {"column": "score", "files": ["2.csv"], "instead": ["prob"]},
    )
    same = stacked(months, Stacking({"PROB": "score"}))
    assert (column(same, "score"), same.stacked[1].renamed) == (["0.9", "0.1", "0.8"], (("prob", "score"),))
    apart = stacked(months, Stacking(any_may_lack=True))
    assert (column(apart, "score"), gaps(apart, "score")) == (["0.9", "0.1", ""], ["", "", "column_absent"])
    assert refusal(stacked, months, Stacking(may_lack=frozenset({"score"}))).details["column"] == "prob"


def test_files_of_another_kind_are_not_stacked():
    other, february = table("id,finding,status\na,Mass,OK\n", "log.csv"), table("id,truth,score,x\nc,1,0.8,\n")
    assert refusal(stacked, [JANUARY, other]).code == "files_differ"
    assert kinds_of([JANUARY, other, february]) == [[JANUARY, february], [other]]


def test_a_file_that_is_there_twice_is_refused():
    copy = "id,truth,score\na,1,0.9\nb,0,0.1\n"
    asked = refusal(stacked, [JANUARY, table("id,truth,score\na,1,0.9\nb,0,0.2\n"), table(copy, "1 (2).csv")])
    assert (asked.code, asked.details["earlier"], asked.details["file"]) == ("file_twice", "1.csv", "1 (2).csv")


def test_each_files_total_stays_a_total():
    def month(letter):
        return table("id,y,p\n" + "".join(f"{letter}{n},{n % 2},0.{n}\n" for n in range(8)) + "Total,4,2.8\n", letter)

    whole = stacked([month("a"), month("b")])
    assert (whole.not_cases, rows(whole, "id", "(file)")[15:]) == (
        (16, 17),
        [("b7", "b"), ("Total", "a"), ("Total", "b")],
    )


def test_codes_that_mean_different_things_are_stacked_as_their_words():
    first = replace(JANUARY, value_labels={"truth": {"1": "ill", "0": "well"}})
    second = replace(table("id,truth,score\nc,1,0.2\n", "2.csv"), value_labels={"truth": {"1": "well", "2": "ill"}})
    assert stacked([first, second]).labelled("truth").tolist() == ["ill", "well", "well"]


def test_two_columns_of_one_file_never_become_one():
    both = table("id,truth,prob,p\nc,1,0.8,0.3\n", "2.csv")
    asked = refusal(stacked, [JANUARY, both], Stacking({"prob": "score", "p": "score"}))
    assert (asked.code, asked.details["column"]) == ("column_not_in_every_file", "p")


def test_a_copy_that_a_spreadsheet_saved_is_refused_too():
    first = table("id,at,ill,p\n007,2025/1/5 9:05,true,0.50\n8,2025/1/10,false,1.0\n", "a.csv")
    again = "id,at,ill,p\n7,2025-01-05 09:05:00,TRUE,0.5\n8,2025-01-10,FALSE,1\n"
    assert refusal(stacked, [first, table(again)]).code == "file_twice"
    assert len(stacked([first, table(again.replace("01-10", "01-01"))])) == 4
