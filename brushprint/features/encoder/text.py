"""The text tower: words in, embeddings that compare with pictures' out."""

import shutil
import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from brushprint.arrays import Matrix, Vector
from brushprint.features.encoder.graphs import TEXT_LENGTH, WIDTH, text_graph
from brushprint.features.encoder.runtime import compile_graph
from brushprint.features.encoder.weights import converted, converted_weights

# The checkpoint's exp(logit_scale) and logit_bias; the reference test compares them.
_LOGIT_SCALE, _LOGIT_BIAS = 117.3308, -12.9324
_END = 1
_WORDS = "embeddings.token_embedding.weight"
_turn = threading.Lock()


class TextEncoder:
    def __init__(self) -> None:
        weights = converted_weights("text-fp32", "text_model.", _with_small_vocabulary)
        self._words = weights[_WORDS]
        self._request = compile_graph(text_graph(weights), "f32").create_infer_request()
        path = converted("tokenizer.json", "tokenizer.json", shutil.copyfile)
        self._tokenizer = Tokenizer.from_file(str(path))

    def embed(self, text: str) -> Vector:
        # SigLIP was trained on exactly 64 tokens, padded with its end mark.
        ids = self._tokenizer.encode(text, add_special_tokens=False).ids[: TEXT_LENGTH - 1]
        padded = [*ids, *[_END] * (TEXT_LENGTH - len(ids))]
        embedding = self._request.infer(self._words[None, padded].astype(np.float32))[0].ravel()
        unit: Vector = embedding / np.linalg.norm(embedding)
        return unit


def embed_texts(texts: Sequence[str]) -> Matrix:
    """Unit rows, shape (n, 768). Words past the 63rd token are not read."""
    with _turn:
        return np.array([_text_encoder().embed(text) for text in texts]).reshape(-1, WIDTH)


def match_logits(image_embeddings: Matrix, text_embeddings: Matrix) -> Matrix:
    """SigLIP's log-odds that each text describes each picture, shape (pictures, texts)."""
    return image_embeddings @ text_embeddings.T * _LOGIT_SCALE + _LOGIT_BIAS


@cache
def _text_encoder() -> TextEncoder:
    return TextEncoder()


def _with_small_vocabulary(weights: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    return {**weights, _WORDS: weights[_WORDS].astype(np.float16)}
