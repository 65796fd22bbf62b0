"""What two thresholds save and what they cost, in words, and how far that can be trusted."""

from collections.abc import Iterator
from dataclasses import replace

from medeval_gui.present.words.measures import estimate_line, name_at_target, prevalence_condition
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.numbers import cases_text, level_text, share_text
from medeval_gui.present.words.threshold import origin_text, rule_text
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Severity
from medeval_gui.results.measures import expected_in_thousand
from medeval_gui.results.zones import Zone, Zones
from medeval_gui.stats.estimate import Estimate

ZONE_NAMES = {"rule_out": later("Ruled out"), "grey": later("Grey zone"), "rule_in": later("Ruled in")}
BOUND_NAMES = {"rule_out": later("Rule-out threshold"), "rule_in": later("Rule-in threshold")}
ZONES_EXPLORATORY = NoticeKind(
    "zones_exploratory",
    Severity.CAUTION,
    "A threshold of the zones was not fixed beforehand, so in new patients its zone may hold more of the wrong class.",
    "A threshold that is set to spare nearly all the diseased of one sample rests on its few most difficult cases, and "
    "the intervals do not allow for that choice. Fix both thresholds, and test them on new data.",
    Topic.THRESHOLD,
)
ZONES_MEET = NoticeKind(
    "zones_meet",
    Severity.NOTE,
    "One threshold gives both required values in these data, so no grey zone is left.",
    "The threshold that was found for one zone would have passed the other's, and was stopped there. Require more to "
    "open a grey zone.",
    Topic.THRESHOLD,
)
ZONE_OUTSIDE_SCORES = NoticeKind(
    "zone_outside_scores",
    Severity.SERIOUS,
    "A threshold of the zones lies outside the scores of {column}. Check that it is on their scale.",
    "Its zone then holds every case or none. Note that 50% means 0.5, not 50.",
    Topic.THRESHOLD,
)
_OF_A_BOUND = ("auc_below_half", "target_beyond_sample", "threshold_inside_limit")


def zone_notices(found: Zones) -> Iterator[Notice]:
    bounds = found.bounds.values()
    own = [notice for bound in bounds for notice in bound.notices]
    if any(notice.code == "threshold_outside_scores" for notice in own):
        yield ZONE_OUTSIDE_SCORES(column=found.bounds["rule_out"].scored.name)
    yield from (each for at, each in enumerate(own) if each.code in _OF_A_BOUND and each not in own[:at])
    if any(bound.exploratory for bound in bounds):
        yield ZONES_EXPLORATORY()
    if found.have_met:
        yield ZONES_MEET()


def zone_rule(name: str, found: Zones, say: Wording) -> str:
    """Return the scores that lie in that zone."""
    out, into = found.bounds["rule_out"], found.bounds["rule_in"]
    if name == "grey":
        return "—" if out.cut == into.cut else say.join([rule_text(out, say), rule_text(into, say, positive=False)])
    return rule_text(out, say, positive=False) if name == "rule_out" else rule_text(into, say)


def origins_sentence(found: Zones, say: Wording) -> str:
    origins = (say.named(say(BOUND_NAMES[name]), origin_text(bound, say)) for name, bound in found.bounds.items())
    return say.sentence(say.clauses(origins))


def zone_sentences(found: Zones, say: Wording, *, beside_others: bool = False) -> list[str]:
    """Return how much work is saved, and who is wrongly ruled out. Beside others, the table tells the rest."""
    out, grey, into = found.zones.values()
    model = found.bounds["rule_out"]
    counts, context = model.totals, model.context

    def reading(estimate: Estimate) -> str:
        return percent_reading(estimate, found, say)

    sentences = []
    if not (context.case_control or counts.missing_class):
        text = later(
            "In these data, ruling out would save the work on {count} of the {cases} cases: {saved}. With those ruled "
            "in settled too, {left} would be left to decide."
        )
        shares = {"saved": reading(out.estimates["share"]), "left": reading(grey.estimates["share"])}
        sentences.append(
            say(text, count=cases_text(out.cases), cases=cases_text(out.cases + grey.cases + into.cases), **shares)
        )
    sentences.append(_ruled_out_sentence(found, say))
    if counts.healthy and not beside_others:
        values = {
            "count": cases_text(into.healthy),
            "cases": cases_text(counts.healthy),
            "share": reading(into.estimates["share_of_healthy"]),
        }
        sentences.append(say("Of the {cases} healthy, {count} would be ruled in: {share}.", **values))
    if context.prevalence and out.at_prevalence and not beside_others:
        sentences.append(_thousand_sentence(out, context.prevalence, found, say))
    for target in (bound.target for bound in found.bounds.values() if bound.target):
        shown = estimate_line(target.measure, target.estimate, model.intervals.level, say).reading
        sentences.append(
            say("{name}, allowing for the search: {reading}.", name=name_at_target(target, say), reading=shown)
        )
    if lacking := model.scored.lacking:
        sentences.append(say("Cases without a result, which are in no zone and save no work: {count}.", count=lacking))
    return list(filter(None, sentences))


def zones_in_brief(found: Zones, say: Wording) -> str:
    """Return the three shares, and the diseased who are ruled out, for one line of the answer."""
    model, out, parts = found.bounds["rule_out"], found.zones["rule_out"], []
    has_shares = not model.counts.missing_class and (out.at_prevalence or not model.context.case_control)
    for name, zone in found.zones.items():
        share = share_text((zone.at_prevalence or zone.estimates)["share"].bounded()[0]) if has_shares else ""
        scores = zone_rule(name, found, say) if name in found.bounds else ""
        parts.append(f"{say.bracketed(say(ZONE_NAMES[name]), scores)} {share}".strip())
    condition = prevalence_condition(model.context.prevalence, say) if out.at_prevalence else ""
    return say.sentences(say.sentence(say.bracketed(say.join(parts), condition)), _ruled_out_sentence(found, say))


def methods_sentence(found: Zones, say: Wording) -> str:
    rules = (
        say.named(say(ZONE_NAMES[name]), say.bracketed(zone_rule(name, found, say), origin_text(bound, say)))
        for name, bound in found.bounds.items()
    )
    return say(
        "The zones of {model} were: {rules}.", model=model_name(found.bounds["rule_out"], say), rules=say.clauses(rules)
    )


def _ruled_out_sentence(found: Zones, say: Wording) -> str:
    out, cases = found.zones["rule_out"], found.bounds["rule_out"].totals.diseased
    values = {
        "count": cases_text(out.diseased),
        "cases": cases_text(cases),
        "share": percent_reading(out.estimates["share_of_diseased"], found, say),
    }
    return say("Of the {cases} diseased, {count} would be ruled out: {share}.", **values) if cases else ""


def percent_reading(estimate: Estimate, found: Zones, say: Wording) -> str:
    """Return a share of cases as a percentage, whatever the style of the measures."""
    in_percent = replace(say, style=replace(say.style, percent=True))
    return estimate_line("prevalence", estimate, found.bounds["rule_out"].intervals.level, in_percent).reading


def _thousand_sentence(out: Zone, prevalence: float, found: Zones, say: Wording) -> str:
    level = found.bounds["rule_out"].intervals.level
    people = (
        expected_in_thousand(out.at_prevalence["share"], 1),
        expected_in_thousand(out.estimates["share_of_diseased"], prevalence),
    )
    ruled_out, missed = (estimate_line("misses_per_1000", each, level, say).reading for each in people)
    text = later(
        "Of 1,000 patients at a prevalence of {prevalence}, expect {ruled_out} to be ruled out, and {missed} of those "
        "to be diseased."
    )
    return say(text, prevalence=level_text(prevalence), ruled_out=ruled_out, missed=missed)
