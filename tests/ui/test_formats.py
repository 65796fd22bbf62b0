"""Other formats and written scores in the window. Each table has two diseased and then two healthy cases."""

import json
from pathlib import Path

import pandas as pd
import pytest

from medeval_gui.ui.dialogs.value_lists import ValueList
from medeval_gui.ui.shell import files

CASES = {"truth": [1, 1, 0, 0], "score": [0.9, 0.6, 0.2, 0.1]}


def scored(write, *scores):
    return write("truth\tscore\n" + "".join(map("{}\t{}\n".format, "1100", scores)))


def test_the_file_dialog_offers_every_format(window, monkeypatch):
    asked = []
    monkeypatch.setattr(files, "ask_files_to_open", lambda *question: asked.append(question[-1]) or [])
    window.files.choose()
    assert {"*.json", "*.jsonl", "*.dta", "*.sas7bdat", "*.xpt"} <= set(asked[0].split())


def test_json_stata_and_sas_open_with_their_columns_proposed(load, write, tmp_path, matrix):
    load(write(json.dumps(CASES), "a.json"))
    assert matrix() == (2, 0, 0, 2)
    pd.DataFrame(CASES).iloc[1:].to_stata(tmp_path / "a.dta")
    load(tmp_path / "a.dta")
    assert matrix() == (1, 0, 0, 2)
    load(Path(__file__).parents[1] / "tables" / "four.sas7bdat")  # 0.7 and 0.143; 0.9 and no score
    assert sum(matrix()) == 3


@pytest.mark.parametrize(
    ("scores", "shown", "typed"),
    [
        (["1:1280", "1:160", "1:80", "1:20"], "1:160", "1:80"),
        (["12 ng/mL", "4 ng/mL", "3.9 ng/mL", "<0.5 ng/mL"], "4", "3.9 ng/mL"),
    ],
)
def test_a_threshold_is_typed_as_the_scores_are_written(load, write, enter, matrix, scores, shown, typed):
    field = load(scored(write, *scores)).distribution.field
    assert (field.text(), matrix()) == (shown, (2, 0, 0, 2))
    enter(field, typed)
    assert matrix() == (2, 0, 1, 1)


def test_a_pair_of_probabilities_says_which_was_taken(load, write, words, dialog, matrix):
    page = load(scored(write, "[0.1 0.9]", "[0.4 0.6]", "[0.8 0.2]", "[0.9 0.1]"))
    page.notices.why.click()
    assert matrix() == (2, 0, 0, 2) and "The second was taken" in words(dialog())


def test_the_signs_of_a_dipstick_are_proposed_in_their_order(window, load, write, settle, dialog, accept, matrix):
    page = load(scored(write, "3+", "1+", "±", "-"))
    window.workspace.choose_score("score")
    settle()
    page.question.answers[0].click()
    assert dialog().findChild(ValueList).ticked() == ("-", "±", "1+", "3+")
    accept()
    assert matrix() == (2, 0, 0, 2)
