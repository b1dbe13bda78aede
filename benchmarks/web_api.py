"""Time the page's server over real HTTP: a pin, many clients at once, refusals, and the list of lessons."""

import json
import shutil
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import chain, islice
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright
from texts import passages

import spacy_chant
from spacy_chant.studio import create_app
from spacy_chant.studio.schema import MAX_CHARACTERS
from spacy_chant.studio.server import running

LINES, CLIENTS, PINS, LESSONS = 16, 20, 10, 500
# Milliseconds from the click to the frame after the one that shows the list.
OPEN_THE_LIST = """async () => {
    const [start, frame] = [performance.now(), () => new Promise(requestAnimationFrame)];
    document.getElementById("my-lessons").click();
    while (!kept.children.length) await frame();
    await frame();
    lessons.close();
    return performance.now() - start;
}"""

Draft = dict[str, Any]


def sixteen_line_chants(count: int) -> list[str]:
    """The project's chants, joined and cut to length."""
    lines = chain.from_iterable(map(str.splitlines, passages("chants")))
    return ["\n".join(islice(lines, LINES)) for _ in range(count)]


def post(host: str, route: str, body: Draft | bytes) -> tuple[float, Any]:
    """Milliseconds from connecting to the answer's last byte, and the answer."""
    data = body if isinstance(body, bytes) else json.dumps(body)
    start, connection = time.perf_counter(), HTTPConnection(host)
    connection.request("POST", f"/api/{route}", data, {"Content-Type": "application/json"})
    answer = connection.getresponse().read()
    milliseconds = 1000 * (time.perf_counter() - start)
    connection.close()
    return milliseconds, json.loads(answer)


def pinned(host: str, draft: Draft) -> list[Draft]:
    """The drafts that the page sends as a teacher turns one beat after another on or off."""
    draft = {**draft, "options": {"interactive": True}}
    stanzas = post(host, "mark", draft)[1]["view"]["stanzas"]
    words = [word for stanza in stanzas for line in stanza["lines"] for word in line["words"]]
    pins = [
        {"word": word["start"], "kind": "beat", "syllable": 0, "value": word["syllables"][0]["beat"] is None}
        for word in words[:: len(words) // PINS][:PINS]
    ]
    return [{**draft, "pins": draft.get("pins", []) + pins[: count + 1]} for count in range(len(pins))]


def spread(host: str, drafts: list[Draft]) -> str:
    start = time.process_time()
    timed = [post(host, "mark", draft) for draft in drafts]
    cpu = 1000 * (time.process_time() - start) / len(drafts)
    assert all("view" in answer for _, answer in timed)
    times = [milliseconds for milliseconds, _ in timed]
    median, slow = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, CPU {cpu:.0f} ms"


def refusal(host: str, route: str, draft: Draft) -> str:
    milliseconds, answer = post(host, route, draft)
    return f"{milliseconds:.0f} ms" if "limit" in answer.get("error", "") else "NOT REFUSED"


def listing(address: str, folder: Path, files: list[bytes]) -> str:
    """In Chromium. The first time, the server has read none of the files."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        page.wait_for_selector("#sheet[aria-busy=false]")
        for number in range(LESSONS):
            (folder / f"Lesson {number}.chant").write_bytes(files[number % len(files)])
        first, *later = (page.evaluate(OPEN_THE_LIST) for _ in range(6))
    return f"first {first:.0f} ms, then median {statistics.median(later):.0f} ms"


def measure() -> list[tuple[str, str]]:
    chants = sixteen_line_chants(CLIENTS)
    longest = "\n\n".join(chants * 5)[:MAX_CHARACTERS]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(app := create_app(spacy_chant.load(), lessons=folder)) as address,
    ):
        host = address.removeprefix("http://")
        typed = [pinned(host, {"text": text}) for text in chants]
        files = [post(host, "mark", {"text": text})[1]["marked"].encode() for text in chants]
        opened = [pinned(host, post(host, "open?name=a.chant", file)[1]) for file in files]

        drafts = [each[-1] for each in typed]
        alone = [post(host, "mark", draft)[1] for draft in drafts]
        with ThreadPoolExecutor(CLIENTS) as pool:
            times, together = zip(*pool.map(lambda draft: post(host, "mark", draft), drafts))
        right = sum(one == other for one, other in zip(alone, together))
        return [
            (f"A pin on a {LINES}-line chant", spread(host, list(chain(*typed)))),
            ("The same in an opened .chant file", spread(host, list(chain(*opened)))),
            (f"A pin in {len(longest):,} characters", spread(host, pinned(host, {"text": longest}))),
            (f"{CLIENTS} clients at once", f"{right} right answers, the last after {max(times):.0f} ms"),
            ("Refusing 1,000,000 characters", refusal(host, "mark", {"text": "la, " * 250_000})),
            (f"Refusing to say {len(longest):,} characters", refusal(host, "audio", {"text": longest})),
            (
                f"Opening a list of {LESSONS} lessons",
                listing(app.state.key.address(address), Path(folder), files),
            ),
        ]
