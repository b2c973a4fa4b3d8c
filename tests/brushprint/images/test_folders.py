import numpy as np

from brushprint.images import picture_files
from tests.encoded import saved


def test_pictures_are_found_by_name_or_content_and_strays_are_not(tmp_path):
    picture = saved(np.zeros((4, 4), np.uint8), "JPEG")
    pictures = {"a/scan 1": picture, "a/z.JPG": picture, "broken.tif": b"", "raw.psd": b"8BPS"}
    strays = {
        **dict.fromkeys(["Thumbs.db", ".DS_Store", "a/z.JPG.xmp", "notes.txt"], b"BMW museum"),
        **dict.fromkeys(["a/._z.JPG", "__MACOSX/z.jpg", "@eaDir/z.jpg", ".cache/z.jpg"], picture),
    }
    for name, content in (strays | pictures).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "a/loop").symlink_to(tmp_path)
    assert picture_files([tmp_path]) == [tmp_path / name for name in pictures]


def test_a_file_that_is_named_is_kept_whatever_it_is(tmp_path):
    named = [tmp_path / "z.txt", tmp_path / "missing.jpg"]
    assert picture_files(named) == named
