"""The words of a reviewer's workbook, by which it is also read again in either language."""

from functools import cache

from medeval_gui.present.words.wording import LANGUAGES, Wording, later
from medeval_gui.study.review.review import ADJUDICATOR, Answer, Review
from medeval_gui.tables.cells.spelling import fold

ANSWER, REVIEWER, SAMPLE, ROW = later("Your answer"), later("Reviewer name"), later("Sample code"), later("Row")
ADJUDICATOR_NAME, COMMENT = later("Adjudicator"), later("Your comment")
ANSWER_NAMES = {
    Answer.POSITIVE: later("Positive"),
    Answer.NEGATIVE: later("Negative"),
    Answer.CANNOT_TELL: later("Cannot tell"),
}


@cache
def spellings(message: str) -> frozenset[str]:
    """Return the message in every language, folded."""
    return frozenset(fold(Wording(language)(message)) for language in LANGUAGES)


def is_reserved(heading: str) -> bool:
    """Return whether a column of this name would be taken for one of the workbook's own."""
    return is_answer_heading(heading) or any(fold(heading) in spellings(own) for own in (COMMENT, REVIEWER, SAMPLE))


def answer_heading(review: Review, say: Wording) -> str:
    """Return it with what the reviewers look for."""
    return say.bracketed(say(ANSWER), review.finding) if review.finding else say(ANSWER)


def is_answer_heading(heading: str) -> bool:
    name, bracket, rest = fold(heading).partition("(")
    return name.strip() in spellings(ANSWER) and (not bracket or rest.endswith(")"))


def name_of(review: Review, who: int, say: Wording) -> str:
    return say(ADJUDICATOR_NAME) if who == ADJUDICATOR else review.reviewers[who].name


def id_heading(review: Review, say: Wording) -> str:
    return review.id_column or say(ROW)


def answer_name(answer: str, say: Wording) -> str:
    return "" if answer == Answer.NONE else say(ANSWER_NAMES[Answer(answer)])


def question_of(review: Review, say: Wording) -> str:
    """Return what a reviewer is asked about each case."""
    if review.finding:
        return say("Is this case positive for {finding}?", finding=review.finding)
    return say("Is this case positive or negative?")
