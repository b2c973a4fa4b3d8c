import io
from itertools import combinations

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from brushprint.arrays import unit_rows
from brushprint.features.extraction import FORMAT_1
from brushprint.images import resize, thumbnail_jpeg
from brushprint.search import entries, neighbours
from brushprint.search.collection import Collection
from brushprint.search.duplicates import alignment, is_reproduction
from brushprint.search.header import Header
from brushprint.search.index_file import writing
from tests.copyist import copy_by_hand
from tests.encoded import saved
from tests.pictures import painting, painting_jpeg


def scattered(count, width=768, seed=0):
    return unit_rows(np.random.default_rng(seed).standard_normal((count, width), np.float32))


def around(embedding, count, spread, seed=1):
    return unit_rows(embedding + spread * scattered(count, len(embedding), seed))


def pairs_in(path):
    return [(first.id, second.id) for first, second in Collection(path).duplicates()]


@pytest.mark.parametrize("count", [0, 1])
def test_a_tiny_index_has_no_duplicates(synthetic, count):
    assert pairs_in(synthetic(scattered(count))) == []


@pytest.mark.parametrize("copies,others,spread", [(30, 0, 0), (30, 400, 0.03), (280, 20, 0)])
def test_every_pair_among_many_copies_is_found_once(synthetic, copies, others, spread):
    works = scattered(others + 1)
    path = synthetic([*around(works[0], copies, spread), *works[1:]])
    assert pairs_in(path) == [(a, b) for a in range(1, copies) for b in range(a + 1, copies + 1)]


def test_two_photographs_are_joined_though_each_has_many_copies(synthetic):
    work, look_alike = painting(0, (256, 205)), painting_jpeg(1, (256, 205))
    faded = ImageEnhance.Color(ImageOps.crop(work, 12)).enhance(0.6)
    thumbnails = [saved(work, "JPEG")] * 15 + [saved(faded, "JPEG")] * 15 + [look_alike]
    embeddings = around(scattered(1)[0], 3, 0.3).repeat([15, 15, 1], axis=0)
    pairs = pairs_in(synthetic(embeddings, thumbnails))
    assert len(set(pairs)) == 435 and max(map(max, pairs)) == 30


def thumbnail_of(picture):
    return np.asarray(Image.open(io.BytesIO(thumbnail_jpeg(np.asarray(picture), 256))))


def plain_detail(pixels, side):
    small = resize(pixels, side, side)
    coarse = resize(resize(small, side // 3, side // 3), side, side)
    return np.tanh((small.astype(np.float32) - coarse) / 4)


def plain_correlation(part, whole):
    centre = unit_rows(plain_detail(part, 48)[6:42, 6:42].ravel())
    zooms = (plain_detail(whole, side) for side in (48, 51, 54, 57, 60, 64))
    windows = (sliding_window_view(zoomed, (36, 36)).reshape(-1, 36 * 36) for zoomed in zooms)
    return max((unit_rows(each) @ centre).max() for each in windows)


def test_the_alignment_is_the_best_correlation_of_any_window():
    work = painting(0, (256, 205)).convert("L")
    blank, half_blank = Image.new("L", work.size, 200), work.crop((-700, -700, 256, 205))
    others = (ImageOps.crop(work, 15), painting(1, (256, 205)).convert("L"), blank, half_blank)
    for pair in combinations(map(np.asarray, (work, *others)), 2):
        plain = max(plain_correlation(*pair), plain_correlation(*pair[::-1]), 0)
        assert alignment(*pair) == pytest.approx(plain, abs=1e-3)


def test_a_copy_by_hand_is_another_work_however_well_it_aligns(synthetic):
    pictures = [painting(0), copy_by_hand(painting(0))]
    assert alignment(*map(thumbnail_of, pictures)) > 0.6
    thumbnails = [thumbnail_jpeg(np.asarray(picture), 256) for picture in pictures]
    assert pairs_in(synthetic(around(scattered(1)[0], 2, 0.2), thumbnails)) == []


def test_no_old_copy_of_the_raphael_reproduces_it_or_another(shared):
    works = [thumbnail_of(Image.open(path)) for path in shared.glob("more/raphael/*.jpg")]
    assert len(works) == 10
    assert not any(is_reproduction(*pair, cosine=0.95) for pair in combinations(works, 2))


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda work: work.resize((100, 80)), id="shrunk"),
        pytest.param(lambda work: ImageOps.crop(work, (40, 10, 20, 40)), id="cropped"),
        pytest.param(
            lambda work: ImageOps.colorize(work.convert("L"), "navy", "wheat"), id="toned"
        ),
    ],
)
@pytest.mark.parametrize("blur", [0, 14], ids=["brushed", "smooth"])
def test_a_changed_file_still_reproduces_its_work(change, blur):
    work = painting(0).filter(ImageFilter.GaussianBlur(blur))
    changed = Image.open(io.BytesIO(saved(change(work), "JPEG", quality=60)))
    assert is_reproduction(thumbnail_of(changed), thumbnail_of(work), cosine=0.9)


def test_all_copies_of_an_example_are_marked(index, paint):
    paint("scans/b.jpg", *(f"scans/a{number}.jpg" for number in range(25)))
    index("scans")
    page = Collection("index").search(like=Image.open("scans/a0.jpg"), limit=30)
    assert [hit.title for hit in page.results if not hit.duplicate] == ["b"]


def test_the_index_can_be_changed_while_duplicates_are_sought(synthetic, monkeypatch, tmp_path):
    path = synthetic(scattered(3).repeat(2, axis=0))
    monkeypatch.setattr("brushprint.search.index_file._WRITER_WAITS", 0)

    def remove(name):
        with writing(path, Header(FORMAT_1, "", ["a"], [], {})) as database:
            entries.remove(database, tmp_path / name)

    def removing_meanwhile(*arguments):
        remove("2")
        return neighbours.near_pairs(*arguments)

    monkeypatch.setattr("brushprint.search.same_works.near_pairs", removing_meanwhile)
    pairs = Collection(path).duplicates()
    assert [hit.id for hit in next(pairs)] == [1, 2]
    remove("5")
    assert list(pairs) == []


def test_neighbours_among_few_rows_are_exact():
    rows = scattered(200, 16)
    nearest = np.argsort(-rows @ rows.T)[:, 1:4]
    exact = {tuple(sorted((row, other))) for row in range(200) for other in nearest[row]}
    assert set(map(tuple, neighbours.near_pairs(rows, 3))) == exact


def test_only_the_wanted_rows_are_given_neighbours():
    rows, wanted = scattered(1000, 16), np.arange(1000) == 7
    nearest = np.argsort(-rows @ rows[7])[1:4]
    assert set(neighbours.near_pairs(rows, 3, wanted).ravel()) == {7, *nearest}


def test_ten_times_the_entries_take_about_ten_times_the_comparisons(synthetic, monkeypatch):
    """The larger index also has a work with so many copies that it needs a second round."""
    improved, comparisons = neighbours._improved, []

    def counting(rows, at, leaf, *best):
        comparisons[-1] += len(at) * len(leaf)
        return improved(rows, at, leaf, *best)

    monkeypatch.setattr(neighbours, "_improved", counting)
    for count, copies in ((500, 0), (5000, 12)):
        comparisons.append(0)
        rows = scattered(count)
        rows[1:200:2] = unit_rows(rows[:200:2] + 0.05 * scattered(100, seed=1))
        rows[300 : 300 + copies] = rows[299]
        found = set(pairs_in(synthetic(rows, name=f"{count}.index")))
        assert found >= {(id, id + 1) for id in range(1, 200, 2)}
        assert len(found) == 100 + copies * (copies + 1) // 2
    assert comparisons[1] <= 11 * comparisons[0]
