"""A SigLIP 2 of another size is one more description. This one is tiny, with the awkward traits of
the largest: sharded weights, a side that is no multiple of the patch, and an odd hidden width."""

import hashlib
import shutil
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy

from brushprint.arrays import unit_rows
from brushprint.features.encoder import weights
from brushprint.features.encoder.descriptions import (
    DESCRIPTIONS,
    SIGLIP2_BASE,
    Description,
)
from brushprint.features.encoder.text import embed_texts
from brushprint.features.encoder.vision import image_encoder
from brushprint.features.extraction import FORMAT_1
from brushprint.features.fusion_channels import REVISIONS
from brushprint.features.view import view_of
from brushprint.images import resize
from tests.brushprint.features.tiny_encoder import (
    DEPTH,
    HEADS,
    HIDDEN,
    PATCH,
    SIDE,
    TEXT_DEPTH,
    TEXT_WIDTH,
    TINY,
    WIDTH,
    tiny_weights,
)
from tests.exact_encoder import exact_encoder
from tests.pictures import painting


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    everything = tiny_weights()
    root = tmp_path_factory.mktemp("encoders")
    (folder := root / TINY.repository).mkdir(parents=True)
    shutil.copy(weights.tokenizer_file(SIGLIP2_BASE), folder)
    checkpoints = {}
    for shard in range(2):
        content = safetensors.numpy.save(dict(list(everything.items())[shard::2]))
        (folder / f"{shard}.safetensors").write_bytes(content)
        checkpoints[f"{shard}.safetensors"] = hashlib.sha256(content).hexdigest()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(
            DESCRIPTIONS, TINY, Description(SIDE, PATCH, WIDTH, HEADS, DEPTH, checkpoints)
        )
        patch.setenv("BRUSHPRINT_ENCODER_DIR", str(root))
        patch.setenv("BRUSHPRINT_CACHE", str(root / "cache"))
        yield everything


def test_the_channels_and_both_towers_follow_the_description(published):
    picture, extraction = painting(0), replace(FORMAT_1, encoder=TINY)
    view = view_of(picture, view_of(picture).picture.whole)
    lengths = [len(channel.measure(view, extraction)) for channel in REVISIONS[1].values()]
    assert lengths[1:] == [2 * WIDTH, 2 * WIDTH, WIDTH]
    fast, exact = (it(TINY).encode(np.asarray(picture)) for it in (image_encoder, exact_encoder))
    assert {layer: tokens.shape for layer, tokens in fast.tokens.items()} == dict.fromkeys(
        (2, 4, 6, 8), (25, WIDTH)
    )
    assert fast.embedding @ exact.embedding > 0.99
    assert embed_texts(["a harbour", "a vase"], TINY).shape == (2, WIDTH)


@pytest.mark.slow
def test_it_matches_the_reference_implementation(published):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    sizes = {"num_attention_heads": HEADS, "intermediate_size": HIDDEN}
    config = transformers.SiglipConfig(
        vision_config=sizes
        | {
            "hidden_size": WIDTH,
            "num_hidden_layers": DEPTH,
            "image_size": SIDE,
            "patch_size": PATCH,
        },
        text_config=sizes
        | {
            "hidden_size": TEXT_WIDTH,
            "num_hidden_layers": TEXT_DEPTH,
            "vocab_size": 256_000,
            "projection_size": WIDTH,
        },
    )
    model = transformers.SiglipModel(config).eval()
    loaded = model.load_state_dict({n: torch.tensor(a) for n, a in published.items()}, strict=False)
    assert set(loaded.missing_keys) == {"logit_scale", "logit_bias"}
    square = resize(np.asarray(painting(0)), SIDE, SIDE)
    with torch.inference_mode():
        inputs = torch.tensor(square[None]).permute(0, 3, 1, 2) / 127.5 - 1
        reference = model(input_ids=torch.tensor([[1] + [0] * 63]), pixel_values=inputs)
    ours = exact_encoder(TINY).encode(square).embedding
    assert ours == pytest.approx(unit_rows(reference.image_embeds.numpy()[0]), abs=1e-4)
    assert embed_texts([""], TINY) == pytest.approx(reference.text_embeds.numpy(), abs=1e-3)
