import io
import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from brushprint.errors import PictureError
from brushprint.features.view import view_of
from brushprint.images import Region, open_picture
from brushprint.images.corners import Corners
from brushprint.models.authentication.results import Heatmap, Neighbour, Recognised
from brushprint.models.loading import load_authentication, load_painters
from brushprint.models.painters.results import Painter, Painters
from brushprint.pages.object_report import render_report
from brushprint.pages.overlay import overlay_png
from tests.chromium import chromium
from tests.phone import assert_fits_a_phone
from tests.pictures import painting

TITLE = "<script>alert(1)</script> =1+1 " + "x" * 40
A4_POINTS = (595, 842)


def test_the_report_is_complete_self_contained_and_fits_two_a4_pages(missing):
    model = load_authentication()
    view = view_of(painting(1, (1000, 800)))
    score, requests = model.score(view), []
    report = render_report(model, view, score, TITLE, 0.05, load_painters().score)
    with chromium(missing) as browser:
        assert_fits_a_phone(browser, report)
        page = browser.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(report)
        text, printed = page.inner_text("body"), page.pdf(prefer_css_page_size=True)
        assert page.locator("script").count() == 0
        assert page.evaluate("document.images[0].naturalWidth") == 800
    rates = model.card.validation["rates"]
    own, imitations = rates["own_works"], rates["imitations"]
    for fact in (
        TITLE,
        "Inconsistent with the known works of van Gogh",
        f"{score.distance:.2f}",
        score.image.sha256,
        model.info.id,
        f"Own works called inconsistent\t{own['total'] - own['accepted']} of {own['total']}",
        f"Imitations called consistent\t{imitations['accepted']} of {imitations['total']}",
        *(
            part.description[1:].replace(", against", " compared with")
            for part in score.contributions
        ),
        *model.card.limits,
    ):
        assert fact in text
    assert "trained on this very file" not in text
    assert all(url.startswith("data:") for url in requests)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", printed)
    assert [tuple(map(float, size)) for size in sizes] == [pytest.approx(A4_POINTS, abs=1)] * 2


def test_the_report_says_when_the_model_has_seen_the_file(shared):
    view = view_of(min((shared / "paintings/van-gogh").iterdir()))
    model = load_authentication("van-gogh-paper")
    assert "trained on this very file" in render_report(model, view, model.score(view), "")


@pytest.fixture(scope="module")
def report_of():
    """The report of a rejected picture, with some of its score changed."""
    model, view = load_authentication("van-gogh-paper"), view_of(painting())
    score = replace(model.score(view), verdict="inconsistent")

    def report(painters_of=None, **changes):
        return render_report(model, view, replace(score, **changes), "", None, painters_of)

    report.score = score
    return report


@pytest.mark.parametrize(
    ("monet", "van_gogh", "no_painter", "words"),
    [
        (0.8, 0.1, None, "most like <b>Claude Monet</b>"),
        (0.1, 0.8, None, "still most like Vincent van Gogh"),
        (0.3, 0.2, None, "not clearly like any"),
        (0.0, 0.0, None, "not clearly like any"),
        (0.0, 0.0, "It is a photograph.", "It is a photograph."),
    ],
)
def test_only_a_rejected_work_is_given_likelier_painters(
    report_of, monet, van_gogh, no_painter, words
):
    named = [
        Painter("claude-monet", "Claude Monet", monet),
        Painter("vincent-van-gogh", "Vincent van Gogh", van_gogh),
    ]
    named.sort(key=lambda painter: -painter.probability)
    score, unknown = report_of.score, 1 - monet - van_gogh
    painters = Painters(named, unknown, no_painter, score.model, score.image, score.region, [])
    report = report_of(lambda _: painters)
    assert words in report
    assert (f"does not know <b>{unknown:.1%}" in report) == (no_painter is None)
    assert "Whom it is" not in report_of(lambda _: painters, verdict="consistent")


def test_a_picture_that_gets_no_painters_still_gets_its_report(report_of):
    def refuse(_):
        raise PictureError("It is blurred.")

    assert report_of(refuse) == report_of()


def test_known_works_are_shown_once_each_with_any_thumbnails(report_of):
    irises, picture = (
        ("own_works", "van-gogh", "<i>Irises", 1889, "F608"),
        "data:image/jpeg;base64,Z",
    )
    report = report_of(
        known_work=Recognised(*irises, "same_composition", thumbnail=picture),
        nearest=[
            Neighbour("imitations", "", "", None, "", 0.91),
            Neighbour(*irises, 0.9, thumbnail=picture),
        ],
    )
    assert report.count(f'src="{picture}"') == report.count("&lt;i&gt;Irises, 1889, F608") == 1
    assert report.index("The same composition") < report.index("Among the imitations")


def test_a_feature_s_bar_shows_its_departure_and_not_its_share(report_of):
    score = report_of.score
    deviations = [0, 0, 0.05 * score.threshold, 0, 0]
    parts = [
        replace(part, deviation=deviation, share=float(deviation > 0))
        for part, deviation in zip(score.contributions, deviations, strict=True)
    ]
    table = re.search(r'<table class="findings">.*?</table>', report_of(contributions=parts), re.S)[
        0
    ]
    assert re.findall(r"(\d+)%", table) == ["5", "0", "0", "0", "0"]
    assert table.count("Typical of the artist") == 5


def test_the_overlay_tints_the_scored_region_blue_for_and_orange_against():
    picture = open_picture(np.full((200, 500, 3), (200, 40, 40), np.uint8))
    area = Region(50, 0, 400, 100)
    heatmap = Heatmap([[1, 0, 0, -1]], area, Corners.of(area).as_json(), None, picture.info)
    pixels = np.asarray(Image.open(io.BytesIO(overlay_png(picture, heatmap))), int)
    assert pixels.shape == (100, 400, 3)
    blueness = pixels[50, [0, 200, 399], 2] - pixels[50, [0, 200, 399], 0]
    assert blueness[0] > 100
    assert blueness[1] == 0
    assert blueness[2] < -100
