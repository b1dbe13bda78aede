"""How each word is said where it stands: which syllables are stressed, and which words go weak."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from spacy_chant.audio.script import Breath
from spacy_chant.lexicon import fold
from spacy_chant.render.schema import Syllable

PRIMARY, SECONDARY = "ˈ", "ˌ"

WEAK_FORMS: dict[str, list[str]] = {}
for line in Path(__file__).with_name("weak_forms.txt").read_text(encoding="utf-8").splitlines():
    if not line.startswith("#"):
        names, *forms = line.split(": ")
        WEAK_FORMS.update(dict.fromkeys(names.split(), forms))


class Stressed(NamedTuple):
    phones: list[str]
    marks: list[str]  # for each syllable, a stress mark or ""


def stress(breath: Breath, is_strong: Callable[[Syllable], bool]) -> list[Stressed]:
    """Strong syllables are stressed whatever the lexicon says. The other stresses are secondary."""
    said = []
    following = [word["phones"].split()[0] for word in breath.words[1:]] + [""]
    for word, punctuation, next_phone in zip(breath.words, breath.punctuation, following):
        phones = word["phones"].split()
        strong = [is_strong(syllable) for syllable in word["syllables"]]
        # The letter A is spelled like the article, but never goes weak.
        forms = WEAK_FORMS.get(fold(word["syllables"][0]["text"])) if phones != ["EY1"] else None
        if strong == [False] and forms is not None:
            if forms and not punctuation:
                phones = forms[-1 if is_vowel(next_phone) else 0].split()
            said.append(Stressed(phones, [""]))
            continue
        digits = [phone[-1] for phone in phones if is_vowel(phone)] or ["1"]  # "shh" has no vowel
        marks = [PRIMARY if s else "" if digit == "0" else SECONDARY for s, digit in zip(strong, digits)]
        said.append(Stressed(phones, marks))
    return said


def is_vowel(phone: str) -> bool:
    return phone[-1:].isdigit()
