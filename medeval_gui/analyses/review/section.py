"""How a review stands, as blocks and as JSON. None of it names a case."""

import numpy as np

from medeval_gui.analyses.review.headings import ANSWER_NAMES
from medeval_gui.analyses.review.plan_section import strata_table
from medeval_gui.present.blocks import Block, Heading, Note, Paragraph, TextTable
from medeval_gui.present.json_values import Json
from medeval_gui.present.rater_agreement import agreement_blocks, agreement_json
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.agreement import RaterAgreement, rater_agreement
from medeval_gui.study.review.columns import drawn_rows
from medeval_gui.study.review.review import ADJUDICATOR, Answer, Review
from medeval_gui.study.study import Study
from medeval_gui.tables.roles.patients import patient_codes

_ANSWERS = "".join(ANSWER_NAMES)
_CODES = [answer.name.lower() for answer in ANSWER_NAMES]


def reviewers_agreement(study: Study) -> RaterAgreement | None:
    """Return that among the drawn cases, unweighted, or `None` while no case has two readings."""
    review, table, patients, patient = study.recipe.review, study.table, study.recipe.patients, None
    if review is None or max(map(len, review.readings)) < 2:
        return None
    if patients:
        codes = patient_codes(table, table.find(patients.column))[drawn_rows(table, review)]
        patient = np.unique(np.where(codes < 0, -1 - np.arange(len(codes)), codes), return_inverse=True)[1]
    ratings = np.array([list(map(_ANSWERS.find, each.answers)) for each in review.reviewers])
    return rater_agreement(ratings, len(_ANSWERS), study.question.intervals.level, patient=patient, positive=0)


def answer_names(say: Wording) -> list[str]:
    return list(map(say, ANSWER_NAMES.values()))


def tally(review: Review) -> dict[str, int]:
    """Return the drawn cases by their outcome, which add up to all, and then by how they came to it."""
    unresolved, disputed = len(review.open_cases(ADJUDICATOR)), len(review.disputed)
    return {
        "drawn": len(review.cases),
        **_counted(review.settled),
        "unresolved": unresolved,
        "unanswered": review.readings.count(""),
        "read_once": sum(len(answers) == 1 for answers in review.readings),
        "disputed": disputed,
        "adjudicated": disputed - unresolved,
    }


def review_blocks(
    review: Review, agreement: RaterAgreement | None, say: Wording, blinding: str = "", *, with_strata: bool = True
) -> list[Block]:
    """Return the draw, the answers and the reviewers' agreement. `blinding` says what the shown columns tell."""
    return [
        Heading(say("The review")),
        Paragraph(draw_sentences(review, say), leads=with_strata),
        *([strata_table(review.strata, review.design.score.column, say)] if with_strata else []),
        Paragraph(say.sentences(shown_sentence(review, say), blinding, window_sentence(review, say))),
        Paragraph(say.sentences(settling_sentences(review, say), removal_sentence(review, say)), leads=True),
        answers_table(review, say),
        *agreement_section(review, agreement, say),
    ]


def agreement_section(review: Review, agreement: RaterAgreement | None, say: Wording) -> list[Block]:
    if agreement is None:
        return []
    caveat = say(
        "Agreement is that among the drawn cases, before adjudication and without weights. The sample's mix of cases "
        "is not the cohort's, so agreement in the whole cohort would differ."
    )
    names = [each.name for each in review.reviewers] if len(review.reviewers) == 2 else []
    blocks = agreement_blocks(agreement, answer_names(say), say, names)
    return [Heading(say("Agreement between the reviewers")), *blocks, Note(caveat)]


def draw_sentences(review: Review, say: Wording) -> str:
    drawn = say(
        "{drawn} of {cases} cases were drawn at random within strata of {score}, with the seed {seed}.",
        drawn=len(review.cases),
        cases=sum(each.size for each in review.strata),
        score=say.quote(review.design.score.column, 60),
        seed=str(review.design.seed),
    )
    first, *later = (f"{sum(each.drawn for each in strata):,}" for strata in review.rounds)
    grown = say("The sample began with {first}, and was enlarged by {later}.", first=first, later=say.all_of(later))
    return say.sentences(drawn, grown if later else "")


def shown_sentence(review: Review, say: Wording) -> str:
    """Return what the reviewers were given. What they saw elsewhere, the program cannot know."""
    columns = [say.quote(name, 40) for name in (review.id_column, *review.seen) if name]
    shown = say.join([*([] if review.id_column else [say("the row's number")]), *columns], 12)
    return say("The workbooks and the review window show the cases in shuffled order, with {columns}.", columns=shown)


def window_sentence(review: Review, say: Wording) -> str:
    """Return who could have looked the scores up, or nothing where all answers came in workbooks."""
    names = [each.name for each in review.reviewers if each.in_window]
    names += [say("the adjudicator")] if review.adjudicated_in_window else []
    text = say(
        "Answers by {names} were given in MedEval, with the study and its scores at hand.", names=say.all_of(names)
    )
    return text if names else ""


def removal_sentence(review: Review, say: Wording) -> str:
    names = say.all_of(dict.fromkeys(review.removed))
    return say("Earlier answers by {names} were taken out of the review.", names=names) if names else ""


def settling_sentences(review: Review, say: Wording) -> str:
    counts = tally(review)
    if len(review.reviewers) == 1:
        return say("There was one reviewer, so no answer was checked by another.")
    return say.sentences(
        say("A case is settled where all who read it agree, and otherwise by an adjudicator who sees their answers."),
        say("Disagreements: {disputed}, of which adjudicated: {adjudicated}.", **counts),
        say("Cases with one reading only: {read_once}.", **counts) if counts["read_once"] else "",
    )


def answers_table(review: Review, say: Wording) -> TextTable:
    lines = [(each.name, each.answers) for each in review.reviewers]
    if review.disputed:
        lines.append((say("Adjudicator"), "".join(review.adjudications[case] for case in review.disputed)))
    if len(review.reviewers) > 1:
        lines.append((say("Settled"), review.settled))
    rows = [[name, *(f"{own.count(answer):,}" for answer in Answer)] for name, own in lines]
    return TextTable([say("Reviewer"), *answer_names(say), say("Still open")], rows, "Lrrrr")


def review_json(review: Review, agreement: RaterAgreement | None) -> Json:
    design = review.design
    return {
        "sample": review.mark,
        "truth": review.column,
        "score": design.score.column,
        "edges": list(design.edges or ()),
        "seed": design.seed,
        "guesses": {"prevalence": design.guesses.prevalence, "sensitivity": design.guesses.sensitivity},
        "id": review.id_column,
        "shown": list(review.seen),
        "rounds": [sum(each.drawn for each in strata) for strata in review.rounds],
        "strata": [{"label": each.label, "size": each.size, "drawn": each.drawn} for each in review.strata],
        "reviewers": [
            {"name": each.name, **_counted(each.answers), "open": len(review.cases) - each.answered}
            for each in review.reviewers
        ],
        "in_window": [each.name for each in review.reviewers if each.in_window],
        "adjudicated_in_window": review.adjudicated_in_window,
        "removed": list(review.removed),
        "cases": tally(review),
        "agreement": agreement and agreement_json(agreement, _CODES),
    }


def _counted(answers: str) -> dict[str, int]:
    return dict(zip(_CODES, map(answers.count, _ANSWERS), strict=True))
