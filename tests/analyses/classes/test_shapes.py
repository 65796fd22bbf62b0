"""A table as it comes gives the result of the clean one, or says what is amiss."""

import numpy as np
import pandas as pd
import pytest

from medeval_gui import api
from medeval_gui.study.classes.proposal import as_class_study, is_suggested
from medeval_gui.study.examples import CHEST_XRAY, FIFTEEN_PATIENTS, READER_STUDY
from medeval_gui.study.question import Accuracy
from medeval_gui.study.study import new_study
from medeval_gui.tables.read.files import read_table
from tests.analyses.classes.studies import GRADES, OF_CALLS, OF_OUTPUTS, OUTPUTS, codes, invented, notice

TABLE, COLUMNS = invented(), list(OUTPUTS.values())
MATRIX = pd.crosstab(TABLE["truth"], TABLE["call"]).loc[GRADES, GRADES]


def same_measures(found, clean):
    return found["matrix"] == clean["matrix"] and all(
        found["metrics"][key][part] == pytest.approx(each[part], abs=1e-6)
        for key, each in clean["metrics"].items()
        for part in ("value", "lower", "upper")
    )


def numbered(*numbers):
    return TABLE[["truth", "call"]].map(dict(zip(GRADES, numbers, strict=True)).get)


def refusal(call):
    with pytest.raises(api.InputError) as caught:
        call()
    return caught.value


@pytest.mark.parametrize(
    "written",
    [
        lambda outputs: np.log(outputs),
        lambda outputs: np.log(outputs).add(np.linspace(-3, 3, len(outputs)), axis=0),
        lambda outputs: 100 * outputs,
        lambda outputs: outputs.map(lambda each: f"{100 * each:.4f}%"),
        lambda outputs: outputs.map(lambda each: f"{each:.6f}".replace(".", ",")),
    ],
    ids=["logarithms", "logits", "percentages", "percent signs", "decimal commas"],
)
def test_outputs_in_any_form(analysed, written):
    table = pd.concat([TABLE["truth"], written(TABLE[COLUMNS])], axis=1)
    assert same_measures(analysed(table, **OF_OUTPUTS), analysed(TABLE, **OF_OUTPUTS))


def test_positive_logits_are_asked_about(analysed):
    table = pd.concat([TABLE["truth"], np.log(TABLE[COLUMNS]) + 20], axis=1)
    assert refusal(lambda: analysed(table, **OF_OUTPUTS)).code == "outputs_unclear"
    assert same_measures(analysed(table, **OF_OUTPUTS, outputs="logits"), analysed(TABLE, **OF_OUTPUTS))


def test_case_and_spaces_do_not_make_classes(analysed):
    table = TABLE.copy()
    table.loc[::3, "truth"] = table["truth"].str.upper()
    table.loc[::4, "call"] = " " + table["call"].str.title() + "\u3000"
    assert same_measures(analysed(table, **OF_CALLS), analysed(TABLE, **OF_CALLS))


def test_calls_in_other_codes_are_paired_by_the_user(analysed):
    table = TABLE.assign(call=TABLE["call"].map(GRADES.index))
    assert refusal(lambda: analysed(table, **OF_CALLS)).code == "calls_unmatched"
    found = analysed(table, **OF_CALLS, call_means=[f"{at}={grade}" for at, grade in enumerate(GRADES)])
    assert same_measures(found, analysed(TABLE, **OF_CALLS))


def test_a_table_of_counts_is_its_cases(analysed):
    counted = TABLE.groupby(["truth", "call"]).size().rename("n").reset_index()
    assert same_measures(analysed(counted, **OF_CALLS, count="n"), analysed(TABLE, **OF_CALLS))
    assert "count_column" in codes(analysed(counted, **OF_CALLS))


@pytest.mark.parametrize("rows", ["truth", "calls"])
@pytest.mark.parametrize(
    "form", ["plain", "totals", "numbers", "worded", "empty for 0", "sums as n", "with shares", "remarks"]
)
def test_a_printed_matrix_is_its_cases(analysed, rows, form):
    matrix, order = (MATRIX if rows == "truth" else MATRIX.T).copy(), GRADES
    if form == "totals":
        matrix["Total"] = matrix.sum(axis=1)
        matrix.loc["Total"] = matrix.sum()
        matrix["Sensitivity"] = "50%"
    elif form == "numbers":
        matrix.index = matrix.columns = order = ["0", "1", "2", "3"]
    elif form == "worded":
        matrix.columns = [f"Predicted {grade}" for grade in GRADES]
    elif form == "sums as n":
        matrix["n"] = matrix.sum(axis=1)
        matrix.loc["n"] = matrix.sum()
    elif form == "with shares":
        matrix = matrix.map("{} (12.5%)".format)
    elif form == "remarks":
        matrix["Remarks"] = ["checked", "", "", "see above"]
    elif form == "empty for 0":
        matrix = matrix.astype(object).mask(matrix == 0, "")
    found = analysed(matrix.rename_axis("class").reset_index(), matrix_rows=rows, order=order)
    assert same_measures(found, analysed(TABLE, **OF_CALLS))


@pytest.mark.parametrize("text", ["n/a", "#DIV/0!", "NaN", "-3"])
def test_a_cell_that_is_no_count_is_never_taken_for_0(analysed, text):
    matrix = MATRIX.astype(object)
    matrix.iloc[0, 0] = text
    assert text in str(refusal(lambda: analysed(matrix.reset_index(), matrix_rows="truth")))


def test_a_matrix_of_percentages_is_not_taken_for_cases(analysed):
    shares = 100 * MATRIX.div(MATRIX.sum(axis=1), axis=0)
    assert refusal(lambda: analysed(shares.round(1).reset_index(), matrix_rows="truth")).code == "count_not_whole"
    assert "counts_like_percentages" in codes(analysed(shares.round().astype(int).reset_index(), matrix_rows="truth"))


def test_fifty_classes_are_evaluated_and_more_refused(analysed):
    def table(count):
        truth = np.arange(10 * count) % count
        return pd.DataFrame({"truth": truth, "call": np.sort(truth)}).map("D{:02}".format)

    assert len(analysed(table(50), truth="truth", call="call")["matrix"]) == 50
    for count in (51, 300):
        assert "at most 50" in str(refusal(lambda count=count: analysed(table(count), truth="truth", call="call")))


def test_the_class_that_lost_its_calls_is_named_with_its_bound(analysed):
    table = TABLE.assign(call=TABLE["call"].mask((TABLE["truth"] == "severe") & (TABLE["call"] != "severe")))
    share = MATRIX.loc["severe", "severe"] / MATRIX.loc["severe"].sum()
    assert (
        f'sensitivity of {share:.0%} for "severe"' in notice(analysed(table, **OF_CALLS), "choices_missing")["message"]
    )


def test_a_clean_table_has_no_notice(analysed):
    for grades in ((-2, -1, 0, 1), (6, 7, 8, 9)):
        assert codes(analysed(numbered(*grades), truth="truth", call="call")) == {"order_assumed"}
    assert not codes(analysed(TABLE, **OF_OUTPUTS))


def test_a_class_that_one_side_lacks_is_pointed_out(analysed):
    found = analysed(TABLE.replace({"call": {"severe": "moderate"}}), **OF_CALLS)
    assert '"severe"' in notice(found, "class_only_in_truth")["message"]
    assert found["per_class"]["severe"]["metrics"]["ppv"]["value"] is None
    found = analysed(TABLE[TABLE["truth"] != "severe"], **OF_OUTPUTS)
    assert '"severe"' in notice(found, "class_only_in_model")["message"]
    shares = [found["per_class"][grade]["metrics"]["sensitivity"]["value"] for grade in GRADES]
    assert shares[3] is None and found["metrics"]["macro_sensitivity"]["value"] == pytest.approx(np.mean(shares[:3]))


def test_probabilities_that_do_not_add_up_are_pointed_out_but_not_their_rounding(analysed):
    assert "probabilities_do_not_add_up" not in codes(analysed(TABLE.round(2), **OF_OUTPUTS))
    found = analysed(TABLE, **OF_OUTPUTS | {"probability": dict(list(OUTPUTS.items())[:3])})
    assert {"probabilities_do_not_add_up", "class_only_in_truth"} <= codes(found)
    assert found["metrics"]["macro_auc"]["value"] is None


def test_a_value_that_is_no_class_is_asked_about_and_counted(analysed):
    table = TABLE.copy()
    table.loc[:9, "truth"], table.loc[10:39, "call"] = "ungradable", "ungradable"
    assert refusal(lambda: analysed(table, **OF_CALLS)).code == "class_not_in_order"
    found = analysed(table, **OF_CALLS, left_out="ungradable")
    assert {each["reason"]: each["count"] for each in found["rows"]["excluded"]} == {
        "not_a_class": 10,
        "call_missing": 30,
    }
    assert same_measures(found, analysed(TABLE[40:], **OF_CALLS)) and "choices_missing" in codes(found)


def test_text_among_the_outputs_is_named_with_its_row(analysed):
    table = TABLE.astype({"p_mild": object})
    table.loc[5, "p_mild"] = "timeout"
    assert 'row 7, the column "p_mild" holds "timeout"' in str(refusal(lambda: analysed(table, **OF_OUTPUTS)))
    assert same_measures(analysed(table, **OF_OUTPUTS, text_is_missing=True), analysed(TABLE.drop(5), **OF_OUTPUTS))


@pytest.mark.parametrize(
    ("table", "choices", "code"),
    [
        (TABLE, OF_OUTPUTS | {"probability": dict(zip(sorted(GRADES), COLUMNS, strict=True))}, "classes_mismatched"),
        (TABLE, OF_CALLS | {"order": sorted(GRADES)}, "order_unusual"),
        (TABLE.assign(call=TABLE["truth"]), OF_CALLS, "calls_equal_truth"),
        (TABLE.assign(call="none"), OF_CALLS, "no_better_than_largest_class"),
        (
            TABLE.assign(truth=TABLE["truth"].mask((TABLE["call"] == "none") & (TABLE.index % 4 > 0))),
            OF_CALLS,
            "truth_depends_on_call",
        ),
        (TABLE.round(1), OF_OUTPUTS, "calls_tied"),
        (invented(rows=2), OF_CALLS, "repeated_ids"),
        (invented(20, 10), OF_CALLS | {"patient": "patient_id"}, "classes_few_patients"),
        (
            TABLE.assign(patient_id=np.minimum(TABLE.index, 100)),
            OF_CALLS | {"patient": "patient_id"},
            "classes_uneven_patients",
        ),
        (TABLE, OF_CALLS | {"where": "call=mild"}, "filter_on_score"),
        (
            numbered(0, 1, 2, 9),
            {"truth": "truth", "call": "call"},
            "grade_like_a_code",
        ),
        (TABLE.replace("severe", "ungradable"), OF_CALLS | {"order": [*GRADES[:3], "ungradable"]}, "grade_like_a_code"),
        (numbered(-1, 0, 1, 2), {"truth": "truth", "call": "call"}, "grade_like_a_code"),
        (numbered(0, 1, 2, 99), {"truth": "truth", "call": "call"}, "grade_like_a_code"),
        (numbered(0, 1, 2, 4), {"truth": "truth", "call": "call"}, "grade_unused"),
        (TABLE.assign(subject=TABLE.index // 80), OF_CALLS, "repeated_ids"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_would_mislead_is_pointed_out(analysed, table, choices, code):
    assert code in codes(analysed(table, **choices))


def proposed(path):
    plain = new_study(read_table(path), Accuracy())
    return is_suggested(plain), as_class_study(plain).question.roles


@pytest.mark.parametrize("pattern", ["p_{}", "{}", "Prob({})", "{} probability", "logit.{}", "{}機率"])
def test_columns_are_paired_with_classes_by_name(csv, pattern):
    names = {OUTPUTS[grade]: pattern.format(grade.title()) for grade in GRADES}
    is_offered, roles = proposed(csv(TABLE[["truth", *COLUMNS[::-1], "call"]].rename(columns=names)))
    (model,) = roles.models  # the call is only the highest of them
    assert is_offered and roles.truth == "truth"
    assert dict(model.outputs) == {grade: names[OUTPUTS[grade]] for grade in GRADES}


def test_a_class_within_anothers_name_does_not_take_its_column(csv):
    names = {"none": "no DR", "mild": "NPDR", "moderate": "severe NPDR", "severe": "PDR"}
    table = (
        TABLE[["truth", *COLUMNS]]
        .replace(names)
        .rename(columns={OUTPUTS[old]: f"p_{new}" for old, new in names.items()})
    )
    assert dict(proposed(csv(table))[1].models[0].outputs) == {name: f"p_{name}" for name in names.values()}


def test_numbered_columns_are_never_paired_with_words_by_guess(csv):
    table = TABLE[["truth", *COLUMNS]].set_axis(["truth", "prob_0", "prob_1", "prob_2", "prob_3"], axis=1)
    assert [own for own, _ in proposed(csv(table))[1].models[0].outputs] == [""] * 4


def test_calls_with_some_other_names_are_offered(csv):
    table = TABLE[["truth", "call"]].set_axis(["technician", "model"], axis=1)
    table.loc[::9] = "N4"
    assert proposed(csv(table.replace({"model": {"none": "Wake", "mild": "R"}})))[0]


@pytest.mark.parametrize("path", [FIFTEEN_PATIENTS, CHEST_XRAY, READER_STUDY])
def test_other_tables_are_left_in_peace(path):
    assert not proposed(path)[0]
