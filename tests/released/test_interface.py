"""The flags, keywords and codes of commit b9de6e4, read off its help and found by running it."""

import inspect
import re

import pytest

from medeval_gui import api
from medeval_gui.cli import main
from tests.released.studies import HERE

CHOICES = """truth score finding all-findings positive negative others label-separator score-order score-positive
    score-negative name unit threshold choose prespecified patient per-patient roc-band seed rule auc-ci sheet encoding
    header-row decimal text-is-missing where join leading-zeros duplicates group date period date-order data rename
    left-out non-inferiority calibration precision-recall partial-auc title author institution model intended-use design
    sites reference-standard limitations omit include ci level prevalence goal case-control agreement"""
OUTPUTS = "xlsx figures figure-format dpi json pdf lang"
FLAGS = {
    "evaluate": f"{CHOICES} on join-sheet join-encoding join-header-row save cases thresholds list {OUTPUTS}",
    "counts": f"tp fn fp tn ci level prevalence goal case-control agreement {OUTPUTS}",
    "plan": "sensitivity specificity auc margin goal prevalence power rows-per-patient correlation ci level json lang",
    "self-test": "json pdf lang",
}
TABLES, STUDY = HERE / "tables", HERE / "format_1" / "plain.medeval"
USUAL = {"table": TABLES / "2024.csv", "truth": "truth", "score": "A", "threshold": 0.5}
SAVED = {"table": STUDY, "truth": None, "score": None, "threshold": None}
TRUTHS = {"table": TABLES / "truths_2024.csv", "on": "exam=檢查號"}
REFUSALS = [
    ("file_not_found", {"table": TABLES / "absent.csv"}),
    ("column_misspelt", {"truth": "trut"}),
    ("column_not_found", {"score": "zzz"}),
    ("column_not_found", {"date": "zzz"}),
    ("column_not_found", {"group": "zzz"}),
    ("sheet_not_found", {"table": TABLES / "book.xlsx", "sheet": "Other"}),
    ("sheet_in_text_file", {"sheet": "Cases"}),
    ("encoding_name_unknown", {"encoding": "nonsense"}),
    ("truth_third_value", {"truth": "result"}),
    ("truth_lists_findings", {"truth": "labels"}),
    ("value_not_found", {"positive": "maybe"}),
    ("score_is_truth", {"score": "truth"}),
    ("score_has_text", {"score": "grade"}),
    ("threshold_not_a_level", {"score": "reader"}),
    ("not_a_number", {"threshold": "high"}),
    ("not_a_number", {"score": ["A", "B"], "non_inferiority": "some"}),
    ("filter_unclear", {"where": "age"}),
    ("filter_leaves_nothing", {"where": "age>200"}),
    ("join_lengths", {"join": [{"table": TRUTHS["table"]}]}),
    ("join_leading_zeros", {"join": [TRUTHS]}),
    ("patient_column_unusable", {"patient": "truth"}),
    ("option_needed", {"score": None}),
    ("option_needed", {"truth": None}),
    ("option_needed", {"period": "month"}),
    ("option_needed", {"date_order": "dmy"}),
    ("option_needed", {"per_patient": "first"}),
    ("option_needed", {"others": "negative"}),
    ("option_needed", {"duplicates": "leave-out"}),
    ("option_needed", {"score_positive": "x"}),
    ("option_needed", {"threshold": None, "prespecified": "Protocol"}),
    ("option_needs_study", {"data": TABLES / "2025.csv"}),
    ("option_needs_study", {"rename": "A=B"}),
    ("options_conflict", {"choose": "youden"}),
    ("options_conflict", {"all_findings": True}),
    ("option_count", {"threshold": [0.4, 0.5]}),
    ("finding_needs_separator", {"score": None, "finding": "Mass=A"}),
    ("pair_unclear", {"truth": None, "score": None, "finding": "truth"}),
    ("no_pairs", {"table": TABLES / "counted.csv", "truth": None, "score": None, "all_findings": True}),
    ("source_needed", {"prespecified": " "}),
    *(("unknown_choice", {name: "other"}) for name in ("ci", "auc_ci", "rule", "decimal", "omit", "include", "lang")),
    ("unknown_choice", {"date": "day", "period": "week"}),
    ("unknown_choice", {"date": "day", "date_order": "other"}),
    ("unknown_choice", {"patient": "patient", "per_patient": "other"}),
    ("unknown_choice", {"goal": "accuracy=0.8"}),
    ("unknown_choice", {"goal": "Mass:sensitivity=0.8"}),
    ("level_out_of_range", {"level": 0.1}),
    ("seed_out_of_range", {"seed": -1}),
    ("aim_impossible", {"threshold": None, "choose": "sensitivity=2"}),
    ("aim_impossible", {"threshold": None, "choose": "youden=0.5"}),
    ("goal_out_of_range", {"goal": "sensitivity=2"}),
    ("prevalence_out_of_range", {"prevalence": 1}),
    ("agreement_has_no_predictive_values", {"agreement": True, "prevalence": 0.1}),
    ("too_many_models", {"score": ["A"] * 9}),
    ("margin_needs_two", {"non_inferiority": 0.1}),
    ("margin_out_of_range", {"score": ["A", "B"], "non_inferiority": 0.9}),
    ("group_is_truth", {"group": "truth"}),
    ("group_is_id", {"patient": "patient", "group": "patient"}),
    ("bands_need_numbers", {"group": "site=1,2"}),
    ("not_dates", {"date": "site"}),
    ("date_order_unclear", {"date": "dmy"}),
    ("part_impossible", {"partial_auc": "specificity=1:0"}),
    ("not_probabilities", {"score": "marker", "calibration": True}),
    ("probability_points_down", {"rule": "le", "calibration": True}),
    ("calibration_needs_truth", {"agreement": True, "calibration": True}),
    ("calls_are_no_probabilities", {"score": "reader", "threshold": None, "calibration": True}),
    ("study_with_options", SAVED | {"group": "site"}),
    ("study_with_options", SAVED | {"title": "Other"}),
    ("study_with_options", SAVED | {"data": TABLES / "2025.csv", "date": "day"}),
    ("column_missing", SAVED | {"data": TABLES / "counted.csv"}),
    ("nothing_to_carry", SAVED | {"data": TABLES / "2025.csv", "rename": "A="}),
    ("study_suffix", {"save": "study.txt"}),
    ("workbook_suffix", {"xlsx": "tables.txt"}),
    ("output_is_input", {"pdf": USUAL["table"]}),
]


@pytest.mark.parametrize("command", FLAGS)
def test_every_flag_is_there(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(FLAGS[command].split()) <= set(re.findall(r"^  --([a-z-]+)", capsys.readouterr().out, re.MULTILINE))


@pytest.mark.parametrize("keyword", CHOICES.replace("-", "_").split())
def test_every_choice_is_a_keyword(keyword):
    """Each is read before the table is, and one that is not known would be a `TypeError`."""
    with pytest.raises(api.InputError):
        api.evaluate(**USUAL | {"table": TABLES / "absent.csv", keyword: "1"})


def test_the_other_keywords_and_names():
    def keywords(function):
        return set(inspect.signature(function).parameters)

    assert {"table", "join", "pdf", "save", "xlsx", "figures", "lang"} <= keywords(api.evaluate)
    assert {*FLAGS["counts"].replace("-", "_").split()[:10], "pdf", "lang"} <= keywords(api.counts)
    assert {"InputError", "counts", "evaluate"} <= set(api.__all__) and issubclass(api.InputError, ValueError)
    with pytest.raises(TypeError):
        api.evaluate(**USUAL, treshold=0.5)


@pytest.mark.parametrize(("code", "changed"), REFUSALS)
def test_a_refusal_keeps_its_code(code, changed):
    with pytest.raises(api.InputError) as refusal:
        api.evaluate(**USUAL | changed)
    assert refusal.value.code == code
