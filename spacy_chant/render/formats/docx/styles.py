"""An empty Word document with named styles, so that a teacher can restyle every beat or cue at once."""

from datetime import datetime, timezone
from typing import Any

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_UNDERLINE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt, RGBColor

from ...options import INK, MARGIN, MARK_COLOR, MUTED, Options
from ...pieces import BEAT, CUE, HYPHEN, REST, SLASH, SPEAKER, TONE
from ...sheets import CHANT, CIRCLES, FORM, HEADING, KEY, LEGEND, NAME, PROSE, ROOM, SCALES, TASK, TITLE

BUILT_IN = {TITLE: "Title", HEADING: "Heading1"}
# Paragraph styles: the space before and after, in ems of the text.
_SPACING = {
    NAME: (0, 0.4),
    TITLE: (0, 0.7),
    HEADING: (0.8, 0.4),
    FORM: (0.6, 1.6),
    TASK: (0, 0.2),
    KEY: (0, 0.8),
    CHANT: (0, 0.3),
    PROSE: (0, 0.5),
    ROOM: (0, 0),
    CIRCLES: (0, 0),
    LEGEND: (0, 0),
    "marks": (0, 0),
}


def styled_document(title: str, options: Options) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments, about.language = title, "", "", "en"
    about.created = about.modified = datetime.now(timezone.utc)
    # The library's template is Word 2010's, which later versions open in Compatibility Mode.
    (mode,) = document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']")
    mode.set(qn("w:val"), "15")
    section = document.sections[0]
    section.page_width, section.page_height = map(Pt, options.page_size)
    section.orientation = WD_ORIENT.LANDSCAPE if options.is_landscape else WD_ORIENT.PORTRAIT
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(MARGIN)
    if options.bg:
        document.element.insert(0, parse_xml(f'<w:background {nsdecls("w")} w:color="{options.bg[1:]}"/>'))
        zoom = document.settings.element[0]
        zoom.addnext(parse_xml(f"<w:displayBackgroundShape {nsdecls('w')}/>"))

    ink, accent = options.color or INK, options.mark_color or MARK_COLOR
    muted = options.color or MUTED
    styles = document.styles
    _set_font(styles["Normal"], ink, name=options.font or "Arial", size=Pt(options.size))
    for name in ("Title", "Heading 1"):
        styles[name].delete()
    for role, (before, after) in _SPACING.items():
        name = {TITLE: "Title", HEADING: "Heading 1"}.get(role, role.capitalize())
        style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=role in BUILT_IN)
        style.base_style = styles["Normal"]
        color = {NAME: muted, KEY: accent, "marks": accent}.get(role, ink)
        _set_font(style, color, size=Pt(options.size * SCALES.get(role, 1)), bold=role in (*BUILT_IN, KEY))
        layout = style.paragraph_format
        layout.space_before, layout.space_after = Pt(before * options.size), Pt(after * options.size)
        layout.line_spacing = Pt(2.6 * options.size) if role == ROOM else 1.0
        layout.keep_with_next = role not in (CHANT, PROSE, ROOM, CIRCLES, LEGEND)
        layout.alignment = WD_ALIGN_PARAGRAPH.RIGHT if role == FORM else WD_ALIGN_PARAGRAPH.LEFT

    in_letters = {"all_caps": options.marks == "capitals", "bold": True}
    underline = None if options.marks_above else WD_UNDERLINE.THICK
    for name, color, font in (
        (BEAT, ink, in_letters),
        ("phrase stress", ink, in_letters),
        ("sentence stress", ink, {**in_letters, "underline": underline}),
        (REST, accent, {"italic": True}),
        (SLASH, accent, {"bold": True}),
        (TONE, accent, {"bold": True}),
        (SPEAKER, muted, {"bold": True}),
        (CUE, muted, {}),
        (HYPHEN, muted, {}),
        ("faint", muted, {}),
    ):
        _set_font(styles.add_style(name.title(), WD_STYLE_TYPE.CHARACTER), color, **font)
    return document


def _set_font(style: Any, color: str, **settings: Any) -> None:
    style.font.color.rgb = RGBColor.from_string(color[1:].upper())
    for name, value in settings.items():
        setattr(style.font, name, value)
