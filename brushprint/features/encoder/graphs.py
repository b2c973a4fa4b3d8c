"""SigLIP 2's two towers as OpenVINO graphs, built from the published weights."""

from typing import Any

import numpy as np

from brushprint.features.encoder import int8
from brushprint.features.encoder.descriptions import Description
from brushprint.features.encoder.runtime import Node, openvino, ops
from brushprint.features.encoder.weights import Arrays

TEXT_LENGTH = 64
_POSITIONS = "embeddings.position_embedding.weight"


class Layers:
    """Transformer layers over tokens of shape (1, n, width), with weights looked up by name.

    Given a `product`, the blocks quantise their tokens and use it. Otherwise they use floats.
    """

    def __init__(self, weights: Arrays, heads: int, product: int8.Product | None = None) -> None:
        self.weights, self._heads, self._product = weights, heads, product
        # From the weights, since a text tower may be smaller than its image tower.
        self.width = weights[_POSITIONS].shape[1]
        self._depth = sum(name.endswith("layer_norm1.bias") for name in weights)

    def constant(self, name: str) -> Node:
        return ops.constant(self.weights[name], shared_memory=True)

    def linear(self, tokens: Node, *names: str) -> Node:
        """The outputs of the named layers, side by side. One wide product is the faster."""

        def joined(kind: str) -> Node:
            first, *more = (self.weights[f"{name}.{kind}"] for name in names)
            whole = np.concatenate([first, *more]) if more else first
            return ops.constant(whole, shared_memory=not more)

        if f"{names[0]}.scale" in self.weights:
            product = self._times_int8(tokens, joined("weight"), joined("scale"), names[0])
        else:
            product = ops.matmul(tokens, joined("weight"), False, True)
        return ops.add(product, joined("bias"))

    def _times_int8(self, tokens: Node, matrix: Node, scales: Node, name: str) -> Node:
        inputs = int8.rotated(tokens) if int8.needs_rotation(name) else tokens
        if self._product is None or not int8.is_in_blocks(name):
            return int8.matrix_product(inputs, matrix, scales)
        levels, factors = int8.quantise_tokens(inputs)
        return ops.multiply(self._product(levels, matrix, scales), factors)

    def norm(self, tokens: Node, name: str) -> Node:
        standard = ops.mvn(tokens, [-1], True, 1e-6, "inside_sqrt")
        scaled = ops.multiply(standard, self.constant(f"{name}.weight"))
        return ops.add(scaled, self.constant(f"{name}.bias"))

    def mlp(self, tokens: Node, name: str) -> Node:
        return self.linear(_gelu(self.linear(tokens, f"{name}.fc1")), f"{name}.fc2")

    def attention(self, queries: Node, tokens: Node, name: str) -> Node:
        def by_head(source: Node, parts: str) -> list[Node]:
            projected = self.linear(source, *(f"{name}.{part}_proj" for part in parts))
            shape = [1, -1, len(parts) * self._heads, self.width // self._heads]
            heads = ops.transpose(ops.reshape(projected, shape, False), [0, 2, 1, 3])
            return list(ops.split(heads, 1, len(parts)).outputs())

        mixed = ops.scaled_dot_product_attention(
            *by_head(tokens, "qkv")
            if queries is tokens
            else by_head(queries, "q") + by_head(tokens, "kv")
        )
        joined = ops.reshape(ops.transpose(mixed, [0, 2, 1, 3]), [1, -1, self.width], False)
        return self.linear(joined, f"{name}.out_proj")

    def blocks(self, tokens: Node) -> list[Node]:
        """The tokens after each block, first to last."""
        outputs = []
        for index in range(self._depth):
            name = f"encoder.layers.{index}"
            normed = self.norm(tokens, f"{name}.layer_norm1")
            tokens = ops.add(tokens, self.attention(normed, normed, f"{name}.self_attn"))
            tokens = ops.add(
                tokens, self.mlp(self.norm(tokens, f"{name}.layer_norm2"), f"{name}.mlp")
            )
            outputs.append(tokens)
        return outputs


def _gelu(values: Node) -> Node:
    """The tanh form, written with a sigmoid, which is the same function and five times as fast."""
    slope = np.float32(2 * np.sqrt(2 / np.pi))
    square = ops.multiply(ops.multiply(values, values), np.float32(0.044715) * slope)
    return ops.multiply(values, ops.sigmoid(ops.multiply(values, ops.add(square, slope))))


def vision_graph(weights: Arrays, encoder: Description, product: int8.Product | None = None) -> Any:
    """Patches in −1..1 → the embedding, then the tokens after each kept layer."""
    layers = Layers(weights, encoder.heads, product)
    patches = ops.parameter([1, encoder.grid**2, encoder.patch**2 * 3], np.float32)
    positions = layers.constant(_POSITIONS)
    blocks = layers.blocks(ops.add(layers.linear(patches, "embeddings.patch_embedding"), positions))
    tokens = layers.norm(blocks[-1], "post_layernorm")
    pooled = layers.attention(layers.constant("head.probe"), tokens, "head.attention")
    embedding = ops.add(pooled, layers.mlp(layers.norm(pooled, "head.layernorm"), "head.mlp"))
    kept = (blocks[layer - 1] for layer in encoder.kept_layers)
    return openvino.Model([embedding, *kept], [patches])


def text_graph(weights: Arrays, encoder: Description) -> Any:
    """Looked-up token vectors → the embedding, which SigLIP reads from the last position."""
    layers = Layers(weights, encoder.heads)
    words = ops.parameter([1, TEXT_LENGTH, layers.width], np.float32)
    blocks = layers.blocks(ops.add(words, layers.constant(_POSITIONS)))
    last = ops.gather(blocks[-1], [TEXT_LENGTH - 1], 1)
    return openvino.Model([layers.linear(layers.norm(last, "final_layer_norm"), "head")], [words])
