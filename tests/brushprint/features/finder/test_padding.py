import io

import numpy as np
import pytest
from PIL import Image, ImageOps

from brushprint.features.finder.padding import inside_padding
from tests.encoded import saved


@pytest.mark.parametrize("colour", ["black", "gray", "white"])
def test_bars_are_found_wherever_they_end_within_a_jpegs_blocks(shared, colour):
    work = Image.open(shared / "paintings/monet/2421c1c0.jpg")
    for bar in range(48, 64):
        padded = Image.open(
            io.BytesIO(saved(ImageOps.expand(work, (bar, 0), colour), "JPEG", quality=82))
        )
        box = inside_padding(np.asarray(padded)) * padded.size
        assert box.ravel() == pytest.approx([bar, 0, bar + work.width, work.height], abs=2)
