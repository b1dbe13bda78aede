"""Clean sentences on the held-out real passages, and whether doubt points at the others."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from spacy_chant.crf import Sequences
from spacy_chant.crf.calibration import fit_calibration
from spacy_chant.marks.batch import batch_of
from spacy_chant.marks.from_doc import read_marks
from spacy_chant.marks.kinds import BOUNDARY, DOUBT, LEVEL, PHRASE_STRESS
from spacy_chant.marks.marks import Marks
from spacy_chant.pipeline.loading import load
from spacy_chant.prosody.choosing import Pacing, choose_boundaries, nucleus_scores
from spacy_chant.text.analysis import Analysis, analyse

from .clean_sentences import JudgedSentence, clean_shares, judge
from .documents import Documents, checksum
from .label_store import read_labels
from .labelling import Excerpt
from .soft_labels import soft_by_checksum
from .targets import over_words, probabilities_of

MOST_DOUBTED, FLAGGED = 0.2, 0.3


class Prediction(NamedTuple):
    """One method's marks on some passages. Each array is over their words."""

    analysis: Analysis
    boundary: np.ndarray
    nucleus: np.ndarray
    doubt: np.ndarray

    def of(self, passage: int) -> tuple[slice, np.ndarray, np.ndarray]:
        """A passage's words, with their starts and ends in it."""
        words, origin = self.analysis.passages.span(passage), self.analysis.tokens.doc_start[passage]
        return words, self.analysis.start[words] - origin, self.analysis.end[words] - origin


def by_pipeline(nlp: Language, passages: Sequence[Excerpt]) -> Prediction:
    marks = read_marks(batch_of(list(nlp.pipe(each.text for each in passages))), (BOUNDARY, LEVEL))
    doubt = np.zeros(marks.analysis.size)
    doubt[list(marks.notes[DOUBT])] = list(marks.notes[DOUBT].values())
    return Prediction(marks.analysis, marks[BOUNDARY], marks.by_word(LEVEL) >= PHRASE_STRESS, doubt)


def by_teacher(nlp: Language, passages: Sequence[Excerpt], stored: Path, pace: str) -> Prediction:
    """The teacher's stored probabilities, under the pipeline's own lattice."""
    analysis, log_odds = analyse([nlp.make_doc(each.text) for each in passages]), soft_by_checksum(stored)
    marked = Prediction(
        analysis, np.zeros(analysis.size, bool), np.zeros(analysis.size, bool), np.zeros(analysis.size)
    )
    parts = [
        over_words(each.text, probabilities_of(log_odds[checksum(each.text)]), marked.of(at)[1])
        for at, each in enumerate(passages)
    ]
    chances = np.nan_to_num(np.concatenate(parts))
    pacing = Pacing(**nlp.get_pipe_config("phrase_boundary")["pacing"])
    marked.boundary[:] = choose_boundaries(Marks(analysis), chances, pace, pacing)
    phrases = Sequences.from_lasts(marked.boundary)
    marked.nucleus[phrases.argmax(nucleus_scores(chances, phrases))] = True
    return marked


def judged(marked: Prediction, passages: Sequence[Excerpt]) -> list[tuple[Excerpt, list[JudgedSentence]]]:
    places = map(marked.of, range(len(passages)))
    return [
        (
            passage,
            judge(passage, ends[marked.boundary[words]].tolist(), starts[marked.nucleus[words]].tolist()),
        )
        for passage, (words, starts, ends) in zip(passages, places)
    ]


def doubt_figures(marked: Prediction, passages: Sequence[Excerpt]) -> dict[str, Any]:
    """A sentence is doubted as much as its most doubted word."""
    is_wrong, doubts, is_faulty = np.zeros(marked.analysis.size, bool), [], []
    for at, (_, sentences) in enumerate(judged(marked, passages)):
        words, starts, _ = marked.of(at)
        for sentence in sentences:
            doubts.append(
                marked.doubt[words][(starts >= sentence.start) & (starts < sentence.end)].max(initial=0)
            )
            is_faulty.append(bool(sentence.errors))
            for fault in sentence.errors:
                is_wrong[words] |= (starts >= fault.start) & (starts < fault.end)
    top = np.argsort(doubts, kind="stable")[::-1][: round(MOST_DOUBTED * len(doubts))]
    is_flagged, is_stored = marked.doubt >= FLAGGED, marked.doubt > 0.05
    return {
        "faulty_among_most_doubted": float(np.array(is_faulty)[top].sum() / max(sum(is_faulty), 1)),
        "most_doubted_that_are_faulty": float(np.array(is_faulty)[top].mean()),
        "flagged_words": float(is_flagged.mean()),
        "mean_doubt_of_flagged": float(marked.doubt[is_flagged].mean()),
        "wrong_of_flagged": float(is_wrong[is_flagged].mean()),
        "further_calibration": fit_calibration(marked.doubt[is_stored], is_wrong[is_stored]),
    }


def measure(pipeline: Path, store: Path, documents: Documents, split: str) -> dict[str, Any]:
    """The clean shares of the default, the plain CRF and the teacher at each pace."""
    passages, rows = read_labels(store / f"{split}.tsv", documents), {}
    for pace in ("natural", "slow", "fast"):
        default, plain = (load(pipeline, pace=pace, encoder=encoder) for encoder in (True, False))
        methods = {
            "default": by_pipeline(default, passages),
            "crf": by_pipeline(plain, passages),
            "teacher": by_teacher(plain, passages, store / "teacher" / f"{split}.npz", pace),
        }
        for name, marked in methods.items():
            lengths = Sequences.from_lasts(marked.boundary).lengths
            verdicts = judged(marked, passages)
            row: dict[str, Any] = {"clean": clean_shares(verdicts)}
            row["errors"] = sum(len(sentence.errors) for _, each in verdicts for sentence in each)
            row |= {"mean_phrase": float(lengths.mean()), "longest_phrase": int(lengths.max())}
            if pace == "natural" and marked.doubt.any():
                row["doubt"] = doubt_figures(marked, passages)
            rows[f"{name} {pace}"] = row
    sentences = sum(len(each) for _, each in judged(marked, passages))
    return {"passages": len(passages), "words": marked.analysis.size, "sentences": sentences, "rows": rows}
