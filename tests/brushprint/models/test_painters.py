import csv
import io
import json
from dataclasses import asdict

import numpy as np
import pytest
from PIL import Image, ImageOps

import brushprint
from brushprint.cli import main
from brushprint.features.encoder import vision
from brushprint.features.view import view_of
from brushprint.models.loading import built_in_paths
from model_training.fusion.non_pictures import non_picture
from model_training.works import read_works
from tests.pictures import painting, painting_jpeg


@pytest.fixture(scope="module")
def model():
    return brushprint.load_painters()


def test_all_116_are_ranked_and_sum_to_one_with_unknown(model):
    answer = model.score(painting(0))
    probabilities = [painter.probability for painter in answer.painters]
    assert len(probabilities) == 116 and probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) + answer.unknown == pytest.approx(1, abs=1e-9)
    assert {it.name: it.label for it in answer.painters}["william-turner"] == "J. M. W. Turner"
    assert built_in_paths()["painters"].stat().st_size <= 17_000_000


def test_with_a_verdict_each_encoder_makes_one_pass(model, monkeypatch):
    asked, image_encoder = [], vision.image_encoder
    monkeypatch.setattr(vision, "image_encoder", lambda it: asked.append(it) or image_encoder(it))
    view = view_of(painting(0))
    brushprint.load("van-gogh").score(view)
    assert model.score(view).painters
    assert len(asked) == len(set(asked)) == 2


@pytest.mark.parametrize(
    ("picture", "why"),
    [(Image.new("RGB", (500, 600), "ivory"), "blank"), (non_picture(1000), "page of text")],
)
def test_what_is_no_artwork_gets_no_painter(model, picture, why):
    answer = model.score(picture)
    assert why in answer.no_painter
    assert (answer.unknown, answer.painters[0].probability, answer.likeliest()) == (1, 0, [])


def test_a_picture_too_small_to_judge_is_refused(model):
    with pytest.raises(brushprint.PictureError, match="needs 224 px"):
        model.score(painting(0, (200, 160)))


def test_masters_get_their_painter_and_a_photograph_gets_none(model, shared):
    """The model has seen smaller files of these works, so this checks no accuracy."""
    for path in sorted((shared / "originals").glob("*.jpg"))[:2]:
        [listed] = (shared / "paintings").glob(f"*/*{path.stem[-8:]}*")
        assert model.score(path).painters[0].name.endswith(listed.parent.name)
    photograph = ImageOps.mirror(Image.open(min((shared / "photos").glob("*.jpg"))))
    assert "photograph" in model.score(photograph).no_painter


def test_the_command_prints_each_format_and_goes_on_after_a_bad_file(model, tmp_path, capsys):
    (tmp_path / "a.jpg").write_bytes(painting_jpeg())
    (tmp_path / "b.jpg").write_text("no picture")
    Image.fromarray(np.full((300, 300), 240, np.uint8)).save(tmp_path / "c.png")

    def printed(format):
        assert main(["attribute", str(tmp_path), "--format", format]) == 1
        return capsys.readouterr().out

    answer = model.score(tmp_path / "a.jpg")
    first, bad, _ = map(json.loads, printed("jsonl").splitlines())
    assert first == {"path": str(tmp_path / "a.jpg"), **asdict(answer)} and "error" in bad
    first, _, blank = csv.DictReader(io.StringIO(printed("csv")))
    assert [first["painter"], first["painter_3"]] == [answer.painters[at].name for at in (0, 2)]
    assert (blank["painter"], blank["unknown"]) == ("", "1.0")
    table = printed("table")
    assert all(it in table for it in (answer.painters[0].label, "does not know", "No painter."))


def test_a_much_imitated_work_keeps_its_painter(model, shared):
    works = read_works([shared / "more/manifest.csv"])
    starry_night = next(work for work in works if work.catalogue == "F612 JH1731")
    first = model.score(starry_night.path).painters[0]
    assert (first.name, first.probability > 0.8) == ("vincent-van-gogh", True)
