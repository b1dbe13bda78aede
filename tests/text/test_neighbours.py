import pytest

import spacy_chant
from spacy_chant import ChantError, from_marked, to_marked
from spacy_chant.lexicon import contexts, pronounce
from spacy_chant.lexicon.ipa import from_ipa, to_ipa
from spacy_chant.render.view import view_of


def words_of(doc):
    return [
        word
        for stanza in view_of(doc, "reading")["stanzas"]
        for line in stanza["lines"]
        for word in line["words"]
    ]


def heard(doc):
    return " ".join(
        "".join(syllable["text"] for syllable in word["syllables"]) for word in words_of(doc)
    ).lower()


def phones(doc, typed):
    return [word["phones"] for word in words_of(doc) if doc.text[word["start"] : word["end"]] == typed]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Edward VII and Act III", "Edward the seventh and Act three"),
        ("King James I died", "King James the first died"),
        ("I told Henry I would MIX it", "I told Henry I would mix it"),
        ("St. Anne lives on Hill St. now", "Saint Anne lives on Hill Street now"),
        ("Dr. Roy is on Pine Dr. today", "Doctor Roy is on Pine Drive today"),
        ("It hit -7°F", "It hit minus seven degrees Fahrenheit"),
        ("9 - 4 = 5", "nine minus four equals five"),
        ("6 x 2 > 3²", "six times two is greater than three squared"),
        ("Add 1 1/2 tsp. of salt", "Add one and a half teaspoons of salt"),
        ("Add 2¾ cups", "Add two and three quarters cups"),
        ("Dial 999 now", "Dial nine nine nine now"),
        ("Room 305", "Room three oh five"),
        ("It cost €7 billion", "It cost seven billion euros"),
        ("a 3 km walk of 1 hr and 5 mins", "a three kilometer walk of one hour and five minutes"),
        ("Put 5 in the box", "Put five in the box"),
        ("Let the new one in.", "Let the new one in"),
        ("Go 60 km/h", "Go sixty kilometers per hour"),
        ("on May 3 or 2 June", "on May third or the second of June"),
        ("on 1999-12-31", "on December thirty first nineteen ninety nine"),
        ("In 1250 it had 1250 people", "In twelve fifty it had one thousand two hundred fifty people"),
        ("See p. 4 and No. 9", "See page four and number nine"),
        ("the news-\npaper is well-\nknown", "the newspaper is well-known"),
    ],
)
def test_a_word_is_read_with_its_neighbours(nlp, text, said):
    assert heard(nlp(text)).replace(" ", "") == said.lower().replace(" ", "")


@pytest.mark.parametrize(
    ("text", "word", "sounds"),
    [
        ("They sell live crabs.", "live", ["L AY1 V"]),
        ("All of them live here.", "live", ["L IH1 V"]),
        ("She took a low bow.", "bow", ["B AW1"]),
        ("Tie a red bow.", "bow", ["B OW1"]),
        ("Old paint contains lead.", "lead", ["L EH1 D"]),
        ("He is the lead singer.", "lead", ["L IY1 D"]),
        ("We used to swim. Soap is used to wash.", "used", ["Y UW1 S T", "Y UW1 Z D"]),
        ("A is first. A dog barks. Try plan A now.", "A", ["EY1", "AH1", "EY1"]),
        ("Give me a T and a can of a, e, i.", "a", ["AH1", "AH1", "EY1"]),
        ("THIS IS A PEN", "A", ["AH1"]),
        ("Spell m-a-p.", "a", ["EY1"]),
        ("Say /sh/ and /ee/.", "/sh/", ["SH"]),
        ("Say /kæt/.", "/kæt/", ["K AE1 T"]),
        ("We sautéed it.", "sautéed", ["S OW0 T EY1 D"]),
        ("Two résumés came.", "résumés", ["R EH1 Z AH0 M EY2 Z"]),
        ("Present a present, present a gift.", "present", ["P R EH1 Z AH0 N T", "P R IY0 Z EH1 N T"]),
    ],
)
def test_like_spellings_get_their_own_sounds(nlp, text, word, sounds):
    assert phones(nlp(text), word) == sounds


def test_every_pattern_compiles():
    assert all(rule.saying("x", "«x»", 3) is None or rule.said for rule in contexts._rules() if rule._whole)


@pytest.mark.parametrize("marked", ["*/m/ */m/ *moon", "*D-*O-*G spells *dog.", "The *li-\nbra*ry"])
def test_sounds_letters_and_broken_words_take_marks(nlp, marked):
    assert to_marked(from_marked(nlp, marked)) == marked


def test_a_sound_takes_a_beat_and_keeps_its_slashes(predicted):
    assert predicted("/s/ /s/ snake").startswith("*/s/ */s/ ")


def test_a_broken_word_is_drawn_whole(nlp):
    assert "supermarket" in spacy_chant.export(
        nlp("We went to the super-\nmarket by bus."), "text", "reading"
    )


@pytest.mark.parametrize(
    ("spelling", "word", "sounds"),
    [
        ("live=/laɪv/", "live", "L AY1 V"),
        ("live=/L AY V/", "live", "L AY1 V"),
        ("Nguyen=win", "Nguyen's", "W IH1 N Z"),
        ("Nguyen=/ŋuˈjɛn/", "Nguyen's", "NG UW0 Y EH1 N Z"),
        ("NGU-yen", "Nguyen's", "N UW1 Y EH0 N Z"),
        ("101=a hundred and one", "101", "AH0 HH AH2 N D R AH0 D AE0 N D W AH1 N"),
        ("re-CORD", "record", "R IH0 K AO1 R D"),
    ],
)
def test_a_user_can_give_any_word_its_sounds_and_save_them(nlp, spelling, word, sounds):
    doc = from_marked(nlp, "We live near Nguyen's record shop at 101.", fill=True, say=[spelling])
    assert phones(doc, word) == [sounds]
    assert phones(from_marked(nlp, to_marked(doc, "all")), word) == [sounds]


def test_one_use_can_be_corrected_alone(nlp):
    doc = nlp.make_doc("I live and you live.")
    spacy_chant.pin(doc[4], say="/laɪv/")
    saved = to_marked(nlp(doc), "all")
    assert "live~{=/laɪv/}" in saved
    assert phones(from_marked(nlp, saved), "live") == ["L IH1 V", "L AY1 V"]


@pytest.mark.parametrize("spelling", ["HA-ru-ky", "sings=/s1ŋz/", "sings=", "ha-ru-ki", "/laɪv/"])
def test_a_correction_that_cannot_be_applied_is_an_error(nlp, spelling):
    with pytest.raises(ChantError, match="live=/laɪv/"):
        from_marked(nlp, "Haruki sings.", fill=True, say=[spelling])


@pytest.mark.parametrize(
    ("word", "ipa"), [("computer", "kəmˈpjutər"), ("bird", "bɜrd"), ("understand", "ˌʌndərˈstænd")]
)
def test_ipa_reads_back(word, ipa):
    (sound,) = pronounce([word])
    assert (to_ipa(sound.phones), from_ipa(ipa)) == (ipa, sound.phones)
