"""What the listener says to a learner."""

import json
from functools import cache
from pathlib import Path

from ..messages import messages


@cache
def _messages(language: str) -> dict[str, str]:
    own = Path(__file__).with_name(f"messages.{language}.json")
    return messages(language) | json.loads(own.read_text(encoding="utf-8"))


def message(key: str, language: str = "en", /, **values: object) -> str:
    return _messages(language)[key].format(**values)
