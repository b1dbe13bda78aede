"""What teachers and pupils read, in one file for each language."""

import json
from functools import cache
from pathlib import Path

from ..errors import ChantError

LANGUAGES = ("en", "ja")


@cache
def messages(language: str) -> dict[str, str]:
    if language not in LANGUAGES:
        raise ChantError(f"The language is {' or '.join(LANGUAGES)}, not {language!r}.")
    return json.loads(Path(__file__).with_name(f"{language}.json").read_text(encoding="utf-8"))


def message(key: str, language: str = "en", /, **values: object) -> str:
    """A message, with its {names} filled in."""
    return messages(language)[key].format(**values)
