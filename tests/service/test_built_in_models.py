"""The service as it starts by default, with an index: the routes that need the encoder."""

import base64
import io
from dataclasses import asdict

import pytest
from PIL import Image
from threadpoolctl import threadpool_limits

import brushprint
from brushprint.cli import main
from scripts.live_service import running_service


@pytest.fixture(scope="module")
def collection(shared):
    return [
        min((shared / "paintings" / artist).iterdir()) for artist in ("van-gogh", "monet", "degas")
    ]


@pytest.fixture(scope="module")
def client(collection, tmp_path_factory):
    index = tmp_path_factory.mktemp("index") / "index"
    assert main(["index", *map(str, collection), "--out", str(index)]) == 0
    with running_service("--index", index) as service:
        yield service.client


def test_the_default_models_answer_as_the_library_does(client, painting):
    for route, name in (("score", "van-gogh"), ("styles", "styles")):
        answer = client.post(f"/v1/{route}", content=painting).json()
        with threadpool_limits(1):  # As in the service; more threads add in another order.
            assert answer == asdict(brushprint.load(name).score(painting))


def test_one_examination_equals_its_parts(client, painting):
    whole = client.post("/v1/examine", content=painting).json()
    for part in ("score", "heatmap", "styles"):
        assert whole[part] == client.post(f"/v1/{part}", content=painting).json()
    found = client.post("/v1/search?thumbnails=true", content=painting).json()
    assert whole["similar"] == found["results"]
    assert whole["preview"].startswith("data:image/jpeg;base64,")


def test_search_by_example_finds_the_work_and_its_thumbnail(client, painting, collection):
    best = client.post("/v1/search", files={"image": painting}).json()["results"][0]
    assert best["path"].endswith(collection[0].name)
    assert best["thumbnail"] is None
    best = client.post("/v1/search?thumbnails=true", content=painting).json()["results"][0]
    thumbnail = base64.b64decode(best["thumbnail"].partition(",")[2])
    assert Image.open(io.BytesIO(thumbnail)).format == "JPEG"


def test_search_by_words_and_style_is_paged(client):
    query = "/v1/search?text=a+garden&style=impressionism"
    first = client.get(f"{query}&limit=2&offset=").json()
    last = client.get(f"{query}&limit=2&offset={first['next_offset']}").json()
    assert first["results"] + last["results"] == client.get(query).json()["results"]
    assert (len(last["results"]), last["next_offset"]) == (1, None)


@pytest.mark.parametrize("query", ["", "style=unheard-of", "text=a&limit=0", "text=a&offset=x"])
def test_a_search_that_cannot_be_run(client, problem, query):
    assert problem(client.get(f"/v1/search?{query}"), 422)


def test_a_style_model_gives_no_verdict(client, painting, problem):
    assert "/v1/styles" in problem(client.post("/v1/score?model=styles", content=painting), 422)
    card = client.get("/v1/models/styles").json()
    assert (card["name"], card["method"]) == ("styles", "style")
    assert card["id"] == brushprint.load("styles").info.id
