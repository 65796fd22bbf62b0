"""Invented models of several classes, for simulations and tests."""

from dataclasses import dataclass

import numpy as np

from medeval_gui.results.classes import Calls


@dataclass(frozen=True)
class Setting:
    classes: int
    is_rare: bool
    """The last class is 25 times rarer than the first."""
    patients: int
    rows: int
    """Of a patient, on average. They share half their noise, and 70% of them the patient's class."""
    skill: float
    failing: float = 0.0
    """The share of patients of whom a model sees nothing."""


def drawn(rng, setting, strengths=(1,), alike=0.7):
    """Return the calls on one sample of a model for each share of the skill. They share `alike` of their noise."""
    count, patients = setting.classes, setting.patients
    shares = np.geomspace(1, 0.04 if setting.is_rare else 1, count)
    shares /= shares.sum()
    patient = np.repeat(np.arange(patients), 1 + rng.poisson(setting.rows - 1, patients))
    own, other = rng.choice(count, patients, p=shares)[patient], rng.choice(count, len(patient), p=shares)
    truth = np.where(rng.random(len(patient)) < 0.7, own, other).astype(np.int8)
    apart = np.abs(np.arange(count)[:, None] - truth)

    def noise():
        return (rng.normal(size=(count, patients))[:, patient] + rng.normal(size=apart.shape)) / np.sqrt(2)

    shared, found = noise(), []
    for strength in strengths:
        sees = (rng.random(patients) >= setting.failing)[patient]
        signal = strength * setting.skill * ((apart == 0) + 0.3 * (apart == 1)) * sees + 0.3 * np.log(shares)[:, None]
        odds = np.exp(signal + np.sqrt(alike) * shared + np.sqrt(1 - alike) * noise())
        call = odds.argmax(axis=0).astype(np.int8)
        found.append(Calls(truth, call, count, patient if setting.rows > 1 else None, list(odds / odds.sum(axis=0))))
    return found
