"""The paper's method beside its alternatives."""

import io
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import brushprint
from benchmarks.pictures import SHARED, jpeg, painting
from benchmarks.timing import Comparison, median_seconds, seconds
from brushprint.arrays import Pixels, Vector
from brushprint.features.tight_frame import statistics
from brushprint.features.tight_frame.filters import GAINS, WEIGHTS
from brushprint.models.authentication.paper import PaperExtraction
from model_training.kinds import OWN_WORKS, kinds_of
from model_training.options import TrainingOptions
from model_training.paper.measuring import measure
from model_training.paper.training import train_paper
from model_training.paper.validation import bootstrap, cross_validate
from model_training.works import read_works
from scripts.live_service import running_service
from tests.brushprint.features.plain_tight_frame import scipy_twin
from tests.model_training import plain_paper

PUBLISHED_FIVE = ("mean_3", "tail_16", "tail_0", "tail_1", "tail_8")


def opencv_statistics(plane: Pixels) -> Vector:
    """The 54 features by OpenCV, in 16-bit integers and into buffers that are used again."""
    features = np.empty((3, len(WEIGHTS)))
    coefficients, inside = np.empty(plane.shape, np.int16), np.empty(plane.shape, np.uint8)
    for index, (weights, gain) in enumerate(zip(WEIGHTS, GAINS, strict=True)):
        kernel = weights[::-1, ::-1].astype(np.float32)
        cv2.filter2D(plane, cv2.CV_16S, kernel, coefficients, borderType=cv2.BORDER_CONSTANT)
        mean = cv2.sumElems(coefficients)[0] / plane.size
        squares = cv2.norm(coefficients, cv2.NORM_L2SQR)
        spread = np.sqrt((squares - plane.size * mean**2) / (plane.size - 1))
        cv2.inRange(coefficients, np.ceil(mean - spread), np.floor(mean + spread), inside)
        features[:, index] = gain * mean, gain * spread, 1 - cv2.countNonZero(inside) / plane.size
    return features.ravel()


@cache
def scipy_seconds() -> float:
    return seconds(partial(scipy_twin, painting(12, "L")))


def kernel() -> Iterator[Comparison]:
    plane, work = painting(12, "L"), "54 features, 12 megapixels, one thread"
    cv2.setNumThreads(1)
    np.testing.assert_allclose(opencv_statistics(plane), statistics(plane), 1e-6, 1e-9)
    ours, opencv = median_seconds(partial(statistics, plane), partial(opencv_statistics, plane))
    yield Comparison(work, ours, "SciPy", scipy_seconds(), at_least=300)
    yield Comparison(work, ours, "OpenCV", opencv, at_least=6)


def linearity() -> Iterator[Comparison]:
    sizes = (1, 3, 10, 30, 100)
    times = median_seconds(*(partial(statistics, painting(size, "L")) for size in sizes), repeats=5)
    for size, time in zip(sizes[1:], times[1:], strict=True):
        work, floor = f"54 features, {size} megapixels", f"{size} times 1 megapixel"
        yield Comparison(work, time, floor, size * times[0], within=1.2)


def http() -> Iterator[Comparison]:
    body = jpeg(painting(12))
    with running_service("--workers", 1, BRUSHPRINT_BUILT_IN_MODELS="van-gogh-paper") as service:
        [ours] = median_seconds(
            lambda: service.client.post("/v1/features", content=body).raise_for_status()
        )
    work = "54 features of a 12-megapixel JPEG over HTTP"
    yield Comparison(work, ours, "SciPy, already decoded", scipy_seconds(), at_least=45)


def verdict() -> Iterator[Comparison]:
    body = jpeg(painting(12))
    with tempfile.TemporaryDirectory() as folder:
        table, out = SHARED / "reference" / "raphael-features.csv", Path(folder, "native")
        options = TrainingOptions("raphael", out, bootstrap=0, force=True, features=PUBLISHED_FIVE)
        train_paper(read_works([table]), options)
        models = {"van-gogh-paper": "van-gogh-paper", "published five, native resolution": out}
        for name, model in models.items():
            score = partial(brushprint.load(model).score, body)
            ours, decoding = median_seconds(score, lambda: Image.open(io.BytesIO(body)).load())
            work = f"verdict on a 12-megapixel JPEG, {name}"
            yield Comparison(work, ours, "Pillow's decoding alone", decoding, within=1.3)


def validation() -> Iterator[Comparison]:
    works = read_works([SHARED / "paintings" / "manifest.csv"])
    is_own = kinds_of(works, "van-gogh") == OWN_WORKS
    chosen = np.r_[np.flatnonzero(is_own)[:64], np.flatnonzero(~is_own)[::60][:15]]
    rows, own = measure([works[row] for row in chosen], PaperExtraction(448)).rows, is_own[chosen]
    nested = partial(cross_validate, rows, own, np.arange(79), selecting=True)
    np.testing.assert_equal(nested()[0].correct, plain_paper.leave_one_out(rows, own))

    def in_full() -> None:
        nested()
        bootstrap(rows, own, np.arange(79), selecting=True, samples=200, seed=0)

    ours, plain = median_seconds(in_full, partial(plain_paper.leave_one_out, rows, own), repeats=1)
    work = "nested leave-one-out and 200 bootstraps, 79×54"
    yield Comparison(work, ours, "NumPy and rankdata: 201 times one pass", 201 * plain, at_least=20)
