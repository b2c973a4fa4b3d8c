"""The text tower: words in, embeddings that compare with pictures' out."""

import shutil
import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from brushprint.arrays import Matrix, Vector
from brushprint.features.encoder.graphs import TEXT_LENGTH, WIDTH, text_graph
from brushprint.features.encoder.runtime import compile_graph
from brushprint.features.encoder.weights import Arrays, converted, converted_tower, read_arrays

# The checkpoint's exp(logit_scale) and logit_bias; the reference test compares them.
_LOGIT_SCALE, _LOGIT_BIAS = 112.6689, -16.7717
_PAD, _END = 0, 1
_WORDS = "embeddings.token_embedding.weight"
_turn = threading.Lock()


class TextEncoder:
    def __init__(self) -> None:
        weights = read_arrays(converted_tower("text-fp32", "text_model.", _without_vocabulary))
        # Mapped, not read: a query touches a few of its 256,000 rows.
        self._words = np.load(converted("words.npy", "model.safetensors", _save_vocabulary), "r")
        self._request = compile_graph(text_graph(weights), "f32").create_infer_request()
        path = converted("tokenizer.model", "tokenizer.model", shutil.copyfile)
        self._tokenizer = SentencePieceProcessor(model_file=str(path))

    def embed(self, text: str) -> Vector:
        # SigLIP 2 was trained on lower case, padded to exactly 64 tokens.
        ids = [*self._tokenizer.encode(text.lower())[: TEXT_LENGTH - 1], _END]
        padded = ids + [_PAD] * (TEXT_LENGTH - len(ids))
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


def _without_vocabulary(weights: Arrays) -> Arrays:
    return {name: array for name, array in weights.items() if name != _WORDS}


def _save_vocabulary(checkpoint: Path, target: Path) -> None:
    [words] = read_arrays(checkpoint, f"text_model.{_WORDS}").values()
    with target.open("wb") as file:
        np.save(file, words.astype(np.float16))
