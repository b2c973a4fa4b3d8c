import json
import shutil

import pytest
from PIL import Image

import brushprint
from brushprint.cli import main
from brushprint.errors import ModelError
from model_training.promotion.registry import RegisteredModel
from tests.studio import fill_workshop

WIDE = "--margin 0.3"
"""Ten pictures of a kind can rule out so large a loss."""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return fill_workshop(tmp_path_factory.mktemp("made"), holdout=10)


@pytest.fixture
def run(made, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("BRUSHPRINT_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(made)

    def command(line):
        capsys.readouterr()
        status = main([*line.split(), "--models", str(tmp_path)])
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if printed.out else printed.err

    return command


def test_promote_refuse_and_roll_back(made, tmp_path, run):
    live = tmp_path / "live.brushprint"
    assert run("promote first.brushprint --name live --holdout holdout")[0] == 0

    status, answer = run(f"promote second.brushprint --name live --holdout holdout studio {WIDE}")
    assert (status, answer["promoted"], answer["left_out"]) == (0, True, 18)
    assert [each["pictures"] for each in answer["comparisons"]] == [10, 10, 10]
    assert [each["live_correct"] for each in answer["comparisons"]] == [10, 10, 10]

    status, answer = run(f"promote fooled.brushprint --name live --holdout holdout {WIDE}")
    assert (status, answer["promoted"]) == (3, False) and "imitations" in answer["reason"]
    assert live.read_bytes() == (made / "second.brushprint").read_bytes()

    status, answer = run("rollback live")
    assert (status, answer["live"]) == (0, brushprint.load("first.brushprint").info.id)
    assert live.read_bytes() == (made / "first.brushprint").read_bytes()
    assert brushprint.load(answer["kept_at"]).info.id == answer["withdrawn"]
    assert run("rollback live") == (
        1,
        "brushprint: live has no earlier version. Promote another model.\n",
    )


def test_a_candidate_under_another_file_name_still_meets_the_live_model(tmp_path, run):
    run("promote first.brushprint --holdout holdout")
    status, answer = run(f"promote fooled.brushprint --holdout holdout {WIDE}")
    assert (status, answer["name"]) == (3, "first")
    assert run("promote second.brushprint --name second --holdout holdout")[0] == 0
    assert "several models of Van Gogh" in run("promote fooled.brushprint --holdout holdout")[1]
    assert not (tmp_path / "fooled.brushprint").exists()


def test_ten_pictures_cannot_show_that_a_candidate_is_no_worse(made, tmp_path, run):
    run("promote first.brushprint --name live --holdout holdout")
    status, answer = run("promote second.brushprint --name live --holdout holdout")
    assert (status, answer["promoted"]) == (3, False)
    assert {(it["lost"], it["no_worse"]) for it in answer["comparisons"]} == {(0, False)}
    assert "it takes 59 unrelated pictures" in answer["reason"]
    assert (tmp_path / "live.brushprint").read_bytes() == (made / "first.brushprint").read_bytes()


def test_a_first_candidate_is_scored_and_must_beat_chance(made, tmp_path, run):
    swapped = tmp_path / "swapped"
    for theirs, ours in (("monet", "Van Gogh"), ("Van Gogh", "monet")):
        shutil.copytree(made / "holdout" / theirs, swapped / ours)
    status, answer = run(f"promote first.brushprint --holdout {swapped}")
    assert status == 3 and "does not beat chance" in answer["reason"]
    assert not (tmp_path / "first.brushprint").exists()

    status, answer = run("promote first.brushprint --holdout holdout")
    assert (status, answer["live"]) == (0, None)
    assert answer["models"][0]["rates"]["own_works"]["accepted"] == 10


def test_a_dry_run_decides_and_writes_nothing(tmp_path, run):
    status, answer = run("promote first.brushprint --name live --holdout holdout --dry-run")
    assert (status, answer["passed"], answer["promoted"]) == (0, True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["cache"]
    run("promote first.brushprint --name live --holdout holdout")
    assert run(f"promote fooled.brushprint --name live --holdout holdout --dry-run {WIDE}")[0] == 3


def test_pictures_seen_in_training_prove_nothing(run):
    run("promote first.brushprint --name live --holdout holdout")
    status, answer = run("promote second.brushprint --name live --holdout studio")
    assert status == 3 and "0 own works and 0 rivals" in answer["reason"]


def test_other_photographs_of_training_works_prove_nothing(made, tmp_path, run):
    (again := tmp_path / "again/Van Gogh").mkdir(parents=True)
    for number in range(2):
        Image.open(made / f"studio/Van Gogh/{number}.bmp").save(again / f"{number}.jpg", quality=90)
    run("promote first.brushprint --name live --holdout holdout")
    _, answer = run(f"promote second.brushprint --name live --holdout holdout {again.parent}")
    assert [it["reason"] for it in answer["left_out_pictures"]] == ["same_object"] * 2


def test_an_unreadable_picture_stops_it(tmp_path, run):
    (torn := tmp_path / "torn/monet").mkdir(parents=True)
    (torn / "half.jpg").write_bytes(b"half")
    status, complaint = run(f"promote first.brushprint --holdout holdout {torn.parent}")
    assert status == 1 and "half.jpg" in complaint
    assert not (tmp_path / "first.brushprint").exists()


def test_a_built_in_model_counts_as_live(tmp_path, run):
    built_in = brushprint.load("van-gogh-paper").info.id
    status, answer = run(f"promote first.brushprint --name van-gogh-paper --holdout holdout {WIDE}")
    assert (status, answer["live"]) == (0, built_in)
    assert run("rollback van-gogh-paper")[1]["live"] == built_in
    assert not (tmp_path / "van-gogh-paper.brushprint").exists()


def test_a_damaged_live_model_can_be_rolled_back(made, tmp_path, run):
    run("promote first.brushprint --name live --holdout holdout")
    run(f"promote second.brushprint --name live --holdout holdout {WIDE}")
    (tmp_path / "live.brushprint").write_bytes(b"torn")
    assert run("rollback live")[1]["withdrawn"] is None
    assert (tmp_path / "live.brushprint").read_bytes() == (made / "first.brushprint").read_bytes()


def test_a_model_published_meanwhile_is_not_overwritten(made, tmp_path):
    registered, first = RegisteredModel(tmp_path, "live"), made / "first.brushprint"
    registered.publish(first, brushprint.load(first).info.id, live_id=None)
    with pytest.raises(ModelError, match="changed during the comparison"):
        registered.publish(first, brushprint.load(first).info.id, live_id=None)


def test_a_name_cannot_leave_the_folder(run):
    assert "no model's name" in run("promote first.brushprint --name ../x --holdout holdout")[1]
