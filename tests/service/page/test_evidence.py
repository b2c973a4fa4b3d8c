"""What the page says of a verdict and of a model."""

import re
from dataclasses import asdict

import msgspec
import numpy as np
import pytest
from playwright.sync_api import expect

from brushprint.images import jpeg_uri
from brushprint.models.authentication.results import Evidence, Score
from brushprint.pages.findings import findings_of
from tests.brushprint.fetch.server import Server
from tests.encoded import tiff
from tests.pictures import painting as paint
from tests.pictures import painting_jpeg
from tests.scenes import overlap, photographed
from tests.service.page.driving import (
    button,
    choose,
    region_in_form,
    scored,
    type_region,
)

TYPICAL = "Typical of the artist"


def section(page, title):
    return scored(page).locator("section", has=page.get_by_role("heading", name=title))


def test_a_framed_tiff_shows_all_that_the_service_found(visit, museum, markup):
    scene, truth = photographed(paint(), "gilt", 0)
    master = tiff(np.asarray(scene).astype(np.uint16) * 257)
    page = visit(museum, key="sesame")
    choose(page, {f"{markup}.tif": master})
    found = museum.client.post("/v1/examine", content=master).json()
    score = found["score"]

    findings = scored(page)
    verdict = f"{score['verdict'].capitalize()} with the known works of van Gogh"
    expect(findings.locator(".verdict h3")).to_contain_text(verdict)
    expect(findings.locator(".chart")).to_contain_text(f"{score['distance']:.2f}")
    for text in (
        score["image"]["sha256"],
        found["styles"]["styles"][0]["name"].replace("-", " "),
        *(measure["aspect"] for measure in found["measures"]),
        *(each["words"] for each in score["evidence"].values()),
        *museum.client.get("/v1/models/van-gogh").json()["limits"],
    ):
        expect(findings).to_contain_text(text, ignore_case=True)
    likenesses = [f"{work['likeness']:.2f}" for work in score["nearest"]]
    expect(section(page, "Nearest known works").locator("li")).to_contain_text(likenesses)
    expect(findings.locator(".gallery li").first).to_contain_text("harvest")
    expect(page.locator("#work h2")).to_contain_text(markup)
    expect(page.locator("#easel .picture")).to_have_js_property("naturalWidth", scene.width)
    button(page, "Adjust the corners").click()
    assert overlap(region_in_form(page), truth) > 0.9


def test_a_detail_shows_its_caution_and_not_the_error_rates_of_whole_works(visit, museum):
    picture = painting_jpeg(size=(1200, 960))
    score = museum.client.post("/v1/score?region=0,0,480,480", content=picture).json()
    (caution,) = [each["text"] for each in score["cautions"] if each["code"] == "detail"]
    page = visit(museum, key="sesame")
    choose(page, {"whole.jpg": picture})
    errors = section(page, "How often this model is wrong")
    expect(errors).to_contain_text("works that it had not seen")
    button(page, "Adjust the corners").click()
    type_region(page, 0, 0, 480, 480)
    page.keyboard.press("Enter")
    expect(page.locator("#findings .verdict")).to_contain_text(caution)
    expect(errors).not_to_contain_text("works that it had not seen")


@pytest.fixture
def examination(plain, painting):
    return plain.client.post("/v1/examine", content=painting).json()


@pytest.fixture
def showing(visit, plain, painting):
    """The page, for an answer of the test's own making."""

    def show(answer):
        page = visit(plain)
        page.route("**/examine?*", lambda route: route.fulfill(json=answer))
        choose(page, {"field.jpg": painting})
        return page

    return show


def test_evidence_known_works_and_painters_are_shown(showing, examination, painting, markup):
    work = {"kind": "other_painters", "artist": "cezanne", "title": markup, "year": 1890}
    work |= {"catalogue": "FWN 1", "thumbnail": jpeg_uri(painting)}
    untitled = work | {"title": "", "year": None, "catalogue": "", "thumbnail": None}
    evidence = Evidence(123.0, [0.0412, 4000.0], f"strong support {markup}")
    examination["score"] |= {
        "evidence": {"hand_made_imitations": asdict(evidence)},
        "known_work": work | {"relation": "same_composition"},
        "nearest": [work | {"likeness": 0.9}, untitled | {"likeness": 0.5}],
    }
    painters = [{"label": markup, "probability": 0.3}, {"label": "Rare", "probability": 0.001}]
    examination["painters"] = {"painters": painters, "unknown": 0.699, "no_painter": None}
    page = showing(examination | {"artist_labels": {"cezanne": "Cézanne"}})

    strength = f"Strong support {markup}Between 1 to 24 and 4,000 to 1120 to 1"
    expect(section(page, "How strong").locator("li")).to_have_text(strength)
    known = section(page, "It repeats a known composition")
    expect(known).to_contain_text(f"“{markup}”A work by Cézanne, 1890, FWN 1")
    expect(known.locator("img")).to_have_js_property("naturalWidth", 560)
    expect(section(page, "Nearest").locator("li").last).to_have_text("A work by Cézanne0.50")
    shares = ["A painter unknown to the model70%", f"{markup}30%"]
    expect(section(page, "Likeliest painters").locator("li")).to_have_text(shares)


@pytest.mark.parametrize(
    ("reaches", "words", "reason"),
    [
        ([0, 0, 0, 0, 0], [TYPICAL] * 5, "Typical of the artist on every measure."),
        ([0.1, 0, 0, 0, 0], [TYPICAL] * 5, "Typical of the artist on every measure."),
        (
            [1.5, 0.6, 0.2, 0, 0],
            ["Unlike the artist", "Unusual for the artist", *[TYPICAL] * 3],
            "Unlike the artist in mark 0, and unusual on 1 more measure.",
        ),
    ],
)
def test_a_measures_words_and_bar_agree(showing, examination, reaches, words, reason):
    score = examination["score"]
    for number, (part, reach) in enumerate(zip(score["contributions"], reaches, strict=True)):
        description = f"mark {number}, against hand-made imitations"
        part |= {"deviation": -reach * score["threshold"], "description": description}
    score["verdict"] = "consistent" if np.linalg.norm(reaches) < 1 else "inconsistent"
    measures = findings_of(msgspec.convert(score, Score))
    page = showing(examination | {"measures": [asdict(each) for each in measures]})
    measures = section(page, "What was measured")
    expect(measures.locator(".reading")).to_have_text(words)
    expect(measures.locator("li").first).to_contain_text("Tells the artist from hand-made")
    expect(measures).not_to_contain_text("%")
    expect(page.locator(".reason")).to_have_text(reason)
    lengths = "(all) => all.map(({ children: [tick, bar] }) => bar.offsetWidth / tick.offsetLeft)"
    assert measures.locator(".gauge").evaluate_all(lengths) == pytest.approx(reaches, abs=0.05)


def test_a_model_says_what_it_is_good_for_before_it_is_chosen(visit, museum):
    rates = museum.client.get("/v1/models/van-gogh").json()["validation"]["rates"]
    page = visit(museum, key="sesame")
    page.locator("#model").click()
    default, paper = page.locator("#models li").first, page.locator("#models li").last
    for line, before, kind in (
        ("Accepts", "Accepts ", "own_works"),
        ("Good at ruling out", r"other painters \(", "other_painters"),
    ):
        said = default.locator("p", has_text=line).text_content()
        shown = re.search(rf"{before}[<>]?(\d+)%", said)[1]
        assert int(shown) == pytest.approx(100 * rates[kind]["rate"], abs=1)
    expect(default).not_to_contain_text("Near chance")
    expect(paper).to_contain_text("Near chance")
    expect(paper).not_to_contain_text("Good at")
    button(page, "Use van-gogh-paper").click()
    expect(page.locator("#model")).to_be_focused()
    expect(page.locator("#welcome-model")).to_contain_text("Near chance")
    page.reload()
    expect(page.locator("#model")).to_contain_text("van-gogh-paper")


def test_another_site_can_link_to_the_page_but_cannot_use_the_service(browser, plain):
    with Server() as site, browser.new_page() as page:
        link = f'<a href="{plain.url}">Brushprint</a>'.encode()
        site.add("/", lambda: (200, {"Content-Type": "text/html"}, link))
        page.goto(f"{site.url}/")
        for path, options in (("models", {}), ("score", {"method": "POST", "body": "?"})):
            refused = plain.metric("brushprint_requests_total", status="403")
            request = [f"{plain.url}/v1/{path}", {"mode": "no-cors", **options}]
            page.evaluate("([url, options]) => fetch(url, options).catch(() => null)", request)
            assert plain.metric("brushprint_requests_total", status="403") == refused + 1
        page.get_by_role("link").click()
        expect(page.locator("#accepted")).to_contain_text("TIFF")
