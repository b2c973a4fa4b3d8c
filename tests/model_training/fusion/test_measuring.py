import numpy as np

from brushprint.features.fusion_channels import EXTRACTION
from model_training.fusion.copies import detail_copy
from model_training.fusion.measuring import Copies, measure_channels, measure_files
from model_training.fusion.table import AS_GIVEN
from tests import pictures


def test_a_picture_and_its_copy_measure_the_same_apart_as_together(tmp_path):
    path, copies = tmp_path / "work.jpg", Copies((detail_copy,))
    pictures.painting(size=(600, 480)).save(path)
    [together] = measure_files([path], EXTRACTION, copies)
    [(_, picture)] = measure_channels([path], EXTRACTION, Copies())
    [(_, copy)] = measure_channels([path], EXTRACTION, copies)
    assert (list(picture), list(copy)) == ([AS_GIVEN], [detail_copy.__name__])
    np.testing.assert_equal(picture | copy, together.channels)
