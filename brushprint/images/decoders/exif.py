"""The two things that EXIF data says about pixels."""

import struct
from contextlib import suppress

from brushprint.images.orientation import Orientation

_ORIENTATION, _EXIF_DIRECTORY, _INTEROPERABILITY_DIRECTORY, _INDEX = 0x0112, 0x8769, 0xA005, 1


class Exif:
    """Editors often leave EXIF data broken; what cannot be read of it counts as absent."""

    def __init__(self, block: bytes) -> None:
        self._block = block.removeprefix(b"Exif\0\0")
        self._order = "<" if self._block.startswith(b"II") else ">"
        self._main = self._directory(self._block[4:8])

    @property
    def orientation(self) -> Orientation:
        value = self._main.get(_ORIENTATION, bytes(4))
        # The standard asks for 16 bits; some writers use 32.
        short, long = (struct.unpack_from(self._order + code, value)[0] for code in "HI")
        return Orientation.from_exif(short or long)

    @property
    def says_adobe_rgb(self) -> bool:
        """A camera set to Adobe RGB embeds no profile, and marks the file as DCF option R03."""
        camera = self._directory(self._main.get(_EXIF_DIRECTORY, b""))
        return self._directory(camera.get(_INTEROPERABILITY_DIRECTORY, b"")).get(_INDEX) == b"R03\0"

    def _directory(self, pointer: bytes) -> dict[int, bytes]:
        """Each tag's four bytes of value."""
        entries: dict[int, bytes] = {}
        with suppress(struct.error):
            (start,) = struct.unpack(self._order + "I", pointer)
            (count,) = struct.unpack_from(self._order + "H", self._block, start)
            for offset in range(start + 2, start + 2 + 12 * count, 12):
                tag, value = struct.unpack_from(self._order + "H6x4s", self._block, offset)
                entries[tag] = value
        return entries
