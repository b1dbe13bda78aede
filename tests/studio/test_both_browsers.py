"""What must work in Firefox as well as in Chromium."""

import shutil
import time

import pytest

CHANT = "Wash the dishes, dry my cups,\nFeed a kitten and two pups."
STORY = "After the rain we walked down to a harbour. Nobody came."


class Tab:
    """All that a test needs of a browser is `run`, `go`, `point`, `keys` and `another`."""

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not self.run(f"Boolean({condition})"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.03)

    def wait(self, selector="body:not([inert]) #sheet[aria-busy=false]"):
        self.until(f"document.querySelector({selector!r})")

    def saved(self):
        self.wait("#saved[data-state=saved]")

    def click(self, selector, kind="mouse"):
        self.wait(selector)
        box = self.run(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        self.point(round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2), kind)
        self.wait()

    def write(self, text):
        self.click("#new")
        self.keys(text)
        self.wait()

    def shown(self, selector):
        return self.run(
            f"[...document.querySelectorAll('#sheet [data-word]{selector}')].map(e => e.textContent)"
        )


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page

    def run(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def go(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)

    def point(self, x, y, kind):
        (self.page.touchscreen.tap if kind == "touch" else self.page.mouse.click)(x, y)

    def keys(self, text):
        self.page.keyboard.type(text)

    def another(self):
        return ChromiumTab(self.page.context.new_page())


class FirefoxTab(Tab):
    def __init__(self, firefox):
        self.firefox, self.handle = firefox, firefox.open(type="tab")["handle"]

    @property
    def browser(self):
        if self.firefox.window != self.handle:
            self.firefox.switch_to_window(self.handle)
        return self.firefox

    def run(self, expression):
        return self.browser.execute_script(f"return {expression}", sandbox=None)

    def go(self, address):
        self.browser.navigate("about:blank")
        self.browser.navigate(address)

    def point(self, x, y, kind):
        pointer = self.browser.actions.sequence("pointer", kind, {"pointerType": kind})
        pointer.pointer_move(x, y).pointer_down().pointer_up().perform()

    def keys(self, text):
        self.browser.actions.sequence("key", "keys").send_keys(text.replace("\n", "\ue007")).perform()

    def another(self):
        return FirefoxTab(self.firefox)


@pytest.fixture(params=["chromium", "firefox"])
def tab(request, server):
    browser = request.getfixturevalue(request.param)
    is_firefox = request.param == "firefox"
    tab = FirefoxTab(browser) if is_firefox else ChromiumTab(browser.new_context(has_touch=True).new_page())
    tab.go(server.printed)
    tab.wait()
    yield tab
    if not is_firefox:
        return tab.page.context.close()
    for handle in browser.window_handles[1:]:
        browser.switch_to_window(handle)
        browser.close()
    return browser.switch_to_window(browser.window_handles[0])


def syllable(text, word):
    return f'#sheet .syllable[data-word="{text.index(word)}"]'


def test_two_tabs_keep_both_texts_and_their_pins(tab, server):
    tab.write(CHANT)
    tab.saved()
    other = tab.another()
    other.go(server.address)
    other.wait()
    other.write(STORY)
    for each, text, word in [(tab, CHANT, "my"), (other, STORY, "we"), (tab, CHANT, "two")]:
        each.click(syllable(text, word))
        each.saved()
    for each in (tab, other):
        each.go(server.address)
        each.wait()
    assert (tab.shown(".pinned"), other.shown(".pinned")) == (["my", "two"], ["we"])
    assert sorted(server.texts().values()) == [STORY, CHANT]


def test_two_tabs_on_one_lesson_lose_neither_change(tab, server):
    tab.write(CHANT)
    tab.saved()
    other = tab.another()
    other.go(server.address)
    other.wait()
    server.stop()  # so that neither can catch up with the other
    tab.click(syllable(CHANT, "my"))
    other.click(syllable(CHANT, "two"))
    server.start()
    tab.saved()
    other.saved()
    works = [server.lesson("open", name=name).json["work"] for name in server.texts()]
    assert sorted(work["draft"]["pins"][0]["word"] for work in works) == [
        CHANT.index("my"),
        CHANT.index("two"),
    ]


def test_the_page_recovers_from_a_restart_by_itself(tab, server):
    tab.write(CHANT)
    tab.saved()
    server.stop()
    for word in ("my", "two"):
        tab.click(syllable(CHANT, word))
    tab.wait("#saved[data-state=failed]")
    assert "kit" in tab.run("(dispatchEvent(new Event('beforeprint')), printout.textContent)")
    server.start()
    tab.saved()
    tab.wait("#warning[hidden] + #notice[hidden]")
    assert (
        tab.shown(".pinned.beat") == ["my", "two"]
        and "*my" in next(server.folder.glob("*.chant")).read_text()
    )


def test_a_tap_in_the_middle_of_a_space_is_a_clap(tab):
    tab.write("Put it in a box\nPut it on a shelf")
    for word in (0, 4, 7, 10, 16, 20, 23, 26):
        x, y = tab.run(f"""(() => {{
            const all = [...document.querySelectorAll("#sheet :is(.syllable, .rest)")];
            const at = all.findIndex((each) => each.dataset.word == {word});
            const [left, right] = [at, at + 1].map((index) => all[index].getBoundingClientRect());
            return [(left.right + right.left) / 2, (left.top + left.bottom) / 2].map(Math.round);
        }})()""")
        tab.point(x, y, "touch")
        tab.wait("#sheet .pinned")
        assert set(tab.shown(".pinned")) == {"(clap)"} and tab.shown(f'[data-word="{word}"].rest')
        tab.click("#undo")


@pytest.mark.parametrize("style", ["chant", "reading"])
def test_a_lesson_reopens_as_it_was_from_a_backup_in_a_cleared_browser(tab, server, style, tmp_path):
    def page():
        return tab.run("[sheet.innerHTML.replace(/ tabindex=..?\\d.| moved/g, ''), bpm.value, text.value]")

    tab.write(STORY)
    tab.click(f"input[value={style}]")
    tab.click(syllable(STORY, "we"))
    tab.click("#bpm")
    tab.saved()
    before = page()
    tab.run("(localStorage.clear(), sessionStorage.clear())")
    server.stop()
    server.folder = shutil.copytree(server.folder, tmp_path / "backup")
    server.start()
    tab.go(server.printed)
    tab.wait()
    assert page() == before and tab.shown(".pinned") == ["we"] and before[1] != "96"
    tab.click("#undo")
    assert not tab.shown(".pinned")
