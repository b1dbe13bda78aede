"""Whether each tone comes out as marked, by Praat: python benchmarks/tunes.py [--split test] [--count 40]"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

import numpy as np
import parselmouth

import spacy_chant
from spacy_chant.audio import say
from spacy_chant.render.view import view_of

ASSETS = Path(__file__).parent.parent / "assets"
LEAST = 2.0  # semitones that count as a move


def heard(semitones):
    """The tone of some voiced frames, from the medians of their first, lowest and last eighths."""
    if len(semitones) < 5:
        return None
    start, *middle, end = (np.median(part) for part in np.array_split(semitones, min(len(semitones), 8)))
    low = min(middle)
    if start - low >= LEAST and end - low >= LEAST:
        return "fall-rise"
    return "rise" if end - start >= LEAST else "fall" if start - end >= LEAST else None


def tones_heard(view, recording):
    """Each marked tone, and what Praat finds from its nucleus to the end of its phrase."""
    pitch = parselmouth.Sound(recording.samples.astype(float), recording.sample_rate).to_pitch(0.01, 60, 500)
    hertz, times = pitch.selected_array["frequency"], pitch.xs()
    moments = {
        (each["word"], each["index"]): each for each in recording.timeline if each["kind"] == "syllable"
    }
    tone = None
    for line in view["stanzas"][0]["lines"][-1:]:
        for word in line["words"]:
            if word["tone"]:
                ranks = [(each["level"] or 0, each["beat"] is not None) for each in word["syllables"]]
                tone, start = word["tone"], moments[word["start"], ranks.index(max(ranks))]["start"]
            if tone and (word["boundary"] or word["sentence_end"]):
                end = moments[word["start"], len(word["syllables"]) - 1]["end"]
                yield tone, heard(12 * np.log2(hertz[(start <= times) & (times <= end) & (hertz > 0)]))
                tone = None


def main(split, count):
    """count: the lines for each tone. The second voice gets them as a reply."""
    nlp = spacy_chant.load()
    paths = sorted((ASSETS / "reading" / split).glob("*.chant"))
    lines = [
        line
        for path in paths
        for line in path.read_text("utf-8").splitlines()
        if len(line) < 90 and ":" not in line
    ]
    random.Random(0).shuffle(lines)
    by_arrow = [
        [line for line in lines if f"^{arrow}" in line.replace("↘↗", "~" if arrow == "↘" else "↘↗")][:count]
        for arrow in ("↘", "↗", "↘↗")
    ]
    for voice, opening in enumerate(("A: ", "A: ^^↘Go.\nB: ")):
        for style in ("reading", "chant"):
            results = defaultdict(list)
            for line in (line for each in by_arrow[: 3 if style == "reading" else 2] for line in each):
                if style == "chant" and line.count("↘") + line.count("↗") > 1:
                    continue
                view = view_of(spacy_chant.from_marked(nlp, opening + line, "unmarked"), style)
                for tone, found in tones_heard(view, say(view, click=False)):
                    results[tone].append(tone == found)
            print(
                f"voice {voice + 1}, {style}:",
                *(f"{tone} {sum(hits)} of {len(hits)};" for tone, hits in results.items()),
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test", choices=["train", "test"])
    parser.add_argument("--count", default=40, type=int)
    main(**vars(parser.parse_args()))
