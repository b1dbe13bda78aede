"""What a click shows and mends, in Chromium."""

import pytest

CHANT = "Wash the dishes, dry my cups,\nFeed a kitten and two pups."
STORY = "After the long rain we all walked down to a little harbour and counted the boats that had come home."
MORE = "The children of the village carried their lanterns along the river to the old stone bridge."


def test_what_else_a_click_changed_is_shown(teacher):
    def beats():
        return set(
            teacher.page.eval_on_selector_all("#sheet .syllable.beat", "all => all.map(e => e.dataset.word)")
        )

    teacher.write(CHANT)
    before = beats()
    teacher.click(teacher.syllable("dry"))
    teacher.page.wait_for_selector(".moved")
    moved = teacher.page.eval_on_selector_all("#sheet .syllable.moved", "all => all.map(e => e.dataset.word)")
    assert set(moved) == (before ^ beats()) - {str(CHANT.index("dry"))}
    assert "also changed" in teacher.page.inner_text("#changes")


@pytest.mark.parametrize(
    "marked, verdict",
    [
        (
            "*Wash *the *dishes, *dry my *cups,\n*Feed a *kitten and two *pups.",
            "Line 2 does not start on count 1",
        ),
        ("*Up and *down and *in and *out.\n" * 3, "3 bars. Bars go in pairs"),
        ("*Up and *down.\n*In and *out.\n*Round and *round.", "needs 2 more"),
    ],
)
def test_uneven_bars_are_explained_and_one_click_evens_them(teacher, marked, verdict):
    teacher.open(marked)
    assert verdict in teacher.page.inner_text(".verdict")
    assert teacher.page.locator(".off-count").count() == ("count 1" in verdict)
    teacher.click("text=Make it even")
    teacher.page.wait_for_selector(".verdict.even")
    assert len(teacher.rhythm) % 8 == 0 and not teacher.page.locator(".off-count").count()


def nuclei_by_phrase(teacher):
    kinds = teacher.page.eval_on_selector_all(
        "#sheet [data-word]:is(.level3, .level4, .slash)",
        "all => all.map(e => e.matches('.slash') ? '/' : '^')",
    )
    return "".join(kinds).split("/")[:-1]


def test_my_work_behaves_as_it_did_before_it_was_saved(teacher):
    def go_on():
        seen = []
        for tool, word in [("sentence", "count"), ("pause", "walked")]:
            teacher.choose(tool)
            teacher.click(teacher.syllable(word))
            seen.append(teacher.shown(":is(.level3, .level4, .slash)"))
        teacher.select("#pace", "fast")
        assert set(nuclei_by_phrase(teacher)) == {"^"}
        return [*seen, teacher.shown(":is(.level3, .level4, .slash)")]

    teacher.write(f"{STORY} {MORE}")
    teacher.choose("reading")
    teacher.choose("sentence")
    teacher.click(teacher.syllable("all"))
    saved = teacher.download("marked")[1].decode()
    before = go_on()
    teacher.open(saved)
    assert teacher.shown(".pinned") == ["all"]
    assert go_on() == before and before[-1] != before[-2]


def test_a_sentence_written_with_no_nucleus_gets_one_when_it_is_changed(teacher):
    teacher.open("After the rain / we walked down to the ^^harbour.")
    assert nuclei_by_phrase(teacher) == ["", "^"]
    teacher.choose("pause")
    teacher.click(teacher.syllable("down"))
    assert nuclei_by_phrase(teacher) == ["^"] * 3
