import random

import pytest

from medeval_gui import api
from tests.cohorts import cohort
from tests.study.test_one_row_each import CHOICES, ROWS, sizes, table


def test_periods_add_up_and_a_report_has_both_sections(medeval, write, tmp_path, pdf_pages):
    def dated(text, days):
        head, *rows = text.splitlines()
        return "\n".join([head + ",day", *(f"{row},{days[at % len(days)]}" for at, row in enumerate(rows))])

    study, then = tmp_path / "q1.medeval", write(dated(cohort(48, 80, 3, 10), ["2024/1/5"]), "then.csv")
    api.evaluate(then, truth="dx", score="score", threshold=0.5, date="day", goal="sensitivity=0.5", save=study)
    data = write(dated(cohort(56, 70, 9, 10, 500), ["1140331", "114/04/01", "20251231", ""]), "now.csv")
    _, result, _ = medeval("evaluate", study, "--data", data, "--json", "-", "--pdf", tmp_path / "r.pdf")
    over_time = result["models"][0]["over_time"]
    # Every fourth row: 14 of the 56 found, and 4, 4 and 3 of the 14 missed.
    found = {label: (each["counts"]["tp"], each["counts"]["fn"]) for label, each in over_time["periods"].items()}
    assert found == {"2025 Q1": (14, 4), "2025 Q2": (14, 4), "2025 Q4": (14, 3)} and over_time["undated"] == 20
    text = " ".join(pdf_pages(tmp_path / "r.pdf"))
    assert "met in 3 of 3 periods" in text and "Higher than before" in text and "A50" not in text


@pytest.mark.parametrize("how", ["highest", "mean"])
def test_a_pooled_patient_counts_in_the_earliest_period_whatever_the_order_of_rows(write, how):
    """A's rows lie in both quarters, C's in the first, and those of B and D in the second."""
    first, *others = (
        api.evaluate(write(table(rows)), score="ai", per_patient=how, date="date", **CHOICES)
        for rows in (ROWS, ROWS[::-1], random.Random(1).sample(ROWS, len(ROWS)))
    )
    assert sizes(first["models"][0]["over_time"]["periods"]) == {"2025 Q1": 2, "2025 Q2": 2}
    assert [each["message"] for each in first["notices"] if each["code"] == "group_varies_within_patient"] == [
        "Patients whose rows lie in several periods of date, and who count in the earliest: 1."
    ]
    assert all(other["models"] == first["models"] for other in others)


def test_the_order_of_dates_is_asked_again_only_where_new_data_leave_it_open(write, tmp_path):
    def dated(*days):
        return write("dx,score,day\n" + "".join(f"{at % 2},0.{at + 1},{day}\n" for at, day in enumerate(days)))

    study = tmp_path / "s.medeval"
    api.evaluate(dated("03/05/2025", "04/06/2025"), truth="dx", score="score", date="day", date_order="dmy", save=study)
    for days, order, periods in (
        (("01/07/2026", "02/08/2026"), "dmy", ["2026 Q3"]),
        (("01/17/2026", "02/18/2026"), None, ["2026 Q1"]),
    ):
        result = api.evaluate(study, data=dated(*days))
        assert (result["choices"]["date"]["order"], list(result["models"][0]["over_time"]["periods"])) == (
            order,
            periods,
        )
