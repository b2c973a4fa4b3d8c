"""What a reader does on the page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from brushprint.images import Region
from scripts.live_service import wait_until

FIELDS = ("Left", "Top", "Width", "Height")
chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True)
"""For a test that needs Chromium's own protocol, to touch, throttle or drop real files."""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_role("spinbutton", name=name)


def give_key(page, key):
    page.get_by_label("API key").fill(key)
    page.keyboard.press("Enter")


def choose(page, files):
    payloads = [{"name": name, "mimeType": "", "buffer": file} for name, file in files.items()]
    page.locator("#files").set_input_files(payloads)


def scored(page):
    expect(page.locator("#findings .verdict")).to_be_visible()
    return page.locator("#findings")


def finished(page, count):
    """Wait until the overview lists so many pictures, and none is left to examine."""
    expect(page.locator("#overview h2")).to_contain_text(f"{count} picture")
    expect(page.locator("#progress progress")).to_be_hidden()


def column(page, name):
    return page.locator(f"#works td.{name}")


def names(page):
    return column(page, "name").locator("bdi")


def open_work(page, name):
    page.get_by_role("link", name=name).click()
    expect(page.locator("#work h2")).to_contain_text(name)


def type_region(page, *numbers):
    for name, number in zip(FIELDS, numbers, strict=True):
        field(page, name).press("Control+a")  # In Firefox, `fill` would add to the old number.
        page.keyboard.press("Delete")
        page.keyboard.type(str(number))


def region_in_form(page):
    return Region(*(int(field(page, name).input_value()) for name in FIELDS))


def expect_area(page, score):
    corners = "; ".join(f"{x},{y}" for x, y in score["corners"])
    expect(scored(page)).to_contain_text(f"Corners{corners}")


def downloaded(page, action):
    """The folder is watched, because Playwright hears nothing of a link's download in Firefox."""
    before = set(page.downloads.iterdir())
    action()

    def whole_file():
        page.wait_for_timeout(1)  # Lets Playwright serve the page's routes.
        new = set(page.downloads.iterdir()) - before
        is_done = len(new) == 1 and not {file.suffix for file in new} & {".part", ".crdownload"}
        return is_done and new.pop().read_bytes()

    return wait_until(whole_file, 60)


def saved_by(page, name):
    return downloaded(page, button(page, name).click)


@contextmanager
def cut(page, route):
    """The network fails for one route of the API."""
    page.route(f"**/v1/{route}?*", lambda request: request.abort())
    yield
    page.unroute(f"**/v1/{route}?*")


class Held:
    """Requests to one route of the API, which wait until the test lets each go or fail."""

    def __init__(self, page, route):
        self._page, self._waiting = page, []
        page.route(f"**/v1/{route}?*", lambda request: self._waiting.append(request))

    def next(self):
        wait_until(lambda: self._page.wait_for_timeout(1) or self._waiting, 60)
        return self._waiting.pop(0)
