import io
import re
import tarfile
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_chant import ChantError
from spacy_chant.prosody.encoder_input import Windows
from spacy_chant.text.analysis import analyse
from workflow.real_text.clean_sentences import judge
from workflow.real_text.documents import Documents, MissingCorpusError, checksum, read_manifest
from workflow.real_text.label_store import ROW, add_labels, marked_lines, read_labels
from workflow.real_text.labelling import Excerpt, parse_marked, sentence_lasts
from workflow.real_text.soft_labels import SoftExcerpt, read_soft, soft_by_checksum, write_soft
from workflow.real_text.targets import gold_targets, over_words
from workflow.real_text.units import unit_spans
from workflow.real_text.unpacking import unpack

STORE = Path(__file__).parents[2] / "assets" / "real"
SOURCE, TEXT = "news/easy/ferry.txt", "Good news. The old ferry is back, says the mayor. “It’s late.”"
MARKED = "The old ^ferry /? is ^^back, / says the ^mayor. “It’s ^^late.”"


def pack(path, files):
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"repository-0123/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))


@pytest.fixture
def folder(tmp_path):
    """A store and its public corpora, in one place."""
    listed = {SOURCE: TEXT, "storybooks/en/1_owl.md": "Owl woke.", "audiobooks/7_12": "Well, no."}
    rows = [f"{source}\tdev\t{checksum(text)}" for source, text in listed.items()]
    (tmp_path / "documents.tsv").write_text("\n".join(["header", *rows]))
    archives = {
        "news": {"Texts-SeparatedByReadingLevel/easy/ferry.txt": TEXT.replace(". ", ".\n\n")},
        "storybooks": {"en/1_owl.md": "# Owl\n##\nOwl woke.\n* Text: Ana", "en/2_unlisted.md": "# No"},
        "picture-books": {},
        "audiobooks": {"data/train/7_12_01_01.txt": "Well\t1\n,\tNA\nno\t2\n.\tNA\n"},
    }
    for corpus, files in archives.items():
        pack(tmp_path / "text" / "archives" / f"{corpus}.tar.gz", files)
    unpack(tmp_path, tmp_path)
    add_labels([f"{SOURCE}\tnews\t{MARKED}"], tmp_path, Documents(tmp_path))
    return tmp_path


def test_only_listed_documents_are_unpacked(folder):
    assert [path.name for path in (folder / "text/storybooks/en").iterdir()] == ["1_owl.md"]


def test_labels_come_back_with_the_sources_own_quotes_and_the_store_holds_no_text(folder):
    retyped = MARKED.replace(" /?", " |").replace("’", "'")
    add_labels([f"{SOURCE}\tnews\t{retyped}"] * 2, folder, Documents(folder))
    passages = read_labels(folder / "dev.tsv", Documents(folder))
    assert list(marked_lines(passages)) == [f"{SOURCE}\tnews\t{MARKED}"] * 2
    assert "mayor" not in (folder / "dev.tsv").read_text()


@pytest.mark.parametrize("line", [f"{SOURCE}\tnews\tA new ^^ferry", "news/x.txt\tnews\t^^Good", "^^Good"])
def test_a_passage_that_is_in_no_listed_document_is_refused(folder, line):
    with pytest.raises(ChantError, match="Line 1"):
        add_labels([line], folder, Documents(folder))


def test_a_changed_or_missing_text_is_reported(folder):
    (folder / "text" / SOURCE).write_text(TEXT.replace("old", "new"), encoding="utf-8")
    with pytest.raises(ChantError, match="isn't the text that was labelled"):
        read_labels(folder / "dev.tsv", Documents(folder))
    with pytest.raises(MissingCorpusError, match="spacy project assets"):
        read_labels(folder / "dev.tsv", Documents(folder / "nowhere"))


@pytest.mark.parametrize("split", ["train", "dev", "test"])
def test_the_stored_labels_keep_to_their_documents_split(split):
    manifest = read_manifest(STORE)
    rows = (STORE / f"{split}.tsv").read_text("utf-8").splitlines()[1:]
    assert {manifest[ROW.fullmatch(row)[1]].split for row in rows} == {split}


def test_sentences_end_between_nuclei_with_no_slash_between():
    text, labelling = parse_marked('A: "Are you ^^lost?" asked Jo. Mr. Li ^^nodded.\nB: ^Yes—^^very')
    lasts = unit_spans(text)[sentence_lasts(text, labelling)]
    assert [text[start:end] for start, end in lasts] == ["Jo.", "nodded.", "Yes—", "very"]


def test_a_natural_phrase_keeps_its_last_nucleus():
    targets = gold_targets(*parse_marked("^Owls /? ^hunt, / mice ^^hide."))
    assert targets.tolist() == [[0, 1, 0, 1, 0], [1, 1, 1, 1, 0], [0, 0, 0, 0, 0], [1, 1, 1, 1, 1]]


def test_labels_without_slow_slashes_leave_them_unknown():
    targets = gold_targets(*parse_marked("Owls ^^hunt them."), marks_slow=False)
    assert np.isnan(targets).any(1).tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("predicted", "errors"),
    [
        ("At ^dusk, / the old owl hunts ^mice. It ^eats.", []),
        ("At ^dusk, / the old ^owl / hunts ^mice. It ^eats.", []),
        ("At dusk, the old owl hunts ^mice. It ^eats.", ["missing slash dusk,", "missing nucleus dusk,"]),
        ("At ^dusk, / the ^old / owl hunts ^mice. ^It eats.", ["slash old", "nucleus old"]),
    ],
)
def test_a_mark_is_wrong_only_if_both_labellings_rule_it_out(predicted, errors):
    text, first = parse_marked("At ^dusk, / the old ^owl / hunts ^^mice. It ^^eats.")
    _, second = parse_marked("At ^dusk, / the old owl hunts ^^mice. ^^It eats.")
    _, marks = parse_marked(predicted)
    one, two = judge(Excerpt("", "", text, (first, second)), marks.slashes, marks.nuclei)
    assert [f"{kind} {text[start:end]}" for kind, start, end in one.errors] == errors
    assert (text[two.start : two.end], two.errors) == ("It eats.", [])


@pytest.mark.parametrize(("words", "slow", "clean"), [(12, True, True), (13, True, False), (13, False, True)])
def test_a_long_phrase_is_wrong_if_it_could_be_divided(words, slow, clean):
    marked = "^one /? " + "two " * (words - 2) + "^^three."
    text, labelling = parse_marked(marked if slow else re.sub(r"^\^| /\?", "", marked))
    (sentence,) = judge(Excerpt("", "", text, (labelling,)), [], labelling.stresses)
    assert (not sentence.errors) == clean


def test_soft_labels_come_back_within_half_a_step(folder):
    (passage,) = read_labels(folder / "dev.tsv", Documents(folder))
    log_odds = np.random.default_rng(0).uniform(-8, 8, (len(unit_spans(passage.text)), 5))
    write_soft(folder / "soft.npz", [SoftExcerpt(passage, log_odds)])
    (read,) = read_soft(folder / "soft.npz", Documents(folder))
    assert read.passage.text == passage.text
    assert read.log_odds == pytest.approx(log_odds, abs=0.126)
    assert list(soft_by_checksum(folder / "soft.npz")) == [checksum(passage.text)]


def test_a_units_last_word_takes_its_marks():
    values = over_words("Tea & milk/cream", np.array([[0.25] * 5, [0.5] * 5]), np.array([0, 4, 6, 11]))
    assert values[:, 0] == pytest.approx([0.25, np.nan, 0, 0.5], nan_ok=True)


VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", *'¶,.!?…—":;()[]', "'", "s", "it", "late", "go", "home", "##s"]


def windows(*texts):
    return list(Windows(VOCABULARY)(analyse(list(spacy.blank("en").pipe(texts)))))


def inputs(*texts):
    return [" ".join(VOCABULARY[piece] for piece in window.pieces[1:-1]) for window in windows(*texts)]


@pytest.mark.parametrize(
    "text",
    [
        'A: "It\'s late -- go home..."\nB: Go!',
        "Teacher:  “IT’S LATE—GO HOME…” (clap)\nMaria: [waves] GO!!",
        "• A: ‘It’s late – go\nhome . . .’\n• B: go !",
    ],
)
def test_the_encoders_input_ignores_typography_speakers_and_cues(text):
    assert inputs(text) == ['¶ " it \' s late — go home … " ¶ go !']


def test_a_stanzas_input_is_the_same_in_any_batch():
    texts = ['"Go home', "", "It's late.\nGo.\n\n\n(Go home.)", "..."]
    assert inputs(*texts) == [one for text in texts for one in inputs(text)]
    assert len(inputs(*texts)) == 3


@pytest.mark.parametrize("text", ["Go home. " * 200, "go " * 500, ("go" + "s" * 60 + ",;,;,; ") * 90])
def test_short_windows_score_every_word_once(text):
    found = windows(text)
    assert [word for window in found for word in window.scored] == list(range(len(text.split())))
    assert all(len(window.pieces) <= 146 and set(window.scored) <= set(window.seen) for window in found)
    assert all(window.seen.start < window.scored.start for window in found[1:])
