import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from medeval_gui import api
from medeval_gui.study.examples import CHEST_XRAY
from tests.analyses.classes.studies import GRADES, OF_CALLS, OF_OUTPUTS, OUTPUTS, codes, invented
from tests.damaged_studies import with_answer

EVERYTHING = OF_OUTPUTS | {"call": "rival", "name": ["Old", "New"], "patient": "patient_id", "group": "site"}
SAVED = Path(__file__).with_name("classes.medeval")
"""EVERYTHING on `invented(rows=2)`, applied to `invented(rows=2, seed=2, skill=1)`."""


def in_zip(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")


@pytest.fixture
def saved(tmp_path, analysed):
    analysed(invented(rows=2), **EVERYTHING, save=tmp_path / "2025.medeval")
    return tmp_path / "2025.medeval"


@pytest.mark.parametrize(
    ("lang", "sections"),
    [("en", ("The answer", "From classes to a decision", "Methods")), ("zh-TW", ("結論摘要", "從類別到決策", "方法"))],
)
def test_every_output_has_the_same_answer(tmp_path, analysed, pdf_pages, lang, sections):
    files = {kind: tmp_path / f"report.{kind}" for kind in ("pdf", "docx", "xlsx")}
    found = analysed(invented(rows=2), **EVERYTHING, **files, figures=tmp_path / "figures", report="full", lang=lang)
    first, *others = pdf_pages(files["pdf"])
    gain = -found["comparisons"][0]["metrics"]["quadratic_kappa"]["value"]
    assert sections[0] in first and f"{gain:.3f}" in first and all(each in " ".join(others) for each in sections[1:])
    assert f"{gain:.3f}" in in_zip(files["docx"]) and f"{gain:.12f}"[:-1] in in_zip(files["xlsx"])
    assert len(list((tmp_path / "figures").glob("*.svg"))) >= 4  # a matrix and a forest for each model
    assert "P1-00" not in " ".join([first, *others, json.dumps(found), in_zip(files["xlsx"])])


def test_page_one_has_the_matrix_and_the_methods_are_those_that_were_used(tmp_path, analysed, pdf_pages):
    found = analysed(invented(), truth="truth", call="call", pdf=tmp_path / "r.pdf")
    pages = pdf_pages(tmp_path / "r.pdf")
    assert "Confusion matrix" in pages[0] and found["answer"].split(":")[0] in pages[0]
    assert not any(word in " ".join(pages) for word in ("AUC", "Holm", "softmax", "weighted kappa is", "design effect"))


@pytest.mark.parametrize("count", [20, 50])
def test_a_large_matrix_is_printed_whole(tmp_path, analysed, pdf_pages, count):
    truth = np.repeat(np.arange(count), 100 + np.arange(count))
    table = pd.DataFrame({"truth": truth, "call": truth}).map("A long name of diagnosis {:02}".format)
    analysed(table, truth="truth", call="call", pdf=tmp_path / "r.pdf")
    text = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert all(text.count(f"{100 + at}") >= 2 for at in range(count))  # in its cell, and as its class's cases
    assert (text.count("The model's call") == 1) == (count == 20)


def test_names_stay_text_and_take_labels(tmp_path, analysed, pdf_pages):
    table, files = (
        invented().replace({"mild": "=1+1 <b>#x", "none": "無"}),
        {"pdf": tmp_path / "r.pdf", "xlsx": tmp_path / "r.xlsx"},
    )
    analysed(table, truth="truth", call="call", label="en:truth:無=Healthy", **files)
    first = pdf_pages(files["pdf"])[0]
    assert "=1+1 <b>#x" in first and "Healthy" in first and "無" not in first and "<f>" not in in_zip(files["xlsx"])


def test_the_list_has_the_worst_errors_first(tmp_path, analysed):
    table = invented()
    analysed(table, **OF_OUTPUTS, cases=tmp_path / "errors.csv", list="errors")
    listed = pd.read_csv(tmp_path / "errors.csv")
    gap = listed["call"].map(GRADES.index) - listed["truth"].map(GRADES.index)
    lead = listed[list(OUTPUTS.values())].max(axis=1) - [row[OUTPUTS[row["truth"]]] for _, row in listed.iterrows()]
    harm = list(zip(gap.abs(), gap < 0, lead.round(6), strict=True))
    assert len(listed) == (table["truth"] != table["call"]).sum() and harm == sorted(harm, reverse=True)


def test_the_summary(csv, medeval):
    words = "--truth=truth", "--call=call", *(f"--order={grade}" for grade in GRADES), "--lang=en"
    status, printed, _ = medeval("classes", csv(invented()), *words)
    assert status == 0 and "There are 400 cases in 4 grades" in printed and "The commonest confusions" in printed


def test_a_saved_study_gives_the_same_without_its_table_and_takes_another_question(tmp_path, saved):
    table = tmp_path / "grades.csv"
    found, narrower = (api.classes(table, **EVERYTHING, level=level) for level in (None, 0.9))
    with pytest.raises(api.InputError, match="overwrite"):
        api.classes(saved, cases=table)
    table.unlink()
    assert api.classes(saved) == api.evaluate(saved) == found and api.classes(saved, level=0.9) == narrower
    with pytest.raises(api.InputError, match="--truth"):
        api.classes(saved, truth="call")
    with pytest.raises(api.InputError, match="several classes"):
        api.agreement(saved)


def test_new_data_are_held_against_the_earlier_study(tmp_path, saved, csv):
    table = invented(rows=2, seed=2, skill=1)
    fresh, then = api.classes(csv(table, "fresh.csv"), **EVERYTHING), api.classes(saved)
    renamed = csv(table.rename(columns={"truth": "grade"}), "2026.csv")
    found = api.classes(saved, data=renamed, rename="truth=grade", save=tmp_path / "2026.medeval")
    change = found["models"][1]["change"]["metrics"]
    now, before = (each["models"][1]["metrics"]["macro_sensitivity"]["value"] for each in (fresh, then))
    assert found["comparisons"] == fresh["comparisons"] and not codes(found)
    assert change["macro_sensitivity"]["value"] == pytest.approx(now - before)
    assert "New: Macro sensitivity has fallen since" in found["answer"] and change["accuracy"]["verdict"] is None
    assert api.classes(tmp_path / "2026.medeval") == found


def test_the_same_data_or_patients_are_no_new_test(tmp_path, saved, csv):
    found = api.classes(saved, data=csv(invented(rows=2), "copy.csv", sep=";"))
    assert "same_data" in codes(found) and found["models"][0]["change"] is None
    assert "earlier_shares_patients" in codes(api.classes(saved, data=csv(invented(300, rows=2), "again.csv")))


def test_renamed_columns_are_still_the_same_patients_and_outputs(saved, csv):
    names = {"patient_id": "ID", **{column: f"{grade} (prob)" for grade, column in OUTPUTS.items()}}
    again = csv(invented(300, rows=2).rename(columns=names), "again.csv")
    assert "earlier_shares_patients" in codes(
        api.classes(saved, data=again, rename=["patient_id=ID", "p_mild=mild (prob)"])
    )


@pytest.mark.parametrize(
    ("column", "code"), [("call", "choices_missing"), ("truth", "rows_left_out"), (None, "repeated_ids")]
)
def test_a_change_rests_on_the_earlier_studys_flaws_too(tmp_path, analysed, csv, column, code):
    table = invented(1500, skill=2) if column else invented(300, 5, skill=2.6)
    if column:
        table.loc[(table["truth"] != table["call"]) & (table.index % 3 > 0), column] = None
    analysed(table, **OF_CALLS, save=tmp_path / "then.medeval")
    api.classes(
        tmp_path / "then.medeval", data=csv(invented(1500, skill=2, seed=2), "now.csv"), save=tmp_path / "now.medeval"
    )
    found = api.classes(tmp_path / "now.medeval")
    assert code in found["models"][0]["change"]["metrics"]["macro_sensitivity"]["verdict"]["provisos"]
    assert "That was found" in found["answer"] and "earlier_was_qualified" in codes(found)


def test_classes_that_are_joined_now_are_joined_in_the_earlier_study_too(tmp_path, saved, csv, pdf_pages):
    joining = {"same_class": "severe=moderate", "order": GRADES[:3]}
    found = api.classes(saved, data=csv(invented(rows=2, seed=2), "2026.csv"), **joining, pdf=tmp_path / "r.pdf")
    then = api.classes(tmp_path / "grades.csv", **EVERYTHING | joining)["models"][1]["metrics"]
    change = found["models"][1]["change"]["metrics"]
    assert {key: each["values"][1] for key, each in change.items()} == {
        key: each["value"] for key, each in then.items()
    }
    assert '"moderate" includes "severe"' in pdf_pages(tmp_path / "r.pdf")[0]


def test_means_over_other_classes_are_not_compared(saved, csv):
    table = invented(rows=2, seed=2)
    found = api.classes(saved, data=csv(table[table["truth"] != "mild"], "2026.csv"))
    change = found["models"][1]["change"]
    assert "macro_sensitivity" not in change["metrics"] and list(change["sensitivity"]) == [
        "none",
        "moderate",
        "severe",
    ]
    assert "the means cannot be compared" in found["answer"]


def test_a_study_that_was_saved_earlier_opens_whole(saved, csv):
    found, fresh = api.classes(SAVED), api.classes(saved, data=csv(invented(rows=2, seed=2, skill=1), "2026.csv"))
    assert all(found[key] == fresh[key] for key in ("choices", "answer", "matrix", "earlier"))


def test_another_kind_of_study_or_a_damaged_one_is_refused(tmp_path):
    api.evaluate(CHEST_XRAY, truth="pneumonia_on_CT", score="AI_score", threshold=0.5, save=tmp_path / "other.medeval")
    with pytest.raises(api.InputError, match="not a study of several classes"):
        api.classes(tmp_path / "other.medeval")
    for key, value in (("unknown", 1), ("level", 7), ("roles", {"truth": "gone"}), ("decision", ["none such"])):
        damaged = with_answer(SAVED, key, value, tmp_path)
        with pytest.raises(api.InputError):
            api.classes(damaged)


def test_a_decision_is_applied_to_new_data_with_its_step(tmp_path, analysed, csv):
    analysed(invented(), **OF_OUTPUTS, decision=GRADES[2:], save_decision=tmp_path / "refer.medeval")
    new = csv(invented(seed=2), "new.csv")
    expected = api.classes(new, **OF_OUTPUTS, decision=GRADES[2:])["models"][0]["decisions"][0]["metrics"]["auc"]
    assert api.evaluate(tmp_path / "refer.medeval", data=new)["models"][0]["metrics"]["auc"]["value"] == pytest.approx(
        expected["value"]
    )


@pytest.mark.parametrize("seed", range(60))
def test_any_small_or_ragged_study_is_reported_or_refused(tmp_path, analysed, seed):
    random = np.random.default_rng(seed)
    table = invented(random.integers(1, 25), random.integers(2, 4), random.choice([0, 2, 9]), seed).round(1 + seed % 3)
    for column in ("truth", "rival", "p_mild", "site"):
        table[column] = table[column].mask(random.random(len(table)) < random.choice([0, 0.2, 0.7]))
    choices = {"call": "rival", "order": GRADES, "patient": "patient_id", "group": "site", "decision": ["mild"]}
    choices = {name: value for name, value in choices.items() if random.random() < 0.6}
    files = {"xlsx": tmp_path / "r.xlsx", "pdf": tmp_path / "r.pdf" if seed % 4 == 0 else None}
    try:
        found = analysed(table, truth="truth", probability=OUTPUTS, **choices, **files, lang=("en", "zh-TW")[seed % 2])
    except api.InputError as error:
        assert error.code in ("no_true_class", "no_calls", "outputs_without_numbers")
    else:
        assert found["rows"]["read"] == len(table) and "nan" not in found["answer"].lower()
        for each in (own for model in found["models"] for own in model["metrics"].values()):
            assert each["lower"] is None or -1 <= each["lower"] <= each["value"] <= each["upper"] <= 1


def test_the_truth_is_named_unless_it_is_the_side_of_a_printed_matrix(medeval, write):
    cases = write("panel,model\n" + "A,A\nB,B\nC,C\nA,B\n" * 5, "cases.csv")
    named = medeval("classes", cases, "--truth", "panel", "--call", "model")[1]
    assert '"panel" is the reference standard for "model".' in named
    printed = medeval("classes", write(",A,B,C\nA,40,5,1\nB,4,30,6\nC,0,7,25\n"), "--matrix-rows", "truth")[1]
    assert "There are 118 cases" in printed and "is the reference standard for" not in printed
