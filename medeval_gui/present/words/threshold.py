"""A threshold in words: which cases it calls positive, and where it came from."""

from collections.abc import Iterable, Mapping, Sequence

from medeval_gui.present.words.measures import prevalence_condition
from medeval_gui.present.words.models import model_name, threshold_names
from medeval_gui.present.words.numbers import exact_text, share_text
from medeval_gui.present.words.wording import Later, Wording, later, shorten
from medeval_gui.results.result import ModelResult
from medeval_gui.results.threshold import Origin
from medeval_gui.stats.ranking import Rule
from medeval_gui.stats.threshold_search import Search

RULE_SIGNS = {Rule.GE: "≥", Rule.GT: ">", Rule.LE: "≤", Rule.LT: "<"}
_OPPOSITES = {Rule.GE: Rule.LT, Rule.GT: Rule.LE, Rule.LE: Rule.GT, Rule.LT: Rule.GE}
SEARCH_NAMES = {
    Search.YOUDEN: later("Youden's best"),
    Search.CLOSEST: later("Closest to the corner"),
    Search.SENSITIVITY: later("Sensitivity at least"),
    Search.SPECIFICITY: later("Specificity at least"),
    Search.COST: later("False alarms that one miss is worth"),
}
_ORIGINS = {
    Origin.FOUND: later("{search}, chosen on these data"),
    Origin.MOVED: later("Chosen by hand on these data"),
    Origin.GIVEN: later("Entered by the user"),
    Origin.DECLARED: later("Fixed beforehand: {source}"),
    Origin.CARRIED: later("Carried over from {source}"),
    Origin.REUSED: later("From {source}, which shares patients"),
    Origin.CALL: later("The calls as they were made"),
    Origin.MIDDLE: later("The middle score, as a starting point"),
}
_ORIGIN_SENTENCES: Later[dict[Origin, str]] = {
    Origin.FOUND: "The threshold is exploratory: it was found in these same data ({search}).",
    Origin.MOVED: "The threshold is exploratory: it was chosen by hand while looking at these same data.",
    Origin.GIVEN: "The threshold is exploratory: it was entered by the user, and not declared as fixed beforehand.",
    Origin.DECLARED: "The threshold was fixed beforehand, as declared by the author (source: {source}).",
    Origin.CARRIED: "The threshold was fixed beforehand: it was carried over from the earlier study {source}.",
    Origin.REUSED: "The threshold is exploratory: it comes from the earlier study {source}, which shares many "
    "patients.",
    Origin.CALL: "The calls were taken as they were made.",
    Origin.MIDDLE: "The threshold is only a starting point: the middle score.",
}


def origin_text(model: ModelResult, say: Wording, templates: Mapping[Origin, str] = _ORIGINS) -> str:
    aim, search = model.aim, ""
    if aim:
        search = f"{say(SEARCH_NAMES[aim.search])} {exact_text(aim.value) if aim.value else ''}".strip()
        if aim.search is Search.COST:
            weighed = prevalence_condition(model.context.prevalence, say)
            search = say.join([search, weighed or say("at this sample's prevalence")])
    is_call = model.takes_calls_as_made and not model.threshold.origin.is_prespecified
    origin = Origin.CALL if is_call else model.threshold.origin
    return say(templates[origin], search=search, source=shorten(model.threshold.source, 300))


def threshold_text(model: ModelResult) -> str:
    return exact_text(model.printed_threshold, model.scored.names)


def rule_text(model: ModelResult, say: Wording, *, positive: bool = True) -> str:
    """Return what it calls positive, or negative, as a text such as `≥ 0.5`. A limit is bracketed: `≥ (<0.01)`."""
    scored, rule = model.scored, model.scored.rule if positive else _OPPOSITES[model.scored.rule]
    if len(scored.levels) == 2 and model.cut == 1:
        return f"= {shorten(say.labels.level(scored.column, scored.levels[rule.high_is_positive]), 60)}"
    shown = shorten(exact_text(model.printed_threshold, threshold_names(scored, say)), 60)
    shown = f"({shown})" if shown[:1] in "<>" else shown
    return f"{RULE_SIGNS[rule]} {shown} {shorten(scored.unit, 20)}".strip()


def decision_text(model: ModelResult, say: Wording) -> str:
    name = model_name(model, say, 80)
    return say("A case is called positive where {score} {rule}.", score=name, rule=rule_text(model, say))


def threshold_sentences(model: ModelResult, say: Wording) -> str:
    return say.sentences(decision_text(model, say), _provenance(model, say))


def all_threshold_sentences(models: Sequence[ModelResult], say: Wording) -> str:
    """Return the rules in one sentence, and then each origin once."""
    if len(models) == 1:
        return threshold_sentences(models[0], say)
    rules = say.clauses(f"{model_name(model, say, 80)} {rule_text(model, say)}" for model in models)
    opening = say("Each model calls a case positive by its own rule: {rules}.", rules=rules)
    return say.sentences(opening, *provenances(models, say, named=True))


def provenances(models: Iterable[ModelResult], say: Wording, *, named: bool) -> list[str]:
    """Return where their thresholds come from, once for those that are alike."""
    alike: dict[str, list[str]] = {}
    for model in models:
        alike.setdefault(_provenance(model, say), []).append(model_name(model, say))
    return [say.named(say.all_of(names), text) if named else text for text, names in alike.items()]


def _provenance(model: ModelResult, say: Wording) -> str:
    returning = ""
    if (share := model.threshold.returning) and not model.is_call:
        returning = say("Of these cases, {share} are of patients who were also in that study.", share=share_text(share))
    return say.sentences(origin_text(model, say, _ORIGIN_SENTENCES), returning)
