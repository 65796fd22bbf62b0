"""What may be wrong with the scale of a reader study's ratings."""

import re
from collections.abc import Iterator

import numpy as np

from medeval_gui.analyses.readers import notice_kinds as kinds
from medeval_gui.analyses.readers.ranked import RankedReads
from medeval_gui.analyses.readers.scales import scales_of
from medeval_gui.problems import Notice
from medeval_gui.study.data_notices import BY_INTENT
from medeval_gui.tables.cells.categories import category_key
from medeval_gui.tables.cells.spelling import is_missing
from medeval_gui.tables.reads.reads import Reads
from medeval_gui.tables.roles.column_names import name_words
from medeval_gui.tables.roles.ratings import values_given
from medeval_gui.tables.roles.value_order import is_subgrade


def rating_notices(ranked: RankedReads) -> Iterator[Notice]:
    reads, scales = ranked.reads, ranked.cache.get(scales_of, ranked)
    roles = ranked.basis.roles
    if scales.are_mixed:
        yield kinds.SCALES_DIFFER(ranges=[_range_of(reads, *each) for each in scales.unlike])
    if scales.has_calls.any() and not scales.has_calls.all():
        yield kinds.CALLS_BESIDE_RATINGS()
    if roles.scale.text_is_missing or roles.scale.no_result:
        yield from _of_values_left_out(ranked)
    levels = list(map(category_key, reads.scale.levels))
    if any(map(is_subgrade, levels)) or any(re.search("(bi|lung).?rads", name_words(each)) for each in roles.ratings):
        zero = 0 if not levels else 1 if levels[0] == "0" else np.nan
        if (count := int(np.count_nonzero(reads.ratings == zero))) and 3 <= np.nanmax(reads.ratings) <= 12:
            yield kinds.CATEGORY_ZERO(count=count)


def _of_values_left_out(ranked: RankedReads) -> Iterator[Notice]:
    table, roles = ranked.basis.table, ranked.basis.roles
    rows = np.flatnonzero(~np.isin(ranked.reasons, BY_INTENT))
    values = values_given(table, list(map(table.find, roles.ratings)), rows)[0]
    if levels := {category_key(text) for level in roles.scale.levels for text in level}:
        if others := [each for each in values if not (each.key in levels or is_missing(each.key))]:
            yield kinds.VALUES_LEFT_OUT(names=[each.label for each in others], count=sum(each.count for each in others))
    elif grades := sorted(each.label for each in values if is_subgrade(each.key)):
        yield kinds.GRADES_LEFT_OUT(names=grades)


def _range_of(reads: Reads, arm: int, reader: int) -> tuple[str, ...]:
    own, levels = reads.ratings[arm, reader], reads.scale.levels
    ends = (levels[int(end) - 1] if levels else f"{end:g}" for end in (np.nanmin(own), np.nanmax(own)))
    return reads.readers[reader], reads.arms[arm], *ends
