"""The receipt for files that a monitoring study took in."""

from medeval_gui.present.words.wording import Later, Wording
from medeval_gui.study.monitoring.study import Addition

LEFT_OUT: Later[dict[str, str]] = {
    "filtered": "Left out by a filter or step",
    "undated": "Without a date",
    "stray_date": "With a date far from the rest",
    "unmatched": "Only in a joined file",
    "waiting": "Kept until their examination is added with its date",
}
"""By the codes of `CountedCases.left_out`."""
_TALLIES: Later[dict[str, str]] = {
    "new": "New cases",
    "scores": "Earlier cases that got a score",
    "truths": "Earlier cases that got a truth",
    "scores_changed": "Cases whose score was changed",
    "truths_changed": "Cases whose truth was changed",
    "drawn": "Cases drawn for review",
    "answered": "Cases with an answer",
    "undecided": 'Cases with no clear answer, such as "cannot tell"',
    "repeats": "Other rows, of cases that were already there",
    "sent_again": "Of those, in the same file with another score",
    "text": "Scores that are text, taken for empty",
    "looked_up": "Rows kept for the cases that they are joined to",
    "hidden": "Hidden rows left out",
    "none_kept": "Rows of which a step kept none",
}
_MOST_NAMED = 4


def addition_sentences(addition: Addition, say: Wording) -> list[str]:
    """Return what was added, and then each tally and caution as a sentence."""

    def listed(names: list[str] | tuple[str, ...]) -> str:
        return say.join(map(say.quote, dict.fromkeys(names)), _MOST_NAMED)

    files, tally = listed([each.name for each in addition.files]), addition.tally
    sentences = [say("Added {files}.", files=files)]
    if addition.first and addition.last:
        sentences = [
            say(
                "Added {files}, with cases from {first} to {last}.",
                files=files,
                first=addition.first,
                last=addition.last,
            )
        ]
    counts = ((name, tally.get(code, 0), code) for code, name in (_TALLIES | LEFT_OUT).items())
    told = ((name, count) for name, count, code in counts if count or (code == "new" and not addition.review))
    sentences += [say.sentence(say.named(say(name), count)) for name, count in told]
    if addition.awaited:
        sentences.append(say("These cases wait for the file with {names}.", names=listed(addition.awaited)))
    if addition.no_truth:
        sentences.append(
            say("These cases have no truth in {names} yet. It can be added later.", names=listed(addition.no_truth))
        )
    if addition.without:
        sentences.append(say("The files went without {names}.", names=listed(addition.without)))
    if addition.skipped:
        remedy = say(
            "{names} could not be made from these files alone. Add them again together with the other files of those "
            "dates.",
            names=listed(addition.skipped),
        )
        sentences.append(remedy)
    if addition.passed_over:
        sentences.append(
            say("Passed over, as no file of this study's kinds: {files}.", files=listed(addition.passed_over))
        )
    return sentences
