"""A TIFF page's strips or tiles, in any plane layout, as bands of whole rows."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import imagecodecs
import numpy as np
from numpy.typing import NDArray
from tifffile import COMPRESSION, PREDICTOR, TiffPage

from brushprint.images.bands import band_height
from brushprint.images.content import Content
from brushprint.images.decoders import MAX_CHANNELS, decoding_threads
from brushprint.images.decoders.tiff_codecs import ZIP, decode_segment, packed_chroma
from brushprint.images.decoders.tiff_strips import inflated_pieces, stored_pieces
from brushprint.images.limits import limits

_LARGE_STRIP_BYTES = 32 * 1024**2
"""Smaller ZIP strips are faster decompressed whole, on several cores."""
type _Planes = list[Iterable[NDArray[Any]]]
"""One row of segments: for each plane, its bands."""


class Segments:
    def __init__(self, content: Content, page: TiffPage) -> None:
        self._content, self._page = content, page
        self._planes, _, self._height, self._width, self._channels = map(int, page.shaped)
        if not page.is_tiled:
            # Careless writers put zero for "all of it".
            page.rowsperstrip = page.rowsperstrip or self._height
            if page.compression == COMPRESSION.NONE and page.databytecounts == (0,):
                page.databytecounts = (content.size,)
        self._rows = int(page.tilelength or min(page.rowsperstrip, self._height))
        columns = int(page.tilewidth or self._width)
        self._down, self._across = -(-self._height // self._rows), -(-self._width // columns)
        limits().check_pixels(self._across * columns, self._rows)
        if self._planes * self._channels > MAX_CHANNELS:
            raise ValueError(f"it claims {self._planes * self._channels} channels")
        needed = self._planes * self._down * self._across
        extents = list(zip(page.dataoffsets, page.databytecounts, strict=False))[:needed]
        # Writers often overstate an uncompressed strip; one that is short fails when it is read.
        end = math.inf if page.compression == COMPRESSION.NONE else content.size
        if len(extents) < needed or not all(0 < at < at + count <= end for at, count in extents):
            raise ValueError("part of the picture is missing from the file")

        assert page.dtype is not None
        self._dtype = page.dtype.newbyteorder(page.parent.byteorder)
        if page.compression == COMPRESSION.NONE:
            page.predictor = PREDICTOR.NONE  # A tag left from a compressed original, as in libtiff.
        self._differenced = page.predictor == PREDICTOR.HORIZONTAL and self._dtype.kind == "u"
        self._threads = min(decoding_threads(), self._down)
        pixel_bytes = self._planes * self._channels * self._dtype.itemsize
        row_bytes = self._rows * self._across * columns * pixel_bytes
        large_zip = page.compression in ZIP and row_bytes > _LARGE_STRIP_BYTES
        self._streamed = (
            (page.compression == COMPRESSION.NONE or large_zip)
            and (page.predictor == PREDICTOR.NONE or self._differenced)
            and (page.fillorder, page.bitspersample) == (1, 8 * self._dtype.itemsize)
            and not (page.is_tiled or packed_chroma(page))
        )
        # A row being decoded is held up to three times over, beside the one that is handed on.
        held_rows = 3 * self._threads + (self._down > 1)
        self.held_bytes = 0 if self._streamed else held_rows * row_bytes

    def bands(self) -> Iterator[NDArray[Any]]:
        """Arrays of shape (rows, width, channels), from the top down."""
        rows = self._streamed_rows() if self._streamed else self._decoded_rows()
        for planes in rows:
            for parts in zip(*planes, strict=True):
                yield parts[0] if len(parts) == 1 else np.concatenate(parts, axis=2)

    def _extent(self, row: int) -> tuple[list[int], int]:
        """For one row of segments: the index of the first in each plane, and its height."""
        firsts = [(plane * self._down + row) * self._across for plane in range(self._planes)]
        return firsts, min(self._rows, self._height - row * self._rows)

    def _streamed_rows(self) -> Iterator[_Planes]:
        for strips, height in map(self._extent, range(self._down)):
            yield [self._streamed_bands(strip, height) for strip in strips]

    def _streamed_bands(self, strip: int, height: int) -> Iterator[NDArray[Any]]:
        page, rows = self._page, band_height(self._width)
        row_bytes = self._width * self._channels * self._dtype.itemsize
        sizes = [min(rows, height - top) * row_bytes for top in range(0, height, rows)]
        start = page.dataoffsets[strip]
        extent = range(start, start + page.databytecounts[strip])
        if page.compression in ZIP:
            pieces = inflated_pieces(
                self._content, extent, sizes, (self._rows - height) * row_bytes
            )
        else:
            pieces = stored_pieces(self._content, extent, sizes)
        for piece in pieces:
            band = np.frombuffer(piece, self._dtype).reshape(-1, self._width, self._channels)
            if self._differenced:
                band = imagecodecs.delta_decode(band.astype(band.dtype.newbyteorder("=")), axis=1)
            yield band

    def _decoded_rows(self) -> Iterator[_Planes]:
        """Decompressed on several cores, and never further ahead than those need."""
        with ThreadPoolExecutor(self._threads) as pool:
            ahead: deque[Future[_Planes]] = deque()
            for row in range(self._down):
                ahead.append(pool.submit(self._decoded_row, row))
                if len(ahead) > self._threads:
                    yield ahead.popleft().result()
            yield from (future.result() for future in ahead)

    def _decoded_row(self, row: int) -> _Planes:
        (firsts, height), rows = self._extent(row), band_height(self._width)
        planes: _Planes = []
        for first in firsts:
            indices = range(first, first + self._across)
            parts = [decode_segment(self._content, self._page, at, height) for at in indices]
            parts = [part[:height] for part in parts]
            whole = (parts[0] if len(parts) == 1 else np.hstack(parts))[:, : self._width]
            if whole.shape[:2] != (height, self._width):
                raise ValueError("a strip or tile is too small")
            planes.append([whole[top : top + rows] for top in range(0, height, rows)])
        return planes
