"""Expected counts come from plain loops over the rows, and intervals from the same measure of a 2 × 2 table."""

import csv
import json

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.study.examples import PRODUCTS

STUDY = {"truth": "TB_culture", "score": "product_A"}
ZONES = ("rule_out", "grey", "rule_in")


@pytest.fixture(scope="module")
def rows():
    with PRODUCTS.open(encoding="utf-8-sig") as file:
        return [
            (row["TB_culture"] == "positive", float(row["product_A"]))
            for row in csv.DictReader(file)
            if row["product_A"]
        ]


def zones(table=PRODUCTS, **choices):
    return api.evaluate(table, **STUDY | choices)["models"][0]["zones"]


def codes(**choices):
    return {each["code"] for each in api.evaluate(PRODUCTS, **STUDY | choices)["notices"]}


def refusal(**choices):
    with pytest.raises(api.InputError) as refused:
        zones(**choices)
    return refused.value.code


@pytest.mark.parametrize(
    ("rule", "out", "into", "is_out", "is_in"),
    [
        ("ge", 0.1, 0.404, lambda x: x < 0.1, lambda x: x >= 0.404),
        ("gt", 0.005, 0.404, lambda x: x <= 0.005, lambda x: x > 0.404),
        ("le", 0.404, 0.005, lambda x: x > 0.404, lambda x: x <= 0.005),
        ("lt", 0.404, 0.005, lambda x: x >= 0.404, lambda x: x < 0.005),
    ],
)
def test_each_zone_is_a_test_that_calls_just_that_zone_positive(rows, rule, out, into, is_out, is_in):
    found, diseased = zones(rule=rule, rule_out=out, rule_in=into), sum(ill for ill, _ in rows)
    for name, is_inside in zip(ZONES, (is_out, lambda x: not (is_out(x) or is_in(x)), is_in), strict=True):
        inside = [ill for ill, score in rows if is_inside(score)]
        tp, fp = sum(inside), len(inside) - sum(inside)
        metrics = api.counts(tp=tp, fp=fp, fn=diseased - tp, tn=len(rows) - diseased - fp)["models"][0]["metrics"]
        assert (found[name]["diseased"], found[name]["healthy"]) == (tp, fp)
        assert (found[name]["risk"], found[name]["likelihood_ratio"]) == (metrics["ppv"], metrics["lr_positive"])
        assert found[name]["share"]["value"] == pytest.approx(len(inside) / len(rows))


def test_at_a_prevalence_the_zones_follow_bayes(rows):
    found, diseased = zones(rule_out=0.1, rule_in=0.8, prevalence=0.02), sum(ill for ill, _ in rows)
    for zone in found.values():
        ill, well = 0.02 * zone["diseased"] / diseased, 0.98 * zone["healthy"] / (len(rows) - diseased)
        share, risk = zone["at_prevalence"]["share"], zone["at_prevalence"]["risk"]
        assert (share["value"], risk["value"]) == pytest.approx((ill + well, ill / (ill + well)))
        assert share["lower"] < share["value"] < share["upper"]


def test_a_required_value_finds_each_threshold_as_it_finds_the_main_one():
    found = zones(rule_out="sensitivity=0.95", rule_in="specificity=0.98")
    for name, rule in (("rule_out", "sensitivity=0.95"), ("rule_in", "specificity=0.98")):
        alone = api.evaluate(PRODUCTS, **STUDY, choose=rule)["models"][0]
        assert (found[name]["threshold"], found[name]["at_target"]) == (alone["threshold"], alone["at_target"])
        assert found[name]["exploratory"]


def test_only_declared_zones_go_without_the_notice():
    assert "zones_exploratory" in codes(rule_out=0.1, rule_in=0.8)
    assert "zones_exploratory" in codes(rule_out=0.1, rule_in="specificity=0.98", prespecified="protocol")
    declared = codes(rule_out=0.1, rule_in=0.8, prespecified="protocol")
    assert "zones_exploratory" not in declared and "threshold_from_data" in declared
    assert "target_beyond_sample" in codes(rule_out="sensitivity=0.999", rule_in=0.8)
    assert "zone_outside_scores" in codes(rule_out=45, rule_in=80)


def test_found_thresholds_that_would_cross_meet_and_leave_an_empty_zone():
    loose = {"rule_out": "sensitivity=0.5", "rule_in": "specificity=0.5"}
    grey = zones(**loose)["grey"]
    assert (grey["diseased"], grey["healthy"], grey["risk"]["note"]) == (0, 0, "empty_zone")
    assert "zones_meet" in codes(**loose)


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"rule_out": 0.8, "rule_in": 0.1}, "zones_cross"),
        ({"rule_out": 0.1}, "option_needed"),
        ({"rule_out": "ppv=0.9", "rule_in": 0.8}, "unknown_choice"),
        ({"rule_out": "sensitivity=95", "rule_in": 0.8}, "aim_impossible"),
        ({"rule_out": [0.1, 0.2], "rule_in": 0.8}, "option_count"),
        ({"rule_out": 0.1, "rule_in": 0.8, "agreement": True}, "zones_need_a_reference"),
        ({"rule_out": 0.1, "rule_in": 0.8, "score": "radiologist"}, "zones_need_a_score"),
        ({"rule_out": "sensitivity=0.9", "rule_in": "specificity=0.9", "prespecified": "protocol"}, "option_needed"),
    ],
)
def test_what_gives_no_zones_is_refused(choices, code):
    assert refusal(**choices) == code


@pytest.mark.parametrize("out", [[0.1, 0.2], [0.1, "", 0.2]])
def test_a_list_of_thresholds_may_pass_over_a_reader(out):
    scores = ["product_A", "radiologist", "product_B"]
    models = api.evaluate(PRODUCTS, truth="TB_culture", score=scores, rule_out=out, rule_in=0.8)["models"]
    assert ["zones" in each and each["zones"]["rule_out"]["threshold"] for each in models] == [0.1, False, 0.2]


def test_copies_of_a_patients_row_add_no_certainty(rows, write):
    once = [f"P{at},{int(ill)},{score}" for at, (ill, score) in enumerate(rows)]
    choices = {"truth": "y", "score": "s", "rule_out": 0.1, "rule_in": 0.8, "patient": "id"}
    plain, copied = (zones(write("id,y,s\n" + "\n".join(once * times)), **choices) for times in (1, 4))
    for name in ZONES:
        for key in ("share", "risk", "likelihood_ratio"):
            widths = [each[name][key]["upper"] - each[name][key]["lower"] for each in (plain, copied)]
            assert np.isclose(*widths, rtol=0.1) and copied[name][key]["method"].endswith("_clustered")


def test_zones_are_saved_and_go_to_new_data_as_fixed_beforehand(tmp_path, write, rows):
    then, now = (
        write("TB_culture,product_A\n" + "\n".join(f"{int(ill)},{x}" for ill, x in rows[at::2]), f"{at}.csv")
        for at in (0, 1)
    )
    first = zones(then, rule_out="sensitivity=0.9", rule_in="specificity=0.97", save=tmp_path / "a.medeval")
    assert api.evaluate(tmp_path / "a.medeval")["models"][0]["zones"] == first
    carried = api.evaluate(tmp_path / "a.medeval", data=now)["models"][0]["zones"]
    for name in ("rule_out", "rule_in"):
        assert carried[name]["threshold_text"] == first[name]["threshold_text"] and not carried[name]["exploratory"]


def test_the_words_say_what_is_saved_and_who_is_ruled_out(medeval, rows, tmp_path):
    words = ("evaluate", PRODUCTS, "--truth", "TB_culture", "--score", "product_A", "--rule-out", 0.1, "--rule-in", 0.8)
    _, text, _ = medeval(*words, "--json", tmp_path / "a.json")
    out = [ill for ill, score in rows if score < 0.1]
    assert f"save the work on {len(out):,} of the {len(rows):,} cases: {len(out) / len(rows):.0%}" in text
    assert f"diseased, {sum(out)} would be ruled out" in text
    assert json.loads((tmp_path / "a.json").read_bytes())["models"][0]["zones"]["rule_out"]["diseased"] == sum(out)
    _, text, _ = medeval(*words, "--case-control")
    assert "save the work" not in text and "need your own prevalence" in text
