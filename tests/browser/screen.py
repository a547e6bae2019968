"""A touch screen in Chromium, which counts its taps and remembers whatever went wrong."""

import json
import os
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import expect, sync_playwright

from tests import needs

SMALL, LARGE, TELEVISION = (800, 480), (1280, 720), (1920, 1080)
TARGET_PX = {SMALL: 52, LARGE: 82, TELEVISION: 0}
PATIENCE_MS = 30_000
AXE = needs.ROOT / "node_modules" / "axe-core" / "axe.min.js"
LAYOUT = Path(__file__).with_name("layout.js")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
_PICTURES = count()

RESTED = """async (key) => {
  const { isDeaf } = await import("/static/lib/taps.js");
  const busy = () => document.body.ariaBusy || isDeaf(key ?? null);
  while (busy()) await new Promise((wake) => setTimeout(wake, 10));
}"""
DRUM = """async ([places, everyMs]) => {
  for (const [clientX, clientY] of places) {
    const tap = new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY });
    const pause = new Promise((wake) => setTimeout(wake, everyMs));
    document.elementFromPoint(clientX, clientY).closest("button:enabled")?.dispatchEvent(tap);
    await pause;
  }
}"""
HURRY = """() => {
  const wait = setTimeout;
  window.setTimeout = (wake, ms) => wait(wake, ms >= 200 && ms <= 400 ? 0 : ms);
}"""
STILL = """async () => {
  await document.fonts.ready;
  for (const animation of document.getAnimations()) {
    if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
  }
}"""


@contextmanager
def chromium():
    path = needs.program("chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Screen:
    def __init__(self, browser, url, size=SMALL, signature=None):
        self.url = url
        self.size = size
        self.taps = 0
        self.errors = []
        self.page = browser.new_context(has_touch=True, viewport=_viewport(size)).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.errors.append(f"uncaught: {error}"))
        self.page.on("console", self._logged)
        self.page.on("request", self._requested)
        if signature:
            self.page.request.post(urljoin(url, "/api/v1/session"), data=signature)
        self.page.goto(url)

    def _logged(self, message):
        # Chromium itself logs each refusal, and each try at a table that is restarting.
        missing = "status of 404" in message.text or "status of 500" in message.text
        expected = message.text.startswith("Failed to load resource") and not missing
        if message.type == "error" and not expected:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _requested(self, request):
        if urlsplit(request.url).netloc != urlsplit(self.url).netloc:
            self.errors.append(f"a request to another host: {request.url}")

    def close(self):
        self.page.context.close()
        assert not self.errors, self.errors

    def resize(self, size):
        self.size = size
        self.page.set_viewport_size(_viewport(size))

    def hurry(self):
        """Hundreds of taps cannot each wait out the screen's rest against double taps."""
        self.page.emulate_media(reduced_motion="reduce")
        self.page.evaluate(HURRY)
        return self

    def wait_until_settled(self):
        """The screen rests after a tap. This wait is much quicker than playwright's retries."""
        self.page.evaluate(RESTED)

    def touch(self, locator):
        locator.evaluate(RESTED)
        locator.tap()
        self.taps += 1

    def place_of(self, locator):
        expect(locator).to_be_visible()
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drum(self, places, every_ms):
        """Tap whatever is at these places, without looking. The page's own clock sets the pace."""
        self.wait_until_settled()
        self.page.evaluate(DRUM, [places, every_ms])
        self.wait_until_settled()

    def tap(self, *names):
        """Tap these buttons in turn, in the topmost sheet; first on a group that lists one."""
        for name in names:
            top = self.page.locator("body, dialog[open]").last
            key = top.get_by_role("button", name=name, exact=True)
            group = top.locator(f"[data-holds*={_quoted(_quoted(name))}]")
            if group.count() and not key.count():
                self.touch(group)
            self.touch(key)

    def sign_in(self, name, pin):
        self.touch(self.page.get_by_role("button", name=name))
        self.tap(*pin)

    def main(self, label):
        """Wait for the main button to say this, and tap it."""
        self.expect_main(label)
        self.touch(self.page.locator("#main"))

    def expect_main(self, label):
        expect(self.page.locator("#main > span")).to_have_text(label)

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    def layout_problems(self):
        self.page.evaluate(STILL)
        return self.page.evaluate(LAYOUT.read_text(), TARGET_PX[self.size])

    def check_layout(self):
        """At both of the dealer's sizes, in Inter and in the wider font that may stand in."""
        was = self.size
        for font in ("DejaVu Sans", ""):
            self.page.evaluate("(font) => { document.body.style.fontFamily = font; }", font)
            for size in [was] if was == TELEVISION else [SMALL, LARGE]:
                self.resize(size)
                problems = self.layout_problems()
                if not font:
                    self.keep_picture()
                assert not problems, f"At {size} in {font or 'Inter'}: " + "; ".join(problems)
        self.resize(was)

    def keep_picture(self):
        """With JUMPBAR_PICTURES naming a folder, every state that is checked is saved there."""
        if folder := os.environ.get("JUMPBAR_PICTURES"):
            test = os.environ["PYTEST_CURRENT_TEST"].split("::")[1].split()[0]
            self.screenshot(Path(folder, f"{self.size[0]}-{test}-{next(_PICTURES):03}.png"))

    def check_accessibility(self):
        if not AXE.exists():
            needs.missing("axe-core (npm install)")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        self.page.evaluate(STILL)
        report = self.page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
        found = [(v["id"], node["html"][:120]) for v in report["violations"] for node in v["nodes"]]
        assert not found, f"axe-core: {found}"

    def screenshot(self, path=None):
        self.page.evaluate(STILL)
        return self.page.screenshot(path=path)


def _quoted(name):
    return json.dumps(str(name), ensure_ascii=False)


def _viewport(size):
    return {"width": size[0], "height": size[1]}
