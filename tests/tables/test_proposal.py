"""Proposals of truth and score. Each expected column is the one that the table here was made to hold."""

import csv
import io
import math
import random

import pytest

from medeval_gui.study.question import Accuracy
from medeval_gui.study.study import new_study, proposed
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.roles.class_scores import LogitPair
from medeval_gui.tables.roles.confidence import CallWithConfidence
from medeval_gui.tables.roles.groups import as_subgroups
from medeval_gui.tables.roles.proposal import (
    likely_columns,
    likely_confidence,
    likely_logits,
    likely_scores,
    possible_truths,
    propose,
)
from medeval_gui.tables.roles.readers import Panel, likely_panel

CASES = range(120)
ILL = [int(case % 3 == 0) for case in CASES]


def spelt(values, diseased, healthy):
    return [diseased if value else healthy for value in values]


def drawn(seed, low, high, digits=3):
    generator = random.Random(seed)
    return [round(generator.uniform(low, high), digits) for _ in CASES]


def probability(seed):
    return [round(number + 0.3 * ill, 3) for number, ill in zip(drawn(seed, 0.01, 0.69), ILL, strict=True)]


def whole(seed, low, high):
    return [int(number) for number in drawn(seed, low, high + 0.999)]


def reading(every):
    """The truth, but wrong in every so many cases."""
    return [1 - ill if case % every == 1 else ill for case, ill in enumerate(ILL)]


P = probability(1)
NOT_P = [round(1 - p, 3) for p in P]
CALL = [int(p >= 0.5) for p in P]
SURE = list(map(max, P, NOT_P))
LOGIT = [round(math.log(p / (1 - p)), 4) for p in P]
COIN = whole(2, 0, 1)
MALIGNANT = spelt(ILL, "malignant", "benign")
FIRST, SECOND = spelt(reading(7), "有", "無"), spelt(reading(11), "有", "無")
SETTLED = ["" if a == b else said for a, b, said in zip(FIRST, SECOND, spelt(ILL, "有", "無"), strict=True)]
READINGS = {
    "(file)": spelt([case < 60 for case in CASES], "RIS_01.xlsx", "RIS_02.xlsx"),
    "病歷號": [f"{7 * case:07}" for case in CASES],
    "來源": spelt(COIN, "急診", "門診"),
    "醫師A": FIRST,
    "醫師B": SECOND,
    "仲裁": SETTLED,
}
VENDOR = {"status": ["OK"] * len(CASES), "Nodule": probability(3), "Opacity": probability(4), "Age": whole(5, 20, 90)}


@pytest.fixture
def table(write):
    def table(columns, name="table.csv"):
        text = io.StringIO()
        csv.writer(text).writerows([list(columns), *zip(*columns.values(), strict=True)])
        return read_table(write(text.getvalue(), name))

    return table


def opened(table):
    """The truth and the score with which the window opens it."""
    finding = proposed(new_study(table, Accuracy())).question.findings[0]
    return finding.truth and finding.truth.column, next((model.score.column for model in finding.models), None)


@pytest.mark.parametrize(
    ("columns", "truth", "score"),
    [
        ({"label": ILL, "prob_0": NOT_P, "prob_1": P}, "label", "prob_1"),
        ({"y": ILL, "p0": NOT_P, "p1": P}, "y", "p1"),
        ({"label": MALIGNANT, "prob_benign": NOT_P, "prob_malignant": P}, "label", "prob_malignant"),
        ({"truth": ILL, "Normal": NOT_P, "Pneumonia": P}, "truth", "Pneumonia"),
        ({"病理": spelt(ILL, "惡性", "良性"), "良性機率": NOT_P, "惡性機率": P}, "病理", "惡性機率"),
        ({"died": ILL, "logit_0": NOT_P, "logit_1": P, "glcm_MaxProbability": drawn(3, 0, 1)}, "died", "logit_1"),
        ({"truth": ILL, "logit_0": drawn(3, -4, 4), "logit_1": drawn(4, -4, 4), "score": LOGIT}, "truth", "score"),
        ({"truth": ILL, "predicted": CALL, "confidence": SURE, "score": P}, "truth", "score"),
        ({"status": spelt(ILL, "pos", "neg"), "status_code": ILL, "signal": whole(3, 9, 3000)}, "status", "signal"),
        (
            {"smoking_status": spelt(COIN, "Y", "N"), "culture": ILL, "cad_v3": whole(3, 0, 99), "rad_prob": CALL},
            "culture",
            "cad_v3",
        ),
        (
            {"肿瘤大小": drawn(3, 1, 9), "金标准": spelt(ILL, "阳性", "阴性"), "预测概率": whole(4, 0, 99)},
            "金标准",
            "预测概率",
        ),
        ({"no": list(CASES), "age": whole(3, 20, 90), "sepsis": ILL, "lactate": drawn(4, 0, 9)}, "sepsis", "lactate"),
        ({"truth": ILL, "model_version": whole(3, 1, 4), "score_version2": P}, "truth", "score_version2"),
        ({"5_year_mortality": ILL, "year": whole(3, 2010, 2020), "5_year_risk": P}, "5_year_mortality", "5_year_risk"),
        ({"label": ILL, "wavelet_Energy": drawn(3, 0, 1), "radiomics_score": LOGIT}, "label", "radiomics_score"),
        ({"truth": ILL, "logit": LOGIT, "probability": P}, "truth", "probability"),
        ({"truth": ILL, "predicted": CALL, "confidence": P}, "truth", "confidence"),
        ({"gold_standard": ILL, "dnn": CALL, "dnn_score": P}, "gold_standard", "dnn_score"),
        ({"truth": ILL, "pain_score": whole(3, 0, 9), "AI": P}, "truth", "AI"),
        ({"pcr": ILL, "rapid_test": spelt(CALL, "positive", "negative")}, "pcr", "rapid_test"),
        ({"Nodule consensus": ILL} | VENDOR, "Nodule consensus", "Nodule"),
        ({"reader1": reading(7), "reader2": reading(11), "biopsy": ILL, "AI": P}, "biopsy", "AI"),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_a_plain_table_needs_no_question_in_either_order(table, columns, truth, score, step):
    made = table(dict(list(columns.items())[::step]))
    assert opened(made) == (truth, score)
    assert likely_scores(made, truth)[0] == score


@pytest.mark.parametrize(
    "scores",
    [
        {"prob_benign": NOT_P},
        {"prob_0": NOT_P},
        {"logit_0": drawn(3, -4, 4), "logit_1": LOGIT, "crp": drawn(4, 0, 90)},
        {"prob_a": NOT_P, "prob_b": P},
        {"p_mild": [p / 2 for p in P], "p_severe": [p / 2 for p in P], "p_none": NOT_P},
        {"AI_Opacity": P, "AI_Fibrosis": probability(3)},
        {"prob_1": P, "prob_2": probability(3)},
        {"score_L": P, "score_R": probability(3)},
        {"prob_Opacity": P, "prob_Fibrosis": probability(3)},
        {"ca199": drawn(3, 0, 900), "ca125": drawn(4, 0, 900)},
        {"reader1": reading(7), "reader2": reading(11)},
        {"predicted": spelt(CALL, "pneumonia", "normal"), "confidence": SURE},
        {"predicted": CALL, "probability": SURE},
        {"class": spelt(CALL, "pneumonia", "normal"), "confidence": [round(100 * sure) for sure in SURE]},
        {"score": [""] * len(CASES), "raw": drawn(3, 0, 9)},
        {"truth_code": spelt(ILL, 2, 1)},
    ],
)
def test_a_doubtful_score_is_asked_for(table, scores):
    assert opened(table({"truth": ILL} | scores)) == ("truth", None)


def test_the_classes_of_words_may_have_been_numbered_either_way(table):
    columns = {"truth": spelt(ILL, "abnormal", "normal"), "prob_0": P, "prob_1": NOT_P}
    assert opened(table(columns)) == ("truth", None)


@pytest.mark.parametrize(
    "truths",
    [
        {"smoking_status": spelt(COIN, "Y", "N")},
        {"is_normal": [1 - ill for ill in ILL]},
        {"status": spelt(COIN, "OK", "failed")},
        {"diabetic": COIN, "relapse": ILL},
        {"菌血症": spelt(ILL, "有", "無"), "30天死亡": spelt(COIN, "是", "否")},
        {"reference": drawn(3, 15, 45), "fever": COIN},
        {"(file)": spelt(ILL, "positive", "negative"), "(sheet)": ILL},
    ],
)
def test_a_doubtful_truth_is_asked_for(table, truths):
    assert opened(table(truths | {"score": P})) == (None, "score")


def test_death_is_the_truth_of_a_score_that_is_named_for_it(table):
    assert opened(table({"death": ILL, "pneumonia": COIN, "MortalityScore": P})) == ("death", "MortalityScore")


@pytest.mark.parametrize("name", ["death_flag", "mortality_flag", "hospital_expire_flag"])
def test_a_flag_for_death_is_no_models_call(table, name):
    assert opened(table({"diabetes": COIN, name: ILL, "mortality_risk": P})) == (name, "mortality_risk")


@pytest.mark.parametrize(("other", "score"), [({"disease_flag": ILL}, "score"), ({}, "mortality_risk")])
def test_a_patients_other_condition_is_not_taken_for_the_truth_unasked(table, other, score):
    made = table({"diabetes": COIN, **other, score: P})
    assert opened(made) == (None, score)
    assert set(possible_truths(made)) == {"diabetes", *other}


@pytest.mark.parametrize("name", ["survived", "expired", "存活"])
def test_beside_a_score_for_death_who_lived_is_offered_before_a_disease(table, name):
    made = table({"heart_disease": COIN, name: ILL, "mortality_risk": P})
    assert opened(made) == (None, "mortality_risk")
    assert possible_truths(made) == [name, "heart_disease"]


@pytest.mark.parametrize("names", [("product_A", "product_B"), ("model1", "model2"), ("old_score", "new_score")])
def test_of_rival_models_the_first_is_proposed_and_not_the_better(table, names):
    perfect = [round((ill + p) / 2, 3) for ill, p in zip(ILL, P, strict=True)]
    made = table({"truth": ILL, names[0]: drawn(3, 0, 1), names[1]: perfect})
    assert propose(made) == ("truth", names[0])
    assert likely_scores(made, "truth") == list(names)


def test_scores_are_offered_from_the_likeliest(table):
    columns = {"id": list(CASES), "rapid_test": reading(7), "crp": drawn(3, 0, 90), "truth": ILL, "copy": ILL}
    columns |= {"(sheet)": whole(4, 1, 12), "prob_0": NOT_P, "prob_1": P, "smoker": COIN}
    assert likely_scores(table(columns), "truth") == ["prob_1", "crp", "rapid_test"]


@pytest.mark.parametrize(
    ("columns", "panel"),
    [
        (READINGS, Panel(("醫師A", "醫師B"), "仲裁")),
        ({"Dr Wang": FIRST, "Dr Lin": SECOND}, Panel(("Dr Wang", "Dr Lin"), None)),
        ({"reader1": FIRST, "reader2": SECOND, "reader3": SETTLED}, Panel(("reader1", "reader2"), "reader3")),
        ({"R1": FIRST, "R2": SECOND, "R3": spelt(ILL, "有", "無")}, Panel(("R1", "R2", "R3"), None)),
        ({"label_rad1": FIRST, "label_rad2": SECOND, "urgent": COIN}, Panel(("label_rad1", "label_rad2"), None)),
    ],
)
def test_no_reader_of_several_is_the_truth(table, columns, panel):
    made = table(columns | {"AI": P})
    assert likely_panel(made) == panel
    assert opened(made) == (None, "AI")


def test_nor_is_one_where_findings_are_paired_by_name(table):
    columns = {f"{finding} (reader{at})": reading(7 + at) for finding in ("Mass", "Edema") for at in (1, 2)}
    made = table(columns | {"prob_Mass": P, "prob_Edema": probability(3)})
    assert opened(made) == (None, None)
    assert likely_panel(made) == Panel(("Mass (reader1)", "Mass (reader2)"), None)


@pytest.mark.parametrize(
    "columns",
    [
        {"reader1": FIRST, "reader2": SECOND, "pathology": ILL},
        {"radiologist": FIRST},
        {"主治醫師": spelt(COIN, "王", "林"), "住院醫師": spelt(ILL, "陳", "李")},
        {"reader1_mass": FIRST, "reader1_edema": SECOND},
    ],
)
def test_no_consensus_is_offered_without_need(table, columns):
    assert likely_panel(table(columns | {"AI": P})) is None


@pytest.mark.parametrize("name", ["Consensus", "共識", "氣胸"])
def test_a_consensus_is_the_truth_and_a_vendors_findings_are_asked_about(table, name):
    made = table(READINGS | VENDOR | {name: spelt(ILL, "有", "無")})
    assert opened(made) == (name, None)
    assert likely_scores(made, name)[:2] == ["Nodule", "Opacity"]
    assert likely_panel(made) is None


def test_the_readers_of_a_consensus_are_no_score(table):
    made = table({"reader1": reading(7), "reader2": reading(11), "Consensus": ILL})
    assert opened(made) == ("Consensus", None)
    assert likely_scores(made, "Consensus") == []


def test_the_files_of_a_stack_are_good_groups(table):
    made = table({"kind": COIN, "(file)": [f"{case // 5}.csv" for case in CASES], "(sheet)": ["1"] * len(CASES)})
    assert likely_columns(made, as_subgroups) == ["(file)", "kind"]


@pytest.mark.parametrize(
    ("first_file", "other_file", "expected"),
    [
        ("cases", "calls_reader1", ("AF", "AF (calls_reader1)")),
        ("predicted_labels", "gold", ("AF (gold)", "AF")),
        ("reader1", "reader2", (None, None)),
        ("ai_calls", "reader1", (None, None)),
        ("AI study", "batch", (None, None)),
    ],
)
def test_the_names_of_joined_files_tell_which_holds_the_truth(table, first_file, other_file, expected):
    made = table({"AF": reading(7), f"AF ({other_file})": reading(11)}, f"{first_file}.csv")
    assert opened(made) == expected


def test_readers_may_each_have_a_file(table):
    made = table({"AF": reading(7), "AF (reader2)": reading(11), "score": P}, "reader1.csv")
    assert likely_panel(made) == Panel(("AF", "AF (reader2)"), None)
    assert likely_panel(table({"LBBB": ILL, "LBBB (reader1)": reading(7), "LBBB (reader2)": reading(11)})) is None


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"logit_0": drawn(3, -4, 4), "logit_1": LOGIT}, LogitPair("logit_1", "logit_0")),
        ({"cancer_logit": LOGIT, "normal_logit": drawn(3, -4, 4)}, LogitPair("cancer_logit", "normal_logit")),
        ({"output0": drawn(3, -4, 4), "output1": LOGIT}, LogitPair("output1", "output0")),
        ({"logit_0": drawn(3, -4, 4), "logit_1": LOGIT, "logit_2": drawn(4, -4, 4)}, None),
        ({"logit_resnet": drawn(3, -4, 4), "logit_vit": LOGIT}, None),
        ({"prob_0": NOT_P, "prob_1": P}, None),
    ],
)
def test_two_logits_are_found(table, scores, expected):
    assert likely_logits(table({"truth": ILL} | scores), "truth") == expected


@pytest.mark.parametrize(
    ("calls", "positive"),
    [(spelt(CALL, "Pneumonia", "normal"), "Pneumonia"), (CALL, "1"), (spelt(CALL, "viral", "bacterial"), None)],
)
def test_a_call_is_found_with_its_confidence(table, calls, positive):
    made = table({"truth": ILL, "predicted": calls, "confidence": SURE})
    assert likely_confidence(made, "truth") == CallWithConfidence("predicted", "confidence", positive)
    assert "confidence" not in likely_scores(made, "truth")


def test_a_score_beside_its_call_is_no_confidence(table):
    assert likely_confidence(table({"truth": ILL, "predicted": CALL, "confidence": P}), "truth") is None
