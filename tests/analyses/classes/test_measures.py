"""Estimates come from scikit-learn, standard errors from a jackknife over it, and the rest from the named sources."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import config_context, metrics

from medeval_gui import api
from medeval_gui.analyses.classes.differences import paired
from medeval_gui.results.classes import Calls, class_measures
from tests.analyses.classes.studies import GRADES, OF_CALLS, OF_OUTPUTS, OUTPUTS, codes, invented
from tests.benchmarks.class_models import Setting, drawn

PLACES = {grade: place for place, grade in enumerate(GRADES)}


def of_calls(table, column="call"):
    truth, call = table["truth"].map(PLACES), table[column].map(PLACES)
    return {
        "accuracy": metrics.accuracy_score(truth, call),
        "within_one": np.mean(abs(call - truth) <= 1),
        "over_grading": np.mean(call > truth),
        "under_grading": np.mean(call < truth),
        "macro_sensitivity": metrics.balanced_accuracy_score(truth, call),
        "macro_f1": metrics.f1_score(truth, call, average="macro"),
        "kappa": metrics.cohen_kappa_score(truth, call),
        "linear_kappa": metrics.cohen_kappa_score(truth, call, weights="linear"),
        "quadratic_kappa": metrics.cohen_kappa_score(truth, call, weights="quadratic"),
    }


def of_outputs(table):
    """By Mann and Whitney's U, which is quick enough for a jackknife."""
    truth, outputs = table["truth"].map(PLACES).to_numpy(), table[list(OUTPUTS.values())].to_numpy()

    def area(one, others):
        return np.mean(np.sign(outputs[truth == one, one, None] - outputs[others, one]) + 1) / 2

    by_pairs = [area(one, truth == other) for one in range(4) for other in range(4) if one != other]
    return {"macro_auc": np.mean([area(one, truth != one) for one in range(4)]), "hand_till_auc": np.mean(by_pairs)}


def jackknife(table, units, measured):
    with config_context(skip_parameter_validation=True):
        left = pd.DataFrame([measured(table[units != unit]) for unit in units.unique()])
    return (left.std(ddof=0) * np.sqrt(len(left) - 1)).to_dict()


def values(measures, part="value"):
    return {key: each[part] for key, each in measures.items()}


def test_estimates_are_scikit_learns(analysed):
    table = invented()
    found, outputs = analysed(table, **OF_OUTPUTS), table[list(OUTPUTS.values())]
    assert found["matrix"] == metrics.confusion_matrix(table["truth"], table["call"], labels=GRADES).tolist()
    assert values(found["metrics"]) == pytest.approx(of_calls(table) | of_outputs(table))
    scaled = outputs.div(outputs.sum(axis=1), axis=0)
    by_pairs = metrics.roc_auc_score(table["truth"].map(PLACES), scaled, multi_class="ovo")
    assert found["metrics"]["hand_till_auc"]["value"] == pytest.approx(by_pairs, abs=1e-4)
    ppv, sensitivity, f1, _ = metrics.precision_recall_fscore_support(table["truth"], table["call"], labels=GRADES)
    for at, grade in enumerate(GRADES):
        own = values(found["per_class"][grade]["metrics"])
        area = metrics.roc_auc_score(table["truth"] == grade, table[OUTPUTS[grade]])
        assert [own[key] for key in ("ppv", "sensitivity", "f1", "auc")] == pytest.approx(
            [ppv[at], sensitivity[at], f1[at], area]
        )
    assert found["models"][0]["largest_class_share"] == table["truth"].value_counts().max() / len(table)


@pytest.mark.parametrize(
    "written",
    [lambda each: each.round(6), lambda each: 0.5 + each * 1e-12, lambda each: each.round(1) - 1e-7],
    ids=["six decimals", "last bits", "tied and negative"],
)
def test_many_cases_are_ranked_exactly(written):
    (calls,) = drawn(np.random.default_rng(1), Setting(3, True, 120_000, 1, 1.5))
    calls = replace(calls, probabilities=list(map(written, calls.probabilities)))
    found = class_measures(calls, 0.95, ordered=False).per_class
    expected = [metrics.roc_auc_score(calls.truth == at, each) for at, each in enumerate(calls.probabilities)]
    assert [own.measures["auc"].value for own in found] == pytest.approx(expected, abs=1e-12)


def test_tied_probabilities_count_as_half(analysed):
    table = invented().round(1)
    found = values(analysed(table, **OF_OUTPUTS)["metrics"])
    assert {key: found[key] for key in ("macro_auc", "hand_till_auc")} == pytest.approx(of_outputs(table))


@pytest.mark.parametrize("rows", [1, 4])
def test_standard_errors_are_near_the_jackknifes(analysed, rows):
    table = invented(120, rows)
    found = analysed(table, **OF_OUTPUTS, patient="patient_id" if rows > 1 else None)
    units = table["patient_id"] if rows > 1 else table.index.to_series()
    expected = jackknife(table, units, lambda kept: of_calls(kept) | of_outputs(kept))
    assert values(found["metrics"], "se") == pytest.approx(expected, rel=0.06)


def test_without_patients_a_share_has_wilsons_interval(analysed):
    found = analysed(invented(), **OF_CALLS, level=0.9)
    counts = found["per_class"]["mild"]["counts"]
    for estimate, right, cases in (
        (found["metrics"]["accuracy"], int(np.trace(found["matrix"])), 400),
        (found["per_class"]["mild"]["metrics"]["sensitivity"], counts["tp"], counts["tp"] + counts["fn"]),
    ):
        wilson = stats.binomtest(right, cases).proportion_ci(0.9, "wilson")
        assert (estimate["lower"], estimate["upper"]) == pytest.approx(wilson, abs=1e-6)


def test_copies_of_a_patients_row_add_no_certainty(analysed):
    table = invented(200).assign(patient_id=range(200))
    once, copied = analysed(table, **OF_OUTPUTS), analysed(pd.concat([table] * 5), **OF_OUTPUTS, patient="patient_id")
    for part in ("lower", "upper"):
        assert values(copied["metrics"], part) == pytest.approx(values(once["metrics"], part), abs=0.004)


def test_a_small_class_without_an_error_still_widens_the_mean(analysed):
    truth = ["a"] * 500 + ["b"] * 500 + ["c"] * 3
    found = analysed(pd.DataFrame({"truth": truth, "call": ["b", *truth[1:]]}), truth="truth", call="call")
    # Wilson's lower limit of 3 in 3 is 0.44, which alone takes the mean of three classes to 0.81.
    assert found["metrics"]["macro_sensitivity"]["lower"] == pytest.approx(0.81, abs=0.01)
    assert 'too small to trust: "c" (3' in found["answer"] and found["per_class"]["c"]["small"]


def test_one_error_does_not_make_few_patients_sure(analysed):
    table = pd.DataFrame({"truth": np.repeat([*"abc"], 300), "patient": np.arange(900) // 20})
    for call in (table["truth"], ["b", *table["truth"][1:]]):
        found = analysed(table.assign(call=call), truth="truth", call="call", patient="patient")
        # Wilson's lower limit for 15 of 15 patients is 0.80.
        assert found["per_class"]["a"]["metrics"]["sensitivity"]["lower"] == pytest.approx(0.8, abs=0.03)


def test_a_class_has_the_same_intervals_as_the_decision_for_it(analysed):
    found = analysed(invented(40, 2), **OF_OUTPUTS, patient="patient_id")
    decision, own = found["models"][0]["decisions"][-1], found["per_class"]["severe"]
    assert decision["metrics"] == {key: each for key, each in own["metrics"].items() if key != "f1"}
    assert decision["small"] == own["small"]


def test_a_lead_in_kappa_that_one_patient_could_undo_is_no_verdict(analysed):
    truth = np.arange(720) // 8 % 5
    rival = np.where(np.arange(720) % 13 == 0, np.abs(truth - 1), truth)  # one grade off, in 8% of the cases
    table = pd.DataFrame({"truth": truth, "call": truth, "rival": rival, "patient": np.arange(720) // 8})
    (pair,) = analysed(table, truth="truth", call=["call", "rival"], patient="patient")["comparisons"]
    table.loc[:7, "call"] = 4
    assert (
        metrics.cohen_kappa_score(truth, table["call"], weights="quadratic")
        < pair["metrics"]["quadratic_kappa"]["values"][1]
    )
    assert pair["metrics"]["quadratic_kappa"]["verdict"]["outcome"] != "above"


def test_four_patients_give_no_interval(analysed):
    found = analysed(invented(4, 60), **OF_OUTPUTS, patient="patient_id")
    assert set(values(found["metrics"], "lower").values()) == {None} and "classes_few_patients" in codes(found)


def test_only_grades_have_weighted_kappas_and_numbers_are_grades(analysed):
    table = invented()
    assert set(analysed(table, truth="truth", call="call")["metrics"]) == {
        "accuracy",
        "macro_sensitivity",
        "macro_f1",
        "kappa",
    }
    numbered = table[["truth", "call"]].map(PLACES.get)
    found = analysed(numbered, truth="truth", call="call")
    assert values(found["metrics"]) == pytest.approx(of_calls(table)) and "order_assumed" in codes(found)
    assert not analysed(numbered, truth="truth", call="call", unordered=True)["ordered"]


@pytest.mark.parametrize("rows", [1, 4])
def test_differences_are_paired(analysed, rows):
    table = invented(120, rows)
    choices = OF_CALLS | {"call": ["call", "rival"], "patient": "patient_id" if rows > 1 else None}
    (pair,) = analysed(table, **choices)["comparisons"]

    def gaps(kept):
        return (pd.Series(of_calls(kept)) - pd.Series(of_calls(kept, "rival"))).to_dict()

    units = table["patient_id"] if rows > 1 else table.index.to_series()
    assert values(pair["metrics"]) == pytest.approx(gaps(table))
    assert values(pair["metrics"], "se") == pytest.approx(jackknife(table, units, gaps), rel=0.07)
    for each in (*pair["metrics"].values(), *pair["sensitivity"].values()):
        if each["verdict"] and each["verdict"]["outcome"] == "above":
            assert each["lower"] > 0 and (each["p_adjusted"] or each["p"]) < 0.05


def test_the_better_model_is_named_whichever_comes_first(analysed):
    table = invented()
    assert '"call" has a higher quadratic' in analysed(table, **OF_CALLS | {"call": ["call", "rival"]})["answer"]
    assert '"rival" has a lower quadratic' in analysed(table, **OF_CALLS | {"call": ["rival", "call"]})["answer"]


@pytest.mark.parametrize(("gains", "is_shown"), [(0, False), (5, False), (6, True)])
def test_accuracy_differs_no_sooner_than_by_mcnemars_exact_test(gains, is_shown):
    # Five discordant cases of five give p = 0.0625, and six of six 0.031.
    truth = np.arange(100, dtype=np.int8) % 4
    calls = Calls(truth, truth, 4), Calls(truth, (truth + (np.arange(100) < gains)) % 4, 4)
    accuracy = paired(calls, [class_measures(each, 0.95, ordered=False) for each in calls], 0.95)["accuracy"]
    assert accuracy.estimate.upper > accuracy.estimate.value == pytest.approx(gains / 100)
    assert accuracy.verdict.is_shown == is_shown


def test_models_are_compared_on_the_cases_that_both_have(analysed):
    table = invented()
    table.loc[:49, "rival"] = None
    found = analysed(table, **OF_CALLS | {"call": ["call", "rival"]})
    (pair,) = found["comparisons"]
    assert [each["cases"] for each in found["models"]] == [400, 350] and pair["cases"] == 350
    assert pair["metrics"]["kappa"]["values"][0] == pytest.approx(of_calls(table[50:])["kappa"])
    assert "among the cases for which every model chose a class" in found["answer"]


def test_a_subgroup_is_the_study_of_its_rows_and_has_no_mean_without_a_class(analysed):
    table = invented(rows=2)
    table.loc[table["truth"] == "severe", "site"] = "north"
    choices = OF_OUTPUTS | {"patient": "patient_id"}
    groups = analysed(table, **choices, group="site")["models"][0]["subgroups"]["site"]
    assert groups["north"]["metrics"] == analysed(table, **choices, where="site=north")["metrics"]
    assert groups["south"]["metrics"]["macro_sensitivity"]["value"] is None
    assert groups["south"]["metrics"]["kappa"]["value"] == pytest.approx(
        metrics.cohen_kappa_score(*table[table["site"] == "south"][["truth", "call"]].T.to_numpy())
    )


@pytest.mark.parametrize("diseased", [["moderate", "severe"], ["mild", "severe"]])
@pytest.mark.parametrize("patient", [None, "patient_id"])
def test_a_decision_is_a_study_of_accuracy_on_the_summed_probability(tmp_path, analysed, diseased, patient):
    table, saved = invented(rows=2), tmp_path / "decision.medeval"
    table.loc[:9, "truth"] = "ungradable"
    found = analysed(
        table, **OF_OUTPUTS, patient=patient, left_out="ungradable", decision=diseased, save_decision=saved
    )
    decision, kept = found["models"][0]["decisions"][0], table[10:]
    area = metrics.roc_auc_score(kept["truth"].isin(diseased), kept[[OUTPUTS[each] for each in diseased]].sum(axis=1))
    assert decision["classes"] == diseased and decision["metrics"]["auc"]["value"] == pytest.approx(area, abs=1e-5)
    evaluated = api.evaluate(saved)
    assert evaluated["rows"]["used"] == len(kept)
    for part, tolerance in (("value", 1e-12), ("lower", 0.002), ("upper", 0.002)):
        own = decision["metrics"]["auc"][part]
        assert evaluated["models"][0]["metrics"]["auc"][part] == pytest.approx(own, abs=tolerance)


@pytest.mark.parametrize("diseased", [["moderate", "severe"], ["mild", "severe"], ["none"]])
def test_a_decision_on_calls_has_their_counts(tmp_path, analysed, diseased):
    table, saved = invented(), tmp_path / "decision.medeval"
    found = analysed(table, **OF_CALLS, decision=diseased, save_decision=saved)
    tn, fp, fn, tp = metrics.confusion_matrix(table["truth"].isin(diseased), table["call"].isin(diseased)).ravel()
    expected = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    assert found["models"][0]["decisions"][0]["counts"] == api.evaluate(saved)["models"][0]["counts"] == expected


@pytest.mark.parametrize("rows", [1, 3])
def test_the_mean_auc_of_findings_allows_for_their_sharing_cases(csv, rows):
    table = invented(150, rows)
    table[GRADES] = np.transpose([table["truth"] == grade for grade in GRADES]).astype(int)
    table["twin"], table["p_twin"] = table["none"], table["p_none"]
    choices = {"threshold": 0.5, "patient": "patient_id" if rows > 1 else None}

    def mean(findings):
        (found,) = api.evaluate(csv(table), finding=[f"{each}=p_{each}" for each in findings], **choices)["mean_auc"]
        return found

    def areas(kept, findings):
        return {"mean": np.mean([metrics.roc_auc_score(kept[each], kept[f"p_{each}"]) for each in findings])}

    units = table["patient_id"] if rows > 1 else table.index.to_series()
    for findings in (GRADES, ["none", "twin"]):
        found = mean(findings)
        assert found["lower"] < found["value"] == pytest.approx(areas(table, findings)["mean"])
        assert found["se"] == pytest.approx(
            jackknife(table, units, lambda kept, own=findings: areas(kept, own))["mean"], rel=0.06
        )


def test_models_without_a_common_name_have_no_mean_auc_and_the_summary_says_why(csv, medeval):
    table = invented().assign(a=lambda own: own["truth"] == "none", b=lambda own: own["truth"] == "mild")
    pairs = ("a=p_none", "a=p_severe", "b=p_mild", "b=p_moderate")
    _, printed, _ = medeval(
        "evaluate", csv(table), *(f"--finding={each}" for each in pairs), "--threshold=0.5", "--lang=en"
    )
    assert "give each model the same name" in printed and "The mean AUC of" not in printed
