"""Which columns are taken for ids."""

import pytest

from medeval_gui import api


def evaluate(write, name, values, **choices):
    rows = "".join(f"{value},{at % 2},{at % 7 / 10}\n" for at, value in enumerate(values))
    return api.evaluate(write(f"{name},truth,score\n{rows}"), truth="truth", score="score", threshold=0.3, **choices)


def repeats(result):
    return [each["message"] for each in result["notices"] if each["code"] == "repeated_ids"]


@pytest.mark.parametrize(
    "name",
    [
        *("case", "Case No.", "caseid", "accession", "AccessionNumber", "study", "StudyInstanceUID", "image"),
        *("Image Index", "filename", "patient_id", "檢查單號", "檢查號", "個案編號", "病歷號"),
    ],
)
def test_repeats_are_noticed_under_any_usual_name(write, name):
    ids = [f"1.2.840.{number}" if "UID" in name else 1000 + number for number in range(40)]
    assert name in repeats(evaluate(write, name, ids * 2))[0]
    assert not repeats(evaluate(write, name, [*ids, "", "", "-", "-"]))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("glcm_Id", [0.31 + number % 30 / 1000 for number in range(80)]),
        ("PT", [11.5 + number % 30 for number in range(80)]),  # prothrombin time
        ("study", ["NLST", "MILD", "DLCST", "NELSON"] * 20),
        ("case", [0, 1] * 40),
        ("image quality", list(range(40)) * 2),
        ("醫師編號", list(range(20)) * 4),
    ],
)
def test_measurements_and_classes_are_no_ids(write, name, values):
    result = evaluate(write, name, values, group=name)
    assert not repeats(result) and len(result["models"][0]["groups"][name]) > 1


def test_the_patient_is_named_before_the_examination(write):
    values = [f"{number % 40},{number % 20}" for number in range(80)]
    assert "column patient." in repeats(evaluate(write, "accession,patient", values))[0]


def test_a_filter_on_accession_numbers_does_not_quote_them(write, tmp_path, pdf_pages):
    where = [f"accession=RA{number}" for number in (1000, 1001)]
    evaluate(write, "accession", [f"RA{1000 + number}" for number in range(40)], where=where, pdf=tmp_path / "r.pdf")
    report = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "chosen ids: 2" in report and "RA100" not in report
