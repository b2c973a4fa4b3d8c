import io
from dataclasses import astuple
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageDraw, ImageFilter

from brushprint.errors import ModelError
from brushprint.features.local_detail.codes import REVISION, pack, unpack
from brushprint.features.local_detail.keypoints import Keypoints, _nearest
from brushprint.features.local_detail.layout import block_sums, correlations
from brushprint.features.local_detail.matching import MIN_LIKENESS, Query, describe, relation
from tests.copyist import copy_by_hand
from tests.encoded import saved
from tests.pictures import painting
from tests.scenes import photographed

WORK = painting(1)
STORED = describe(np.asarray(WORK))


def match(picture, stored=STORED):
    return relation(Query(np.asarray(picture.convert("RGB"))), stored, likeness=0.9)


def named(picture, stored=STORED):
    found = match(picture, stored)
    return found and found.relation


@pytest.mark.parametrize(
    "picture",
    [
        pytest.param(Image.open(io.BytesIO(saved(WORK, "JPEG", quality=30))), id="compressed"),
        pytest.param(WORK.resize((224, 224)), id="squashed"),
        pytest.param(WORK.getchannel("B").point(lambda tone: 60 + tone**2 // 400), id="faded"),
        pytest.param(WORK.crop((200, 60, 480, 284)), id="detail"),
        pytest.param(WORK.crop((100, 0, 350, 448)), id="upright strip"),
        pytest.param(WORK.crop((0, 100, 560, 340)), id="level strip"),
        pytest.param(WORK.rotate(5, Image.Resampling.BICUBIC), id="askew"),
        pytest.param(WORK.filter(ImageFilter.GaussianBlur(3)), id="blurred"),
        pytest.param(photographed(WORK, "gilt", 0, backdrop=False)[0], id="framed"),
    ],
)
def test_another_view_shows_the_same_object(picture):
    assert named(picture) == "same_object"


def test_a_copy_by_hand_shares_only_the_composition():
    copy = match(copy_by_hand(WORK))
    assert copy.relation == "same_composition"
    assert copy.strength < 1 < match(WORK).strength


@pytest.mark.parametrize("seed", range(2, 6))
def test_another_work_is_no_match(seed):
    assert named(painting(seed)) is None


def captioned(work):
    marked = work.copy()
    draw = ImageDraw.Draw(marked)
    draw.rectangle((0, 370, 560, 448), "white")
    draw.text((10, 375), "Oil on canvas, 73 x 92 cm\nMuseum of Fine Arts", "black", font_size=28)
    draw.text((90, 180), "SAMPLE", "white", font_size=90)
    return marked


def framed(work):
    wall = painting(9, (760, 640))
    wall.paste(work.resize((460, 380)), (150, 130))
    return wall


def on_white(work):
    sheet = Image.new("RGB", work.size, "white")
    sheet.paste(work.resize((110, 90)), (40, 40))
    return captioned(sheet)


@pytest.mark.parametrize("dress", [captioned, framed, on_white])
def test_what_surrounds_two_works_does_not_make_them_one(dress):
    stored = describe(np.asarray(dress(WORK)))
    assert named(dress(painting(2)), stored) is None
    assert named(dress(WORK), stored) == "same_object"


@pytest.mark.parametrize("shape", [(448, 448, 3), (448, 4000, 3), (1, 1, 3), (300, 200)])
def test_a_blank_picture_matches_nothing(shape):
    blank = np.full(shape, 200, np.uint8)
    assert relation(Query(blank), STORED, 1) is None
    assert relation(Query(blank), describe(blank), 1) is None
    assert named(WORK, describe(blank)) is None


def test_works_with_unlike_embeddings_are_not_compared():
    assert relation(Query(np.asarray(WORK)), STORED, MIN_LIKENESS - 0.01) is None


def test_a_copy_finds_its_original_though_other_embeddings_are_nearer():
    arrays = pack([describe(np.asarray(painting(2)))] * 20 + [STORED])
    query, likenesses = Query(np.asarray(copy_by_hand(WORK))), np.linspace(0.9, 0.85, 21)
    assert query.candidates(arrays, likenesses) == [0, 1, 2, 3, 20]
    assert query.candidates(arrays, likenesses - 0.5) == []


def test_a_detail_finds_its_whole_though_other_embeddings_are_nearer():
    arrays = pack([describe(np.asarray(painting(2)))] * 20 + [STORED])
    detail, likenesses = WORK.crop((0, 0, 280, 224)), np.linspace(0.95, 0.75, 21)
    assert 20 in Query(np.asarray(detail)).candidates(arrays, likenesses)
    assert 20 not in Query(np.asarray(painting(3))).candidates(arrays, likenesses)


def test_codes_are_small_and_survive_a_file():
    arrays = pack([describe(np.asarray(painting(2))), STORED])
    assert sum(array.nbytes for array in arrays.values()) < 2 * 5000
    loaded = unpack(safetensors.numpy.load(safetensors.numpy.save(arrays)), 1)
    np.testing.assert_equal(astuple(loaded), astuple(describe(np.asarray(WORK))))


def test_no_works_pack_into_empty_arrays():
    assert {len(array) for array in pack([]).values()} == {0}


def test_codes_are_still_made_as_revision_1_made_them():
    folder = Path(__file__).parent
    then = unpack(safetensors.numpy.load_file(folder / "local_detail_1.safetensors"), 0)
    pixels = np.asarray(Image.open(folder.parents[1] / "format_1/pictures/strokes-large.jpg"))
    now = describe(pixels)
    # Rounding differs between processors, and may flip a few bits or reorder keypoints.
    assert np.mean(now.grain == then.grain) > 0.95
    assert np.mean(now.layout == then.layout) > 0.95
    assert Query(pixels).agreement(then).keypoints > 185


def test_codes_of_a_later_revision_are_refused():
    arrays = pack([STORED])
    arrays["local_detail.revision"][0] = REVISION + 1
    with pytest.raises(ModelError, match="Upgrade Brushprint"):
        unpack(arrays, 0)


def test_the_raphael_and_its_nine_copies_are_ten_objects(shared):
    works = [Image.open(path) for path in sorted(shared.glob("more/raphael/*.jpg"))]
    queries, codes = ([make(np.asarray(work)) for work in works] for make in (Query, describe))
    matches = [relation(queries[a], codes[b], 0.9) for a, b in permutations(range(10), 2)]
    relations = [found and found.relation for found in matches]
    assert "same_object" not in relations
    assert relations.count("same_composition") >= 85


@pytest.mark.parametrize("seed", range(5))
def test_the_nearest_spots_are_those_of_a_plain_count_of_bits(seed):
    random = np.random.default_rng(seed)
    stored, query = (random.integers(256, size=(count, 16), dtype=np.uint8) for count in (30, 301))
    query[[7, 200]], query[9] = stored[0], ~stored[1]
    differing = np.unpackbits(stored[:, None] ^ query, axis=2).sum(axis=2)
    found = _nearest(*(Keypoints(np.ones((len(it), 2)), it) for it in (stored, query)))
    assert np.array_equal(found, [differing.argmin(axis=1), differing.min(axis=1)])


@pytest.mark.parametrize("seed", range(5))
def test_the_layouts_kernels_agree_with_plain_sums_over_windows(seed):
    random = np.random.default_rng(seed)
    field, core, laid, blocks = (
        random.standard_normal(shape, np.float32)
        for shape in ((22 + seed, 31, 4), (18, 18, 4), (63, 63, 4), (4, 7, 4, 7, 4))
    )
    plain = (sliding_window_view(field, core.shape)[:, :, 0] * core).sum(axis=(2, 3, 4))
    assert correlations(field, core) == pytest.approx(plain, abs=1e-3)
    shifted = sliding_window_view(laid, (55, 55, 4))[:, :, 0, ::2, ::2].reshape(9, 9, *blocks.shape)
    plain = np.einsum("staybxc,aybxc->abst", shifted, blocks)
    assert block_sums(laid, blocks) == pytest.approx(plain, abs=1e-3)
