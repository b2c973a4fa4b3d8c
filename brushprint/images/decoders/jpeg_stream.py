"""A JPEG file's structure.

Unless it is strict, libjpeg fills what it cannot decode with grey. When it is strict, it also
stops at quirks that leave every pixel right, so those are tidied away first.
"""

import re
import struct

import simplejpeg

from brushprint.images.content import Content

BASELINE, EXIF, ICC = 0xC0, 0xE1, 0xE2
_FRAMES = {*range(0xC0, 0xD0)} - {0xC4, 0xC8, 0xCC}
_START, _END, _SCAN, _JFIF = b"\xff\xd8", 0xD9, 0xDA, 0xE0
_MARKER = re.compile(rb"\xff[\xc0-\xfe]")
_MAX_SEGMENTS = 20_000


class JpegStream:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._segments: list[tuple[int, bytes]] = []
        self._scan = len(_START)
        while not self._segments or self._segments[-1][0] != _SCAN:
            found = _MARKER.search(content.read(self._scan, 1024))
            if not found or len(self._segments) > _MAX_SEGMENTS:
                raise ValueError("the header leads to no pixels")
            start = self._scan + found.end()
            length = int.from_bytes(content.read(start, 2))
            self._segments.append((found[0][1], content.read(start + 2, length - 2)))
            self._scan = start + length
        self.kind, self.frame = next(each for each in self._segments if each[0] in _FRAMES)

    def bodies(self, marker: int, name: bytes) -> list[bytes]:
        """What follows `name` in each segment with this marker."""
        marked = (body for mark, body in self._segments if mark == marker)
        return [body.removeprefix(name) for body in marked if body.startswith(name)]

    def tidied(self) -> bytes:
        """The file without metadata or stray bytes in its header."""
        parts = [_START]
        for marker, body in self._segments:
            if marker == _JFIF and body.startswith(b"JFIF\0"):
                body = b"JFIF\0\1\1" + body[7:]  # Any other version draws a warning.
            elif marker == _SCAN and self.kind == BASELINE:
                body = body[:-3] + b"\0\x3f\0"  # The only valid values; some phones write zeros.
            if marker not in (EXIF, ICC):
                parts.append(struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body)
        return b"".join([*parts, self._content.read(self._scan, self._content.size)])


def require_intact(encoded: bytes) -> None:
    """Check a stream that a lenient decoder is about to read, by a strict pass at 1/8 scale."""
    try:
        simplejpeg.decode_jpeg(encoded, "gray", min_height=1, min_width=1)
    except ValueError as warning:
        message = str(warning)
        if message.startswith("Corrupt") and not is_only_padding(message, encoded):
            raise
        _end_of_picture(encoded)  # Of a form that simplejpeg does not know, only this is checked.


def is_only_padding(warning: str, encoded: bytes) -> bool:
    """Whether libjpeg warns of filler after the last block. Damage leaves data over instead."""
    spare = re.search(r"(\d+) extraneous bytes before marker 0xd9", warning)
    if not spare:
        return False
    count, end = int(spare[1]), _end_of_picture(encoded)
    return count <= 8 or not any(encoded[end - count : end])


def _end_of_picture(encoded: bytes) -> int:
    """Where the closing marker stands."""
    position = len(_START)
    while found := _MARKER.search(encoded, position):
        marker, position = found[0][1], found.end()
        if marker == _END:
            return found.start()
        if not 0xD0 <= marker <= 0xD8:  # Restart markers have no length.
            position += int.from_bytes(encoded[position : position + 2])
    raise ValueError("the file ends early")
