import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from medeval_gui import api
from medeval_gui.cli import main
from medeval_gui.study.examples import CHEST_XRAY, READER_STUDY
from tests.damaged_studies import with_answer
from tests.reader_studies import LONG, analysed, invented, long_rows, written

EVERYTHING = LONG | {"standalone": "AI_probability", "aid": "AI_probability", "time": "seconds", "threshold": 3}
EVERYTHING |= {"reader_group": "experience", "non_inferiority": 0.05, "plan": 0.05, "report": "full"}


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def in_zip(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist())).decode(errors="replace")


@pytest.mark.parametrize(
    ("lang", "sections"),
    [("en", ("The answer", "Reading time", "Methods")), ("zh-TW", ("結論摘要", "判讀時間", "方法"))],
)
def test_every_output_has_the_same_answer(tmp_path, lang, sections):
    files = {kind: tmp_path / f"report.{kind}" for kind in ("pdf", "docx", "xlsx")}
    found = api.readers(READER_STUDY, **EVERYTHING, **files, figures=tmp_path / "figures", lang=lang)
    first, *others = pages(files["pdf"])
    aided, gain = found["arms"][2]["metrics"]["auc"]["value"], -found["comparisons"][2]["auc"]["value"]
    assert all(text in first for text in (sections[0], f"{aided:.3f}", f"{gain:.3f}"))
    assert all(each in " ".join(others) for each in sections[1:])
    assert f"{gain:.3f}" in in_zip(files["docx"]) and f"{gain:.12f}"[:-1] in in_zip(files["xlsx"])
    assert len(list((tmp_path / "figures").glob("*.svg"))) == 6  # ROC, design, three forests and the plan
    assert "R001" not in " ".join([first, *others, json.dumps(found), in_zip(files["xlsx"])])


def test_the_methods_are_those_that_were_used(tmp_path):
    ratings, diseased = invented()
    rows = long_rows((ratings >= 3).astype(float), diseased, patient=np.arange(80) // 2)
    analysed(tmp_path, rows, threshold=None, fixed_readers=True, patient="patient", pdf=tmp_path / "r.pdf")
    text = " ".join(pages(tmp_path / "r.pdf"))
    assert "one patient at a time" in text and "taken as fixed" in text
    assert not any(word in text for word in ("Hillis", "AUC", "Holm", "exploratory"))


def test_names_stay_text_and_take_labels(tmp_path):
    rows = long_rows(*invented(), ("無AI", "=1+1 <b>#x"))
    analysed(tmp_path, rows, label="en:arm:無AI=Unaided", pdf=tmp_path / "r.pdf", xlsx=tmp_path / "r.xlsx")
    assert '"=1+1 <b>#x" than for "Unaided"' in pages(tmp_path / "r.pdf")[0] and "<f>" not in in_zip(
        tmp_path / "r.xlsx"
    )


def test_a_saved_study_gives_the_same_without_its_table_and_takes_another_question(tmp_path):
    table, saved = Path(shutil.copy(READER_STUDY, tmp_path)), tmp_path / "study.medeval"
    found = api.readers(table, **EVERYTHING, save=saved)
    with pytest.raises(api.InputError, match="overwrite"):
        api.readers(saved, pdf=table)
    table.unlink()
    assert api.readers(saved) == api.evaluate(saved) == found
    assert api.readers(saved, threshold=4)["arms"] == api.readers(READER_STUDY, **EVERYTHING | {"threshold": 4})["arms"]
    for call, code in (
        (lambda: api.readers(saved, arm="reader"), "study_with_options"),
        (lambda: api.agreement(saved), "study_is_readers"),
    ):
        with pytest.raises(api.InputError) as caught:
            call()
        assert caught.value.code == code


def test_a_study_that_was_saved_earlier_opens_whole():
    found, fresh = api.readers(Path(__file__).with_name("readers.medeval")), api.readers(READER_STUDY, **EVERYTHING)
    assert found["choices"] == fresh["choices"] and found["answer"] == fresh["answer"] and found["plan"]["sizes"]


def test_another_kind_of_study_or_a_damaged_one_is_refused(tmp_path):
    api.evaluate(CHEST_XRAY, truth="pneumonia_on_CT", score="AI_score", threshold=0.5, save=tmp_path / "other.medeval")
    with pytest.raises(api.InputError, match="not a reader study"):
        api.readers(tmp_path / "other.medeval")
    for key, value in (("unknown", 1), ("margin", 7), ("roles", {"ratings": ["gone"]}), ("rule", "up")):
        damaged = with_answer(Path(__file__).with_name("readers.medeval"), key, value, tmp_path)
        with pytest.raises(api.InputError):
            api.readers(damaged)


def test_the_summary(tmp_path, capsys):
    path = written(tmp_path / "reads.csv", long_rows(*invented()))
    assert main(["readers", str(path), *(f"--{name}={column}" for name, column in LONG.items()), "--lang=en"]) == 0
    printed = capsys.readouterr().out
    assert "aided − unaided" in printed and "6 readers made 960 reads of 80 cases" in printed


@pytest.mark.parametrize("seed", range(40))
def test_any_small_or_ragged_study_is_reported_or_refused(tmp_path, seed):
    random = np.random.default_rng(seed)
    arms, readers, cases = random.integers(1, 4), random.integers(1, 6), random.integers(2, 25)
    ratings = random.integers(1, random.choice([2, 3, 6]), (arms, readers, cases)).astype(float)
    ratings[random.random(ratings.shape) < random.choice([0, 0.3, 0.7])] = np.nan
    ratings[0, 0, 0], diseased = 1, random.random(cases) < random.choice([0.1, 0.5])
    by_case = {
        "AI": random.random(cases).round(seed % 3),
        "patient": random.integers(0, cases, cases),
        "t": random.integers(0, 4, cases),
    }
    rows = [
        row | {"rank": row["reader"] < "R3"}
        for row in long_rows(ratings, diseased, ("unaided", "aided", "other"), **by_case)
    ]
    choices = {
        "standalone": "AI",
        "aid": "AI",
        "patient": "patient",
        "time": "t",
        "reader_group": "rank",
        "non_inferiority": 0.1,
        "fixed_readers": True,
    }
    choices = {name: value for name, value in choices.items() if random.random() < 0.6}
    files = {"xlsx": tmp_path / "r.xlsx", "pdf": tmp_path / "r.pdf" if seed % 4 == 0 else None}
    try:
        found = analysed(tmp_path, rows, threshold=None, **choices, **files, lang=("en", "zh-TW")[seed % 2])
    except api.InputError as error:
        assert error.code == "times_without_numbers"
    else:
        assert found["design"]["reads"] == len(rows) and "nan" not in found["answer"].lower()
