"""The paragraph for the ethics board says what was asked, and the numbers that the plan has."""

import re

import pytest

from medeval_gui import __version__

PLANS = {
    "--sensitivity 0.91 --margin 0.04 --ci exact": ("within 0.04", "exact two-sided 95%", "Clopper"),
    "--auc 0.91 --margin 0.04 --level 0.9": ("AUC", "two-sided 90%", "logit", "DeLong", "Hanley"),
    "--specificity 0.91 --goal 0.82 --power 0.9": ("at least 0.82", "power of 90%", "Wilson", "binomial", "0.025"),
    "--sensitivity 0.91 --comparator 0.8 --disagreement 0.15": (
        "superior",
        "15% of the diseased",
        "McNemar",
        "exactly",
    ),
    "--specificity 0.91 --comparator 0.9 --non-inferiority 0.06": ("−0.06", "17.2% of the healthy", "unrelated"),
    "--sensitivity 0.91 --comparator 0.8 --rows-per-patient 3": ("bootstrap", "design effect of 2,", "approximated"),
    "--auc 0.91 --comparator 0.85 --score-correlation 0.4 --level 0.99": ("correlation of 0.4", "DeLong", "0.005"),
    "--auc 0.91 --comparator 0.9 --non-inferiority 0.06 --rows-per-patient 2": ("non-inferior", "Obuchowski"),
}


def planned(medeval, words, *more):
    return medeval("plan", "--prevalence", 0.15, *words.split(), *more)[1]


@pytest.mark.parametrize("words", PLANS)
def test_it_has_the_plan(medeval, words):
    result = planned(medeval, words, "--json")
    size, paragraph = result["interval_in_use"], result["paragraph"]
    counted = f"{size['negatives']:,} healthy" if "specificity" in words else f"{size['positives']:,} diseased"
    numbers = f"about {size['total']:,} cases in all ({size['positives']:,} diseased and {size['negatives']:,} healthy)"
    for part in (*PLANS[words], "0.91", "prevalence of 15%", numbers, f"there are {counted}", f"MedEval {__version__}"):
        assert part in paragraph
    assert (f"{size['patients']:,} patients" in paragraph) == ("--rows" in words)
    assert ("McNemar" in paragraph) == ("McNemar" in PLANS[words])
    assert ("unrelated" in paragraph) == ("--comparator" in words and not re.search("--disag|--score", words))
    assert planned(medeval, words).endswith(f"\n{paragraph}\n")


@pytest.mark.parametrize("words", PLANS)
def test_the_chinese_has_the_same_numbers(medeval, words):
    english, chinese = (planned(medeval, words, "--json", "--lang", each)["paragraph"] for each in ("en", "zh-TW"))
    assert set(re.findall(r"\d[\d.,]*\d|\d", english)) == set(re.findall(r"\d[\d.,]*\d|\d", chinese))
    assert "盛行率" in chinese and not re.search(r"\b(the|of|is)\b", chinese)
