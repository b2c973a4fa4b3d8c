import numpy as np
import pytest
from PIL import Image

from brushprint.images import find_painted_area, open_picture
from tests.encoded import saved
from tests.scenes import FRAMES, overlap, photographed


@pytest.fixture(scope="module")
def works(shared):
    return sorted((shared / "paintings").glob("*/*.jpg"))


def found_in(source):
    return find_painted_area(open_picture(source), 448)


@pytest.mark.parametrize(("seed", "frame"), list(enumerate(FRAMES)))
def test_finds_a_work_beside_a_colour_bar_at_any_size_and_quality(works, seed, frame):
    scene, truth = photographed(Image.open(works[200 * seed + 100]).convert("RGB"), frame, seed)
    assert overlap(found_in(scene), truth) > 0.93
    for scale in (0.75, 2):
        resized = scene.resize((round(scene.width * scale), round(scene.height * scale)))
        assert overlap(found_in(saved(resized, "JPEG", quality=60)), truth, scale) > 0.93


@pytest.mark.parametrize("frame", ["gilt", "ornamented", "mat"])
def test_finds_a_work_whose_frame_fills_the_picture(works, frame):
    scene, truth = photographed(Image.open(works[900]).convert("RGB"), frame, 1, backdrop=False)
    assert overlap(found_in(scene), truth) > 0.93


def test_finds_the_canvas_in_a_real_carved_frame(shared):
    picture = open_picture(shared / "paintings/various/5f071eeb.jpg")
    found, whole = find_painted_area(picture, 448), picture.whole
    assert found.x / whole.width == pytest.approx(0.14, abs=0.02)
    assert found.y / whole.height == pytest.approx(0.19, abs=0.02)


def test_leaves_unframed_works_whole(works):
    for picture in map(open_picture, works[5::12]):
        assert find_painted_area(picture, 448) == picture.whole


def test_a_horizon_is_no_edge_of_the_canvas():
    scene = np.full((500, 700, 3), 128, np.uint8)
    scene[50:450, 50:650] = (150, 190, 230)
    scene[120:450, 50:650] = (60, 110, 40)
    assert found_in(scene).y == pytest.approx(50, abs=6)


@pytest.mark.parametrize("shape", [(1, 1), (9, 400), (500, 500)])
def test_blank_and_noisy_pictures_stay_whole(shape):
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    for picture in map(open_picture, (noise, np.zeros_like(noise))):
        assert find_painted_area(picture, 448) == picture.whole
