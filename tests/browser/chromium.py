"""Finds and starts the system's Chromium, and watches its pages for errors."""

import os
import re
import shutil
import time

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FEATURES_OFF = (
    # Even headless, each window would start processes for Chromium's own pages, which cost more than ours.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "BackForwardCache"),
    # Our list replaces Playwright's, so it repeats those that keep pages predictable and off the network.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "AimEnabled"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
)
FLAGS = (
    f"--disable-features={','.join(FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP wifi.test 127.0.0.2, "
    "MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
PATIENCE_MS = 20_000
# A test aims its next click faster than any hand, so ui/clicks.js would take two deliberate clicks near one
# spot for a double click. Aiming moves the mouse, which a double click does not; an `input` clears the guard.
AIMED_CLICKS_COUNT = 'addEventListener("mousemove", () => document.dispatchEvent(new Event("input")), true)'
# Else each button that the mouse passes is painted a dozen times, and its contrast may be read in mid-fade.
NO_FADES = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { transition: none !important; }");
  document.adoptedStyleSheets.push(sheet);
}"""


def find_chromium():
    setting = os.environ.get("TENAGAIN_CHROMIUM")
    for name in (setting,) if setting else NAMES:
        if path := shutil.which(name):
            return path
    pytest.fail(
        f"The browser tests need Chromium, and {setting or 'it'} was not found. Install it (Debian and "
        "Ubuntu: `apt install chromium`; elsewhere, Google Chrome will do), then put it on PATH or set "
        "TENAGAIN_CHROMIUM to the program's full path.",
        pytrace=False,
    )


def double_click(control, answered):
    """Two clicks on one place, with `answered()` awaited between them.

    The page is told that they are 150 ms apart, so that a busy machine cannot stretch them into two intents.
    """
    control.hover()
    box, mouse = control.bounding_box(), control.page.context.new_cdp_session(control.page)
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def click(count, at):
        event = {**place, "button": "left", "clickCount": count, "timestamp": at}
        for type in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": type, **event})

    began = time.time() - 0.15
    click(1, began)
    answered()
    click(2, began + 0.15)


class Browsers:
    """Separate browser profiles, as on separate computers, and every error that their pages report."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._allowed = []
        self.errors = []

    def context(self, **options):
        context = self._browser.new_context(**{"viewport": {"width": 1366, "height": 800}, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(AIMED_CLICKS_COUNT)
        context.add_init_script(NO_FADES)
        context.on("weberror", lambda event: self.errors.append(event.error.stack or event.error.message))
        context.on("console", self._note_console)
        self._contexts.append(context)
        return context

    def page(self, **options):
        return self.context(**options).new_page()

    def allow(self, pattern):
        """Lets errors that match this regular expression pass, until the test ends."""
        self._allowed.append(re.compile(pattern))

    def check(self):
        """Fails on any error since the last check that was not allowed."""
        unexpected = [text for text in self.errors if not any(p.search(text) for p in self._allowed)]
        self.errors.clear()
        self._allowed.clear()
        if unexpected:
            pytest.fail("The browser reported errors:\n" + "\n".join(unexpected), pytrace=False)

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _note_console(self, message):
        url = message.location.get("url", "")
        if message.type == "error" and not url.endswith("/favicon.ico"):
            self.errors.append(f"{message.text} ({url})")
