"""What a reader study claims, and when it holds back. Expected numbers are plain numpy on the invented ratings."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from medeval_gui import api
from medeval_gui.stats.holm import holm
from medeval_gui.study.examples import READER_STUDY
from tests.reader_studies import analysed, codes, invented, long_rows, written

RATINGS, DISEASED = invented(8, 80, gain=0.9)
MODEL = (1 / (1 + np.exp(-np.random.default_rng(5).normal(2.0 * DISEASED - 1, 1.1)))).round(3)


def areas(ratings):
    return np.array([roc_auc_score(DISEASED[~np.isnan(own)], own[~np.isnan(own)]) for own in ratings])


def outcome(found, key="auc", pair=0):
    verdict = found["comparisons"][pair][key]["verdict"]
    return verdict["reason"] or verdict["outcome"]


def test_the_json_keeps_the_arms_order_and_the_answer_subtracts_the_unaided(tmp_path):
    found = analysed(tmp_path, long_rows(RATINGS, DISEASED), non_inferiority=0.05)
    own, gain = found["comparisons"][0], (areas(RATINGS[1]) - areas(RATINGS[0])).mean()
    assert (own["first"], own["second"], outcome(found)) == ("unaided", "aided", "below")
    assert own["auc"]["value"] == pytest.approx(-gain) and own["auc"]["lower"] < -gain < own["auc"]["upper"] < 0
    assert own["auc"]["non_inferiority"]["arm"] == "aided" and own["auc"]["non_inferiority"]["shown"]
    assert found["answer"].startswith('The AUC was higher for "aided" than for "unaided"')
    named = analysed(tmp_path, long_rows(RATINGS, DISEASED), comparator="UNAIDED")
    assert named["comparisons"][0]["auc"]["value"] == pytest.approx(gain) and outcome(named) == "above"


def test_fixed_readers_are_worded_so(tmp_path):
    general, fixed = (analysed(tmp_path, long_rows(RATINGS, DISEASED), fixed_readers=each) for each in (False, True))
    assert "readers in general" in general["answer"] and "these 8 readers only" in fixed["answer"]
    assert fixed["comparisons"][0]["auc"]["df"] is None and "fixed_readers" in codes(fixed)


@pytest.mark.parametrize(("readers", "code"), [(1, "one_reader"), (2, "few_readers"), (4, "few_readers"), (5, None)])
def test_few_readers_are_warned_of(tmp_path, readers, code):
    found = analysed(tmp_path, long_rows(RATINGS[:, :readers], DISEASED))
    assert {"one_reader", "few_readers"} & set(codes(found)) == ({code} if code else set())
    assert ("in general" in found["answer"]) == (readers > 1)


def test_copies_of_a_case_count_as_one_patient(tmp_path):
    twice = long_rows(np.repeat(RATINGS, 2, axis=2), np.repeat(DISEASED, 2), patient=np.arange(320) // 2)
    once, clustered = analysed(tmp_path, long_rows(RATINGS, DISEASED)), analysed(tmp_path, twice, patient="patient")
    for key in ("auc", "sensitivity", "specificity"):
        assert clustered["comparisons"][0][key]["se"] == pytest.approx(once["comparisons"][0][key]["se"])


def test_skipping_the_difficult_cases_in_one_arm_wins_nothing(tmp_path):
    ratings = invented(8, 80, gain=0)[0]
    ratings[1] = np.where(np.random.default_rng(0).random(ratings[0].shape) < 0.1, ratings[1], ratings[0])
    is_wrong = (ratings[0] >= 3) != DISEASED
    ratings[1][is_wrong & (np.arange(160) % 3 > 0)] = np.nan
    found = analysed(tmp_path, long_rows(ratings, DISEASED))
    assert found["comparisons"][0]["auc"]["p"] < 0.001 and outcome(found) == "missing_reads"
    assert "reads_missing" in codes(found) and "No verdict is given" in found["answer"]


def test_a_reader_who_dropped_out_is_not_in_the_difference(tmp_path):
    ratings = RATINGS.copy()
    ratings[1, 0] = np.nan
    found, without = (analysed(tmp_path, long_rows(own, DISEASED)) for own in (ratings, RATINGS[:, 1:]))
    own, wanted = (each["comparisons"][0]["auc"] for each in (found, without))
    assert [own["value"], own["p"], *own["means"]] == pytest.approx([wanted["value"], wanted["p"], *wanted["means"]])
    assert "readers_left_out" in codes(found)
    assert found["arms"][0]["metrics"]["auc"]["value"] == pytest.approx(areas(RATINGS[0]).mean())


def test_a_split_plot_has_no_missing_reads(tmp_path):
    ratings = np.where(np.arange(8)[:, None] % 2 == np.arange(160) % 2, RATINGS, np.nan)
    found = analysed(tmp_path, long_rows(ratings, DISEASED))
    assert (found["design"]["sets_of_cases"], found["design"]["missing_reads"], outcome(found)) == (2, 0, "below")
    assert found["comparisons"][0]["auc"]["value"] == pytest.approx((areas(ratings[0]) - areas(ratings[1])).mean())


def test_arms_with_other_readers_or_other_cases_are_qualified(tmp_path):
    of_readers, of_cases = RATINGS.copy(), RATINGS.copy()
    of_readers[0, :4] = of_readers[1, 4:] = of_cases[0, :, ::2] = of_cases[1, :, 1::2] = np.nan
    assert "arms_differ_in_readers" in codes(analysed(tmp_path, long_rows(of_readers, DISEASED)))
    assert "arms_differ_in_cases" in codes(analysed(tmp_path, long_rows(of_cases, DISEASED)))


def test_three_arms_are_compared_pair_by_pair_and_adjusted(tmp_path):
    ratings = np.concatenate([RATINGS, invented(8, 80, seed=1)[0][:1]])
    rows = long_rows(ratings, DISEASED, ("CT", "MRI", "PET"))
    found, pair = analysed(tmp_path, rows), analysed(tmp_path, rows, where=["arm=CT", "arm=PET"])
    own = [each["auc"] for each in found["comparisons"]]
    assert [(each["first"], each["second"]) for each in found["comparisons"]] == [
        ("CT", "MRI"),
        ("CT", "PET"),
        ("MRI", "PET"),
    ]
    assert [each["p_adjusted"] for each in own] == holm([each["p"] for each in own])
    assert own[1]["p"] == pytest.approx(pair["comparisons"][0]["auc"]["p"])
    assert [each["second"] for each in analysed(tmp_path, rows, comparator="CT")["comparisons"]] == ["CT", "CT"]


def test_arms_that_hardly_differ_do_not_show_non_inferiority_on_few_cases(tmp_path):
    ratings = invented(6, 20)[0]
    ratings[1] = ratings[0]
    ratings[:, 0, 0] = 2, 4
    own = analysed(tmp_path, long_rows(ratings, DISEASED[60:100]), non_inferiority=0.05)["comparisons"][0][
        "sensitivity"
    ]
    assert own["upper"] < 0.05 and own["non_inferiority"]["verdict"]["reason"] == "too_few_cases"


def test_other_scales_get_no_verdict(tmp_path):
    wider, calls = RATINGS.copy(), RATINGS.copy()
    wider[1], calls[0] = wider[1] * 20, calls[0] >= 3
    found = analysed(tmp_path, long_rows(wider, DISEASED))
    assert (outcome(found), outcome(found, "specificity")) == ("below", "other_scale") and "scales_differ" in codes(
        found
    )
    found = analysed(tmp_path, long_rows(calls, DISEASED))
    assert outcome(found) == "other_scale" and "calls_beside_ratings" in codes(found)


def test_a_copied_reader_is_named(tmp_path):
    found = analysed(tmp_path, long_rows(RATINGS[:, [0, 1, 2, 3, 4, 2]], DISEASED))
    assert '"R3", "R6"' in found["notices"][0]["message"] and found["notices"][0]["code"] == "readers_identical"


def test_a_model_in_a_column_or_among_the_readers(tmp_path):
    in_a_column = analysed(tmp_path, long_rows(RATINGS[:1], DISEASED, AI=MODEL), standalone="AI")
    own = [{"reader": "AI", "arm": "", "case": f"C{k + 1}", "rating": score} for k, score in enumerate(MODEL)]
    rows = [*long_rows(RATINGS[:1], DISEASED), *own]
    assert analysed(tmp_path, rows, standalone="ai")["comparisons"] == in_a_column["comparisons"]
    assert "model_among_readers" in codes(analysed(tmp_path, rows, arm=None))
    model, pair = in_a_column["arms"][0], in_a_column["comparisons"][0]
    assert pair["auc"]["value"] == pytest.approx(roc_auc_score(DISEASED, MODEL) - areas(RATINGS[0]).mean())
    assert model["metrics"]["sensitivity"]["value"] == (MODEL[DISEASED] >= 0.5).mean()
    assert "model_threshold_assumed" in codes(in_a_column)


def test_a_models_score_against_calls_has_no_difference_in_auc(tmp_path):
    rows = long_rows((RATINGS[:1] >= 3).astype(float), DISEASED, AI=MODEL)
    found = analysed(tmp_path, rows, standalone="AI", threshold=None, model_threshold=0.6)
    assert "auc" in found["arms"][0]["metrics"] and "auc" not in found["comparisons"][0]
    assert found["comparisons"][0]["specificity"]["means"][0] == pytest.approx((MODEL[~DISEASED] < 0.6).mean())


def test_what_the_model_did_where_it_was_right_and_wrong(tmp_path):
    follows = np.random.default_rng(1).random(RATINGS[0].shape) < 0.5
    ratings = np.array([RATINGS[0], np.where(follows, np.where(MODEL >= 0.5, 4.0, 2.0), RATINGS[0])])
    rows = [row | {"AI": row["AI"] if row["arm"] == "aided" else ""} for row in long_rows(ratings, DISEASED, AI=MODEL)]
    (found,) = analysed(tmp_path, rows, aid="AI", model_threshold=0.5)["influence"]
    before, after = (ratings >= 3) == DISEASED
    for name, cases in (("model_right", (MODEL >= 0.5) == DISEASED), ("model_wrong", (MODEL >= 0.5) != DISEASED)):
        own, was, now = found[name], before[:, cases], after[:, cases]
        assert (own["reads"], own["better"], own["worse"]) == (was.size, (now > was).sum(), (now < was).sum())
        assert (own["unaided"]["value"], own["aided"]["value"]) == pytest.approx((was.mean(), now.mean()))
    assert found["model_wrong"]["difference"]["verdict"]["outcome"] == "below"
    scores = analysed(tmp_path, long_rows(ratings, DISEASED, AI=MODEL * 100), aid="AI")
    assert "model_call_unknown" in codes(scores) and "model_wrong" not in scores["influence"][0]


def test_groups_have_the_results_of_their_own_readers(tmp_path):
    rows = [row | {"rank": "resident" if row["reader"] < "R4" else "attending"} for row in long_rows(RATINGS, DISEASED)]
    groups, alone = (
        analysed(tmp_path, rows, reader_group="rank")["groups"],
        analysed(tmp_path, rows, where="rank=resident", comparator="unaided"),
    )
    residents, gains = groups["groups"][0], areas(RATINGS[1]) - areas(RATINGS[0])
    assert residents["readers"] == ["R1", "R2", "R3"]
    assert residents["arms"]["aided"]["auc"] == pytest.approx(alone["arms"][1]["metrics"]["auc"])
    assert residents["difference"]["auc"]["se"] == pytest.approx(alone["comparisons"][0]["auc"]["se"])
    assert groups["gaps"][0]["value"] == pytest.approx(gains[:3].mean() - gains[3:].mean())
    by_name = {f"R{j}": "resident" if j < 4 else "attending" for j in range(1, 9)}
    assert analysed(tmp_path, rows, reader_group=by_name)["groups"] == groups


def test_reading_times_as_numbers_or_from_a_stopwatch(tmp_path):
    rows = long_rows(RATINGS, DISEASED)
    seconds = np.random.default_rng(2).integers(30, 200, len(rows)) - 20 * (np.arange(len(rows)) >= len(rows) // 2)

    def timed(write):
        return analysed(tmp_path, [row | {"t": write(own)} for row, own in zip(rows, seconds, strict=True)], time="t")[
            "reading_time"
        ]

    found, (unaided, aided) = timed(str), np.log(seconds).reshape(2, -1).mean(axis=1)
    assert (
        found
        == timed(lambda own: f"{own // 60}:{own % 60:02}")
        == timed(lambda own: f"00:{own // 60:02}:{own % 60:02}")
    )
    assert found["ratios"][0]["value"] == pytest.approx(np.exp(aided - unaided))
    assert found["ratios"][0]["verdict"]["outcome"] == "below"


def test_diseased_cases_alone_give_a_sensitivity(tmp_path):
    found = analysed(tmp_path, long_rows(RATINGS[..., :80], DISEASED[:80]), pdf=tmp_path / "r.pdf")
    assert set(found["arms"][0]["metrics"]) == {"sensitivity"} and "no_healthy" in codes(found)


def test_more_readers_need_fewer_cases(tmp_path):
    path = written(tmp_path / "reads.csv", long_rows(RATINGS, DISEASED))
    choices = {"truth": "truth", "score": "rating", "reader": "reader", "case": "case", "arm": "arm", "plan": 0.04}
    sizes = api.readers(path, **choices, plan_readers=[20, 2, 10])["plan"]["sizes"]
    assert [each["readers"] for each in sizes] == [2, 10, 20]
    assert sizes[0]["cases"] is None and sizes[1]["cases"] > sizes[2]["cases"] >= 2 * sizes[2]["diseased"] - 1
    too_few, enough = api.readers(READER_STUDY, **choices, plan_readers=2)["plan"]["sizes"]
    assert too_few["cases"] is None and enough["readers"] > 2 and enough["cases"] <= 1000


def test_misses_that_were_left_blank_in_one_arm_win_nothing(tmp_path):
    ratings = invented(8, 80, gain=0)[0]
    ratings[1][(ratings[1] < 3) & DISEASED & (np.arange(160) % 4 > 0)] = np.nan
    rows = [row | {"rank": row["reader"] < "R5"} for row in long_rows(ratings, DISEASED)]
    found = analysed(tmp_path, rows, reader_group="rank")
    assert found["comparisons"][0]["sensitivity"]["p"] < 0.05 and outcome(found, "sensitivity") == "missing_reads"
    assert found["notices"][0]["code"] == "missing_not_by_chance"
    assert not any(each["verdict"]["outcome"] in ("above", "below") for each in found["groups"]["gaps"])


def test_reads_that_are_missing_by_chance_only_qualify(tmp_path):
    ratings = np.where(np.random.default_rng(0).random(RATINGS.shape) < 0.1, np.nan, RATINGS)
    verdict = analysed(tmp_path, long_rows(ratings, DISEASED))["comparisons"][0]["auc"]["verdict"]
    assert (verdict["outcome"], verdict["provisos"]) == ("below", ["reads_missing"])


def test_a_model_that_fails_on_its_misses_is_not_non_inferior(tmp_path):
    model = np.where(DISEASED & (MODEL < 0.6), "", MODEL.astype(str))
    found = analysed(tmp_path, long_rows(RATINGS[:1], DISEASED, AI=model), standalone="AI", non_inferiority=0.05)
    assert found["comparisons"][0]["auc"]["non_inferiority"]["verdict"]["reason"] == "missing_reads"


def test_a_narrow_margin_in_auc_allows_for_a_kind_of_case_that_the_sample_lacks(tmp_path):
    ratings, diseased = invented(6, 60, gain=0)
    ratings[1] = np.where(np.random.default_rng(0).random(ratings[0].shape) < 0.05, ratings[1], ratings[0])
    own = analysed(tmp_path, long_rows(ratings, diseased), non_inferiority=0.02)["comparisons"][0]["auc"]
    assert own["upper"] < 0.02 and own["non_inferiority"]["verdict"]["reason"] == "too_few_cases"


def test_the_unaided_arm_can_be_named_and_a_margin_asks_for_it(tmp_path):
    rows = long_rows(RATINGS, DISEASED, ("A", "B"))
    assert analysed(tmp_path, rows, non_inferiority=0.05)["notices"][0]["code"] == "comparator_assumed"
    named = analysed(tmp_path, rows, non_inferiority=0.05, unaided="A")
    assert named["comparisons"][0]["auc"]["non_inferiority"]["arm"] == named["influence"][0]["aided"] == "B"
    assert analysed(tmp_path, long_rows(RATINGS, DISEASED), unaided="aided")["influence"][0]["aided"] == "unaided"


@pytest.mark.parametrize(
    "change", [lambda own: 2 * own, lambda own: own - 1, lambda own: np.where(np.arange(160) % 9, own, 0)]
)
def test_an_arm_with_values_that_the_other_never_has_is_on_another_scale(tmp_path, change):
    found = analysed(tmp_path, long_rows(np.array([RATINGS[0], change(RATINGS[1])]), DISEASED))
    assert "scales_differ" in codes(found) and outcome(found, "sensitivity") in ("open", "other_scale")


def test_a_code_qualifies_and_a_reversed_scale_concludes_nothing(tmp_path):
    ratings = RATINGS.copy()
    ratings[:, 0, 0] = 99
    assert (
        "suspicious_score"
        in analysed(tmp_path, long_rows(ratings, DISEASED))["comparisons"][0]["auc"]["verdict"]["provisos"]
    )
    assert outcome(analysed(tmp_path, long_rows(6 - RATINGS, DISEASED))) == "reversed"


@pytest.mark.parametrize(
    ("write", "code"),
    [
        (lambda own: "" if own > 150 else own, "times_missing"),
        (lambda own: 9999 if own > 190 else own, "time_suspicious"),
        (lambda own: round(own / 60, 2), "time_units_differ"),
    ],
)
def test_times_that_one_arm_wrote_otherwise_get_no_verdict(tmp_path, write, code):
    rows = long_rows(RATINGS, DISEASED)
    seconds = np.random.default_rng(2).integers(30, 200, len(rows)).tolist()
    rows = [row | {"t": write(own) if row["arm"] == "aided" else own} for row, own in zip(rows, seconds, strict=True)]
    found = analysed(tmp_path, rows, time="t")
    assert code in codes(found) and found["reading_time"]["ratios"][0]["verdict"]["outcome"] == "withheld"


def test_the_conclusion_counts_the_readers_on_whom_it_rests(tmp_path):
    ratings = RATINGS.copy()
    ratings[1, 1:] = np.nan
    assert "this one reader only" in analysed(tmp_path, long_rows(ratings, DISEASED))["answer"]


def test_a_misspelt_arm_is_named(tmp_path):
    rows = long_rows(RATINGS, DISEASED)
    found = analysed(tmp_path, [*rows[:-1], rows[-1] | {"arm": "aded"}])
    assert found["notices"][0]["code"] == "name_with_few_reads" and '"aded"' in found["notices"][0]["message"]


def test_many_gaps_are_missing_reads_and_no_split_plot(tmp_path):
    ratings = np.where(np.random.default_rng(0).random(RATINGS.shape) < 0.4, np.nan, RATINGS)
    found = analysed(tmp_path, long_rows(ratings, DISEASED))
    assert "reads_missing" in codes(found) and "arms_differ_in_cases" not in codes(found)
    assert f"Missing reads: {np.isnan(ratings).sum():,} of {ratings.size:,}," in str(found["notices"])


def test_grades_that_are_left_out_as_text_are_named(tmp_path):
    rows = [row | {"rating": row["rating"].replace("4", "4A")} for row in long_rows(RATINGS, DISEASED)]
    found = analysed(tmp_path, rows, text_is_missing=True)
    assert "grades_left_out" in codes(found) and '"4A"' in str(found["notices"])


def test_category_zero_is_no_lowest_grade(tmp_path):
    rows = [row | {"BI-RADS": row["rating"] if at % 25 else "0"} for at, row in enumerate(long_rows(RATINGS, DISEASED))]
    assert "category_zero" in codes(analysed(tmp_path, rows, score="BI-RADS"))
    assert "category_zero" not in codes(analysed(tmp_path, long_rows(RATINGS - 1, DISEASED)))


def test_the_reader_on_another_scale_is_named(tmp_path):
    ratings = RATINGS.copy()
    ratings[:, 2] *= 20
    assert "R3 (unaided) rated from 20 to 100" in str(analysed(tmp_path, long_rows(ratings, DISEASED))["notices"])


def test_aided_readings_that_count_as_readers_are_named(tmp_path):
    rows = long_rows(RATINGS, DISEASED)
    rows = [row | {"reader": f"Dr {row['reader'][1]} with AI"} if row["arm"] == "aided" else row for row in rows]
    assert "arms_taken_for_readers" in codes(analysed(tmp_path, rows, arm=None))


def test_a_rating_that_counts_as_no_result_is_named_with_its_reads(tmp_path):
    rows = [row | ({} if at % 20 else {"rating": "0"}) for at, row in enumerate(long_rows(RATINGS, DISEASED))]
    found = analysed(tmp_path, rows, score_order=list("12345"), text_is_missing=True)
    assert f'Reads rated "0" count as having no result, and so as missing: {len(rows) // 20}.' in str(found["notices"])


def test_an_interval_that_is_narrow_because_readers_agree_by_chance_is_warned_of(tmp_path):
    """Each reader finds ten more of the diseased, or eleven, but each finds others."""
    diseased, ratings = np.arange(120) < 60, np.zeros((2, 5, 120))
    for reader in range(5):
        ratings[:, reader, (np.arange(30) + 12 * reader + 12) % 60] = 1
        ratings[1, reader, 12 * reader : 12 * reader + 10 + reader % 2] = 1
        ratings[:, reader, 60 + 7 * reader : 66 + 7 * reader] = 1
    general, fixed = (
        analysed(tmp_path, long_rows(1 + 4 * ratings, diseased), fixed_readers=each) for each in (False, True)
    )
    own, of_these = (each["comparisons"][0]["sensitivity"] for each in (general, fixed))
    assert own["upper"] - own["lower"] < (of_these["upper"] - of_these["lower"]) / 2
    assert "readers_agree_by_chance" in codes(general) and "readers_agree_by_chance" not in codes(fixed)


def calls_of_two_readers(gains):
    """Return reads of 10 diseased and 10 healthy, of which each reader clears so many more healthy when aided."""
    diseased = np.arange(20) < 10
    calls = np.ones((2, 2, 20))
    calls[:, :, -1] = 0
    calls[1, 0, 10 : 10 + gains[0]] = calls[1, 1, 19 - gains[1] : 19] = 0
    return long_rows(calls, diseased)


def test_the_limits_of_a_difference_are_possible_ones(tmp_path):
    # 0.4 ± 12.7 × 0.3, by Student's t on one degree of freedom.
    found = analysed(tmp_path, calls_of_two_readers((1, 7)), threshold=1)["comparisons"][0]["specificity"]
    assert (found["value"], found["lower"], found["upper"]) == pytest.approx((-0.4, -1, 1))


def test_readers_who_gain_alike_are_not_said_never_to_differ(tmp_path):
    answer = analysed(tmp_path, calls_of_two_readers((2, 2)), threshold=1)["answer"]
    assert "0.30 against 0.10. The difference is the same for every reader" in answer
    assert "1.00 against 1.00. The two never differ in it" in answer


def test_a_mean_of_two_readers_far_apart_has_no_rows_of_zeros_or_nines(tmp_path):
    arm = analysed(tmp_path, calls_of_two_readers((1, 7)), threshold=1)["arms"][1]
    found = arm["metrics"]["specificity"]  # 0.2 and 0.8: ± 15 on the logit scale
    assert (found["value"], found["lower"], found["upper"]) == (pytest.approx(0.5), 0, 1)


def test_a_verdict_that_rests_on_readers_agreeing_by_chance_is_withheld_in_those_words(tmp_path):
    """Each reader gains on 30 or 31 of 100 healthy and loses on 25, each on other cases."""
    calls = np.ones((2, 3, 200))
    for reader, gains in enumerate((30, 31, 30)):
        turned = np.roll(np.arange(100, 200), 33 * reader)
        calls[1, reader, turned[:gains]] = calls[0, reader, turned[gains : gains + 25]] = 0
    found = analysed(tmp_path, long_rows(calls, np.arange(200) < 100), threshold=1)
    assert outcome(found, "specificity") == "too_few_cases" and "happen to agree so closely" in found["answer"]
