"""What returned workbooks gave, and what is to be done next, in words."""

from collections.abc import Sequence

from medeval_gui.analyses.review.headings import ANSWER_NAMES, name_of
from medeval_gui.analyses.review.returned import Receipt
from medeval_gui.present.blocks import Block, NoticeBox, Paragraph
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.wording import Later, Wording, shorten
from medeval_gui.study.review.review import ADJUDICATOR, Review

_MOST_NAMED = 30
_FAULTS: Later[dict[str, str]] = {
    "changed": "Answers that replace a different one ({count}): {ids}",
    "kept": "Answers that differ from an earlier one, and are not taken ({count}): {ids}",
    "unknown": "Ids that were not asked about, and are ignored ({count}): {ids}",
    "conflicting": "Ids that are there twice with different answers, of which none is taken ({count}): {ids}",
    "doubled": "Ids that are there twice, and count once ({count}): {ids}",
    "unreadable": "Answers that cannot be understood, and are not taken ({count}): {ids}",
    "missing": "Ids that still need an answer, and are missing from the file ({count}): {ids}",
    "blank": "Ids that were left without an answer ({count}): {ids}",
}


def receipt_blocks(review: Review, receipts: Sequence[Receipt], say: Wording) -> list[Block]:
    """Return what each file gave. The blocks name cases, so they are for the screen and never for a report."""
    blocks: list[Block] = []
    for receipt in receipts:
        named = {"file": say.quote(receipt.file), "name": name_of(review, receipt.who, say)}
        taken = say.plural(
            "{file}: {count} new answer from {name}.", "{file}: {count} new answers from {name}.", receipt.new, **named
        )
        faults = [
            (say(text, count=len(ids), ids=say.join((shorten(each, 70) for each in ids), _MOST_NAMED)), False)
            for key, text in _FAULTS.items()
            if (ids := getattr(receipt, key))
        ]
        blocks += [Paragraph(taken), *([NoticeBox(faults)] if faults else [])]
        if receipt.unreadable or receipt.conflicting:
            blocks.append(Paragraph(_mending_sentences(review, receipt.who, say)))
    return blocks


def _mending_sentences(review: Review, who: int, say: Wording) -> str:
    mend = say(
        "Give each of these cases one answer from the list ({answers}), and import the file again.",
        answers=say.join(map(say, ANSWER_NAMES.values())),
    )
    meanwhile = say("Until then, a case without this reviewer's answer is settled by the other reviewers alone.")
    return say.sentences(mend, meanwhile if who != ADJUDICATOR and len(review.reviewers) > 1 else "")


def changes_question(review: Review, receipts: Sequence[Receipt], say: Wording) -> str:
    """Return which earlier answers these files would replace, and what to check first."""
    lines = [
        say(
            "{file} would replace earlier answers of {name} ({count}): {ids}",
            file=say.quote(each.file),
            name=name_of(review, each.who, say),
            count=len(each.changed),
            ids=say.join((shorten(case, 30) for case in each.changed), 5),
        )
        for each in receipts
        if each.changed
    ]
    advice = say("If many differ, one column may have been sorted without the others. Nothing has been taken yet.")
    return "\n\n".join([*lines, advice])


def receipt_json(review: Review, receipt: Receipt) -> Json:
    name = None if receipt.who == ADJUDICATOR else review.reviewers[receipt.who].name
    faults = {key: list(getattr(receipt, key)) for key in _FAULTS}
    return {"file": receipt.file, "reviewer": name, "new": receipt.new, **faults}


def next_step(review: Review) -> str:
    """Return `review` while a case has no reading, then `adjudicate` while one is disputed, and then `evaluate`."""
    return "review" if "" in review.readings else "adjudicate" if review.open_cases(ADJUDICATOR) else "evaluate"


def next_step_sentence(review: Review, say: Wording) -> str:
    step, behind = next_step(review), [each.name for each in review.reviewers if each.answered < len(review.cases)]
    if step == "review":
        count = review.readings.count("")
        return say.plural("{count} case is waiting for an answer.", "{count} cases are waiting for an answer.", count)
    if step == "adjudicate":
        count = len(review.open_cases(ADJUDICATOR))
        return say.plural(
            "{count} disagreement is waiting for the adjudicator.",
            "{count} disagreements are waiting for the adjudicator.",
            count,
        )
    if behind:
        return say("Every case has an answer, but not yet from {names}.", names=say.join(behind))
    return say("The review is complete.")


def telling_sentence(columns: Sequence[str | None], say: Wording) -> str:
    """Return the warning of columns that seem to give the score away, or nothing where there are none."""
    names = [say.quote(name, 40) if name else say("the row's number") for name in columns]
    return say("Reviewers could guess the score from {columns}.", columns=say.join(names, 8)) if names else ""
