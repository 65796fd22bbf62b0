"""An empty Word file with the report's page, fonts and styles. Changing a style in Word changes all that has it."""

from dataclasses import dataclass
from datetime import UTC, datetime

import docx
from docx.document import Document as WordFile
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.styles.style import ParagraphStyle

from medeval_gui.export.word_text import element, rule, shading, writable, write, write_field
from medeval_gui.present.blocks import Document
from medeval_gui.present.figures import colours
from medeval_gui.present.words.wording import text_width

_A4, _MARGIN = (210, 297), 18
TEXT_WIDTH, TEXT_HEIGHT = (side - 2 * _MARGIN for side in _A4)
"""In mm."""
LATIN_FONT, CHINESE_FONT = "Arial", "Microsoft JhengHei"
TABLE_SIZE, SMALL_SIZE, CELL_PADDING = 8.5, 7.5, 4
"""In points."""
THREE_RULES, LINED, UNRULED = "Three Rules", "Lined", "Unruled"
_CLOSE_SIZE = 8
_LONG_TITLE, _LONGEST_PROPERTY = 100, 255
_TEMPLATE_PARTS = ("thumbnail", "extended-properties", "stylesWithEffects", "customXml")
"""They describe python-docx's template, and not the report."""


@dataclass(frozen=True)
class _Look:
    size: float
    before: float = 0
    after: float = 0
    ink: str | None = None
    bold: bool = False
    leads: bool = False


_WORD_STYLES = {
    "Title": _Look(18, 0, 4, bold=True, leads=True),
    "Subtitle": _Look(9, 0, 8, colours.MUTED, leads=True),
    "Heading 1": _Look(13, 14, 4, colours.ACCENT, bold=True, leads=True),
    "Heading 2": _Look(11, 12, 4, colours.ACCENT, bold=True, leads=True),
    "Body Text": _Look(10, 6, 6),
    "List Bullet": _Look(10, 3, 3),
    "Caption": _Look(9, 8, 5, bold=True),
    "Bibliography": _Look(9, 3, 3),
    "Footer": _Look(8, ink=colours.MUTED),
}
"""Those that Word knows by name, in every language."""
_OWN_STYLES = {
    "Note": _Look(8, 4, 4, colours.MUTED),
    "Notice": _Look(9, 3, 3),
    "Term": _Look(10, 6, 0, leads=True),
    "Meaning": _Look(9, 2, 6, colours.MUTED),
    "Figure": _Look(10, 10, 0, leads=True),
    "Table Text": _Look(TABLE_SIZE),
    "Table Small": _Look(SMALL_SIZE),
    "Table Gap": _Look(2),
}


def blank_file(content: Document, made: datetime) -> WordFile:
    """Return a file with everything but the blocks."""
    file = docx.Document()
    _clear_template(file)
    _set_fonts(file)
    _add_paragraph_styles(file)
    if text_width(content.title) > _LONG_TITLE:
        file.styles["Title"].font.size = Pt(14)
    for name, look in (_WORD_STYLES | _OWN_STYLES).items() if content.is_one_page else ():
        style = file.styles[name]
        style.font.size = Pt(min(look.size, _CLOSE_SIZE + 2 * look.bold + 4 * (name == "Title")))
        style.paragraph_format.space_before, style.paragraph_format.space_after = (
            Pt(look.before / 2),
            Pt(look.after / 2),
        )
    _add_table_styles(file)
    _set_page(file, content.footer)
    about = file.core_properties
    about.title = writable(content.title)[:_LONGEST_PROPERTY]
    about.language, about.author, about.comments = content.language, "", ""
    about.created = about.modified = made.astimezone(UTC)
    return file


def _clear_template(file: WordFile) -> None:
    for owner in (file.part.package, file.part):
        for key, link in list(owner.rels.items()):
            if link.reltype.endswith(_TEMPLATE_PARTS):
                del owner.rels[key]
    for style in file.styles.element.xpath("w:style[not(@w:default)]"):
        file.styles.element.remove(style)
    file.part.numbering_part.element[:] = []
    settings = file.settings.element
    for setting in settings.xpath("w:zoom | w:savePreviewPicture | w:proofState | w:rsids"):
        settings.remove(setting)
    (mode,) = settings.xpath(".//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")  # or Word opens it in compatibility mode


def _set_fonts(file: WordFile) -> None:
    """Set both scripts in either language: an English report can hold Chinese names, and the reverse."""
    (letters,), (lines,) = (file.styles.element.xpath(f"w:docDefaults/*/w:{tag}") for tag in ("rPr", "pPr"))
    letters[:] = [
        _fonts(),
        element("sz", val=20),
        element("szCs", val=20),
        element("lang", val="en-GB", eastAsia="zh-TW"),
    ]
    lines[:] = [element("spacing", after=0, line=240, lineRule="auto")]
    file.styles["Normal"].element.get_or_add_rPr().append(_fonts())
    (theme,) = file.settings.element.xpath("w:themeFontLang")
    theme.set(qn("w:eastAsia"), "zh-TW")


def _fonts() -> BaseOxmlElement:
    return element("rFonts", ascii=LATIN_FONT, hAnsi=LATIN_FONT, eastAsia=CHINESE_FONT, cs=LATIN_FONT)


def _add_paragraph_styles(file: WordFile) -> None:
    styles: dict[str, ParagraphStyle] = {}
    for name, look in (_WORD_STYLES | _OWN_STYLES).items():
        style = styles[name] = file.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name in _WORD_STYLES)
        style.style_id, style.base_style, style.quick_style = name.replace(" ", ""), file.styles["Normal"], True
        style.font.size, style.font.bold = Pt(look.size), look.bold or None
        if look.ink:
            style.font.color.rgb = RGBColor.from_string(look.ink[1:])
    # The schema fixes the order of a paragraph's properties. python-docx puts its own in place around these.
    properties = {name: style.element.get_or_add_pPr() for name, style in styles.items()}
    properties["Subtitle"].append(element("pBdr", rule("bottom", 1, colours.ACCENT, space=5)))
    for level, name in enumerate(("Heading 1", "Heading 2")):
        properties[name].append(element("outlineLvl", val=level))
        styles[name].next_paragraph_style = styles["Body Text"]
    lists = {"List Bullet": ("bullet", "•", 4), "Notice": ("bullet", "•", 4), "Bibliography": ("decimal", "[%1]", 8)}
    for number, (name, (kind, sign, indent)) in enumerate(lists.items(), start=1):
        _add_list(file, number, styles[name].style_id, kind, sign, indent)
        properties[name].append(element("numPr", element("numId", val=number)))
    edges = (rule(side, 0.5, colours.NOTICE, space=3) for side in ("top", "left", "bottom", "right"))
    properties["Notice"].extend([element("pBdr", *edges), shading(colours.NOTICE)])
    for name, look in (_WORD_STYLES | _OWN_STYLES).items():
        lines = styles[name].paragraph_format
        lines.space_before, lines.space_after = Pt(look.before), Pt(look.after)
        lines.keep_with_next, lines.widow_control = look.leads or None, True
    for name in ("Body Text", "List Bullet"):
        styles[name].paragraph_format.line_spacing = 1.1
    styles["Caption"].paragraph_format.keep_together = True
    styles["Footer"].paragraph_format.tab_stops.add_tab_stop(Mm(TEXT_WIDTH), WD_TAB_ALIGNMENT.RIGHT)


def _add_list(file: WordFile, number: int, style_id: str, kind: str, sign: str, indent: float) -> None:
    level = element(
        "lvl",
        element("start", val=1),
        element("numFmt", val=kind),
        element("pStyle", val=style_id),
        element("lvlText", val=sign),
        element("lvlJc", val="left"),
        element("pPr", element("ind", left=Mm(indent).twips, hanging=Mm(indent).twips)),
        ilvl=0,
    )
    numbering = file.part.numbering_part.element
    numbering.insert(number - 1, element("abstractNum", level, abstractNumId=number))
    numbering.append(element("num", element("abstractNumId", val=number), numId=number))


def _add_table_styles(file: WordFile) -> None:
    rules = {
        THREE_RULES: [rule(side, 1, colours.INK) for side in ("top", "bottom")],
        LINED: [rule(side, 0.5, colours.RULE) for side in ("bottom", "insideH")],
        UNRULED: [],
    }
    padding = {"top": 2, "left": CELL_PADDING, "bottom": 2, "right": CELL_PADDING}
    for name, borders in rules.items():
        style = file.styles.add_style(name, WD_STYLE_TYPE.TABLE)
        margins = (element(side, w=Pt(points).twips, type="dxa") for side, points in padding.items())
        style.element.append(element("tblPr", element("tblBorders", *borders), element("tblCellMar", *margins)))
    under_head = element("tcPr", element("tcBorders", rule("bottom", 0.5, colours.INK)))
    file.styles[THREE_RULES].element.append(element("tblStylePr", under_head, type="firstRow"))


def _set_page(file: WordFile, footer: str) -> None:
    (page,) = file.sections
    page.page_width, page.page_height = map(Mm, _A4)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    page.header_distance = page.footer_distance = Mm(_MARGIN / 2)
    (line,) = page.footer.paragraphs
    write(line, f"{footer}\t")
    write_field(line, "PAGE", "1")
    write(line, " / ")
    write_field(line, "NUMPAGES", "1")
