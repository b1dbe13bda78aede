"""Photograph the teacher's page for the docs. It needs playwright, and Chromium on the PATH."""

import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

import spacy_chant
from spacy_chant.studio import create_app
from spacy_chant.studio.server import running

TEXT = """\
At the Café

A: Would you like some tea?
B: Yes, please. Do you have any cake?
A: We have lemon, honey and banana.
B: I like lemon."""


def use(page: Page) -> None:
    page.fill("#text", TEXT)
    page.click("input[value=reading]")
    page.wait_for_selector("#sheet[aria-busy=false] .tone")
    page.click("input[value=tone]")
    for _ in range(2):  # from a fall to a fall-rise
        page.click("#sheet .tone[data-word] >> nth=-1")
    page.wait_for_selector(".pinned[aria-label=fall-rise]")
    page.wait_for_selector("#saved[data-state=saved]")
    page.evaluate("() => paper.scrollTo(0, 0)")
    page.hover("#sheet .syllable:text-is('cake')")


def main(path: Path) -> None:
    with tempfile.TemporaryDirectory() as lessons, sync_playwright() as playwright:
        app = create_app(spacy_chant.load(), lessons=lessons)
        with running(app) as address:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 756}, locale="en-US")
            page.goto(app.state.key.address(address))
            page.wait_for_selector("#sheet[aria-busy=false]")
            use(page)
            page.screenshot(path=path)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images" / "page.png")
