"""How often the interval of the findings' mean AUC holds the true value.

.venv/bin/python -m tests.benchmarks.mean_auc_coverage [SAMPLES]
"""

import itertools
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import norm

from medeval_gui import api


def drawn(rng, findings, patients, rows, gap):
    """Prevalences fall from 30% to 3%. A third of each noise is the patient's, and a third the case's."""
    patient = np.repeat(np.arange(patients), 1 + rng.poisson(rows - 1, patients))

    def noise():
        shared = rng.normal(size=patients)[patient] + rng.normal(size=len(patient))
        return (shared + rng.normal(size=(findings, len(patient)))) / np.sqrt(3)

    diseased = noise() < norm.ppf(np.geomspace(0.3, 0.03, findings))[:, None]
    scores = gap * diseased + noise()
    columns = {f"has_{at}": diseased[at] * 1 for at in range(findings)}
    return pd.DataFrame(columns | {f"score_{at}": scores[at] for at in range(findings)} | {"patient": patient})


def main(samples):
    rng, shares = np.random.default_rng(1), []
    for setting in itertools.product((4, 10), (150, 1000), (1, 3), (1.2, 2.4)):
        findings, _, rows, gap = setting
        pairs, held = [f"has_{at}=score_{at}" for at in range(findings)], []
        with tempfile.TemporaryDirectory() as folder:
            for _ in range(samples):
                drawn(rng, *setting).to_csv(path := Path(folder, "t.csv"), index=False, float_format="%.5f")
                found = api.evaluate(path, finding=pairs, threshold=1, patient="patient" if rows > 1 else None)
                (mean,) = found["mean_auc"]
                held.append(mean["lower"] <= norm.cdf(gap / np.sqrt(2)) <= mean["upper"])
        shares.append(100 * np.mean(held))
        print(f"findings, patients, rows, gap {setting}: {shares[-1]:.1f}%", flush=True)
    print(f"mean {np.mean(shares):.1f}%, minimum {min(shares):.1f}%")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
