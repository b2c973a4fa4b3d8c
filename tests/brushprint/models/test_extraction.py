"""A stored model is measured its own way, whatever other models or new training use."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import brushprint
from brushprint.features import fusion_channels, style_channels
from brushprint.features.encoder.vision import ImageEncoder
from brushprint.features.extraction import FORMAT_1
from brushprint.features.view import view_of
from brushprint.models.artifact import write_artifact
from tests.pictures import painting

STORED = Path(__file__).parents[2] / "format_1"
PICTURE = STORED / "pictures/dabs-large.jpg"


def numbers(answer):
    parts = getattr(answer, "contributions", None)
    return [part.value for part in parts] if parts else [style.score for style in answer.styles]


@pytest.fixture(params=["fusion", "style"])
def model(request):
    return brushprint.load(STORED / f"{request.param}.brushprint")


def with_extraction(model, folder, **changes):
    card = model.artifact.card
    changed = card | {"extraction": card["extraction"] | changes}
    write_artifact(folder / "changed.brushprint", changed, model.artifact.arrays)
    return brushprint.load(folder / "changed.brushprint")


def test_two_extractions_share_a_view_without_mixing(model, tmp_path):
    other = with_extraction(model, tmp_path, working_size=300, recompression=40)
    assert (model.card.extraction, other.working_size) == (FORMAT_1, 300)
    view = view_of(PICTURE)
    shared = [numbers(each.score(view)) for each in (other, model)]
    assert shared[0] != shared[1] == numbers(model.score(PICTURE))


def test_a_new_revision_of_the_channels_leaves_stored_models_alone(model, monkeypatch):
    before = model.score(PICTURE)
    for channels in (fusion_channels, style_channels):
        monkeypatch.setitem(channels.REVISIONS, 99, {})
        monkeypatch.setattr(channels, "EXTRACTION", replace(FORMAT_1, channels=99, working_size=99))
    assert brushprint.load(STORED / f"{model.info.name}.brushprint").score(PICTURE) == before


@pytest.mark.parametrize(
    "changes", [{"channels": 99}, {"encoder": {"repository": "a/b", "revision": "c"}}]
)
def test_an_extraction_from_a_later_release_is_refused_on_opening(model, tmp_path, changes):
    with pytest.raises(brushprint.ModelError, match="Upgrade Brushprint"):
        with_extraction(model, tmp_path, **changes)


def test_models_that_agree_share_one_pass_through_each_encoder(monkeypatch):
    models = [brushprint.load(name) for name in ("van-gogh", "styles", "painters")]
    models[0].warm_up()
    passes, encode = [], ImageEncoder.encode
    monkeypatch.setattr(
        ImageEncoder, "encode", lambda *args: passes.append(args[0]) or encode(*args)
    )
    view = view_of(painting(0, (900, 700)))
    for model in models:
        model.score(view)
    assert len(passes) == len(set(passes)) == len({model.encoder for model in models}) == 2


def test_extractions_differ_in_their_keys():
    changes = {"working_size": 1, "recompression": 1, "recompressed_above": 1, "channels": 2}
    keys = [FORMAT_1.key, *(replace(FORMAT_1, **{name: it}).key for name, it in changes.items())]
    assert len(np.unique(keys)) == 5
