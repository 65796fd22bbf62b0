"""Numbers as Python prints them: `[0.95]`, `tensor([0.95], device='cuda:0')`, `np.float32(0.95)`, `[0.05 0.95]`."""

import re

from medeval_gui.stats.ranking import Floats
from medeval_gui.tables.cells.column import Mask

NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
_ITEM = rf"(?:{NUMBER}|nan|-?inf)"
_OPENING = r"(?:(?:\[|(?:(?:np|numpy|torch|tf)\.)?(?:tensor|array|(?:float|u?int)\d{0,2})\() *)"
_ARGUMENT = r", *(?:device|dtype|grad_fn|requires_grad|shape)=(?:\([\d, ]*\)|[^,()\[\]]+)"
_CLOSING = rf"(?: *\]|(?:{_ARGUMENT})* *\))"
_BETWEEN = re.compile(rf"{_CLOSING}*(?: *, *| +){_OPENING}*", re.IGNORECASE | re.ASCII)
WRAPPER = re.compile(
    rf"(?P<before>{_OPENING}+)(?P<items>{_ITEM}(?:{_BETWEEN.pattern}{_ITEM})*)(?P<after>{_CLOSING}+)",
    re.IGNORECASE | re.ASCII,
)
_ROUNDING = 0.0101
"""How far from 1 two probabilities can add up to once each is rounded to two decimals."""


def wrapped_numbers(folded: str) -> list[float]:
    """Return the numbers within the brackets, or none for any other text. A comma there always parts two."""
    found = WRAPPER.fullmatch(folded)
    return list(map(float, _BETWEEN.split(found["items"]))) if found else []


def are_two_classes(first: Floats, second: Floats) -> Mask:
    """Return which pairs are the probabilities of two classes."""
    within = (first >= 0) & (first <= 1) & (second >= 0) & (second <= 1)
    add_up: Mask = abs(first.clip(0, 1) + second.clip(0, 1) - 1) <= _ROUNDING
    return within & add_up
