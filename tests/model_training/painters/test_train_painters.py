import shutil
import zlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import brushprint
from brushprint.arrays import unit_rows
from brushprint.cli import main
from model_training.painters import code_space, joining, training
from model_training.painters.enrolling import Enrolment
from model_training.painters.gallery import Gallery
from tests.chromium import chromium
from tests.few_painters import write_sample
from tests.phone import assert_fits_a_phone
from tests.pictures import painting

SWIRLS, GREYS = "Anna <b>Boch", "emile-claus"


def picture(artist, seed):
    image = painting(seed, (260, 240))
    return image if artist == SWIRLS else image.convert("L").resize((40, 240)).resize((260, 240))


@pytest.fixture(scope="module", autouse=True)
def meaningless_names():
    """The text tower is slow to load, and knows nothing of these painters."""

    def embedded(texts):
        randoms = [np.random.default_rng(zlib.crc32(text.encode())) for text in texts]
        return unit_rows(np.array([random.standard_normal(768, np.float32) for random in randoms]))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(code_space, "embedded", embedded)
        yield


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for first, artist in ((0, SWIRLS), (5, GREYS)):
        (folder / artist).mkdir()
        for seed in range(first, first + 5):
            picture(artist, seed).save(folder / artist / f"{seed}.png")
    return folder


def train(data, out, *options):
    return main(["train-painters", str(data), "--out", str(out), *map(str, options)])


@pytest.fixture(scope="module")
def own(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("own") / "own.brushprint"
    assert train(data, out, "--note", "Our own store.") == 0
    return out


def test_a_model_of_ones_own_painters_names_them_and_no_others(own):
    model = brushprint.load_painters(own)
    assert model.card.painters == {SWIRLS: SWIRLS, GREYS: "Emile Claus"}
    assert (model.card.data.works, model.card.notes[0]) == (10, "Our own store.")
    assert model.score(picture(GREYS, 20)).painters[0].name == GREYS
    assert model.score(Image.new("RGB", (300, 300), "ivory")).unknown == 1
    built_in = brushprint.load_painters()
    rows = np.flatnonzero(built_in.painter_of_row >= 0)[::100]
    scores = np.array([model.scores(code) for code in built_in.codes[rows]])
    assert model.probabilities(scores)[:, -1].min() > 0.5


def test_the_report_has_its_parts_and_keeps_names_as_text(own, missing):
    html = own.with_name("own.report.html").read_text()
    for part in (
        "Accuracy by painter",
        "Confusions",
        "Calibration",
        "count as one work",
        "Anna &lt;b&gt;Boch",
    ):
        assert part in html
    assert "<b>Boch" not in html
    with chromium(missing) as browser:
        assert_fits_a_phone(browser, html)


def test_painters_are_added_to_a_model_and_adding_twice_changes_nothing(data, tmp_path, capsys):
    base, once, twice = (tmp_path / f"{name}.brushprint" for name in ("base", "once", "twice"))
    assert train(data, once, "--add-to", write_sample(base)) == 0
    assert train(data, twice, "--add-to", once) == 0
    first, second = map(brushprint.load_painters, (once, twice))
    assert list(first.card.painters) == ["canaletto", "juan-gris", SWIRLS, GREYS]
    assert first.card.validation["first"]["total"] == 10
    assert first.card.validation["earlier_works"]["first"]["rate"] == 1
    assert np.array_equal(first.codes, second.codes)
    assert "right painter first" in capsys.readouterr().out


def test_a_painter_whose_works_are_all_renamed_is_gone(data, tmp_path):
    base, out = write_sample(tmp_path / "base.brushprint"), tmp_path / "out.brushprint"
    shutil.copytree(data / GREYS, tmp_path / "renamed" / "Leon De Smet")
    assert train(data, out, "--add-to", base) == 0
    assert train(tmp_path / "renamed", out, "--add-to", out) == 0
    painters = brushprint.load_painters(out).card.painters
    assert list(painters) == ["canaletto", "juan-gris", SWIRLS, "Leon De Smet"]


def test_one_file_under_two_painters_is_refused(data, tmp_path, capsys):
    shutil.copytree(data, tmp_path / "data")
    shutil.copy(data / SWIRLS / "0.png", tmp_path / "data" / GREYS)
    assert train(tmp_path / "data", tmp_path / "out.brushprint") == 1
    assert "the same file, under two attributions" in capsys.readouterr().err
    assert not (tmp_path / "out.brushprint").exists()


def test_too_many_pictures_are_refused_before_any_is_read():
    enrolment = Enrolment([None] * joining.MOST_PICTURES, {}, [])
    with pytest.raises(brushprint.DataError, match="30,000 pictures, and this model has room"):
        joining.course_for(enrolment, brushprint.load_painters(), is_adding=True)


def test_a_painter_does_not_stand_for_others_too_whatever_he_is_called(monkeypatch):
    base = brushprint.load_painters()
    whole = Gallery.of(base)
    artists = np.array([work.artist for work in whole.works])
    names = {"canaletto": "Vedutista", "juan-gris": "Gris, Juan"}
    own = whole[np.concatenate([np.flatnonzero(artists == name)[:15] for name in names])]
    own = replace(own, works=[replace(work, artist=names[work.artist]) for work in own.works])
    monkeypatch.setattr(joining, "_gallery", lambda *_: own)
    enrolment = Enrolment([], {name: name for name in names.values()}, [])
    course, _ = joining.course_for(enrolment, base, is_adding=False)
    others = {work.artist for work in course.gallery[~course.supplied].works}
    assert others == {"", *base.card.painters} - set(names)

    trained = training.train(course, 0)
    assert trained.validation["first"]["rate"] > 0.9
    assert trained.validation["sure"]["rate"] > 0.5
    assert trained.validation["unknown_named"]["rate"] < 0.05
