import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import brushprint
from brushprint.cli import main
from model_training.fusion.assembling import assemble
from model_training.fusion.background import Background, same_painter
from model_training.fusion.copies import cropped, rescaled
from model_training.works import read_works

ARTIST = "Paul Gauguin"


def works_of(shared, painter):
    return sorted((shared / "paintings" / painter).iterdir())


@pytest.fixture(scope="module")
def folder(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("museum")
    for name, painter, count in ((ARTIST, "gauguin", 24), ("Monet", "monet", 12)):
        (folder / name).mkdir()
        for path in works_of(shared, painter)[:count]:
            shutil.copy(path, folder / name)
    again = cropped(Image.open(works_of(shared, "gauguin")[0]), (0.04,) * 4)
    rescaled(again, 0.8).save(folder / ARTIST / "again.png")
    return folder


@pytest.fixture(scope="module")
def model(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / "gauguin.brushprint"
    assert main(["train", str(folder), "--artist", ARTIST, "--out", str(out)]) == 0
    assert "again.png" in out.with_name("gauguin.report.html").read_text()
    return brushprint.load(out)


def test_a_small_set_gets_leave_one_out_with_duplicates_in_one_fold(model):
    validation = model.card["validation"]
    assert validation["leave_one_out"]["total"] == 37
    assert (validation["folds"], validation["duplicate_pairs"]) == (36, 1)
    assert 0 <= validation["file_properties_auc"] <= 1
    assert any("no imitations" in limit for limit in model.card["limits"])


def test_it_knows_unseen_works_and_rejects_what_is_no_art(model, shared):
    def accepted(pictures):
        return np.mean([model.score(each).verdict == "consistent" for each in pictures])

    assert accepted(works_of(shared, "gauguin")[-12:]) >= 0.75
    assert accepted(works_of(shared, "monet")[-8:]) <= 0.25
    rates = model.card["validation"]["rates"]
    assert rates["photographs"]["accepted"] == 0
    assert rates["other_art"]["rate"] < 0.07


def test_the_background_leaves_out_the_artist_under_any_name_and_the_user_s_works(folder):
    rows = Background.read().rows
    works = read_works([folder])
    renamed = [replace(it, artist=it.artist.replace(ARTIST, "X")) for it in works]
    data = assemble(renamed, "X")
    supplied = {file.digest for file in data.files}
    gauguins = {row.digest for row in rows if same_painter(row.artist, ARTIST)}
    assert gauguins - supplied
    assert data.digests & gauguins <= supplied
    left_out = [row for row in rows if row.digest in gauguins | supplied]
    assert len(left_out) <= len(rows) - (data.table.works < 0).sum() < len(left_out) + 10


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Gogh, Vincent van", "van-gogh", True),
        ("Cézanne", "paul-cezanne", True),
        ("van-gogh", "anthony-van-dyck", False),
        ("", "monet", False),
    ],
)
def test_names_of_one_painter(first, second, same):
    assert same_painter(first, second) == same


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--artist", ARTIST, "--features", "tail_0"], "texture_vs_other_painters"),
        (["--artist", ARTIST, "--working-size", "900"], "always works at 448"),
    ],
)
def test_an_option_that_does_not_fit_is_named(folder, tmp_path, capsys, options, cause):
    assert main(["train", str(folder), "--out", str(tmp_path / "m"), *options]) == 1
    assert cause in capsys.readouterr().err


def test_too_few_works_are_refused_before_any_is_read(tmp_path, capsys):
    (tmp_path / "list.csv").write_text("path,artist\na.jpg,Klee\nb.jpg,Marc\n")
    assert (
        main(
            ["train", str(tmp_path / "list.csv"), "--artist", "klee", "--out", str(tmp_path / "m")]
        )
        == 1
    )
    assert "needs 8" in capsys.readouterr().err
