"""Pairing findings with scores by name, as `prob_Effusion` belongs to the label or the column `Effusion`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.column import as_cells
from medeval_gui.tables.roles.column_names import (
    SCORE_WORDS,
    TRUTH_WORDS,
    is_clerical,
    means_diseased,
    name_parts,
    name_words,
)
from medeval_gui.tables.roles.findings import all_findings, likely_separator
from medeval_gui.tables.roles.namesakes import holds_truths, namesakes
from medeval_gui.tables.roles.readers import outside, reading_panels
from medeval_gui.tables.roles.samples import Sample, samples_of
from medeval_gui.tables.roles.truth import MOST_VALUES, Truth
from medeval_gui.tables.table import OF_THE_STACK, Table

_TRUTH_ROLE = re.compile(
    r"\b(ground|truth|true|labels?|outcome|diagnosis|status|reference|ref|gold|standard|actual|target|gt|y|dx|has|is)\b"
    r"|診斷|真實|實際|參考標準|金標準|結果|確診|標籤|有無|是否|\(.*\)$"
    r"|诊断|真实|实际|参考标准|金标准|结果|确诊|标签|有无|consensus|共識|共识"
)
_SCORE_ROLE = re.compile(
    r"(ai|model|scores?|prob(ability|s)?|pred(icted|iction)?|p|risk|分[數数]|[機概]率|預測|预测|模型)+"
)

Pairs = dict[Truth, tuple[str, ...]]
"""Each truth with its score columns."""


@dataclass(frozen=True)
class Proposal:
    pairs: Pairs
    labels: tuple[Truth, ...]
    """All findings of the column that lists them, also those without a score."""


def propose_pairs(table: Table, chosen: Truth | None, *, quick: bool = False) -> Proposal:
    """Return them in the order of the score columns. A quick look reads a sample, and may miss rare findings."""
    samples = samples_of(table)
    words = {sample.column: sample.labelled for sample in samples}
    joined = namesakes(samples, table.source.name)
    samples = joined.without_calls(samples)
    samples = outside(reading_panels(table, samples), samples)
    columns = _truths_by_name(samples, joined.calls_on)
    rest = [sample for sample in samples if Truth(sample.column) not in columns]
    scores = [sample.column for sample in rest if _holds_scores(sample)]
    unnamed = (sample.column for sample in rest if not SCORE_WORDS.search(sample.name))
    lists = [column for column in unnamed if column not in scores and column not in OF_THE_STACK]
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
    pairs = _paired(by_trust, scores)
    for column, calls in joined.calls_on.items():
        pairs[Truth(column)] = (*pairs.get(Truth(column), ()), *calls)
    return Proposal(pairs, tuple(labels))


def _holds_scores(sample: Sample) -> bool:
    """Return whether it holds numbers, or a model's positive and negative calls."""
    return not is_clerical(sample.name) and bool(
        len(sample.numbers) or (SCORE_WORDS.search(sample.name) and sample.is_pair)
    )


def _truths_by_name(samples: Sequence[Sample], calls_on: Mapping[str, Sequence[str]]) -> dict[Truth, str]:
    """Return each column that could be a truth, with the words that name its finding."""
    truths = (
        sample
        for sample in samples
        if sample.column in calls_on or (holds_truths(sample) and not SCORE_WORDS.search(sample.name))
    )
    return {Truth(each.column): _TRUTH_ROLE.sub(" ", each.name) for each in truths if each.column not in OF_THE_STACK}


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
        if len(key := "".join(name_parts(name))) > key.isascii() and not key.isdigit():
            by_name.setdefault(key, truth)
    found: dict[Truth, dict[str, str]] = {}
    for score in scores:
        parts = name_parts(name_words(score))
        if held := [run for run in _runs(parts) if run in by_name]:
            name = max(held, key=len)
            rest = re.sub(" ?".join(map(re.escape, name)), "|", " ".join(parts))
            found.setdefault(by_name[name], {})[score] = re.sub(r"(?<=[^ -~]) (?=[^ -~])", "", rest)
    pairs = {}
    for truth, rests in found.items():
        own = _without_the_healthy(rests)
        # Beside `prob_Effusion`, `prob_Pericardial_Effusion` is for something else.
        exact = [score for score in own if _is_only_a_role(rests[score])]
        if own:
            pairs[truth] = tuple(exact or own)
    return pairs


def _is_only_a_role(rest: str) -> bool:
    return all(_SCORE_ROLE.fullmatch(side) for side in rest.replace(" ", "").split("|") if side)


def _without_the_healthy(rests: Mapping[str, str]) -> list[str]:
    """Return a finding's scores but those for its absence, by what their names say besides the finding."""

    def is_for_the_healthy(rest: str) -> bool:
        has_a_one = re.sub(r"0(?=\D*$)", "1", rest) in set(rests.values()) - {rest}
        return means_diseased(rest) is False or (has_a_one and not re.search(r"\d0\D*$", rest))

    return [score for score, rest in rests.items() if not is_for_the_healthy(rest)]


def _runs(parts: Sequence[str]) -> Iterator[str]:
    for start in range(min(len(parts), 40)):
        yield from ("".join(parts[start:end]) for end in range(start + 1, min(len(parts), 40) + 1))
