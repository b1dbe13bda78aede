"""Measure speech from its sound: python benchmarks/speech.py [chant|reading] [--split test] [--count 30]"""

import argparse
import copy
import random
import time
from functools import cache
from itertools import pairwise
from pathlib import Path

import jiwer
import numpy as np
import parselmouth
import torch
import transformers
from scipy import signal

import spacy_chant
from spacy_chant.audio import say
from spacy_chant.audio.cast import cast_from
from spacy_chant.audio.chanting import stress_beats
from spacy_chant.audio.recording import SAMPLE_RATE
from spacy_chant.audio.script import spoken_lines, utterances
from spacy_chant.audio.spelling import spell
from spacy_chant.render.view import view_of

ASSETS = Path(__file__).parent.parent / "assets"
WHISPER = "openai/whisper-base"
REACH = 0.15  # seconds on each side of a click in which to look for its onset
SHORTEST_PAUSE = 0.2


def sample(folder, style, count, accept):
    blocks = [
        block for path in sorted(folder.glob("*.chant")) for block in path.read_text("utf-8").split("\n\n")
    ]
    random.Random(0).shuffle(blocks)
    nlp = spacy_chant.load()
    views = (view_of(spacy_chant.from_marked(nlp, block), style) for block in blocks)
    return [view for view in views if words_of(view) and accept(view)][:count]


def words_of(view):
    return [word for line in spoken_lines(view) for word in line["words"]]


def unconstrained(view):
    """The same voices and phones, with the written punctuation, at the voices' own lengths and loudness."""
    parts = []
    for utterance in utterances(view, lambda word: word["sentence_end"] and view["style"] == "reading"):
        voice = cast_from()(utterance.speaker)
        encoding = voice.encode(spell(stress_beats(utterance), utterance.punctuation).symbols)
        parts += [voice.decode(encoding, encoding.frames.astype(int)), np.zeros(SAMPLE_RATE // 4)]
    return np.concatenate(parts)


@cache
def whisper():
    model = transformers.WhisperForConditionalGeneration.from_pretrained(WHISPER)
    return transformers.WhisperProcessor.from_pretrained(WHISPER), model


def word_errors(views, sounds):
    processor, model = whisper()
    written, heard = [], []
    for view, samples in zip(views, sounds):
        features = processor(
            signal.resample_poly(samples, 320, 441), sampling_rate=16000, return_tensors="pt"
        )
        tokens = model.generate(features.input_features, language="en", max_new_tokens=120)
        heard.append(processor.batch_decode(tokens, skip_special_tokens=True)[0])
        written.append(" ".join(view["text"][word["start"] : word["end"]] for word in words_of(view)))
    written, heard = (list(map(processor.tokenizer.normalize, texts)) for texts in (written, heard))
    return f"word errors {jiwer.wer(written, heard):.1%} of {len(' '.join(written).split())}"


def onset_errors(samples, clicks):
    """Milliseconds from each click to the steepest rise near it of the loudness in the vowels' band."""
    band = signal.sosfiltfilt(signal.butter(4, [400, 3000], "band", fs=SAMPLE_RATE, output="sos"), samples)
    loudness = signal.sosfiltfilt(signal.butter(2, 20, fs=SAMPLE_RATE, output="sos"), np.abs(band))
    reach = int(REACH * SAMPLE_RATE)
    rise = np.pad(np.gradient(loudness), reach)
    starts = [round(click * SAMPLE_RATE) for click in clicks if click * SAMPLE_RATE < len(samples)]
    return [1000 * abs(rise[start : start + 2 * reach].argmax() - reach) / SAMPLE_RATE for start in starts]


def report_chants(name, views, sounds, bpm):
    errors = []
    for view, samples in zip(views, sounds):
        beats = [s["beat"] for word in words_of(view) for s in word["syllables"] if s["beat"] is not None]
        errors += onset_errors(samples, (np.array(beats) + 1) * 60 / bpm)  # one beat of room comes first
    median, ninetieth = np.percentile(errors, [50, 90])
    onsets = f"{len(errors)} onsets, median {median:.0f} ms, 90th percentile {ninetieth:.0f} ms"
    print(f"{name}: {onsets}; {word_errors(views, sounds)}", flush=True)


def measure_chants(split, count):
    # Whisper hears 30 seconds at a time.
    views = sample(
        ASSETS / "chants" / split, "chant", count, lambda v: sum(s["beats"] for s in v["stanzas"]) <= 32
    )
    report_chants("unconstrained, against 110 BPM", views, list(map(unconstrained, views)), 110)
    for bpm in (80, 110):
        began = time.process_time()
        recordings = [say(view, bpm=bpm, click=False) for view in views]
        speed = sum(recording.seconds for recording in recordings) / (time.process_time() - began)
        report_chants(f"{bpm} BPM, {speed:.1f} times real time", views, [r.samples for r in recordings], bpm)


def acoustics(recording):
    """Praat's silences, and each syllable's pitch (semitones), peak loudness (dB) and length (ms)."""
    sound = parselmouth.Sound(recording.samples.astype(float), SAMPLE_RATE)
    pitch, intensity = sound.to_pitch(0.005, 65, 450), sound.to_intensity(100, 0.005)
    hertz, decibels, times = pitch.selected_array["frequency"], intensity.values[0], intensity.xs()
    quiet = decibels < decibels.max() - 35
    runs = pairwise(np.flatnonzero(np.diff(quiet)))  # the silences at the two ends are left out
    silences = [(times[a], times[b]) for a, b in runs if quiet[b] and times[b] - times[a] >= SHORTEST_PAUSE]
    syllables = {}
    for moment in recording.timeline:
        start, end = moment["start"], moment["end"]
        voiced = hertz[(start <= pitch.xs()) & (pitch.xs() <= end) & (hertz > 0)]
        semitones = 12 * np.log2(np.percentile(voiced, 75)) if len(voiced) else np.nan
        peak = decibels[(start <= times) & (times <= end)].max()
        syllables[moment["word"], moment["index"]] = (semitones, peak, 1000 * (end - start))
    return silences, syllables


def report_readings(name, views, recordings):
    paused = {"slashes": [], "sentence ends": [], "other gaps": []}
    leads = {3: [], 4: []}  # how far each nucleus stands above the other stressed syllables of its phrase
    for view, recording in zip(views, recordings):
        silences, syllables = acoustics(recording)
        starts = {m["word"]: m["start"] for m in recording.timeline if m["index"] == 0}
        ends = {m["word"]: m["end"] for m in recording.timeline}
        for word, following in pairwise(words_of(view)):
            kind = (
                "sentence ends" if word["sentence_end"] else "slashes" if word["boundary"] else "other gaps"
            )
            gap = (ends[word["start"]] + starts[following["start"]]) / 2
            paused[kind].append(any(start <= gap <= end for start, end in silences))
        phrase = {level: [] for level in (1, 2, 3, 4)}
        for word in words_of(view):
            for index, syllable in enumerate(word["syllables"]):
                phrase[syllable["level"]].append(syllables[word["start"], index])
            if word["boundary"]:
                for level in leads if phrase[2] else ():
                    leads[level] += list(np.reshape(phrase[level], (-1, 3)) - np.nanmean(phrase[2], axis=0))
                phrase = {level: [] for level in phrase}
    print(
        f"{name}: pauses at", ", ".join(f"{sum(hits)} of {len(hits)} {kind}" for kind, hits in paused.items())
    )
    for level, rows in leads.items():
        semitones, decibels, length = np.nanmedian(rows, axis=0)
        both = np.mean((np.array(rows)[:, :2] > 0).all(axis=1))
        lead = f"{semitones:+.1f} semitones, {decibels:+.1f} dB, {length:+.0f} ms"
        print(f"  {len(rows)} nuclei of level {level}: {lead}; {both:.0%} are both higher and louder")


def without_marks(view):
    view = copy.deepcopy(view)
    for word in words_of(view):
        word["boundary"] = word["sentence_end"]
        for syllable in word["syllables"]:
            syllable["level"] = min(syllable["level"], 2)
    return view


def measure_readings(split, count):
    views = sample(ASSETS / "reading" / split, "reading", count, lambda view: len(words_of(view)) <= 45)
    recordings = [say(view) for view in views]
    report_readings("marks removed", views, [say(without_marks(view)) for view in views])
    report_readings("marked", views, recordings)
    print("unconstrained:", word_errors(views, map(unconstrained, views)))
    print("marked:", word_errors(views, [recording.samples for recording in recordings]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("style", nargs="?", default="chant", choices=["chant", "reading"])
    parser.add_argument("--split", default="test", choices=["train", "test"])
    parser.add_argument("--count", default=30, type=int)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    (measure_chants if arguments.style == "chant" else measure_readings)(arguments.split, arguments.count)
