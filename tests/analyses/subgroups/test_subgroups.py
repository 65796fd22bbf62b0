import csv

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.oneway import anova_generic

from medeval_gui import api
from medeval_gui.stats import homogeneity
from medeval_gui.study.examples import CHEST_XRAY

XRAY = {"truth": "pneumonia_on_CT", "score": "AI_score", "threshold": 0.4}


def groups(path, group, **choices):
    model = api.evaluate(path, truth="y", score="s", threshold=0.5, group=group, **choices)["models"][0]
    return next(iter(model["groups"].values())), next(iter(model["group_tests"].values()))


def test_a_subgroup_is_the_study_filtered_to_it():
    model = api.evaluate(CHEST_XRAY, **XRAY, group=["site", "age=40,60"])["models"][0]
    for column, label, where in (("site", "North", "site=North"), ("age", "40 – <60", ["age>=40", "age<60"])):
        filtered = api.evaluate(CHEST_XRAY, **XRAY, where=where)["models"][0]
        assert model["groups"][column][label]["metrics"] == filtered["metrics"]
    assert list(model["groups"]["age"]) == ["<40", "40 – <60", "≥60"]


def test_the_tests_are_pearsons_and_welchs():
    model = api.evaluate(CHEST_XRAY, **XRAY, group="site")["models"][0]
    found, tests = model["groups"]["site"].values(), model["group_tests"]["site"]
    table = [[each["counts"]["tn"], each["counts"]["fp"]] for each in found]
    assert tests["specificity"]["p"] == pytest.approx(stats.chi2_contingency(table, correction=False).pvalue)
    auc, se = (np.array([each["metrics"]["auc"][key] for each in found]) for key in ("value", "se"))
    n = np.array([each["counts"]["tp"] + each["counts"]["fn"] for each in found])
    welch = anova_generic(np.log(auc / (1 - auc)), n * (se / auc / (1 - auc)) ** 2, n)
    assert tests["auc"]["p"] == pytest.approx(welch.pvalue)


def test_small_counts_get_the_exact_test():
    two = homogeneity.independent_proportions(np.array([9, 3]), np.array([10, 7]), 1)
    assert two.p == pytest.approx(stats.fisher_exact([[9, 1], [3, 4]]).pvalue)
    three = homogeneity.independent_proportions(np.array([9, 3, 6]), np.array([10, 7, 8]), 1)
    assert three.p == pytest.approx(0.1273517787, abs=0.01)  # R's fisher.test


def test_copies_of_a_row_do_not_make_groups_differ(write):
    with CHEST_XRAY.open() as file:
        rows = [
            ",".join(row[key] for key in ("case_id", "site", "pneumonia_on_CT", "AI_score")) + "\n"
            for row in csv.DictReader(file)
        ]
    once, thrice = (groups(write("id,g,y,s\n" + "".join(rows * n)), "g", patient="id")[1] for n in (1, 3))
    assert [test["p"] for test in thrice.values()] == pytest.approx([test["p"] for test in once.values()])


def test_missing_values_words_among_numbers_and_empty_classes(write):
    ages = [*range(20, 40), "", "NA", "unknown", ">89", "７０"]
    path = write("age,y,s\n" + "".join(f"{age},{int(n % 2 and n < 20)},0.{n % 9}\n" for n, age in enumerate(ages)))
    found, _ = groups(path, "age=30,89")
    sizes = {label: sum(each["counts"].values()) for label, each in found.items()}
    assert sizes == {"<30": 10, "30 – <89": 11, "≥89": 1, "unknown": 1, "": 2}
    assert found[""]["small"] and found[""]["metrics"]["sensitivity"]["note"] == "no_diseased"
    assert list(groups(path, "age")[0])[:2] == ["<25", "25 – <30"]  # the quartiles, rounded to fives


@pytest.mark.parametrize(
    ("column", "code"),
    [
        ("case_id", "group_many_values"),
        ("pneumonia_on_CT", "group_is_truth"),
        ("site=3", "bands_need_numbers"),
        ("age=", "group_many_values"),
    ],
)
def test_columns_that_form_no_subgroups(column, code):
    with pytest.raises(api.InputError) as refusal:
        api.evaluate(CHEST_XRAY, **XRAY, group=column)
    assert refusal.value.code == code and column.partition("=")[0] in str(refusal.value)
