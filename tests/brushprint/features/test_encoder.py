import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from brushprint.errors import EncoderError
from brushprint.features.encoder import vision
from brushprint.features.encoder.descriptions import SIGLIP2_BASE as BASE
from brushprint.features.encoder.text import embed_texts
from brushprint.features.encoder.vision import image_encoder
from brushprint.features.extraction import FORMAT_1
from brushprint.features.view import view_of
from brushprint.images import resize
from tests.exact_encoder import exact_encoder
from tests.pictures import painting


@pytest.fixture(scope="module")
def paintings():
    return [np.asarray(painting(seed)) for seed in range(3)]


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_a_picture_does_not_depend_on_those_encoded_beside_it(paintings):
    alone = [image_encoder(BASE).encode(pixels) for pixels in paintings]
    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(image_encoder(BASE).encode, paintings * 2))
    for first, second in zip(alone * 2, together, strict=True):
        assert np.array_equal(first.embedding, second.embedding)
        assert np.array_equal(first.tokens[6], second.tokens[6])


def test_words_find_the_picture_that_they_describe(shared):
    train = view_of(shared / "photos/0263b849.jpg").encoding_for(FORMAT_1).embedding
    texts = embed_texts(["A photo of a TRAIN", "a photo of a cat", "word " * 500], BASE)
    assert (texts @ train).argmax() == 0


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="The instruction set is x86's.")
def test_a_cpu_without_vnni_still_gets_faithful_results(tmp_path):
    painting(0).save(path := tmp_path / "painting.png")
    code = f"""
from brushprint.features.encoder.descriptions import SIGLIP2_BASE as BASE
from brushprint.features.extraction import FORMAT_1
from brushprint.features.view import view_of
print(*view_of({str(path)!r}).encoding_for(FORMAT_1).embedding)"""
    embedding = np.array(run_python(code, ONEDNN_MAX_CPU_ISA="AVX2").stdout.split(), float)
    assert (
        embedding @ exact_encoder(BASE).encode(view_of(path).pixels_for(FORMAT_1)).embedding > 0.998
    )


def test_a_cpu_that_computes_int8_inexactly_gets_faithful_floats(paintings, monkeypatch, caplog):
    monkeypatch.setattr(vision, "MIN_REFERENCE_COSINE", 2)
    monkeypatch.setattr(vision, "is_compiled", lambda *_: False)
    floats = vision._checked_encoder.__wrapped__(BASE).encode(paintings[0]).embedding
    assert "inexactly" in caplog.text
    assert floats @ exact_encoder(BASE).encode(paintings[0]).embedding > 0.998


def test_importing_the_runtime_starts_no_telemetry():
    code = "import sys, brushprint.features.encoder.vision; print(*sys.modules)"
    modules = run_python(code).stdout
    assert "openvino" in modules
    assert "telemetry" not in modules
    assert "torch" not in modules.split()


def test_with_no_network_and_no_cache_the_error_says_what_to_do(tmp_path):
    code = "import brushprint; brushprint.load().warm_up()"
    folders = {"BRUSHPRINT_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    stderr = run_python(code, HF_HUB_OFFLINE="1", BRUSHPRINT_ENCODER_DIR="", **folders).stderr
    assert "EncoderError" in stderr
    assert "set BRUSHPRINT_ENCODER_DIR" in stderr


def test_a_named_folder_must_hold_the_pinned_weights(tmp_path, monkeypatch):
    monkeypatch.setenv("BRUSHPRINT_CACHE", str(tmp_path))
    monkeypatch.setenv("BRUSHPRINT_ENCODER_DIR", str(tmp_path))
    with pytest.raises(EncoderError, match=r"has no model\.safetensors"):
        exact_encoder(BASE)
    (tmp_path / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(EncoderError, match="another model's"):
        exact_encoder(BASE)


@pytest.mark.slow
def test_both_towers_match_the_reference_implementation(shared):
    originals = sorted((shared / "originals").iterdir())[2:]
    paintings = [view_of(path).pixels_for(FORMAT_1) for path in originals]
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    pinned = {"pretrained_model_name_or_path": BASE.repository, "revision": BASE.revision}
    texts = ["a harbour at dawn, by claude monet", "un vase de tournesols"]
    ids = transformers.AutoTokenizer.from_pretrained(**pinned)(
        texts, padding="max_length", max_length=64, return_tensors="pt"
    ).input_ids
    squares = np.array([resize(pixels, 224, 224) for pixels in paintings])
    with torch.inference_mode():
        model = transformers.AutoModel.from_pretrained(**pinned)
        inputs = torch.tensor(squares).permute(0, 3, 1, 2) / 127.5 - 1
        reference = model(input_ids=ids, pixel_values=inputs)
        layers = model.vision_model(pixel_values=inputs, output_hidden_states=True).hidden_states
    exact = [exact_encoder(BASE).encode(pixels) for pixels in paintings]
    embeddings = np.array([each.embedding for each in exact])
    assert embeddings == pytest.approx(reference.image_embeds.numpy(), abs=1e-4)
    assert exact[0].tokens[6] == pytest.approx(layers[6][0].numpy(), abs=1e-2)
    cosines = (reference.image_embeds @ reference.text_embeds.T).numpy()
    assert embeddings @ embed_texts(texts, BASE).T == pytest.approx(cosines, abs=8e-5)
    fast = np.array([image_encoder(BASE).encode(pixels).embedding for pixels in paintings])
    assert (fast * embeddings).sum(axis=1).min() > 0.998
