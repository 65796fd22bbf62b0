"""A small invented hospital export, whose counts come from the exams themselves and not from MedEval.

For each month there is a list of exams (`RIS_11401.csv` or `.xlsx`) with two readers, an adjudicator and Minguo dates,
and a vendor's log (`AI_11401.csv`) with a row for each finding. Some exams were sent twice, some never.
"""

import csv
import datetime
import json
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

FINDINGS = ("Nodule", "Pneumothorax")
TRUTH, SCORE, THRESHOLD = "Consensus", "Pneumothorax", 0.5
RIS_HEAD = ("accession", "chart_no", "birth_date", "exam_date", "sex", "reader_A", "reader_B", "adjudicator")
AI_HEAD = ("accession", "finding", "score", "sent_at")
STEPS = [
    {
        "step": "join",
        "table": "AI_*.csv",
        "on": {"accession": "accession"},
        "steps": [
            {"step": "one_row", "key": ["accession", "finding"], "by": "sent_at", "keep": "last"},
            {"step": "spread", "key": ["accession"], "names": "finding", "values": "score"},
        ],
    },
    {"step": "consensus", "name": TRUTH, "readers": ["reader_A", "reader_B"], "adjudicator": "adjudicator"},
    {"step": "age", "name": "Age", "born": "birth_date", "on": "exam_date"},
]
EVERY_STEP = [
    *STEPS,
    {"step": "merge_rows", "key": ["accession"]},
    {"step": "keep", "column": "exam_date", "from": "2025-01-01", "to": "2025-02-20"},
    {"step": "drop", "column": "sex", "values": ["U"]},
    {"step": "replace", "column": "sex", "values": {"M": "Male", "F": "Female"}},
    {"step": "cut", "name": "Old", "column": "Age", "rule": "ge", "value": 65},
    {"step": "difference", "name": "Lead", "first": "Pneumothorax", "second": "Nodule"},
    {"step": "confidence", "name": "Sure", "call": "Consensus", "confidence": "Pneumothorax", "positive": 0},
    {"step": "gather", "columns": ["chart_no"], "names": "Kind", "values": "Number"},
]
"""One of each kind. Only `keep` changes the result."""


@dataclass(frozen=True)
class Exam:
    accession: str
    chart: str
    born: datetime.date
    day: datetime.date
    sex: str
    readings: tuple[str, str, str]
    """The two readers' and the adjudicator's."""
    truth: int | None
    """`None` where the readers differ and no one decided."""
    score: float | None
    """The last for pneumothorax; `None` if the exam was never sent."""
    resent: bool

    @property
    def age(self):
        return self.day.year - self.born.year - ((self.day.month, self.day.day) < (self.born.month, self.born.day))


@dataclass(frozen=True)
class Hospital:
    folder: Path
    exams: list[Exam]
    """In the order of the lists."""
    lists: list[Path]
    logs: list[Path]
    steps: Path

    @property
    def pattern(self):
        return self.folder / f"RIS_*{self.lists[0].suffix}"

    @property
    def keywords(self):
        """For `api.evaluate`."""
        return {"table": self.pattern, "steps": self.steps, "truth": TRUTH, "score": SCORE, "threshold": THRESHOLD}

    @property
    def words(self):
        """For the command line."""
        roles = ("--truth", TRUTH, "--score", SCORE, "--threshold", THRESHOLD)
        return "evaluate", self.pattern, "--steps", self.steps, *roles

    @property
    def used(self):
        return [exam for exam in self.exams if exam.truth is not None and exam.score is not None]

    @property
    def counts(self):
        names = {(1, True): "tp", (1, False): "fn", (0, True): "fp", (0, False): "tn"}
        found = Counter(names[exam.truth, exam.score >= THRESHOLD] for exam in self.used)
        return {name: found[name] for name in names.values()}

    @property
    def matrix(self):
        """TP, FN, FP and TN."""
        return tuple(self.counts.values())

    @property
    def unresolved(self):
        """No exam is both unresolved and unsent."""
        return sum(exam.truth is None for exam in self.exams)

    @property
    def unsent(self):
        return sum(exam.score is None for exam in self.exams)

    @property
    def resent(self):
        return sum(exam.resent for exam in self.exams)

    @property
    def adjudicated(self):
        return sum(bool(exam.readings[2]) for exam in self.exams)

    @property
    def log_rows(self):
        return len(FINDINGS) * (len(self.exams) - self.unsent + self.resent)


def export(folder, months=(1, 2, 3), *, workbooks=False, per_month=40):
    """Writes these months of 2025, and `steps.json`. A month is the same whichever others are written."""
    (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
    exams, lists, logs = [], [], []
    for month in months:
        chance = random.Random(month)
        own = [_exam(month, number, chance) for number in range(per_month)]
        rows = [(e.accession, e.chart, minguo(e.born), minguo(e.day), e.sex, *e.readings) for e in own]
        lists.append(write_rows(folder / f"RIS_114{month:02}.{'xlsx' if workbooks else 'csv'}", [RIS_HEAD, *rows]))
        sent = [row for exam in own for row in _log_rows(exam, chance)]
        logs.append(write_rows(folder / f"AI_114{month:02}.csv", [AI_HEAD, *sent]))
        exams += own
    (folder / "steps.json").write_text(json.dumps(STEPS), encoding="utf-8")
    return Hospital(folder, exams, lists, logs, folder / "steps.json")


def minguo(day):
    return f"{day.year - 1911:03}/{day.month:02}/{day.day:02}"


def write_rows(path, rows):
    if path.suffix == ".xlsx":
        import xlsxwriter

        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet("Exams")
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return path


def _exam(month, number, chance):
    truth = int(chance.random() < 0.4)
    readings = (str(truth), str(truth), "")
    if number % 10 == 3:
        readings = (*chance.sample("01", 2), str(truth))
    score = round(min(max(chance.gauss(0.3 + 0.4 * truth, 0.2), 0.011), 0.989), 3)
    if number % 40 == 7:
        readings, truth = ("1", "0", ""), None
    return Exam(
        f"R114{month:02}{7 * number + 11:04}",
        f"C{month:02}{chance.randrange(100):02}{number:03}",
        datetime.date(1935, 1, 1) + datetime.timedelta(chance.randrange(24_000)),
        datetime.date(2025, month, 1 + number * 11 % 28),
        chance.choice("FM"),
        readings,
        truth,
        None if number % 20 == 9 else score,
        number % 10 == 4,
    )


def _log_rows(exam, chance):
    """An exam's first sending has the opposite score. It may stand last, and as text 9:05 comes after 14:30."""
    if exam.score is None:
        return []
    sendings = [("14:30", exam.score), *([("9:05", round(1 - exam.score, 3))] if exam.resent else [])]
    chance.shuffle(sendings)
    day = f"{exam.day.year}/{exam.day.month}/{exam.day.day}"
    return [
        (exam.accession, finding, score if finding == SCORE else round(chance.random(), 3), f"{day} {time}")
        for time, score in sendings
        for finding in FINDINGS
    ]
