"""These run in order on one cluster, which loses a worker and then its scheduler."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from brushprint.catalog.scorer import Scorer
from brushprint.cli import main
from brushprint.errors import BrushprintError
from brushprint.parallel import map_in_order, on_cluster
from scripts.live_service import wait_until
from tests.brushprint.fetch.server import Server, info_json
from tests.dask_cluster import running_cluster
from tests.pictures import painting_jpeg
from tests.studio import fill_studio, train


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with running_cluster(folder, workers=2) as running:
        yield *running, folder / "cache"


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    return fill_studio(tmp_path_factory.mktemp("data") / "studio", 12)


def worker_id(_):
    time.sleep(0.05)
    return os.getpid()


def test_both_workers_get_work(cluster):
    address, (_, *workers), _ = cluster
    with on_cluster(address):
        ids = set(map_in_order(worker_id, range(40), "Naming"))
    assert ids == {worker.pid for worker in workers}


def test_results_come_in_order_and_items_are_sent_only_as_they_are_needed(cluster):
    taken = []

    class Items(list):
        def __iter__(self):
            return (taken.append(item) or item for item in super().__iter__())

    with on_cluster(cluster[0]):
        results = map_in_order(abs, Items(range(0, -100, -1)), None)
        assert next(results) == 0 and len(taken) < 50
        assert list(results) == list(range(1, 100))


def test_a_catalogues_files_and_downloads_are_examined_by_the_workers(
    cluster, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "0.jpg").write_bytes(painting_jpeg(0))
    (tmp_path / "small.jpg").write_bytes(painting_jpeg(1, (60, 50)))
    with Server() as server:
        url = server.add("/1.jpg", painting_jpeg(1))
        tiled = server.add_service("/2", info_json(3, 1, 640, 480, maxWidth=400))
        rows = ["id,image", "a,0.jpg", f"b,{url}", f"c,{tiled}/info.json", "d,small.jpg"]
        (tmp_path / "export.csv").write_text("\n".join(rows))
        command = ["catalog", "export.csv", "--model", "van-gogh-paper", "--no-styles", "--out"]
        main([*command, "here"])
        monkeypatch.setattr(Scorer, "examine", None)  # Only the workers can still do it.
        with on_cluster(cluster[0]):
            main([*command, "there"])
    here, there = ((tmp_path / out / "results.csv").read_text() for out in ("here", "there"))
    assert here == there and here.count("consistent,") == 3


def test_training_equals_the_local_one_though_a_worker_is_killed(
    cluster, studio, tmp_path, monkeypatch
):
    address, (_, victim, _), workers_cache = cluster
    monkeypatch.chdir(studio.parent)

    def kill_midway():
        wait_until(lambda: any(workers_cache.rglob("features/*/*.safetensors")), 120)
        victim.kill()

    local, remote = tmp_path / "local" / "model", tmp_path / "remote" / "model"
    with ThreadPoolExecutor() as pool:
        killing = pool.submit(kill_midway)
        assert train("studio", remote, "--bootstrap", 6, "--scheduler", address) == 0
        assert killing.done() and killing.exception() is None
    assert not (remote.parent / "cache").exists()
    assert train("studio", local, "--bootstrap", 6) == 0
    assert remote.read_bytes() == local.read_bytes()


def test_scores_equal_the_local_ones(cluster, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for seed in range(5):
        (tmp_path / f"{seed}.jpg").write_bytes(painting_jpeg(seed))
    command = ["score", ".", "gone.jpg", "--model", "van-gogh-paper", "--format", "jsonl"]
    assert main(command) == 1
    local = capsys.readouterr().out
    assert main([*command, "--scheduler", cluster[0]]) == 1
    assert capsys.readouterr().out == local and local.count('"verdict"') == 5


def test_losing_the_scheduler_is_an_error_and_no_hang(cluster):
    address, (scheduler, *_), _ = cluster
    with pytest.raises(BrushprintError, match="cluster lost"), on_cluster(address):
        for _ in map_in_order(time.sleep, [0.05] * 200, "Sleeping"):
            scheduler.kill()
