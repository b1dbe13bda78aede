"""Choose the beat of a song, and find the syllables and rests that fall on it."""

from bisect import bisect_left
from dataclasses import dataclass, field
from fractions import Fraction

from spacy_chant.training.music.musicxml import TimeSignature
from spacy_chant.training.music.verses import Verse

# With fewer syllables than this off the beat, nearly all are stressed and the marks teach nothing.
OFF_BEAT_SHARE = Fraction(1, 4)


@dataclass
class SungWord:
    syllables: list[str] = field(default_factory=list)
    beats: list[bool] = field(default_factory=list)
    rests: int = 0
    held: Fraction = Fraction(0)  # beats from the start of its last syllable to the next word


def choose_beats(verses: list[Verse]) -> dict[TimeSignature, Fraction]:
    """For each metre of the song, its fastest level that leaves a quarter of the syllables off the beat."""
    places: dict[TimeSignature, list[Fraction]] = {metre: [] for verse in verses for _, metre in verse.bars}
    for verse in verses:
        for syllable, bar in verse.syllables:
            downbeat, metre = verse.bars[bar]
            places[metre].append(syllable.onset - downbeat)

    def choose(metre: TimeSignature) -> Fraction:
        for level in metre.levels:
            if sum(place % level != 0 for place in places[metre]) >= OFF_BEAT_SHARE * len(places[metre]):
                return level
        return metre.levels[-1]

    return {metre: choose(metre) for metre in places}


def mark_words(verse: Verse, beat: dict[TimeSignature, Fraction]) -> list[SungWord]:
    """A syllable is on a beat if it starts exactly on one. A beat on which none starts is a rest."""
    times = _beat_times(verse, beat)
    onsets = [syllable.onset for syllable, _ in verse.syllables]
    passed = [*(bisect_left(times, onset) for onset in onsets), len(times)]
    words = [SungWord()]
    for at, (syllable, bar) in enumerate(verse.syllables):
        # Of the syllables elided on one note, the first takes the beat.
        elided = at > 0 and onsets[at - 1] == syllable.onset
        struck = times[passed[at] : passed[at] + 1] == [syllable.onset]
        spanned = passed[at + 1] - passed[at]
        word = words[-1]
        word.syllables.append(syllable.text)
        word.beats.append(struck and not elided)
        word.rests += max(spanned - struck, 0)
        if at + 1 < len(onsets):
            word.held = (onsets[at + 1] - syllable.onset) / beat[verse.bars[bar][1]]
            if not syllable.continues:
                words.append(SungWord())
    return words


def _beat_times(verse: Verse, beat: dict[TimeSignature, Fraction]) -> list[Fraction]:
    """From the verse's first beat to a whole number of bars, so a pickup is borrowed from the last bar."""
    (first, first_bar), (last, last_bar) = verse.syllables[0], verse.syllables[-1]
    bars = verse.bars[first_bar : last_bar + 1]
    downbeat, metre = bars[-1]
    bars.append((downbeat + metre.length, metre))
    grid = [
        (downbeat, count * beat[metre])
        for downbeat, metre in bars
        for count in range(metre.length // beat[metre])
    ]
    phase = next(place for downbeat, place in grid if downbeat + place >= first.onset)
    end = next(downbeat + phase for downbeat, _ in bars if downbeat + phase > last.onset)
    return [downbeat + place for downbeat, place in grid if first.onset <= downbeat + place < end]
