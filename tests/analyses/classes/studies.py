"""Invented tables of grades."""

import numpy as np
import pandas as pd

from tests.benchmarks.class_models import Setting, drawn

GRADES = ["none", "mild", "moderate", "severe"]
OUTPUTS = {grade: f"p_{grade}" for grade in GRADES}
OF_CALLS = {"truth": "truth", "call": "call", "order": GRADES}
OF_OUTPUTS = {"truth": "truth", "probability": OUTPUTS, "order": GRADES}


def invented(patients=400, rows=1, skill=1.8, seed=1, rival=0.6):
    """A model's call and probabilities, and the call of a rival with that share of its skill."""
    rng, names = np.random.default_rng(seed), np.array(GRADES)
    first, second = drawn(rng, Setting(4, False, patients, rows, skill), (1, rival))
    table = pd.DataFrame({"truth": names[first.truth], "call": names[first.call], "rival": names[second.call]})
    table[list(OUTPUTS.values())] = np.round(np.transpose(first.probabilities), 6)
    table["site"] = rng.choice(["north", "south"], len(table))
    if rows > 1:
        table["patient_id"] = [f"P{seed}-{each:04}" for each in first.patient]
    return table


def codes(found):
    return {each["code"] for each in found["notices"]}


def notice(found, code):
    return next(each for each in found["notices"] if each["code"] == code)
