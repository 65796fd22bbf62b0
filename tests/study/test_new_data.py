"""A saved study on new data."""

from pathlib import Path

import numpy as np
import pytest

from medeval_gui import api
from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.stats.paired_proportions import tango
from medeval_gui.study.saved import read_study
from tests.cohorts import cohort

THEN, NOW = cohort(48, 80, 3, 10), cohort(56, 70, 9, 10, 500)


@pytest.fixture
def saved(write, tmp_path):
    def saved(text=THEN, name="q1.medeval", **options):
        options = {"truth": "dx", "score": "score", "threshold": 0.5} | options
        api.evaluate(write(text, "then.csv"), save=tmp_path / name, **options)
        return tmp_path / name

    return saved


@pytest.fixture
def apply(medeval, write):
    def apply(study, text, *words):
        status, result, error = medeval("evaluate", study, "--data", write(text, "now.csv"), *words, "--json", "-")
        assert status != 1, error
        return error if status == 2 else result

    return apply


def codes(result):
    return {notice["code"] for notice in result["notices"]}


def origin(result):
    return tuple(result["choices"]["scores"][0][key] for key in ("threshold_origin", "prespecified"))


def test_differences_are_newcombes_and_the_threshold_is_prespecified(saved, apply):
    """Newcombe (1998), Stat Med 17:873, method 10: 56/70 − 48/80, and 9/10 − 3/10."""
    result = apply(saved(goal="sensitivity=0.6"), NOW)
    (model,) = result["models"]
    found = [
        model["change"]["differences"][key][end] for key in ("sensitivity", "specificity") for end in ("lower", "upper")
    ]
    assert found == pytest.approx([0.0524, 0.3339, 0.1705, 0.8090], abs=5e-5)
    assert model["change"]["differences"]["prevalence"]["value"] == pytest.approx(70 / 80 - 80 / 90)
    assert origin(result) == ("carried", "q1.medeval") and not model["exploratory"] and model["goals"][0]["met"]
    assert not codes(result) & {"overlap_unchecked", "shared_patients", "threshold_undeclared"}


def test_a_found_threshold_is_not_found_again(saved, apply):
    study = saved(threshold=None, choose="sensitivity=0.9")
    result = apply(study, NOW)
    assert result["models"][0]["threshold"] == float(api.evaluate(study)["choices"]["scores"][0]["threshold"])
    assert "earlier_was_optimistic" in codes(result) and "out_of_bag" not in result["models"][0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (THEN, "same_data"),
        ("\n".join([THEN.splitlines()[0], *reversed(THEN.replace("A", "B").splitlines()[1:])]), "same_data"),
        (NOW + "\n".join(THEN.splitlines()[1:30]), "shared_patients"),
        (NOW + "\n".join(THEN.replace("A", "B").splitlines()[1:30]), "shared_rows"),
    ],
)
def test_many_shared_cases_are_said_and_keep_the_threshold_exploratory(saved, apply, text, code):
    result = apply(saved(), text)
    (model,) = result["models"]
    assert code in codes(result) and model["exploratory"] and origin(result) == ("reused", None)
    assert (model["change"]["differences"]["sensitivity"]["lower"] is None) == (code == "same_data")


def test_a_fall_comes_first_though_a_patient_has_returned(saved, apply, write, tmp_path, medeval, pdf_pages):
    study, fallen = saved(cohort(90, 100, 90, 100), threshold=None), cohort(46, 100, 90, 100, 500) + "a100,1,0.77\n"
    result = apply(study, fallen, "--pdf", tmp_path / "r.pdf")
    assert result["models"][0]["change"]["verdicts"]["sensitivity"]["outcome"] == "below"
    assert "performance_fell" in codes(result) and "earlier_was_optimistic" not in codes(result)
    assert origin(result)[0] == "carried" and result["earlier"][0]["share"] == pytest.approx(1 / 201)
    first = pdf_pages(tmp_path / "r.pdf")[0]
    assert first.index("Performance fell: sensitivity from 0.9") < first.index("cases were evaluated")
    assert "Performance fell" in medeval("evaluate", study, "--data", write(fallen, "now.csv"))[1].splitlines()[0]


def test_the_same_patients_again_have_the_interval_of_a_paired_difference(saved, apply):
    """Of 200 diseased, 12 are lost and 2 gained. Unpaired, the interval would be twice as wide as Tango's."""
    calls = {"then": [1] * 150 + [0] * 50, "now": [0] * 12 + [1] * 140 + [0] * 48}
    then, now = (
        "chart,dx,score\n" + "".join(f"A{n},{int(n < 200)},{call}\n" for n, call in enumerate([*each, *[0, 0, 1] * 20]))
        for each in calls.values()
    )
    found = apply(saved(then, patient="chart"), now)["models"][0]["change"]["differences"]["sensitivity"]
    paired = tango(2, 12, 200, 0.95)
    assert (found["lower"], found["upper"]) == pytest.approx((paired.lower, paired.upper), abs=0.01)


def test_returning_patients_are_listed_or_left_out_and_stay_so(saved, apply, tmp_path):
    study, text, second = saved(), NOW + "\n".join(THEN.splitlines()[1:30]) + "\n", tmp_path / "q2.medeval"
    apply(study, text, "--cases", tmp_path / "back.csv", "--list", "returning")
    assert len((tmp_path / "back.csv").read_text(encoding="utf-8-sig").splitlines()) == 1 + 29
    result = apply(study, text, "--returning", "leave-out", "--save", second)
    assert result["rows"]["excluded"] == [{"reason": "returning", "count": 29}] and api.evaluate(second) == result
    assert result["models"] == apply(study, NOW)["models"] and origin(result)[0] == "carried"
    apply(second, cohort(5, 9, 7, 9, 900), "--save", tmp_path / "q3.medeval")
    assert (
        api.evaluate(tmp_path / "q3.medeval")["models"][0]["change"]["then"]["counts"] == result["models"][0]["counts"]
    )
    assert "leaves no one" in apply(study, THEN, "--returning", "leave-out")


def test_a_study_of_format_1_carries_the_observed_score_as_it_always_did(apply, tmp_path):
    """The released program wrote that study from THEN, with Youden's threshold."""
    old = Path(__file__).with_name("format_1_found.medeval")
    before = api.evaluate(old, save=tmp_path / "again.medeval")
    observed, printed = before["models"][0]["threshold"], before["choices"]["scores"][0]["threshold"]
    assert len(repr(observed)) > 8 > len(printed)
    for study in (old, tmp_path / "again.medeval"):
        result = apply(study, NOW)
        assert result["models"][0]["threshold"] == observed and "threshold_changed" not in codes(result)


def test_coarse_scores_and_row_numbers_are_no_sign_of_shared_cases(saved, apply):
    def ratings(seed):
        random = np.random.default_rng(seed)
        return "id,dx,score\n" + "".join(f"{at + 1},{at % 2},{random.integers(1, 5) + at % 2}\n" for at in range(300))

    result = apply(saved(ratings(1), threshold=3), ratings(2))
    assert origin(result)[0] == "carried" and "overlap_unchecked" in codes(result)


def test_a_chain_keeps_the_first_source_and_never_overwrites(saved, apply, tmp_path, medeval):
    first, second = saved(), tmp_path / "q2.medeval"
    before, result = first.read_bytes(), apply(first, NOW, "--save", second)
    assert api.evaluate(second) == result
    third = apply(second, cohort(5, 9, 7, 9, 900))
    assert origin(third) == ("carried", "q1.medeval") and third["models"][0]["change"]["study"] == "q2.medeval"
    assert origin(apply(second, THEN))[0] == "reused"
    apply(second, cohort(5, 9, 7, 9, 900), "--save", tmp_path / "q3.medeval")
    apply(tmp_path / "q3.medeval", cohort(5, 9, 7, 9, 950), "--save", tmp_path / "q4.medeval")
    for study, target in ((first, first), (second, first), (tmp_path / "q4.medeval", second)):
        assert "would overwrite" in apply(study, NOW, "--save", target)
    assert "would overwrite" in medeval("evaluate", second, "--json", first)[2]
    assert first.read_bytes() == before


def test_only_what_is_new_or_missing_is_asked(saved, apply):
    study, text = saved(), NOW.replace("score", "AI v2").replace(",dx,", ", DX ,") + "A999,unclear,0.9\n"
    assert '"score", which the new data lack' in apply(study, text)
    assert "no column" in apply(study, NOW, "--rename", "score=typo") and "not a choice" in apply(
        study, NOW, "--rename", "typo=score"
    )
    assert '"unclear" (1)' in apply(study, text, "--rename", "score=AI v2")
    for answer, tp, fp in (("--left-out", 56, 1), ("--positive", 57, 1), ("--negative", 56, 2)):
        result = apply(study, text, "--rename", "score=AI v2", answer, "unclear")
        counts = result["models"][0]["counts"]
        assert (
            (counts["tp"], counts["fp"]) == (tp, fp)
            and origin(result)[0] == "carried"
            and "change" in result["models"][0]
        )


def test_joins_stay_and_files_may_come_in_any_order(write, tmp_path):
    def files(name, text):
        rows = [line.split(",") for line in text.splitlines()]
        scores = write("".join(f"{a},{c}\n" for a, _, c in rows), f"scores {name}.csv")
        return scores, write(
            "no,dx,score\n" + "".join(f"{a},{b},0\n" for a, b, _ in reversed(rows[1:])), f"truth {name}.csv"
        )

    scores, truths = files("q1", THEN)
    study = tmp_path / "s.medeval"
    api.evaluate(
        truths,
        join=[{"table": scores, "on": "no=chart"}],
        truth="dx",
        score="score (scores q1)",
        threshold=0.5,
        save=study,
    )
    result = api.evaluate(study, data=files("q2", NOW))
    assert tuple(result["models"][0]["counts"].values()) == (56, 14, 1, 9) and result["joins"][0]["matched"] == 80
    with pytest.raises(api.InputError, match="joins 2 files"):
        api.evaluate(study, data=files("q2", NOW)[0])


def test_a_filter_follows_a_file_of_one_other_site_and_is_otherwise_asked_about(saved, apply):
    def at(text, site):
        return text.replace("\n", f",{site}\n").replace(f"score,{site}", "score,site")

    study = saved(at(THEN, "N"), where="site=N")
    assert "filter_value_changed" in codes(apply(study, at(NOW, "S")))
    mixed = at(NOW, "S") + "A1,1,0.9,E\n"
    assert "--where" in apply(study, mixed) and apply(study, mixed, "--where", "site=S")["rows"]["used"] == 80


def test_a_new_grade_does_not_move_the_threshold(saved, apply):
    study = saved("dx,score\n0,low\n0,mid\n1,mid\n1,high\n", score_order=["low", "mid", "high"], threshold="high")
    text, order = "dx,score\n0,none seen\n0,mid\n1,mid\n1,high\n1,high\n", ("none seen", "low", "mid", "high")
    assert "no rank" in apply(study, text) or "no value" in apply(study, text)
    result = apply(study, text, *(word for level in order for word in ("--score-order", level)))
    assert result["choices"]["scores"][0]["threshold"] == "high" and origin(result)[0] == "carried"
    assert tuple(result["models"][0]["counts"].values()) == (2, 1, 0, 2)


def test_another_kind_of_score_is_not_taken_in_silence(saved, apply):
    assert "now holds words" in apply(saved(), "dx,score\n1,yes\n0,no\n")
    assert "scale_changed" in codes(apply(saved(), "dx,score\n1,90\n1,60\n0,0.2\n0,30\n"))


def test_a_finding_may_be_absent_but_not_beside_a_new_name(saved, apply):
    old = "dx,score\nMass,0.9\nMass|Edema,0.8\nEdema,0.3\nNone seen,0.1\n"
    study = saved(old, label_separator="|", positive="Mass")
    assert apply(study, "dx,score\nEdema,0.6\nNone seen,0.2\n")["models"][0]["counts"] == {
        "tp": 0,
        "fn": 0,
        "fp": 1,
        "tn": 1,
    }
    text = "dx,score\nTumour,0.6\nEdema,0.2\n"
    assert '"Tumour" (1)' in apply(study, text)
    assert apply(study, text, "--rename", "Mass=Tumour")["models"][0]["counts"]["tp"] == 1
    assert apply(study, text, "--negative", "Tumour")["models"][0]["counts"]["fp"] == 1


def test_a_part_of_the_earlier_rows_is_recognised_even_with_whole_scores(saved, apply):
    random = np.random.default_rng(1)
    rows = [f"{random.choice(['N', 'S'])},{at % 2},{random.integers(40)}\n" for at in range(600)]
    head, north = "site,dx,score\n", "".join(row for row in rows if row[0] == "N")
    study = saved(head + "".join(rows), threshold=20)
    assert "shared_rows" in codes(apply(study, head + north))
    assert "shared_rows" in codes(apply(study, head + "".join(rows), "--where", "site=N"))
    assert "same_data" in codes(apply(study, head + "".join(sorted(rows))))
    other_site = apply(
        saved(head + "".join(rows), threshold=20, where="site=N"), head + "".join(rows), "--where", "site=S"
    )
    assert origin(other_site)[0] == "carried"


def test_only_ids_are_compared_and_kept(saved, apply, tmp_path):
    def more(text):
        head, *rows = text.splitlines()
        return "\n".join(
            [head + ",Patient Weight,Patient Name", *(f"{row},{40 + at},N{at}" for at, row in enumerate(rows))]
        )

    study = saved(more(THEN))
    assert origin(apply(study, more(NOW), "--save", tmp_path / "q2.medeval"))[0] == "carried"
    assert list(read_study(tmp_path / "q2.medeval", SETTINGS).table.columns) == ["chart", "dx", "score"]
    (tmp_path / "then.csv").unlink()
    assert "ids_not_saved" in codes(apply(study, more(NOW)))
