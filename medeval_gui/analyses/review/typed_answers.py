"""What reviewers type in place of picking from the list."""

from medeval_gui.analyses.review.headings import ANSWER_NAMES, spellings
from medeval_gui.study.review.review import Answer
from medeval_gui.tables.cells.keys import category_key
from medeval_gui.tables.roles.truth import DISEASED, known_class

_ALONE = {
    Answer.POSITIVE: "1,y,p,t,+,有的,是的",
    Answer.NEGATIVE: "0,n,f,-,not seen,not present,沒有,没有,沒,没,不是,未見,未见,未發現,未发现",
    Answer.CANNOT_TELL: "?,u,cant tell,can't tell,can’t tell,can not tell,unsure,not sure,uncertain,unclear,unknown,"
    "don't know,don’t know,indeterminate,equivocal,無法判定,無法判斷,無法判讀,無法確定,无法判定,无法判断,无法判读,"
    "无法确定,不確定,不确定,不知道,不清楚,看不出來,看不出来,看不出,看不清楚,難以判斷,难以判断",
}
_MEANINGS = {word: answer for answer, words in _ALONE.items() for word in words.split(",")}
_AROUND_THE_FINDING = {
    Answer.POSITIVE: "*,有*,是*,*有,*陽性,*阳性,*+,*(+),has*,*present,*positive,positivefor*",
    Answer.NEGATIVE: "無*,无*,沒有*,没有*,沒*,没*,不是*,未見*,未见*,未發現*,未发现*,*無,*陰性,*阴性,*(-),no*,*absent,"
    "*negative,negativefor*",
}
"""Without spaces, and with a star for its name."""


def typed_answer(text: str, finding: str = "") -> Answer | None:
    """Return the answer as it was picked or typed, in either language, or `None` where the text is none."""
    if not (key := category_key(text)):
        return Answer.NONE
    key = key.rstrip(".。")
    offered = (answer for answer, name in ANSWER_NAMES.items() if key in spellings(name))
    side = known_class(key)
    worded = None if side is None else Answer.POSITIVE if side == DISEASED else Answer.NEGATIVE
    return next(offered, None) or _naming(finding, key) or _MEANINGS.get(key) or worded


def _naming(finding: str, key: str) -> Answer | None:
    """Return the answer of a phrase such as "no nodule"."""
    name, text = (each.replace(" ", "") for each in (category_key(finding), key))
    for answer, phrases in _AROUND_THE_FINDING.items():
        if name and text in (phrase.replace("*", name) for phrase in phrases.split(",")):
            return answer
    return None
