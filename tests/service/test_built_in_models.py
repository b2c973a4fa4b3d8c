"""The service as it starts by default, with an index: the routes that need the encoder."""

import base64
import io
from dataclasses import asdict
from pathlib import Path

import pytest
from PIL import Image
from threadpoolctl import threadpool_limits

import brushprint


@pytest.fixture(scope="module")
def client(museum):
    return museum.client


def test_the_default_models_answer_as_the_library_does(client, painting):
    for route, name in (("score", "van-gogh"), ("styles", "styles"), ("attribute", "painters")):
        answer = client.post(f"/v1/{route}", content=painting).json()
        with threadpool_limits(1):  # As in the service; more threads add in another order.
            assert answer == asdict(brushprint.load(name).score(painting))


def test_one_examination_equals_its_parts(client, painting):
    whole = client.post("/v1/examine", content=painting).json()
    for part in ("score", "heatmap", "styles"):
        assert whole[part] == client.post(f"/v1/{part}", content=painting).json()
    found = client.post("/v1/search?thumbnails=true", content=painting).json()
    assert whole["similar"] == found["results"][: found["matches"]] != []
    assert whole["preview"].startswith("data:image/jpeg;base64,")


def test_search_by_example_finds_the_work_and_its_thumbnail(client, painting):
    best = client.post("/v1/search", files={"image": painting}).json()["results"][0]
    assert best["path"].endswith("harvest.jpg")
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


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (("modle", (None, b"van-gogh-paper")), "`modle` is unknown"),
        (("modèle", (None, b"")), "`modèle` is unknown"),
        (("imgae", ("second.jpg", b"?")), "`imgae` is unknown"),
    ],
)
def test_every_route_refuses_a_stray_field_by_name(client, routes, painting, problem, part, words):
    picture = ("image", painting)
    for path in (path for method, path in routes if method == "POST"):
        for parts in ([part, picture], [picture, part]):
            assert words in problem(client.post(path, files=parts), 400), path


def test_a_route_for_one_picture_refuses_two(client, routes, painting, problem):
    for method, path in routes:
        if method == "POST" and not path.startswith("/v1/score/"):
            assert "twice" in problem(client.post(path, files=[("image", painting)] * 2), 400)


def test_a_report_takes_a_prior(client, painting):
    assert "prior of 5.0%" in client.post("/v1/report?prior=0.05", content=painting).text


def test_a_report_says_whom_a_rejected_work_is_most_like(client, painting):
    painters = client.post("/v1/attribute", content=painting).json()
    report = client.post("/v1/report", content=painting).text
    assert "Whom it is most like" in report and painters["model"]["id"] in report


def test_no_answer_holds_a_path_of_the_server(client, routes, painting, tmp_path_factory):
    cards = [f"/v1/models/{model['name']}" for model in client.get("/v1/models").json()["models"]]
    for method, path in [*routes, *(("GET", path) for path in [*cards, "/metrics"])]:
        query = {"style": "impressionism"} if path == "/v1/search" else {}
        body = painting if method == "POST" else None
        answer = client.request(method, path, params=query, content=body)
        assert answer.status_code == 200, path
        for folder in (tmp_path_factory.getbasetemp(), Path(brushprint.__file__).parent):
            assert str(folder) not in answer.text, path


def test_a_lost_index_is_named_in_the_log_and_not_to_the_client(museum, index, problem):
    away = index.rename(index.with_name("away"))
    response = museum.client.get("/v1/search?style=impressionism")
    away.rename(index)
    assert "its index" in problem(response, 503)
    assert str(index.parent) not in response.text
    request_id = response.json()["request_id"]
    lines = [line["message"] for line in museum.log() if line.get("request_id") == request_id]
    assert str(index) in lines[0]
    assert museum.metric("brushprint_rejections_total", reason="busy") == 0


def test_a_style_model_gives_no_verdict(client, painting, problem):
    assert "/v1/styles" in problem(client.post("/v1/score?model=styles", content=painting), 422)
    card = client.get("/v1/models/styles").json()
    assert (card["name"], card["method"]) == ("styles", "style")
    assert card["id"] == brushprint.load("styles").info.id
