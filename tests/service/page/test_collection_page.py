"""Searching the collection on the page, and opening a work."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from brushprint.arrays import unit_rows
from brushprint.search import entries
from brushprint.search.captions import Caption
from brushprint.search.header import read_header
from brushprint.search.index_file import reading, writing
from brushprint.search.indexing import update_index
from tests.brushprint.search.conftest import FORMAT_1_FILES
from tests.pictures import painting_jpeg
from tests.service.page.driving import button, choose, cut, scored

TITLE = "Summer Evening on Skagen’s Southern Beach, with Anna Ancher and Marie Walking"
STUDIES = 30


@pytest.fixture(scope="module")
def gallery(paper_service, painting, markup, tmp_path_factory):
    """Two real pictures, and thirty studies with made-up vectors and no files."""
    folder = tmp_path_factory.mktemp("gallery")
    (folder / "SK-A-3257.jpg").write_bytes(painting)
    (folder / "wave.jpg").write_bytes(painting_jpeg(1))
    rows = f"path;title;artist;id\nSK-A-3257.jpg;{TITLE};P.S. Krøyer;1926.417\n"
    (folder / "list.csv").write_text(f"{rows}wave.jpg;神奈川沖浪裏 {markup};{markup};", "utf-8")
    update_index(
        index := folder / "index", [folder / "list.csv"], FORMAT_1_FILES / "style.brushprint"
    )
    with reading(index) as database:
        header = read_header(database)
    with writing(index, header) as database, database:
        embeddings = unit_rows(np.random.default_rng(0).normal(size=(STUDIES, 768)))
        styles, thumbnail = np.zeros(len(header.styles)), painting_jpeg(2, (40, 32))
        for at, embedding in enumerate(embeddings):
            path = folder / f"SK-A-{32570 + at}.jpg"
            entry = entries.Entry(path, entries.Stamp("", ""), embedding, styles, thumbnail)
            entries.add(database, entry, Caption(f"Study {at}", []))
    with paper_service("--index", index, "--workers", 1, BRUSHPRINT_SHARE_FILES="1") as service:
        yield service


@pytest.fixture
def page(visit, gallery):
    page = visit(gallery, viewport={"width": 375, "height": 700})
    page.get_by_role("link", name="Collection").click()
    return page


def search(page, words):
    page.get_by_label("Words").fill(words)
    page.keyboard.press("Enter")


def titles(page, match=""):
    return page.locator(f".results [data-match{match and f'={match}'}] .title")


def assert_fits_the_screen(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_names_are_found_and_shown_whole_and_a_search_has_an_address(page, markup):
    search(page, "SK-A-3257")
    expect(titles(page, "exact")).to_have_text([TITLE])
    tile = page.locator(".results li")
    expect(tile).to_have_text([re.compile(r"P\.S\. Krøyer1926\.417Guessed style: ")])
    assert titles(page).evaluate("title => title.scrollWidth <= title.clientWidth")
    assert_fits_the_screen(page)

    search(page, "神奈川")
    expect(titles(page, "caption")).to_have_text([f"神奈川沖浪裏 {markup}"])
    search(page, "Kroyer")
    expect(titles(page, "caption")).to_have_text([TITLE])
    page.go_back()
    expect(titles(page, "caption")).to_contain_text(["神奈川"])
    page.reload()
    expect(titles(page, "caption")).to_contain_text(["神奈川"])
    expect(page.get_by_label("Words")).to_have_value("神奈川")


def test_what_does_not_match_is_kept_apart(page, gallery):
    search(page, "xqzt vbnm")
    expect(page.locator(".results [role=status]")).to_have_text("No match was found.")
    expect(titles(page)).to_have_count(0)
    button(page, "Show the nearest other works").click()
    expect(titles(page, "none")).to_have_count(24)
    expect(page.locator(".results a").first).to_be_focused()

    # The collection's style model gives its untrained styles too, which the list does not offer.
    page.goto(f"{gallery.url}/#collection?style=macro")
    expect(page.get_by_role("combobox", name="Style")).to_have_value("macro")
    expect(page.locator(".results [role=status]")).to_have_text("No match was found.")
    expect(titles(page)).to_have_count(0)


def test_a_network_fault_loses_neither_the_results_nor_the_way_on(page):
    with cut(page, "search"):
        search(page, "study")
        expect(page.locator(".results .problem")).to_contain_text("could not be reached")
    button(page, "Try again").click()
    expect(titles(page)).to_have_count(24)
    with cut(page, "search"):
        button(page, "Show more").click()
        expect(page.locator(".results .problem")).to_be_visible()
    expect(button(page, "Show more")).to_be_focused()
    button(page, "Show more").click()
    expect(titles(page, "caption")).to_have_count(STUDIES)
    assert len(set(titles(page, "caption").all_text_contents())) == STUDIES
    expect(page.locator(".results .problem")).to_be_hidden()

    # A work whose file is out of reach gets no verdict, and the way back keeps her place.
    last = titles(page, "caption").last.text_content()
    page.get_by_role("link", name=last, exact=True).click()
    expect(page.locator(".record-top .problem")).to_contain_text("cannot be read")
    expect(page.locator(".record .verdict")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("link", name=last, exact=True)).to_be_focused()
    expect(page.get_by_role("link", name=last, exact=True)).to_be_in_viewport()


def test_a_result_leads_to_the_work_its_verdict_and_its_neighbours(page, gallery, painting):
    score = gallery.client.post("/v1/score", content=painting).json()
    search(page, "1926.417")
    page.get_by_role("link", name=TITLE).click()
    expect(page.get_by_role("heading", name=TITLE)).to_be_focused()
    page.reload()
    work = page.locator(".record-top")
    for text in ("P.S. Krøyer", "1926.417", "SK-A-3257.jpg", "a model’s guess", "Do not rely on"):
        expect(work).to_contain_text(text)
    expect(work.locator(".verdict")).to_contain_text(f"{score['verdict'].capitalize()} with")
    expect(work.locator(".verdict")).to_contain_text(f"{score['distance']:.2f}")
    expect(titles(page, "picture")).to_contain_text(["神奈川"])
    assert_fits_the_screen(page)

    button(page, "Examine in full").click()
    expect(scored(page)).to_contain_text(score["image"]["sha256"])
    page.go_back()
    page.get_by_role("link", name="Search with this example").click()
    expect(page.locator(".example")).to_contain_text(TITLE)
    expect(titles(page, "picture")).to_contain_text(["神奈川"])


def test_a_work_that_is_gone_says_so(page, gallery):
    page.goto(f"{gallery.url}/#collection?work=999")
    expect(page.locator(".record .problem")).to_contain_text("no picture with the id 999")


def test_a_search_takes_an_example_from_the_disk_or_the_workbench(page, painting):
    example = {"name": "mine.jpg", "mimeType": "", "buffer": painting}
    page.locator("#search [type=file]").set_input_files(example)
    first = page.locator(".results li").first
    expect(first).to_contain_text("Seems to be the same work")
    page.reload()
    expect(page.locator(".example")).to_contain_text("Like mine.jpg")
    expect(first).to_contain_text(TITLE)
    button(page, "Remove the example").click()
    expect(titles(page)).to_have_count(0)
    page.go_back()
    expect(page.locator(".results .problem")).to_contain_text("Choose it again")

    choose(page, {"other.jpg": painting})
    expect(scored(page).locator(".gallery a").first).to_contain_text(TITLE)
    page.locator("#search-like").click()
    expect(page.locator(".example")).to_contain_text("Like other.jpg")
    expect(first).to_contain_text(TITLE)


def test_a_work_is_judged_again_by_another_model(visit, museum):
    page = visit(museum, key="sesame")
    page.goto(f"{museum.url}/#collection?work=1")
    expect(page.locator(".record-top")).to_contain_text("The model is van-gogh. ")
    page.locator("#model").click()
    button(page, "Use van-gogh-paper").click()
    score = museum.client.get("/v1/collection/1/score?model=van-gogh-paper").json()
    expect(page.locator(".record-top")).to_contain_text("The model is van-gogh-paper.")
    expect(page.locator(".record .verdict")).to_contain_text(f"{score['distance']:.2f}")
