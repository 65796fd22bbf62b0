"""Over seeded random studies: what the sentences say is what the printed tables show, and the methods are those used.

Only the text is read, as a user would, and the JSON for which methods stand behind it.
"""

import re

import pytest

from medeval_gui import api
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.methods import methods
from tests.cohorts import overview_from
from tests.random_studies import MEASURES, random_study

pytestmark = pytest.mark.parametrize("seed", range(100, 140))
NUMBER = r"(−?[\d.]+)"
NAMES = {"AUC": "AUC", "sensitivity": "Sensitivity", "specificity": "Specificity"}


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr("medeval_gui.stats.bootstrap.RESAMPLES", 100)


def words_for(options):
    for name, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            yield from [f"--{name.replace('_', '-')}", *([] if value is True else [value])]


def number(text):
    return float(text.replace("−", "-"))


def listed(pattern, text):
    """The measures that the sentences of this form name."""
    return {name for found in re.findall(pattern, text) for name in re.split(", | and ", found)}


@pytest.fixture
def printed(seed, tmp_path, medeval):
    study = random_study(seed)
    status, text, error = medeval("evaluate", study.write(tmp_path / "t.csv"), *words_for(study.options))
    assert status in (0, 3), error
    return study.options, status, text


def test_goals_follow_their_printed_limits(printed):
    options, status, text = printed
    outcomes = []
    for part in text.split("A case is called positive")[1:]:
        for name, minimum, outcome, lower in re.findall(
            rf"^(.+) ≥ {NUMBER}: (.+?)(?: \(lower limit (.+?)\))?\.(?= |$)", part, re.M
        ):
            outcomes.append(outcome)
            if outcome != "cannot tell":
                assert outcome.startswith("met") == (number(lower) >= number(minimum))
            measure, _, stated = name.partition(" at a prevalence")
            start = (
                f"At a prevalence of 20%: {measure} "
                if stated
                else f"{name}, allowing"
                if "true" in name
                else f"{name}  "
            )
            elsewhere = re.search(rf"^{re.escape(start)}.*? CI {NUMBER},", part, re.M)
            assert lower in ("", "—") or elsewhere[1] == lower, "one interval for one measure"
            exploratory = "threshold is exploratory" in part.split("\n")[0] and name != "AUC"
            assert not outcome.startswith("met") or ("exploratory" in outcome) == exploratory
    assert len(outcomes) == 2 * len(options["score"])
    assert (status == 0) == all(each.startswith("met") for each in outcomes)


def test_comparisons_follow_their_printed_intervals(printed):
    options, _, text = printed
    margin, alpha, table = options["non_inferiority"], 1 - options["level"], text.split("Differences: the first")[1]
    pairs = re.findall(r"^(\w) against (\w): (.*)$", text, re.M)
    assert len(pairs) == (1 if len(options["score"]) == 2 else 3)
    for first, second, said in pairs:
        rows = re.split(r"\n\w − \w |\nThat no difference", table.split(f"{first} − {second} ")[1])[0]
        for name, heading in NAMES.items():
            claims = {
                "above": f"{first} has the higher {name}," in said,
                "below": f"{second} has the higher {name}," in said,
                "open": name in listed(r"No difference was shown in (.+?)\.", said),
                "within": name in listed(r"at most [\d.]+ worse in (.+?):", said),
                "could": name in listed(r"could be more than [\d.]+ worse in (.+?)\.", said),
                "beyond": name in listed(r"is more than [\d.]+ worse in (.+?)\.", said),
            }
            row = re.search(rf"^{heading} +{NUMBER} \({NUMBER}, {NUMBER}\) .*? <?{NUMBER} +([a-z].*)$", rows, re.M)
            if row is None:
                assert not any(claims.values())
                continue
            _, lower, upper, p = map(number, row.groups()[:4])
            declined = f"gap in {name} " in said
            assert claims["open"] == (lower <= 0 <= upper)
            assert (claims["above"], claims["below"]) == (lower > 0 and not declined, upper < 0 and not declined)
            if claims["above"] or claims["below"]:
                assert p <= alpha and f"higher {name}, by {row[1].lstrip('−')}." in said
            assert not claims["open"] or p >= alpha - 1e-9
            if row[5] != "cannot tell":
                assert claims["within"] == (lower > -margin) == row[5].startswith("shown")
                assert (claims["could"], claims["beyond"]) == (lower <= -margin <= upper, upper < -margin)


def test_subgroups_follow_their_printed_tests(printed):
    options, _, text = printed
    sections = re.findall(r"^Do they differ\?(.*)$[\s\S]*?^By site:(.*)$", text, re.M)
    assert len(sections) == len(options["score"])
    for cells, said in sections:
        tests = dict(
            zip(reversed(NAMES), re.findall(r"p [=<] [\d.]+|—", cells)[::-1], strict=False)
        )  # a call has no AUC
        below = {name: number(cell[4:]) < 1 - options["level"] - 1e-9 for name, cell in tests.items() if cell != "—"}
        assert listed(r"The groups differ in (.+?)\.", said) == {name for name in below if below[name]}
        assert listed(r"[Nn]o difference was shown in (.+?)[;.]", said) == {name for name in below if not below[name]}


def test_changes_follow_their_printed_intervals(seed, tmp_path, medeval):
    earlier, later = random_study(seed), random_study(seed, loss=seed % 3 * 0.6, first_patient=10)
    options = {name: value for name, value in earlier.options.items() if name not in ("group", "non_inferiority")}
    api.evaluate(earlier.write(tmp_path / "then.csv"), **options, save=tmp_path / "s.medeval")
    text = medeval("evaluate", tmp_path / "s.medeval", "--data", later.write(tmp_path / "now.csv"))[1]
    sections = re.findall(r"^(\w): now and then$([\s\S]*?)^A difference can come", text, re.M)
    assert len(sections) == len(options["score"])
    for model, section in sections:
        lower_ones, higher_ones = (listed(rf"{side} than before: (.+?)\.", section) for side in ("Lower", "Higher"))
        unshown = listed(r"No change was shown in (.+?)\.", section)
        for heading, lower, upper in re.findall(rf"^(\w+)  .* \({NUMBER}, {NUMBER}\)$", section, re.M):
            name = heading if heading.isupper() else heading.lower()
            assert (name in unshown) == (number(lower) <= 0 <= number(upper))
            assert name not in lower_ones or number(upper) < 0
            assert name not in higher_ones or number(lower) > 0
        first_lines = text.split("now.csv:")[0]
        announced = re.search(rf"^! {model}: Performance fell: (.*)$", first_lines, re.M)
        assert set(re.findall(r"(\w+) from", announced[1]) if announced else ()) == lower_ones & NAMES.keys()


def test_the_methods_name_what_was_used_and_nothing_else(seed, tmp_path):
    study = random_study(seed)
    overview = overview_from(study.write(tmp_path / "t.csv"), **study.options)
    text, result = " ".join(methods(overview, Wording())[0]), api.evaluate(tmp_path / "t.csv", **study.options)
    single, areas, tests = set(), set(), set()
    for model, own in zip(result["models"], overview.findings[0].models, strict=True):
        single |= {
            each["method"]
            for each in (*model["metrics"].values(), *model.get("at_target", {}).values())
            if each["lower"] is not None
        }
        parts = [] if own.is_call else [model, *model["groups"]["site"].values()]
        areas |= {part["metrics"]["auc"]["method"] for part in parts if part["metrics"]["auc"]["lower"] is not None}
        tests |= {test["method"] for test in model["group_tests"]["site"].values()}
    usable = (pair[name] for pair in result["comparisons"] for name in MEASURES)
    paired = {each["method"] for each in usable if each["caveat"] in (None, "too_few_cases") and each["p"] is not None}

    def starts(methods_used, *beginnings):
        return any(method.startswith(beginnings) for method in methods_used)

    expected = {
        "Wilson's score interval": starts(single, "wilson"),
        "exact interval of Clopper": starts(single, "exact"),
        "Wald's interval": starts(single, "wald"),
        "Koopman's": starts(single, "koopman"),
        "exact binomial test does not reject": starts(single, "order_statistics"),
        "DeLong's variance": "logit" in areas,
        "Obuchowski's variance": "logit_clustered" in areas,
        "Newcombe's score": starts(areas, "newcombe"),
        "DeLong's paired test": "delong" in paired,
        "Obuchowski's paired test": "delong_clustered" in paired,
        "exact McNemar": "tango" in paired,
        "paired bootstrap": starts(paired, "bootstrap"),
        "Holm's": bool(paired) and len(result["models"]) > 2,
        "Welch's": starts(tests, "wald"),
        "adjusted for the correlation": "chi_square_clustered" in tests,
        "design effect": "patients" in result["models"][0],
        "stated prevalence follow": "prevalence" in study.options,
    }
    assert {phrase: phrase in text for phrase in expected} == expected
