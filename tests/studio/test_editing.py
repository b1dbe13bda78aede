"""Typing, and how pins, rhythms and pronunciations follow it, in Chromium."""

import pytest

CHANT = "Wash the dishes, dry my cups,\nFeed a kitten and two pups."


def pinned_at(teacher):
    return [int(each.get_attribute("data-word")) for each in teacher.page.locator("#sheet .pinned").all()]


def select(teacher, start, end):
    teacher.page.locator("#text").evaluate(
        "(box, at) => (box.focus(), box.setSelectionRange(...at))", [start, end]
    )


def test_the_caret_stays_through_undo_and_redo(teacher):
    teacher.write(CHANT)
    teacher.type(len("Wash the "), "dirty d")
    teacher.press("Control+z")
    teacher.page.keyboard.type("big ")
    teacher.press("Control+z", "Control+y", "x")
    assert teacher.text == CHANT.replace("dishes", "big xdishes")


@pytest.mark.parametrize(
    "keys", [("Control+a", "x"), ("Control+a", "Delete"), ("Shift+Home", "x"), ("Home", "x")]
)
def test_what_breaks_a_run_of_typing_is_undone_alone(teacher, server, keys):
    teacher.click("#new")
    teacher.page.keyboard.type("Up we go\nDown we go")
    teacher.press(*keys, "Control+z")
    assert teacher.text == "Up we go\nDown we go"


def test_a_pin_stays_on_its_own_use_of_a_word(teacher):
    teacher.write("go go go home")
    teacher.click('[data-word="3"].syllable')
    teacher.type(0, "go 🐸🐸 ")
    assert pinned_at(teacher) == [9]
    teacher.write("Now 🐸 go go go home, Tom")  # as if pasted over
    assert pinned_at(teacher) == [9]


def test_pins_follow_a_line_that_is_moved_joined_or_parted(teacher):
    teacher.write("Wash my cups\nFeed my pups\nSocks\n")
    for word in (8, 13, 18, 26):
        teacher.click(f'[data-word="{word}"].syllable')
    teacher.type(13, backspaces=1)
    assert teacher.shown(".pinned") == ["my", "Socks"]
    teacher.press("Enter")
    assert pinned_at(teacher) == [8, 13, 18, 26]
    select(teacher, 13, 32)
    teacher.press("Control+x", "Control+Home", "Control+v")
    assert teacher.text == "Feed my pups\nSocks\nWash my cups\n" and pinned_at(teacher) == [0, 5, 13, 27]


@pytest.mark.parametrize("before, more", [("Feed a", "nother"), ("I can", "'t"), ("Pay $5", "0")])
def test_a_pin_goes_when_its_word_becomes_another(teacher, before, more):
    teacher.write(before)
    teacher.click(".syllable >> nth=1")
    teacher.type(len(before), more + " cat and a dog")
    assert not teacher.shown(".pinned")


def test_a_chosen_rhythm_stays_and_makes_no_pins(teacher):
    teacher.write(f"Kenji, Kenji, come and play.\nKenji, Kenji, run away.\n\n{CHANT}")

    def last_chant():
        return teacher.page.locator("tbody").last.locator(".beat, .rest").all_text_contents()

    best = last_chant()
    teacher.click("[aria-label='Next rhythm'] >> nth=-1")
    second = last_chant()
    assert second != best
    teacher.type(len(teacher.text), "\n")
    teacher.type(4, "t", backspaces=1)
    teacher.choose("say")
    teacher.click(".syllable")
    teacher.press("Enter")
    teacher.page.wait_for_selector(".respelt")
    assert last_chant() == second and not teacher.shown(".pinned")
    assert "Rhythm 2" in teacher.page.inner_text(".stepper >> nth=-1")
    teacher.type(len(teacher.text), "Go to bed and say good night.")
    beats = [each for each in second if each != "(clap)"]
    assert [each for each in last_chant() if each != "(clap)"][: len(beats)] == beats


def correct(teacher, word, way, given, reach):
    teacher.choose("say")
    teacher.click(f'[data-word="{word}"].syllable')
    teacher.choose(way)
    teacher.page.fill("#say-input", given)
    if way == "syllables":
        teacher.click("#say-strong input >> nth=-1")
    teacher.choose(reach)
    teacher.click("#say .primary")
    teacher.page.wait_for_selector("#say", state="hidden")
    teacher.wait()


def test_a_word_is_corrected_here_or_everywhere(teacher):
    teacher.write("Record a record")
    correct(teacher, 0, "syllables", "re-cord", "here")
    assert teacher.shown(".respelt") == ["Re", "cord"]
    correct(teacher, 9, "syllables", "re-cord", "everywhere")
    assert teacher.shown(".respelt") == ["Re", "cord", "re", "cord"]


def test_any_word_takes_sounds_or_other_words(teacher):
    teacher.write("We live in room 101 now")
    correct(teacher, 3, "sounds", "/laɪv/", "here")
    correct(teacher, 16, "words", "a hundred and one", "everywhere")
    words = teacher.download("json")[1].decode()
    assert "L AY1 V" in words and "HH AH1 N D R" in words.replace("AH2", "AH1")
    teacher.type(len("We live in room 101"), backspaces=4)
    assert "101=a hundred and one" in teacher.page.inner_text("#strays")
    teacher.click("#strays button")
    assert teacher.page.is_hidden("#strays")
