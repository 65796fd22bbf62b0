"""Words and fields in a paragraph of a Word file. Users' text only ever becomes the text of a run."""

import re

from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.text.paragraph import Paragraph

_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def writable(text: str) -> str:
    """Return the text with a code for each character that XML forbids, as the PDF shows it."""
    shown = _UNWRITABLE.sub(lambda found: " " if found[0].isspace() else f"[U+{ord(found[0]):04X}]", text)
    return shown.replace("\r\n", "\n")


def write(paragraph: Paragraph, text: str, *, strong: bool = False) -> None:
    if text:
        paragraph.add_run(writable(text)).bold = strong or None


def write_field(paragraph: Paragraph, code: str, shown: str) -> None:
    """Add a field, with what it shows until Word computes it again."""
    paragraph.add_run()._r.append(element("fldChar", fldCharType="begin"))
    instruction = element("instrText")
    instruction.text = code
    paragraph.add_run()._r.append(instruction)
    paragraph.add_run()._r.append(element("fldChar", fldCharType="separate"))
    paragraph.add_run(shown)
    paragraph.add_run()._r.append(element("fldChar", fldCharType="end"))


def element(tag: str, *children: BaseOxmlElement, **attributes: str | int) -> BaseOxmlElement:
    """Return an element of Word's own namespace, for what python-docx has no property."""
    made: BaseOxmlElement = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(each) for name, each in attributes.items()})
    made.extend(children)
    return made


def shading(colour: str) -> BaseOxmlElement:
    return element("shd", val="clear", color="auto", fill=colour[1:])


def rule(side: str, points: float, colour: str, space: int = 0) -> BaseOxmlElement:
    return element(side, val="single", sz=round(8 * points), space=space, color=colour[1:])
