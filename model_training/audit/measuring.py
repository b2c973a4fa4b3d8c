"""What the audit keeps of each picture. It depends on no attribution, so it outlasts any edit."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from brushprint.arrays import Codes
from brushprint.catalog.examiner import Examined, thumbnail_of
from brushprint.catalog.folder.progress import Progress, digest
from brushprint.features.blank import require_marks
from brushprint.features.fusion_channels import SMALLEST_SIDE
from brushprint.features.monochrome import single_tone
from brushprint.features.view import View
from brushprint.models.painters.coding import Coder


@dataclass(frozen=True)
class Measured:
    sha256: str
    coder: str
    """The digest of what made the code. Models with one coder can use each other's codes."""
    code: bytes
    is_monochrome: bool


@dataclass(frozen=True)
class Measurer:
    coder: Coder
    coder_digest: str

    @classmethod
    def of(cls, coder: Coder) -> Measurer:
        center, axes = coder.projection.center, coder.projection.axes
        return cls(coder, digest(coder.extraction.key.encode() + center.tobytes() + axes.tobytes()))

    @property
    def working_size(self) -> int:
        return self.coder.extraction.working_size

    def has_made(self, earlier: Progress[Measured]) -> bool:
        return self.can_use(earlier.assessment)

    def can_use(self, measured: Measured) -> bool:
        return (measured.coder, len(measured.code)) == (self.coder_digest, self._length)

    def examine(self, view: View, earlier: Progress[Measured] | None) -> Examined[Measured]:
        extraction, sha256 = self.coder.extraction, view.picture.info.sha256
        view.require_judgeable(SMALLEST_SIDE, extraction)
        require_marks(pixels := view.pixels_for(extraction))
        code = self.coder.code(view).tobytes()
        measured = Measured(sha256, self.coder_digest, code, bool(single_tone(pixels)))
        return Examined(measured, thumbnail_of(view, view.corners))

    def codes(self, measured: Sequence[Measured]) -> Codes:
        joined = np.frombuffer(b"".join(each.code for each in measured), np.int8)
        return joined.reshape(len(measured), self._length)

    @property
    def _length(self) -> int:
        return len(self.coder.projection.axes)
