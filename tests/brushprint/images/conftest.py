import numpy as np
import pytest
from PIL import Image


@pytest.fixture(scope="session")
def reference(shared):
    """The 336×252 picture that `formats/same-picture` holds in 32 forms."""
    return np.asarray(Image.open(shared / "formats/same-picture/reference.png").convert("RGB"))
