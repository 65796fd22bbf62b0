"""The four questions on how a study was conducted, and their answers."""

from collections.abc import Mapping

from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.results.conduct import Conduct, Verified

QUESTIONS: Later[dict[str, str]] = {
    "verified": "Which cases were checked against the reference standard?",
    "only_disagreements": "Were only disagreements with the AI read again?",
    "reviewers_saw_ai": "Did those who decided the truth see the AI's result?",
    "trained_on_these": "Was the model trained or tuned on any of these patients?",
}
"""By their fields in `Conduct`."""
_WHO: Later[dict[object, str]] = {
    Verified.ALL: "All of them",
    Verified.RANDOM: "A random sample, also one within strata",
    Verified.SUSPECTED: "Mainly where the AI or a doctor suspected disease",
}
_YES_OR_NO: Later[dict[object, str]] = {False: "No", True: "Yes"}
_STATEMENTS: Later[dict[tuple[str, object], str]] = {
    ("verified", Verified.ALL): "the truth was sought for every case",
    ("verified", Verified.RANDOM): "the truth was sought for a random sample",
    ("verified", Verified.SUSPECTED): "the truth was sought mainly where disease was suspected",
    ("only_disagreements", False): "no reading was repeated only for disagreeing with the model",
    ("only_disagreements", True): "only readings that disagreed with the model were repeated",
    ("reviewers_saw_ai", False): "the truth was decided without sight of the model's result",
    ("reviewers_saw_ai", True): "the truth was decided with sight of the model's result",
    ("trained_on_these", False): "the model was neither trained nor tuned on these patients",
    ("trained_on_these", True): "the model was trained or tuned on some of these patients",
}


def answers_to(question: str) -> Mapping[object, str]:
    return _WHO if question == "verified" else _YES_OR_NO


def conduct_sentence(conduct: Conduct, say: Wording) -> str:
    """Return the answers that were given, as the author's statement."""
    stated = [say(_STATEMENTS[each]) for each in vars(conduct).items() if each in _STATEMENTS]
    return say("The author states that {statements}.", statements=say.clauses(stated)) if stated else ""
