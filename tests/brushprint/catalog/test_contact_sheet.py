"""The contact sheet, in a browser."""

from dataclasses import replace

import pytest

from brushprint.catalog.outcome import Outcome, Results
from brushprint.catalog.subject import Subject
from brushprint.catalog.writers.contact_sheet import contact_sheet
from brushprint.models.loading import load
from tests.brushprint.catalog.test_records import ASSESSMENT
from tests.chromium import chromium

UNLIKE = replace(ASSESSMENT, verdict="inconsistent", distance=4.0)
EDGES = "Spread of the response to vertical edges"
WORKS = [
    ("Forêt de Fontainebleau", "Claude Monet", replace(UNLIKE, distance=9.0, main_feature=EDGES)),
    ("Skagen", "P.S. Krøyer", ASSESSMENT),
    ("Große Straße " + "x" * 90, "Gogh, Vincent van", ASSESSMENT),
    ("Sunflowers", "Vincent van Gogh", UNLIKE),
]


@pytest.fixture(scope="module")
def page(missing):
    outcomes = [
        Outcome(Subject(f"A{number}", title, attributed_to=name), found)
        for number, (title, name, found) in enumerate(WORKS)
    ]
    outcomes.append(Outcome(Subject("B", "Lost"), error=f"https://museum.example/{'a' * 200}"))
    with chromium(missing) as browser:
        page = browser.new_page(offline=True, viewport={"width": 320, "height": 640})
        page.set_content(contact_sheet(Results(outcomes, load("van-gogh-paper"))).decode())
        yield page


def shown(page, words="", show="verdict"):
    page.fill("[name=words]", words)
    page.select_option("[name=show]", show)
    return page.eval_on_selector_all("#works li", "all => all.map(it => it.dataset.id)")


def test_works_at_odds_with_the_catalogue_come_first(page):
    assert shown(page) == ["A3", "A1", "A2", "A0"]
    assert shown(page, show="disagrees") == ["A3", "A1"]


def test_each_verdict_has_its_reason(page):
    shown(page)
    doubted, surprising, _, expected = page.locator(".reason").all_inner_texts()
    assert "4.00, is beyond the threshold of 2.25. It differs most in fine strokes" in doubted
    assert "not catalogued as the artist’s own: its distance, 1.50, is within" in surprising
    assert "as expected" in expected
    assert "It differs most in the strength of vertical edges." in expected


@pytest.mark.parametrize(
    ("words", "found"),
    [("foret", "A0"), ("FORÊT monet", "A0"), ("Kroyer", "A1"), ("strasse", "A2"), ("a3", "A3")],
)
def test_find_ignores_accents_and_case(page, words, found):
    assert shown(page, words) == [found]


def test_it_fits_a_phone(page):
    shown(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
