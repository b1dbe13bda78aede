"""The library's refusals as the page shows them: in plain words, and in the teacher's language."""

import logging
import re

from ..messages import LANGUAGES, message

# The first that is found in a refusal names its message. Its groups are the message's values.
_PATTERNS = {
    "too_long": r"characters, and the limit is (?P<limit>[\d,]+\d)",
    "too_large": r"larger than the limit|over the limit of|more marks than the page|than [\d,]+ syllables",
    "no_space": r"characters with no space|signs in a row",
    "file_kind": r"a (?P<kind>\.\w+) file can't be read",
    "file_damaged": r"this isn't a (?:text|Word) file",
    "file_empty": r"there is no text in it",
    "notation": r"^Can't open .*?: line (?P<line>\d+): ",
    "spelling": r"^Can't say ['\"](?P<word>.*?)['\"] as ",
    "nothing_to_say": r"^There is nothing to say",
    "nothing_to_hear": r"^With no voice and no click",
    "long_sound": r"^This would last about",
    "clicks_only": r"^You hear only the clicks",
    "audio_extra": r"needs the audio extra",
    "listen_extra": r"needs the listen extra",
    "no_voice": r"^The voice could not be downloaded|^Can't read .*\.onnx",
    "damaged_voice": r"^The voice file",
    "typed_clap": r"^This clap is typed",
    "no_room": r"^There is no room for a",
    "last_pause": r"^A sentence always ends with a pause",
    "one_sentence_stress": r"^A sentence has only one",
    "stresses_need_pause": r"^Two stresses need a pause",
    "phrase_needs_stress": r"^Each phrase needs one",
    "few_patterns": r"To sort words by stress",
    "key": r"^Lessons need the key",
    "folder": r"^Can't use the lessons folder: (?P<why>.*)\.",
    "no_lesson": r"^There is no lesson with this name",
    "bad_name": r"^A name has 1 to (?P<limit>\d+)",
    "name_taken": r"^Another lesson has this name",
}
# The terminal gets their files and addresses.
_DETAILED = ("clicks_only", "audio_extra", "listen_extra", "no_voice", "damaged_voice")


def worded(refusal: str, language: str | None) -> str:
    """A program names no language, and gets the refusal as it is."""
    if language is None or language not in LANGUAGES:
        return refusal
    for name, pattern in _PATTERNS.items():
        if found := re.search(pattern, refusal):
            if name in _DETAILED:
                logging.getLogger(__name__).warning(refusal)
            return message(f"page.refusal.{name}", language, **found.groupdict())
    return message("page.refusal.other", language, refusal=refusal)
