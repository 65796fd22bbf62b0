"""Several findings on the command line. Counts are read off the six rows below."""

import pytest

TABLE = """id,labels,prob_Mass,prob_Effusion,Edema,edema_score
1,Effusion,0.1,0.9,0,0.2
2,Effusion|Mass,0.8,0.6,1,0.9
3,Mass,0.4,0.2,0,0.6
4,No Finding,0.3,0.7,1,0.7
5,No Finding,0.6,0.1,0,0.1
6,Effusion,0.2,,0,0.3
"""
LABELS = (
    "--truth",
    "labels",
    "--label-separator",
    "|",
    "--finding",
    "Effusion=prob_Effusion",
    "--finding",
    "Mass=prob_Mass",
)


def counts(result):
    return {each["name"]: tuple(each["models"][0]["counts"].values()) for each in result["findings"]}


def test_each_finding_has_its_own_rows_threshold_and_goals(medeval, write):
    goals = ("--goal", "specificity=0.01", "--goal", "mass:specificity=0.9", "--prevalence", "Mass:0.1")
    status, result, _ = medeval(
        "evaluate", write(TABLE), *LABELS, "--threshold", 0.5, "--threshold", 0.35, *goals, "--json", "-"
    )
    effusion, mass = result["findings"]
    assert counts(result) == {"Effusion": (2, 0, 1, 2), "Mass": (2, 0, 1, 3)} and status == 3
    assert (effusion["rows"]["used"], mass["rows"]["used"]) == (5, 6) and "models" not in result
    assert [each["models"][0]["goals"][0]["met"] for each in (effusion, mass)] == [True, False]
    assert ["at_prevalence" in each["models"][0] for each in (effusion, mass)] == [False, True]
    assert [each["finding"] for each in result["notices"] if each["code"] == "goal_not_met"] == ["Mass"]


def test_pairs_by_name_reach_one_report_and_a_saved_study(medeval, write, tmp_path, pdf_pages):
    outputs = (
        "--pdf",
        tmp_path / "r.pdf",
        "--save",
        tmp_path / "s.medeval",
        "--xlsx",
        tmp_path / "t.xlsx",
        "--json",
        "-",
    )
    _, result, _ = medeval("evaluate", write(TABLE), "--all-findings", "--threshold", 0.5, *outputs)
    assert counts(result) == {"Mass": (1, 1, 1, 3), "Effusion": (2, 0, 1, 2), "Edema": (2, 0, 1, 3)}
    assert medeval("evaluate", tmp_path / "s.medeval", "--json", "-")[1] == result
    first, *pages = pdf_pages(tmp_path / "r.pdf")
    assert "3 findings were evaluated" in first and "Mass 2 / 6 ≥ 0.5 *" in first
    assert [page.split(" table.csv")[0] for page in pages[:3]] == ["Mass", "Effusion", "Edema"]


def test_one_truth_named_twice_compares_its_scores(medeval, write):
    _, result, _ = medeval(
        "evaluate", write(TABLE), "--finding", "Edema=edema_score", "--finding", "edema=prob_Mass", "--json", "-"
    )
    (finding,) = result["findings"]
    assert [(pair["first"], pair["second"]) for pair in finding["comparisons"]] == [("edema_score", "prob_Mass")]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ((*LABELS, "--finding", "Nodule=edema_score"), 'Nodule: The column "labels" has no value'),
        ((*LABELS, "--goal", "Nodule:auc=0.8"), '"Effusion", "Mass"'),
        ((*LABELS, "--score", "prob_Mass"), "cannot be used together"),
        ((*LABELS, "--cases", "list.csv"), "for one finding"),
        (("--finding", "Edema"), "with = between"),
        (("--truth", "labels", "--finding", "Mass=prob_Mass"), "--label-separator"),
    ],
)
def test_a_refusal_names_the_finding_or_the_option(medeval, write, words, named):
    status, _, error = medeval("evaluate", write(TABLE), *words)
    assert status == 2 and named in error


@pytest.mark.parametrize(
    "words",
    [("--all-findings",), ("--finding", "Edema=edema_score"), ("--all-findings", "--choose", "sensitivity=0.9")],
)
def test_a_finding_without_positives_says_what_it_lacks_and_holds_back_no_other(medeval, write, tmp_path, words):
    path, study = write(TABLE.replace(",1,0.", ",0,0.")), tmp_path / "s.medeval"
    status, result, _ = medeval("evaluate", path, *words, "--json", "-", "--pdf", tmp_path / "r.pdf", "--save", study)
    *others, edema = (each["models"][0]["metrics"] for each in result["findings"])
    assert status == 0 and (edema["auc"]["note"], edema["sensitivity"]["note"]) == ("no_diseased", "no_diseased")
    assert {"no_diseased", "no_threshold"} <= {each["code"] for each in result["notices"] if each["finding"] == "Edema"}
    # Of Mass's 8 pairs of a diseased and a healthy row 7 are in order, and of Effusion's 6 pairs 5.
    assert [each["auc"]["value"] for each in others] == pytest.approx([7 / 8, 5 / 6][: len(others)])
    assert medeval("evaluate", study, "--json", "-")[1] == result
