"""The commands that need the encoder give the same results on a cluster as on this machine."""

import shutil

import pytest

from brushprint.cli import main
from brushprint.settings import cache_folder
from tests.dask_cluster import running_cluster

pytestmark = pytest.mark.slow


def with_encoder(folder):
    """An empty feature cache beside the converted encoder."""
    encoder = cache_folder() / "encoder"
    encoder.mkdir(parents=True, exist_ok=True)
    (folder / "cache").mkdir()
    (folder / "cache" / "encoder").symlink_to(encoder)
    return folder


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with running_cluster(with_encoder(tmp_path_factory.mktemp("cluster")), workers=2) as running:
        yield running[0]


@pytest.fixture
def both_ways(address, shared, tmp_path, monkeypatch, capsys):
    """Run a command here and on the cluster, with OUT in it as `here` and as `there`."""
    for artist in ("van-gogh", "monet"):
        (tmp_path / "data" / artist).mkdir(parents=True)
        for picture in sorted((shared / "paintings" / artist).iterdir())[:12]:
            shutil.copy(picture, tmp_path / "data" / artist)
    monkeypatch.setenv("BRUSHPRINT_CACHE", str(with_encoder(tmp_path) / "cache"))
    monkeypatch.chdir(tmp_path)

    def run(command):
        return [
            printed(capsys, command.replace("OUT", out) + where)
            for out, where in (("here", ""), ("there", f" --scheduler {address}"))
        ]

    return run


def printed(capsys, command):
    assert main(command.split()) == 0
    return capsys.readouterr().out


def test_train_style_and_index(both_ways, tmp_path, capsys):
    both_ways("train-style data --out OUT")
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()
    both_ways("index data --model here --out OUT.index")
    here, there = (
        printed(capsys, f"search {out}.index --style monet --limit 24 --format jsonl")
        for out in ("here", "there")
    )
    assert here == there and len(here.splitlines()) == 24


def test_train_and_score(both_ways, tmp_path):
    both_ways("train data --artist van-gogh --force --out OUT")
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()
    here, there = both_ways("score data --model here --format jsonl")
    assert here == there and len(here.splitlines()) == 24


def test_audit(both_ways, tmp_path):
    pictures = sorted(tmp_path.glob("data/*/*"))
    rows = (f"{it.stem},{it.parent.name},{it.relative_to(tmp_path)}\n" for it in pictures)
    (tmp_path / "export.csv").write_text("id,artist,path\n" + "".join(rows))
    both_ways("audit export.csv --out OUT")
    here, there = ((tmp_path / out / "results.csv").read_text() for out in ("here", "there"))
    assert here == there and here.count(",judged,") == 24
