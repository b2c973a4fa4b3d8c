"""Merging alike tokens, so that later blocks have fewer to work on (ToMe, Bolya et al. 2023).

The tokens are dealt into two halves. Each of the first half picks its most alike of the second, and
the best of those pairs become their mean. Attention then counts a token once for each patch in it.
"""

from dataclasses import dataclass
from math import isqrt

import numpy as np

from brushprint.arrays import Mask
from brushprint.features.encoder.runtime import Node, ops


@dataclass(frozen=True)
class Tokens:
    values: Node
    """Shape (1, tokens, width)."""
    members: Node | None = None
    """Shape (1, patches, tokens), with a 1 where a patch is in a token. None before any merge."""

    def by_patch(self) -> Node:
        """Each patch gets the token that it is in."""
        if self.members is None:
            return self.values
        return ops.matmul(self.members, self.values, False, False)

    def attention_bias(self) -> Node | None:
        if self.members is None:
            return None
        return ops.log(ops.reshape(ops.reduce_sum(self.members, [1]), [1, 1, 1, -1], False))

    def merged(self, keys: Node, count: int) -> "Tokens":
        """With `count` fewer tokens. `keys`, shape (1, tokens, n), say which are alike."""
        places = _new_places(keys, self._first_half(), count)
        left = self.values.get_output_shape(0)[1] - count
        step = ops.unsqueeze(ops.one_hot(places, left, np.float32(1), np.float32(0), -1), 0)
        members = step if self.members is None else ops.matmul(self.members, step, False, False)
        sums = ops.matmul(members, self.by_patch(), True, False)
        return Tokens(ops.divide(sums, ops.unsqueeze(ops.reduce_sum(members, [1]), 2)), members)

    def _first_half(self) -> Mask:
        """Every other token; patches as on a chessboard, so that neighbours can merge."""
        numbers = np.arange(self.values.get_output_shape(0)[1])
        rows = numbers // isqrt(len(numbers)) if self.members is None else 0
        return np.asarray((numbers + rows) % 2 == 0)


def _new_places(keys: Node, is_first: Mask, count: int) -> Node:
    """Each token's number once `count` of the first half have joined tokens of the second."""
    first, second = np.flatnonzero(is_first), np.flatnonzero(~is_first)
    units = ops.squeeze(ops.normalize_l2(keys, [-1], 1e-9, "add"), 0)
    cosines = ops.matmul(ops.gather(units, first, 0), ops.gather(units, second, 0), False, True)
    best = ops.topk(cosines, 1, 1, "max", "value")
    likeness, partners = (ops.squeeze(each, 1) for each in best.outputs())
    loners = ops.topk(likeness, len(first) - count, 0, "min", "index").output(1)
    numbers = np.arange(len(is_first) - count, dtype=np.int32)
    moved = ops.scatter_update(partners, loners, numbers[len(second) :], 0)
    places = ops.concat([moved, ops.constant(numbers[: len(second)])], 0)
    return ops.gather(places, np.argsort(np.r_[first, second]), 0)
