"""A reader study of 20 readers in two arms, from its loaded table to every number, and a frame of a drag."""

import tempfile
import time
from pathlib import Path

import numpy as np

from medeval_gui.analyses.readers.json_result import results_json
from medeval_gui.analyses.readers.notices import reader_notices
from medeval_gui.analyses.readers.result import reader_result
from medeval_gui.analyses.readers.section import differences_table, means_table
from medeval_gui.analyses.readers.sentences import answer_paragraphs
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.study.question import Accuracy
from medeval_gui.study.readers.proposal import as_reader_study
from medeval_gui.study.study import new_study
from medeval_gui.tables.read.files import read_table
from tests.reader_studies import invented, long_rows, written


def export(folder, cases, *, grades, patients):
    """A row for each read in the order of reading, with accession numbers, names, words for the truth and times."""
    ratings, diseased = invented(20, cases // 2, grades=grades)
    random, rows = np.random.default_rng(1), long_rows(ratings, diseased, ("without AI", "with AI"))
    for row in rows:
        number = int(row["case"][1:])
        row |= {"reader": f"Dr. {row['reader']}", "case": f"A2026{number:07}", "truth": ("陰性", "陽性")[row["truth"]]}
        row |= {"seconds": random.integers(5, 200)} | (
            {"patient_id": f"{number % (cases // 2):08}"} if patients else {}
        )
    return written(folder / "reads.csv", [rows[at] for at in random.permutation(len(rows))])


def timed(path):
    """Seconds from a table of text, of which nothing is cached, and those of a drag."""
    proposed = as_reader_study(new_study(read_table(path), Accuracy()))
    study = proposed.on(proposed.plain.on(read_table(path)))
    start = time.perf_counter()
    result = reader_result(study)
    document, _ = results_json(result), reader_notices(result)
    whole = time.perf_counter() - start
    assert len(document["arms"][1]["readers"]) == 20 and document["comparisons"][0]["auc"]["p"]
    start, say = time.perf_counter(), Wording()
    moved = reader_result(study.asking(threshold=Threshold(2, Origin.MOVED)), result.ranked)
    assert answer_paragraphs(moved, say) and means_table(moved, say) and differences_table(moved, say)
    return whole, time.perf_counter() - start


for name, kind in {
    "five grades": {"grades": True, "patients": False},
    "continuous scores": {"grades": False, "patients": False},
    "continuous scores, two cases a patient": {"grades": False, "patients": True},
}.items():
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            np.median([timed(path) for _ in range(7)], axis=0)
            for cases in (1_000, 10_000)
            for path in [export(Path(folder), cases, **kind)]
        )
    print(
        f"{name}: 1,000 cases {small[0]:.3f} s, 10,000 cases {large[0]:.3f} s ({large[0] / small[0]:.1f} ×); "
        f"a new threshold {1000 * small[1]:.0f} ms and {1000 * large[1]:.0f} ms"
    )
