"""Planning and drawing a sample, and what becomes of it when the study changes."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medeval_gui.analyses.catalogue import SETTINGS
from medeval_gui.present.words.verdicts import qualification_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Problem, no_progress
from medeval_gui.results.threshold import Origin, Threshold
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.sample_plan import allocation
from medeval_gui.study.evaluation import evaluate, prepare
from medeval_gui.study.other_tables import on_other_tables
from medeval_gui.study.question import Model
from medeval_gui.study.replies import Replies
from medeval_gui.study.restoring import with_other_columns
from medeval_gui.study.review import journal
from medeval_gui.study.review.blinding import Leak, leaks, showable, telling_columns
from medeval_gui.study.review.columns import drawn_rows
from medeval_gui.study.review.drawing import Briefing, design_of, enlarged, larger_plan, with_sample
from medeval_gui.study.review.frame import frame_of
from medeval_gui.study.review.plan import layout_of, plan_with, size_for
from medeval_gui.study.review.review import ADJUDICATOR, Answer, Guesses
from medeval_gui.study.saved import read_study, study_bytes
from medeval_gui.study.steps_file import read_steps
from medeval_gui.study.table_changes import doing, reading_again
from medeval_gui.tables.read.files import read_table
from medeval_gui.tables.reasons import Reason
from medeval_gui.tables.roles.filters import Filter
from medeval_gui.tables.roles.groups import Grouping
from medeval_gui.tables.roles.sampling import Sampling
from medeval_gui.tables.roles.scores import Score
from medeval_gui.tables.roles.truth import Truth
from tests.benchmarks.planned_widths import ratios
from tests.reviews import pile, unverified, write_rows

YES, NO, UNSURE, _ = Answer
HALF = Threshold(0.5, Origin.GIVEN)
BRIEFING = Briefing(("Chen", "Lin"), "accession", ("report",), "nodule")


@pytest.fixture
def study(tmp_path):
    pile(tmp_path / "pile.csv")
    return unverified(tmp_path / "pile.csv", threshold=HALF)


def layout(study, seed=1):
    (model,) = study.question.findings[0].models
    return layout_of(
        frame_of(study.table, study.recipe, model.score), design_of(study, model, Guesses(0.15, 0.75), seed)
    )


def drawn(study, size=100, seed=1, briefing=BRIEFING):
    strata = layout(study, seed)
    return with_sample(study, plan_with(strata, strata.allocated(size), 0.95), briefing, "Review")


def answered(study):
    return study.with_review(study.recipe.review.answering(0, {case: [YES, NO][case % 2] for case in range(100)}))


def changed(study, change):
    return on_other_tables(study, change.make(study.tables, Replies(), no_progress), change, [])


def biases(study):
    return prepare(study.basis(0)).scored[0].selection


def refusal(act, *given, **named):
    with pytest.raises(Problem) as raised:
        act(*given, **named)
    return raised.value


@given(
    st.lists(st.tuples(st.integers(1, 5000), st.floats(0, 1), st.floats(0, 1)), min_size=1, max_size=8), st.floats(0, 1)
)
def test_an_allocation_has_the_size_asked_for_and_some_of_every_stratum(strata, share):
    sizes, merit, before = map(np.array, zip(*strata, strict=True))
    before = (before * sizes / 2).astype(int)
    least = np.maximum(before, 1)
    total = int(least.sum() + share * (sizes.sum() - least.sum()))
    numbers = allocation(sizes, merit, total, before)
    assert numbers.sum() == total and (least <= numbers).all() and (numbers <= sizes).all()


@pytest.mark.parametrize("rule", list(Rule))
def test_no_stratum_holds_both_calls(tmp_path, rule):
    scores = np.random.default_rng(1).integers(100, size=900)
    path = write_rows(tmp_path / "ties.csv", [["score"], *zip(scores)])
    value = 80 if rule.high_is_positive else 20
    strata = layout(unverified(path, rule=rule, threshold=Threshold(value, Origin.GIVEN)))
    calls = {"ge": scores >= 80, "gt": scores > 80, "le": scores <= 20, "lt": scores < 20}[rule]
    assert len(strata.labels) == 4 and (strata.population.positive[strata.codes] == calls).all()
    assert strata.population.value("prevalence") == pytest.approx(0.15, abs=1e-3)  # the guesses
    assert strata.population.value("sensitivity") == pytest.approx(0.75, abs=1e-3)


def test_calls_in_words_are_a_stratum_each(tmp_path):
    path = write_rows(tmp_path / "calls.csv", [["score"], *[["Positive"]] * 60, *[["Negative"]] * 300, *[["NA"]] * 9])
    strata = layout(unverified(path))
    assert (strata.labels, strata.sizes.tolist()) == (("Negative", "Positive", ""), [300, 60, 9])
    assert strata.population.positive.tolist() == [False, True]


def test_a_margin_gives_the_least_size_that_reaches_it_or_is_said_to_be_unreachable(study):
    strata = layout(study)
    size = size_for(strata, 0.14, 0.95)
    less, enough = (strata.widths(strata.allocated(each), 0.95)["sensitivity"] for each in (size - 10, size))
    assert enough <= 0.28 < less
    assert refusal(size_for, strata, 0.02, 0.95).code == "sample_margin_unreachable"


def test_the_draw_is_seeded_and_has_the_planned_numbers(study):
    review, strata = drawn(study).recipe.review, layout(study)
    assert review.cases[:4] == (
        "00263",
        "00322",
        "00532",
        "00135",
    )  # as first drawn: no version or computer may change them
    assert set(drawn(study, seed=2).recipe.review.cases) != set(review.cases)
    assert tuple(np.bincount(strata.codes[drawn_rows(study.table, review)])) == strata.allocated(100)
    assert review.strata[-1].label == "" and review.strata[-1].size == 12  # every fiftieth of 600


def test_every_case_of_a_stratum_is_as_likely_to_be_drawn_and_the_order_tells_nothing(study):
    strata, times, trend = layout(study), np.zeros(600), []
    plan = plan_with(strata, strata.allocated(150), 0.95)
    for seed in range(200):
        own = replace(plan, layout=replace(strata, design=replace(strata.design, seed=seed)))
        review = with_sample(study, own, BRIEFING, "Review").recipe.review
        times[rows := drawn_rows(study.table, review)] += 1
        trend.append(np.corrcoef(strata.codes[rows[review.cases_of(0)]], np.arange(150))[0, 1])
    chance = (np.array(plan.numbers) / strata.sizes)[strata.codes]
    squares = (times - 200 * chance) ** 2 / (200 * chance * (1 - chance))
    assert 0.8 < squares.mean() < 1.2 and abs(np.mean(trend)) < 0.02  # 1 and 0, within 3.5 standard errors


def test_enlarging_keeps_the_cases_their_answers_and_the_samples_code(study):
    before = answered(drawn(study))
    then, now = before.recipe.review, enlarged(before, larger_plan(before, 60)).recipe.review
    assert now.cases[:100] == then.cases and len(set(now.cases)) == 160 and now.mark == then.mark
    assert now.settled == then.settled + " " * 60
    assert refusal(larger_plan, before, 501).details == {"count": 500}


def test_a_case_is_settled_by_all_who_read_it_or_by_the_adjudicator(study):
    study = drawn(study)
    review = study.recipe.review.answering(0, dict(enumerate([YES, NO, YES, YES, UNSURE, UNSURE, NO])))
    review = review.answering(1, dict(enumerate([YES, NO, NO, NO, UNSURE, YES])))
    review = review.answering(ADJUDICATOR, {0: NO, 2: NO})
    table = study.with_review(review).table
    rows = drawn_rows(table, review)[:8]
    assert table.columns["nodule"][rows].tolist() == ["1", "0", "0", "", "", "", "0", ""]
    gaps = [Reason.UNRESOLVED, Reason.CANNOT_TELL, Reason.UNRESOLVED, 0, Reason.UNANSWERED]
    assert table.gaps("nodule")[rows].tolist() == [0, 0, 0, *gaps]
    assert np.count_nonzero(table.gaps("nodule") == Reason.NOT_SAMPLED) == 500
    assert [name for name in table.columns if "nodule" in name] == ["nodule", "nodule: Chen", "nodule: Lin"]


def test_a_truth_column_that_the_table_has_is_left_alone(study):
    study = study.asking(study.question.with_each(lambda finding: replace(finding, truth=Truth("site", ("N",)))))
    sampled = drawn(study, briefing=replace(BRIEFING, finding="Site"))
    assert sampled.question.findings[0].truth == Truth("Site 2")
    assert sampled.table.columns["site"] is study.table.columns["site"]
    assert sampled.without_review().table is study.table


def test_ids_that_repeat_or_are_missing_are_named(tmp_path):
    rows = [["accession", "score"], *([f"A{row}", row] for row in range(100))]
    briefing = Briefing(("Chen",), "accession")
    rows[9][0] = "a3 "
    twice = refusal(drawn, unverified(write_rows(tmp_path / "a.csv", rows)), 30, briefing=briefing)
    assert (twice.code, twice.details["values"]) == ("review_id_repeats", ["A3", "a3"])
    rows[9][0] = ""
    lacking = refusal(drawn, unverified(write_rows(tmp_path / "b.csv", rows)), 30, briefing=briefing)
    assert (lacking.code, lacking.details["rows"]) == ("review_id_missing", ["10"])


def test_the_score_cannot_be_shown_and_what_gives_it_away_is_warned_of(study, tmp_path, write):
    assert refusal(drawn, study, briefing=replace(BRIEFING, shown=("score",))).code == "review_shows_score"
    cut = write('[{"step": "cut", "column": "score", "rule": "ge", "value": 0.5, "name": "high"}]', "steps.json")
    assert showable(doing(read_steps(cut)).make(study.tables, Replies(), no_progress)[0], ["score"])[-1] == "flag"
    score = frame_of(study.table, study.recipe, study.question.findings[0].models[0].score).score
    assert telling_columns(study.table, "score", score.values, [None, "accession", "site", "report", "flag"]) == [
        "flag"
    ]
    values = np.sort(np.random.default_rng(1).random(200)).round(4)
    rows = [["score", "note"], *([each, f"{row % 7} see {each}"] for row, each in enumerate(values))]
    in_order = read_table(write_rows(tmp_path / "sorted.csv", rows))
    assert telling_columns(in_order, "score", values, [None, "note"]) == [None, "note"]


def test_a_saved_study_has_the_review_with_or_without_its_file(study, tmp_path):
    study = answered(drawn(study))
    (path := tmp_path / "a.medeval").write_bytes(study_bytes(study, None))
    alone = read_study(path, SETTINGS)
    restored = with_other_columns(alone, tmp_path, no_progress)
    assert list(alone.tables[0].columns) == ["accession", "report", "score"] and "site" in restored.table.columns
    for each in (alone, restored):
        assert each.recipe.review == study.recipe.review
        assert each.table.columns["nodule"].equals(study.table.columns["nodule"])


def test_steps_keep_the_review_unless_they_would_lose_its_cases(study, write, tmp_path):
    study = answered(drawn(study))

    def stepping(text):
        return doing(read_steps(write(f"[{text}]", "steps.json")))

    after = changed(study, stepping('{"step": "cut", "column": "score", "rule": "ge", "value": 0.5, "name": "high"}'))
    assert after.question == study.question and after.table.columns["nodule"].equals(study.table.columns["nodule"])
    keep = stepping('{"step": "keep", "column": "site", "values": ["N"]}')
    assert refusal(changed, study, keep).code == "review_cases_lost"
    other = tmp_path / "other.csv"
    other.write_text((tmp_path / "pile.csv").read_text().replace(",0.", ",0.0"))
    assert refusal(changed, study, reading_again(lambda _: read_table(other))).code == "review_scores_changed"


def test_cases_that_had_no_chance_of_being_drawn_get_a_serious_notice(study, tmp_path):
    def added(study):
        return [each.details["count"] for each in biases(study) if each.code == "added_after_draw"]

    north = answered(drawn(replace(study, recipe=replace(study.recipe, filters=(Filter("site", ("N",)),)))))
    assert added(north) == [] and added(replace(north, recipe=replace(north.recipe, filters=()))) == [300]
    (longer := tmp_path / "longer.csv").write_text((tmp_path / "pile.csv").read_text() + "X1,N,text,0.2,quiet\n")
    assert added(changed(north, reading_again(lambda _: read_table(longer)))) == [1]


def test_a_study_that_no_longer_fits_its_sample_qualifies_its_verdicts(study):
    north = answered(drawn(replace(study, recipe=replace(study.recipe, filters=(Filter("site", ("N",)),)))))
    other = replace(north, recipe=replace(north.recipe, filters=(), sampling=Sampling((Grouping("score", (0.3,)),))))
    codes = evaluate(prepare(other.basis(0)), other).models[0].qualifications("sensitivity")
    text = qualification_text(codes, Wording())
    assert "no chance of being drawn" in text and "other weights than those of the draw" in text


def test_evidence_that_follows_the_truth_is_not_taken_for_a_good_models_result(tmp_path):
    random = np.random.default_rng(1)
    ill = random.random(2000) < 0.4
    scores = random.normal(3.5 * ill).round(3)  # an AUC of 0.993
    columns = {
        "score": scores,
        "report": np.where(ill, "A nodule", "Clear"),
        "long report": [f"{'A nodule' if each else 'Clear lungs'}, film {row % 90}" for row, each in enumerate(ill)],
        "old AI": ill.astype(int),
        "size": (scores + random.normal(size=2000)).round(1),
        "flag": np.where(scores > 2, "alert", "quiet"),
        "percent": (100 / (1 + np.exp(-scores))).round(2),
    }
    table = read_table(write_rows(tmp_path / "a.csv", [list(columns), *zip(*columns.values(), strict=True)]))
    found = leaks(table, "score", scores, list(columns)[1:])
    assert list(found.values()) == [Leak.NONE, Leak.NONE, Leak.FOLLOWS, Leak.FOLLOWS, Leak.HOLDS, Leak.HOLDS]


def test_a_journal_gives_back_its_whole_lines_of_this_sample(study, tmp_path):
    other, study, saved = drawn(study, seed=2).recipe.review, drawn(study), tmp_path / "a.medeval"
    review = study.recipe.review
    for own, who, case, answer in ((review, 0, 0, YES), (review, 0, 0, NO), (other, 0, 1, YES), (review, 7, 1, YES)):
        journal.record(saved, own, who, case, answer)
    with journal.journal_path(saved).open("ab") as file:
        file.write(f"\n{review.mark} 0 1\xff".encode("latin-1"))  # the power went
    early = journal.journal_of(saved)
    journal.record(saved, review, 1, 2, UNSURE)
    assert journal.replayed(study, journal.journal_of(saved)).recipe.review.readings[:4] == ["0", "", "?", ""]
    journal.forget(saved, early)
    assert journal.journal_path(saved).exists()


@pytest.mark.parametrize("rows_each", [1, 3])
def test_the_planned_widths_are_within_a_fifth_of_those_obtained(rows_each):
    assert ratios(Guesses(0.03, 0.85), 400, rows_each, trials=30) == pytest.approx(1, abs=0.2)


def test_the_result_tells_of_a_column_that_gave_the_call_away_even_after_it_is_withdrawn(study):
    def told(study):
        return [each.details["names"] for each in biases(study) if each.code == "reviewers_shown_score"]

    study = answered(drawn(study))
    shown = study.recipe.review.showing(["flag"])
    assert told(study) == [] and told(study.with_review(shown.showing(["report"]))) == [["flag"]]


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"answers": "1', '"answers": "'),
        ('"answers": "1', '"answers": "x'),
        ('"00263"', '"X"'),
        ('"size": 12', '"size": 0'),
    ],
)
def test_a_study_whose_review_does_not_add_up_is_refused(study, tmp_path, sound, damaged):
    with zipfile.ZipFile(io.BytesIO(study_bytes(answered(drawn(study)), None))) as whole:
        entries = {name: whole.read(name) for name in whole.namelist()}
    entries["study.json"] = entries["study.json"].replace(sound.encode(), damaged.encode())
    with zipfile.ZipFile(path := tmp_path / "a.medeval", "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    assert refusal(read_study, path, SETTINGS).code == "study_damaged"


def test_a_reviewer_is_not_judged_in_silence_against_the_truth_that_they_made(study):
    study = answered(drawn(study))
    finding = replace(study.question.findings[0], models=(Model(Score("nodule: Chen")),))
    assert "truth_uses_score" not in [each.code for each in biases(study)]
    assert "truth_uses_score" in [each.code for each in biases(study.asking(study.question.with_finding(0, finding)))]
