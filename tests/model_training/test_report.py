"""The training report of an artist's model, as a browser shows it."""

from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy.stats import binomtest

import brushprint
from brushprint.cli import main
from tests.chromium import chromium
from tests.phone import assert_fits_a_phone
from tests.studio import fill_studio, paint, train

LONG_NAME = "scan_" + "0123456789" * 9


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """From 30 Cézannes, three of them painted like the 20 Monets, and no imitations."""
    data = tmp_path_factory.mktemp("data") / LONG_NAME
    makers = [("cezanne", "Van Gogh")] * 27 + [("cezanne", "monet")] * 3 + [("monet", "monet")] * 20
    for seed, (label, hand) in enumerate(makers):
        (data / label).mkdir(parents=True, exist_ok=True)
        Image.fromarray(paint(hand, seed)).save(data / label / f"{LONG_NAME}{seed}.bmp")
    out = data.with_name("model.brushprint")
    assert train(data, out, "--bootstrap", 4, "--features", "std_1,std_2", artist="Cézanne") == 0
    return out


@pytest.fixture(scope="module")
def page(out, missing):
    with chromium(missing) as browser:
        page = browser.new_page()
        page.goto(out.with_name("model.report.html").as_uri())
        yield page


def test_the_lack_of_imitations_comes_before_the_accuracy(page, out, capsys):
    assert main(["inspect", str(out)]) == 0
    for text in (page.inner_text("body"), capsys.readouterr().out):
        assert text.count("no imitations") == 1
        assert text.index("no imitations") < text.index("balanced")


def test_the_chart_the_table_and_the_list_agree_on_what_was_rejected(page, out):
    card = brushprint.load(out).card
    own = card.rates["own_works"]
    rejected = own.total - own.accepted
    assert 0 < rejected < 10
    assert f"Own works\t{own.accepted} of 30" in page.inner_text("body")
    assert f"Own works rejected: {rejected}" in page.inner_text("body")
    listed = page.locator("details").first.locator("td.number").all_inner_texts()
    charted = np.sort(brushprint.load(out).known_distances["own_works"])[::-1][:rejected]
    assert list(map(float, listed)) == pytest.approx(charted, rel=1e-3)

    chart = ElementTree.fromstring(page.locator("svg").first.evaluate("(it) => it.outerHTML"))
    [threshold] = [it for it in chart.iter("polyline") if it.get("stroke-dasharray")]
    line = float(threshold.get("points").split(",")[0])
    bars = [it for it in chart.iter("rect") if it.get("fill") == "#1f5c99"]
    heights = np.array([float(bar.get("height")) for bar in bars])
    beyond = np.array([float(bar.get("x")) >= line for bar in bars])
    assert 30 * heights[beyond].sum() / heights.sum() == pytest.approx(rejected, abs=0.4)


def test_a_share_with_mistakes_gets_no_interval_up_to_certainty(page, out):
    own = brushprint.load(out).card.rates["own_works"]
    low, high = binomtest(own.accepted, own.total).proportion_ci()
    assert high < 0.9995 and f"{low:.1%} to {high:.1%}" in page.inner_text("body")


def test_the_artist_keeps_the_accent_that_was_typed(page, out):
    model = brushprint.load(out)
    assert {work.artist for work in model.known_works.works} == {model.artist, "monet"}
    assert (model.artist, page.title()) == ("Cézanne", "Training report: Cézanne")


def test_a_forced_model_s_summary_and_report_say_that_it_is_no_use(tmp_path, capsys):
    assert train(fill_studio(tmp_path / "data", 2), tmp_path / "m.brushprint", "--force") == 0
    report = (tmp_path / "m.report.html").read_text()
    assert "caution    This model did not beat chance" in capsys.readouterr().out
    assert report.index("did not beat chance") < report.index('class="tile"')


def test_it_fits_a_phone_whatever_the_files_are_called(page):
    assert_fits_a_phone(page.context.browser, page.content())
