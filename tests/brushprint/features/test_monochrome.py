import numpy as np
import pytest
from PIL import Image, ImageOps

from brushprint.features.monochrome import single_tone
from tests.pictures import painting


@pytest.mark.parametrize("light", [1, 0.5, 0.3])
def test_dim_light_changes_no_answer(light):
    grey = painting(0).convert("L")
    sepia = ImageOps.colorize(grey, "black", (240, 215, 170))
    muted = Image.blend(sepia, painting(0), 0.25)
    lit = [(light * np.asarray(it)).astype(np.uint8) for it in (grey.convert("RGB"), sepia, muted)]
    assert list(map(single_tone, lit)) == ["grey", "toned", None]


def test_a_dark_painting_in_a_dim_gallery_is_in_colour(shared):
    canvas = Image.open(shared / "walls" / "33.jpg").crop((157, 85, 609, 373))
    assert single_tone(np.asarray(canvas)) is None
