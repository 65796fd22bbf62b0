"""A model within subgroups: a forest plot, a table, and whether the groups differ."""

from collections.abc import Iterable, Mapping, Sequence

from medeval_gui.analyses.subgroups.groups import lagging, subgroup_notices
from medeval_gui.names import each_named, named
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, TextTable, notice_box
from medeval_gui.present.figures.forest import MEASURES, MOST_TREES, Tree, forest
from medeval_gui.present.words.cohort import group_name, marked_if_small
from medeval_gui.present.words.measures import interval_heading, line, measure_name, name_in_sentence, printed_measures
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import p_text
from medeval_gui.present.words.wording import Later, Wording, shorten
from medeval_gui.results.result import ModelResult
from medeval_gui.results.split import Split, group_results, is_small
from medeval_gui.stats.homogeneity import GroupTest

Tests = Mapping[str, GroupTest]
_SENTENCES: Later[dict[str, str]] = {
    "lagging": "In {groups}, the whole interval of {measure} lies below that of all cases.",
    "differing": "The groups differ in {measures}.",
    "unshown": "No difference was shown in {measures}; that does not mean they are equal.",
    "partly_tested": "Among the groups that could be tested, no difference was shown in {measures}.",
    "untested": "These data allow no test of {measures}.",
    "left_out": "Too few cases or errors for the test of {measure}: {groups}.",
}


def subgroup_section(
    model: ModelResult, splits: Sequence[Split], tests: Sequence[Tests] | None, say: Wording
) -> list[Block]:
    """Return the section. `tests` is `None` while they are being computed."""
    level, overall = model.intervals.level, Tree(say("All cases"), printed_measures(model, model))
    plots, rows = [[overall]], [_row(say("All cases"), model, model, say)]
    columns, keys = (
        each_named(say.labels.column(groups.column) for groups in splits),
        list(filter(model.shows, MEASURES)),
    )
    for index, groups in enumerate(splits):
        results = group_results(groups, model)
        labelled = zip(each_named(groups.labels), results, strict=True)
        names = [marked_if_small(group_name(groups.column, label, say), each.scored) for label, each in labelled]
        if len(plots[-1]) + len(results) > MOST_TREES:
            plots.append([overall])
        plots[-1] += (
            Tree(f"{shorten(columns[index], 12)}: {name}", printed_measures(each, model), is_small(each.scored))
            for name, each in zip(names, results, strict=True)
        )
        rows += [
            [say.labels.column(groups.column)],
            *(_row(name, each, model, say) for name, each in zip(names, results, strict=True)),
        ]
        p_values = [_p(tests[index][key], level) if tests else "…" for key in keys]
        rows.append([say("Do they differ?"), "", "", *p_values])
    head = [say("Subgroup"), say("Diseased"), say("Healthy")]
    head += (interval_heading(measure_name(key, say), level) for key in keys)
    sentences = [subgroup_sentences(model, *each, say, columns) for each in zip(splits, tests or (), strict=False)]
    caution = say(
        "All groups have the one overall threshold. The tests are exploratory and not adjusted for their number, and "
        "a difference can come from the kind of cases in a group as well as from the model."
    )
    return [
        Heading(say("{score} in subgroups", score=model_name(model, say, 70))),
        *(forest(say("Subgroups"), trees, level, say, first_is_overall=True) for trees in plots),
        TextTable(head, rows, "Lrr" + "R" * len(keys)),
        Note(caution),
        Bullets(sentences),
        *notice_box([notice for groups in splits for notice in subgroup_notices(groups)], say),
    ]


def subgroup_sentences(
    model: ModelResult, groups: Split, tests: Tests, say: Wording, columns: Sequence[str] = ()
) -> str:
    """Return what the tests show. A group that is too small for them comes first if it clearly lags all the same."""

    def named_groups(places: Iterable[int]) -> str:
        return say.join((group_name(groups.column, each_named(groups.labels)[place], say) for place in places), 5)

    names = {key: name_in_sentence(key, say) for key in tests}
    tested = {key: test for key, test in tests.items() if test.differs is not None}
    sentences = [say("By {column}:", column=shorten(named(say.labels.column(groups.column), columns), 60))]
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


def _row(name: str, result: ModelResult, whole: ModelResult, say: Wording) -> list[str]:
    readings = (line(key, result, say).brief for key in MEASURES if whole.shows(key))
    return [name, f"{result.counts.diseased:,}", f"{result.counts.healthy:,}", *readings]


def _p(test: GroupTest, level: float) -> str:
    text = p_text(test.p, level)
    return text if test.p is None else f"p {text[0]} {text[1:]}" if text[0] == "<" else f"p = {text}"
