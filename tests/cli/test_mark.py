import json
import multiprocessing
import os
import subprocess
import sys
import types
import zipfile
from pathlib import Path

import docx
import pytest
import typer

from spacy_chant import sources, strip_marks
from spacy_chant_cli import batch

MARKED = "*Lemons, *melons, *limes. (clap)\n*Say them *seven *times. (clap)\n"
TEXT = strip_marks(MARKED)


def save(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def test_text_comes_from_a_file_an_option_or_standard_input(command):
    for arguments in ([save("a.txt", TEXT)], ["--text", TEXT], ["-"], []):
        assert command("mark", *arguments, "--format", "marked", stdin=TEXT.encode()) == (0, MARKED, "")


def test_the_default_format_lines_marks_up_over_syllables(command):
    lines = command("mark", "--text", TEXT).out.splitlines()
    words = next(number for number, line in enumerate(lines) if "melons" in line)
    assert lines[words - 1][lines[words].index("melons")] == "*"


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *(
            (encoding, "It’s a café – “open”.\r\nWe don’t mind.\r\n")
            for encoding in ("utf-8-sig", "utf-16", "cp1252")
        ),
        ("utf-8", "Zoë Tövé-Façsôbî sings.\n"),
        ("cp1252", "Who?\r\nIt’s Jo.\r\n"),
        ("cp932", "Ｗｅ ｌｉｋｅ ｒｉｃｅ．\r\n"),
        ("cp932", "I like apples（りんご）．\r\nI don’t like pears．\r\n"),
    ],
)
@pytest.mark.parametrize("style", ["chant", "reading"])
def test_files_from_notepad_and_japanese_windows(command, encoding, text, style):
    done = command("mark", save("a.txt", text.encode(encoding)), "--format", "marked", "--style", style)
    assert done.out == command("mark", "--text", text, "--format", "marked", "--style", style).out
    assert strip_marks(done.out) == text


def test_markdown_is_read_as_it_is_shown(command):
    save("a.md", "# Fruit\n\n1. **Lemons**, melons, [limes](x).\n2. Say them _seven_ times.\n")
    first, second = MARKED.splitlines()
    assert command("mark", "a.md", "--format", "marked").out == f"Fruit\n\n1. {first}\n2. {second}\n"


@pytest.mark.parametrize("paragraphs", [TEXT.splitlines(), [TEXT.strip()]])
def test_word_files_are_read(command, paragraphs):
    document = docx.Document()
    document.add_heading("Fruit")
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save("a.docx")
    assert command("mark", "a.docx", "--format", "marked").out == "Fruit\n\n" + MARKED


def test_a_chant_file_is_taken_as_written_unless_filled(command):
    edited = "# mine\n" + MARKED.replace("*melons", "melons")
    assert command("mark", save("a.chant", edited), "--format", "marked").out == edited
    assert command("mark", "a.chant", "--fill", "--format", "marked").out == "# mine\n" + MARKED
    assert "^^" in command("mark", "a.chant", "--style", "reading", "--format", "marked").out


def test_the_output_files_suffix_gives_the_format(command):
    assert command("mark", "--text", TEXT, "-o", "out.json", "--bpm", 60).status == 0
    (view,) = json.loads(Path("out.json").read_bytes())
    assert (view["text"], view["stanzas"][0]["duration"]) == (TEXT, 8)


@pytest.mark.parametrize("n_process", [1, 2])
def test_one_bad_file_is_named_and_the_others_are_done(command, n_process):
    for name, content in {"a.txt": TEXT, "a.md": TEXT, "unit/b.txt": TEXT, "bad.chant": "two * two"}.items():
        save(f"in/{name}", content)
    done = command("mark", "in", "-o", "out", "--format", "marked", "--n-process", n_process)
    assert done.status == 1
    assert "bad.chant: line 1" in done.error
    written = {path.as_posix(): path.read_text() for path in Path("out").rglob("*.*")}
    assert written == dict.fromkeys(["out/a.chant", "out/a-2.chant", "out/unit/b.chant"], MARKED)


def test_a_folder_with_one_file_gives_a_folder(command):
    save("lessons/a.txt", TEXT)
    assert command("mark", "lessons", "-o", "sheets", "--format", "html").status == 0
    assert Path("sheets/a.html").is_file()


def mark_or_die(marker, format, options, source):
    return os._exit(9) if source.name.stem == "b" else b"done"


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="Workers must inherit the stand-in.")
def test_a_killed_worker_costs_only_its_own_file(command, monkeypatch):
    monkeypatch.setattr(batch, "_mark_for_file", mark_or_die)
    done = command("mark", *(save(f"{name}.txt", TEXT) for name in "abcd"), "-o", "out", "--n-process", 2)
    assert (done.status, done.error.count("Error"), done.error.count("b.txt: its process was killed")) == (
        1,
        1,
        1,
    )
    assert sorted(path.stem for path in Path("out").iterdir()) == ["a", "c", "d"]


def test_on_windows_paths_are_expanded_and_texts_are_not(command, monkeypatch, tmp_path):
    monkeypatch.setattr(typer.core, "os", types.SimpleNamespace(**{**vars(os), "name": "nt"}))
    monkeypatch.setenv("HOME", str(tmp_path))
    assert command("mark", "--text", "~/ I want it", "--format", "json").out.count('"~/ I want it"') == 1
    save("a.txt", TEXT)
    assert command("mark", "~/*.txt", "-o", "~/a.chant").status == 0
    assert Path("a.chant").read_text() == MARKED


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="It needs a full device.")
def test_a_full_disk_gives_one_message_and_a_closed_pipe_none():
    def error(stdout):
        program = [sys.executable, "-m", "spacy_chant", "mark", "--text", TEXT]
        done = subprocess.run(program, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)
        os.close(stdout)
        assert done.returncode == 1
        return done.stderr

    assert (
        error(os.open("/dev/full", os.O_WRONLY))
        == "Error: Can't write to standard output: No space left on device.\n"
    )
    reader, writer = os.pipe()
    os.close(reader)
    assert error(writer) == ""


@pytest.mark.parametrize("output", ["a.txt", "./in/../a.txt", "."])
def test_an_input_is_never_overwritten(command, output):
    save("in/other", "")
    done = command("mark", save("a.txt", TEXT), "-o", output, "--force")
    assert (done.status, Path("a.txt").read_text()) == (1, TEXT)
    assert "is an input" in done.error


@pytest.mark.parametrize("output", ["a.chant", "a.html", "a.docx", "a.csv", "a.wav"])
def test_our_own_output_is_made_again_until_it_is_edited(command, output):
    arguments = ["say", "--no-voice"] if output == "a.wav" else ["mark"]
    arguments += ["a.txt", "-o", output]
    versions = set()
    for text in ("Red, green.", TEXT):
        save("a.txt", text)
        assert command(*arguments).status == 0
        versions.add(Path(output).read_bytes())
    assert (len(versions), {path.name for path in Path().iterdir()}) == (2, {"a.txt", output})
    save(output, edited := Path(output).read_bytes() + b"mine")
    assert "--force" in command(*arguments).error
    assert Path(output).read_bytes() == edited
    assert command(*arguments, "--force").status == 0
    assert Path(output).read_bytes() != edited


def test_a_word_original_is_refused_before_any_marking(command):
    assert (
        "--force" in command("mark", "--text", TEXT, "--model", "nowhere", "-o", save("a.docx", "mine")).error
    )


def test_a_read_only_output_is_kept(command):
    command("mark", "--text", TEXT, "-o", "a.chant")
    Path("a.chant").chmod(0o444)
    assert "read-only" in command("mark", "--text", "Red, green.", "-o", "a.chant").error
    assert Path("a.chant").read_text() == MARKED


def test_a_file_stays_its_owners_though_we_write_the_same(command):
    assert command("mark", save("a.chant", MARKED), "-o", "copy.chant").status == 0
    assert command("mark", "copy.chant", "-o", "a.chant").status == 0
    assert "--force" in command("mark", "--text", "Red, green.", "-o", "a.chant").error


def test_a_batch_keeps_a_persons_files_and_does_the_others(command):
    save("n/a.txt", "mine")
    done = command("mark", *(save(f"n/{name}", TEXT) for name in ("a.md", "b.txt", "c.md")), "-o", "n")
    assert (done.status, len(done.error.splitlines())) == (1, 2)
    assert (Path("n/a.txt").read_text(), Path("n/b.txt").read_text()) == ("mine", TEXT)
    assert "melons" in Path("n/c.txt").read_text()


def test_an_imported_score_keeps_a_persons_file(command, monkeypatch):
    monkeypatch.setattr("spacy_chant.training.scores.import_score", lambda score, beat: MARKED)
    arguments = ["import-score", save("a.xml", "score"), "-o"]
    assert "--force" in command(*arguments, save("a.chant", "mine")).error
    assert "is an input" in command(*arguments, "a.xml", "--force").error
    assert command(*arguments, "a.chant", "--force").status == 0
    assert Path("a.chant").read_text() == MARKED


def test_a_failure_leaves_the_old_output_whole(command):
    assert command("mark", save("a.chant", "two * two"), "-o", save("out.html", "old")).status == 1
    assert Path("out.html").read_text() == "old"


@pytest.mark.parametrize(
    ("name", "content", "arguments", "message"),
    [
        ("other.txt", "", [], "a.txt: can't read it"),
        ("a.txt", " \n", [], "no text"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", [], "isn't a text file"),
        ("a.txt", "word " * (sources.MAX_CHARACTERS // 4), [], "limit"),
        ("a.txt", "“" * 5000, [], "signs in a row"),
        ("a.txt", "cat" + "'s" * 5000, [], "signs in a row"),
        ("a.txt", "cat" + "! /" * 5000, ["--fill"], "signs in a row"),
        ("a.txt", "^^Two ^^stresses.", ["--fill", "--style", "reading"], "contradict"),
        ("a.txt", TEXT, ["--model", "nowhere"], "holds no pipeline"),
        ("a.txt", TEXT, ["-o", "no/folder.html"], "Can't write"),
        ("a.txt", TEXT, ["-o", "long" * 100], "too long"),
        ("a.txt", TEXT, ["-o", "a.pdf"], "print it from a browser"),
        ("a.txt", TEXT, ["--marks", "grid"], "must be"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_gives_one_message(command, name, content, arguments, message):
    save(name, content)
    done = command("mark", "a.txt", *arguments)
    assert (done.status, done.out, len(done.error.strip().splitlines())) == (1, "", 1)
    assert message in done.error


@pytest.mark.parametrize("damage", ["no archive", "compression", "no body"])
def test_a_damaged_word_file_gives_one_message_and_the_others_are_done(command, damage):
    document = docx.Document()
    if damage == "no body":
        document.element.remove(document.element.body)
    document.save("a.docx")
    content = bytearray(TEXT.encode() if damage == "no archive" else Path("a.docx").read_bytes())
    if damage == "compression":
        with zipfile.ZipFile("a.docx") as archive:
            start = archive.getinfo("word/document.xml").header_offset + 30 + len("word/document.xml")
        content[start : start + 8] = b"\xff" * 8
    done = command("mark", save("a.docx", content), save("b.txt", TEXT), "--format", "marked")
    assert (done.status, done.out) == (1, MARKED)
    assert "a.docx: this isn't a Word file" in done.error


def test_whatever_we_write_we_open(command, monkeypatch):
    text = TEXT.strip()
    for module in ("spacy_chant.sources", "spacy_chant_cli.batch"):
        monkeypatch.setattr(f"{module}.MAX_CHARACTERS", len(text))
    assert command("mark", save("a.txt", text), "-o", "a.chant").status == 0
    assert command("mark", "a.chant", "--format", "marked").out == MARKED.strip()
    assert "Give -o a folder" in command("mark", "a.txt", "a.chant", "-o", "both.chant").error
    assert not Path("both.chant").exists()


def test_marks_and_comments_are_not_counted_as_signs():
    marked = "# " + "-" * 400 + "\nWait " + "\\*" * sources.MAX_SIGNS
    assert sources.decode(marked.encode(), "a.chant").text == marked


@pytest.mark.parametrize("part", ["chant_stress/model.bin", "config.cfg", "tokenizer", "meta.json"])
def test_a_damaged_model_gives_one_message(command, nlp, part):
    nlp.to_disk(model := Path(part.replace("/", "")).with_suffix("").resolve())
    (model / part).write_bytes((model / part).read_bytes()[:60])
    done = command("mark", "--text", TEXT, "--model", model)
    assert done.status == 1
    assert "damaged" in done.error


def test_a_click_track_is_written(command):
    assert command("say", save("a.txt", TEXT), "-o", "a.wav", "--no-voice").status == 0
    assert Path("a.wav").read_bytes().startswith(b"RIFF")


def test_help_does_not_load_spacy():
    code = "import sys, spacy_chant_cli; sys.exit('spacy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_a_saved_file_keeps_the_marks_of_both_styles_and_its_typed_claps(command, style):
    marked = "When the ^↘↗rain stopped, / we *walked. \\(clap)\n"
    assert command("mark", save("a.chant", marked), "--style", style, "-o", "b.chant").status == 0
    assert Path("b.chant").read_text("utf-8") == marked


def test_one_line_chants_from_two_files_reopen_as_two(command, nlp):
    command("mark", save("a.txt", "Red and green."), save("b.txt", "Up and down."), "-o", "both.chant")
    (view,) = json.loads(command("mark", "both.chant", "--format", "json").out)
    assert [stanza["beats"] for stanza in view["stanzas"]] == [2, 2]


def test_the_beats_to_a_line_can_be_given(command):
    out = command("mark", "--text", "Red, green, blue.\nI see you.", "--beats", 3, "--format", "marked").out
    assert out == "*Red, *green, *blue.\n*I *see *you.\n"


def test_a_correction_must_fit_a_word_of_some_file(command):
    files = save("a.txt", "Haruki sings."), save("b.txt", TEXT)
    assert command("mark", *files, "--say", "HA-ru-ki", "--format", "marked").out.startswith(
        "# say = HA-ru-ki"
    )
    assert "no word that 'HA-ru-ky' is for" in command("mark", *files, "--say", "HA-ru-ky").error


def test_say_gives_each_of_many_files_its_own(command):
    pytest.importorskip("soundfile")
    files = save("a.txt", TEXT), save("bad.txt", "..."), save("c.md", TEXT)
    done = command("say", *files, "-o", "sounds", "--format", "mp3", "--no-voice")
    assert done.status == 1 and "bad.txt: There is nothing to say" in done.error
    assert sorted(path.name for path in Path("sounds").iterdir()) == ["a.mp3", "c.mp3"]
    assert "give -o a folder" in command("say", *files, "-o", "all.wav").error


def test_a_booklet_shows_pupils_no_file_names(command):
    files = save("unit-a.txt", TEXT), save("unit-b.txt", TEXT)
    assert "unit-a" not in command("mark", *files, "--format", "html").out
    assert "unit-a" in command("mark", *files, "--format", "json").out
