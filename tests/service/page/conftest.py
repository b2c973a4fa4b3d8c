"""The web page is tested in headless browsers, against the real service."""

import pytest
from playwright.sync_api import expect

from tests.chromium import chromium
from tests.firefox import firefox
from tests.pictures import painting_jpeg
from tests.service.page.driving import give_key

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)]
)
def browser(request, missing, downloads):
    launch = {"chromium": chromium, "firefox": firefox}[request.param]
    with launch(missing, downloads_path=downloads) as launched:
        yield launched


@pytest.fixture
def visit(browser, downloads):
    """Open the page. Any script error, breach of its content policy or outside call fails."""
    faults, contexts = [], []

    def open_page(service, key=None, script="", started=True, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.downloads = downloads
        own = (service.url, f"blob:{service.url}", "data:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on("console", lambda note: "Security" in note.text and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        if script:
            page.add_init_script(script)
        page.goto(service.url)
        if key:
            give_key(page, key)
        if started:
            expect(page.locator("#welcome")).to_be_visible()
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def three():
    return {f"plate {number}.jpg": painting_jpeg(number) for number in (1, 2, 10)}
