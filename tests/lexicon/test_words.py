import pytest

from spacy_chant.lexicon import ABBREVIATIONS, TITLES, fold, pronounce, rhyme, variants


def one(word):
    return pronounce([word])[0]


def marked(pronunciation):
    """The syllables, divided by |, with * before the main stress."""
    pairs = zip(pronunciation.syllables, pronunciation.stress)
    return "|".join("*" * (stress == "1") + syllable for syllable, stress in pairs)


WRITTEN = {
    "reader's breaks": "*no|where with|*out pa|*ja|mas *bot|tle *camp|ing *swim|ming *paint|ed",
    "more breaks": "*pock|et *sta|tion *kitch|en *lem|on",
    "everyday variants": "*ev|ery *our *hour *wire *choco|late *dif|ferent *fami|ly *cam|era",
    "several main stresses in CMU": "four|*teen vol|un|*teer *base|ball out|*side lem|on|*ade",
    "capitals": "*WON'T *IT *US PO|*TA|TO *Lon|don",
    "initialisms": "B|B|*C T|*V D|V|*Ds N|H|*K E|F|*L U.|*K. p.|*m.",
    "contractions": "*is|nʼt *could|n´t *should|n't|'ve *Tom|'ll *Ken|ji's *fox|'s *cats' Ma|*sa|ko's",
    "hyphens": "six|ty-|*four *U-|turn well-|*fed *sis|ter-|in-|law to-|*night *Sa|to-|san a-|*sail|ing",
    "closed compounds": "*frog|pond *cake|box *rain|cloud *blood|shot",
    "derivations": "un|*friend|li|ness *shame|ful|ness *drow|si|ly",
    "British spellings": "*fla|vour *neigh|bour|hood *cen|tre *or|ga|nise *trav|elled",
    "elisions": "*skip|pin' *'twas *o'er *heav'n *wand'|ring *'neath *lov'd *flow'r",
    "noises": "*Shhhh *hmm *brrr *psst *zzz",
    "stretches": "*sooooo *yesss *goooood hel|*loooo",
    "Japanese": "Ma|*sa|ko Dai|*su|ke A|*ya|ne *Ryo|ta o|ni|*gi|ri Ju|*n'i|chi",
    "accents and widths": "na|*ïve cli|*ché *bless|èd *ｔａ|ｂｌｅ *ta\u00ad|ble",
    "humps": "*Play|Sta|tion",
}


@pytest.mark.parametrize("expected", [word for words in WRITTEN.values() for word in words.split()])
def test_written_syllables_and_main_stress(expected):
    assert marked(one(expected.replace("|", "").replace("*", ""))) == expected


@pytest.mark.parametrize(
    ("word", "expected"), [("Dr.", "*Doc|tor"), ("mrs", "*mis|sus"), ("Feb.", "*Fe|bru|a|ry"), ("&", "*and")]
)
def test_abbreviations_and_symbols_have_their_spoken_syllables(word, expected):
    assert marked(one(word)) == expected
    assert set(one(word).starts) == {0}


def test_each_part_of_a_mixed_word_has_its_own_offset():
    assert one("40-year-old").syllables == ("for", "ty", "year-", "old")
    assert one("40-year-old").starts == (0, 0, 3, 8)


def test_offsets_count_the_characters_as_typed():
    assert one("cafe\u0301s").starts == (0, 2)
    assert one("\u200bwin\u00addow").starts == (0, 5)


@pytest.mark.parametrize(
    ("word", "ending"), [("Zorp's", "P S"), ("Zorb's", "B Z"), ("Zorch's", "CH IH0 Z"), ("Zorb'll", "AH0 L")]
)
def test_an_ending_agrees_with_an_unknown_stem(word, ending):
    assert one(word).phones.endswith(ending)


def test_only_guesses_are_flagged():
    flags = [sound.guessed for sound in pronounce(["window", "window's", "42", "Blorvington", "frogpond"])]
    assert flags == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("word", "stress"), [("florbication", "010"), ("snarkology", "100"), ("glimtastic", "10")]
)
def test_the_guesser_knows_which_endings_place_the_stress(word, stress):
    assert one(word).stress.endswith(stress)


@pytest.mark.parametrize(
    "word",
    ["", " ", "...", "'", "____", "===", "🙂", "りんご", "hello世界", "привет", ":D", "a" * 65]
    + ["https://example.org/a", "www.example.org", "example.com", "me@example.org"],
)
def test_what_is_not_english_speech_has_no_pronunciation(word):
    assert one(word) is None
    assert variants(word) == {}


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        ("object", "NN", "*ob|ject"),
        ("Object", "VB", "Ob|*ject"),
        ("imports", "NNS", "*im|ports"),
        ("imports", "VBZ", "im|*ports"),
        ("imported", "VBD", "im|*port|ed"),
        ("refill", "NN", "*re|fill"),
        ("WHO", "NNP", "dou|ble|u|H|*O"),
        ("WHO", "WP", "*WHO"),
        ("Who", "NNP", "*Who"),
    ],
)
def test_the_tag_chooses_a_heteronym(word, tag, expected):
    assert marked(variants(word).get(tag, one(word))) == expected


def test_a_heteronym_may_differ_in_its_phones_alone():
    assert (one("read").phones, variants("read")["VBD"].phones) == ("R IY1 D", "R EH1 D")
    assert variants("table") == {}


@pytest.mark.parametrize(
    "pair", ["cat hat", "8 plate", "away day", "dog frog", "money honey", "fly butterfly"]
)
def test_rhymes_share_a_key(pair):
    first, second = pronounce(pair.split())
    assert rhyme(first) == rhyme(second)


@pytest.mark.parametrize("pair", ["cat cap", "love move", "running jumping", "car core"])
def test_other_words_do_not(pair):
    first, second = pronounce(pair.split())
    assert rhyme(first) != rhyme(second)


@pytest.mark.parametrize(
    ("text", "key"),
    [("Won’t", "won't"), ("it`s", "it's"), ("ＤＯＧ", "dog"), ("Cré\u00adme‑x", "creme-x"), ("½", "½")],
)
def test_fold(text, key):
    assert fold(text) == key


def test_every_abbreviation_is_said_and_none_is_a_common_word():
    assert {"mr", "dr"} <= TITLES < ABBREVIATIONS
    assert not ABBREVIATIONS & {"no", "wed", "sat", "sun", "may", "in"}
    assert all(pronounce([key + "." for key in ABBREVIATIONS]))
