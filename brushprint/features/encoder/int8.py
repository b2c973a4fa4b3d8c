"""Eight-bit matrix products that keep the encoder's accuracy.

A transformer's activations have a few huge channels, which would take up all 256 levels. Rotating
each block of 32 channels by a Hadamard matrix, in the activations and the weights alike, spreads
them out and leaves the product unchanged (as in QuaRot, Ashkboos et al. 2024). Each token then
gets its own scale, so nothing is calibrated and no picture affects another.
"""

import math
import re
from collections.abc import Callable
from functools import reduce

import numpy as np

from brushprint.arrays import Matrix
from brushprint.features.encoder.runtime import Node, ops
from brushprint.features.encoder.weights import Arrays

type Product = Callable[[Node, Node, Node], Node]
"""Tokens (1, n, inputs), int8 weights (outputs, inputs) and their scales → (1, n, outputs)."""

_BLOCK = 32
_QUANTISED = re.compile(r"(encoder\..*(_proj|fc\d)|head\.mlp\.fc\d)\.weight")
_LARGEST_WEIGHT = 80
"""Without VNNI, products are summed in pairs in 16 bits, and larger weights would overflow them."""


def is_in_blocks(name: str) -> bool:
    """Only there are tokens quantised. The pooling head's weights are int8 just to save room."""
    return name.startswith("encoder.")


def needs_rotation(name: str) -> bool:
    """Attention's output is an average of tokens, and has no huge channels."""
    return is_in_blocks(name) and "out_proj" not in name


def quantise_weights(weights: Arrays) -> None:
    """Replace the large matrices by int8 ones, with a `.scale` for each output channel."""
    for name in list(filter(_QUANTISED.fullmatch, weights)):
        matrix = weights[name]
        if needs_rotation(name):
            rotation = _rotation(matrix.shape[1])
            matrix = (matrix.reshape(-1, len(rotation)) @ rotation).reshape(matrix.shape)
        largest = _LARGEST_WEIGHT if is_in_blocks(name) else 127
        scale = np.abs(matrix).max(axis=1, keepdims=True) / largest
        weights[name] = np.round(matrix / scale).astype(np.int8)
        weights[name.removesuffix("weight") + "scale"] = scale


def rotated(tokens: Node) -> Node:
    shape = list(tokens.get_output_shape(0))
    rotation = _rotation(shape[-1])
    blocks = ops.reshape(tokens, [1, -1, len(rotation)], False)
    return ops.reshape(ops.matmul(blocks, ops.constant(rotation), False, True), shape, False)


def quantise_tokens(tokens: Node) -> tuple[Node, Node]:
    """The tokens on 256 levels from −1 to 1, and the factor that restores each one."""
    largest = ops.maximum(ops.reduce_max(ops.abs(tokens), [-1], True), np.float32(1e-6))
    low, high = np.float32(-128 / 127), np.float32(1)
    return ops.fake_quantize(ops.divide(tokens, largest), low, high, low, high, 256), largest


def matrix_product(tokens: Node, weights: Node, scales: Node) -> Node:
    return ops.matmul(tokens, ops.multiply(ops.convert(weights, "f32"), scales), False, True)


def convolved_product(tokens: Node, weights: Node, scales: Node) -> Node:
    """The same as a 1×1 convolution, which OpenVINO runs twice as fast on AVX2."""
    _, count, inputs = tokens.get_output_shape(0)
    row = ops.transpose(ops.reshape(tokens, [1, 1, count, inputs], False), [0, 3, 1, 2])
    weights, scales = (ops.unsqueeze(it, [2, 3]) for it in (weights, scales))
    filters = ops.multiply(ops.convert(weights, "f32"), scales)
    convolved = ops.convolution(row, filters, [1, 1], [0, 0], [0, 0], [1, 1])
    return ops.reshape(ops.transpose(convolved, [0, 2, 3, 1]), [1, count, -1], False)


def _rotation(channels: int) -> Matrix:
    """A Hadamard matrix, smaller than `_BLOCK` where that does not divide the channels."""
    block = math.gcd(channels, _BLOCK)
    signs = reduce(np.kron, [np.array([[1, 1], [1, -1]])] * int(math.log2(block)))
    return np.asarray(signs / block**0.5, np.float32)
