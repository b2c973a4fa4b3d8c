"""Stepping through a JPEG's Huffman codes (ITU-T T.81, annexes F, G and H) without decoding."""

import numpy as np
from numpy.typing import NDArray

from brushprint.arrays import Indices
from brushprint.compiling import compiled, kernel_part

type Bytes = NDArray[np.uint8]
type Table = NDArray[np.uint16]
"""For each 16 bits: the length of the code that they start with, times 256, plus its symbol."""

SEQUENTIAL, DIFFERENCES, DC_REFINEMENT, AC_FIRST, AC_REFINEMENT = range(5)
BROKEN = 2**62
"""A position past the end of any data."""


@kernel_part
def _peek(data: Bytes, position: int) -> int:
    """Sixteen bits, with zeros past the end."""
    bits = 0
    for at in range(position >> 3, (position >> 3) + 3):
        bits = (bits << 8) | (int(data[at]) if at < len(data) else 0)
    return (bits >> (8 - (position & 7))) & 0xFFFF


@kernel_part
def _symbol(data: Bytes, position: int, table: Table) -> tuple[int, int]:
    """The next symbol, and the position after its code."""
    entry = int(table[_peek(data, position)])
    return entry & 0xFF, position + (entry >> 8) if entry else BROKEN


@compiled
def step_over(
    data: Bytes,
    position: int,
    units: int,
    mode: int,
    band: tuple[int, int],
    tables: Table,
    blocks: Indices,
    history: Indices,
) -> int:
    """The position in bits after `units` coded units, or `BROKEN` if they are not all there.

    With `units` of -1, it goes on until only padding is left. `band` has the first and last AC
    coefficient, and `blocks` the DC and AC table of each block in a unit. In a progressive AC
    scan, `history` has a bit for each coefficient of each block that is known not to be zero.
    """
    first, last = band
    end, unit, empty_blocks = 8 * len(data), 0, 0
    while unit != units:
        spare = end - position
        if units < 0 and spare < 8 and _peek(data, position) >> (16 - spare) == (1 << spare) - 1:
            return end
        known = history[unit] if unit < len(history) else 0
        for block in range(len(blocks)):
            if mode == DC_REFINEMENT:
                position += 1
            elif mode <= DIFFERENCES:
                size, position = _symbol(data, position, tables[blocks[block, 0]])
                position += size & 15
            k = first if mode == SEQUENTIAL or mode >= AC_FIRST else last + 1
            while k <= last and not empty_blocks and position <= end:
                symbol, position = _symbol(data, position, tables[blocks[block, 1]])
                zeros, size = symbol >> 4, symbol & 15
                if size == 0 and zeros < 15:
                    empty_blocks = 1
                    if mode != SEQUENTIAL:
                        empty_blocks = (1 << zeros) + (_peek(data, position) >> (16 - zeros))
                        position += zeros
                    break
                position += size
                if mode == AC_REFINEMENT:
                    # A known coefficient does not count as a zero, and has a bit of its own.
                    while k <= last and (zeros or (known >> k) & 1):
                        position += (known >> k) & 1
                        zeros -= 1 - ((known >> k) & 1)
                        k += 1
                else:
                    k += zeros
                if size and k > last:
                    return BROKEN
                if size:
                    known |= 1 << k
                k += 1
            if empty_blocks:
                empty_blocks -= 1
                for rest in range(k, last + 1 if mode == AC_REFINEMENT else k):
                    position += (known >> rest) & 1
        if position > end:
            return BROKEN
        if unit < len(history):
            history[unit] = known
        unit += 1
    return BROKEN if empty_blocks else position


def code_table(counts: bytes, symbols: bytes) -> Table:
    """From a DHT segment's number of codes of each length, and their symbols."""
    lengths = np.repeat(np.arange(1, 17), list(counts))
    entries = np.repeat(lengths * 256 + np.frombuffer(symbols, np.uint8), 2 ** (16 - lengths))
    return np.pad(entries, (0, 2**16 - len(entries))).astype(np.uint16)
