"""What EXIF and XMP data say about pixels: which way is up, and their colour space."""

import re
import struct
from contextlib import suppress

import numpy as np

from brushprint.images.colour import Colour, Space
from brushprint.images.content import Reader, reader_of
from brushprint.images.orientation import Orientation
from brushprint.images.spaces import USUAL_GAMMA, Curve, adobe_rgb, described_colour

_ORIENTATION, _TRANSFER_FUNCTION, _WHITE_POINT, _PRIMARIES = 274, 301, 318, 319
_CAMERA_DIRECTORY, _COLOUR_SPACE, _GAMMA = 0x8769, 0xA001, 0xA500
_INTEROPERABILITY_DIRECTORY, _INDEX = 0xA005, 1
_SRGB, _ADOBE_RGB = [1], [2]
_TYPES = {1: "B", 2: "B", 3: "H", 4: "I", 5: "II", 7: "B", 10: "ii", 12: "d", 13: "I", 16: "Q"}
_MAX_ENTRIES, _MAX_VALUES = 4096, 3 * 2**16
_XMP_ORIENTATION = re.compile(rb"""tiff:Orientation\s*(?:=\s*["']|>)\s*([1-8])""")


class Directory:
    """Tags in TIFF's layout. Editors often leave them broken; what cannot be read is absent."""

    def __init__(self, read: Reader, start: int | None = None) -> None:
        self._read, head = read, read(0, 8)
        self._order = order = "<" if head.startswith(b"II") else ">"
        big = b"+" in head[2:4]
        self._pointer = order + ("Q" if big else "I")
        count = struct.Struct(order + ("Q" if big else "H"))
        entry = struct.Struct(order + ("HHQ8s" if big else "HHI4s"))
        self._entries: dict[int, tuple[int, int, bytes]] = {}
        with suppress(struct.error):
            start = start or struct.unpack(self._pointer, head[4:])[0]
            (entries,) = count.unpack(read(start, count.size))
            table = read(start + count.size, min(entries, _MAX_ENTRIES) * entry.size)
            for tag, kind, length, value in entry.iter_unpack(
                table[: len(table) - len(table) % entry.size]
            ):
                self._entries[tag] = kind, length, value

    def numbers(self, tag: int) -> list[float]:
        kind, length, stored = self._entries.get(tag, (0, 0, b""))
        if kind not in _TYPES or length > _MAX_VALUES:
            return []
        code = _TYPES[kind]
        layout = struct.Struct(f"{self._order}{length * len(code)}{code[0]}")
        if layout.size > len(stored):
            stored = self._read(struct.unpack(self._pointer, stored)[0], layout.size)
        with suppress(struct.error, ZeroDivisionError):
            values = layout.unpack_from(stored)
            if len(code) == 1:
                return list(values)
            return [above / below for above, below in zip(values[::2], values[1::2], strict=True)]
        return []

    def inner(self, tag: int) -> Directory:
        pointers = self.numbers(tag)
        if pointers and isinstance(pointers[0], int) and pointers[0]:
            return Directory(self._read, pointers[0])
        return Directory(reader_of(b""))


class Metadata:
    def __init__(self, exif: Directory | bytes | None, xmp: bytes | None = None) -> None:
        if not isinstance(exif, Directory):
            exif = Directory(reader_of((exif or b"").removeprefix(b"Exif\0\0")))
        self._main, self._xmp = exif, xmp or b""

    @property
    def orientation(self) -> Orientation:
        """EXIF's, and only without one XMP's: programs that turn a picture update EXIF first."""
        codes = [code for code in self._main.numbers(_ORIENTATION) if 1 <= code <= 8]
        codes = codes or [int(code) for code in _XMP_ORIENTATION.findall(self._xmp)]
        return Orientation.from_exif(codes[0] if codes else None)

    def colour(self, space: Space, icc: bytes | None) -> Colour:
        """The profile's, or without one what the tags describe."""
        tagged = Colour.tagged(space, icc)
        if tagged.profile:
            return tagged
        camera = self._main.inner(_CAMERA_DIRECTORY)
        # A camera set to Adobe RGB embeds no profile, and marks the file as DCF option R03.
        option = camera.inner(_INTEROPERABILITY_DIRECTORY).numbers(_INDEX)
        stated = camera.numbers(_COLOUR_SPACE)
        if space == "rgb" and (option[:3] == list(b"R03") or stated == _ADOBE_RGB):
            return adobe_rgb()
        if stated == _SRGB:
            return tagged
        chromaticities = self._main.numbers(_WHITE_POINT) + self._main.numbers(_PRIMARIES)
        curve, gammas = self._curve(), camera.numbers(_GAMMA)
        if curve is None and not (chromaticities or gammas):
            return tagged
        gamma = gammas[0] if gammas else USUAL_GAMMA
        return described_colour(space, chromaticities, gamma if curve is None else curve)

    def _curve(self) -> Curve | None:
        """TIFF's transfer function: one table of light by level, or one for each channel."""
        table = np.array(self._main.numbers(_TRANSFER_FUNCTION)) / 65535
        if len(table) and len(table) % 3 == 0:
            table = table.reshape(3, -1).mean(axis=0)
        return table if len(table) > 1 and table[0] < table[-1] else None
