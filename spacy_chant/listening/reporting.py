"""Compare what was heard with the marks."""

import numpy as np

from ..crf import store
from ..render.schema import View
from .aligner import FRAME_RATE
from .comments import beat_slips, comments, reading_slips
from .hearing import HeardWord, Hearing
from .pauses import PAUSE, Juncture, junctures, silences
from .rhythm import HeardBeat, heard_beats, verdict
from .schema import PITCH_RATE, PauseCounts, Report, ReportedBeat, ReportedPhrase, ReportedWord
from .scores import Examiner, sentence_features
from .slashes import Slashes
from .tunes import marked_tone, nucleus, prominences, tune


def reading_report(view: View, hearing: Hearing, slashes: Slashes, language: str) -> Report:
    report, places = _plain_report(view, hearing), junctures(hearing, slashes)
    features, sizes = sentence_features(hearing, places)
    scores = np.average(store.shipped("listening", Examiner)(features), axis=0, weights=sizes)
    report["fluency"], report["prosody"] = scores.round(1).tolist()
    report["pauses"] = _pause_counts(places)
    report["comments"] = comments(reading_slips(hearing, places), language)
    for word, place in zip(report["words"], places):
        word["pause_rule"] = place.rule
    for reported, span in zip(report["phrases"], hearing.runs(lambda word: word.phrase)):
        phrase = hearing.words[span]
        reported["tone"], reported["heard_tone"] = marked_tone(phrase), tune(phrase, hearing.frames).tone
        reported["nucleus"] = nucleus(phrase).marks["start"]
        reported["stood_out"] = phrase[prominences(phrase, hearing.frames).argmax()].marks["start"]
    return report


def chant_report(view: View, hearing: Hearing, language: str) -> Report:
    report, beats = _plain_report(view, hearing), heard_beats(view, hearing)
    report["beats"] = list(map(_beat, beats))
    if timed := [beat for beat in beats if not np.isnan(beat.late)]:
        report["tempo"] = round(60 / float(np.median([beat.period for beat in timed])))
        report["steadiness"] = round(sum(not verdict(beat) for beat in timed) / len(timed), 2)
    report["comments"] = comments([beat_slips(beats)], language)
    return report


def _plain_report(view: View, hearing: Hearing) -> Report:
    words, semitones = hearing.words, hearing.frames.semitones
    pitch = semitones[:: FRAME_RATE // PITCH_RATE].round(1)
    return {
        "style": view["style"],
        "seconds": len(semitones) / FRAME_RATE,
        "words_per_minute": round(60 * len(words) / (words[-1].end - words[0].start)),
        "fluency": None,
        "prosody": None,
        "pauses": None,
        "tempo": None,
        "steadiness": None,
        "comments": [],
        "words": list(map(_word, words, [*silences(hearing), 0.0])),
        "phrases": [_phrase(view, words[span]) for span in hearing.runs(lambda word: word.phrase)],
        "beats": [],
        "pitch": [None if np.isnan(value) else value for value in pitch.tolist()],
    }


def _word(word: HeardWord, silence: float) -> ReportedWord:
    return {
        "word": word.marks["start"],
        "text": word.text,
        "start": round(word.start, 2),
        "end": round(word.end, 2),
        "pause": silence if silence >= PAUSE else 0.0,
        "pause_rule": None,
    }


def _phrase(view: View, phrase: list[HeardWord]) -> ReportedPhrase:
    first, last = phrase[0], phrase[-1]
    return {
        "text": view["text"][first.marks["start"] : last.marks["end"]],
        "first_word": first.marks["start"],
        "last_word": last.marks["start"],
        "start": round(first.start, 2),
        "end": round(last.end, 2),
        "tone": None,
        "heard_tone": None,
        "nucleus": None,
        "stood_out": None,
    }


def _beat(beat: HeardBeat) -> ReportedBeat:
    return {
        "word": beat.word.marks["start"],
        "index": beat.syllable,
        "time": round(beat.time, 2),
        "late": None if np.isnan(beat.late) else round(beat.late, 2),
        "verdict": verdict(beat),
    }


def _pause_counts(places: list[Juncture]) -> PauseCounts:
    at_slashes = [silence for silence, rule in places if rule in ("required", "marked")]
    made = sum(silence >= PAUSE for silence in at_slashes)
    extra = sum(rule == "forbidden" and silence >= PAUSE for silence, rule in places)
    return {"made": made, "missed": len(at_slashes) - made, "extra": extra}
