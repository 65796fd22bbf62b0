"""A first guess at the roles in a reader study, from the columns' names and from what varies with what.

How well a column predicts the truth is never looked at.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from medeval_gui.tables.cells.categories import categories
from medeval_gui.tables.cells.keys import by_value
from medeval_gui.tables.roles.column_names import (
    ADJUDICATOR_WORDS,
    PRODUCT_WORDS,
    SCORE_WORDS,
    Words,
    any_of,
    claim_of,
    is_a_models,
    is_clerical,
    is_reader,
    is_setting,
    name_words,
)
from medeval_gui.tables.roles.patients import is_named_like_an_id
from medeval_gui.tables.roles.proposal import propose
from medeval_gui.tables.roles.reader_layout import (
    case_columns,
    reader_columns,
    rows_of_reads,
    value_codes,
    values_for_each,
)
from medeval_gui.tables.roles.reader_names import (
    groups_by_name,
    is_model_name,
    readers_in_arms,
    speaks_of_help,
    unaided_arm,
    without_suffix,
)
from medeval_gui.tables.roles.reads import FEW_SITES, MOST_ARMS, MOST_READERS, Naming, ReadRoles
from medeval_gui.tables.roles.samples import Sample, samples_of
from medeval_gui.tables.roles.truth import Truth
from medeval_gui.tables.table import FILE, OF_THE_STACK, Table

_ARM = any_of(r"arms? treatment modality(.?id)? condition mode method", "[組组][別别] 模式 方式 情境 [條条]件")
_SITTING = any_of("session round phase period", "[輪轮回]次 [階阶]段")
_RATING = any_of(
    "read reading call answer response decision recall suspicion (bi|pi|li|ti|lung).?rads los poms?",
    "判[讀读斷断] 答案 [懷怀]疑 分[級级]",
)
_TIME = any_of("time seconds? secs? duration minutes? min", "秒 [時时][間间] [耗用費费][時时]")
_GROUP = any_of(
    "experience level group role rank seniority specialty position type",
    "年資 [資资][歷历] [職职][級级稱称位] [組组科][別别] [經经][驗验] 身[分份]",
)
_PART = any_of("lesion nodule side eye breast laterality", "病灶 [側侧]別? 眼別 左右")
_ANSWER = Words("answer|key|答案|正解|解答")
_FEW_GRADES = 12


def proposed_roles(table: Table, truth: Truth | None = None) -> ReadRoles:
    """Return the likeliest roles, of which any may be lacking. A truth that is given stays."""
    samples = samples_of(table)
    column = truth.column if truth else likely_truth(table)
    roles = ReadRoles(truth or (Truth(column) if column else None))
    samples = [each for each in samples if each.column != column]
    if found := rows_of_reads(table):
        roles = _in_rows(table, samples, replace(roles, reader=found.reader, case=found.case))
    else:
        roles = _in_columns(table, samples, roles)
        if len(roles.ratings) < 2 and (readers := reader_columns(table)) and (cases := case_columns(table)):
            roles = _in_rows(table, samples, ReadRoles(roles.truth, reader=readers[0], case=cases[0]))
    roles = with_names(table, roles)
    free = [each for each in samples if each.column not in roles.columns()]
    return replace(roles, times=_times(free, roles.ratings))


def likely_truth(table: Table) -> str | None:
    """Return the column that seems to be the truth. A reader's own answer, which differs between readers, is not."""
    samples, found = samples_of(table), rows_of_reads(table)
    few = [each for each in samples if 1 < len(each.keys) <= _FEW_GRADES]
    claiming = sorted((each for each in few if claim_of(each.name)), key=lambda each: -claim_of(each.name))
    answers = (each for each in few if _ANSWER.fullmatch(each.name) and each.is_pair)
    columns = filter(None, (propose(table)[0], *(each.column for each in (*claiming, *answers))))
    if found is None:
        return next(columns, None)
    case = [found.case, *filter(None, [_part_of_a_patient(table, found.reader, found.case)])]
    return next((name for name in columns if not _varies(table, name, case, 0.2)), None)


def with_names(table: Table, roles: ReadRoles) -> ReadRoles:
    """Return the roles with the readers, arms and groups that the names of columns or files tell."""
    sources = sources_of_readers(table, roles)
    names = () if roles.arm else readers_in_arms(sources, are_files=roles.reader == FILE)
    if roles.reader and len(roles.ratings) > 1:
        names = ()
    elif not names and roles.reader == FILE:
        names = tuple(Naming(source, without_suffix(source)) for source in sources)
    readers = list(dict.fromkeys(each.reader for each in names)) or sources
    return replace(roles, names=names, groups=() if roles.group else groups_by_name(readers))


def sources_of_readers(table: Table, roles: ReadRoles) -> list[str]:
    """Return the values of the reader's column but for the model's, or else the columns of ratings."""
    if roles.reader is None:
        return list(roles.ratings)
    values = categories(table.labelled(table.find(roles.reader))[: table.case_rows]).values[: MOST_READERS * MOST_ARMS]
    return [each.label for each in values if each.key and each.label != roles.model_reader]


def likely_patient(table: Table, roles: ReadRoles) -> str | None:
    """Return a column of patients' ids, where some patient has several cases."""
    case = value_codes(table, roles.case) if roles.case else np.arange(table.case_rows)
    if roles.case and _PART.search(name_words(roles.case)) and case.max() < FEW_SITES:
        owners = (name for name in case_columns(table) if name not in roles.columns())
        if owner := next((name for name in owners if value_codes(table, name).max() > case.max()), None):
            return owner
    for name in table.columns:
        if name not in roles.columns() and is_named_like_an_id(name) and not is_reader(name_words(name)):
            patient = value_codes(table, name)
            if (values_for_each(case, patient) == 1).all() and 2 < patient.max() < case.max():
                return name
    return None


def model_varies(table: Table, roles: ReadRoles, patient: str | None) -> bool:
    """Return whether the model's column has several results for one case."""
    return bool(roles.model and roles.case and _varies(table, roles.model, [roles.case, *filter(None, [patient])], 0))


def _part_of_a_patient(table: Table, reader: str, case: str) -> str | None:
    """Return a column such as the side or the lesion's number, which tells apart the cases under one id."""
    named = (name for name in table.columns if name not in (reader, case) and _PART.search(name_words(name)))
    plain = (name for name in named if not (SCORE_WORDS.search(words := name_words(name)) or _RATING.search(words)))
    for name in plain:  # every reader has the same ones, which a reader's own finding has not
        reads, own = _combinations(table, reader, case), _combinations(table, reader, case, name)
        if own > 1.05 * reads and own / reads > 0.95 * _combinations(table, case, name) / _combinations(table, case):
            return name
    return None


def _in_rows(table: Table, samples: Sequence[Sample], roles: ReadRoles) -> ReadRoles:
    """Return the roles of a table that has a column of readers."""
    assert roles.reader and roles.case
    part = _part_of_a_patient(table, roles.reader, roles.case)
    case, reader = [roles.case, *filter(None, [part])], [roles.reader]
    samples = [each for each in samples if each.column not in (*roles.columns(), part)]
    model_reader = next(
        filter(lambda name: is_model_name(without_suffix(name)), sources_of_readers(table, roles)), None
    )
    roles = replace(roles, model_reader=model_reader, arm=_arm(table, samples, roles.reader, case))
    samples = [each for each in samples if each.column != roles.arm]
    results = [each for each in samples if _may_be_a_result(each)]
    varying = [each for each in results if _varies(table, each.column, case) and _varies(table, each.column, reader)]
    in_arms = [] if roles.arm else _columns_of_arms(varying)
    readings = [each for each in varying if not _is_the_models(each)]
    best = max(readings or varying, key=_merit_as_rating, default=None)
    ratings = tuple(each.column for each in in_arms) or ((best.column,) if best else ())
    models = [each for each in results if each.column not in ratings and _is_the_models(each)]
    model = None if model_reader or not models else max(models, key=lambda each: each.is_pair).column
    groups = (each for each in samples if _GROUP.search(each.name) and 1 < len(each.keys) <= MOST_ARMS)
    group = next((each.column for each in groups if not _varies(table, each.column, reader, 0)), None)
    return replace(roles, case=case[-1], ratings=ratings, model=model, group=group)


def _in_columns(table: Table, samples: Sequence[Sample], roles: ReadRoles) -> ReadRoles:
    """Return the roles of a table that has a column for each reader."""
    results = [each for each in samples if _may_be_a_result(each) and not ADJUDICATOR_WORDS.search(each.name)]
    alone = [each for each in results if _is_the_models(each) and not _has_a_partner(each, results)]
    others = [each for each in results if each not in alone]
    named = [each for each in others if is_reader(each.name) or _has_a_partner(each, others)]
    readings = named if len(named) > 1 else _on_one_scale(others)
    ratings, case = tuple(each.column for each in readings), next(iter(case_columns(table)), None)
    rest = [each for each in samples if each.column not in (*ratings, case)]
    parts = [each.column for each in rest if _PART.search(each.name) and len(each.keys) <= _FEW_GRADES][:1]
    arm = _arm(table, [each for each in rest if each.column not in parts], None, [case, *parts]) if case else None
    is_unique = bool(case and _combinations(table, case, *filter(None, [arm])) >= 0.9 * table.case_rows)
    if arm and parts and not is_unique:
        case, is_unique = parts[0], True
    model = min(alone, key=lambda each: is_reader(each.name)).column if alone else None
    return replace(
        roles, ratings=ratings, case=case if is_unique else None, arm=arm if is_unique else None, model=model
    )


def _arm(table: Table, samples: Sequence[Sample], reader: str | None, case: Sequence[str]) -> str | None:
    """Return the column that tells a reader's reads of one case apart, or else one that plainly names arms."""
    key = [*case, *filter(None, [reader])]
    reads = _combinations(table, *key)

    def merit(sample: Sample) -> int:
        values = [
            each.label for each in categories(table.labelled(sample.column)[: table.case_rows]).values if each.key
        ]
        if not 1 < len(values) <= MOST_ARMS or sample.column == reader:
            return 0
        is_named = 3 if _ARM.search(sample.name) else 1 if _SITTING.search(sample.name) else 0
        tells_help = unaided_arm(values, sample.column) is not None and not is_clerical(sample.name)
        if reads > 0.9 * table.case_rows:
            return 0 if sample.is_pair else 4 * tells_help or int(sample.name in ("arm", "modality") and bool(reader))
        parts_them = _combinations(table, *key, sample.column) > 0.9 * table.case_rows
        return 1 + is_named + 4 * tells_help if parts_them else 0

    merits = {each.column: merit(each) for each in samples if len(each.keys) <= MOST_ARMS}
    best = max(merits, key=merits.__getitem__, default=None)
    return best if best and merits[best] else None


def _may_be_a_result(sample: Sample) -> bool:
    name = sample.name
    if sample.column in OF_THE_STACK or is_clerical(name) or _TIME.search(name) or _SITTING.fullmatch(name):
        return False
    if is_setting(name) and not (is_reader(name) or SCORE_WORDS.search(name) or speaks_of_help(name) is not None):
        return False
    return bool(len(sample.numbers)) or 1 < len(sample.keys) <= _FEW_GRADES


def _is_the_models(sample: Sample) -> bool:
    name = sample.name
    names_a_model = PRODUCT_WORDS.search(name.replace("conf", "")) or is_a_models(name.replace("prob", ""))
    return bool(names_a_model or is_model_name(sample.column))


def _has_a_partner(sample: Sample, samples: Sequence[Sample]) -> bool:
    """Return whether another column is the same reader's in another arm."""
    others = (other for other in samples[:MOST_READERS] if other is not sample)
    names_help = speaks_of_help(sample.column) is not None
    pairs = (other for other in others if names_help or speaks_of_help(other.column))
    return any(readers_in_arms([sample.column, other.column]) for other in pairs)


def _columns_of_arms(samples: Sequence[Sample]) -> list[Sample]:
    """Return those of `without_AI` and `with_AI`, or of `rating` and `rating_AI`."""
    unaided = [each for each in samples if speaks_of_help(each.column) is False]
    aided = [each for each in samples if speaks_of_help(each.column)]
    if unaided and aided:
        first = max(unaided, key=_merit_as_rating)
        alike = [
            each for each in aided if (each.is_graded, each.is_fractional) == (first.is_graded, first.is_fractional)
        ]
        return [each for each in samples if each is first or each in (alike or aided)]
    return [each for each in samples if _has_a_partner(each, samples)]


def _on_one_scale(samples: Sequence[Sample]) -> list[Sample]:
    """Return the largest set of columns that hold the same kind of ratings, as those named after doctors do."""
    kinds: dict[object, list[Sample]] = {}
    for each in samples:
        size = int(np.log10(max(abs(each.numbers).max(), 1) - 1e-6) + 1) if len(each.numbers) else None
        kinds.setdefault((each.is_pair, each.is_fractional, size), []).append(each)
    return max(kinds.values(), key=len, default=[])


def _merit_as_rating(sample: Sample) -> tuple[bool, bool]:
    is_named = SCORE_WORDS.search(sample.name) or _RATING.search(sample.name) or claim_of(sample.name)
    return bool(is_named), sample.is_graded


def _combinations(table: Table, *columns: str) -> int:
    """Return how many different ones these columns' values form."""
    return int(value_codes(table, *columns).max()) + 1


def _varies(table: Table, column: str, within: Sequence[str], share: float = 0.02) -> bool:
    """Return whether it has several values for more than this share of the other columns'."""
    values = by_value(table.columns[column]).codes_of_filled()[: table.case_rows]
    counts = values_for_each(value_codes(table, *within)[values >= 0], values[values >= 0])
    return bool(np.count_nonzero(counts > 1) > share * len(counts))


def _times(samples: Sequence[Sample], ratings: Sequence[str]) -> tuple[str, ...]:
    """Return a column of reading times for each of ratings, or none. Several go by the arms and readers they name."""
    lengths = [each for each in samples if _TIME.search(each.name) and max(map(len, each.texts)) <= 12]
    times = [each.column for each in lengths if len(each.numbers) or ":" in "".join(each.texts)]
    if len(times) != len(ratings):
        return ()

    def marks(column: str) -> tuple[bool, str]:
        return speaks_of_help(column) is True, "".join(filter(str.isdigit, column))

    by_marks = {marks(column): column for column in times}
    paired = [by_marks.get(marks(column)) for column in ratings]
    return tuple(times) if len(times) == 1 else tuple(filter(None, paired)) if set(paired) == set(times) else ()
