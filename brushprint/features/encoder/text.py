"""The text tower: words in, embeddings that compare with pictures' out."""

import threading
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from sentencepiece import SentencePieceProcessor

from brushprint.arrays import Matrix, Vector, unit_rows
from brushprint.features.encoder import weights
from brushprint.features.encoder.cache import cached, naming_damage
from brushprint.features.encoder.descriptions import TEXT_TOWER, Encoder
from brushprint.features.encoder.graphs import TEXT_LENGTH, text_graph
from brushprint.features.encoder.runtime import compile_graph

_PAD, _END = 0, 1
_WORDS = "embeddings.token_embedding.weight"
_turn = threading.Lock()


class TextEncoder:
    def __init__(self, encoder: Encoder) -> None:
        def layers() -> weights.Arrays:
            return weights.published_arrays(encoder, TEXT_TOWER, lambda name: name != _WORDS)

        def save_vocabulary(target: Path) -> None:
            words = weights.published_arrays(encoder, TEXT_TOWER, lambda name: name == _WORDS)
            with target.open("wb") as file:
                np.save(file, words[_WORDS].astype(np.float16))

        tokenizer = weights.tokenizer_file(encoder)
        tower = weights.cached_arrays(encoder, "text-fp32.safetensors", layers)
        vocabulary = cached(encoder, "words.npy", save_vocabulary)
        weights.discard_download(encoder, TEXT_TOWER)

        graph = text_graph(weights.read_arrays(tower), encoder.description)
        self._request = compile_graph(graph, "f32").create_infer_request()
        with naming_damage(vocabulary, ValueError, EOFError):
            # Mapped, not read: a query touches a few of its 256,000 rows.
            self._words = np.load(vocabulary, "r")
        with naming_damage(tokenizer, RuntimeError):
            self._tokenizer = SentencePieceProcessor(model_file=str(tokenizer))

    def embed(self, text: str) -> Vector:
        # SigLIP 2 was trained on lower case, padded to exactly 64 tokens.
        ids = [*self._tokenizer.encode(text.lower())[: TEXT_LENGTH - 1], _END]
        padded = ids + [_PAD] * (TEXT_LENGTH - len(ids))
        words = self._words[None, padded].astype(np.float32)
        return unit_rows(self._request.infer(words)[0].ravel())


def embed_texts(texts: Sequence[str], encoder: Encoder) -> Matrix:
    """Unit rows, shape (n, the encoder's width). Words past the 63rd token are not read."""
    with _turn:
        rows = [_text_encoder(encoder).embed(text) for text in texts]
    return np.array(rows).reshape(-1, encoder.description.width)


def release() -> None:
    """Give back the towers' memory. They are loaded again if they are needed."""
    with _turn:
        _text_encoder.cache_clear()


@cache
def _text_encoder(encoder: Encoder) -> TextEncoder:
    return TextEncoder(encoder)
