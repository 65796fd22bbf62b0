"""The strata with their weights, and the assumption that all estimates rest on."""

from medeval_gui.analyses.sampling.strata import stratum_tallies
from medeval_gui.present.blocks import Block, Heading, Note, Paragraph, TextTable
from medeval_gui.present.words.numbers import three_digits
from medeval_gui.present.words.sampling import stratum_name
from medeval_gui.present.words.wording import Wording, later
from medeval_gui.study.study import Study
from medeval_gui.tables.cohort import Cohort

_MOST_IN_THE_DIAGRAM = 8


def sampling_section(cohort: Cohort, say: Wording) -> list[Block]:
    if not cohort.design:
        return []
    return [Heading(say("The sample and its weights")), *strata_table(cohort, say)]


def strata_table(cohort: Cohort, say: Wording) -> list[Block]:
    """Return the strata of a cohort with a design, or else the range of its weights."""
    meaning = say("A weight is the number of cases that a reviewed one stands for. It does not make the sample larger.")
    if not cohort.strata:
        return [Paragraph(say.sentences(say.sentence(*strata_lines(cohort, say)), meaning))]
    tallies = stratum_tallies(cohort)
    has_undecided = any(each.undecided for each in tallies)
    head = [say("Stratum"), say("Cases"), say("Reviewed to a verdict"), say("Diseased"), say("Healthy")]
    head += [say("No verdict"), say("Weight")] if has_undecided else [say("Weight")]
    rows = []
    for each in tallies:
        counts = [each.cases, each.reviewed, each.diseased, each.healthy, *([each.undecided] if has_undecided else [])]
        name, weight = stratum_name(cohort.strata.columns, each.labels, say), each.weight
        rows.append([name, *(f"{count:,}" for count in counts), three_digits(weight) if weight else "—"])
    undecided = (
        say("Cases without a verdict were taken to be like the others of their stratum.") if has_undecided else ""
    )
    return [TextTable(head, rows, "L" + "r" * (len(head) - 1)), Note(say.sentences(meaning, undecided))]


def strata_lines(cohort: Cohort, say: Wording) -> list[str]:
    """Return a line for each stratum where they are few, and otherwise one for the range of the weights."""
    assert cohort.design
    if cohort.strata and len(tallies := stratum_tallies(cohort)) <= _MOST_IN_THE_DIAGRAM:
        text = later("{stratum}: {count} of {cases} reviewed")
        names = (stratum_name(cohort.strata.columns, each.labels, say) for each in tallies)
        pairs = zip(names, tallies, strict=True)
        return [say(text, stratum=name, count=each.reviewed + each.undecided, cases=each.cases) for name, each in pairs]
    weights = cohort.design.weight[cohort.design.weight > 0]
    low, high = (three_digits(float(each)) for each in (weights.min(), weights.max()))
    return [say("The weights run from {low} to {high}", low=low, high=high)]


def design_sentence(study: Study, say: Wording) -> str:
    """Return how the sample was chosen, as the assumption that it is."""
    sampling = study.recipe.sampling
    assert sampling
    columns = say.all_of(say.quote(study.table.find(each), 40) for each in sampling.columns())
    if sampling.weight:
        text = later("The weights assume that each reviewed case was chosen by chance, as {columns} says.")
    elif sampling.strata:
        text = later("The weights assume that the reviewed cases were chosen at random within the strata of {columns}.")
    else:
        text = later("The weights assume that the reviewed cases were chosen at random.")
    return say(text, columns=columns)
