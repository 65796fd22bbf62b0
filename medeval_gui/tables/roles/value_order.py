"""The order in which a column's values are listed for the user, and the grades whose order is beyond doubt."""

import re
from collections.abc import Sequence

from medeval_gui.tables.cells.categories import Category
from medeval_gui.tables.cells.numbers import readings

_GRADES = (
    r"none|absent|normal|negative|not detected|-"
    r"|no(?: (?:apparent )?(?:disease|lesion|finding|retinopathy|dr|stenosis|fibrosis|steatosis))?|"
    r"[無无](?:明[顯显])?(?:病[變变灶]|疾病|[異异]常|狹窄|纖維化|脂肪肝)?|正常|陰性|阴性|未檢出|未检出",
    r"trace|minimal|trivial|±|\+/-|微量|極輕度|极轻度",
    "very low|極低|极低",
    r"mild|low|\+|[輕轻低]度?",
    r"moderate|medium|intermediate|\+\+|中度?",
    r"severe|high|\+\+\+|[重高]度?|嚴重|严重",
    r"very severe|very high|critical|proliferative|\+\+\+\+|[極极][重高]度?|增[殖生][性型期]?",
)
_NUMERALS = {
    numeral: number
    for numerals in (("i", "ii", "iii", "iv", "v", "vi"), "一二三四五六")
    for number, numeral in enumerate(numerals, 1)
}
_NUMERAL = re.compile(r"(?<![a-z])(iv|vi?|i{1,3})(?=[abc]?(?![a-z]))|[一二三四五六](?=[級级期度類类])")
_GRADE = re.compile(r"(\D{0,12}?)(\d{1,4})(.{0,20})")
_FEWEST_GRADES = 3
_SCALES = (
    ("very low|極低|极低", "low|偏?低", "normal|正常", "high|偏?高", "very high|極高|极高"),
    tuple(rf"(?:{words})(?:[ -]?(?:risk|grade|風險|风险))?" for words in _GRADES),
    (
        "negative|陰性|阴性",
        "equivocal|borderline|weak(ly)? positive|可疑|疑似|弱陽性|弱阳性",
        "positive|陽性|阳性",
        "strong(ly)? positive|強陽性|强阳性",
    ),
    (
        "normal|negative|正常|陰性|阴性",
        "benign|良性",
        "(probably|likely) benign|可能良性",
        "atypical|非典型",
        "suspicious|可疑|疑似惡性|疑似恶性",
        "malignant|惡性|恶性",
    ),
    (
        "very poor|很差|極差|极差",
        "poor|差|不佳",
        "fair|可|尚可|普通",
        "good|良|良好|好|佳",
        "very good|很好",
        "excellent|優|优|極佳|极佳",
    ),
)
"""Each from its lowest grade. The first that has all of a column's values is theirs, so `low` is below `normal`."""
_NUMBERED = re.compile(r"(|第|g|grade|stage|class|level|(?:bi|li|pi|ti|lung)-?rads) ?(\d)([abc+]?) ?[級级期度類类]?")


def in_listing_order(values: Sequence[Category]) -> list[Category]:
    """Return numbers and grades from the lowest, and any other values after them, the commonest first."""
    by_count = sorted(values, key=lambda value: -value.count)
    places = _places(values)
    graded = sorted((value for value in values if value.key in places), key=lambda value: places[value.key])
    return graded + [value for value in by_count if value.key not in places]


def without_a_place(values: Sequence[Category]) -> list[Category]:
    """Return those that are listed only by how common they are."""
    if in_known_order([value.key for value in values]):
        return []
    places = _places(values)
    return [value for value in values if value.key not in places]


def in_known_order(keys: Sequence[str]) -> list[str]:
    """Return three or more grades of one common scale from the lowest; nothing if any is not, or two are one grade."""
    if len(keys) < _FEWEST_GRADES:
        return []
    for scale in _SCALES:
        ranks = {rank: key for key in keys for rank, words in enumerate(scale) if re.fullmatch(words, key)}
        if len(ranks) == len(keys):
            return [ranks[rank] for rank in sorted(ranks)]
    grades = {grade.groups(): key for key in keys if (grade := _NUMBERED.fullmatch(_in_digits(key)))}
    is_one_scale = len(grades) == len(keys) and len({name for name, *_ in grades}) == 1
    return [grades[grade] for grade in sorted(grades)] if is_one_scale else []


def is_subgrade(key: str) -> bool:
    """Return whether it is a grade such as 4a, which stands among plain numbers and is none."""
    grade = _NUMBERED.fullmatch(key)
    return bool(grade and grade[3].isalpha())


def _in_digits(key: str) -> str:
    return _NUMERAL.sub(lambda numeral: str(_NUMERALS[numeral[0]]), key)


def _places(values: Sequence[Category]) -> dict[str, tuple[int, float, str]]:
    """Return the place of each grade among them by its key; none where too few are grades."""
    places = {value.key: place for value in values if (place := _place(value.key))}
    return places if len(places) >= max(_FEWEST_GRADES, len(values) / 2) else {}


def _place(key: str) -> tuple[int, float, str] | None:
    """Return what sorts `mild` before `severe`, -1 before 2, and 4a before 10; `None` for what is no grade."""
    if numbers := readings(key):
        return 1, next(iter(numbers.values())), ""
    for rank, words in enumerate(_GRADES):
        if re.fullmatch(words, key):
            return 0, rank, ""
    if grade := _GRADE.fullmatch(_in_digits(key)):
        return 1, int(grade[2]), grade[3]
    return None
