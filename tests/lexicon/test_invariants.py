import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_chant.lexicon import fold, pronounce, variants

FRAGMENTS = [
    *"aeiyblmnrstwAMS'’-./:,$%&+#½0129éß\u00ad\u0301日\t",
    "cat",
    "record",
    "n't",
    "ing",
    "hmm",
    "ooo",
]
words = st.one_of(st.text(max_size=8), st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join))
invented = st.from_regex(r"([bdklmprst]{1,2}[aeiou]{1,2}){2,4}[lnt]", fullmatch=True)
seeded = settings(derandomize=True, deadline=None, max_examples=150)


@seeded
@given(st.lists(words, max_size=20))
def test_any_text_gives_a_sound_pronunciation_or_none(batch):
    for word, default in zip(batch, pronounce(batch), strict=True):
        for sound in filter(None, [default, *variants(word).values()]):
            assert len(sound.syllables) == len(sound.starts) == len(sound.stress)
            assert all(sound.syllables)
            assert sound.stress.count("1") == 1
            assert sound.starts[0] == 0 and sound.starts[-1] < len(word)
            assert list(sound.starts) == sorted(sound.starts)
            assert (re.sub(r"\D", "", sound.phones) or "1") == sound.stress


@seeded
@given(invented)
def test_an_unknown_word_rejoins_and_does_not_depend_on_its_batch(word):
    alone = pronounce([word.title()])[0]
    assert "".join(alone.syllables) == word.title()
    assert pronounce(["zorblat", word.title(), "7", "quimbly"])[1] == alone


@seeded
@given(words)
def test_folding_twice_changes_nothing(word):
    assert fold(fold(word)) == fold(word)


def test_threads_agree_with_a_serial_run():
    batches = [[f"{start}orvin", f"{start}at's", "3:15", "window"] for start in "bdfgklmnprstvz"]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(pronounce, batches)) == [pronounce(batch) for batch in batches]


def test_importing_reads_no_data():
    code = (
        "from spacy_chant.lexicon import compiled, guesser, wordlists\n"
        "loaders = guesser.shipped_guesser, compiled.shipped_dictionary, wordlists.rows\n"
        "assert not any(loader.cache_info().currsize for loader in loaders)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
