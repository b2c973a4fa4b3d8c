import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.signal import convolve2d

from brushprint.features.tight_frame import (
    FEATURE_NAMES,
    FILTERS,
    statistics,
    two_level_statistics,
)
from tests.brushprint.features.plain_tight_frame import scipy_twin, two_level_twin


def assert_same(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-10, atol=1e-10)


def noise(shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


shapes = st.tuples(st.integers(4, 75), st.integers(4, 150))
planes = st.one_of(
    st.builds(noise, shapes, st.integers(0, 99)),
    st.builds(lambda shape: noise(shape) // 128 * 255, shapes),
    st.builds(np.full, shapes, st.sampled_from([0, 1, 255]), st.just(np.uint8)),
    arrays(np.uint8, shapes),
)


@given(planes)
def test_the_kernel_agrees_with_scipy(plane):
    assert_same(statistics(plane), scipy_twin(plane))


@given(planes)
def test_the_interior_is_scipys_valid_convolution(plane):
    assert_same(statistics(plane, interior=True), scipy_twin(plane, "valid"))


@given(planes)
def test_two_levels_agree_with_scipy(plane):
    assert_same(two_level_statistics(plane), two_level_twin(plane))


@given(st.lists(st.sampled_from(FEATURE_NAMES), min_size=1, max_size=5))
def test_a_few_features_equal_their_places_among_all(names):
    plane = noise((41, 67))
    everything = dict(zip(FEATURE_NAMES, statistics(plane), strict=True))
    assert statistics(plane, names).tolist() == [everything[name] for name in names]


@given(planes)
def test_the_frame_is_tight(plane):
    restored = sum(
        convolve2d(convolve2d(plane, kernel), kernel[::-1, ::-1], "valid") for kernel in FILTERS
    )
    assert_same(restored, plane)


@pytest.mark.parametrize("shape", [(5, 70_001), (20_001, 5)])
def test_long_bright_planes_overflow_nothing(shape):
    plane = np.where(noise(shape) < 8, 0, 255).astype(np.uint8)
    assert_same(statistics(plane), scipy_twin(plane))
    assert_same(two_level_statistics(plane), two_level_twin(plane))


def test_any_memory_layout_gives_the_same_features():
    colour = noise((60, 90, 3))
    colour.flags.writeable = False
    for plane in (colour[..., 1], colour[::-1, 5:-5:2, 0], np.asfortranarray(colour[..., 2])):
        assert statistics(plane).tolist() == statistics(plane.copy()).tolist()


@pytest.mark.parametrize("plane", [noise((3, 9)), noise((9, 9, 3)), np.ones((9, 9))])
def test_anything_but_an_8_bit_plane_is_refused(plane):
    with pytest.raises(ValueError, match="8-bit plane"):
        statistics(plane)
