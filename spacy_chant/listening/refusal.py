"""Why a recording gets no score."""

from ..errors import ChantError
from ..messages import message


class Refusal(ChantError):
    """A recording can't be judged. `reason` names the cause, and the message says what to do."""

    def __init__(self, reason: str, values: dict[str, object] | None = None, language: str = "en") -> None:
        super().__init__(reason, values, language)  # so that it can cross between processes
        self.reason, self.values, self.language = reason, values or {}, language

    def __str__(self) -> str:
        return message(f"listen.refused.{self.reason}", self.language, **self.values)
