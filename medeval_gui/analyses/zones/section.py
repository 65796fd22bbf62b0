"""The three zones as a figure, a table and sentences."""

from collections.abc import Sequence

from medeval_gui.analyses.zones.sentences import (
    ZONE_NAMES,
    origins_sentence,
    zone_notices,
    zone_rule,
    zone_sentences,
)
from medeval_gui.present.blocks import Block, Bullets, Heading, Note, Picture, TextTable, notice_box
from medeval_gui.present.figures import colours
from medeval_gui.present.figures.distribution import Distribution, View
from medeval_gui.present.figures.figure import Boxes, Figure, Label, Layer, Line
from medeval_gui.present.side_by_side import remark_box, remarks
from medeval_gui.present.words.measures import brackets_note, brief
from medeval_gui.present.words.models import model_name
from medeval_gui.present.words.numbers import cases_text, level_text
from medeval_gui.present.words.wording import Wording
from medeval_gui.results.zones import ZONES, Zones


def zones_section(found: Zones, view: View, say: Wording) -> list[Block]:
    return [*zones_picture(found, view, say), *zone_results(found, say)]


def zone_results(found: Zones, say: Wording) -> list[Block]:
    """Return all but the figure."""
    return [
        Bullets(zone_sentences(found, say)),
        _table(_rows(found, say), found, say),
        Note(say.sentences(_note(found, say), origins_sentence(found, say))),
        *notice_box(list(zone_notices(found)), say),
    ]


def zones_side_by_side(of_each: Sequence[Zones], say: Wording) -> list[Block]:
    models = [found.bounds["rule_out"] for found in of_each]
    named = [(model_name(model, say), found) for model, found in zip(models, of_each, strict=True)]
    origins: dict[str, list[str]] = {}
    for name, found in named:
        origins.setdefault(origins_sentence(found, say), []).append(name)
    notices = ((notice, found.bounds["rule_out"]) for found in of_each for notice in zone_notices(found))
    return [
        _table([row for name, found in named for row in ([name], *_rows(found, say))], of_each[0], say),
        Note(
            say.sentences(
                _note(of_each[0], say), *(say.named(say.all_of(names), text) for text, names in origins.items())
            )
        ),
        Bullets(
            [say.named(name, say.sentences(*zone_sentences(found, say, beside_others=True))) for name, found in named]
        ),
        *remark_box(remarks(notices, len(models), say)),
    ]


def zones_picture(found: Zones, view: View, say: Wording) -> list[Block]:
    model = found.bounds["rule_out"]
    figure = zones_figure(Distribution(model.scored, view, say), found, say)
    title = say("Two thresholds for {score}", score=model_name(model, say, 70))
    return [Heading(title), Picture(say("Two thresholds"), figure, (180, 52)), Note(say.sentence(figure.description))]


def zones_figure(distribution: Distribution, found: Zones, say: Wording) -> Figure:
    """Return the scores with both thresholds. Pale are the diseased who are ruled out, and the healthy ruled in."""
    (out, into), x, y = found.bounds.values(), distribution.x, distribution.y
    low, high = sorted(map(distribution.threshold_position, (out, into)))
    layers: list[Layer] = [
        Boxes([low], [high], [y.low], [y.high], colours.GREY_ZONE),
        *distribution.cases(out, into),
        *(Line([at, at], [y.low, y.high], colours.INK, 2) for at in (low, high)),
    ]
    across, down = (x.high - x.low) * 0.01, (y.high - y.low) * 0.055
    sides = ZONES if out.scored.rule.high_is_positive else ZONES[::-1]
    middle = min(max((low + high) / 2, x.low + 42 * across), x.high - 25 * across)  # clear of the other two labels
    for height, ink, kind, title in (
        (y.high - down, colours.DISEASED, "diseased", say("Diseased ({count})", count=cases_text(out.totals.diseased))),
        (y.low + down, colours.HEALTHY, "healthy", say("Healthy ({count})", count=cases_text(out.totals.healthy))),
    ):
        left, grey, right = (
            f"{say(ZONE_NAMES[name])} {cases_text(getattr(found.zones[name], kind))}" for name in sides
        )
        layers.append(Label(x.low + across, height, say.named(title, left), ink, "left"))
        layers += [Label(middle, height, grey, ink, "center"), Label(x.high - across, height, right, ink, "right")]
    rules = say.clauses(say.named(say(ZONE_NAMES[name]), zone_rule(name, found, say)) for name in found.zones)
    return Figure(x, y, (), layers, say.sentences(say("Scores of the diseased and the healthy."), rules))


def _table(rows: Sequence[Sequence[str]], like: Zones, say: Wording) -> Block:
    names = [say("Share of all"), say("Risk of disease")]
    if (stated := like.bounds["rule_out"].context.prevalence) and like.zones["grey"].at_prevalence:
        names = [say("{measure} at {prevalence}", measure=name, prevalence=level_text(stated)) for name in names]
    head = [say("Zone"), say("Scores"), say("Diseased"), say("Healthy")]
    return TextTable([*head, *names, say("Likelihood ratio")], rows, "lLrrrrr")


def _rows(found: Zones, say: Wording) -> list[list[str]]:
    model, rows = found.bounds["rule_out"], []
    for name, zone in found.zones.items():
        estimates = {**zone.estimates, **zone.at_prevalence}
        shown = {"share": "prevalence", "risk": "ppv", "likelihood_ratio": "lr_positive"}
        cells = [
            brief(like, estimates[key], model, say) if estimates[key].value is not None else "—"
            for key, like in shown.items()
        ]
        cells[:2] = ["—", "—"] if model.context.case_control and not zone.at_prevalence else cells[:2]
        rows.append(
            [
                say(ZONE_NAMES[name]),
                zone_rule(name, found, say),
                cases_text(zone.diseased),
                cases_text(zone.healthy),
                *cells,
            ]
        )
    return rows


def _note(found: Zones, say: Wording) -> str:
    model = found.bounds["rule_out"]
    basis = say("Share and risk are at this sample's prevalence.")
    if (stated := model.context.prevalence) and found.zones["grey"].at_prevalence:
        basis = say("Share and risk are at a prevalence of {prevalence}.", prevalence=level_text(stated))
    elif model.context.case_control:
        basis = say("In a case-control study, share and risk need your own prevalence.")
    elif model.is_weighted and isinstance(found.zones["grey"].cases, int):
        basis = say.sentences(basis, say("The shares are counted over all cases, reviewed or not."))
    return say.sentences(brackets_note(model.intervals.level, say), basis)
