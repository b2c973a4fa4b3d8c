import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter

from model_training.fusion.repaintings import REPAINTERS


@pytest.fixture(scope="module")
def work():
    """Broad shapes under fine marks."""
    random = np.random.default_rng(0)
    shapes = gaussian_filter(random.normal(size=(224, 300, 3)), (20, 20, 0))
    marks = gaussian_filter(random.normal(size=(224, 300, 1)), (1, 2, 0))
    return (128 + 35 * shapes / shapes.std() + 12 * marks / marks.std()).clip(0, 255).astype("u1")


def layout_and_marks(pixels):
    layout = gaussian_filter(np.asarray(pixels, float), (8, 8, 0))
    return layout.ravel(), (pixels - layout).ravel()


@pytest.mark.parametrize("repaint", REPAINTERS)
def test_a_repainting_keeps_the_layout_and_changes_the_marks(work, repaint):
    layout, marks = layout_and_marks(work)
    new_layout, new_marks = layout_and_marks(repaint(work, np.random.default_rng(1)))
    assert np.corrcoef(layout, new_layout)[0, 1] > 0.8
    assert np.linalg.norm(new_marks - marks) > 0.4 * np.linalg.norm(marks)


@pytest.mark.parametrize("repaint", REPAINTERS)
def test_a_seed_gives_one_repainting_and_a_grey_work_stays_grey(work, repaint):
    grey = np.asarray(Image.fromarray(work).convert("L").convert("RGB"))
    first, second = (np.asarray(repaint(grey, np.random.default_rng(2))) for _ in range(2))
    assert np.array_equal(first, second)
    assert np.ptp(first, axis=2).max() <= 1


@pytest.mark.parametrize("repaint", REPAINTERS)
def test_a_flat_picture_can_be_repainted(repaint):
    flat = np.full((224, 224, 3), 200, np.uint8)
    assert np.mean(repaint(flat, np.random.default_rng(3))) == pytest.approx(200, abs=2)
