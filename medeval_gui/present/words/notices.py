"""A notice in the user's language, with its details filled in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from medeval_gui.names import each_named
from medeval_gui.present.words.cohort import list_with_rare
from medeval_gui.present.words.measures import NAMES, name_at_prevalence, name_in_sentence
from medeval_gui.present.words.notice_texts import (
    COUNTED_ROWS_LEFT_OUT,
    RESHAPED_ROWS_NOT_JOINED,
    TEXTS,
    UNSCORED_IN_A_SAMPLE,
)
from medeval_gui.present.words.numbers import share_text
from medeval_gui.present.words.sampling import stratum_name
from medeval_gui.present.words.topics import LESSON_OF, Topic
from medeval_gui.present.words.verdicts import beyond_sample_text
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.problems import Notice, Severity


@dataclass(frozen=True)
class NoticeKind:
    """A notice of one analysis, with its words. Those that all share are worded in `notice_texts.py`."""

    code: str
    severity: Severity
    line: str
    reason: str
    """The answer to its "why?"."""
    lesson: Topic
    fill: Callable[[Mapping[str, Any], Wording], Mapping[str, Any]] = lambda details, _say: details
    """Returns the values for its line, where its details need wording."""

    def __call__(self, severity: Severity | None = None, **details: Any) -> Notice:
        return _WordedNotice(self.code, self.severity if severity is None else severity, details, kind=self)

    def among(self, notices: Iterable[Notice]) -> list[Notice]:
        return [each for each in notices if isinstance(each, _WordedNotice) and each.kind is self]


@dataclass(frozen=True, kw_only=True)
class _WordedNotice(Notice):
    kind: NoticeKind


def notice_text(notice: Notice, say: Wording) -> str:
    details = dict(notice.details)
    if "column" in details:
        details["column"] = say.set_apart(details["column"])
    if isinstance(notice, _WordedNotice):
        return say(notice.kind.line, **notice.kind.fill(details, say))
    if notice.code == "accuracy_misleading":
        details["baseline"] = say.style.proportion(details["baseline"])
        details["answer"] = say("negative") if details["all_healthy"] else say("positive")
    if "proportions" in details:
        details |= {key: say.style.proportion(value) for key, value in details["proportions"].items()}
        details |= {"first": say(NAMES["sensitivity"]).lower(), "second": say(NAMES["specificity"]).lower()}
    if "shares" in details:
        details |= {key: share_text(value) for key, value in details["shares"].items()}
    if notice.code == "goal_not_met":
        return _goals_text(details, say)
    if notice.code == "target_beyond_sample":
        opening = say(TEXTS[notice.code][0], measure=name_in_sentence(details["held"], say))
        return say.sentences(opening, beyond_sample_text(details["held"], details["required"], details["needed"], say))
    if "strata" in details:
        columns, labels = details["strata"]
        names = [stratum_name(columns, each, say) for each in labels]
        details["strata"] = say.clauses(names if len(names) <= 4 else [*names[:4], "…"])
    if "names" in details:
        quoted = [say.quote(name, 40) for name in each_named(details["names"])]
        details["names"] = list_with_rare(quoted, details.get("rare", 0), say, 6)
    if "measure" in details:
        details["measure"] = say(NAMES[details["measure"]])
    details = {key: f"{value:.6g}" if isinstance(value, float) else value for key, value in details.items()}
    if "lowest" in details:
        return say.sentences(say(TEXTS[notice.code][0], **details), say(UNSCORED_IN_A_SAMPLE, **details))
    if details.get("reshaped"):
        return say(RESHAPED_ROWS_NOT_JOINED, **details)
    return say(COUNTED_ROWS_LEFT_OUT if "all_cases" in details else TEXTS[notice.code][0], **details)


def _goals_text(details: Mapping[str, Any], say: Wording) -> str:
    parts = (
        (TEXTS["goal_not_met"][0], details["measures"]),
        (later("Goal not proven: {measures}."), details["unproven"]),
        (later("Cannot tell whether the goal is met: {measures}."), details["withheld"]),
    )
    stated = details["stated"]
    named = ((text, say.join(name_at_prevalence(key, stated, say) for key in keys)) for text, keys in parts if keys)
    return say.sentences(*(say(text, measures=names) for text, names in named))


def notice_reason(notice: Notice, say: Wording) -> str:
    return say(notice.kind.reason if isinstance(notice, _WordedNotice) else TEXTS[notice.code][1])


def lesson_of(notice: Notice) -> Topic:
    return notice.kind.lesson if isinstance(notice, _WordedNotice) else LESSON_OF[notice.code]
