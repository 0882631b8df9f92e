"""Fixtures for tests in a real Chromium. A page error or a console error fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import FLAGS, PATIENCE_MS, Browsers, find_chromium

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    # Playwright's sync API holds this thread's event loop until it stops. With a wider scope, every
    # asyncio test that ran later in the same process would fail.
    path = find_chromium()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def browsers(browser):
    profiles = Browsers(browser)
    yield profiles
    profiles.close()
    profiles.check()


@pytest.fixture
def page(browsers):
    return browsers.page()


@pytest.fixture
def screenshot(request):
    """`screenshot(page_or_locator, name)` writes test-results/<name>.png and returns its path."""

    def take(subject, name, **options):
        path = request.config.rootpath / "test-results" / f"{name}.png"
        subject.screenshot(path=path, animations="disabled", **options)
        return path

    return take
