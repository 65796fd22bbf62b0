"""A planned sample as blocks and as JSON."""

from collections.abc import Sequence

from medeval_gui.present.blocks import Block, Heading, Note, NoticeBox, Paragraph, TextTable
from medeval_gui.present.json_values import Json
from medeval_gui.present.words.measures import measure_name
from medeval_gui.present.words.numbers import exact_text, level_text, share_text
from medeval_gui.present.words.wording import Wording, later, shorten
from medeval_gui.study.design_notices import FEW_IN_A_STRATUM, are_few
from medeval_gui.study.review.plan import Layout, SamplePlan
from medeval_gui.study.review.review import Stratum

_GUESS_FITS = 0.03


def stratum_name(label: str, say: Wording) -> str:
    return shorten(label, 40) or say("No score")


def strata_table(strata: Sequence[Stratum], score: str, say: Wording) -> TextTable:
    whole = Stratum(say("Total"), sum(each.size for each in strata), sum(each.drawn for each in strata))
    rows = [
        [stratum_name(each.label, say), f"{each.size:,}", f"{each.drawn:,}", share_text(each.drawn / each.size)]
        for each in (*strata, whole)
    ]
    head = [shorten(say.labels.column(score), 40), say("Cases"), say("Drawn"), say("Share drawn")]
    return TextTable(head, rows, "Lrrr")


def expected_blocks(plan: SamplePlan, say: Wording) -> list[Block]:
    """Return the widths to expect, beside those of a simple random sample, and what they rest on."""
    population, number = plan.layout.population, say.style.proportion
    rows = [
        [measure_name(key, say), *map(number, (population.value(key), width, plan.simple_widths[key]))]
        for key, width in plan.widths.items()
    ]
    assumed = say("Value so far") if plan.layout.found else say("Guessed value")
    head = [say("Measure"), assumed, say("Width with this sample"), say("With a simple random sample")]
    basis = say(
        "Each width runs from the lower to the upper limit of a {level} interval, averaged over simulated samples. "
        "Wrong guesses change the widths, but do not bias the results.",
        level=level_text(plan.level),
    )
    patients = (
        say("A patient's rows are taken to have a correlation of 0.5.") if population.rows_per_patient > 1 else ""
    )
    cautions = [(text, False) for text in plan_cautions(plan, say)]
    return [
        *([NoticeBox(cautions)] if cautions else []),
        Heading(say("Precision to expect")),
        TextTable(head, rows, "Lrrr"),
        Note(say.sentences(basis, _threshold_sentence(plan.layout, say), patients)),
    ]


def plan_cautions(plan: SamplePlan, say: Wording) -> list[str]:
    layout, cautions = plan.layout, []
    population, possible = layout.population, layout.population.value("sensitivity")
    if not layout.found and abs(possible - layout.design.guesses.sensitivity) > _GUESS_FITS:
        share = share_text(float(population.sizes[population.positive].sum() / population.sizes.sum()))
        text = say(
            "The threshold calls {share} of the cases positive, which does not fit the guesses. The plan takes a "
            "sensitivity of {value} instead. Check the prevalence, the threshold and which scores are suspicious.",
            share=share,
            value=say.style.proportion(possible),
        )
        cautions.append(text)
    if plan.widths["sensitivity"] > 0.4:
        cautions.append(say("This sample will say little about sensitivity: too few of its cases will be diseased."))
    if any(are_few(each.drawn, each.size) for each in plan.strata):
        text = later(
            "A stratum with fewer than {count} cases to review makes the intervals rough. The result will say so."
        )
        cautions.append(say(text, count=FEW_IN_A_STRATUM))
    return cautions


def plan_blocks(plan: SamplePlan, say: Wording) -> list[Block]:
    opening = say("The sample has {drawn} of {cases} cases.", drawn=plan.total, cases=len(plan.layout.codes))
    return [
        Paragraph(opening),
        strata_table(plan.strata, plan.layout.design.score.column, say),
        *expected_blocks(plan, say),
    ]


def plan_json(plan: SamplePlan) -> Json:
    population = plan.layout.population
    expected = {
        key: {"value": population.value(key), "width": width, "simple_width": plan.simple_widths[key]}
        for key, width in plan.widths.items()
    }
    return {"size": plan.total, "level": plan.level, "threshold": plan.layout.threshold, "expected": expected}


def _threshold_sentence(layout: Layout, say: Wording) -> str:
    value = layout.frame.scored.names.get(layout.threshold) or exact_text(layout.threshold)
    if layout.found:
        return say("They start from the results so far, at the threshold of the draw ({value}).", value=value)
    if layout.design.threshold is not None or layout.frame.scored.is_call:
        return ""
    return say("No threshold was given, so they are for one near {value}.", value=value)
