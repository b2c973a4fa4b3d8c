"""Debian's Firefox, headless, driven over WebDriver BiDi."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def firefox(missing):
    program = shutil.which("firefox-esr") or missing("Install firefox-esr.")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(channel="moz-firefox", executable_path=program)
