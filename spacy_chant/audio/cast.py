"""Which voice says whose lines, and where its files come from."""

import threading
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from spacy_chant.audio.voice import Cast, Voice
from spacy_chant.errors import ChantError, ModelError

REPOSITORY = "rhasspy/piper-voices"
VOICES = {"ljspeech": 0.023, "john": 0.003}  # the voices in order of entry, each with its `Voice.early`
EXTRA = ("onnxruntime", "onnx", "huggingface_hub")

_loading = threading.Lock()


def cast_from(folder: str | Path | None = None) -> Cast:
    """Speakers take the voices in turn. Each is downloaded and loaded once, when it is first needed."""
    if not all(map(find_spec, EXTRA)):
        raise ChantError(
            'Speech needs the audio extra: pip install "spacy-chant[audio]". '
            "A click track alone works without it."
        )
    place = None if folder is None else Path(folder).expanduser().resolve()

    def voice_for(speaker: int) -> Voice:
        with _loading:
            return _load(list(VOICES)[speaker % len(VOICES)], place)

    return voice_for


@lru_cache(maxsize=2 * len(VOICES))
def _load(name: str, folder: Path | None) -> Voice:
    remote = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
    model, config = (
        _download(file) if folder is None else _find(file, folder) for file in (remote, f"{remote}.json")
    )
    try:
        return Voice(model, config, VOICES[name])
    except Exception as error:  # protobuf, ONNX and its runtime share no narrower class
        raise ModelError(
            f"The voice {model} or its .json file is damaged ({error}). "
            f"Delete both and get them again from {_page(remote)}"
        ) from error


def _find(remote: str, folder: Path) -> Path:
    path = folder / Path(remote).name
    if not path.is_file():
        raise ChantError(f"There is no {path.name} in {folder}. Get it from {_page(remote)}")
    return path


def _download(remote: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(REPOSITORY, remote)
    if isinstance(cached, str):
        return Path(cached)
    try:
        return Path(hf_hub_download(REPOSITORY, remote))
    except Exception as error:  # the hub lets through the errors of whichever HTTP client it uses
        raise ChantError(
            f"The voice could not be downloaded ({type(error).__name__}). Connect to the internet and try "
            f"again, or save the .onnx and .onnx.json files from {_page(remote)} in a folder and give that "
            "as the voices folder. A click track alone needs no voice."
        ) from error


def _page(remote: str) -> str:
    return f"https://huggingface.co/{REPOSITORY}/tree/main/{remote.rpartition('/')[0]}"
