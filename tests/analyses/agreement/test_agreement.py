"""Raters' agreement from a table to every output: alone, within an evaluation, and for a consensus."""

import csv
import json
import zipfile

import pytest

from medeval_gui import api

RATERS = ["a", "b"]
# By hand, of 20 both, 4 and 6 one alone, and 70 neither: observed 0.9, chance 0.24 × 0.26 + 0.76 × 0.74.
PAIRS = [(1, 1)] * 20 + [(1, 0)] * 4 + [(0, 1)] * 6 + [(0, 0)] * 70
KAPPA = (0.9 - 0.6248) / (1 - 0.6248)
GRADED = [("mild", "mild")] * 8 + [("moderate", "moderate")] * 8 + [("severe", "severe")] * 8
GRADED += [("mild", "moderate")] * 6
CONSENSUS = {"step": "consensus", "name": "Agreed", "readers": RATERS}


@pytest.fixture
def table(write):
    def table(pairs=PAIRS, name="table.csv"):
        rows = (f"E{at},P{at // 4},{a},{b},{at % 7},{int(at < 24)}\n" for at, (a, b) in enumerate(pairs))
        return write("key,person,a,b,score,truth\n" + "".join(rows), name)

    return table


def codes(result):
    return [notice["code"] for notice in result["notices"]]


def refusal(path, **choices):
    with pytest.raises(api.InputError) as raised:
        api.agreement(path, **{"rater": RATERS} | choices)
    return raised.value


def test_the_command_gives_every_output(medeval, table, tmp_path, pdf_pages):
    files = {"pdf": "r.pdf", "docx": "r.docx", "xlsx": "r.xlsx", "cases": "r.csv", "json": "r.json"}
    outputs = [word for flag, name in files.items() for word in (f"--{flag}", tmp_path / name)]
    status, summary, _ = medeval("agreement", table(), "--rater", "a", "--rater", "B", *outputs)
    result = json.loads((tmp_path / "r.json").read_text())
    assert status == 0 and result["metrics"]["kappa"]["value"] == pytest.approx(KAPPA)
    assert result["metrics"]["positive_agreement"]["value"] == pytest.approx(40 / 50)
    assert (result["categories"], result["matrix"]) == (["0", "1"], [[70, 6], [4, 20]])
    (page,) = pdf_pages(tmp_path / "r.pdf")
    for text in (" ".join(summary.split()), page):
        assert "Cohen's kappa 0.73 (" in text and "disagree on 10 of the 100" in text and "22, 23, 24" in text
    assert "E20" not in page and "Fleiss" not in page and "A coefficient of agreement" in page
    assert b"0.73 (" in zipfile.ZipFile(tmp_path / "r.docx").read("word/document.xml")
    assert b">0.7334754" in zipfile.ZipFile(tmp_path / "r.xlsx").read("xl/worksheets/sheet1.xml")
    with (tmp_path / "r.csv").open(encoding="utf-8-sig") as listed:
        assert [row["key"] for row in csv.DictReader(listed)] == [f"E{at}" for at in range(20, 30)]


def test_cells_are_read_as_they_are_typed(table):
    clean = api.agreement(table(), rater=RATERS)["metrics"]
    for first, second in (("01", ("0.0", " 1.00")), (("No", "Yes"), ("no ", "YES")), (("陰性", "陽性"),) * 2):
        typed = api.agreement(
            table([(first[a], second[b]) for a, b in PAIRS] + [("", "NA"), ("?", first[1])]), rater=RATERS
        )
        assert typed["metrics"] == clean and (typed["cases"]["unrated"], typed["cases"]["rated_once"]) == (1, 1)
        assert typed["rows"] == {"read": 102, "used": 100, "excluded": [{"reason": "too_few_ratings", "count": 2}]}


@pytest.mark.parametrize("step", [1, 20])
def test_raters_with_other_codes_are_named(table, step):
    refused = refusal(table([("NY"[a], b) for a, b in PAIRS[::step]]))
    assert refused.code == "readers_differ_in_codes" and '"a", "b"' in str(refused)


def test_two_spellings_of_yes_are_warned_of(table):
    assert "ratings_may_be_one" in codes(api.agreement(table([("Y", "yes")] * 5 + [("no", "no")] * 9), rater=RATERS))


@pytest.mark.parametrize(
    ("grades", "is_known"),
    [
        ("無/輕度/中度/重度", True),
        ("None/Mild/Moderate/Severe", True),
        ("low/normal/high", True),
        ("低風險/中風險/高風險", True),
        ("-/+/++/+++", True),
        ("negative/equivocal/positive", True),
        ("I/II/IIIA/IV", True),
        ("第一級/第二級/第三級", True),
        ("3/4A/4B/5", True),
        ("Grade 1/Grade 2/Grade 3", True),
        ("mild/moderate/severe/blurred", False),
        ("no/none/mild/severe", False),
        ("type 1/type 2/type 3", False),
        ("viral/bacterial/normal", False),
    ],
)
def test_common_grades_have_their_order(table, grades, is_known):
    rising = grades.split("/")
    found = api.agreement(table([(each, each) for each in rising[::-1]] * 5), rater=RATERS)
    assert found["ordered"] == ("linear_kappa" in found["metrics"]) == is_known
    assert not is_known or found["categories"] == rising


def test_a_tie_breaker_is_left_out_of_the_raters_and_of_a_consensus(medeval, write):
    path = write("a,b,c\n" + "".join(f"{a},{b},{'' if a == b else 1}\n" for a, b in PAIRS))
    steps = write(json.dumps([CONSENSUS | {"readers": ["a", "b", "c"]}]), "steps.json")
    for found in (api.agreement(path, rater=["a", "b", "c"]), api.agreement(path, steps=steps)):
        assert found["metrics"] == api.agreement(path, rater=RATERS)["metrics"]
        assert found["tie_breakers"] == [2] and codes(found) == ["raters_tie_breaker"]
    _, summary, _ = medeval("agreement", path, "--rater", "c", "--rater", "a", "--rater", "b")
    assert 'The raters are "a", "b". Left out for rating mostly where they differ: "c".' in summary
    assert 'rating of "a" (rows) and of "b"' in summary


def test_agreement_is_withheld_where_the_raters_take_turns_to_break_ties(medeval, write, tmp_path, pdf_pages):
    turns = ([str(a), str(b), "" if a == b else "1"] * 2 for a, b in PAIRS * 2)
    path = write("a,b,c\n" + "".join(",".join(row[at % 3 :][:3]) + "\n" for at, row in enumerate(turns)))
    found = api.agreement(path, rater=["a", "b", "c"], pdf=tmp_path / "r.pdf", xlsx=tmp_path / "r.xlsx")
    assert {(each["value"], each["note"]) for each in found["metrics"].values()} == {(None, "ties_were_broken")}
    assert "Agreement is not measured" in pdf_pages(tmp_path / "r.pdf")[0]


def test_chinese_sets_a_columns_name_apart(medeval, write):
    path = write("病歷號,a,b\n" + "".join(f"P{at // 4},{a},{b}\n" for at, (a, b) in enumerate(PAIRS)))
    assert "欄位「病歷號」有重複" in medeval("agreement", path, "--rater", "a", "--rater", "b", "--lang", "zh-TW")[1]


def test_grades_are_weighted_by_their_order(table):
    ordered = api.agreement(table(GRADED), rater=RATERS, order=["Mild", "moderate", "severe"])
    # By hand: 6 of 30 differ by one grade. With margins 14, 8, 8 and 8, 14, 8, chance gives 788 / 900 of a grade.
    assert ordered["metrics"]["linear_kappa"]["value"] == pytest.approx(1 - 0.2 / (788 / 900))
    numbers = {"mild": "9", "moderate": "10", "severe": "11.0"}
    as_numbers = api.agreement(table([tuple(map(numbers.get, pair)) for pair in GRADED]), rater=RATERS)
    assert as_numbers["metrics"] == ordered["metrics"] and as_numbers["categories"] == ["9", "10", "11.0"]


def test_numbers_keep_their_steps_and_their_spellings_are_one(table):
    assert api.agreement(table([(1, 1), (2, 4), (4, 4)] * 5), rater=RATERS)["categories"] == ["1", "2", "3", "4"]
    halves = api.agreement(table([("0.5", "0.50"), ("1.5", '"1,5"'), ("10", "10.0")] * 5), rater=RATERS)
    assert halves["metrics"]["agreement"]["value"] == 1 and halves["categories"] == ["0.5", "1.5", "10"]


def test_a_value_outside_the_order_is_refused_unless_it_means_no_rating(table):
    path, order = table([*GRADED, ("blurred", "mild")]), ["mild", "moderate", "severe"]
    assert '"blurred" (1)' in str(refusal(path, order=order))
    assert api.agreement(path, rater=RATERS, order=order, unrated="blurred")["cases"]["rated_once"] == 1


def test_a_stray_note_is_not_quoted(medeval, table):
    _, summary, _ = medeval("agreement", table([*PAIRS, ("ask Mrs Wang", 1)]), "--rater", "a", "--rater", "b")
    assert "Wang" not in summary and "#3" in summary


@pytest.mark.parametrize(
    ("code", "choices"),
    [
        ("agreement_needs_two", {"rater": "a"}),
        ("agreement_needs_two", {"rater": []}),
        ("rater_twice", {"rater": ["a", "A"]}),
        ("column_not_found", {"rater": ["a", "zzz"]}),
        ("ratings_many_values", {"rater": ["a", "key"]}),
        ("rater_has_role", {"patient": "a"}),
        ("grade_twice", {"order": [0, 1, "1.0"]}),
        ("no_shared_ratings", {"unrated": [0, 1]}),
        ("unknown_choice", {"patient": "person", "per_patient": "mean"}),
    ],
)
def test_bad_input_is_refused(table, code, choices):
    assert refusal(table(), **choices).code == code


def test_counts_filters_and_patients_shape_the_cases(table, write):
    plain, counted = api.agreement(table(), rater=RATERS), write("a,b,n\n1,1,20\n1,0,4\n0,1,6\n0,0,70\n", "n.csv")
    assert api.agreement(counted, rater=RATERS, count="n")["metrics"] == plain["metrics"]
    assert "count_column" in codes(api.agreement(counted, rater=RATERS))
    assert api.agreement(table(), rater=RATERS, where="truth=1")["matrix"] == [[0, 0], [4, 20]]
    by_patient = api.agreement(table(), rater=RATERS, patient="person")
    assert by_patient["patients"] == 25 and "raters_few_patients" in codes(by_patient)
    assert by_patient["metrics"]["kappa"]["se"] > 1.5 * plain["metrics"]["kappa"]["se"]
    for which, matrix in (("first", [[17, 2], [1, 5]]), ("last", [[18, 1], [1, 5]])):  # rows 0, 4 … or 3, 7 …
        assert api.agreement(table(), rater=RATERS, patient="person", per_patient=which)["matrix"] == matrix


def test_repeated_ids_are_warned_of_also_in_the_saved_study(write, tmp_path):
    path = write("patient id,a,b\n" + "".join(f"P{at // 4},{a},{b}\n" for at, (a, b) in enumerate(PAIRS)))
    assert "repeated_ids" in codes(api.agreement(path, rater=RATERS, save=tmp_path / "s.medeval"))
    assert "repeated_ids" in codes(api.evaluate(tmp_path / "s.medeval"))


def test_a_saved_study_of_raters_runs_without_its_file(table, tmp_path, pdf_pages):
    saved, path = tmp_path / "s.medeval", table(GRADED)
    first = api.agreement(path, rater=RATERS, order=["mild", "moderate", "severe"], level=0.9, save=saved)
    path.unlink()
    assert api.agreement(saved) == first == api.evaluate(saved, pdf=tmp_path / "r.pdf", conclusion="Good enough")
    assert "Good enough" in pdf_pages(tmp_path / "r.pdf")[0]
    assert refusal(saved).code == "study_with_options"


def test_an_evaluation_has_its_raters(table, tmp_path, pdf_pages):
    asked = {"truth": "truth", "score": "score", "threshold": 3, "pdf": tmp_path / "r.pdf"}
    assert "rater_agreement" not in api.evaluate(table(), **asked)
    for omitted in ([], ["raters"]):
        (panel,) = api.evaluate(table(), rater=RATERS, omit=omitted, **asked)["rater_agreement"]
        assert panel["metrics"] == api.agreement(table(), rater=RATERS)["metrics"]
        report = " ".join(pdf_pages(tmp_path / "r.pdf"))
        assert ("Cohen's kappa 0.73" in report) == ("Kappa is Cohen's" in report) == (not omitted)
    with pytest.raises(api.InputError, match="order of the grades lacks"):
        api.evaluate(table(), rater=RATERS, order=[1, 2], **asked)


@pytest.mark.parametrize("within_a_join", [False, True])
def test_a_consensus_reports_its_readers_on_the_unresolved_cases_too(table, write, tmp_path, pdf_pages, within_a_join):
    path, saved = table(), tmp_path / "s.medeval"
    join = {"step": "join", "table": table(name="readings.csv").name, "on": {"key": "key"}, "steps": [CONSENSUS]}
    steps = write(json.dumps([join if within_a_join else CONSENSUS]), "steps.json")
    result = api.evaluate(path, steps=steps, truth="Agreed", score="score", threshold=3, save=saved)
    (panel,) = result["rater_agreement"]
    assert (panel["consensus"], panel["cases"]["compared"], result["rows"]["used"]) == ("Agreed", 100, 90)
    assert panel["metrics"]["kappa"]["value"] == pytest.approx(KAPPA) and (panel["raters"] != RATERS) == within_a_join
    assert api.agreement(path, steps=steps)["metrics"] == panel["metrics"]
    path.unlink()
    assert api.evaluate(saved, pdf=tmp_path / "r.pdf")["rater_agreement"] == [panel]
    assert 'Agreement between the readers of "Agreed"' in " ".join(pdf_pages(tmp_path / "r.pdf"))


def test_each_finding_has_its_own_readers(table, write):
    steps = write(json.dumps([CONSENSUS]), "steps.json")
    result = api.evaluate(table(), steps=steps, finding=["truth=score", "Agreed=score"], threshold=3)
    assert [len(each["rater_agreement"]) for each in result["findings"]] == [0, 1]


def test_a_new_value_in_new_data_holds_back_only_the_agreement(table, tmp_path):
    saved = tmp_path / "s.medeval"
    api.evaluate(table(), truth="truth", score="score", threshold=3, rater=RATERS, order=[0, 1], save=saved)
    result = api.evaluate(saved, data=table([*PAIRS, ("ask Mrs Wang", 1)], "new.csv"))
    assert result["models"] and not result["rater_agreement"] and "order_incomplete" in codes(result)
    assert "Wang" not in json.dumps(result)


def test_in_a_sample_agreement_is_unweighted_and_says_so(medeval, write):
    rows = [f"{a},{b},{a},{at % 2}\n" for at, (a, b) in enumerate(PAIRS)] + [",,,0\n"] * 400
    words = ("evaluate", write("a,b,truth,call\n" + "".join(rows)), "--truth", "truth", "--score", "call")
    _, summary, _ = medeval(*words, "--sampled-by", "call", "--rater", "a", "--rater", "b")
    assert "Cohen's kappa 0.73 (" in " ".join(summary.split()) and "without weights" in summary
    assert "Left out with no rating: 400." in summary
