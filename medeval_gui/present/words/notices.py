"""A notice in the user's language, with its details filled in."""

from collections.abc import Sequence

from medeval_gui.names import each_named
from medeval_gui.present.words.marking import later
from medeval_gui.present.words.measures import NAMES, difference_text, estimate_line, name_in_sentence
from medeval_gui.present.words.notice_texts import TEXTS, VARIANTS
from medeval_gui.present.words.numbers import level_text, share_text
from medeval_gui.present.words.sentences import list_with_rare
from medeval_gui.present.words.verdicts import beyond_sample_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice
from medeval_gui.stats.estimate import Estimate


def notice_text(notice: Notice, say: Wording) -> str:
    details = dict(notice.details)
    if notice.code == "accuracy_misleading":
        details["baseline"] = say.style.proportion(details["baseline"])
        details["answer"] = say("negative") if details["all_healthy"] else say("positive")
    if "proportions" in details:
        details |= {key: say.style.proportion(value) for key, value in details["proportions"].items()}
        details |= {"first": say(NAMES["sensitivity"]).lower(), "second": say(NAMES["specificity"]).lower()}
    if "shares" in details:
        details |= {key: share_text(value) for key, value in details["shares"].items()}
    if "prevalence" in details:
        details["prevalence"] = level_text(details["prevalence"])
    if "falls" in details:
        details["falls"] = say.clauses(
            _fall(key, each, details["level"], say) for key, each in details["falls"].items()
        )
    if notice.code == "goal_not_met":
        return _goals_text(details["measures"], details["withheld"], details["stated"], say)
    if notice.code == "target_beyond_sample":
        opening = say(TEXTS[notice.code][0], measure=name_in_sentence(details["held"], say))
        return say.sentences(opening, beyond_sample_text(details["held"], details["required"], details["needed"], say))
    if notice.code == "few_for_partial_auc":
        return say(TEXTS[notice.code][0], measure=name_in_sentence(details["measure"], say))
    if "names" in details:
        details["names"] = list_with_rare(
            [say.quote(name, 40) for name in each_named(details["names"])], details.get("rare", 0), say, 6
        )
    if "measure" in details:
        details["measure"] = say(NAMES[details["measure"]])
    details = {key: f"{value:.6g}" if isinstance(value, float) else value for key, value in details.items()}
    variant = details.get("variant")
    return say(VARIANTS[notice.code, variant] if variant else TEXTS[notice.code][0], **details)


def _fall(key: str, estimates: Sequence[Estimate], level: float, say: Wording) -> str:
    then, now, difference = estimates
    return say(
        "{measure} from {then} to {now}, a change of {difference}",
        measure=name_in_sentence(key, say),
        then=estimate_line(key, then, level, say).value,
        now=estimate_line(key, now, level, say).value,
        difference=estimate_line(key, difference, level, say, difference_text).reading,
    )


def _goals_text(unmet: Sequence[str], withheld: Sequence[str], stated: float | None, say: Wording) -> str:
    def name(key: str) -> str:
        if stated and key in ("ppv", "npv"):
            return say(
                "{measure} at a prevalence of {prevalence}", measure=say(NAMES[key]), prevalence=level_text(stated)
            )
        return say(NAMES[key])

    parts = ((TEXTS["goal_not_met"][0], unmet), (later("Cannot tell whether the goal is met: {measures}."), withheld))
    return say.sentences(*(say(text, measures=say.join(map(name, keys))) for text, keys in parts if keys))


def notice_reason(notice: Notice, say: Wording) -> str:
    return say(TEXTS[notice.code][1])
