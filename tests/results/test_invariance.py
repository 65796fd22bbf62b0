"""Changes that should not matter leave the verdicts of seeded random studies as they were."""

from dataclasses import replace

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.analyses.catalogue import finished
from medeval_gui.export.result_json import result_document
from medeval_gui.present.words.threshold import threshold_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.threshold import Origin
from medeval_gui.study.evaluation import evaluate, typed_threshold
from medeval_gui.study.overview import Overview
from tests.cohorts import overview_from
from tests.random_studies import MEASURES, random_study

pytestmark = pytest.mark.parametrize("seed", range(16))
OPPOSITE = {"above": "below", "below": "above"}


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr("medeval_gui.stats.bootstrap.RESAMPLES", 300)


def verdicts(result, *, resampled=True):
    """Every verdict and matrix by what it is about. Each pair of models stands in the order of their names."""
    found = {}
    for model in result["models"]:
        found[model["name"]] = model["counts"], model["exploratory"], [goal["verdict"] for goal in model["goals"]]
        found[model["name"], "groups"] = {name: test["differs"] for name, test in model["group_tests"]["site"].items()}
    for pair in result["comparisons"]:
        names = pair["first"], pair["second"]
        for name in MEASURES:
            each, outcome = pair[name], pair[name]["verdict"]["outcome"]
            found[*sorted(names), name, "caveat"] = each["caveat"]
            if resampled or not is_within_noise(each, result["choices"]):
                found[*sorted(names), name] = outcome if names[0] < names[1] else OPPOSITE.get(outcome, outcome)
                found[*names, name, "margin"] = each["margin_verdict"]["outcome"]
    return found


def is_within_noise(difference, choices):
    """Whether other resamples could move a limit past 0 or the margin, or the adjusted p past the level."""
    if not difference["method"].startswith("bootstrap") or difference["lower"] is None:
        return False
    limits, alpha = np.array([difference["lower"], difference["upper"]]), 1 - choices["level"]
    distance = min(abs(limits - bound).min() for bound in (0, -choices["non_inferiority"]))
    return distance < 0.08 * np.ptp(limits) or alpha / 3 < difference["p_adjusted"] < 3 * alpha


def assert_alike(before, after):
    shared = before.keys() & after.keys()
    assert len(shared) > len(before) / 2 and {key: after[key] for key in shared} == {key: before[key] for key in shared}


def test_the_order_of_rows(seed, tmp_path):
    study = random_study(seed)
    order = np.random.default_rng(seed).permutation(len(study.columns["y"]))
    shuffled = {name: np.asarray(cells)[order] for name, cells in study.columns.items()}
    results = (api.evaluate(study.write(tmp_path / "t.csv", **each), **study.options) for each in ({}, shuffled))
    assert_alike(*(verdicts(each, resampled=False) for each in results))


def test_the_order_of_models(seed, tmp_path):
    study = random_study(seed)
    turned = {name: study.options[name][::-1] for name in ("score", "threshold") if name in study.options}
    path = study.write(tmp_path / "t.csv")
    assert_alike(*(verdicts(api.evaluate(path, **study.options | each)) for each in ({}, turned)))


def test_a_call_in_digits_or_in_words(seed, tmp_path):
    study = random_study(seed)
    calls = (study.columns["b"] > np.median(study.columns["b"]) - 1e-9 * (seed % 2)) * 1
    results = []
    for cells, positive in ((calls, 1), (np.where(calls, "positive", "negative"), "positive")):
        typed = study.options.get("threshold")
        options = study.options | ({"threshold": [typed[0], positive, *typed[2:]]} if typed else {})
        results.append(verdicts(api.evaluate(study.write(tmp_path / "t.csv", b=cells), **options)))
    assert results[0] == results[1]


@pytest.mark.parametrize(("rescale", "rule"), [(lambda x: np.exp(3 * x) - 40, "ge"), (lambda x: 7 - 100 * x, "le")])
def test_a_monotone_rescaling(seed, tmp_path, rescale, rule):
    study = random_study(seed)
    options = study.options | {"rule": [rule] + ["ge"] * (len(study.options["score"]) - 1)}
    if typed := options.get("threshold"):
        options["threshold"] = [float(rescale(typed[0])), *typed[1:]]
    before = api.evaluate(study.write(tmp_path / "t.csv"), **study.options)
    after = api.evaluate(study.write(tmp_path / "t.csv", a=rescale(study.columns["a"])), **options)
    assert verdicts(after) == verdicts(before)


def test_retyping_a_printed_threshold(seed, tmp_path):
    """As the window does it, where the threshold that it replaces is known."""
    study = random_study(seed)
    options = {
        name: str(value) for name, value in study.options.items() if name in ("truth", "patient", "non_inferiority")
    }
    options |= {"score": study.options["score"], "goal": study.options["goal"], "group": ["site"]}
    rule = study.options.get("choose", "closest")
    (before,) = overview_from(study.write(tmp_path / "t.csv"), **options, choose=rule).findings
    retyped = tuple(
        replace(model, threshold=typed_threshold(threshold_text(result), result.scored, None, in_place_of=model))
        for model, result in zip(before.finding.models, before.models, strict=True)
    )
    question = before.question.with_finding(0, replace(before.finding, models=retyped))
    after = finished(evaluate(before.prepared, before.study.asking(question)))
    documents = [result_document(Overview((each,)), Wording()) for each in (before, after)]
    assert verdicts(documents[1]) == verdicts(documents[0])
    assert all(each.threshold.origin is Origin.FOUND or each.is_call for each in after.models)
    assert list(map(threshold_text, after.models)) == list(map(threshold_text, before.models))
