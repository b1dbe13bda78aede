import re

from lxml import html

from spacy_chant.render import render
from spacy_chant.render.view import view_of


def tree(doc, style="chant", **options):
    return html.fromstring(render(doc, style, page=True, options={"legend": False, **options}))


def texts(node, name):
    return [each.text_content().strip() for each in node.find_class(name)]


def test_a_cell_runs_from_one_beat_to_the_next(chant):
    page = tree(chant)
    assert texts(page, "head") == ["Ann:", "Ben:"] and texts(page, "pickup") == ["", "It's"]
    assert texts(page, "cell")[:4] == ["Where's my", "yellow", "umbrella?", "(clap)"]
    assert page.xpath("//@data-count") == ["1", "2", "3", "4"]
    assert texts(page, "bar") == ["Where's my", "hanging"]


def test_an_opening_quote_stays_with_its_beat(marked):
    assert texts(tree(marked('She *said, "*Go!"')), "cell") == ["said,", '"Go!"']


def test_a_title_is_a_heading_and_a_gloss_stands_apart(marked):
    page = tree(marked("Fruit Salad\n\n*Figs and *dates, いちじく\n*bowls and *plates."))
    assert page.findtext(".//h1") == page.findtext(".//title") == "Fruit Salad"
    assert texts(page, "tail") == ["いちじく", ""]


def test_reading_keeps_the_text_as_typed(reading):
    page = tree(reading, "reading")
    assert texts(page, "prose") == [reading.text]
    assert texts(page, "level3") == ["Mon"] and texts(page, "level4") == ["noe", "sank"]


def test_a_screen_reader_hears_whole_lines_and_the_marks(chant, reading):
    assert (
        tree(chant).xpath("//@aria-label")[1]
        == "Ben: It's hanging behind the door. Beats: hang, hind, door, (clap)."
    )
    heard = tree(reading, "reading").xpath("//@aria-label")
    assert heard == ["pause", "full pause", "full pause", "Stress on: Mon, noe, sank."]


def test_interactive_syllables_gaps_and_rests_say_where_they_are(marked):
    doc = marked("*Two *hun*dred, (clap) *21 [snap]")
    page, (stanza,) = tree(doc, interactive=True), view_of(doc, "chant")["stanzas"]
    words = stanza["lines"][0]["words"]

    def places(name):
        keys = ("data-word", "data-syllable", "data-beat")
        return [tuple(each.get(key) and int(each.get(key)) for key in keys) for each in page.find_class(name)]

    assert places("syllable") == [
        (word["start"], index, syllable["beat"])
        for word in words
        for index, syllable in enumerate(word["syllables"])
    ]
    assert places("gap") == [(word["start"], None, None) for word in words]
    assert places("rest") == [(4, None, 3), (13, None, 5)]


def test_doubtful_words_are_flagged_only_on_request(chant):
    view = view_of(chant, "chant")
    view["stanzas"][0]["lines"][0]["words"][1]["doubt"] = 0.45
    flagged = [
        texts(html.fromstring(render(view, manual=True, options={"legend": False, **options})), "doubtful")
        for options in ({}, {"flag_doubtful": True}, {"flag_doubtful": True, "doubt_threshold": 0.5})
    ]
    assert flagged == [[], ["my"], []]


def test_worksheets_come_before_all_the_keys(chant):
    sheets = tree([chant, chant], layout="worksheet", name=["a.txt", "b.txt"]).find_class("sheet")
    assert [texts(sheet, "name") for sheet in sheets] == [[], [], ["a.txt"], ["b.txt"]]
    assert [len(sheet.find_class("beat")) for sheet in sheets] == [0, 0, 6, 6]


def test_a_page_loads_nothing(chant):
    assert not re.search(r"https?:|<script|url\(|@import|src=", render(chant, page=True))


def test_options_leave_the_style_sheet_alone_so_that_fragments_can_share_a_notebook(chant):
    plain, dark = (render(chant, options=each).split("</style>") for each in ({}, {"bg": "#000", "size": 30}))
    assert plain[0] == dark[0] and "color:#ffffff" in dark[1] and "--size:30pt" in dark[1]
