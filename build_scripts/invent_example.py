"""Write the invented examples, but for the fifteen patients. No row comes from a patient."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

EXAMPLES = Path(__file__).parents[1] / "resources" / "examples"
SITES, SEXES = ["North", "Central", "South"], ["F", "M"]


def write(name: str, columns: Mapping[str, Iterable[object]]) -> None:
    with (
        (EXAMPLES / (name if "/" in name else f"invented_{name}"))
        .with_suffix(".csv")
        .open("w", encoding="utf-8", newline="") as file
    ):
        csv.writer(file, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])


def probabilities(evidence: NDArray[np.float64]) -> list[str]:
    return [f"{each:.3f}" for each in 1 / (1 + np.exp(-evidence))]


def chest_xray(name: str, seed: int, first_id: int, signal: float, cases: int = 1200) -> None:
    random = np.random.default_rng(seed)
    age = random.normal(58, 17, cases).clip(20, 95).round()
    diseased = random.random(cases) < 0.04 + age / 600
    score = probabilities(np.where(diseased, random.normal(signal, 1.9, cases), random.normal(-2.4, 1.5, cases)))
    no_result, no_truth = random.random(cases) < 0.008, random.random(cases) < 0.004
    site, sex = zip(*((random.choice(SITES), random.choice(SEXES)) for _ in range(cases)), strict=True)
    ids = [f"X{first_id + row:04}" for row in range(cases)]
    truth = np.where(no_truth, "", np.where(diseased, "yes", "no"))
    columns: dict[str, Iterable[object]] = {"case_id": ids, "site": site, "sex": sex, "age": age.astype(int)}
    write(name, columns | {"pneumonia_on_CT": truth, "AI_score": np.where(no_result, "", score)})


def products(cases: int = 800) -> None:
    random = np.random.default_rng(21)
    diseased, picture = random.random(cases) < 0.2, random.normal(size=cases)

    def evidence(signal: float) -> NDArray[np.float64]:
        return signal * diseased + picture + random.normal(-2.2, 1.1, cases)

    columns: dict[str, Iterable[object]] = {
        "case_id": [f"T{row + 1:04}" for row in range(cases)],
        "exam_date": np.sort(np.datetime64("2025-01-01") + random.integers(365, size=cases)),
        "site": random.choice(SITES, cases),
        "sex": random.choice(SEXES, cases),
        "age": random.integers(18, 90, cases),
        "TB_culture": np.where(diseased, "positive", "negative"),
        "product_A": probabilities(evidence(3.2)),
        "product_B": probabilities(evidence(2.4)),
        "radiologist": np.where(evidence(2.8) > -0.7, "positive", "negative"),
    }
    write("products", columns)


def findings(cases: int = 800) -> None:
    random = np.random.default_rng(22)
    columns: dict[str, Iterable[object]] = {"case_id": [f"F{row + 1:04}" for row in range(cases)]}
    columns["sex"] = random.choice(SEXES, cases)
    kinds = {"Effusion": (0.2, 3.4), "Nodule": (0.1, 1.7), "Pneumothorax": (0.06, 3.0), "Cardiomegaly": (0.15, 2.6)}
    for name, (prevalence, signal) in kinds.items():
        diseased = random.random(cases) < prevalence
        columns[name] = diseased.astype(int)
        columns[f"prob_{name}"] = probabilities(signal * diseased + random.normal(-2.6, 1.4, cases))
    write("findings", columns)


def raw_exports(exams: int = 150) -> None:
    """Write three months of a radiology system's export, and of a vendor's log with a row for each finding."""
    random = np.random.default_rng(24)
    (EXAMPLES / "invented_raw_exports").mkdir(exist_ok=True)
    for month in ("2025-01", "2025-02", "2025-03"):
        accession = np.array([f"A{month[2:].replace('-', '')}{row + 1:03}" for row in range(exams)])
        day = np.sort(np.datetime64(f"{month}-01") + random.integers(28, size=exams))
        diseased = random.random(exams) < 0.2
        first, second = (np.where(diseased != (random.random(exams) < 0.05), "yes", "no") for _ in range(2))
        readings = {"reader_A": first, "reader_B": second}
        readings["adjudicator"] = np.where(first == second, "", np.where(diseased, "yes", "no"))
        columns: dict[str, Iterable[object]] = {"accession": accession, "exam_date": day}
        columns |= {"birth_date": day - random.integers(20 * 365, 90 * 365, exams), "sex": random.choice(SEXES, exams)}
        write(f"invented_raw_exports/pneumothorax_readings_{month}", columns | readings)
        sent = np.concatenate([np.arange(exams), np.flatnonzero(random.random(exams) < 0.04)])
        rows, finding = np.repeat(sent, 2), np.tile(["Pneumothorax", "Effusion"], len(sent))
        hour = np.where(np.arange(len(rows)) < 2 * exams, "09:10", "16:45")
        signal = 3.0 * (diseased[rows] & (finding == "Pneumothorax"))
        log: dict[str, Iterable[object]] = {"accession": accession[rows], "finding": finding}
        log["score"] = probabilities(signal + random.normal(-2.4, 1.4, len(rows)))
        log["sent_at"] = [f"{date} {time}" for date, time in zip(day[rows], hour, strict=True)]
        write(f"invented_raw_exports/vendor_log_{month}", log)


def unverified(cases: int = 3000) -> None:
    """Write scores with each case's report, from which a reader can tell the truth that the table lacks."""
    random = np.random.default_rng(25)
    diseased, side = random.random(cases) < 0.08, random.choice(["left", "right"], cases)
    present = [
        "Small {} apical pneumothorax.",
        "Moderate {} pneumothorax.",
        "Large {} pneumothorax with lung collapse.",
    ]
    absent = ["No pneumothorax.", "The lungs are fully expanded.", "Skin fold on the {}, no pneumothorax."]
    finding = np.where(diseased, random.choice(present, cases), random.choice(absent, cases, p=[0.6, 0.35, 0.05]))
    finding = np.where(random.random(cases) < 0.01, "Motion blur. The {} apex cannot be judged.", finding)
    other = random.choice(["Normal heart size.", "Mild cardiomegaly.", "Small effusion.", "Basal atelectasis."], cases)
    columns: dict[str, Iterable[object]] = {"accession": [f"U{row + 1:04}" for row in range(cases)]}
    columns |= {"sex": random.choice(SEXES, cases), "age": random.integers(18, 90, cases)}
    columns["report"] = [f"{text.format(where)} {more}" for text, where, more in zip(finding, side, other, strict=True)]
    write("unverified", columns | {"AI_score": probabilities(3.6 * diseased + random.normal(-2.3, 1.4, cases))})


def monitoring(cases_a_month: int = 850) -> None:
    """Write 18 months of a model's log. From 10 March 2025 on, the portable scanner's pictures get higher scores."""
    random = np.random.default_rng(26)
    starts = np.arange("2024-01", "2025-08", dtype="datetime64[M]").astype("datetime64[D]")
    month = np.repeat(np.arange(18), random.normal(cases_a_month, 40, 18).astype(int))
    cases = len(month)
    day = np.sort(starts[month] + random.integers(np.diff(starts).astype(int)[month]))
    ward = random.choice(["ER", "Clinic", "Ward", "ICU"], cases, p=[0.35, 0.3, 0.25, 0.1])
    at_the_bed = random.random(cases) < np.select([ward == "ICU", ward == "Ward", ward == "ER"], [0.9, 0.5, 0.25])
    scanner = np.where(at_the_bed, "Portable", random.choice(["Room 1", "Room 2"], cases))
    diseased = random.random(cases) < np.select([ward == "ICU", ward == "Clinic"], [0.25, 0.06], 0.13)
    updated = at_the_bed & (day >= np.datetime64("2025-03-10"))
    evidence = 4.2 * diseased + random.normal(-2.4, 1.4, cases) + random.normal(0, 0.05, 18)[month] + 2.2 * updated
    has_truth = (random.random(cases) < 0.3) & (month < 17)
    columns: dict[str, Iterable[object]] = {"accession": [f"M{row + 1:05}" for row in range(cases)], "exam_date": day}
    columns |= {"scanner": scanner, "ward": ward}
    columns["AI_score"] = np.where(random.random(cases) < 0.012, "", probabilities(evidence))
    write("chest_xray_log", columns | {"pneumonia": np.where(has_truth, np.where(diseased, "yes", "no"), "")})


def reader_study(readers: int = 8, cases: int = 160) -> None:
    """Write each read of four residents and four attendings. With the model they lean on it, the residents more."""
    random = np.random.default_rng(27)
    diseased, is_resident = random.random(cases) < 0.45, np.arange(readers)[:, None] < readers // 2
    look = random.normal(0, 0.7, cases)
    model = 2.0 * diseased - 1.0 + 0.7 * look + random.normal(0, 1.05, cases)
    skill = np.where(is_resident, 1.4, 1.8) + random.normal(0, 0.12, (readers, 1))
    seen = skill * (diseased - 0.5) + look + random.normal(0, 0.55, (readers, cases))
    trust = np.where(is_resident, 0.4, 0.3) + random.normal(0, 0.07, (readers, 1))
    evidence = np.array([seen, (1 - trust) * seen + trust * model]) + random.normal(0, 0.4, (2, readers, cases))
    ratings = np.digitize(evidence + random.normal(0, 0.15, (readers, 1)), [-1.0, -0.1, 0.6, 1.3]) + 1
    pace = random.normal(3.6, 0.2, (readers, 1)) + random.normal(
        np.reshape([0, -0.12], (2, 1, 1)), 0.05, (2, readers, 1)
    )
    seconds = np.exp(pace + random.normal(0, 0.2, cases) + random.normal(0, 0.35, ratings.shape)).round().astype(int)
    arm, reader, case = np.indices(ratings.shape).reshape(3, -1)
    columns: dict[str, Iterable[object]] = {"reader": [f"Doctor {'ABCDEFGH'[each]}" for each in reader]}
    columns["experience"] = np.where(is_resident[reader, 0], "resident", "attending")
    columns |= {"arm": np.array(["without AI", "with AI"])[arm], "case": [f"R{each + 1:03}" for each in case]}
    columns |= {"truth": np.where(diseased[case], "present", "absent"), "rating": ratings.ravel()}
    write("reader_study", columns | {"seconds": seconds.ravel(), "AI_probability": probabilities(1.6 * model[case])})


def retinopathy(patients: int = 600) -> None:
    """Write both eyes' grades, with a model's probability of each and an older model's calls."""
    random, grades = np.random.default_rng(28), np.array(["none", "mild", "moderate", "severe", "proliferative"])
    patient, shares = np.repeat(np.arange(patients), 2), np.array([0.52, 0.16, 0.2, 0.07, 0.05])
    other_eye = random.choice([-1, 0, 1], len(patient), p=[0.07, 0.86, 0.07])
    grade = (random.choice(5, patients, p=shares)[patient] + other_eye).clip(0, 4)
    is_handheld = (random.random(patients) < 0.35)[patient]
    seen = grade + random.normal(0, 0.3, patients)[patient] + random.normal(0, np.where(is_handheld, 0.55, 0.32))
    odds = shares[:, None] * np.exp(-((np.arange(5)[:, None] - seen) ** 2) / 0.56)
    columns: dict[str, Iterable[object]] = {"patient_id": [f"E{each + 1:03}" for each in patient]}
    columns |= {"eye": ["right", "left"] * patients, "camera": np.where(is_handheld, "handheld", "tabletop")}
    columns["reference_grade"] = grades[grade]
    columns |= {
        f"prob_{name}": [f"{each:.4f}" for each in own] for name, own in zip(grades, odds / odds.sum(0), strict=True)
    }
    older = np.rint(0.9 * seen + random.normal(0, 0.45, len(patient))).clip(0, 4).astype(int)
    write("retinopathy", columns | {"old_model": grades[older]})


if __name__ == "__main__":
    chest_xray("chest_xray", 20, 1, 1.3)
    chest_xray("chest_xray_next_year", 23, 2001, 0.2)
    products()
    findings()
    raw_exports()
    unverified()
    monitoring()
    reader_study()
    retinopathy()
