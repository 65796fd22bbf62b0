"""Invented scores, and a plain table of them for the window: three rows for each id."""

import numpy as np


def invented(rows):
    random = np.random.default_rng(1)
    truth = random.random(rows) < 0.3
    return truth, (1 / (1 + np.exp(-random.normal(2 * truth - 1, 1.2)))).round(9)


def write_cohort(path, rows):
    truth, score = invented(rows)
    lines = (f"{at // 3:08},{int(ill)},{x:.9f}\n" for at, (ill, x) in enumerate(zip(truth, score, strict=True)))
    with path.open("w") as file:
        file.write("id,truth,score\n")
        file.writelines(lines)
    return path
