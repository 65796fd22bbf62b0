"""The answer of a study of several classes, in words."""

from collections.abc import Iterator

import numpy as np

from medeval_gui.analyses.classes.differences import Differences, Key
from medeval_gui.analyses.classes.notices import provisos, provisos_of_the_change, small_classes
from medeval_gui.analyses.classes.result import ClassResult, Comparison
from medeval_gui.analyses.classes.words import (
    class_names,
    key_in_sentence,
    model_names,
    number,
    public,
    quoted,
    reading,
)
from medeval_gui.present.words.cohort import ONE_ROW_NAMES
from medeval_gui.present.words.numbers import share_text
from medeval_gui.present.words.verdicts import NOT_EQUAL, doubt_text, qualification_text
from medeval_gui.present.words.wording import Wording, shorten
from medeval_gui.results.classes import ClassMeasures
from medeval_gui.results.verdict import Outcome
from medeval_gui.stats.codes import distinct_of
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.steps.unfold import ACROSS, DOWN

_MOST_CONFUSIONS = 3


def answer_paragraphs(result: ClassResult, say: Wording) -> list[str]:
    """Return the verdicts, and what the model does or, in brief, each of several."""
    if len(result.models) == 1:
        return [*verdict_paragraphs(result, say), *model_paragraphs(result, 0, say)]
    names = enumerate(model_names(result, say))
    return [
        *verdict_paragraphs(result, say),
        *(say.named(shorten(name, 40), _finding(result, at, say)) for at, name in names),
    ]


def verdict_paragraphs(result: ClassResult, say: Wording) -> list[str]:
    """Return any change since an earlier study, and the verdict on each pair of models."""
    return [*change_sentences(result, say), *(comparison_sentences(result, each, say) for each in result.comparisons)]


def model_paragraphs(result: ClassResult, model: int, say: Wording, *, with_name: bool = False) -> list[str]:
    """Return its measures, and its errors. `with_name` begins with its name where there are several."""
    measures = say.sentences(_finding(result, model, say), _agreement(result, model, say))
    if with_name and len(result.models) > 1:
        measures = say.named(shorten(model_names(result, say)[model], 40), measures)
    return list(
        filter(None, (measures, say.sentences(_grading(result, model, say), confusion_sentence(result, model, say))))
    )


def cases_sentences(result: ClassResult, say: Wording) -> str:
    """Return how many cases and classes there are, and what a case is."""
    cases, recipe, scale = result.cases, result.study.recipe, result.scale
    in_use = np.any([own.call >= 0 for own in cases.models], axis=0)
    sizes = {"cases": int(in_use.sum()), "count": len(scale.classes)}
    grades = " < ".join(shorten(name, 30) for name in class_names(result, say))
    opening = say("There are {cases} cases in {count} classes, which have no order.", **sizes)
    if scale.is_ordered:
        opening = say("There are {cases} cases in {count} grades: {grades}.", grades=grades, **sizes)
    patients = len(distinct_of(cases.patient[in_use])) if cases.patient is not None else 0
    unit = say("They come from {patients} patients, and the intervals allow for that.", patients=patients)
    if recipe.patients and recipe.patients.one_row:
        unit = say("Each case is one patient: {how}.", how=say(ONE_ROW_NAMES[recipe.patients.one_row]).lower())
    elif patients in (0, sizes["cases"]):
        unit = say("Each is taken for a different patient.")
    has_outputs = any(own.outputs for own in cases.models)
    call = say("The most probable class counts as the call.") if has_outputs else ""
    return say.sentences(opening, *_joined(result, say), _truth_sentence(result, say), unit, call)


def _truth_sentence(result: ClassResult, say: Wording) -> str:
    """Return which column judges which models, and nothing for a printed matrix, whose sides have no names."""
    if (column := str(result.question.roles.truth)) in (DOWN, ACROSS):
        return ""
    truth = say.quote(say.labels.column(column), 40)
    models = say.all_of(say.quote(name, 40) for name in model_names(result, say))
    return say("{column} is the reference standard for {models}.", column=truth, models=models)


def _joined(result: ClassResult, say: Wording) -> Iterator[str]:
    """Yield what else each class stands for."""
    for place, each in enumerate(result.scale.classes):
        others = [value for value, own in result.question.roles.same if category_key(own) == each.key]
        if others:
            values = say.join((say.quote(public(value), 30) for value in others), 6)
            yield say("{name} includes {values}.", name=quoted(result, [place], say), values=values)


def confusions(found: ClassMeasures) -> list[tuple[int, int, int]]:
    """Return each kind of error as its true class, the call and its cases, the commonest first."""
    cells = ((int(truth), int(call)) for truth, call in np.argwhere(found.matrix) if truth != call)
    return sorted(
        ((*cell, int(found.matrix[cell])) for cell in cells), key=lambda each: (-each[2], found.sizes[each[0]])
    )


def confusion_sentence(result: ClassResult, model: int, say: Wording) -> str:
    found = result.models[model]
    kinds = confusions(found)
    parts = [
        say(
            "{truth} was called {call} in {count} of its {cases} cases",
            truth=quoted(result, [truth], say),
            call=quoted(result, [call], say),
            count=count,
            cases=int(found.sizes[truth]),
        )
        for truth, call, count in kinds[:_MOST_CONFUSIONS]
    ]
    is_tied = len(kinds) > _MOST_CONFUSIONS and kinds[_MOST_CONFUSIONS][2] == kinds[_MOST_CONFUSIONS - 1][2]
    named = say("The commonest confusions: {confusions}.", confusions=say.clauses(parts)) if parts else ""
    return say.sentences(named, say("Others are as common as the last.") if is_tied else "")


def largest_class_sentence(result: ClassResult, model: int, say: Wording) -> str:
    found = result.models[model]
    largest, share = quoted(result, [int(found.sizes.argmax())], say), say.style.proportion(found.largest_share)
    return say("Calling every case {name} would give an accuracy of {share}.", name=largest, share=share)


def comparison_sentences(result: ClassResult, comparison: Comparison, say: Wording) -> str:
    names = model_names(result, say)
    sides = {"first": say.quote(names[comparison.first], 40), "second": say.quote(names[comparison.second], 40)}
    if (main := comparison.differences.get(result.main)) is None or main.verdict is None:
        return say("{first} and {second} have too few cases or classes in common to be compared.", **sides)
    measure = key_in_sentence(result, result.main, say)
    gap = reading(result.main, main.estimate, result.question.level, say, is_difference=True)
    told = {**sides, "measure": measure, "difference": gap, "cases": comparison.cases}
    texts = {
        Outcome.ABOVE: say(
            "On the same {cases} cases, {first} has a higher {measure} than {second}: a difference of {difference}.",
            **told,
        ),
        Outcome.BELOW: say(
            "On the same {cases} cases, {first} has a lower {measure} than {second}: a difference of {difference}.",
            **told,
        ),
        Outcome.OPEN: say(
            "On the same {cases} cases, no difference in {measure} was shown between {first} and {second}: "
            "{difference}.",
            **told,
        ),
    }
    opening = texts.get(main.verdict.outcome) or say.sentences(
        say("No verdict is given on the {measure} of {first} less that of {second}: {difference}.", **told),
        doubt_text(main.verdict, say),
    )
    others = []
    for side, name in ((Outcome.ABOVE, sides["first"]), (Outcome.BELOW, sides["second"])):
        # What only repeats the verdict is left to the table.
        if side is not main.verdict.outcome and (
            shown := _shown(result, comparison.differences, result.main, side, say)
        ):
            others.append(say("But {name} is higher in {measures}.", name=name, measures=shown))
    caution = say(NOT_EQUAL) if main.verdict.outcome is Outcome.OPEN and not others else ""
    return say.sentences(opening, caution, *others, _proviso(provisos(result), comparison.differences, say))


def change_sentences(result: ClassResult, say: Wording) -> list[str]:
    """Return a paragraph for each model that the earlier study had too."""
    if not (result.change and result.study.earlier):
        return []
    study, names, paragraphs = say.quote(result.study.earlier.name, 60), model_names(result, say), []
    for model, differences in result.change.models.items():
        main = differences.get("macro_sensitivity")
        opening = say("The classes are not those of {study}, so the means cannot be compared.", study=study)
        if main and main.verdict:
            gap = reading("macro_sensitivity", main.estimate, result.question.level, say, is_difference=True)
            told = {"study": study, "difference": gap}
            texts = {
                Outcome.BELOW: say("Macro sensitivity has fallen since {study}: {difference}.", **told),
                Outcome.ABOVE: say("Macro sensitivity has risen since {study}: {difference}.", **told),
                Outcome.OPEN: say.sentences(
                    say("No change in macro sensitivity was shown since {study}: {difference}.", **told), say(NOT_EQUAL)
                ),
            }
            opening = texts.get(main.verdict.outcome) or say.sentences(
                say("No verdict is given on the change in macro sensitivity since {study}: {difference}.", **told),
                doubt_text(main.verdict, say),
            )
        risen, fallen = (
            _shown(result, differences, "macro_sensitivity", side, say) for side in (Outcome.ABOVE, Outcome.BELOW)
        )
        text = say.sentences(
            opening,
            say("Lower than then: {measures}.", measures=fallen) if fallen else "",
            say("Higher than then: {measures}.", measures=risen) if risen else "",
            _proviso(provisos_of_the_change(result), differences, say),
        )
        paragraphs.append(say.named(shorten(names[model], 40), text) if len(names) > 1 else text)
    return paragraphs


def _shown(result: ClassResult, differences: Differences, main: Key, side: Outcome, say: Wording) -> str:
    """Return the measures, but for the main one, whose difference was shown to lie on that side of 0."""
    keys = (key for key, own in differences.items() if key != main and own.verdict and own.verdict.outcome is side)
    return say.all_of(key_in_sentence(result, key, say) for key in keys)


def _proviso(codes: list[str], differences: Differences, say: Wording) -> str:
    if not (any(own.verdict and own.verdict.is_shown for own in differences.values()) and codes):
        return ""
    return say("That was found {qualification}.", qualification=qualification_text(codes, say))


def _finding(result: ClassResult, model: int, say: Wording) -> str:
    """Return how much of a class the model finds on average, its weakest class, and any that are too small."""
    found, level = result.models[model], result.question.level
    shares = {
        at: share for at, own in enumerate(found.per_class) if (share := own.measures["sensitivity"].value) is not None
    }
    mean, weakest = found.measures["macro_sensitivity"], min(shares, key=shares.__getitem__)
    own = found.per_class[weakest]
    told = {"name": quoted(result, [weakest], say), "found": own.counts.tp, "cases": own.counts.diseased}
    told["reading"] = reading("sensitivity", own.measures["sensitivity"], level, say)
    if mean.value is None:
        return say("Every case is truly {name}, and {found} of the {cases} were found: sensitivity {reading}.", **told)
    sizes = (say.bracketed(quoted(result, [at], say), _size(found, at, say)) for at in small_classes(found))
    small = say.join(sizes, 6)
    return say.sentences(
        say(
            "Averaged over the {count} classes, {share} of a class's cases were found: macro sensitivity {reading}.",
            count=len(shares),
            share=share_text(mean.value),
            reading=reading("macro_sensitivity", mean, level, say),
        ),
        say("The lowest was {name}, with {found} of {cases}: sensitivity {reading}.", **told)
        if shares[weakest] < 1
        else "",
        say("That mean includes classes that are too small to trust: {names}.", names=small) if small else "",
    )


def _size(found: ClassMeasures, place: int, say: Wording) -> str:
    own = found.per_class[place]
    if own.patients < own.counts.diseased:
        return say.plural("{count} patient", "{count} patients", own.patients)
    return say.plural("{count} case", "{count} cases", own.counts.diseased)


def _agreement(result: ClassResult, model: int, say: Wording) -> str:
    """Return kappa, the mean AUC, and the accuracy beside that of the largest class."""
    found, level = result.models[model].measures, result.question.level
    keys = ("quadratic_kappa" if result.scale.is_ordered else "kappa", "macro_auc")
    known = {key: reading(key, found[key], level, say) for key in keys if key in found and found[key].value is not None}
    kappa = say("Quadratic weighted kappa is {reading}.", reading=known.get("quadratic_kappa"))
    if not result.scale.is_ordered:
        kappa = say("Cohen's kappa is {reading}.", reading=known.get("kappa"))
    area = say("The mean AUC is {reading}.", reading=known["macro_auc"]) if "macro_auc" in known else ""
    if not known:
        return ""
    accuracy = say("The accuracy is {reading}.", reading=reading("accuracy", found["accuracy"], level, say))
    return say.sentences(kappa if keys[0] in known else "", area, accuracy, largest_class_sentence(result, model, say))


def _grading(result: ClassResult, model: int, say: Wording) -> str:
    found = result.models[model]
    if not result.scale.is_ordered:
        return ""
    over, under = (int(part.sum()) for part in (np.triu(found.matrix, 1), np.tril(found.matrix, -1)))
    far_over, far_under = (int(part.sum()) for part in (np.triu(found.matrix, 2), np.tril(found.matrix, -2)))
    within = number("within_one", found.measures["within_one"].value or 0.0, say)
    return say.sentences(
        say(
            "Of the {cases} cases, {over} were graded too high and {under} too low.",
            cases=found.cases,
            over=over,
            under=under,
        ),
        say(
            "Agreement within one grade is {share}; by two grades or more, too high: {over}, too low: {under}.",
            share=within,
            over=far_over,
            under=far_under,
        ),
    )


def cell_sentence(result: ClassResult, model: int, truth: int, call: int, say: Wording) -> str:
    """Return what one cell of the matrix holds."""
    found = result.models[model]
    count, cases = int(found.matrix[truth, call]), int(found.sizes[truth])
    names = {"truth": quoted(result, [truth], say), "call": quoted(result, [call], say)}
    text = say("{truth} was called {call} in {count} of its {cases} cases", count=count, cases=cases, **names)
    return say.sentence(say.bracketed(text, share_text(count / cases) if cases else ""))


def margin_sentence(result: ClassResult, model: int, key: str, place: int, say: Wording) -> str:
    """Return what a class's sensitivity or PPV is made of."""
    own = result.models[model].per_class[place]
    told = {"name": quoted(result, [place], say), "right": own.counts.tp}
    told["reading"] = reading(key, own.measures[key], result.question.level, say)
    if key == "ppv":
        called = own.counts.tp + own.counts.fp
        return say("Of the {cases} cases called {name}, {right} truly are: PPV {reading}.", cases=called, **told)
    return say(
        "Of the {cases} cases of {name}, {right} were found: sensitivity {reading}.", cases=own.counts.diseased, **told
    )
