"""The service is ready only when every route that it offers is."""

from pathlib import Path

import numpy as np
import pytest

from brushprint.errors import BrushprintError
from brushprint.images import to_jpeg
from brushprint.models.loading import load
from brushprint.settings import cache_folder
from scripts.live_service import running_service, wait_until
from service.settings import read_settings
from tests.pictures import painting

INDEX = Path(__file__).parents[1] / "format_1/collection.index"


def test_with_an_index_it_is_never_ready_without_the_text_tower(paper_service, tmp_path):
    model = load("styles")
    model.warm_up()
    converted = Path("encoder", model.encoder.revision)
    (tmp_path / converted).mkdir(parents=True)
    for file in (cache_folder() / converted).glob("vision.safetensors"):
        (tmp_path / converted / file.name).symlink_to(file)
    cut_off = {
        "BRUSHPRINT_CACHE": str(tmp_path),
        "BRUSHPRINT_ENCODER_DIR": "",
        "HF_HUB_CACHE": str(tmp_path),
        "HF_HUB_OFFLINE": "1",
    }
    with (
        pytest.raises(RuntimeError, match="offline mode is on") as stopped,
        paper_service("--index", INDEX, "--workers", 1, **cut_off),
    ):
        pass
    assert "Ready at" not in str(stopped.value)


def test_it_is_not_ready_while_the_default_model_is_gone(paper_service, problem, tmp_path):
    model, file = load("van-gogh-paper"), tmp_path / "mine.brushprint"
    model.save(file)
    with paper_service("--models", tmp_path, BRUSHPRINT_DEFAULT_MODEL="mine") as service:
        assert service.client.get("/readyz").is_success
        file.unlink()
        wait_until(lambda: service.client.get("/readyz").is_error)
        assert "default model" in problem(service.client.get("/readyz"), 503)
        assert service.metric("brushprint_rejections_total", reason="busy") == 0
        model.save(file)
        wait_until(lambda: service.client.get("/readyz").is_success)


def test_the_default_model_is_an_artists_whatever_is_listed_first():
    with running_service(BRUSHPRINT_BUILT_IN_MODELS="styles,van-gogh-paper") as service:
        answer = service.client.post("/v1/score", content=to_jpeg(np.asarray(painting(0)), 90))
    assert answer.json()["model"]["name"] == "van-gogh-paper"


def test_a_switch_that_is_neither_on_nor_off_is_refused(monkeypatch):
    monkeypatch.setenv("BRUSHPRINT_SHARE_FILES", "true")
    with pytest.raises(BrushprintError, match="Set it to 1"):
        read_settings()
