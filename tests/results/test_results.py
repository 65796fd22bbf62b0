from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from medeval_gui.present.words.measures import all_lines
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.evaluating import evaluate_counts, evaluate_model
from medeval_gui.results.measures import Intervals
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.counts import Counts
from medeval_gui.stats.proportion import ProportionMethod
from medeval_gui.stats.ranking import Rule
from tests.cohorts import score_classes

cell = st.integers(0, 3) | st.integers(0, 10**9)


def codes(result):
    return {notice.code for notice in result.notices}


def model(diseased, healthy, threshold=None, limits=None):
    scored = score_classes("score", Rule.GE, np.array(diseased, float), np.array(healthy, float))
    scored = replace(scored, limits=limits or {})
    return evaluate_model(scored, threshold and Threshold(threshold, Origin.GIVEN), Intervals())


@given(cell, cell, cell, cell, st.sampled_from(ProportionMethod))
def test_any_matrix_gives_bounded_estimates_or_a_reason(tp, fn, fp, tn, method):
    assume(tp + fn + fp + tn)
    result = evaluate_counts(Counts(tp, fn, fp, tn), Intervals(proportions=method))
    for shown in all_lines(result, Wording()):
        found = shown.estimate
        if found.value is None:
            assert "not estimable" in shown.reading
        else:
            assert found.lower <= found.value <= found.upper


def test_each_proportion_is_made_of_the_right_cells():
    found = evaluate_counts(Counts(tp=1, fn=2, fp=4, tn=8), Intervals()).measures
    names = ("sensitivity", "specificity", "ppv", "npv", "accuracy", "prevalence")
    assert [found[name].fraction for name in names] == [(1, 3), (8, 12), (1, 5), (8, 10), (9, 15), (3, 15)]


def test_one_class_keeps_its_own_measure_and_withholds_the_rest():
    found = model([0.2, 0.9], [], 0.5).measures
    assert found["sensitivity"].value == 0.5
    assert {found[name].note for name in ("specificity", "ppv", "npv", "auc", "lr_positive")} == {"no_healthy"}


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((80, 20, 30, 170), set()),
        ((0, 2, 0, 8), {"few_cases", "accuracy_misleading", "like_chance"}),
        ((99, 1, 30, 170), {"few_errors"}),
        ((40, 10, 40, 910), {"accuracy_misleading"}),  # 950 right, as many as calling everyone healthy
        ((40, 10, 39, 911), set()),
        ((0, 0, 30, 170), {"no_diseased"}),
    ],
)
def test_notices_of_a_matrix(counts, expected):
    assert codes(evaluate_counts(Counts(*counts), Intervals())) == expected


def test_walds_interval_is_flagged_where_it_fails():
    assert "wald_unreliable" in codes(evaluate_counts(Counts(50, 0, 20, 80), Intervals(0.95, ProportionMethod.WALD)))


def test_an_inverted_score_is_reported_and_not_flipped():
    result = model([1, 2, 4], [3, 5, 6])
    assert result.measures["auc"].value == pytest.approx(1 / 9)  # only 4 > 3 among nine pairs
    assert {"auc_below_half", "threshold_from_data"} <= codes(result)


def test_notices_of_scores():
    assert "perfect_separation" in codes(model([3, 4], [1, 2]))
    assert "constant_score" in codes(model([1, 1], [1, 1]))
    assert "suspicious_score" in codes(model([0.9, 0.7, 999], [0.1, 0.3]))
    assert "suspicious_score" in codes(model([0.9, 0.7, -1], [0.1, 0.3]))
    assert not {"suspicious_score", "threshold_from_data"} & codes(model([99, 80, 60], [3, 20, 70], 50))
    assert "threshold_outside_scores" in codes(model([99, 80, 60], [3, 20, 70], 0.5))
    assert "threshold_from_data" not in codes(model([1, 1, 0], [0, 0, 1]))
    limits = {0.099: "<0.1"}
    assert "threshold_inside_limit" in codes(model([0.9, 0.099], [0.3], 0.05, limits))
    assert "threshold_inside_limit" not in codes(model([0.9, 0.099], [0.3], 0.1, limits))


def test_a_narrow_interval_gets_the_digits_that_show_its_width():
    lines = all_lines(evaluate_counts(Counts(2310, 446, 4312, 15365), Intervals()), Wording())
    assert lines[3].reading == "0.972 (95% CI 0.969, 0.974)"  # statsmodels' Wilson interval of 15365 / 15811
