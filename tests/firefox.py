"""Debian's Firefox, headless, driven over WebDriver BiDi."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

_PREFS = {
    # Back loads the page anew. Playwright cannot follow one that is restored from memory.
    "browser.sessionhistory.max_total_viewers": 0,
    # The list of downloads would open, and take the focus from the page.
    "browser.download.alwaysOpenPanel": False,
    "browser.download.panel.shown": True,
}


@contextmanager
def firefox(missing, **options):
    program = shutil.which("firefox-esr") or missing("Install firefox-esr.")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=_PREFS, **options
        )
