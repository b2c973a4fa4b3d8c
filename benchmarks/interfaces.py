"""Each feature through the library, the command line and HTTP, beside its floor."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import brushprint
from benchmarks.decoding import with_vips, write_master
from benchmarks.floors import OTHERS, VERDICT, encoded
from benchmarks.pictures import SHARED, jpeg, painting
from benchmarks.timing import Comparison, command, median_seconds
from brushprint.features.encoder.text import embed_texts
from brushprint.features.encoder.vision import image_encoder
from brushprint.features.view import view_of
from brushprint.images import open_picture
from brushprint.models.authentication.paper import picture_features
from brushprint.pages.object_report import render_report
from brushprint.search.collection import Collection
from scripts.live_service import running_service

WORDS = "serene harbour"


def upload(service, route, path):
    with path.open("rb") as file:
        service.client.post(route, content=file).raise_for_status()


def features_of(path, index):
    """For each feature: its floor, its library call, its route and its command."""
    fusion, paper, styles = map(brushprint.load, ("van-gogh", "van-gogh-paper", "styles"))
    painters = brushprint.load("painters")
    large = ("decoding and the large encoder", partial(encoded, path, VERDICT))
    base = ("decoding and the base encoder", partial(encoded, path, OTHERS))
    reduced = ("reduced decoding", lambda: open_picture(path).pixels(448))
    decoded = ("full decoding", lambda: open_picture(path).pixels())
    page = path.with_suffix(".html")
    return {
        "score": (large, lambda: fusion.score(path), "/v1/score", ["score", path]),
        "score, paper": (
            reduced,
            lambda: paper.score(path),
            "/v1/score?model=van-gogh-paper",
            ["score", path, "--model", "van-gogh-paper"],
        ),
        "features": (decoded, lambda: picture_features(path), "/v1/features", ["features", path]),
        "heat map": (large, lambda: fusion.heatmap(path), "/v1/heatmap", None),
        "report": (
            large,
            lambda: render_report(fusion, view := view_of(path), fusion.score(view), ""),
            "/v1/report",
            ["score", path, "--report", page],
        ),
        "attribute": (base, lambda: painters.score(path), "/v1/attribute", ["attribute", path]),
        "styles": (base, lambda: styles.score(path), "/v1/styles", ["style", path]),
        "search by example": (
            base,
            partial(Collection(index).search, like=path),
            "/v1/search",
            ["search", index, "--like", path],
        ),
    }


def interfaces():
    with tempfile.TemporaryDirectory() as scratch:
        index, paths = Path(scratch, "index"), [Path(scratch, name) for name in ("1", "12", "108")]
        command("index", SHARED / "styles" / "baroque", "--out", index)
        for path in paths[:2]:
            path.write_bytes(jpeg(painting(int(path.name))))
        write_master(paths[2], painting(108))
        with running_service("--index", index) as service:
            for path in paths:
                yield from _one_picture(service, path, index)
            yield from _others(service, paths[0], index)


def _one_picture(service, path, index):
    for name, ((floor_name, floor), call, route, words) in features_of(path, index).items():
        repeats = 1 if path.name == "108" else 5
        works = (floor, call, partial(upload, service, route, path))
        least, *times = median_seconds(*works, repeats=repeats)
        if words:
            times += median_seconds(partial(command, *words), repeats=1)
        for way, time in zip(("library", "HTTP", "command"), times, strict=False):
            yield Comparison(f"{name}, {path.name} megapixels, {way}", time, floor_name, least)


def _others(service, path, index):
    files = [("image", path.read_bytes())] * 32
    batch, each = median_seconds(
        lambda: service.client.post("/v1/score/batch", files=files).raise_for_status(),
        partial(encoded, path, VERDICT),
        repeats=1,
    )
    yield Comparison("batch of 32, 1 megapixel, HTTP", batch, "decoding and the encoder", 32 * each)
    least, *times = median_seconds(
        partial(embed_texts, [WORDS], OTHERS.encoder),
        partial(Collection(index).search, WORDS),
        lambda: service.client.get("/v1/search", params={"text": WORDS}).raise_for_status(),
        partial(command, "search", index, "--text", WORDS),
        repeats=3,
    )
    for way, time in zip(("library", "HTTP", "command"), times, strict=True):
        yield Comparison(f"search by words, {way}", time, "the text encoder", least)


def master():
    model, small = brushprint.load(), painting(0.3)
    with tempfile.TemporaryDirectory() as scratch, running_service() as service:
        write_master(path := Path(scratch, "master.tif"), painting(108))
        curl = ["curl", "-sSf", "-o", "/dev/null", "-X", "POST", "-T", path]
        library, http, vips, encoder = median_seconds(
            partial(model.score, path),
            partial(subprocess.run, [*curl, f"{service.url}/v1/score"], check=True),
            partial(with_vips, path),
            partial(image_encoder(VERDICT.encoder).encode, small),
            repeats=3,
        )
    work, floor = "default verdict, 108-megapixel TIFF", "vipsthumbnail and the encoder"
    yield Comparison(f"{work}, library", library, floor, vips + encoder, within=1.3)
    yield Comparison(f"{work}, HTTP with upload", http, floor, vips + encoder, within=1.3)
