import pytest

from brushprint.models.artifact import read_artifact, write_artifact
from brushprint.models.loading import built_in_paths, load
from scripts.live_service import wait_until
from service import model_folder
from service.registry import Registry


def publish(path, threshold):
    """A copy of the built-in model, known by its threshold."""
    artifact = read_artifact(built_in_paths()["van-gogh-paper"])
    write_artifact(path, artifact.card | {"threshold": threshold}, artifact.arrays)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "models").mkdir()
    return tmp_path / "models"


def test_a_kubernetes_volume_is_followed_and_a_torn_file_is_outlasted(
    paper_service, folder, painting
):
    publish(folder / "..first/mine.brushprint", 1.0)
    (folder / "..data").symlink_to("..first")
    (folder / "mine.brushprint").symlink_to("..data/mine.brushprint")
    with paper_service("--models", folder) as service:

        def threshold():
            return service.client.post("/v1/score?model=mine", content=painting).json()["threshold"]

        assert threshold() == 1.0
        publish(folder / "..second/mine.brushprint", 2.0)
        (folder / "..new").symlink_to("..second")
        (folder / "..new").replace(folder / "..data")
        wait_until(
            lambda: service.metric("brushprint_model_loads_total", outcome="loaded") == 2, 10
        )
        assert threshold() == 2.0

        wait_until(lambda: any(service.scratch.glob("*/mine.brushprint")))
        torn = (folder / "mine.brushprint").read_bytes()[:-100]
        (folder / "mine.brushprint").write_bytes(torn)
        wait_until(lambda: service.metric("brushprint_model_file_refused", model="mine"), 10)
        assert threshold() == 2.0
        assert any("damaged" in line["message"] for line in service.log())

        service.workers()[0].kill()
        wait_until(lambda: sum("Ready" in line["message"] for line in service.log()) == 2)
        assert threshold() == 2.0


def test_files_come_and_go(folder, tmp_path, monkeypatch):
    built_in = load("van-gogh-paper")
    registry = Registry({"van-gogh-paper": built_in}, "van-gogh-paper")
    followed = model_folder.ModelFolder(folder, tmp_path / "kept", registry)
    for name in ("van-gogh-paper", "new", ".hidden", ".versions/old"):
        publish(folder / f"{name}.brushprint", 9.0)
    followed.refresh()
    assert list(registry.models) == ["van-gogh-paper", "new"]

    for path in folder.glob("[nv]*"):
        path.unlink()
    followed.refresh()
    assert [model.rule.threshold for model in registry.models.values()] == [9.0, 9.0]

    monkeypatch.setattr(model_folder, "FORGET_SECONDS", 0)
    followed.refresh()
    assert list(registry.models) == ["van-gogh-paper"]
    assert registry.get("van-gogh-paper") is built_in


def test_a_file_out_of_reach_is_not_taken_for_a_deleted_one(folder, tmp_path):
    registry = Registry({}, "mine")
    followed = model_folder.ModelFolder(folder, tmp_path / "kept", registry)
    publish(folder / "mine.brushprint", 9.0)
    followed.refresh()
    live = registry.get("mine")
    (folder / "mine.brushprint").unlink()
    # Root may look anywhere, so a name too long stands in for a failing disk.
    (folder / "mine.brushprint").symlink_to("x" * 300)
    with pytest.raises(OSError, match="too long"):
        followed.refresh()
    assert registry.get("mine") is live
