"""From scores without a truth to a report, on the command line."""

import json

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.study.review import journal
from medeval_gui.study.review.review import Answer
from medeval_gui.study.saved import read_study
from tests.reviews import filled, pile, rows_of, write_rows

PLAN = ("--score", "score", "--prevalence", "15%", "--threshold", 0.5)


@pytest.fixture
def truth(tmp_path):
    return pile(tmp_path / "pile.csv")


@pytest.fixture
def study(truth, tmp_path, medeval):
    people = ("--reviewer", "Chen", "--reviewer", "Lin", "--look-for", "nodule", "--prespecified", "the manual")
    outputs = ("--save", tmp_path / "s.medeval", "--workbooks", tmp_path / "first")
    assert medeval("sample", tmp_path / "pile.csv", *PLAN, "--size", 150, *people, *outputs)[0] == 0
    return tmp_path / "s.medeval"


@pytest.fixture
def settled(study, truth, tmp_path, medeval):
    """Lin cannot tell three cases, and the adjudicator cannot tell one of those. Gives that one's id."""
    chen, lin = (tmp_path / "first" / f"s - {name}.xlsx" for name in ("Chen", "Lin"))
    doubted = sorted(row[0] for row in rows_of(lin)[1:4])
    first = write_rows(tmp_path / "a.csv", filled(chen, truth))
    second = write_rows(tmp_path / "b.csv", filled(lin, truth, **dict.fromkeys(doubted, "?")))
    outputs = ("--save", study, "--workbooks", tmp_path / "second", "--json", "-")
    assert medeval("review", study, "--answers", first, "--answers", second, *outputs)[1]["next"] == "adjudicate"
    (disputes,) = (tmp_path / "second").iterdir()
    head, *rows = rows_of(disputes)
    assert head[2:4] == ["Answer of Chen", "Answer of Lin"] and sorted(row[0] for row in rows) == doubted
    third = write_rows(tmp_path / "c.csv", filled(disputes, truth, **{doubted[0]: "無法判定"}))
    assert "The review is complete." in medeval("review", study, "--answers", third, "--save", study)[1]
    return doubted[0]


def test_the_result_is_that_of_weighting_each_stratum_by_hand(study, settled, truth, tmp_path, pdf_pages):
    result = api.evaluate(study, pdf=tmp_path / "r.pdf", xlsx=tmp_path / "r.xlsx")
    review, drawn = result["review"], set(read_study(study, SETTINGS).recipe.review.cases)
    scores = {row[0]: float(row[3]) for row in rows_of(tmp_path / "pile.csv")[1:] if row[3]}
    stratum = {id: np.searchsorted(review["edges"], score, "right") for id, score in scores.items()}
    known = (drawn & set(scores)) - {settled}
    weight = np.bincount(list(stratum.values())) / np.bincount([stratum[id] for id in known])
    ill = [id for id in known if truth[id]]
    found = sum(weight[stratum[id]] for id in ill if scores[id] >= 0.5) / sum(weight[stratum[id]] for id in ill)
    assert result["models"][0]["metrics"]["sensitivity"]["value"] == pytest.approx(found)
    assert result["choices"]["scores"][0]["prespecified"] == "the manual"
    assert [review["cases"][key] for key in ("drawn", "disputed", "adjudicated", "cannot_tell")] == [150, 3, 3, 1]
    assert review["agreement"]["metrics"]["agreement"]["value"] == pytest.approx(147 / 150)
    text = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "a review for nodule by Chen and Lin" in text and "with the seed 1" in text and "Kappa is Cohen" in text
    assert not any(id in text or f'"{id}"' in json.dumps(result) for id in drawn)


def test_the_report_claims_no_blindness_once_the_call_was_shown(study, settled, tmp_path, pdf_pages):
    def report(name):
        result = api.evaluate(study, reviewers_saw_ai="no", pdf=tmp_path / name)
        return " ".join(pdf_pages(tmp_path / name)), json.dumps(result)

    text, result = report("blind.pdf")
    assert "None of this is the score" in text and "at hand" not in text and "reviewers_shown_score" not in result
    assert "Share drawn" not in text and "Reviewed to a verdict" in text and "without sight" in text
    api.review(study, show="flag", save=study)
    text, result = report("shown.pdf")
    assert "The review was not blind" in text and "reviewers_shown_score" in result and "without sight" not in text
    assert not any(claim in text for claim in ("None of this is the score", "without the score", "not the score"))


def test_the_report_says_who_answered_few_cases_and_who_had_the_scores_at_hand(study, settled, tmp_path, pdf_pages):
    api.review(study, reviewer="Wang", save=study)
    journal.record(study, read_study(study, SETTINGS).recipe.review, 2, 0, Answer.NEGATIVE)
    api.evaluate(study, pdf=tmp_path / "r.pdf")
    text = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "by Chen, Lin and Wang (1 of 150 cases)" in text and "Answers by Wang were given in MedEval" in text


def test_the_reviewers_agree_as_much_when_they_are_chosen_as_raters(study, settled):
    result = api.evaluate(study, rater=["nodule: Chen", "nodule: Lin"])
    (chosen,) = result["rater_agreement"]
    assert chosen["cases"]["disagreeing"] == 3
    assert chosen["metrics"]["kappa"] == pytest.approx(result["review"]["agreement"]["metrics"]["kappa"])


def test_open_disagreements_make_page_one_provisional(study, truth, tmp_path, pdf_pages):
    chen, lin = (filled(tmp_path / "first" / f"s - {name}.xlsx", truth) for name in ("Chen", "Lin"))
    lin[1][1] = "?"
    api.review(study, answers=[write_rows(tmp_path / "a.csv", chen), write_rows(tmp_path / "b.csv", lin)], save=study)
    api.evaluate(study, pdf=tmp_path / "r.pdf")
    assert "These results are provisional" in pdf_pages(tmp_path / "r.pdf")[0]


def test_a_study_without_answers_says_so(study, medeval):
    status, _, error = medeval("evaluate", study)
    assert status == 2 and "There is no result yet: 150 cases" in error


def test_further_cases_go_into_workbooks_of_their_own(study, settled, tmp_path):
    result = api.review(study, add=40, reviewer="Wang", save=study, workbooks=tmp_path / "third")
    assert result["review"]["rounds"] == [150, 40] and result["next"] == "review"
    sizes = {path.name: len(rows_of(path)) - 1 for path in (tmp_path / "third").iterdir()}
    assert sizes == {
        "s - Chen - round 2 - 40 left.xlsx": 40,
        "s - Lin - round 2 - 40 left.xlsx": 40,
        "s - Wang - round 2.xlsx": 190,
    }


def test_enlarging_expects_what_was_found_so_far(study, settled):
    found, expected = api.evaluate(study)["models"][0]["metrics"], api.review(study, add=40)["plan"]["expected"]
    assert abs(found["sensitivity"]["value"] - 0.85) > 0.03  # the guess
    assert expected["sensitivity"]["value"] == pytest.approx(found["sensitivity"]["value"], abs=0.005)


def test_a_reviewer_is_removed_with_their_answers_and_the_report_says_so(study, settled, medeval):
    assert "Earlier answers by Lin were taken out" in " ".join(
        medeval("review", study, "--remove-reviewer", "lin", "--save", study)[1].split()
    )
    review = api.evaluate(study)["review"]
    assert (review["removed"], review["cases"]["disputed"], review["cases"]["read_once"]) == (["Lin"], 0, 150)
    assert [medeval("review", study, "--remove-reviewer", name)[0] for name in ("Chen", "Wang")] == [2, 2]


def test_new_data_get_the_threshold_but_neither_answers_nor_strata(study, settled, truth, tmp_path, medeval):
    head, *rows = rows_of(tmp_path / "pile.csv")
    status, _, error = medeval("evaluate", study, "--data", tmp_path / "pile.csv")
    assert status == 2 and "nodule" in error and "medeval sample" in error
    later = [[*head, "CT"], *([f"N{row[0]}", *row[1:], int(truth[row[0]])] for row in rows)]
    new = {"data": write_rows(tmp_path / "later.csv", later), "rename": "nodule=CT", "save": tmp_path / "n.medeval"}
    result = api.evaluate(study, pdf=tmp_path / "n.pdf", **new)
    plain = api.evaluate(tmp_path / "later.csv", truth="CT", score="score", threshold=0.5)
    assert result["models"][0]["metrics"] == plain["models"][0]["metrics"] and "review" not in result
    assert api.evaluate(tmp_path / "n.medeval")["models"] == result["models"]


def test_new_data_that_may_be_a_sample_qualify_a_change_until_the_design_says_otherwise(study, settled, tmp_path):
    rows = [["accession", "score", "CT"], *([f"N{at}", (0.2, 0.9, 0.8)[at % 3], at % 2] for at in range(600))]
    new = {"data": write_rows(tmp_path / "later.csv", rows), "rename": "nodule=CT"}
    for answer, expected in (({}, True), ({"verified": "all"}, False)):
        verdict = api.evaluate(study, **new, **answer)["models"][0]["change"]["verdicts"]["specificity"]
        assert verdict["outcome"] == "below" and ("earlier_was_sampled" in verdict["provisos"]) == expected


def test_a_saved_review_takes_goals_and_checks_but_no_other_threshold(study, settled):
    first = api.evaluate(
        study, goal="specificity=0.5", group="site", calibration=True, save=(later := study.with_stem("b"))
    )
    assert first["choices"]["groups"][0]["column"] == "site" and "calibration" in first["models"][0]
    second = api.evaluate(later, goal="ppv=0.2", prevalence=0.3)
    assert [each["metric"] for each in second["models"][0]["goals"]] == ["specificity", "ppv"]
    assert second["choices"]["groups"] == first["choices"]["groups"]
    for choices, code in (
        ({"goal": "ppv=0.2", "threshold": 0.4}, "study_with_options"),
        ({"period": "month"}, "option_needed"),
    ):
        with pytest.raises(api.InputError) as refusal:
            api.evaluate(study, **choices)
        assert refusal.value.code == code


def test_the_draw_does_not_follow_a_table_that_was_made_with_the_same_seed(tmp_path):
    lots = np.random.default_rng(1).random(2_000)
    write_rows(tmp_path / "t.csv", [["id", "score"], *([at, at % 100] for at in range(2_000))])
    api.sample(tmp_path / "t.csv", score="score", id="id", size=200, prevalence=0.1, save=tmp_path / "s.medeval")
    drawn = list(map(int, read_study(tmp_path / "s.medeval", SETTINGS).recipe.review.cases))
    assert lots[drawn].mean() == pytest.approx(0.5, abs=0.08)  # four standard errors of a uniform mean


def test_the_journal_counts_until_a_save_holds_it(study, tmp_path):
    review = read_study(study, SETTINGS).recipe.review
    for case in range(150):
        journal.record(study, review, 0, case, Answer.NEGATIVE if case % 3 else Answer.POSITIVE)
    assert api.evaluate(study)["review"]["cases"]["positive"] == 50
    api.review(study, save=tmp_path / "copy.medeval")
    assert journal.journal_path(study).exists()
    api.review(study, save=study)
    assert not journal.journal_path(study).exists() and api.review(study)["review"]["cases"]["positive"] == 50


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"size": 601}, "sample_size_impossible"),
        ({"size": 0}, "sample_size_impossible"),
        ({"size": None}, "option_needed"),
        ({"margin": 0.1}, "options_conflict"),
        ({"size": None, "margin": 0.01}, "sample_margin_unreachable"),
        ({"size": None, "draw": [10, 10]}, "allocation_impossible"),
        ({"prevalence": 15}, "prevalence_out_of_range"),
        ({"sensitivity": 1}, "guessed_sensitivity_out_of_range"),
        ({"threshold": 50}, "sample_threshold_outside"),
        ({"seed": -1}, "sample_seed_impossible"),
        ({"id": "site"}, "review_id_repeats"),
        ({"id": "score"}, "review_shows_score"),
        ({"reviewer": ["Lin", "lin"]}, "reviewers_unclear"),
        ({"workbooks": "out"}, "option_needed"),
    ],
)
def test_what_cannot_be_drawn_is_refused(truth, tmp_path, choices, code):
    with pytest.raises(api.InputError) as refusal:
        api.sample(tmp_path / "pile.csv", **{"score": "score", "size": 50, "prevalence": 0.1} | choices)
    assert refusal.value.code == code


def test_guesses_that_do_not_fit_the_threshold_and_telling_columns_are_warned_of(truth, tmp_path):
    result = api.sample(tmp_path / "pile.csv", score="score", size=200, prevalence=0.5, threshold=0.5, show="flag")
    assert [each["code"] for each in result["notices"]] == ["plan_doubtful", "score_guessable"]
