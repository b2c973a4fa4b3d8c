"""The headers of a JPEG's frame and of its scans."""

import struct
from dataclasses import dataclass

HOLE = bytes(256)
"""What a lost disk sector leaves behind, at least."""


@dataclass(frozen=True)
class Frame:
    marker: int
    depth: int
    height: int
    width: int
    sampling: dict[int, tuple[int, int]]
    """For each component's id, its blocks across and down in a coded unit."""

    @classmethod
    def parse(cls, marker: int, body: bytes) -> Frame:
        depth, height, width, count = struct.unpack_from(">BHHB", body)
        sampling: dict[int, tuple[int, int]] = {}
        for name, factors, _ in struct.iter_unpack("3B", body[6 : 6 + 3 * count]):
            sampling[_unused(name, sampling)] = divmod(factors, 16)
        return cls(marker, depth, height, width, sampling)

    @property
    def is_progressive(self) -> bool:
        return self.marker & 3 == 2

    @property
    def is_lossless(self) -> bool:
        return self.marker & 3 == 3

    @property
    def is_arithmetic(self) -> bool:
        return bool(self.marker & 8)

    def units(self, components: list[int]) -> int:
        """How many coded units a scan of these components has."""
        side = 1 if self.is_lossless else 8
        across, down = self.sampling[components[0]] if len(components) == 1 else (1, 1)
        widest, tallest = map(max, zip(*self.sampling.values(), strict=True))
        columns = -(-self.width * across // (side * widest))
        return int(columns * -(-self.height * down // (side * tallest)))


@dataclass(frozen=True)
class Scan:
    tables: dict[int, tuple[int, int]]
    """For each component's id, the numbers of its DC and AC tables."""
    first: int
    last: int
    refines: bool
    is_final: bool
    """Whether it brings its coefficients' last bit."""

    @classmethod
    def parse(cls, body: bytes, frame: Frame) -> Scan:
        tables: dict[int, tuple[int, int]] = {}
        for name, numbers in struct.iter_unpack("2B", body[1:-3]):
            tables[_unused(name, tables)] = divmod(numbers, 16)
        first, last, bits = body[-3:] if frame.is_progressive else (0, 63, 0)
        if not (tables and first <= last <= 63 and tables.keys() <= frame.sampling.keys()):
            raise ValueError("a scan's header is broken")
        return cls(tables, first, last, bits >= 16, bits % 16 == 0)

    @property
    def completed(self) -> set[tuple[int, int]]:
        """The components and coefficients that need no further scan."""
        band = range(self.first, self.last + 1) if self.is_final else ()
        return {(component, coefficient) for component in self.tables for coefficient in band}


def _unused(name: int, taken: dict[int, tuple[int, int]]) -> int:
    """Some writers give all components one id; they are then told apart by their order."""
    while name in taken:
        name += 256
    return name
