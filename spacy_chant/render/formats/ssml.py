"""SSML 1.1 for a speech synthesiser: beats and nuclei made louder and slower, breaks, and doubtful words' sounds."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from ...lexicon import pronounce, variants
from ...lexicon.ipa import to_ipa
from ..contour import CONTOURS
from ..options import Options
from ..pieces import harmless, punctuation_end
from ..schema import Line, View, Word
from ..timing import DEFAULT_TEMPO, beat_time

_SPEAK = '<speak version="1.1" xmlns="http://www.w3.org/2001/10/synthesis" xml:lang="en-US">'
# The neural voices of some services refuse <emphasis>, and a change of pitch.
_PROSODY = {3: 'rate="90%" volume="loud"', 4: 'rate="85%" volume="x-loud"'}
_UNSAID = re.compile(r"[(\[（]?\w\S*")  # between spoken words: a gloss or an address


def write(views: list[View], options: Options) -> str:
    beat = f'<break time="{beat_time(1, options.tempo or DEFAULT_TEMPO) * 1000:.0f}ms"/>'
    out = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        _SPEAK,
        *[f'<voice name="{options.voice}">'] * bool(options.voice),
    ]
    for view in views:
        text, is_chant = harmless(view["text"]), view["style"] == "chant"
        for stanza in view["stanzas"]:
            lead = [beat * stanza["lead_rests"]] if is_chant and stanza["lead_rests"] else []
            said = [
                f"<s>{each}</s>"
                for line in stanza["lines"]
                for each in _sentences(text, line, is_chant, beat, bool(options.voice) and options.tones)
            ]
            if lead or said:
                out += ["<p>", *lead, *said, "</p>"]
    return "\n".join([*out, *["</voice>"] * bool(options.voice), "</speak>\n"])


def _sentences(text: str, line: Line, is_chant: bool, beat: str, with_tones: bool) -> Iterator[str]:
    """A chant's line is said as one sentence."""
    words, origin = line["words"], line["start"]
    characters = list(text[origin : line["end"]])
    for label in line["labels"]:
        characters[label["start"] - origin : label["end"] - origin] = " " * (label["end"] - label["start"])
    unlabelled = "".join(characters)

    def between(start: int, end: int) -> str:
        gap = unlabelled[start - origin : end - origin]
        return gap if gap in " " else escape(re.sub("  +", " ", _UNSAID.sub("", gap)), False)

    said: list[str] = []
    cursor = max(text.rfind(" ", origin, words[0]["start"]), origin) if words else origin
    for number, word in enumerate(words, 1):
        is_last = number == len(words)
        end = punctuation_end(text, word, line["end"] if is_last else words[number]["start"])
        said += [
            between(cursor, word["start"]),
            _word(text, word, beat, with_tones),
            between(word["end"], end),
        ]
        cursor = end
        if is_last:
            said.append(between(end, line["end"]).rstrip())
        if is_chant:
            said.append(beat * word["rests"])
        elif word["boundary"] and not word["sentence_end"]:
            said.append('<break strength="medium"/>')
        if is_last or (word["sentence_end"] and not is_chant):
            yield "".join(said).strip()
            said = []


def _word(text: str, word: Word, beat: str, with_tones: bool) -> str:
    typed = text[word["start"] : word["end"]]
    if not typed.strip("_＿"):
        return beat
    written = escape(typed, False)
    if _usual_phones(typed) != word["phones"]:
        written = (
            f'<phoneme alphabet="ipa" ph="{to_ipa(word["phones"]).replace("r", "ɹ")}">{written}</phoneme>'
        )
    level = max(
        (4 if each["beat"] is not None else each["level"] or 0 for each in word["syllables"]), default=0
    )
    heights = CONTOURS[tone] if with_tones and (tone := word.get("tone")) else ()
    points = " ".join(
        f"({100 * at // (len(heights) - 1)}%,{height:+g}st)" for at, height in enumerate(heights)
    )
    contour = f' contour="{points}"' if points else ""
    return f"<prosody {_PROSODY[level]}{contour}>{written}</prosody>" if level in _PROSODY else written


@lru_cache(maxsize=1 << 14)
def _usual_phones(typed: str) -> str | None:
    """What a synthesiser can be trusted to say. It needs telling where context or the user chose otherwise."""
    (usual,) = pronounce([typed])
    is_open = typed[0] == "/" or (len(typed) > 1 and variants(typed))
    return usual.phones if usual and not is_open else None
