"""OpenJPEG's tile-by-tile interface, called in the copy of the library that Pillow has loaded.

Neither binding at hand will do for masters. Pillow cuts colour to 8 bits, wraps white round to
black in doing so, and garbles subsampled pictures of odd size. imagecodecs holds the whole
file and all its tiles at once. Only functions of `openjpeg.h` are used, and of its structures only
the first field of the decoding parameters.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from ctypes import CFUNCTYPE, byref, c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_void_p
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import _imaging

from brushprint.images.content import Reader
from brushprint.images.region import Region

_READ = CFUNCTYPE(ctypes.c_ssize_t, c_void_p, c_size_t, c_void_p)
_SKIP = CFUNCTYPE(c_int64, c_int64, c_void_p)
_SEEK = CFUNCTYPE(c_int32, c_int64, c_void_p)
_MESSAGE = CFUNCTYPE(None, c_char_p, c_void_p)
_BARE_CODESTREAM, _BUFFER_BYTES = 0, 64 * 1024
_PARAMETER_WORDS = 8192
"""Four times the room that `opj_dparameters_t` takes."""


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(_imaging.__file__)
    if hasattr(library, "opj_create_decompress"):
        library.opj_create_decompress.restype = library.opj_stream_create.restype = c_void_p
    return library


def is_reachable() -> bool:
    """It is not where Pillow has OpenJPEG linked in and hidden, as on Windows."""
    return hasattr(_library(), "opj_create_decompress")


def decoded_tiles(
    read: Reader, extent: range, halvings: int, threads: int
) -> Iterator[tuple[Region, NDArray[np.uint8]]]:
    """Each tile's place on the full-size grid, and its components' bytes one after another."""
    library, source = _library(), _Source(read, extent)
    with ExitStack() as cleanup:
        stream = c_void_p(library.opj_stream_create(c_size_t(_BUFFER_BYTES), True))
        cleanup.callback(library.opj_stream_destroy, stream)
        codec, image = c_void_p(library.opj_create_decompress(_BARE_CODESTREAM)), c_void_p()
        cleanup.callback(library.opj_destroy_codec, codec)
        cleanup.callback(library.opj_image_destroy, image)
        if not (stream and codec):
            raise MemoryError
        library.opj_stream_set_read_function(stream, source.read)
        library.opj_stream_set_skip_function(stream, source.skip)
        library.opj_stream_set_seek_function(stream, source.seek)
        library.opj_stream_set_user_data_length(stream, ctypes.c_uint64(len(extent)))
        library.opj_set_error_handler(codec, source.complain, None)
        parameters = (c_uint32 * _PARAMETER_WORDS)()
        library.opj_set_default_decoder_parameters(parameters)
        parameters[0] = halvings
        source.require(library.opj_setup_decoder(codec, parameters))
        if threads > 1:
            library.opj_codec_set_threads(codec, threads)
        source.require(library.opj_read_header(stream, codec, byref(image)))

        fields = [c_uint32() for _ in range(8)]
        while True:
            source.require(library.opj_read_tile_header(codec, stream, *map(byref, fields)))
            index, size, left, top, right, bottom, _, more = (field.value for field in fields)
            if not more:
                break
            data = np.empty(size, np.uint8)
            target = c_void_p(data.ctypes.data)
            source.require(
                library.opj_decode_tile_data(codec, index, target, c_uint32(size), stream)
            )
            yield Region(left, top, right - left, bottom - top), data
        source.require(library.opj_end_decompress(codec, stream))


class _Source:
    """The functions through which OpenJPEG reads and complains."""

    def __init__(self, read: Reader, extent: range) -> None:
        self._reader, self._extent, self._position = read, extent, 0
        self._failures: list[BaseException] = []
        self.read = _READ(self._guarded(self._read, -1))
        self.skip = _SKIP(self._guarded(self._skip, -1))
        self.seek = _SEEK(self._guarded(self._seek, 0))
        self.complain = _MESSAGE(self._complain)

    def require(self, succeeded: int) -> None:
        if not succeeded:
            raise self._failures[0] if self._failures else ValueError("its codestream is broken")

    def _guarded(self, function: Callable[..., int], failed: int) -> Callable[..., int]:
        """An exception cannot pass through C, so it waits for `require`."""

        def call(*arguments: Any) -> int:
            try:
                return function(*arguments[:-1])
            except BaseException as error:
                self._failures.insert(0, error)
                return failed

        return call

    def _read(self, target: int, count: int) -> int:
        wanted = self._extent[self._position : self._position + min(count, 2**24)]
        chunk = self._reader(wanted.start, len(wanted))
        ctypes.memmove(target, chunk, len(chunk))
        self._position += len(chunk)
        return len(chunk) or -1

    def _skip(self, count: int) -> int:
        return count if self._seek(self._position + count) else -1

    def _seek(self, position: int) -> int:
        if not 0 <= position <= len(self._extent):
            return False
        self._position = position
        return True

    def _complain(self, message: bytes, _: int | None) -> None:
        if not self._failures:
            self._failures.append(ValueError(message.decode(errors="replace")))
