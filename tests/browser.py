"""Chromium for the tests that use the site as a person does. Import `browser_page` to use it."""

import os
import shutil
from contextlib import contextmanager

import pytest
from django.db import connections

PHONE = {"width": 390, "height": 844}
LOOPBACK_ONLY = [
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost",
    "--disable-background-networking",
]


@contextmanager
def open_page(executable, **options):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=LOOPBACK_ONLY)
        yield browser.new_context(**{"viewport": PHONE, "locale": "en-US"} | options).new_page()
        browser.close()


@pytest.fixture
def browser_page(live_server, settings, monkeypatch):
    """A phone-sized page on the live server, which fails the test on a script or policy error."""
    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    settings.SITE_URL = live_server.url
    # Playwright runs an event loop in this thread, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    errors = []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    with open_page(executable, base_url=live_server.url) as page:
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", note_policy_breach)
        yield page
        # Under that loop Django opens connections of its own, which teardown would not find.
        connections.close_all()
    assert errors == []
