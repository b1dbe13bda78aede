"""Measure speech from its sound: python benchmarks/speech.py [chant|reading] [--split test] [--count 60]"""

import argparse
import copy
import random
import time
from functools import cache
from itertools import islice, pairwise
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
from spacy_chant.audio.chanting import chant, stress_beats
from spacy_chant.audio.default_tones import with_tones
from spacy_chant.audio.recording import SAMPLE_RATE, mix
from spacy_chant.audio.score import write_score
from spacy_chant.audio.script import breaths, spoken_lines, spoken_stanzas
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
    views = (view_of(with_tones(spacy_chant.from_marked(nlp, block), style), style) for block in blocks)
    return list(islice((view for view in views if words_of(view) and accept(view)), count))


def words_of(view):
    return [word for line in spoken_lines(view) for word in line["words"]]


def unconstrained(view):
    """The same voices and phones, with the written punctuation, at the voices' own lengths and loudness."""
    parts = []
    for utterance in breaths(view, lambda word: word["sentence_end"] and view["style"] == "reading"):
        voice = cast_from()(utterance.speaker)
        encoding = voice.encode(spell(stress_beats(utterance), utterance.punctuation).symbols)
        parts += [voice.decode(encoding, encoding.frames.astype(int)), np.zeros(SAMPLE_RATE // 4)]
    return np.concatenate(parts)


def voice_alone(view, bpm, seconds):
    """What `say` gives with the click off, less the claps."""
    score = write_score(spoken_stanzas(view), bpm, count_in=False, echo=False)
    return mix(chant(view, score, bpm, cast_from())[0], seconds)


@cache
def whisper():
    model = transformers.WhisperForConditionalGeneration.from_pretrained(WHISPER)
    return transformers.WhisperProcessor.from_pretrained(WHISPER), model


@cache  # a chant with no rests sounds the same with claps and without
def transcribe(sound):
    processor, model = whisper()
    samples = signal.resample_poly(np.frombuffer(sound, np.float32), 320, 441)
    features = processor(samples, sampling_rate=16000, return_tensors="pt")
    tokens = model.generate(features.input_features, language="en", max_new_tokens=120)
    return processor.batch_decode(tokens, skip_special_tokens=True)[0]


def word_errors(views, sounds):
    """For each text, Whisper's errors and the number of words written: (texts, 2)."""
    normalize = whisper()[0].tokenizer.normalize
    counts = []
    for view, samples in zip(views, sounds):
        written = normalize(" ".join(view["text"][word["start"] : word["end"]] for word in words_of(view)))
        found = jiwer.process_words(written, normalize(transcribe(samples.astype(np.float32).tobytes())))
        counts.append((found.substitutions + found.deletions + found.insertions, len(written.split())))
    return np.array(counts)


def error_rate(counts):
    errors, words = counts.sum(axis=0)
    return f"word errors {errors / words:.1%} of {words}"


def excess(counts, baseline):
    """Points of word errors above the baseline, with a 95% interval from resampling the texts."""
    extra, words = 100 * (counts - baseline)[:, 0], counts[:, 1]
    draws = np.random.default_rng(0).integers(len(words), size=(10_000, len(words)))  # (draws, texts)
    low, high = np.percentile(extra[draws].sum(axis=1) / words[draws].sum(axis=1), [2.5, 97.5])
    return f"{extra.sum() / words.sum():+.1f} points ({low:+.1f} to {high:+.1f})"


def onset_errors(samples, clicks):
    """Milliseconds from each click to the steepest rise near it of the loudness in the vowels' band."""
    band = signal.sosfiltfilt(signal.butter(4, [400, 3000], "band", fs=SAMPLE_RATE, output="sos"), samples)
    loudness = signal.sosfiltfilt(signal.butter(2, 20, fs=SAMPLE_RATE, output="sos"), np.abs(band))
    reach = int(REACH * SAMPLE_RATE)
    rise = np.pad(np.gradient(loudness), reach)
    starts = [round(click * SAMPLE_RATE) for click in clicks if click * SAMPLE_RATE < len(samples)]
    return [1000 * abs(rise[start : start + 2 * reach].argmax() - reach) / SAMPLE_RATE for start in starts]


def onsets(views, sounds, bpm):
    errors = []
    for view, samples in zip(views, sounds):
        beats = [s["beat"] for word in words_of(view) for s in word["syllables"] if s["beat"] is not None]
        errors += onset_errors(samples, (np.array(beats) + 1) * 60 / bpm)  # one beat of room comes first
    median, ninetieth = np.percentile(errors, [50, 90])
    return f"{len(errors)} onsets, median {median:.0f} ms, 90th percentile {ninetieth:.0f} ms"


def measure_chants(split, count):
    # Whisper hears 30 seconds at a time.
    views = sample(
        ASSETS / "chants" / split, "chant", count, lambda v: sum(s["beats"] for s in v["stanzas"]) <= 32
    )
    free = list(map(unconstrained, views))
    baseline = word_errors(views, free)
    print(f"{len(views)} chants, unconstrained: {error_rate(baseline)}")
    print(f"  against 110 BPM: {onsets(views, free, 110)}", flush=True)
    for bpm in (80, 110):
        began = time.process_time()
        recordings = [say(view, bpm=bpm, click=False) for view in views]
        speed = sum(recording.seconds for recording in recordings) / (time.process_time() - began)
        alone = [voice_alone(view, bpm, recording.seconds) for view, recording in zip(views, recordings)]
        clapped = [recording.samples for recording in recordings]
        print(f"{bpm} BPM, {speed:.1f} times real time: {onsets(views, clapped, bpm)}")
        for name, sounds in (("voice alone", alone), ("with claps", clapped)):
            counts = word_errors(views, sounds)
            print(f"  {name}: {error_rate(counts)}, {excess(counts, baseline)}", flush=True)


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
        word["tone"] = None
        for syllable in word["syllables"]:
            syllable["level"] = min(syllable["level"], 2)
    return view


def measure_readings(split, count):
    views = sample(ASSETS / "reading" / split, "reading", count, lambda view: len(words_of(view)) <= 45)
    recordings = [say(view) for view in views]
    report_readings("marks removed", views, [say(without_marks(view)) for view in views])
    report_readings("marked", views, recordings)
    print("unconstrained:", error_rate(word_errors(views, map(unconstrained, views))))
    print("marked:", error_rate(word_errors(views, [recording.samples for recording in recordings])))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("style", nargs="?", default="chant", choices=["chant", "reading"])
    parser.add_argument("--split", default="test", choices=["train", "test"])
    parser.add_argument("--count", default=60, type=int)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    (measure_chants if arguments.style == "chant" else measure_readings)(arguments.split, arguments.count)
