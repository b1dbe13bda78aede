"""The options that several commands share."""

from enum import Enum
from pathlib import Path
from typing import Annotated

from typer import Option


class StyleChoice(str, Enum):
    chant = "chant"
    reading = "reading"


class PaceChoice(str, Enum):
    slow = "slow"
    natural = "natural"
    fast = "fast"


StyleOption = Annotated[StyleChoice, Option("--style", help="Beats and rests, or slashes and stress.")]
PaceOption = Annotated[
    PaceChoice | None, Option("--pace", help="Slow gives more slashes. [default: natural]")
]
QuickOption = Annotated[bool, Option("--quick", help="Mark readings far faster, with more errors.")]
BeatsOption = Annotated[
    int | None, Option("--beats", min=1, max=16, help="Give every line so many beats, claps included.")
]
LanguageOption = Annotated[str, Option("--language", help="Of the instructions: en or ja.")]
ModelOption = Annotated[Path | None, Option("--model", metavar="DIR", help="A model that `train` wrote.")]
TextOption = Annotated[str | None, Option("--text", help="The text itself, in place of a file.")]
FillOption = Annotated[
    bool, Option("--fill", help="Take the marks in the input as pins, and fill in the rest.")
]
ForceOption = Annotated[bool, Option("--force", help="Replace output files that may hold your own work.")]
SayOption = Annotated[
    list[str] | None,
    Option(
        "--say",
        metavar="HA-ru-ki",
        help="How to say a word: its syllables, live=/L AY V/ or St.=street. Once for each.",
    ),
]
VoicesOption = Annotated[
    Path | None, Option("--voices", metavar="DIR", help="A folder of voices, in place of the download.")
]
