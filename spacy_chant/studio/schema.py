"""What a request holds, and its limits. Offsets count code points of the text."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, field_validator, model_validator

from ..audio import FASTEST, SLOWEST
from ..errors import ChantError
from ..marks.kinds import KINDS, Style
from ..render.timing import DEFAULT_TEMPO
from ..text.analysis import Analysis

MAX_BYTES = 4_000_000
MAX_CHARACTERS = 20_000
MAX_RUN = 1_000  # spaCy's tokenizer takes quadratic time on a run of signs
MAX_SYLLABLES = 20_000
MAX_ITEMS = 50_000  # of any list: enough for every mark of both styles on the longest text
MAX_SECONDS = 300

SAY = "say"  # as a pin's kind: a spelling for this one use of the word
NO_NUCLEUS = 0  # as a level: the word keeps its own word stress, and takes no more

Count = Annotated[int, Field(ge=0, le=MAX_BYTES)]
Spelling = Annotated[str, Field(max_length=200)]


class TooLarge(ChantError):
    """A request is past a limit."""


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(
            f"This text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Use a shorter part."
        )
    if max(map(len, text.split()), default=0) > MAX_RUN:
        raise TooLarge(f"This text has over {MAX_RUN:,} characters with no space. Add spaces or line breaks.")


def check_syllables(analysis: Analysis) -> Analysis:
    if analysis.syllables.size > MAX_SYLLABLES:
        raise TooLarge(f"This text has more than {MAX_SYLLABLES:,} syllables. Use a shorter part.")
    return analysis


class Exact(BaseModel):
    """A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid")


class DraftPin(Exact):
    word: Count = Field(description="Where the word starts.")
    kind: str = Field(json_schema_extra={"enum": [*KINDS, SAY]})
    value: Count | Spelling
    syllable: Count | None = Field(
        default=None, description="For a beat or a level. By default, the stressed one."
    )
    written: bool = Field(default=False, description="It came from a .chant file.")
    chosen: bool = Field(default=False, description="It is part of a rhythm that was chosen as a whole.")

    @model_validator(mode="after")
    def _check_value(self) -> "DraftPin":
        if self.kind not in (*KINDS, SAY):
            raise ValueError(f"a pin's kind is one of {', '.join([*KINDS, SAY])}")
        if self.kind != SAY and self.value not in (0, *KINDS[self.kind].values):
            raise ValueError(f"the value of a {self.kind} pin is 0 to {KINDS[self.kind].values[-1]:d}")
        return self


class Choice(Exact):
    """One of a chant's alternative rhythms."""

    word: Count = Field(description="Where the chant's first word starts.")
    rank: Count = Field(description="0 is the best.")


class Comment(Exact):
    at: Count
    text: str = Field(pattern=r"^#[^\n\r]*$")


class Draft(Exact):
    """A text and all that a teacher has done to it. It is all that marking needs."""

    text: str
    style: Style = "chant"
    pace: Literal["slow", "natural", "fast"] | None = None
    beats: int | None = Field(default=None, ge=1, le=16, description="To a line of a chant, claps included.")
    pins: list[DraftPin] = Field(default=[], max_length=MAX_ITEMS, description="Oldest first.")
    say: list[Spelling] = Field(default=[], max_length=MAX_ITEMS)
    choices: list[Choice] = Field(default=[], max_length=MAX_ITEMS)
    comments: list[Comment] = Field(default=[], max_length=MAX_ITEMS)

    @field_validator("text")
    @classmethod
    def _check_encodable(cls, text: str) -> str:
        text.encode()  # JSON can spell half of a surrogate pair
        return text


class Drawing(Draft):
    options: dict[str, Any] = Field(default={}, description="Those of spacy_chant.render.")


class Sound(Exact):
    bpm: float = Field(default=DEFAULT_TEMPO, ge=SLOWEST, le=FASTEST)
    voice: bool = True
    click: bool = True
    count_in: bool = True
    echo: bool = False


class Performance(Draft):
    sound: Sound = Sound()


class Playing(Performance):
    start: Count | None = Field(default=None, description="Play only the part that holds this offset.")


class Recital(Draft):
    recording: Base64Bytes = Field(description="A WAV, MP3, FLAC or Ogg file of a learner saying the text.")


class Download(Drawing, Performance):
    format: str
