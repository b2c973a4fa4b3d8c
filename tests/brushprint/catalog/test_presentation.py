"""Manifests and collections."""

import json
import re
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageOps

from brushprint.catalog.readers import read_entries
from brushprint.catalog.readers.iiif import collection_entries
from brushprint.catalog.readers.source import Source
from brushprint.errors import DataError
from brushprint.fetch.fetcher import Fetcher
from brushprint.fetch.hosts import AllowedHosts
from brushprint.fetch.iiif.lighting import is_technical
from brushprint.fetch.links import Canvas
from tests.brushprint.fetch.manifests import canvas, choice, collection, image, manifest
from tests.brushprint.fetch.server import artwork, info_json, jpeg

CANVASES = {
    "v2-artic-seurat": 2,
    "v2-choice": 19,
    "v2-harvard-van-gogh": 6,
    "v2-simple-image": 1,
    "v3-canvas-size": 1,
    "v3-choice-xray": 1,
    "v3-collection": 2,
    "v3-collection-member-1": 1,
    "v3-collection-member-2": 1,
    "v3-image-service": 1,
    "v3-multi-canvas": 5,
    "v3-simple-image": 1,
    "v3-tagging-annotation": 1,
}


@pytest.fixture
def mirror(server):
    """Serve an example with every URL in it, except the standards' own, turned to `server`."""
    picture = jpeg(artwork())
    real_host = re.compile(r"https?://(?!iiif\.io/api/(?:image|presentation)/\d/|vocab\.getty)")

    def anything(path):
        if not path.endswith("/info.json"):
            return 200, {}, picture
        info = info_json(3 if "/3.0/" in path else 2, 1, 640, 480)
        return 200, {}, json.dumps(info).encode()

    def serve(example):
        text = real_host.sub(f"{server.url}/", example.read_text(encoding="utf-8"))
        document = json.loads(text)
        return server.add(
            (document.get("id") or document["@id"]).removeprefix(server.url), document
        )

    server.prefixes["/"] = anything
    return serve


def manifest_entries(document, source):
    return collection_entries(document, source, fetch=None)


def only_entry(*arguments, **options):
    (entry,) = manifest_entries(manifest(canvas(*arguments, **options)), "manifest.json")
    return entry


@pytest.mark.parametrize("name", CANVASES)
def test_every_example_is_processed(examples, mirror, server, catalog, validate, tmp_path, name):
    urls = {path.stem: mirror(path) for path in (examples / "manifests").iterdir()}
    assert urls.keys() == CANVASES.keys()
    rows = catalog(urls[name])
    assert [row["error"] for row in rows] == [""] * CANVASES[name]
    assert not re.search("xray|_IR|_UV", " ".join(server.requests))
    for folder in ("linked-art", "annotations"):
        files = sorted((tmp_path / "out" / folder).iterdir())
        assert len(files) == len(rows)
        validate(json.loads(files[0].read_bytes()))


def test_a_museums_linked_art_record_is_read_and_referred_to(examples, mirror, catalog, tmp_path):
    url = mirror(examples / "linked-art" / "getty-van-gogh-irises.json")
    (row,) = catalog(url)
    assert (row["object_number"], row["error"]) == ("90.PA.20", "")
    record = json.loads((tmp_path / "out" / row["record"]).read_bytes())
    assert record["equivalent"] == [{"id": url, "type": "HumanMadeObject"}]


def test_titles_and_numbers_come_from_the_manifest(examples):
    harvard = json.loads((examples / "manifests" / "v2-harvard-van-gogh.json").read_bytes())
    subject = manifest_entries(harvard, "harvard.json")[1].subject
    assert subject.title == "Self-Portrait Dedicated to Paul Gauguin – 2"
    assert subject.object_number == "1951.65"
    assert subject.id.endswith("/canvas/canvas-18737483")


def test_the_photograph_is_chosen_wherever_it_stands(examples):
    v3 = json.loads((examples / "manifests" / "v3-choice-xray.json").read_bytes())
    v3["items"][0]["items"][0]["items"][0]["body"]["items"].reverse()
    assert manifest_entries(v3, "v3")[0].image.service.endswith("dee-natural")

    v2 = json.loads((examples / "manifests" / "v2-choice.json").read_bytes())
    options = v2["sequences"][0]["canvases"][0]["images"][0]["resource"]
    visible, technical = options["default"], options["item"]
    for default, item in [
        ("rdf:nil", [*technical, visible]),
        (technical[0], visible),
        (visible, "rdf:nil"),
    ]:
        options.update(default=default, item=item)
        assert manifest_entries(v2, "v2")[0].image.service.endswith("_VIS")
    options.update(default="rdf:nil", item=technical)
    assert "technical image (IR, UVF, UVR)" in str(manifest_entries(v2, "v2")[0].image)


@pytest.mark.parametrize(
    "label",
    [
        *("X-Ray", "xray", "X-radiograph", "Röntgenopname", "Rayons X", "Infra-red", "IRR"),
        *("Infrarotreflektografie", "X.010r_UVF", "UV-induced visible fluorescence", "MA-XRF"),
    ],
)
def test_a_technical_image_is_never_the_painting(label):
    assert only_entry(choice(image("http://a/1", label), image("http://a/2"))).image.url[-1] == "2"
    assert "technical image" in str(only_entry(image("http://a/1", label)).image)
    assert "technical image" in str(only_entry(image("http://a/1"), label=label).image)


def test_a_file_name_stands_in_for_a_missing_label():
    assert "technical image" in str(only_entry(image("http://a/F482_xray.jpg")).image)


@pytest.mark.parametrize(
    "title", ["Irises", "Portrait of Ir. Lely", "Essex Ray", "LOUVRE", "f. Ir"]
)
def test_ordinary_titles_are_not_taken_for_technical(title):
    assert not is_technical(title)


def test_an_unlabelled_exposure_in_sepia_is_no_x_ray(server, fetch):
    sepia = server.add("/1.jpg", jpeg(ImageOps.colorize(artwork().convert("L"), "#321", "#fec")))
    fetch(server.add("/a", manifest(canvas(choice(image(sepia, "1"), image("/2.jpg", "2"))))))
    assert server.requests[-1] == "/1.jpg"


def test_a_grey_exposure_needs_a_label_that_vouches_for_it(server, fetch):
    grey = server.add("/1.jpg", jpeg(artwork().convert("L")))
    other = image(server.add("/2.jpg", jpeg(artwork())), "Layer 2")
    with pytest.raises(DataError, match="grey, as an X-ray"):
        fetch(server.add("/a", manifest(canvas(choice(image(grey, "Layer 1"), other)))))
    fetch(server.add("/b", manifest(canvas(choice(other, image(grey, "Natural light"))))))
    assert server.requests[-1] == "/1.jpg"


def test_the_plain_image_serves_when_its_service_is_gone(server, fetch):
    body = image(server.add("/a.jpg", jpeg(artwork())), service=f"{server.url}/gone")
    assert len(fetch(server.add("/manifest", manifest(canvas(body))))) == 480


@pytest.mark.parametrize("fragment", ["#xywh=200,150,1000,750", "#xywh=percent:10,10,50,50"])
def test_an_image_may_cover_part_of_its_canvas(fragment):
    place = only_entry(image("http://a/1"), id="http://c", fragment=fragment).subject.canvas
    assert place == Canvas("http://c", 200, 150, 1000, 750)


def test_a_detail_on_top_is_passed_over_and_a_patchwork_is_refused():
    left = canvas(image("http://a/left"), fragment="#xywh=0,0,1000,1500")
    right = canvas(image("http://a/right"), fragment="#xywh=1000,0,1000,1500")
    detailed = {**left, "items": left["items"] + canvas(image("http://a/whole"))["items"]}
    patchwork = {**left, "items": left["items"] + right["items"]}
    film = canvas({"id": "http://a/film", "type": "Video"})
    found = [entry.image for entry in manifest_entries(manifest(detailed, patchwork, film), "m")]
    assert found[0].url == "http://a/whole"
    assert "pieced together" in str(found[1])
    assert "no still image" in str(found[2])


def test_a_faulty_canvas_costs_only_itself():
    sizeless = {**canvas(image("http://a/1")), "width": None}
    faulty, usable = manifest_entries(manifest("http://a/canvas", sizeless), "m")
    assert "does not follow its standard" in str(faulty.image)
    assert usable.image.url == "http://a/1"


def test_collections_nest_page_repeat_and_loop(server, catalog):
    picture = image(server.add("/a.jpg", jpeg(artwork())))
    one, two, three = (
        server.add(f"/{n}", manifest(canvas(picture), label=n)) for n in ("one", "two", "three")
    )
    top = f"{server.url}/top"
    last_page = server.add("/page2", {"@type": "sc:Collection", "manifests": [{"@id": three}]})
    members = [{"@id": url} for url in (two, top, one)]
    page = server.add("/page1", {"@type": "sc:Collection", "members": members, "next": last_page})
    paged = server.add("/paged", {"@type": "sc:Collection", "first": page})
    rows = catalog(server.add("/top", collection(one, paged, f"{server.url}/gone")))
    assert [row["title"] for row in rows] == ["one", "two", "three", ""]
    assert rows[3]["id"].endswith("/gone")
    assert "404" in rows[3]["error"]


def test_a_document_cannot_name_a_local_file(server, catalog, tmp_path):
    local = tmp_path / "a.jpg"
    local.write_bytes(jpeg(artwork()))
    redirect = server.add("/moved", lambda: (302, {"Location": local.as_uri()}, b""))
    canvases = [canvas(image(url)) for url in (local.as_uri(), str(local), "a.jpg", redirect)]
    members = collection(server.add("/manifest", manifest(*canvases)), local.as_uri(), str(local))
    rows = catalog(server.add("/collection", members))
    assert len(rows) == 6
    assert all("is no web address" in row["error"] for row in rows)


def endless(url):
    kind, number = url.split("/")[-2:]
    following = [f"http://m/{kind}/{number}{branch}" for branch in "01"]
    if kind == "manifest":
        return manifest(canvas(image("http://a/1"), id=url))
    if kind == "nested":
        return collection(*following)
    listed = {"empty": [], "same": ["http://m/manifest/0"], "new": [f"http://m/manifest/{number}"]}
    return {**collection(*listed[kind]), "next": f"http://m/{kind}/{int(number) + 1}"}


@pytest.mark.parametrize(
    ("kind", "reason", "assessed"),
    [
        ("nested", "nested more than 32 deep", 1),
        ("empty", "50 in a row list nothing new", 1),
        ("same", "50 in a row list nothing new", 2),
        ("new", "more than 5,000 pages", 1),
    ],
)
def test_a_member_without_end_is_one_entry(kind, reason, assessed):
    top = collection(f"http://m/{kind}/1", "http://m/manifest/last")
    entries = collection_entries(top, "top", endless)
    (error,) = [entry.image for entry in entries if isinstance(entry.image, DataError)]
    assert reason in str(error)
    assert (len(entries) - 1, entries[-1].subject.id) == (assessed, "http://m/manifest/last")


@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"\xff", b"7", b"[]", b"{}", b'{"type": {"a": []}}', b'{"a":' * 10**5),
        b'{"type": "Collection", "id": ' + b"[" * 900 + b"]" * 900 + b"}",
        b'{"type": "Collection", "items": [7]}',
        b'{"type": "Collection", "items": {"label": {"@value": {}}}, "next": 7}',
        b'{"type": "Manifest", "sequences": "x"}',
        b'{"type": "HumanMadeObject", "representation": [[7]]}',
    ],
    ids=lambda content: content[:50],
)
def test_malformed_json_gets_a_reason_wherever_it_stands(export, catalog, server, content):
    url = server.add("/bad", content)
    good = server.add("/good", manifest(canvas(image(server.add("/a", jpeg(artwork()))))))
    rows = catalog(export(("1", "", url))) + catalog(
        server.add("/top", collection(url, good)), out="members"
    )
    assert [bool(row["error"]) for row in rows] == [True, True, False]
    with closing(Fetcher(AllowedHosts.parse(server.host))) as fetcher, suppress(DataError):
        (entry,) = read_entries(Source(url, fetcher))
        assert isinstance(entry.image, DataError)


def places(node):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


@pytest.mark.parametrize("name", ["v2-artic-seurat", "v3-choice-xray", "v3-collection"])
@given(data=st.data())
def test_a_damaged_document_gives_a_reason_and_no_crash(examples, name, data):
    document = json.loads((examples / "manifests" / f"{name}.json").read_bytes())
    intact = manifest(canvas(image("http://a/1")))
    parent, key = data.draw(st.sampled_from(list(places(document))))
    parent[key] = data.draw(st.sampled_from([None, 7, "", "\ud800", [], [[1]], {}, float("nan")]))
    try:
        entries = collection_entries(document, name, lambda _: intact)
    except DataError as error:
        assert name in str(error)
    else:
        assert all(entry.subject.name.isascii() for entry in entries)
        assert all(f"{entry.subject.title}{entry.image}".encode() for entry in entries)
