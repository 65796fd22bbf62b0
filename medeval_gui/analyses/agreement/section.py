"""One panel of raters as a section, as JSON and as sheets."""

from collections.abc import Iterator

from medeval_gui.present.blocks import Block, Fact, Heading, Note, Paragraph, notice_box
from medeval_gui.present.json_values import Json
from medeval_gui.present.rater_agreement import agreement_blocks, agreement_json, agreement_rows
from medeval_gui.present.sheet_rows import Row, SheetRows
from medeval_gui.present.words.cohort import list_with_rare
from medeval_gui.present.words.notices import NoticeKind
from medeval_gui.present.words.raters import rater_line, rater_notices
from medeval_gui.present.words.topics import Topic
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice, Severity
from medeval_gui.study.raters import Compared, RaterPanel, RaterStudy
from medeval_gui.tables.cells.categories import Category, category_key
from medeval_gui.tables.cells.rare_values import may_be_quoted

SYNONYMS = NoticeKind(
    "ratings_may_be_one",
    Severity.SERIOUS,
    "The ratings {names} count as different, though they seem to mean the same.",
    "Two spellings of one answer count as a disagreement. Give them one value, with the step that replaces values.",
    Topic.MATRIX,
    lambda details, say: {"names": say.all_of(map(say.quote, details["values"]))},
)
_MOST_NAMED = 12


def category_names(compared: Compared, say: Wording, *, on_screen: bool = False) -> list[str]:
    """Return each category's name or, where a report must not quote it, its number."""
    rater, unquoted = compared.panel.raters.columns[0], [] if on_screen else _unquoted(compared)
    categories = enumerate(compared.cases.scale.categories)
    return [f"#{place + 1}" if place in unquoted else say.labels.value(rater, each.label) for place, each in categories]


def _unquoted(compared: Compared) -> list[int]:
    """Return the places of rare words, which may be notes about a patient. One that two raters use is expected."""
    named, users = set(map(category_key, compared.panel.raters.order)), (compared.agreement.uses > 0).sum(axis=0)
    categories = enumerate(compared.cases.scale.categories)
    return [at for at, each in categories if not may_be_quoted(each, expected=each.key in named or users[at] > 1)]


def panel_name(panel: RaterPanel, say: Wording) -> str:
    if panel.consensus:
        return say("Agreement between the readers of {column}", column=say.quote(panel.consensus, 40))
    return say("Agreement between raters")


def panel_section(rated: RaterStudy, say: Wording, *, on_screen: bool = False) -> list[Block]:
    return [Heading(panel_name(rated.compared.panel, say)), *panel_blocks(rated, say, on_screen=on_screen)]


def panel_blocks(rated: RaterStudy, say: Wording, *, on_screen: bool = False) -> list[Block]:
    """Return who was compared on which cases, the measures and the counts."""
    compared = rated.compared
    names, raters = category_names(compared, say, on_screen=on_screen), compared.panel.raters.columns
    withheld = say("A number after # stands for a rare value, which is not quoted.") if _unquoted(compared) else ""
    return [
        *notice_box(list(_synonym_notices(compared)), say),
        Paragraph(say.sentences(*_who_sentences(compared, say), *_scope_sentences(rated, say)), leads=True),
        *agreement_blocks(compared.agreement, names, say, raters),
        Note(
            say.sentences(
                _order_sentence(compared, names, say),
                "" if on_screen else withheld,
                say("Raters who agree may still be wrong."),
            )
        ),
    ]


def _who_sentences(compared: Compared, say: Wording) -> Iterator[str]:
    """Yield who is compared, and who is not."""
    names = [say.quote(name, 40) for name in compared.panel.raters.columns]
    yield say("The raters are {names}.", names=say.join(compared.agreement.compared(names), _MOST_NAMED))
    if called_in := [names[place] for place in compared.agreement.tie_breakers]:
        yield say("Left out for rating mostly where they differ: {names}.", names=say.join(called_in, _MOST_NAMED))


def _scope_sentences(rated: RaterStudy, say: Wording) -> Iterator[str]:
    """Yield how its cases differ from those of the study's other results."""
    recipe, unrated = rated.study.recipe, rated.compared.panel.raters.unrated
    if unrated:
        quotable = [text for text in unrated if may_be_quoted(Category(category_key(text), text, 0), expected=False)]
        values = list_with_rare(list(map(say.quote, quotable)), len(unrated) - len(quotable), say, _MOST_NAMED)
        yield say("Taken as no rating: {values}.", values=values)
    if recipe.sampling:
        yield say("Agreement is that among the rated cases, without weights, so it need not hold for the whole cohort.")
    if recipe.pooling:
        yield say("Ratings are not pooled: each row of a patient counts.")
    if recipe.new_patients_only:
        yield say("Returning patients are included here.")


def _order_sentence(compared: Compared, names: list[str], say: Wording) -> str:
    if compared.agreement.is_withheld:
        return ""
    if not compared.cases.scale.is_ordered:
        unordered = say("No order of the categories is given or known, so every disagreement counts alike.")
        return unordered if len(names) > 2 else ""
    order = say("The weighted kappas take these grades as equally far apart: {grades}.", grades=say.join(names, 20))
    of_numbers = say("They mean nothing if the numbers are only names.")
    are_numbers = not compared.panel.raters.order and any(letter.isdigit() for letter in "".join(names))
    return say.sentences(order, of_numbers if are_numbers else "")


def panel_sentence(compared: Compared, say: Wording) -> str:
    """Return percent agreement and kappa, for where there is room for one line."""
    lines = (rater_line(compared.agreement, key, say) for key in ("agreement", "kappa"))
    readings = say.clauses(say.named(each.name, each.reading) for each in lines)
    return say.bracketed(readings, say("first readers only") if compared.agreement.tie_breakers else "")


def panel_notices(compared: Compared) -> list[Notice]:
    """Return those that its section shows."""
    return [*_synonym_notices(compared), *rater_notices(compared.agreement, category_names(compared, Wording()))]


def _synonym_notices(compared: Compared) -> Iterator[Notice]:
    scale = compared.cases.scale
    if places := scale.synonyms:
        yield SYNONYMS(values=[scale.categories[place].label for place in places])


def panel_facts(compared: Compared, say: Wording) -> Iterator[Fact]:
    raters = compared.panel.raters
    yield say("Raters"), say.join(map(say.labels.beside, raters.columns))
    if raters.order:
        yield say("Order of the grades"), say.join(category_names(compared, say))


def panel_json(compared: Compared) -> Json:
    panel, ordered = compared.panel, compared.cases.scale.is_ordered
    who: Json = {"raters": list(panel.raters.columns), "consensus": panel.consensus, "ordered": ordered}
    return who | agreement_json(compared.agreement, category_names(compared, Wording()))


def panel_rows(compared: Compared, say: Wording) -> SheetRows:
    """Yield the measures, each rater's use of each category, and two raters' cross table."""
    agreement, names = compared.agreement, category_names(compared, say)
    raters = agreement.compared(compared.panel.raters.columns)
    whose: Row = {say("Raters"): say.join(raters)}
    for row in agreement_rows(agreement, names, say):
        yield say("Agreement between raters"), whose | row
    for rater, uses in zip(raters, agreement.compared(agreement.uses.tolist()), strict=True):
        for name, count in zip(names, uses, strict=True):
            yield say("Ratings"), whose | {say("Rater"): rater, say("Rating"): name, say("Cases"): count}
    for first, counts in enumerate([] if agreement.cross_table is None else agreement.cross_table.tolist()):
        for second, count in zip(names, counts, strict=True):
            pair: Row = {say("First rater's rating"): names[first], say("Second rater's rating"): second}
            yield say("Pairs of ratings"), whose | pair | {say("Cases"): count}
