"""Pairing findings with scores by name, as `prob_Effusion` belongs to the label or the column `Effusion`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from medeval_gui.problems import Progress
from medeval_gui.tables.cells.categories import categories, category_key
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.roles.findings import all_findings, likely_separator
from medeval_gui.tables.roles.proposal import SCORE_WORDS, TRUTH_WORDS, as_score, name_words, sampled
from medeval_gui.tables.roles.truth import MOST_VALUES, Truth, known_class, well_known_pair
from medeval_gui.tables.table import Table

_TRUTH_ROLE = re.compile(
    r"\b(ground|truth|true|labels?|outcome|diagnosis|status|reference|ref|gold|standard|actual|target|gt|y|dx|has|is)\b"
    r"|診斷|真實|實際|參考標準|金標準|結果|確診|標籤|有無|是否|\(.*\)$"
)
_SCORE_ROLE = re.compile(r"(ai|model|scores?|prob(ability|s)?|pred(icted|iction)?|p|risk|分數|機率|預測|模型)+")
_CODES = {"-1", "0", "1", "2"}

Pairs = dict[Truth, tuple[str, ...]]
"""Each truth with its score columns."""


@dataclass(frozen=True)
class Proposal:
    pairs: Pairs
    labels: tuple[Truth, ...]
    """All findings of the column that lists them, also those without a score."""


def propose_pairs(table: Table, chosen: Truth | None, *, quick: bool = False) -> Proposal:
    """Return them in the order of the score columns. A quick look reads a sample, and may miss rare findings."""
    samples = sampled(table)
    words = {name: [table.label(name, text) for text in sample] for name, sample in samples.items()}
    columns = {
        Truth(name): _TRUTH_ROLE.sub(" ", name_words(name)) for name in words if _holds_truths(name, words[name])
    }
    scores = [name for name in samples if Truth(name) not in columns and as_score(name_words(name), samples[name]) > 0]
    lists = [name for name in words if name not in scores and not SCORE_WORDS.search(name_words(name))]
    lists = [name for name in lists if Truth(name) not in columns]
    if chosen and chosen.column in words and (chosen.separator or chosen.column in lists):
        lists.insert(0, chosen.column)

    def merit(name: str) -> tuple[bool, bool, bool, int]:
        found = len(_paired(_labels(name, words[name], chosen), scores))
        return found > 0, bool(chosen and chosen.column == name), bool(TRUTH_WORDS.search(name_words(name))), found

    best, labels = max(lists, key=merit, default=None), dict[Truth, str]()
    if best and (merit(best)[0] or (chosen and chosen.column == best)):
        labels = _labels(best, words[best] if quick else table.labelled(best).tolist(), chosen)

    def trust(truth: Truth) -> tuple[bool, bool, bool]:
        """Return its rank among those of one name. A bare column may be a model's call, and a list a test's reason."""
        name = name_words(truth.column)
        named = TRUTH_WORDS.search(name) or _TRUTH_ROLE.search(name)
        return bool(chosen and chosen.separator and chosen.column == truth.column), bool(named), not truth.separator

    names = labels | columns
    by_trust = {each: names[each] for each in sorted(names, key=trust, reverse=True)}
    return Proposal(_paired(by_trust, scores), tuple(labels))


def likely_pairs(table: Table, _progress: Progress) -> Pairs:
    """Return those of a quick look, before any truth is chosen."""
    return propose_pairs(table, None, quick=True).pairs


def _holds_truths(name: str, sample: Sequence[str]) -> bool:
    """Return whether it does, also with a few doubtful values, which are asked about later."""
    keys = {key for key in map(category_key, set(sample)) if not is_missing(key)}
    worded = len(keys) <= 4 and any(known_class(key) is not None for key in keys)
    has_truth_values = keys and (well_known_pair(keys) or keys <= _CODES or worded)
    return bool(has_truth_values) and not SCORE_WORDS.search(name_words(name))


def _labels(column: str, cells: list[str], chosen: Truth | None) -> dict[Truth, str]:
    values = categories(as_cells(cells)).values
    like = chosen if chosen and chosen.column == column and chosen.separator else None
    separator = (like and like.separator) or likely_separator(values) or "|"
    findings = all_findings(values, separator)[:MOST_VALUES]
    healthy = like.negative if like else ()
    return {Truth(column, (each.label,), healthy, separator=separator): name_words(each.label) for each in findings}


def _paired(names: Mapping[Truth, str], scores: Sequence[str]) -> Pairs:
    """Return each truth's scores. One goes to the longest name in it: `prob_lung_mass` to Lung mass, not Mass."""
    by_name: dict[str, Truth] = {}
    for truth, name in names.items():
        if len(key := "".join(_parts(name))) > key.isascii() and not key.isdigit():
            by_name.setdefault(key, truth)
    found: dict[Truth, dict[str, bool]] = {}
    for score in scores:
        if held := [run for run in _runs(_parts(name_words(score))) if run in by_name]:
            name = max(held, key=len)
            rest = "".join(_parts(name_words(score))).replace(name, " ").split()
            found.setdefault(by_name[name], {})[score] = all(_SCORE_ROLE.fullmatch(each) for each in rest)
    # Beside `prob_Effusion`, `prob_Pericardial_Effusion` is for something else.
    return {
        truth: tuple(score for score, exact in own.items() if exact or not any(own.values()))
        for truth, own in found.items()
    }


def _parts(name: str) -> list[str]:
    """Return its words and numbers. Chinese has no spaces, so each of its characters is one."""
    return re.findall(r"[a-z]+|\d+|[^\W_]", name)


def _runs(parts: Sequence[str]) -> Iterator[str]:
    for start in range(min(len(parts), 40)):
        yield from ("".join(parts[start:end]) for end in range(start + 1, min(len(parts), 40) + 1))
