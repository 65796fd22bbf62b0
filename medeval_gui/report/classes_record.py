"""The end of the report of a study of several classes: its methods, and all that it was made from."""

from collections.abc import Iterator
from datetime import datetime

from medeval_gui.analyses.classes.result import ClassResult
from medeval_gui.analyses.classes.words import decision_name, public
from medeval_gui.present.blocks import Block, Fact
from medeval_gui.present.words.method_texts import SOURCES, Method
from medeval_gui.present.words.numbers import exact_text, level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.report.closing import repeating_section, stated_methods
from medeval_gui.report.record import recipe_facts

_METHODS = {
    "softmax": Method("Logits were turned into probabilities by a softmax."),
    "calls": Method("The most probable class was taken as the model's call, and of several the first."),
    "shares": Method(
        "Accuracy, and each class's sensitivity, specificity and predictive values against all other cases, have "
        "Wilson's score interval {source}.",
        SOURCES["wilson"],
    ),
    "means": Method(
        "Means are over the classes that the truth has, with equal weights. They and each class's F1 score have a "
        "score interval for a mean of proportions, with effective numbers of cases from linearised variances, "
        "adapting {source}.",
        SOURCES["andres"],
    ),
    "kappa": Method(
        "Kappa has a score interval around its linearised variance {source}.",
        "Fleiss JL, Cohen J, Everitt BS. Large sample standard errors of kappa and weighted kappa. Psychol Bull "
        "1969;72:323–327.",
    ),
    "weighted": Method("Its weights are linear or quadratic in the number of grades between the truth and the call."),
    "areas": Method(
        "Each class's AUC is the empirical one against all other cases, with ties counted as half, DeLong's variance "
        "{source} and that same score interval.",
        SOURCES["delong"],
    ),
    "hand_till": Method(
        "Hand and Till's AUC is the mean over all pairs of classes {source}.",
        "Hand DJ, Till RJ. A simple generalisation of the area under the ROC curve for multiple class classification "
        "problems. Mach Learn 2001;45:171–186.",
    ),
    "patients": Method(
        "Variances were taken over patients, and the cases divided by the design effect {source}, which allows for a "
        "fraction of a patient on whom the model fails wholly.",
        SOURCES["korn"],
    ),
    "paired": Method(
        "Two models were compared on the cases that both have. A difference has the interval of its linearised "
        "variance, with half a case more on which they differ, or a patient for a weighted kappa,"
        " adapting {source}.",
        "Agresti A, Min Y. Simple improved confidence intervals for comparing matched proportions. Stat Med "
        "2005;24:729–740.",
    ),
    "earlier": Method(
        "The earlier study was taken as an independent sample, and the interval of a change was recovered from those "
        "of the two studies {source}.",
        SOURCES["zou"],
    ),
    "holm": Method(
        "The p-values follow from those intervals. The main measure's were adjusted over the comparisons, and all "
        "others together, by Holm's method {source}.",
        SOURCES["holm"],
    ),
}


def methods_section(result: ClassResult, say: Wording) -> list[Block]:
    outputs = [own.outputs for own in result.cases.models if own.outputs]
    has_changes, has_pairs = bool(result.change and result.change.models), bool(result.comparisons)
    unused = {
        "softmax": not any(each.are_logits for each in outputs),
        **dict.fromkeys(("calls", "areas", "hand_till"), not outputs),
        "weighted": not result.scale.is_ordered,
        "patients": not any(own.patients for own in result.models),
        "paired": not has_pairs,
        "earlier": not has_changes,
        "holm": not (has_pairs or has_changes),
    }
    used = [method for key, method in _METHODS.items() if not unused.get(key)]
    return stated_methods(used, result.study.table, result.question.level, say)


def record_section(result: ClassResult, say: Wording, made: datetime) -> list[Block]:
    return repeating_section(class_facts(result, say), result.cases.exclusions, result.study.table, say, made)


def class_facts(result: ClassResult, say: Wording) -> list[Fact]:
    """Return the files and every choice."""
    facts, question = recipe_facts(result.study.plain, say), result.question
    if earlier := result.study.earlier:
        files = (f"{source.name} · {source.sha256}" for source in earlier.study.table.sources)
        facts.append((say("Earlier study"), [earlier.name, *files]))
    facts += _role_facts(result, say)
    for each in result.subgroups:
        edges = say.join(map(exact_text, each.groups.edges))
        facts.append((say("Subgroups by"), say.bracketed(say.labels.beside(each.groups.column), edges)))
    if question.decision:
        facts.append((say("Counts as diseased"), decision_name(result, result.decisions[0][0].places, say)))
    return [*facts, (say("Confidence level"), level_text(question.level))]


def _role_facts(result: ClassResult, say: Wording) -> Iterator[Fact]:
    roles, scale = result.question.roles, result.scale
    truth = result.study.table.find(str(roles.truth))
    names = [say.labels.beside(truth, name) for name in scale.names]
    yield say("Reference standard"), say.labels.beside(truth)
    yield (say("Order of the grades"), " < ".join(names)) if scale.is_ordered else (say("Classes"), say.join(names))
    if roles.same:
        yield say("Other names for a class"), [f"{public(value)} → {public(own)}" for value, own in roles.same]
    if roles.left_out:
        yield say("No class"), say.join(map(public, roles.left_out))
    for model, title, own in zip(roles.models, roles.titles, result.cases.models, strict=True):
        pairs = [f"{public(value)} → {meant}" for value, meant in model.meanings]
        kind = (
            say("A column of calls")
            if own.outputs is None
            else say("Logits")
            if own.outputs.are_logits
            else say("Probabilities")
        )
        pairs += (f"{column} → {meant}" for meant, column in model.outputs)
        yield say("Model"), [say.bracketed(say.labels.beside(title), kind), *([say.clauses(pairs)] if pairs else [])]
    if roles.text_is_missing:
        yield say("Other text among the scores"), say("No result")
