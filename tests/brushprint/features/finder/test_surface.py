import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from brushprint.errors import PictureError
from brushprint.features.details import is_detail
from brushprint.features.encoder.vision import ImageEncoder
from brushprint.features.extraction import FORMAT_1
from brushprint.features.view import view_of
from brushprint.images import Region
from brushprint.images.corners import Corners
from brushprint.images.rectifying import UNIT_SQUARE, area
from model_training.finder.material import photographs
from model_training.fusion.van_gogh import LARGE
from tests.encoded import saved
from tests.pictures import painting
from tests.scenes import on_wall, overlap, photographed, with_glare

SCENE, CORNERS = on_wall(painting(0), "gilt", 0)


def side_by_side():
    pair = Image.new("RGB", (2 * SCENE.width, SCENE.height))
    pair.paste(SCENE)
    pair.paste(on_wall(painting(1), "dark", 1)[0].resize(SCENE.size), (SCENE.width, 0))
    return pair


@pytest.mark.parametrize(("seed", "frame"), list(enumerate(["ornamented", "mat", "none"])))
def test_finds_a_work_beside_a_colour_bar(seed, frame):
    scene, truth = photographed(painting(seed), frame, seed)
    view = view_of(saved(scene, "JPEG", quality=60))
    view.require_judgeable(224)
    assert overlap(view.corners, truth) > 0.93


def test_a_work_seen_from_one_side_is_cut_just_inside_its_frame():
    view = view_of(SCENE)
    view.require_judgeable(224)
    assert overlap(view.corners, CORNERS) > 0.95
    assert overlap(view.corners, CORNERS) == pytest.approx(
        area(view.corners.array) / area(CORNERS), abs=0.003
    )


@pytest.mark.parametrize("number", [11, 23, 35])
def test_finds_the_work_in_a_real_photograph(shared, number):
    photograph = photographs(shared)[number - 1]
    view = view_of(photograph.path)
    view.require_judgeable(224)
    assert overlap(view.corners, photograph.corners) > 0.9


@pytest.mark.parametrize("extraction", [FORMAT_1, LARGE], ids=["base", "large"])
def test_a_bare_work_stays_whole_and_is_encoded_once(shared, monkeypatch, extraction):
    view_of(painting(2)).finding(extraction)
    calls, encode = [], ImageEncoder.encode
    monkeypatch.setattr(ImageEncoder, "encode", lambda *args: calls.append(1) or encode(*args))
    view = view_of(shared / "originals/monet-2421c1c0.jpg")
    view.require_judgeable(224, extraction)
    view.encoding_for(extraction)
    assert (view.region, len(calls)) == (view.picture.whole, 1)


@pytest.mark.parametrize(
    "dress",
    [
        lambda work: photographed(work, "dark", 0, backdrop=False)[0],
        lambda work: ImageOps.expand(work, (60, 0), "black"),
        lambda work: with_glare(work, UNIT_SQUARE * work.size),
        lambda work: work.filter(ImageFilter.GaussianBlur(5)),
    ],
    ids=["framed", "padded", "glare", "blurred"],
)
def test_a_model_on_the_large_encoder_gets_the_same_cuts_and_refusals(shared, dress):
    picture = dress(Image.open(shared / "paintings/monet/2421c1c0.jpg"))
    finding = view_of(picture).finding()
    assert finding.refusal or finding.corners.region.width < picture.width
    assert view_of(picture).finding(LARGE) == finding


def test_a_reproduction_between_black_bars_is_not_cut_off():
    view = view_of(ImageOps.expand(painting(4), (150, 0), "black"))
    view.require_judgeable(224)
    assert overlap(view.corners, Region(150, 0, 560, 448)) > 0.99


def test_nested_squares_are_no_frame():
    squares = np.full((500, 500, 3), (225, 170, 40), np.uint8)
    squares[75:475, 50:450] = (215, 110, 35)
    squares[150:450, 100:400] = (160, 50, 40)
    view = view_of(squares)
    assert view.region == view.picture.whole


def test_an_ordinary_photograph_is_judged_whole(shared):
    view = view_of(shared / "photos/0263b849.jpg")
    view.require_judgeable(224)
    assert view.region == view.picture.whole
    assert not is_detail(view_of(view, Region(0, 0, 50, 50)))


@pytest.mark.parametrize("shape", [(1, 1), (9, 400)])
def test_tiny_and_narrow_pictures_stay_whole(shape):
    view = view_of(np.random.default_rng(0).integers(0, 256, shape, np.uint8))
    assert view.region == view.picture.whole


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (side_by_side, "several works.*Photograph one alone"),
        (lambda: SCENE.crop((0, 0, 520, SCENE.height)), "cut off.*Photograph all of it"),
        (lambda: SCENE.reduce(3), "too small.*from closer"),
        (lambda: with_glare(SCENE, CORNERS), "Glare.*without flash"),
        (lambda: SCENE.filter(ImageFilter.GaussianBlur(5)), "blurred.*in focus"),
        (lambda: SCENE.filter(ImageFilter.BoxBlur((9, 0))), "blurred.*held still"),
    ],
)
def test_a_verdict_is_refused_by_name_unless_corners_are_given(make, words):
    view = view_of(make())
    with pytest.raises(PictureError, match=words):
        view.require_judgeable(224)
    assert min(view.pixels_for(FORMAT_1).shape[:2]) == 448  # For styles and search.
    view_of(view, Corners.of(view.picture.whole)).require_judgeable(224)


def test_a_region_among_several_works_is_a_whole_work():
    assert not is_detail(view_of(side_by_side(), Region(300, 300, 100, 100)))
