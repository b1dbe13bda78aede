"""Make or open a pipeline."""

import re
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import compile_infix_regex

from ..errors import ChantError, ModelError
from ..text.splitting import MAX_SIGNS, SIGN_RUN
from .stage import ours

COMPONENTS = {"chant": ("chant_stress", "chant_constraint"), "reading": ("phrase_boundary", "stress_level")}
TUNES = ("intonation", "connected_speech")  # they follow the reading components


def load(
    path: str | Path | None = None,
    *,
    pace: str | None = None,
    beats: int | None = None,
    encoder: bool | None = None,
) -> Language:
    """All the components with the shipped weights, or the pipeline that was saved in a folder.

    A saved pipeline that marks nuclei is given tones and connected speech, if it has none.

    pace: "slow", "natural" or "fast", for the slashes. beats: how many beats and rests each line of a chant has.
    encoder: False marks readings by the CRF alone, which is far quicker and makes more errors.
    """
    if path is None:
        nlp = spacy.blank("en")
        _adjust_tokenizer(nlp.tokenizer, nlp.Defaults.infixes)
        for names in COMPONENTS.values():
            for name in names:
                nlp.add_pipe(name)
    else:
        nlp = _open(Path(path))
    factories = {nlp.get_pipe_meta(name).factory for name in nlp.component_names}
    for name in TUNES if "stress_level" in factories else ():
        if name not in factories:
            nlp.add_pipe(name)
    configure(nlp, pace=pace, beats=beats, encoder=encoder)
    return nlp


def configure(nlp: Language, **settings: Any) -> None:
    """Change some settings of whichever components have them. None leaves one as it is."""
    for name, component in ours(nlp).items():
        for setting, value in settings.items():
            if value is not None and hasattr(component, setting):
                setattr(component, setting, value)
                nlp.get_pipe_config(name)[setting] = value


def _adjust_tokenizer(tokenizer: Any, infixes: Any) -> None:
    # Full-width punctuation is typed with no space after it, and a pause can be stored only after a token.
    wide = r"(?<!\d)[，．：]|[，．：](?!\d)|[、。；！？（）［］「」＂]"
    tokenizer.infix_finditer = compile_infix_regex([*infixes, wide]).finditer
    # Peeling a long run of signs off a word takes quadratic time, so it stays one token.
    tokenizer.token_match = re.compile(rf"(?=.{{{MAX_SIGNS}}}).*?{SIGN_RUN.pattern}").match


def _open(path: Path) -> Language:
    if not (path / "config.cfg").is_file():
        raise ModelError(f"{path} holds no pipeline. Name the folder that `spacy-chant train` wrote.")
    try:
        return spacy.load(path)
    except ChantError:
        raise
    except Exception as error:  # spaCy's own files can be damaged in any way
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise ModelError(
            f"The pipeline in {path} is damaged ({cause}). Restore it or train it again."
        ) from error


def only_style(nlp: Language, style: str) -> list[str]:
    """The names of the components to disable, because they serve only the other style."""
    return [name for name, component in ours(nlp).items() if component.style != style]
