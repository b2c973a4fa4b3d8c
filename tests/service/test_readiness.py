"""The service is ready only when every route that it offers is."""

from pathlib import Path

import pytest

from brushprint.models.loading import load
from brushprint.settings import cache_folder
from scripts.live_service import wait_until

INDEX = Path(__file__).parents[1] / "format_1/collection.index"


def test_with_an_index_it_is_never_ready_without_the_text_tower(paper_service, tmp_path):
    model = load("styles")
    model.warm_up()
    converted = Path("encoder", model.encoder.revision)
    (tmp_path / converted).mkdir(parents=True)
    for file in (cache_folder() / converted).glob("vision-*.safetensors"):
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
