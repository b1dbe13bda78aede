"""What the page says, in both languages."""

import re
from pathlib import Path

import pytest

import spacy_chant
from spacy_chant.messages import message, messages

STATIC = Path(spacy_chant.__file__).with_name("studio") / "static"
JAPANESE = {"Page-Language": "ja"}


def test_both_languages_have_the_same_messages_and_values():
    def values(language):
        return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in messages(language).items()}

    assert values("en") == values("ja")


def test_every_message_that_the_page_names_is_there():
    source = "".join(path.read_text(encoding="utf-8") for path in STATIC.iterdir())
    named = re.findall(r'(?:\bmessage\(|data-(?:text|aria-label|placeholder)=)"([^"]+)"', source)
    assert len(named) > 100 and not {f"page.{key}" for key in named} - messages("en").keys()


@pytest.mark.parametrize(
    "route, fields, key, values",
    [
        ("mark", {"text": "la " * 7000}, "too_long", {"limit": "20,000"}),
        ("mark", {"text": "a" * 2000}, "no_space", {}),
        ("mark", {"say": ["Hello=/q!/"]}, "spelling", {"word": "Hello"}),
        ("audio", {"text": "こんにちは"}, "nothing_to_say", {}),
        ("audio", {"sound": {"voice": False, "click": False}}, "nothing_to_hear", {}),
        ("audio", {"text": "Row the boat across the lake.\n" * 400}, "long_sound", {}),
        ("audio", {"style": "reading"}, "no_voice", {}),
        ("mark", {"options": {"layout": "sort"}}, "few_patterns", {}),
        ("lessons/open", {}, "key", {}),
    ],
)
def test_a_refusal_is_in_the_pages_language(api, route, fields, key, values):
    answer = api.post(route, JAPANESE, **{"text": "Hello.", **fields})
    assert answer.json["error"] == message(f"page.refusal.{key}", "ja", **values)


@pytest.mark.parametrize(
    "name, content, key, values",
    [
        ("a.pdf", "%PDF", "file_kind", {"kind": ".pdf"}),
        ("a.docx", "not Word", "file_damaged", {}),
        ("a.txt", " ", "file_empty", {}),
        ("a.chant", "Go\non * and on", "notation", {"line": 2}),
    ],
)
def test_so_is_a_file_that_cannot_be_opened(api, name, content, key, values):
    answer = api.request("POST", f"/api/open?name={name}", content, JAPANESE)
    assert answer.json["error"] == message(f"page.refusal.{key}", "ja", **values)


@pytest.mark.parametrize(
    "style, pins, key",
    [
        ("chant", [(3, "rests", 0)], "typed_clap"),
        ("reading", [(3, "boundary", 0)], "last_pause"),
        ("reading", [(0, "level", 4), (3, "level", 4)], "one_sentence_stress"),
        ("reading", [(0, "level", 3), (3, "level", 3), (0, "boundary", 0)], "stresses_need_pause"),
        ("reading", [(0, "level", 0), (3, "level", 0)], "phrase_needs_stress"),
    ],
)
def test_so_is_a_pin_that_cannot_hold(api, style, pins, key):
    pins = [dict(zip(("word", "kind", "value"), pin)) for pin in pins]
    (unused,) = api.post("mark", JAPANESE, text="Go home. (clap)", style=style, pins=pins).json["unused"]
    assert unused["reason"] == message(f"page.refusal.{key}", "ja")
