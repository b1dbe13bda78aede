from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from spacy_chant import ChantError, sources
from spacy_chant.pipeline.filling import from_signs
from spacy_chant.render.view import view_of

TURNS = [
    ("Ken", "Where is my bag?"),
    ("Yumi", "It's on the chair."),
    ("Ken", "Where is my hat?"),
    ("Yumi", "It's over there."),
]
LINES = [f"{name}: {words}" for name, words in TURNS]
TITLE = "Where is it, then."  # nothing but its style says that this is one


def word_file(build, title=None):
    document = docx.Document()
    if title:
        document.add_heading(title)
    build(document)
    document.save(file := BytesIO())
    return file.getvalue()


def word_text(*paragraphs):
    def build(document):
        for xml in paragraphs:
            document.element.body[-1].addprevious(parse_xml(f"<w:p {nsdecls('w')}>{xml}</w:p>"))

    return sources.decode(word_file(build), "a.docx")


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def add_table(document):
    for row, turn in zip(document.add_table(len(TURNS), 2).rows, TURNS):
        for cell, text in zip(row.cells, turn):
            cell.text = text


def markdown(body):
    return lambda title: ((f"# {title}\n" if title else "") + body).encode()


FORMS = {
    "paragraphs.docx": lambda title: word_file(lambda d: [d.add_paragraph(line) for line in LINES], title),
    "breaks.docx": lambda title: word_file(lambda d: d.add_paragraph("\n".join(LINES)), title),
    "one break.docx": lambda title: word_file(
        lambda d: [d.add_paragraph(x) for x in ("\n".join(LINES[:2]), *LINES[2:])], title
    ),
    "list.docx": lambda title: word_file(
        lambda d: [d.add_paragraph(line, "List Number") for line in LINES], title
    ),
    "table.docx": lambda title: word_file(add_table, title),
    "paragraphs.md": markdown("\n\n".join(LINES)),
    "breaks.md": markdown("<br>\n".join(f"**{name}:** {words}" for name, words in TURNS)),
    "list.md": markdown("\n".join(f"1. {line}" for line in LINES)),
    "table.md": markdown("| | |\n|-|-|\n" + "\n".join(f"| {name} | {words} |" for name, words in TURNS)),
}


def spoken(nlp, source, style):
    view = view_of(from_signs(nlp, *source.parsed(False), True), style)
    return [
        (
            line["speaker"],
            [
                ([(s["beat"], s["level"]) for s in w["syllables"]], w["rests"], w["boundary"])
                for w in line["words"]
            ],
        )
        for stanza in view["stanzas"]
        if not stanza["title"]
        for line in stanza["lines"]
    ]


@pytest.mark.parametrize("style", ["chant", "reading"])
@pytest.mark.parametrize("title", [None, TITLE])
@pytest.mark.parametrize("name", FORMS)
def test_a_dialogue_gets_the_same_marks_from_any_file(nlp, name, title, style):
    typed = sources.decode("\r\n".join(LINES).encode(), "a.txt")
    assert spoken(nlp, sources.decode(FORMS[name](title), name), style) == spoken(nlp, typed, style)


@pytest.mark.parametrize(
    ("paragraphs", "text"),
    [
        (
            [run("It is ") + run("blue ", "<w:vanish/>") + run("old ", "<w:strike/>") + run("red.")],
            "It is red.",
        ),
        ([run("One."), run("Answer", "<w:vanish/>"), run("Two.", '<w:vanish w:val="0"/>')], "One.\nTwo."),
        ([run("I am ") + run("    ", '<w:u w:val="single"/>') * 2 + run(".")], "I am ____."),
        (['<w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run("O"), run("nce more.")], "Once more."),
        (
            [
                f"<w:hyperlink>{run('Go')}</w:hyperlink><w:del>{run(' back')}</w:del><w:ins>{run(' on.')}</w:ins>"
            ],
            "Go on.",
        ),
    ],
)
def test_a_word_file_is_read_as_it_is_shown(paragraphs, text):
    assert word_text(*paragraphs).text == f"{text}\n"


def test_a_bold_centred_first_line_is_a_title_unless_all_lines_are_so():
    set_off = '<w:pPr><w:jc w:val="center"/></w:pPr>' + run("My day", "<w:b/>")
    assert word_text(set_off, run("I get up.")) == ("My day\n\nI get up.\n", (0,))
    assert word_text(set_off, set_off).titles == ()


def test_automatic_numbers_are_shown():
    def build(document):
        for style in ("List Number", "List Bullet", "List Number"):
            document.add_paragraph("Go", style)

    assert sources.decode(word_file(build), "a.docx").text == "1.\tGo\n•\tGo\n2.\tGo\n"


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("---\nauthor: me\n---\nGo <!-- not\nthis --> on ~~back~~ now![a cat](c.png)", "Go on now"),
        ("<!-- a note -->\n\nUp<br>down", "Up\ndown"),
        ('Say "___" and "___" or \\_\\_\\_.', 'Say "___" and "___" or ___.'),
        ("I am <your name>, and 1 < 2 `<b>`.", "I am <your name>, and 1 < 2 <b>."),
        ("| Now | Then |\n|-|-|\n| go | went |\n| do | did |", "Now\tThen\n\ngo\twent\ndo\tdid"),
        ("- [ ] Wash[^1]\n- [x] Dry\n\n[^1]: well", "- Wash\n- Dry"),
    ],
)
def test_markdown_is_read_as_it_is_shown(written, text):
    assert sources.decode(written.encode(), "a.md").text == f"{text}\n"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "It is 20°C today.\r\nIt is warm.\r\n"),
        ("cp949", "사과를 좋아해요\r\nI like apples.\r\n"),
        ("gbk", "我喜欢吃苹果\r\nI like apples.\r\n"),
        ("cp932", "I don’t know.\r\n"),
        ("utf-8", "plain words " * 30_000 + "café"),
    ],
    ids=lambda value: value[:8],
)
def test_notepad_files_from_other_countries(encoding, text):
    assert sources.decode(text.encode(encoding), "a.txt").text == text


def test_a_file_that_would_be_garbled_is_refused():
    with pytest.raises(ChantError, match="Save it as UTF-8"):
        sources.decode("Я люблю яблоки\r\nI like apples.".encode("cp1251"), "a.txt")


@pytest.mark.parametrize("suffix", [".srt", ".csv", ".HTML"])
def test_other_kinds_of_text_file_are_refused_by_name(suffix):
    with pytest.raises(ChantError, match=suffix.lower()):
        sources.decode(b"Hello", f"a{suffix}")
