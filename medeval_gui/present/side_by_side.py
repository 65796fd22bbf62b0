"""Tables and boxes in which a finding's models stand beside each other."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from medeval_gui.present.blocks import Block, Heading, NoticeBox, SideBySide, TextTable, with_pictures_of
from medeval_gui.present.words.models import model_name, model_names
from medeval_gui.present.words.notices import notice_text
from medeval_gui.present.words.sampling import weights_note
from medeval_gui.present.words.wording import Wording
from medeval_gui.problems import Notice, Severity
from medeval_gui.results.result import ModelResult

_MOST_ACROSS = 4


@dataclass(frozen=True)
class Remark:
    """A notice as it is printed once for all the models that have it."""

    notice: Notice
    text: str
    models: tuple[str, ...]
    """Their names; none for a notice about the data."""

    @property
    def is_serious(self) -> bool:
        return self.notice.severity is Severity.SERIOUS


def by_model(
    head: Sequence[str], models: Sequence[ModelResult], rows: Sequence[Sequence[str]], say: Wording, caption: str = ""
) -> list[Block]:
    """Return a table with a column for each model after those of `head`, in as many parts as a page's width takes."""
    names, fixed = [*head, *(model_name(model, say, 30) for model in models)], len(head)
    parts = -(-len(models) // _MOST_ACROSS)
    across, tables = -(-len(models) // parts), list[Block]()
    for start in range(fixed, len(names), across):
        top, *body = ([*row[:fixed], *row[start : start + across]] for row in (names, *rows))
        tables.append(TextTable(top, body, "L" + "r" * (len(top) - 1), caption))
    return tables


def cases_note(models: Sequence[ModelResult], say: Wording) -> str:
    """Return how to read the one column of cases, where it is estimated or does not hold for every model."""
    fewer = model_names((model for model in models if model.scored.no_result), say)
    unequal = say("Cases without a result leave fewer than those shown for {models}.", models=fewer) if fewer else ""
    return say.sentences(weights_note(models[0], say), unequal)


def remarks(notices: Iterable[tuple[Notice, ModelResult | None]], among: int, say: Wording) -> list[Remark]:
    """Return each text once, after the names of its models unless it concerns all of so many."""
    alike: dict[str, tuple[Notice, dict[str, None]]] = {}
    for notice, model in notices:
        _, names = alike.setdefault(notice_text(notice, say), (notice, {}))
        names |= {model_name(model, say): None} if model else {}
    return [
        Remark(notice, say.named(say.join(names), text) if 0 < len(names) < among else text, tuple(names))
        for text, (notice, names) in alike.items()
    ]


def remark_box(found: Sequence[Remark]) -> list[Block]:
    return [NoticeBox([(each.text, each.is_serious) for each in found])] if found else []


def of_model(model: ModelResult, column: Sequence[Block], say: Wording) -> list[Block]:
    """Return a figure's column with the model's name in its heading, and in that of its file."""
    name = model_name(model, say)
    named = [Heading(say.named(name, each.text)) if isinstance(each, Heading) else each for each in column]
    return with_pictures_of(name, named)


def in_pairs(columns: Sequence[Sequence[Block]]) -> list[Block]:
    """Return the columns two abreast."""
    pairs = itertools.zip_longest(columns[::2], columns[1::2], fillvalue=list[Block]())
    return [SideBySide([87, 87], pair) for pair in pairs]
