"""The system's Chromium, headless."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def chromium(missing, **options):
    program = shutil.which("chromium") or missing("Install chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, **options)
