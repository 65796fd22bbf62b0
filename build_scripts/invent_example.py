"""Write the invented chest X-ray example. No row comes from a patient."""

import csv
from pathlib import Path

import numpy as np

CASES = 1200
TARGET = Path(__file__).parents[1] / "resources" / "examples" / "invented_chest_xray.csv"


def main() -> None:
    random = np.random.default_rng(20)
    age = random.normal(58, 17, CASES).clip(20, 95).round()
    diseased = random.random(CASES) < 0.04 + age / 600
    evidence = np.where(diseased, random.normal(1.3, 1.9, CASES), random.normal(-2.4, 1.5, CASES))
    score = 1 / (1 + np.exp(-evidence))
    no_result, no_truth = random.random(CASES) < 0.008, random.random(CASES) < 0.004
    with TARGET.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["case_id", "site", "sex", "age", "pneumonia_on_CT", "AI_score"])
        for row in range(CASES):
            writer.writerow(
                [
                    f"X{row + 1:04}",
                    random.choice(["North", "Central", "South"]),
                    random.choice(["F", "M"]),
                    int(age[row]),
                    "" if no_truth[row] else "yes" if diseased[row] else "no",
                    "" if no_result[row] else f"{score[row]:.3f}",
                ]
            )


if __name__ == "__main__":
    main()
