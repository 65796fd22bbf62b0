"""Seeded random studies: a table with two or three scores of any kind, and options for it."""

from dataclasses import dataclass

import numpy as np

MEASURES = ("auc", "sensitivity", "specificity")


@dataclass(frozen=True)
class RandomStudy:
    columns: dict
    options: dict

    def write(self, path, **changed):
        """Writes the table, with these columns in place of its own."""
        columns = self.columns | changed
        rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
        path.write_text("\n".join([",".join(columns), *rows]) + "\n")
        return path


def random_study(seed, loss=0.0, first_patient=0):
    """With a `loss`, the same design gives other cases, in which the scores tell that much less."""
    design, random = np.random.default_rng(seed), np.random.default_rng([seed, first_patient])

    def one_of(*choices):
        return choices[design.integers(len(choices))]

    patients, several = one_of(16, 40, 90, 250), one_of(False, False, True)
    patient = np.repeat(np.arange(patients), random.integers(1, 5, patients) if several else 1)
    ill = (patient % 5 < 2) ^ (several & (random.random(len(patient)) < 0.1))
    shared = 0.5 * random.normal(size=patients)[patient] + 0.5 * random.normal(size=len(patient))
    columns = {"patient": [f"p{each + first_patient}" for each in patient], "y": ill * 1, "site": patient % 3 * 1}
    kinds = [one_of("score", "score", "grade"), *(one_of("score", "grade", "call") for _ in range(one_of(1, 1, 2)))]
    for name, kind in zip("abc", kinds, strict=False):
        latent = shared + 0.7 * random.normal(size=len(patient)) + (design.uniform(0.8, 3) - loss) * ill
        edges = {"grade": [-0.4, 0.4, 1.1, 1.9], "call": [1.0]}.get(kind)
        columns[name] = np.searchsorted(edges, latent) if edges else (1 / (1 + np.exp(1 - latent))).round(8)
    options = {
        "truth": "y",
        "score": list("abc"[: len(kinds)]),
        "level": one_of(0.95, 0.95, 0.9, 0.99),
        "group": "site",
    }
    options |= {
        "non_inferiority": one_of(0.05, 0.1, 0.2),
        "patient": "patient",
        "ci": one_of("wilson", "wilson", "exact", "wald"),
    }
    options["goal"] = [
        f"{name}={one_of(0.5, 0.6, 0.7, 0.75, 0.8)}" for name in (one_of(*MEASURES[1:]), one_of("auc", "ppv", "npv"))
    ]
    rule = one_of(None, None, "youden", "sensitivity=0.8", "sensitivity=0.9", "specificity=0.7")
    options |= (
        {"choose": rule} if rule else {"threshold": [{"score": 0.5, "grade": 3, "call": 1}[kind] for kind in kinds]}
    )
    options |= one_of({}, {}, {"prevalence": 0.2}, {"case_control": True})
    return RandomStudy(columns, options)


def random_sampled_study(seed):
    """Such a study in which only a sample has a truth, with all that a real one may lack."""
    study, random = random_study(seed), np.random.default_rng([seed, 7])

    def one_of(*choices):
        return choices[random.integers(len(choices))]

    columns, options, rows = dict(study.columns), dict(study.options), len(study.columns["y"])
    edge = float(np.median(columns["a"]))
    high = columns["a"] >= edge
    chance = np.where(high, one_of(1.0, 1.0, 0.5), one_of(0.5, 0.3, 0.1, 0.1, 0.0))
    drawn = random.random(rows) < chance
    drawn[np.flatnonzero(high)[:3]] = True
    unclear = random.random(rows) < one_of(0, 0, 0.1)
    columns["y"] = np.where(drawn, np.where(unclear, "unclear", columns["y"].astype(str)), "")
    columns["w"] = np.where(
        drawn, (one_of(1, 0.1) * random.uniform(1, one_of(1, 2), rows) / chance.clip(0.01)).astype(str), ""
    )
    columns["day"] = [f"2025-{month:02}-10" for month in random.integers(1, 13, rows)]
    failing = one_of("a", "b", None, None)
    if failing:
        columns[failing] = np.where(random.random(rows) < 0.08, "", columns[failing].astype(str))
    options |= {"positive": "1", "negative": "0", "date": "day", "include": "calibration", "report": "full"}
    options |= one_of({"sampled_by": f"a={edge}"}, {"sampled_by": [f"a={edge}", "site"]}, {"weight": "w"})
    options |= one_of(
        {}, {}, {"rule": "le"}, {"comparator": "b"}, {"partial_auc": "specificity=0.5:1", "roc_band": True}
    )
    options |= one_of({}, {"rule_out": "sensitivity=0.9", "rule_in": "specificity=0.9"}, {"auc_ci": "bootstrap"})
    return RandomStudy(columns, options)
