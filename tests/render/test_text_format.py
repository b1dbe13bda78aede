import json
import re

import pytest

from spacy_chant.render import export
from spacy_chant.render.metrics import columns


def lines(doc, style="chant", **options):
    return export(doc, "text", style, {"legend": False, **options}).splitlines()


def words(doc, **options):
    """The lines of a chant with beats in capitals, and one space between columns."""
    shown = lines(doc, marks="capitals", counts=False, bars=False, **options)
    return [" ".join(line.split()) for line in shown]


def test_beats_line_up_under_their_counts(chant):
    assert lines(chant) == [
        "             1              2              3              4",
        "           | *              *              *              o",
        "Ann:       | Where's my     yellow       umbrella?        (clap)",
        "           | *              *              *              o",
        "Ben:  It's | hanging      behind the       door.          (clap)",
    ]


def test_half_bar_lines_count_on(marked):
    shown = lines(marked("*Red *hat,\n*blue *cap."))
    assert [line.split() for line in shown if re.search(r"\d", line)] == [["1", "2"], ["3", "4"]]


def test_a_long_line_folds_at_the_bar_and_keeps_its_words_whole(marked):
    doc = marked("*Run and *jump and *skip and *hop a*round the *park and *never *stop.")
    assert words(doc) == ["RUN and JUMP and SKIP and HOP", "aROUND the PARK and NEVer STOP."]


def test_verses_share_their_columns(marked):
    shown = lines(marked("*Up, *down,\n*in, *out.\n\nAnd *over the *hill,\nwe *all will *shout."))
    assert len({line.index("*") for line in shown if "*" in line}) == 1 and "" in shown


def test_typed_cues_keep_their_word_and_their_line(marked):
    doc = marked("[stamp] *One, *two, [snap]\n[clap] *three, *four. (x2)")
    assert words(doc) == ["(stamp) ONE, TWO, (snap)", "(clap) THREE, FOUR. (x2)"]


def test_a_numeral_is_written_out_only_if_it_holds_two_beats(marked):
    assert words(marked("*Room *7")) == ["ROOM 7"]
    assert words(marked("*Room **25")) == ["ROOM TWEN-ty- FIVE (25)"]


@pytest.mark.parametrize("width", [20, 33, 80])
def test_marks_stay_over_their_syllables_past_wide_characters_and_wrapping(marked, width):
    shown = lines(marked("*Cats (ねこ) and *dogs (いぬ) and *frogs (かえる) and *hens"), width=width)
    under = [
        next(text[at:] for at in range(len(text)) if columns(text[:at]) == star.start())[:4]
        for marks, text in zip(shown, shown[1:])
        for star in re.finditer(r"\*", marks)
    ]
    assert under == ["Cats", "dogs", "frog", "hens"]
    assert max(map(columns, shown)) <= width


def test_reading_shows_slashes_and_four_levels(reading):
    assert lines(reading, "reading") == [
        ".   O  .    .    o    .  .  @      .   @",
        "On Monday / we fixed the canoe. // It sank. //",
    ]


def test_the_grid_has_an_x_for_each_level(reading):
    *grid, _ = lines(reading, "reading", marks="grid")
    heights = ["".join(column).count("x") for column in zip(*(line.ljust(60) for line in grid))]
    assert [height for height in heights if height] == [1, 3, 1, 1, 2, 1, 1, 4, 1, 4]


def test_colour_adds_nothing_but_colour(chant):
    coloured = export(chant, "text", options={"ansi": True})
    assert "\x1b[" in coloured and re.sub("\x1b\\[[0-9;]*m", "", coloured) == export(chant, "text")


def test_a_guessed_word_can_be_flagged(marked):
    *_, text, flags = lines(marked("*Meet *Zorblatt"), flag_guessed=True)
    assert "".join(letter for letter, flag in zip(text, flags) if flag == '"') == "Zorblatt"


def test_a_worksheet_gives_nothing_away_before_the_key(marked):
    sheet, key = export(marked("*Ham and *eggs. [stamp]"), "text", options={"layout": "worksheet"}).split(
        "Answer key"
    )
    assert "\nHam and eggs.\n" in sheet and "*" not in sheet and "stamp" not in sheet
    assert "*" in key and "(stamp)" in key


def test_halves_of_a_typed_line_share_a_row(marked):
    (view,) = json.loads(
        export(marked("*Red and *blue, *green and *grey,\n*we have *paint to *use to*day."), "json")
    )
    first, second = view["stanzas"][0]["lines"]
    halves = [
        {**first, "end": 13, "words": first["words"][:3]},
        {**first, "start": 14, "words": first["words"][3:]},
    ]
    whole = words(view)
    view["stanzas"][0]["lines"] = [*halves, second]
    assert words(view) == whole and len(whole) == 2


def test_a_clap_outside_any_chant_is_shown_as_typed(marked):
    assert words(marked("[clap]")) == ["[clap]"]
