import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import correlate2d

from brushprint.features.texture import cell_responses, texture
from brushprint.features.tight_frame import FILTERS


def plain_cell_responses(plane):
    x, y, *_ = bands = [correlate2d(plane, each, "valid") for each in FILTERS[1:]]
    maps = np.array([*np.abs(bands), x * x + y * y, x * x - y * y, 2 * x * y])
    rows, columns = x.shape[0] // 4, x.shape[1] // 4
    return maps[:, : rows * 4, : columns * 4].reshape(-1, rows, 4, columns, 4).mean(axis=(2, 4))


@given(st.integers(6, 45), st.integers(6, 45), st.integers(0, 99))
def test_the_kernel_agrees_with_scipy(height, width, seed):
    plane = np.random.default_rng(seed).integers(0, 256, (height, width)).astype(np.float32)
    cells = cell_responses(plane, FILTERS[1:].astype(np.float32))
    assert cells == pytest.approx(plain_cell_responses(plane), rel=1e-4, abs=1e-3)


@pytest.mark.parametrize("level", [0, 255])
def test_a_flat_picture_has_a_finite_texture(level):
    assert np.isfinite(texture(np.full((448, 451, 3), level, np.uint8))).all()
