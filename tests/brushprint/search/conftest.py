import shutil
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from brushprint.features.encoder.vision import ImageEncoder, image_encoder
from brushprint.features.extraction import FORMAT_1
from brushprint.search import entries
from brushprint.search.captions import Caption
from brushprint.search.header import Header
from brushprint.search.index_file import writing
from brushprint.search.indexing import update_index
from tests.pictures import painting_jpeg

FORMAT_1_FILES = Path(__file__).parents[2] / "format_1"
_encodings = {}


@pytest.fixture
def encoded(monkeypatch):
    """The pixels that the encoder was given. The same few recur, so its answers are remembered."""
    image_encoder(FORMAT_1.encoder)  # It encodes a probe of its own when it is loaded.
    encode, asked = ImageEncoder.encode, []

    def remembering(self, pixels):
        asked.append(key := pixels.tobytes())
        if key not in _encodings:
            _encodings[key] = encode(self, pixels)
        return _encodings[key]

    monkeypatch.setattr(ImageEncoder, "encode", remembering)
    return asked


@pytest.fixture(scope="session")
def small_model():
    return FORMAT_1_FILES / "style.brushprint"


@pytest.fixture
def index(tmp_path, monkeypatch, encoded, small_model):
    """Updates the file `index` in the working folder, which is the test's own."""
    monkeypatch.chdir(tmp_path)
    return lambda *paths, **options: update_index("index", paths, small_model, **options)


@pytest.fixture(scope="session")
def paint():
    """Writes pictures. Those with the same first letter in their names are the same."""
    jpeg = cache(lambda letter: painting_jpeg(ord(letter), (120, 96)))

    def write(*names):
        for path in map(Path, names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(jpeg(path.name[0]))

    return write


@pytest.fixture
def format_1(tmp_path):
    """The index that 0.1.0 wrote, as `index`, and copies of its pictures in `pictures`."""
    shutil.copytree(FORMAT_1_FILES / "pictures", tmp_path / "pictures")
    return shutil.copy(FORMAT_1_FILES / "collection.index", tmp_path / "index")


@pytest.fixture
def synthetic(tmp_path):
    """Adds entries with the given embeddings to the index at `name`, and gives its path."""

    def add(embeddings, thumbnails=None, paths=None, name="index"):
        header = Header(FORMAT_1, "", ["a"], [], {})
        with writing(tmp_path / name, header) as database, database:
            start = len(list(entries.all_paths(database)))
            for at, embedding in enumerate(embeddings):
                path = Path(paths[at]) if paths else tmp_path / str(start + at)
                thumbnail = thumbnails[at] if thumbnails else b""
                entry = entries.Entry(path, entries.Stamp("", ""), embedding, np.ones(1), thumbnail)
                entries.add(database, entry, Caption(path.stem, []))
        return tmp_path / name

    return add
