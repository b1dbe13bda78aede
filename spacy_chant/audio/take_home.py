"""One small web page with a text's marks and its sound, which works with no network."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping
from hashlib import sha256
from operator import itemgetter
from pathlib import Path
from typing import Any

from ..messages import LANGUAGES, messages
from ..render.formats import html, write_with
from ..render.schema import View
from .recording import Recording
from .script import spoken_lines

TYPE_SIZE = 17  # points: lines must be easy to tap
_CONTROLS = """<footer>
<p id="hint"></p>
<button id="play"></button>
<label><input type="checkbox" id="slow"><span></span></label>
<label id="part" hidden><span></span><select></select></label>
<p id="cue" role="status"></p>
</footer>"""


def take_home_page(view: View, recording: Recording, options: Mapping[str, Any] | None = None) -> str:
    """recording: that of the same view. options: those of `render`. Its buttons follow the reader's language."""
    options = {
        "size": TYPE_SIZE,
        **{name: value for name, value in (options or {}).items() if value is not None},
    }
    page = write_with(html.write, view, view["style"], options | {"interactive": True, "layout": "plain"})
    lesson = {
        "mp3": b64encode(recording.mp3).decode(),
        "timeline": list(
            map(itemgetter("kind", "word", "index", "start", "end", "echo"), recording.timeline)
        ),
        "lines": list(_lines(view)),
        "messages": {
            language: {key[5:]: text for key, text in messages(language).items() if key.startswith("home.")}
            for language in LANGUAGES
        },
    }
    data = json.dumps(lesson, separators=(",", ":")).replace("<", "\\u003c")
    script, style = (
        Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; script-src 'sha256-{digest}'; "
    policy += "style-src 'unsafe-inline'; media-src blob:; img-src data:"
    head, _, body = page.partition("</head>")
    return (
        f'{head}<meta http-equiv="Content-Security-Policy" content="{policy}"><style>{style}</style></head>'
        f"{body.rpartition('</body>')[0]}{_CONTROLS}\n"
        f'<script type="application/json" id="lesson">{data}</script>\n<script>{script}</script>\n</body></html>\n'
    )


def _lines(view: View) -> Iterator[dict[str, Any]]:
    """What one tap repeats: a chant's line or a reading's sentence, by where its first and last words start."""
    for line in spoken_lines(view):
        words, first = line["words"], 0
        for count, word in enumerate(words, 1):
            if count == len(words) or (word["sentence_end"] and view["style"] == "reading"):
                yield {"first": words[first]["start"], "last": word["start"], "speaker": line["speaker"]}
                first = count
