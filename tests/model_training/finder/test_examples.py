import numpy as np
import pytest
import safetensors.numpy

from brushprint.features.finder.network import CELLS, WEIGHTS_FILES, trained_weights
from model_training.finder import building
from model_training.finder.examples import examples
from model_training.finder.material import half_of

GENERATED = slice(2000, 2006)


def test_nothing_that_is_tested_on_is_trained_on(shared):
    stock = examples(shared)[GENERATED.start].args[0]
    tested = half_of(shared, "paintings", "more", "styles", "photos", for_testing=True)
    assert not set(tested) & {*stock.works, *stock.rooms}
    assert [each.is_set_aside for each in stock.photographs] == [False] * 26


def test_examples_are_the_same_every_time(shared):
    for make in examples(shared)[GENERATED]:
        first, again = make(), make()
        assert np.array_equal(first.pixels, again.pixels)
        assert first.paint.shape == first.glare.shape == (CELLS, CELLS)


@pytest.mark.slow
@pytest.mark.parametrize("encoder", WEIGHTS_FILES)
def test_a_rebuilt_network_has_the_shape_of_the_shipped_one(shared, tmp_path, monkeypatch, encoder):
    monkeypatch.setattr(building, "_SAMPLED_PATCHES", 1000)
    building.build_network(examples(shared)[GENERATED], encoder, tmp_path / "network")
    rebuilt = safetensors.numpy.load_file(tmp_path / "network")
    for name, shipped in trained_weights(encoder).items():
        assert rebuilt[name].shape == shipped.shape
        assert np.isfinite(rebuilt[name]).all()
