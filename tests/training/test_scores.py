import sys
import zipfile
from xml.sax.saxutils import escape

import pytest
import srsly

from spacy_chant.errors import ChantError
from spacy_chant.marks.sign_text import strip_marks
from spacy_chant.training.scores import agreement, import_score, import_songbooks

SIGNS = {
    "[:": '<barline location="left"><repeat direction="forward"/></barline>',
    ":]": '<barline location="right"><repeat direction="backward"/></barline>',
    "[1": '<barline location="left"><ending number="1" type="start"/></barline>',
    "1:]": '<barline><ending number="1" type="stop"/><repeat direction="backward"/></barline>',
    ":]99": '<barline><repeat direction="backward" times="99"/></barline>',
    "[2": '<barline location="left"><ending number="2" type="start"/></barline>',
    "2]": '<barline location="right"><ending number="2" type="stop"/></barline>',
}


def element(item):
    """A sign, a metre (M3/4), or a note: Rain, fall-, a&b for two lines, _ for none; =2 lasts two eighths."""
    if item in SIGNS:
        return SIGNS[item]
    if item[0] == "M" and item[1:2].isdigit():
        beats, unit = item[1:].split("/")
        return f"<attributes><time><beats>{beats}</beats><beat-type>{unit}</beat-type></time></attributes>"
    words, _, eighths = item.partition("=")
    lyrics = "".join(
        f'<lyric number="{line}"><syllabic>{"begin" if text.endswith("-") else "single"}</syllabic>'
        f"<text>{escape(text.removesuffix('-').replace('+', ' '))}</text></lyric>"
        for line, text in enumerate(words.split("&"), 1)
        if text != "_"
    )
    pitch = "<pitch><step>G</step><octave>4</octave></pitch>"
    return f"<note>{pitch}<duration>{eighths or 1}</duration>{lyrics}</note>"


def musicxml(tune):
    bars = "".join(
        f'<measure number="{number}"><attributes><divisions>2</divisions></attributes>'
        f"{''.join(map(element, bar.split()))}</measure>"
        for number, bar in enumerate(tune.split("|"), 1)
    )
    parts = '<part-list><score-part id="V"><part-name>Voice</part-name></score-part></part-list>'
    return f'<score-partwise version="3.1">{parts}<part id="V">{bars}</part></score-partwise>'


@pytest.fixture
def score(tmp_path):
    def save(tune):
        path = tmp_path / "rain.musicxml"
        path.write_text(musicxml(tune), encoding="utf-8")
        return path

    return save


def verses(chants):
    return [" ".join(chant.splitlines()[1:]) for chant in chants.split("\n\n")]


RAIN = "M2/4 1.+Rain is fall- ing | on the roof,=2 | Snails are slid- ing | home.=4"


def test_a_score_becomes_a_chant_with_a_header_and_lines(score):
    assert import_score(score(RAIN)) == (
        "# song = rain; verse = 1; metre = 2/4; beat = 1 quarter notes\n"
        "*Rain is *falling *on the *roof,\n*Snails are *sliding *home. (clap)\n"
    )


@pytest.mark.parametrize(
    ("tune", "marked"),
    [
        ("M2/4 We | hop and skip=2 | home=3", ["We *hop and *skip *home (clap)"]),
        ("M2/4 Now=2 | hop and skip=2 | home=2", ["*Now *hop and *skip *home"]),
        ("M2/4 _=4 | hop and skip=2 | _=4", ["*hop and *skip"]),
        ("M2/4 Sun-=3 ny | day=4", ["*Sunny (clap) *day (clap)"]),
        ("M2/4 Go=4 | hop and skip | and | jump=4", ["*Go (clap) *hop and *skip and *jump (clap)"]),
        ("M2/4 Go=4 | hop=2 | jump=4", ["*Go (clap) *hop (clap) *jump (clap)"]),
        ("M2/4 Hop&Run and&or skip&walk=2", ["*Hop and *skip", "*Run or *walk"]),
        ("M2/4 1.Hop and skip=2 | 2.Run or walk=2", ["*Hop and *skip", "*Run or *walk"]),
        ("M2/4 [: 1.Hop and skip=2 :] | home=4", ["*Hop and *skip *Hop and *skip *home (clap)"]),
        ("M2/4 [: a&b&c=2 d&e&f=2 :]", ["*a *d *b *e", "*c *f"]),
        (
            "M2/4 [: Hop&Run=4 | [1 up=2 and=2 1:] | [2 home=4 2]",
            ["*Hop (clap) *up *and *Run (clap) *home (clap)"],
        ),
        ("M2/4 Hop and skip=2 | M3/4 all the way=2 home=2", ["*Hop and *skip *all the *way *home"]),
        ('M2/4 "Go=2 to+a=2 | farm,- far off"=2', ['"*Go *to a *farm, far *off"']),
    ],
)
def test_beats_rests_and_verses(score, tune, marked):
    assert verses(import_score(score(tune), beat=1)) == marked


@pytest.mark.parametrize(
    ("tune", "beat"),
    [
        ("M4/4 a b c d e=2 f=2", "1"),
        ("M4/4 a=2 b=2 c=4", "2"),
        ("M3/4 a=2 b=2 c=2", "3"),
        ("M6/8 a=3 b=3", "1.5"),
    ],
)
def test_the_beat_is_the_fastest_that_leaves_syllables_off_it(score, tune, beat):
    assert f"beat = {beat} quarter" in import_score(score(tune))


def test_printed_text_gives_line_breaks_and_hyphens(score):
    path = score("M2/4 See the sea- gull | fly a- way=2")
    printed = "A title\n\nSee the\n  sea-gull fly away!\nAnother song"
    assert import_score(path, printed).splitlines()[1:] == ["*See the", "*sea-gull *fly a*way"]
    with pytest.raises(ChantError, match="doesn't hold the words"):
        import_score(path, "Some other poem entirely")


def test_lyrics_that_look_like_marks_stay_text(score):
    assert strip_marks(import_score(score("M2/4 #1 st*r / (clap)"))) == "#1 st*r / (clap)\n"


def test_a_compressed_score_reads_the_same(score, tmp_path):
    with zipfile.ZipFile(tmp_path / "rain.mxl", "w") as archive:
        archive.writestr("score.xml", musicxml(RAIN))
    assert import_score(tmp_path / "rain.mxl") == import_score(score(RAIN))


@pytest.mark.parametrize(
    ("tune", "beat", "message"),
    [
        ("M2/4 _=4", None, "no lyrics"),
        ("M2/4 1.=4", None, "no words"),
        ("Hop=4", None, "no time signature"),
        ("M2/4 Hop=4 | skip=4 on=2", None, "bar 2 is too long"),
        ("M2/4 [: Hop=4 | [: skip=4 | [: on=4 :]", None, "repeat signs"),
        ("M2/4 Hop=4 :]99", None, "more than 20 times"),
        (RAIN, 1.5, "doesn't suit 2/4"),
        (RAIN, 0, "doesn't suit 2/4"),
    ],
)
def test_a_bad_score_says_what_to_mend(score, tune, beat, message):
    with pytest.raises(ChantError, match=message):
        import_score(score(tune), beat=beat)


@pytest.mark.parametrize("content", ["", "la la", "<html/>", musicxml(RAIN)[:200]])
@pytest.mark.parametrize("name", ["song.xml", "song.mxl"])
def test_other_files_are_refused(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    with pytest.raises(ChantError, match="can't be read as MusicXML"):
        import_score(tmp_path / name)


def test_the_missing_extra_is_named(score, monkeypatch):
    monkeypatch.setitem(sys.modules, "music21", None)
    with pytest.raises(ChantError, match=r"spacy-chant\[train\]"):
        import_score(score(RAIN))


def test_songbooks_follow_their_list(tmp_path, monkeypatch):
    with pytest.raises(ChantError, match="spacy project assets"):
        import_songbooks(tmp_path)
    listed = {"songs": {"7": "hop"}, "beats": {"7/hop": 2}, "left_out_verses": {"7/hop": [1]}}
    monkeypatch.setattr(srsly, "read_yaml", lambda path: listed | {"credit": "# Ours.\n"})
    (tmp_path / "7/7-h/music").mkdir(parents=True)
    (tmp_path / "7/7-h/music/hop.xml").write_text(musicxml("M2/4 Hop&Run and&or skip&walk=2"))
    (tmp_path / "7/7.txt").write_text("Run\nor walk\n")
    assert import_songbooks(tmp_path) == (
        "# Ours.\n\n# song = 7/hop; verse = 2; metre = 2/4; beat = 2 quarter notes\n*Run\nor walk\n"
    )


def test_agreement_counts_words_beats_and_rests_but_not_lines():
    first = "# song = a; verse = 1\n*Hop and\n*skip *on (clap)\n"
    assert agreement(first, first.replace("and\n", "and ")) == 1
    assert agreement(first, first.replace(" (clap)", "")) == 0.75
    assert agreement(first, first.replace("*Hop and", "Hop *and")) == 0.5
    assert agreement(first, first + "\n" + first.replace("verse = 1", "verse = 2")) == 0.5
