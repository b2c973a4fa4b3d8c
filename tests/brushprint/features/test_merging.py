import numpy as np
import pytest

from brushprint.features.encoder.merging import Tokens
from brushprint.features.encoder.runtime import compile_graph, openvino, ops

PATCHES, WIDTH, COUNTS = 36, 8, (10, 5)


def merged_in_openvino(values, keys):
    """Each patch's token and each token's weight. Every merge has keys of its own."""
    inputs = [ops.parameter([1, *each.shape], np.float32) for each in (values, *keys)]
    tokens = Tokens(inputs[0])
    for node, count in zip(inputs[1:], COUNTS, strict=True):
        tokens = tokens.merged(node, count)
    graph = openvino.Model([tokens.by_patch(), tokens.attention_bias()], inputs)
    by_patch, bias = compile_graph(graph, "f32")([each[None] for each in (values, *keys)]).values()
    return by_patch[0], np.exp(bias.ravel())


def plainly_merged(groups, keys, is_first, count):
    """Lists of patches: the second half with what joined them, then the rest of the first."""
    units = keys / np.linalg.norm(keys, axis=1, keepdims=True)
    first, second = np.flatnonzero(is_first), np.flatnonzero(~is_first)
    partner = {a: max(second, key=lambda b: units[a] @ units[b]) for a in first}
    joining = sorted(first, key=lambda a: -units[a] @ units[partner[a]])[:count]
    grown = [groups[b] + [p for a in joining if partner[a] == b for p in groups[a]] for b in second]
    return grown + [groups[a] for a in first if a not in joining]


@pytest.mark.parametrize("seed", range(5))
def test_each_patch_gets_the_mean_of_those_that_it_was_merged_with(seed):
    random = np.random.default_rng(seed)
    lengths = PATCHES, PATCHES, PATCHES - COUNTS[0]
    values, *keys = (random.standard_normal((n, WIDTH), np.float32) for n in lengths)
    chessboard = np.indices((6, 6)).sum(axis=0).ravel() % 2 == 0
    groups = plainly_merged([[n] for n in range(PATCHES)], keys[0], chessboard, COUNTS[0])
    groups = plainly_merged(groups, keys[1], np.arange(len(groups)) % 2 == 0, COUNTS[1])
    by_patch, weights = merged_in_openvino(values, keys)
    assert weights == pytest.approx([len(group) for group in groups], abs=1e-4)
    for group in groups:
        assert np.allclose(by_patch[group], values[group].mean(axis=0), atol=1e-5)
