"""What the names of readers, arms, columns and files say about a reader study."""

import re
from collections import Counter
from collections.abc import Sequence

from medeval_gui.tables.cells.keys import category_key
from medeval_gui.tables.roles.column_names import Words, any_of, is_reader, name_words
from medeval_gui.tables.roles.reads import Naming
from medeval_gui.tables.roles.truth import well_known_pair

_AI = r"(?:ai|cad[ex]?|model|dl)"
_HELP = r"(?:aid(?:ed)?|assist(?:ed|ance)?)"
_UNAIDED = (
    rf"(?<![a-z])(?:un[-_ ]?{_HELP}|(?:without|w/?o|no|non|not)[-_ ]?(?:{_AI}(?:[-_ ]?{_HELP})?|{_HELP})|without|w/o"
    rf"|(?:pre|before)(?:[-_ ]?{_AI})?|alone|baseline)(?![a-z])"
    rf"|(?:[無无未不非]|[沒没]有?)(?:使?用|經)? ?(?:{_AI} ?(?:[輔辅協]助)?|[輔辅協]助)|(?:{_AI}|[輔辅]助|使用)+ ?前"
    rf"|(?<![a-z]){_AI}[-_ :=]*(?:off|free|no|0|not[-_ ]?(?:used|shown)|unused|hidden|disabled|absent)(?![a-z0-9.])"
    rf"|(?<![a-z]){_AI} ?(?:\(-\)|-$|[關关][閉闭]?|未使?用)|(?:^| )-{_AI}$"
    r"|[獨独]立判?[讀读]?|[單单][獨独]判?[讀读]?"
)
_AIDED = (
    rf"(?:有|使?用)? ?(?:{_AI} ?)?[輔辅協]助[後后]?|(?:有|使?用) ?{_AI}[後后]?|{_AI} ?[後后]"
    rf"|(?<![a-z])(?:(?:with|w/?|post|after|plus)[-_ ]?(?:{_AI}(?:[-_ ]?{_HELP})?|{_HELP})|(?:{_AI}[-_ ]?)?{_HELP}"
    rf"|{_AI}|with|post|after)(?![a-z])"
)
_OTHER_ARMS = r"(?<![a-z])(?:ct|mri?|us|pet|dbt|dm|ffdm|cxr|(?:arm|modality|session|treatment)[-_ .]?\w)(?![a-z])"
_SITTING = (
    r"第 ?[一二三123] ?[次輪轮回]"
    r"|(?<=[\W_])(?:first|second|third|1st|2nd|3rd|round[-_ ]?\d)(?:[-_ ]?(?:read(?:ing)?|round|session))?(?![a-z])"
)
_MODEL = Words(
    rf"(?:the )?(?:standalone|stand.alone|{_AI}|algorithm|cnn|dnn|模型|人工智[慧能]|[電电][腦脑])"
    rf"(?:[-_ ]?(?:{_AI}|alone|only|standalone|system|v?\d+|模型|[單单][獨独]|系[統统]))*"
)
_RANKS = any_of(
    "junior senior attendings? fellows? trainees? students? staff consultants? specialists? novices? vs pgy "
    "site hospital cent(er|re) team group",
    "主治 住院 [資资][深淺浅] [實实][習习] [醫医]院 院[區区]",
)
_ON_AND_OFF = ("on", "off")
_EDGES = " _-.+()[]（）/"


def is_model_name(name: str) -> bool:
    """Return whether it names a model and nothing else, as a reader called `AI` or an arm called `CAD alone` does."""
    return bool(_MODEL.fullmatch(name_words(name).strip()))


def speaks_of_help(name: str) -> bool | None:
    """Return True for a reading with help, False for one without, and `None` where the name does not say."""
    words = name_words(name)
    if re.search(_UNAIDED, words):  # but "AI without heatmap" and "AI alone" are not without it
        rest = re.sub(_UNAIDED, " ", words)
        return bool(re.search(_AIDED, rest))
    return True if re.search(_AIDED, words) else None


def unaided_arm(arms: Sequence[str], column: str | None) -> int | None:
    """Return the place of the one arm without help, if their names tell. They may be just 0 and 1."""
    keys = list(map(category_key, arms))
    helped = [False if key in ("none", "control") else speaks_of_help(arm) for key, arm in zip(keys, arms, strict=True)]
    if (
        len(arms) == 2
        and column
        and (pair := _ON_AND_OFF if set(keys) == set(_ON_AND_OFF) else well_known_pair(set(keys)))
    ):
        is_of_help = speaks_of_help(column)
        if is_of_help is not None or name_words(column) == "arm":
            return keys.index(pair[is_of_help is not False])
    if len(arms) > 1 and helped.count(False) == 1:
        return helped.index(False)
    return helped.index(None) if len(arms) > 1 and helped.count(None) == 1 and False not in helped else None


def first_reading(arms: Sequence[str]) -> str | None:
    """Return the arm that is called the first, where all are called by their turn and none speaks of help."""
    turns = [re.search(_SITTING, f" {arm}", re.I) for arm in arms]
    firsts = [arm for arm, turn in zip(arms, turns, strict=True) if turn and re.search("1|一|first", turn[0], re.I)]
    is_plain = len(arms) > 1 and all(turns) and unaided_arm(arms, None) is None
    return firsts[0] if is_plain and len(firsts) == 1 else None


def without_suffix(file: str) -> str:
    """Return a file's name without an ending such as `.xlsx`."""
    return re.sub(r"\.[A-Za-z][A-Za-z0-9]{1,7}$", "", file) or file


def readers_in_arms(sources: Sequence[str], *, are_files: bool = False) -> tuple[Naming, ...]:
    """Return the reader and the arm of each name such as `R1_unaided`, or nothing where they are only readers."""
    names = [without_suffix(each) if are_files else each for each in sources]
    for parts in (
        _parted_at_an_arm(names),
        *(_parted_at_a_gap(names, side) for side in (0, 1)),
        _parted_at_a_sitting(names),
    ):
        readers, arms = (Counter(category_key(part[side]) for part in parts) for side in (0, 1))
        is_grid = len(set(parts)) == len(parts) and 4 * len(parts) > 3 * len(readers) * len(arms)
        if is_grid and len(arms) > 1 and "" not in readers and "" not in arms:
            return tuple(Naming(source, *part) for source, part in zip(sources, parts, strict=True))
    return ()


def groups_by_name(readers: Sequence[str]) -> tuple[tuple[str, str], ...]:
    """Return each reader's group where they are called `Resident 1`, `Resident 2`, `Attending 1` and so on."""
    stems = [re.sub(r"(?:\d+|(?<=[\W_])[A-Za-z]|[甲乙丙丁戊])$", "", name).strip(_EDGES) for name in readers]
    sizes = Counter(stems)
    are_groups = len(sizes) > 1 and "" not in sizes and 2 * len(sizes) <= len(readers)
    return tuple(zip(readers, stems, strict=True)) if are_groups else ()


def _parted_at_an_arm(names: Sequence[str]) -> list[tuple[str, str]]:
    """Return each name's reader and arm. Beside `R1_AI`, a plain `R1` is the reading without it."""
    parts = []
    for name in names:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
        found = next(filter(None, (re.search(each, spaced, re.I) for each in (_UNAIDED, _AIDED, _OTHER_ARMS))), None)
        rest = (spaced[: found.start()], spaced[found.end() :]) if found else (spaced,)
        parts.append((" ".join(filter(None, (each.strip(_EDGES) for each in rest))), found[0].strip() if found else ""))
    named = {arm for _, arm in parts if arm}
    if len(named) == 1 and speaks_of_help(aided := named.pop()):
        parts = [(reader, arm or ("no AI" if aided.isascii() else "無AI")) for reader, arm in parts]
    return parts


def _parted_at_a_sitting(names: Sequence[str]) -> list[tuple[str, str]]:
    """Return the same for names such as `Dr Wang first` and `Dr Wang second (AI)`."""
    pattern = rf"(?:{_SITTING})(?:判[讀读])?(?:[-_ (（]*(?:{_UNAIDED}|{_AIDED})[)）]?)?"
    found = [re.search(pattern, name, re.I) for name in names]
    parts = [(re.sub(pattern, " ", each.string, count=1, flags=re.I).strip(_EDGES), each[0]) for each in found if each]
    return parts if len(parts) == len(names) else []


def _parted_at_a_gap(names: Sequence[str], side: int) -> list[tuple[str, str]]:
    """Return the same where a reader such as `Reader 1` stands first, or on side 1 last, and the rest is no rank."""
    who = r"[A-Za-z一-鿿]+[-_ .]?\d+"
    pattern = (rf"(?P<who>{who})[-_ .]+(?P<arm>.+)", rf"(?P<arm>.+?)[-_ .]+(?P<who>{who})")[side]
    found = [re.fullmatch(pattern, name) for name in names]
    parts = [(each["who"], each["arm"]) for each in found if each]
    are_arms = all(
        is_reader(name_words(reader)) and not (is_reader(name_words(arm)) or _RANKS.search(name_words(arm)))
        for reader, arm in parts
    )
    return parts if are_arms and len(parts) == len(names) else []
