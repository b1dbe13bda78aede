"""What there is to say: the lines, who says them, and the punctuation that shapes the tune."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..render.schema import Line, Stanza, View, Word

LONGEST_BREATH = 80  # syllables; the voice's time and memory grow with the square of a breath
HEARD_AS = {"?": "?", "!": "!", ".": ".", "…": ".", ";": ",", ":": ",", ",": ",", "—": ",", "–": ","}


def spoken_stanzas(view: View) -> list[Stanza]:
    return [
        stanza
        for stanza in view["stanzas"]
        if not stanza["title"] and (stanza["beats"] or any(line["words"] for line in stanza["lines"]))
    ]


def spoken_lines(view: View) -> list[Line]:
    return [line for stanza in spoken_stanzas(view) for line in stanza["lines"] if line["words"]]


def punctuation_after(line: Line, text: str) -> Iterator[str]:
    """For each word, the mark after it that the voice should hear, or ""."""
    limits = [word["start"] for word in line["words"][1:]] + [line["end"]]
    labelled = {offset for label in line["labels"] for offset in range(label["start"], label["end"])}
    for word, limit in zip(line["words"], limits):
        between = {text[offset] for offset in range(word["end"], limit) if offset not in labelled}
        yield next((heard for mark, heard in HEARD_AS.items() if mark in between), "")


@dataclass
class Breath:
    """Words said in one breath."""

    words: list[Word]
    punctuation: list[str]  # after each word
    speaker: int


def breaths(view: View, breaks_after: Callable[[Word], bool]) -> Iterator[Breath]:
    """Cut each line at blanks, where `breaks_after` says, and wherever a breath would run out."""
    speakers = {name: number for number, name in enumerate(view.get("speakers", ()))}  # in order of entry
    for line in spoken_lines(view):
        breath = Breath([], [], speakers.setdefault(line["speaker"], len(speakers)))
        syllables = 0
        following = [*line["words"][1:], None]
        for word, mark, after in zip(line["words"], punctuation_after(line, view["text"]), following):
            if not word["phones"]:
                continue
            breath.words.append(word)
            breath.punctuation.append(mark)
            syllables += len(word["syllables"])
            winded = syllables >= (LONGEST_BREATH // 2 if mark or word["boundary"] else LONGEST_BREATH)
            if after is None or not after["phones"] or breaks_after(word) or winded:
                breath.punctuation[-1] = mark or ("." if word["sentence_end"] else ",")
                yield breath
                breath, syllables = Breath([], [], breath.speaker), 0
