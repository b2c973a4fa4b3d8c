"""A TIFF page's strips or tiles, in any plane layout, as bands of whole rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tifffile import COMPRESSION, TiffPage

from brushprint.images.bands import band_height
from brushprint.images.content import Content
from brushprint.images.decoders.jpeg_stream import require_intact
from brushprint.images.limits import limits

_MAX_CHANNELS = 16


class Segments:
    def __init__(self, content: Content, page: TiffPage) -> None:
        self._content, self._page = content, page
        self._planes, _, self._height, self._width, self._channels = map(int, page.shaped)
        self._rows = int(page.tilelength or min(page.rowsperstrip, self._height))
        columns = int(page.tilewidth or self._width)
        self._down, self._across = -(-self._height // self._rows), -(-self._width // columns)
        limits().check_pixels(self._across * columns, self._rows)
        if self._planes * self._channels > _MAX_CHANNELS:
            raise ValueError(f"it claims {self._planes * self._channels} channels")
        extents = list(zip(page.dataoffsets, page.databytecounts, strict=True))
        if len(extents) < self._planes * self._down * self._across or not all(
            0 < start < start + count <= content.size for start, count in extents
        ):
            raise ValueError("part of the picture is missing from the file")

        assert page.dtype is not None
        self._dtype = page.dtype.newbyteorder(page.parent.byteorder)
        # Photoshop writes a whole uncompressed master as one strip, so strips are read in part.
        self._raw = (
            (page.compression, page.predictor, page.fillorder) == (COMPRESSION.NONE, 1, 1)
            and page.bitspersample == 8 * self._dtype.itemsize
            and not page.is_tiled
        )
        pixel_bytes = self._planes * self._channels * self._dtype.itemsize
        self.held_bytes = 0 if self._raw else 4 * self._rows * self._across * columns * pixel_bytes

    def bands(self) -> Iterator[NDArray[Any]]:
        """Arrays of shape (rows, width, channels), from the top down."""
        for row in range(self._down):
            height = min(self._rows, self._height - row * self._rows)
            firsts = [(plane * self._down + row) * self._across for plane in range(self._planes)]
            planes = [self._row_of_segments(first, height) for first in firsts]
            for parts in zip(*planes, strict=True):
                yield parts[0] if len(parts) == 1 else np.concatenate(parts, axis=2)

    def _row_of_segments(self, first: int, height: int) -> Iterator[NDArray[Any]]:
        page, rows = self._page, band_height(self._width)
        if self._raw:
            row_bytes = self._width * self._channels * self._dtype.itemsize
            if page.databytecounts[first] < height * row_bytes:
                raise ValueError("a strip is too short")
            for top in range(0, height, rows):
                start = page.dataoffsets[first] + top * row_bytes
                stored = self._content.read(start, min(rows, height - top) * row_bytes)
                yield np.frombuffer(stored, self._dtype).reshape(-1, self._width, self._channels)
            return
        parts = [self._decode(first + column) for column in range(self._across)]
        whole = (parts[0] if len(parts) == 1 else np.hstack(parts))[:height, : self._width]
        if whole.shape[:2] != (height, self._width):
            raise ValueError("a strip or tile is too small")
        yield from (whole[top : top + rows] for top in range(0, height, rows))

    def _decode(self, index: int) -> NDArray[Any]:
        page = self._page
        encoded = self._content.read(page.dataoffsets[index], page.databytecounts[index])
        if page.compression == COMPRESSION.JPEG:
            require_intact(page.jpegtables[:-2] + encoded[2:] if page.jpegtables else encoded)
        segment, _, _ = page.decode(encoded, index, jpegtables=page.jpegtables)
        assert segment is not None
        plane: NDArray[Any] = segment[0]
        return plane
