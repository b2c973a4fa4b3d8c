import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import brushprint
from brushprint.arrays import unit_rows
from brushprint.cli import main
from brushprint.features.fusion_channels import EXTRACTION
from brushprint.features.view import view_of
from brushprint.images import jpeg_uri
from brushprint.models.authentication.fusion import read_projections
from brushprint.names import may_be_painter
from model_training.fusion.assembling import assemble
from model_training.fusion.background import Background
from model_training.fusion.copies import cropped, rescaled
from model_training.thumbnails import thumbnail_of
from model_training.works import read_works
from tests.chromium import chromium
from tests.phone import assert_fits_a_phone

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
def out(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("models") / "gauguin.brushprint"
    assert main(["train", str(folder), "--artist", ARTIST, "--out", str(out), "--thumbnails"]) == 0
    return out


@pytest.fixture(scope="module")
def model(out):
    return brushprint.load(out)


@pytest.fixture(scope="module")
def report(out):
    return out.with_name("gauguin.report.html").read_text()


def test_a_small_set_gets_leave_one_out_with_duplicates_in_one_fold(model, report):
    assert "again.png" in report
    validation = model.card.validation
    assert validation["leave_one_out"]["total"] == 37
    assert (validation["folds"], validation["duplicate_pairs"]) == (36, 1)
    assert 0 <= validation["file_properties_auc"] <= 1
    assert any("no imitations" in limit for limit in model.card.limits)


def test_the_report_leads_with_the_lack_of_imitations_and_fits_a_phone(report, missing):
    assert report.index("no imitations") < report.index('class="tile"')
    with chromium(missing) as browser:
        assert_fits_a_phone(browser, report)


def test_each_code_names_the_work_that_it_came_from(model, shared):
    known, codes = model.known_works, model.artifact.arrays["codes/embedding"]
    projection = read_projections(model.artifact.arrays, EXTRACTION)["embedding"]
    assert len(known.work_of_row) == len(codes)
    for path, artist, kind in (
        (works_of(shared, "gauguin")[5], ARTIST, "own_works"),
        (works_of(shared, "monet")[3], "Monet", "other_painters"),
        (shared / "photos/0263b849.jpg", "", "photographs"),
    ):
        view = view_of(path)
        code = projection.code(view.encoding_for(EXTRACTION).embedding)
        work = known.of_row((unit_rows(codes) @ code).argmax())
        assert (work.digest, work.artist, work.kind) == (view.picture.info.sha256, artist, kind)


def test_the_user_s_works_come_with_their_own_thumbnails_and_the_background_with_none(
    model, folder, shared
):
    path = works_of(shared, "monet")[3]
    score = model.score(path)
    assert score.known_work.thumbnail == score.nearest[0].thumbnail == jpeg_uri(thumbnail_of(path))
    supplied = {view_of(path).picture.info.sha256 for path in folder.glob("*/*")}
    assert set(model.known_works.thumbnails) == supplied
    assert model.score(shared / "photos/0263b849.jpg").nearest[0].thumbnail is None


def test_it_knows_unseen_works_and_rejects_what_is_no_art(model, shared):
    def accepted(pictures):
        return np.mean([model.score(each).verdict == "consistent" for each in pictures])

    assert accepted(works_of(shared, "gauguin")[-12:]) >= 0.75
    assert accepted(works_of(shared, "monet")[-8:]) <= 0.25
    rates = model.card.validation["rates"]
    assert rates["photographs"]["accepted"] == 0
    assert rates["other_art"]["rate"] < 0.07


def test_the_background_leaves_out_the_artist_under_any_name_and_the_user_s_works(folder):
    rows = Background.read(EXTRACTION).rows
    works = read_works([folder])
    renamed = [replace(it, artist=it.artist.replace(ARTIST, "X")) for it in works]
    data = assemble(renamed, "X")
    supplied = {file.digest for file in data.files}
    gauguins = {row.digest for row in rows if may_be_painter(row.artist, ARTIST)}
    assert gauguins - supplied
    assert {work.digest for work in data.known} & gauguins <= supplied
    left_out = [row for row in rows if row.digest in gauguins | supplied]
    assert len(left_out) <= len(rows) - (data.table.works < 0).sum() < len(left_out) + 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--artist", ARTIST, "--features", "tail_0"], "texture_vs_other_painters"),
        (["--artist", ARTIST, "--working-size", "900"], "always works at 448"),
        (["--artist", ARTIST, "--method", "paper", "--thumbnails"], "Leave out --thumbnails"),
    ],
)
def test_an_option_that_does_not_fit_is_named(tmp_path, capsys, options, cause):
    (tmp_path / "list.csv").write_text(f"path,artist\na.jpg,{ARTIST}\nb.jpg,Marc\n")
    assert main(["train", str(tmp_path / "list.csv"), "--out", str(tmp_path / "m"), *options]) == 1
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
