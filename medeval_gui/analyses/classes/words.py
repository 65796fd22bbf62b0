"""What the classes, the models and the measures are called, and how an estimate of them is printed."""

from collections.abc import Sequence

from medeval_gui.analyses.classes.differences import Key
from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.names import each_named
from medeval_gui.present.words.measures import NAMES, telling_texts
from medeval_gui.present.words.numbers import NumberStyle, level_text
from medeval_gui.present.words.wording import Later, Wording, shorten
from medeval_gui.stats.estimate import Estimate
from medeval_gui.study.classes.decision import is_a_cut
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.numbers import is_bare_number
from medeval_gui.tables.cells.rare_values import may_be_quoted

OVER_ALL: Later[dict[str, str]] = {
    "macro_sensitivity": "Macro sensitivity",
    "macro_f1": "Macro F1",
    "quadratic_kappa": "Weighted kappa, quadratic",
    "linear_kappa": "Weighted kappa, linear",
    "kappa": "Cohen's kappa",
    "macro_auc": "Mean AUC",
    "hand_till_auc": "Hand and Till's AUC",
    "within_one": "Within one grade",
    "over_grading": "Graded too high",
    "under_grading": "Graded too low",
    "accuracy": "Accuracy",
}
"""In the order in which they are shown."""
_IN_A_SENTENCE: Later[dict[str, str]] = {
    "macro_sensitivity": "macro sensitivity",
    "macro_f1": "macro F1",
    "quadratic_kappa": "quadratic weighted kappa",
    "linear_kappa": "linear weighted kappa",
    "kappa": "Cohen's kappa",
    "macro_auc": "mean AUC",
    "hand_till_auc": "Hand and Till's AUC",
    "within_one": "agreement within one grade",
    "accuracy": "accuracy",
}
MEANINGS: Later[dict[str, str]] = {
    "macro_sensitivity": "The mean of the classes' sensitivities. Each class counts alike, however rare.",
    "macro_f1": "The mean of the classes' F1 scores, each of which combines a sensitivity and a PPV.",
    "quadratic_kappa": "Agreement with the truth beyond chance. An error counts by the square of the grades between.",
    "linear_kappa": "Agreement with the truth beyond chance. An error counts by the number of grades between.",
    "kappa": "Agreement with the truth beyond chance: 0 is chance and 1 is perfect. All errors count alike.",
    "macro_auc": "The mean of each class's AUC against all other cases. It uses the probabilities, not the calls.",
    "hand_till_auc": "The mean AUC over all pairs of classes, which does not depend on how common they are.",
    "within_one": "The share of all cases that got the right grade or one next to it.",
    "over_grading": "The share of all cases that got a higher grade than the true one.",
    "under_grading": "The share of all cases that got a lower grade than the true one.",
    "accuracy": "The share of all cases in the right class. It depends heavily on how common each class is.",
}
_WHY_NOT: Later[dict[str | None, str]] = {
    "no_diseased": "no case of it",
    "no_healthy": "no other cases",
    "no_positive_calls": "never chosen",
    "no_negative_calls": "always chosen",
    "no_probability": "a class has no probability",
    "one_class": "only one class",
    "one_category": "only one class",
    "class_absent": "a class has no case",
}


def class_names(result: ClassResult, say: Wording) -> list[str]:
    """Return each class's label or name, as one among the others."""
    truth = result.study.table.find(str(result.question.roles.truth))
    return list(each_named(say.labels.value(truth, name) for name in result.scale.names))


def quoted(result: ClassResult, places: Sequence[int], say: Wording) -> str:
    names = class_names(result, say)
    return say.join((say.quote(names[place], 40) for place in places), 8)


def model_names(result: ClassResult, say: Wording) -> list[str]:
    return list(each_named(say.labels.column(title) for title in result.question.roles.titles))


def model_name(result: ClassResult, model: int, say: Wording) -> str:
    return shorten(model_names(result, say)[model], 40)


def public(value: str) -> str:
    """Return a value that the user named, unless it reads like a note about a patient."""
    return value if may_be_quoted(Category(category_key(value), value, 0), expected=True) else "…"


def decision_name(result: ClassResult, places: Sequence[int], say: Wording) -> str:
    """Return a name such as "moderate or worse"."""
    names = [shorten(name, 30) for name in class_names(result, say)]
    if len(places) == 1 or not is_a_cut(result.scale, places):
        return say.join((names[place] for place in places), 6)
    lowest = names[places[0]]
    return f"≥ {lowest}" if all(map(is_bare_number, names)) else say("{grade} or worse", grade=lowest)


def measure_name(key: str, say: Wording, *, ordered: bool = False) -> str:
    if key == "f1":
        return "F1"
    return say("Exact agreement (accuracy)") if key == "accuracy" and ordered else say((NAMES | OVER_ALL)[key])


def key_name(result: ClassResult, key: Key, say: Wording) -> str:
    if isinstance(key, int):
        return say("Sensitivity for {name}", name=quoted(result, [key], say))
    return measure_name(key, say, ordered=result.scale.is_ordered)


def key_in_sentence(result: ClassResult, key: Key, say: Wording) -> str:
    if isinstance(key, int):
        return say("sensitivity for {name}", name=quoted(result, [key], say))
    return say(_IN_A_SENTENCE[key])


def number(key: str, value: float, say: Wording) -> str:
    """Return a share in the user's style, and a kappa, F1 score or AUC as a decimal."""
    if key.endswith("auc"):
        return say.style.auc(value)
    if key.endswith(("kappa", "f1")):
        return NumberStyle(digits=say.style.digits).proportion(round(value, 12) + 0.0).replace("-", "−")
    return say.style.proportion(value)


def signed(key: str, value: float, say: Wording) -> str:
    """Return a difference in that measure."""
    value = round(value, 12) + 0.0
    return say.style.signed(value) if key.endswith(("auc", "kappa", "f1")) else say.style.difference(value)


def brief(key: Key, estimate: Estimate | None, say: Wording, *, is_difference: bool = False) -> str:
    """Return it with its limits, for a table whose heading names the level."""
    return _reading(key, estimate, "", say, is_difference=is_difference)


def reading(key: Key, estimate: Estimate, level: float, say: Wording, *, is_difference: bool = False) -> str:
    """Return it with its limits and their level, for a sentence."""
    return _reading(key, estimate, f"{level_text(level)} CI ", say, is_difference=is_difference)


def _reading(key: Key, estimate: Estimate | None, level: str, say: Wording, *, is_difference: bool) -> str:
    text = signed if is_difference else number
    if estimate is None:
        return "—"
    if estimate.value is None:
        return f"— ({say(_WHY_NOT[estimate.note])})"
    if estimate.lower is None:
        return f"{text(str(key), estimate.value, say)} {say('(too few patients for an interval)')}"
    value, lower, upper = telling_texts(str(key), estimate, say, text)
    return f"{value} ({level}{lower}, {upper})"


def named_in_class_report(result: ClassResult) -> dict[str, list[str]]:
    """Return each column, with those of its values that a report's labels can replace."""
    roles = result.question.roles
    found = {result.study.table.find(str(roles.truth)): list(result.scale.names)}
    found |= {title: [] for title in roles.titles}
    for each in result.subgroups:
        found.setdefault(each.groups.column, [label for label, _ in each.found if label])
    return found
