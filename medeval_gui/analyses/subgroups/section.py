"""A model within subgroups: a forest plot, a table, and whether the groups differ."""

from collections.abc import Iterable, Mapping, Sequence

from medeval_gui.analyses.subgroups.groups import lagging, subgroup_notices
from medeval_gui.names import each_named, named
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, TextTable, notice_box
from medeval_gui.present.figures.forest import MEASURES, MOST_TREES, Tree, forest
from medeval_gui.present.side_by_side import by_model, cases_note
from medeval_gui.present.words.cohort import group_name, marked_if_small
from medeval_gui.present.words.measures import (
    brackets_note,
    cell,
    interval_heading,
    line,
    measure_name,
    name_in_sentence,
    printed_measures,
)
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import p_text
from medeval_gui.present.words.sampling import count_text, weights_note
from medeval_gui.present.words.verdicts import NOT_EQUAL
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split, group_results, is_small
from medeval_gui.stats.homogeneity import GroupTest

Tests = Mapping[str, GroupTest]
_SENTENCES: Later[dict[str, str]] = {
    "lagging": "In {groups}, the whole interval of {measure} lies below that of all cases.",
    "differing": "The groups differ in {measures}.",
    "unshown": "No difference was shown in {measures}.",
    "partly_tested": "Among the groups that could be tested, no difference was shown in {measures}.",
    "untested": "These data allow no test of {measures}.",
    "left_out": "Too few cases or errors for the test of {measure}: {groups}.",
}
_CAUTION = later(
    "All groups have the one overall threshold. The tests are exploratory and not adjusted for their number, and a "
    "difference can come from the kind of cases in a group as well as from the model."
)
_SIZES = later(
    "A group's size is estimated from its reviewed cases too, so it may differ from its number in the cohort."
)


def subgroup_section(
    model: ModelResult, splits: Sequence[Split], tests: Sequence[Tests] | None, say: Wording
) -> list[Block]:
    """Return the section. `tests` is `None` while they are being computed."""
    level, rows = model.intervals.level, [_row(say("All cases"), model, model, say)]
    columns, keys = _column_names(splits, say), list(filter(model.shows, MEASURES))
    for index, groups in enumerate(splits):
        named_results = zip(_group_names(groups, say), group_results(groups, model), strict=True)
        rows += [[say.labels.column(groups.column)], *(_row(name, each, model, say) for name, each in named_results)]
        p_values = [_p(tests[index][key], level) if tests else "…" for key in keys]
        rows.append([say("Do they differ?"), "", "", *p_values])
    head = [say("Subgroup"), say("Diseased"), say("Healthy")]
    head += (interval_heading(measure_name(key, say), level) for key in keys)
    sentences = [subgroup_sentences(model, *each, say, columns) for each in zip(splits, tests or (), strict=False)]
    return [
        *forests(model, splits, say),
        TextTable(head, rows, "Lrr" + "R" * len(keys)),
        Note(
            say.sentences(
                weights_note(model, say), say(_SIZES) if model.is_weighted else "", say(_CAUTION), say(NOT_EQUAL)
            )
        ),
        Bullets(sentences),
        *notice_box([notice for groups in splits for notice in subgroup_notices(groups)], say),
    ]


def forests(model: ModelResult, splits: Sequence[Split], say: Wording) -> list[Block]:
    """Return the model's forest plots, under their heading."""
    overall = Tree(say("All cases"), printed_measures(model, model))
    plots = [[overall]]
    for column, groups in zip(_column_names(splits, say), splits, strict=True):
        results = group_results(groups, model)
        if len(plots[-1]) + len(results) > MOST_TREES:
            plots.append([overall])
        plots[-1] += (
            Tree(f"{shorten(column, 12)}: {name}", printed_measures(each, model), is_small(each.scored))
            for name, each in zip(_group_names(groups, say), results, strict=True)
        )
    drawn = (forest(say("Subgroups"), trees, model.intervals.level, say, first_is_overall=True) for trees in plots)
    return [Heading(say("{score} in subgroups", score=model_name(model, say, 70))), *drawn]


def subgroups_section(
    models: Sequence[ModelResult], splits: Sequence[Sequence[Split]], tests: Sequence[Sequence[Tests]], say: Wording
) -> list[Block]:
    """Return the section for several models. `splits` and `tests` are by model, and then by column."""
    by_column, tests_by_column = list(zip(*splits, strict=True)), list(zip(*tests, strict=True))
    columns, level, rows = _column_names(splits[0], say), models[0].intervals.level, []
    results = [_by_group(models, each) for each in by_column]
    for key in (key for key in (*MEASURES[1:], MEASURES[0]) if any(model.shows(key) for model in models)):
        rows.append([measure_name(key, say)])
        for column, (groups, *_), found, tested in zip(columns, by_column, results, tests_by_column, strict=True):
            for label, own in zip(each_named(found), found.values(), strict=True):
                present = [each for each in own if each]
                name = say.named(shorten(column, 30), group_name(groups.column, label, say))
                name += " †" if any(is_small(each.scored) for each in present) else ""
                fullest = max(present, key=lambda each: each.counts.total)
                cases = count_text(fullest, {"sensitivity": "diseased", "specificity": "healthy"}.get(key, "total"))
                cells = (cell(key, each, model, say) if each else "—" for each, model in zip(own, models, strict=True))
                rows.append([name, cases, *cells])
            rows.append([say("Do they differ?"), "", *(_p(each[key], level) for each in tested)])
    alike: dict[tuple[int, str], list[str]] = {}
    for model, own_splits, own_tests in zip(models, splits, tests, strict=True):
        for place, (groups, found_tests) in enumerate(zip(own_splits, own_tests, strict=True)):
            alike.setdefault((place, _outcomes(model, groups, found_tests, say)), []).append(model_name(model, say))
    sentences = [
        say.sentences(
            say("{models}, by {column}:", models=say.all_of(names), column=say.set_apart(shorten(columns[place], 60))),
            text,
        )
        for (place, text), names in sorted(alike.items(), key=lambda each: each[0][0])
    ]
    small = (
        max(map(list, map(subgroup_notices, each)), key=lambda found: [one.details["count"] for one in found])
        for each in by_column
    )
    return [
        Heading(say("Subgroups")),
        Bullets(sentences),
        *by_model([say("Subgroup"), say("Cases")], models, rows, say),
        Note(say.sentences(brackets_note(level, say), cases_note(models, say), say(_CAUTION), say(NOT_EQUAL))),
        *notice_box([notice for notices in small for notice in notices], say),
    ]


def subgroup_sentences(
    model: ModelResult, groups: Split, tests: Tests, say: Wording, columns: Sequence[str] = ()
) -> str:
    column = shorten(named(say.labels.column(groups.column), columns), 60)
    return say.sentences(say("By {column}:", column=say.set_apart(column)), _outcomes(model, groups, tests, say))


def _outcomes(model: ModelResult, groups: Split, tests: Tests, say: Wording) -> str:
    """Return what the tests show. A group that is too small for them comes first if it clearly lags all the same."""

    def named_groups(places: Iterable[int]) -> str:
        return say.join((group_name(groups.column, each_named(groups.labels)[place], say) for place in places), 5)

    names = {key: name_in_sentence(key, say) for key in tests}
    tested = {key: test for key, test in tests.items() if test.differs is not None}
    sentences = []
    for key, test in tests.items():
        if behind := named_groups(lagging(groups, model, key, test.left_out)):
            sentences.append(say(_SENTENCES["lagging"], groups=behind, measure=names[key]))
    outcomes = {
        "differing": [key for key, test in tested.items() if test.differs],
        "unshown": [key for key, test in tested.items() if not (test.differs or test.left_out)],
        "partly_tested": [key for key, test in tested.items() if not test.differs and test.left_out],
        "untested": [key for key in tests if key not in tested and model.shows(key)],
    }
    for outcome, keys in outcomes.items():
        if keys:
            sentences.append(say(_SENTENCES[outcome], measures=say.all_of(names[key] for key in keys)))
    for key, test in tested.items():
        if test.left_out:
            sentences.append(say(_SENTENCES["left_out"], measure=names[key], groups=named_groups(test.left_out)))
    return say.sentences(*sentences)


def _column_names(splits: Sequence[Split], say: Wording) -> Sequence[str]:
    return each_named(say.labels.column(groups.column) for groups in splits)


def _group_names(groups: Split, say: Wording) -> list[str]:
    names = (group_name(groups.column, label, say) for label in each_named(groups.labels))
    return list(map(marked_if_small, names, groups.scored))


def _by_group(models: Sequence[ModelResult], splits: Sequence[Split]) -> dict[str, list[ModelResult | None]]:
    """Return each model's result in each group of one column, or `None` where it has no score there."""
    own = [
        dict(zip(each.labels, group_results(each, model), strict=True))
        for model, each in zip(models, splits, strict=True)
    ]
    labels = dict.fromkeys(label for each in sorted(own, key=len, reverse=True) for label in each)
    return {label: [each.get(label) for each in own] for label in labels}


def _row(name: str, result: ModelResult, whole: ModelResult, say: Wording) -> list[str]:
    readings = (line(key, result, say).brief for key in MEASURES if whole.shows(key))
    return [name, count_text(result, "diseased"), count_text(result, "healthy"), *readings]


def _p(test: GroupTest, level: float) -> str:
    text = p_text(test.p, level)
    return text if test.p is None else f"p {text[0]} {text[1:]}" if text[0] == "<" else f"p = {text}"
