"""The reviewers' workbooks, and all that people do to them before they come back."""

import random

import pytest

from medeval_gui import api
from medeval_gui.analyses.review.typed_answers import typed_answer
from medeval_gui.study.review.review import Answer
from tests.reviews import all_text_in, filled, pile, rows_of, write_rows


@pytest.fixture
def truth(tmp_path):
    truth = pile(tmp_path / "pile.csv")
    choices = {"score": "score", "size": 60, "prevalence": 0.15, "threshold": 0.5, "look_for": "nodule"}
    outputs = {"save": tmp_path / "s.medeval", "workbooks": tmp_path / "out"}
    api.sample(tmp_path / "pile.csv", reviewer=["Chen", "林"], show="report", **choices, **outputs)
    return truth


@pytest.fixture
def chen(truth, tmp_path):
    return filled(tmp_path / "out" / "s - Chen.xlsx", truth)


@pytest.fixture
def send(tmp_path):
    def send(rows, name="back.csv", encoding="utf-8", **choices):
        return api.review(tmp_path / "s.medeval", answers=write_rows(tmp_path / name, rows, encoding), **choices)

    return send


def faults(result):
    (receipt,) = result["answers"]
    return {key: value for key, value in receipt.items() if isinstance(value, list) and value}


def test_a_workbook_has_ids_as_text_a_drop_down_and_no_score(truth, tmp_path):
    first, second = (tmp_path / "out" / f"s - {name}.xlsx" for name in ("Chen", "林"))
    (head, *rows), ids = rows_of(first), [row[0] for row in rows_of(second)[1:]]
    assert head == ["accession", "Your answer (nodule)", "report", "Your comment", "Reviewer name", "Sample code"]
    assert sorted(ids) == sorted(row[0] for row in rows) and ids != [row[0] for row in rows] and set(ids) <= set(truth)
    assert rows[0][2] == f"Report <b>{int(rows[0][0]) - 1}</b>\nof\n=1+1"
    text = all_text_in(first)
    assert (
        "Positive,Negative,Cannot tell" in text
        and "Is this case positive for nodule?" in text
        and "yellow column" in text
        and "<f>" not in text
        and 'state="hidden"' not in text
    )
    assert not any(
        word in text
        for word in ("score", "alert", "quiet", *(row[3] for row in rows_of(tmp_path / "pile.csv") if row[3]))
    )


@pytest.mark.parametrize(
    ("answer", "texts"),
    [
        (Answer.POSITIVE, ["Positive", " yes ", "Y", "1", "1.0", "１", "陽性", "有", "TRUE", "+", "pos."]),
        (Answer.NEGATIVE, ["negative", "No", "n", "0", "陰性", "無", "沒有", "未見", "FALSE", "－"]),
        (Answer.CANNOT_TELL, ["Cannot tell", "無法判定", "？", "看不出來", "不知道", "unsure", "Can’t tell"]),
        (Answer.NONE, ["", "　"]),
        (None, ["2", "probably", "not positive", "yes?", "N/A", "x", "."]),
    ],
)
def test_typed_answers(answer, texts):
    assert [typed_answer(text) for text in texts] == [answer] * len(texts)


@pytest.mark.parametrize(
    ("finding", "answer", "texts"),
    [
        ("氣胸", Answer.POSITIVE, ["有氣胸", "有 氣胸。", "氣胸", "氣胸（＋）"]),
        ("氣胸", Answer.NEGATIVE, ["沒有氣胸", "無氣胸", "未見氣胸", "氣胸 (-)"]),
        ("氣胸", None, ["疑似氣胸", "有肺炎", "氣胸？", "有沒有氣胸", "不排除氣胸"]),
        ("Lung nodule", Answer.NEGATIVE, ["No lung nodule", "lung nodule absent"]),
        ("Lung nodule", None, ["possible lung nodule", "no change in lung nodule"]),
    ],
)
def test_answers_that_name_the_finding(finding, answer, texts):
    assert [typed_answer(text, finding) for text in texts] == [answer] * len(texts)


def test_an_answer_that_is_not_understood_comes_with_what_to_do(chen, tmp_path, medeval):
    chen[1][1], chen[2][1] = "maybe", "no nodule"
    text = " ".join(
        medeval("review", tmp_path / "s.medeval", "--answers", write_rows(tmp_path / "a.csv", chen))[1].split()
    )
    assert "59 new answers" in text and "import the file again" in text and "by the other reviewers alone" in text


def test_what_people_do_to_a_workbook_changes_no_answer(chen, send, workbook, tmp_path, truth):
    clean, draw = send(chen)["review"], random.Random(1)
    assert clean["reviewers"][0]["positive"] == sum(truth[row[0]] for row in chen[1:]) > 0
    spellings = {"Positive": ["Y", "1", "陽性", "positive "], "Negative": ["n", "0", "陰性", "NEGATIVE"]}
    for turn in range(40):
        head, *rows = ([*row, "comment" if row is chen[0] else draw.choice(["", "see, later"])] for row in chen)
        draw.shuffle(rows)
        for row in rows:
            row[0], row[1] = draw.choice([row[0], int(row[0]), f"{int(row[0])}.0"]), draw.choice(spellings[row[1]])
        order = draw.sample([0, 1, *draw.sample([2, 4, 5, 6], 3)], 5)
        rows = [[row[at] for at in order] for row in (head, *rows)]
        if turn % 8:
            result = send(rows, "from Chen (2).csv", draw.choice(["utf-8-sig", "cp950", "utf-16"]))
        else:
            sheets = {"notes": [["when", "what"], ["May", "began"]], "mine": rows}
            result = api.review(tmp_path / "s.medeval", answers=workbook(sheets, "chen.xlsx"))
        assert result["review"] == clean and not faults(result)


def test_unknown_doubled_and_missing_ids_and_unreadable_answers_are_named(chen, send):
    head, *rows = chen
    ids, contrary = [row[0] for row in rows], {"Positive": "Negative", "Negative": "Positive"}
    rows[2][1], rows[3][1] = "maybe", ""
    extra = [rows[0], [ids[1], contrary[rows[1][1]], *rows[1][2:]], ["99999", "Y", *rows[0][2:]]]
    result = send([head, *rows[:-1], *extra])
    assert faults(result) == {
        "doubled": [ids[0]],
        "conflicting": [ids[1]],
        "unreadable": [f"{ids[2]} (maybe)"],
        "blank": [ids[3]],
        "missing": [ids[-1]],
        "unknown": ["99999"],
    }
    assert result["answers"][0]["new"] == 56


def test_an_answer_is_changed_only_on_request_and_a_blank_takes_none_away(chen, send, tmp_path):
    send(chen, save=tmp_path / "s.medeval")
    chen[1][1], chen[2][1] = "Cannot tell", ""
    with pytest.raises(api.InputError, match=f"{chen[1][0]}.*--changed-answers"):
        send(chen[:10])
    kept = send(chen[:10], changed_answers="keep")
    assert faults(kept) == {"kept": [chen[1][0]]} and kept["review"]["cases"]["cannot_tell"] == 0
    result = send(chen[:10], changed_answers="replace")
    assert result["review"]["cases"]["cannot_tell"] == 1
    assert faults(result) == {"changed": [chen[1][0]]} and result["review"]["reviewers"][0]["open"] == 0


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda row: [*row[:5], row[5] if row[5] == "Sample code" else "S-0123ABCD"], "answers_of_other_sample"),
        (lambda row: [row[0].replace("0", "7"), *row[1:5]], "answers_of_other_sample"),
        (lambda row: row[:3], "answers_owner_unclear"),
        (lambda row: [cell.replace("Chen", "Wang") for cell in row], "answers_owner_unclear"),
        (lambda row: row[1:], "answers_without_ids"),
        (lambda row: [row[0], *row[2:]], "answers_column_missing"),
    ],
)
def test_a_file_that_cannot_be_placed_is_refused_and_changes_nothing(chen, send, tmp_path, spoil, code):
    before = (saved := tmp_path / "s.medeval").read_bytes()
    with pytest.raises(api.InputError) as refusal:
        send(list(map(spoil, chen)), save=saved)
    assert refusal.value.code == code and saved.read_bytes() == before


@pytest.mark.parametrize(("column", "code"), [(0, "answers_ids_displaced"), (1, "answers_sorted_alone")])
def test_a_column_that_was_sorted_alone_is_refused_until_the_user_insists(chen, send, column, code):
    head, *rows = chen
    assert send([head, *sorted(rows, key=lambda row: row[column])])["answers"][0]["new"] == 60
    for row, cell in zip(rows, sorted(row[column] for row in rows), strict=True):
        row[column] = cell
    with pytest.raises(api.InputError) as refusal:
        send(chen)
    assert refusal.value.code == code and send([row[:-1] for row in chen])["answers"][0]["new"] == 60


@pytest.mark.parametrize("by_id", [True, False])
def test_answers_that_were_sorted_alone_are_refused_after_a_sort_by_id_or_an_edit(chen, send, by_id):
    head, *rows = chen
    rows = sorted(rows) if by_id else rows
    for place, row in enumerate(rows):
        row[1] = "Positive" if place >= 45 or (place == 9 and not by_id) else "Negative"
    with pytest.raises(api.InputError) as refusal:
        send([head, *rows])
    assert refusal.value.code == "answers_sorted_alone"


def test_a_lost_row_can_be_typed_into_a_copy_of_another(chen, send):
    chen[5][2:] = chen[4][2:]
    assert send(chen)["answers"][0]["new"] == 60


def test_damaged_files_are_read_or_refused(chen, tmp_path):
    draw, outcomes = random.Random(2), set()
    whole = write_rows(tmp_path / "back.csv", chen).read_bytes()
    for _ in range(120):
        data = bytearray(whole[: draw.choice([len(whole), draw.randrange(len(whole))])])
        for _ in range(draw.randrange(6) if data else 0):
            data[draw.randrange(len(data))] = draw.choice(b'",\n\t0;\xff ')
        (tmp_path / "back.csv").write_bytes(data)
        try:
            outcomes.add(api.review(tmp_path / "s.medeval", answers=tmp_path / "back.csv")["next"])
        except api.InputError:
            outcomes.add("refused")
    assert outcomes == {"review", "evaluate", "refused"}


def test_long_ids_that_excel_rounded_are_matched_where_only_one_fits(tmp_path, send):
    rows = [["accession", "score"], *([f"2025{row:011}77", row] for row in range(40))]
    outputs = {"save": tmp_path / "s.medeval", "workbooks": tmp_path / "out"}
    api.sample(write_rows(tmp_path / "long.csv", rows), score="score", size=20, prevalence=0.3, **outputs)
    head, *cases = rows_of(tmp_path / "out" / "s - Reviewer.xlsx")
    assert send([head, *([row[0][:15] + "00", "N", *row[2:]] for row in cases)])["answers"][0]["new"] == 20
    assert faults(send([head, *(["2.025E+16", "N", *row[2:]] for row in cases)]))["unknown"] == ["2.025E+16"] * 20


def test_no_workbook_or_other_study_is_written_over(truth, tmp_path, medeval):
    again = ("sample", tmp_path / "pile.csv", "--score", "score", "--size", 40, "--prevalence", 0.1)
    for words in (
        (*again, "--save", tmp_path / "s.medeval"),
        ("review", tmp_path / "s.medeval", "--workbooks", tmp_path / "out"),
    ):
        status, _, error = medeval(*words)
        assert status == 2 and "may hold answers" in error


def test_a_chinese_workbook_is_read_in_english(truth, tmp_path, send):
    api.review(tmp_path / "s.medeval", workbooks=tmp_path / "zh", lang="zh-TW")
    rows = filled(path := tmp_path / "zh" / "s - 林.xlsx", truth)
    assert rows[0][1] == "您的答案（nodule）" and "陽性,陰性,無法判定" in all_text_in(path)
    assert send(rows, encoding="cp950")["review"]["reviewers"][1]["open"] == 0
