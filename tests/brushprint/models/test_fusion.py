"""The built-in default model. It was trained on ../shared, so error rates come from its card."""

from functools import cache

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import brushprint
from brushprint.errors import PictureError
from model_training.fusion.build_background import is_set_aside
from model_training.fusion.copies import cropped, recompressed, rescaled
from model_training.fusion.non_pictures import non_picture
from model_training.works import read_works
from tests.copyist import copy_by_hand
from tests.exact_encoder import exact_encoder
from tests.pictures import painting
from tests.scenes import photographed

FP32_TOLERANCE = 0.25
OLDER_GENERATORS = [
    *("ffrknktl", "vedant2100", "deniztemur00", "titu1994", "arwehei"),
    *("jcjohnson", "cysmith", "pjbutcher", "andersbll"),
]
"""The sources of the imitations in `paintings/`."""


@pytest.fixture(scope="module")
def model():
    return brushprint.load("van-gogh")


@pytest.fixture(scope="module")
def originals(shared):
    return sorted((shared / "originals").iterdir())


@pytest.fixture(scope="module")
def van_gogh(shared):
    return rescaled(Image.open(shared / "originals/van-gogh-ff85e486.jpg"), 0.4)


@pytest.fixture(scope="module")
def monet(shared):
    return rescaled(Image.open(shared / "originals/monet-2421c1c0.jpg"), 0.4)


def test_original_files_are_judged_right_and_the_answer_explains_itself(model, originals):
    for path in originals:
        score = model.score(path)
        assert (score.verdict == "consistent") == path.name.startswith("van-gogh")
        deviations = [each.value / each.scale - each.center for each in score.contributions]
        assert np.linalg.norm(deviations) == pytest.approx(score.distance)
        assert sum(each.share for each in score.contributions) == pytest.approx(1)
        assert (score.standing.own_works_farther > 0.035) == (score.verdict == "consistent")
    assert len(score.contributions) == 5
    assert any(each.description.startswith("brush texture") for each in score.contributions)


def test_an_original_file_scores_like_its_web_copy(model, originals, shared):
    for path in originals:
        copy = shared.joinpath("paintings", *path.name.rsplit("-", 1))
        values = [[it.value for it in model.score(each).contributions] for each in (path, copy)]
        assert values[0] == pytest.approx(values[1], abs=0.06)


def test_the_card_meets_the_stated_error_rates(model):
    validation = model.card.validation
    rates = {kind: each["rate"] for kind, each in validation["rates"].items()}
    assert rates["own_works"] >= 0.96
    assert validation["painters_known"]["as_given"]["rate"] <= 0.015
    assert rates["other_art"] <= 0.02 and rates["photographs"] == rates["non_pictures"] == 0
    sources = validation["imitations_by_source"]
    older = [sources[name] for name in OLDER_GENERATORS]
    assert sum(it["accepted"] for it in older) <= 0.1 * sum(it["total"] for it in older)
    # The harder tests: each painter, and the newer generators too, left out whole.
    assert rates["other_painters"] <= 0.03 and rates["machine_made_imitations"] <= 0.25
    assert model.card.detail_rates["own_works"].rate >= 0.85
    assert validation["degraded_copies"]["thumbnail_copy"]["own_works"]["rate"] >= 0.9


@pytest.mark.parametrize(
    "degrade",
    [
        lambda image: recompressed(rescaled(cropped(image, (0.01,) * 4), 0.75), 75),
        lambda image: recompressed(image, 30),
        lambda image: image.resize((700, 700)),
        lambda image: image.resize((224, 224)).resize((448, 448)),
        lambda image: image.filter(ImageFilter.GaussianBlur(1.5)),
        lambda image: image.filter(ImageFilter.UnsharpMask(2, 120)),
    ],
    ids=["smaller", "compressed", "square", "thumbnail", "soft", "sharp"],
)
def test_size_shape_sharpness_and_compression_do_not_carry_the_label(
    model, van_gogh, monet, degrade
):
    assert model.score(degrade(van_gogh)).verdict == "consistent"
    assert model.score(degrade(monet)).verdict == "inconsistent"


@pytest.mark.parametrize(
    "degrade",
    [lambda image: image, lambda image: recompressed(rescaled(image, 0.7), 60)],
    ids=["as_made", "smaller_and_compressed"],
)
def test_the_subject_does_not_carry_the_label(model, shared, degrade):
    """The copyist's strokes are not among those that training paints for itself."""
    for path in sorted((shared / "more/van-gogh").iterdir())[:3]:
        work = Image.open(path).convert("RGB")
        verdicts = [model.score(degrade(it)).verdict for it in (work, copy_by_hand(work))]
        assert verdicts == ["consistent", "inconsistent"]


def test_the_source_does_not_carry_the_label(model):
    sources = model.card.validation["smaller_sources"]
    assert sources["main_source_left_out"]["rate"] >= 0.93
    assert sources["other_painters_with_main_source_left_out"]["rate"] <= 0.06


def test_most_unseen_works_of_his_nearest_followers_are_rejected(model, shared):
    painters = ("armand-guillaumin", "maurice-de-vlaminck", "louis-valtat", "antonio-ligabue")
    painters += ("paul-signac", "henri-edmond-cross", "andre-derain", "david-burliuk")
    works = read_works([shared / "painters/manifest.csv"])
    unseen = [it.path for it in works if it.artist in painters and is_set_aside(it)][:16]
    assert len(unseen) == 16
    scores = [model.score(path) for path in unseen]
    assert not {score.image.sha256 for score in scores} & model.known_works.digests
    assert sum(score.verdict == "consistent" for score in scores) <= 2


def test_what_is_no_painting_is_never_consistent(model):
    scribble = Image.new("RGB", (600, 500), "linen")
    points = np.random.default_rng(0).uniform(0, 500, 120).tolist()
    ImageDraw.Draw(scribble).line(points, "saddlebrown", 2)
    flat = [Image.new("RGB", (500, 500), colour) for colour in ("white", "black", "wheat")]
    screenshot = brushprint.__path__[0] + "/../docs/screenshot.png"
    for picture in (*flat, scribble, screenshot, *map(non_picture, range(5000, 5012))):
        try:
            score = model.score(picture)
        except PictureError as refusal:
            assert "blank" in str(refusal)
        else:
            assert (score.verdict, score.borderline) == ("inconsistent", False)


def test_a_small_picture_or_region_is_refused_with_the_size_needed(model):
    with pytest.raises(PictureError, match=r"picture is 300×200.*224 px"):
        model.score(painting(0, (300, 200)))
    with pytest.raises(PictureError, match="region is 100×400"):
        model.heatmap(painting(0), brushprint.Region(0, 0, 100, 400))


@pytest.mark.parametrize("frame", ["gilt", "dark"])
def test_a_frame_and_colour_bar_are_not_scored(model, van_gogh, frame):
    scene, work = photographed(van_gogh, frame, seed=1)
    score = model.score(scene)
    assert score.verdict == "consistent"
    assert work.contains(score.region)
    assert score.region.width > 0.9 * work.width
    assert model.score(scene, work).region == work


def test_the_heat_map_finds_a_piece_of_monet(model, van_gogh, monet):
    width, height = van_gogh.size
    pasted, box = van_gogh.convert("RGB"), (width // 2, height // 2, width, height)
    pasted.paste(monet.resize(pasted.size).crop(box), box)
    grid = np.array(model.heatmap(pasted).grid)
    assert grid[7:, 7:].mean() < -0.2 < 0 < grid[:6].mean()


@pytest.mark.slow
def test_int8_distances_stay_near_fp32(model, originals, monkeypatch):
    fast = [model.score(path).distance for path in originals]
    exact = cache(exact_encoder)
    monkeypatch.setattr("brushprint.features.encoder.vision.image_encoder", exact)
    slow = [model.score(path).distance for path in originals]
    assert fast != slow
    assert fast == pytest.approx(slow, abs=FP32_TOLERANCE)
