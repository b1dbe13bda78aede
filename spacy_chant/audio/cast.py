"""Which voice says whose lines, and where its files come from."""

import threading
from functools import lru_cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from ..errors import ChantError, ModelError
from .voice import Cast, Voice

REPOSITORY = "rhasspy/piper-voices"
VOICES = {"ljspeech": (0.023, 190.0), "john": (0.003, 118.0)}  # in order of entry, with `early` and `middle`
# The SHA-256 of each file. `network` cuts these very exports at named tensors, and `early` was measured on them.
CHECKSUMS = {
    "en_US-ljspeech-medium.onnx": "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
    "en_US-ljspeech-medium.onnx.json": "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
    "en_US-john-medium.onnx": "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    "en_US-john-medium.onnx.json": "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
}
EXTRA = ("onnxruntime", "onnx", "huggingface_hub", "swift_f0", "scipy")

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
    return Voice(_verified(remote, folder), _verified(f"{remote}.json", folder), *VOICES[name])


def _verified(remote: str, folder: Path | None) -> Path:
    path = _download(remote) if folder is None else folder / Path(remote).name
    try:
        checksum = sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise ChantError(f"Can't read {path}: {error.strerror}. Get it from {_page(remote)}") from error
    if checksum != CHECKSUMS[path.name]:
        raise ModelError(
            f"The voice file {path} is damaged, or is another version: its checksum is wrong. "
            f"Delete {path.resolve()} and get it again from {_page(remote)} "
            "or, if that fails, upgrade spacy-chant."
        )
    return path


def _download(remote: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(REPOSITORY, remote)
        return Path(cached if isinstance(cached, str) else hf_hub_download(REPOSITORY, remote))
    except Exception as error:  # the hub lets through the errors of whichever HTTP client it uses
        cause: BaseException = error
        while cause.__cause__:  # the hub blames the connection for a refusal or a bad certificate too
            cause = cause.__cause__
        reason = str(cause).strip().partition("\n")[0]
        raise ChantError(
            f"The voice could not be downloaded ({type(cause).__name__}: {reason}). Try again, or save the "
            f".onnx and .onnx.json files from {_page(remote)} in a folder and give that "
            "as the voices folder. A click track alone needs no voice."
        ) from error


def _page(remote: str) -> str:
    return f"https://huggingface.co/{REPOSITORY}/tree/main/{remote.rpartition('/')[0]}"
