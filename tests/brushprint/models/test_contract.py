"""What every kind of model must do. A new method needs only a small sample for `model`."""

import dataclasses
import io
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import brushprint
from brushprint import Corners, ModelError, PictureError, Region
from brushprint.features.view import view_of
from brushprint.models.artifact import FORMAT_VERSION, write_artifact
from brushprint.models.kinds import KINDS, kind_of
from brushprint.models.loading import built_in_paths
from tests.encoded import saved
from tests.few_painters import write_sample
from tests.pictures import painting

STORED = Path(__file__).parents[2] / "format_1"
SAMPLES = {method: STORED / f"{method}.brushprint" for method in ("fusion", "paper", "style")}
PICTURE = saved(painting(0), "PNG")


@pytest.fixture(scope="module", params=[method for kind in KINDS for method in kind.methods])
def model(request, tmp_path_factory):
    if request.param == "painters":
        return brushprint.load(write_sample(tmp_path_factory.mktemp("sample") / "few.brushprint"))
    return brushprint.load(SAMPLES[request.param])


@pytest.fixture(scope="module")
def answer(model):
    return model.score(PICTURE)


def test_the_answer_is_frozen_json_that_names_its_model_and_picture(model, answer):
    as_json = dataclasses.asdict(answer)
    assert json.loads(json.dumps(as_json, allow_nan=False)) == as_json
    assert (answer.model, answer.image.width) == (model.info, 560)
    assert Corners.at(answer.corners).region == answer.region
    with pytest.raises(dataclasses.FrozenInstanceError):
        answer.region = None


def test_the_card_is_typed_and_its_json_holds_every_field(model):
    described = json.loads(json.dumps(model.describe(in_full=True), allow_nan=False))
    assert {field.name for field in dataclasses.fields(model.card)} < set(described)
    assert (described["method"], described["id"]) == (model.info.method, model.info.id)
    assert model.card.limits and model.card.data.works == 20
    assert model.working_size == model.card.extraction.working_size


def test_a_saved_model_is_current_whole_and_gives_the_same_answer(model, answer, tmp_path):
    path = tmp_path / f"{model.info.name}.brushprint"
    model.save(path)
    again = brushprint.load(path)
    assert path.read_bytes().startswith(f"BRUSHPRINT {FORMAT_VERSION} ".encode())
    assert (again.card, again.known_works.works) == (model.card, model.known_works.works)
    assert dataclasses.replace(again.score(PICTURE), model=answer.model) == answer
    assert b"Linear" not in path.read_bytes()


def test_it_can_be_sent_to_a_cluster(model, answer):
    assert pickle.loads(pickle.dumps(model)).score(PICTURE) == answer


def test_every_kind_of_source_gives_one_answer(model, answer, tmp_path):
    (path := tmp_path / "picture.png").write_bytes(PICTURE)
    image = Image.open(path)
    for source in (path, str(path), io.BytesIO(PICTURE), image, np.asarray(image), view_of(path)):
        assert dataclasses.replace(model.score(source), image=answer.image) == answer


def test_an_answer_does_not_depend_on_the_pictures_scored_beside_it(model, answer):
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(model.score, [painting(1), PICTURE, painting(2)]))
    assert answers[1] == answer != answers[0]


def test_corners_and_a_region_name_the_same_area(model, answer):
    region = Region(20, 10, 520, 420)
    by_region = model.score(PICTURE, region)
    assert by_region == model.score(PICTURE, Corners.of(region)) != answer


@pytest.mark.parametrize(
    ("source", "area", "cause"),
    [
        (b"no picture", None, "format"),
        (PICTURE[:5000], None, "damaged|incomplete"),
        (PICTURE, Region(400, 0, 300, 300), "outside the picture"),
        (PICTURE, Corners.at([(0, 0), (900, 0), (500, 400), (0, 400)]), "outside the picture"),
    ],
    ids=["text", "truncated", "region", "corners"],
)
def test_what_cannot_be_read_is_refused_by_name(model, source, area, cause):
    with pytest.raises(PictureError, match=cause):
        model.score(source, area)


def test_other_kinds_refuse_it_by_name(model):
    own = kind_of(model.info.method)
    assert own.require(model) is model
    for kind in KINDS:
        if kind is not own:
            with pytest.raises(ModelError, match=f"is {own.noun}. Name {kind.noun}"):
                kind.require(model)


def test_a_card_without_one_of_its_fields_is_refused(model, tmp_path):
    for field in dataclasses.fields(model.card):
        card = {name: value for name, value in model.artifact.card.items() if name != field.name}
        write_artifact(tmp_path / "cut.brushprint", card, model.artifact.arrays)
        with pytest.raises(ModelError, match=r"cut\.brushprint holds no model"):
            brushprint.load(tmp_path / "cut.brushprint")


def test_each_kind_has_its_default_built_in():
    for kind in KINDS:
        assert kind.includes(brushprint.load(built_in_paths()[kind.default]))
