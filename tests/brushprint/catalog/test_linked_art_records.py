"""Museums' own Linked Art records as input."""

import json
import re

import pytest

from brushprint.errors import FetchError
from brushprint.fetch.links import Link
from tests.brushprint.fetch.manifests import canvas, image, manifest
from tests.brushprint.fetch.server import artwork, info_json, jpeg

AAT = "http://vocab.getty.edu/aat"
BIG, SMALL = "https://museum.example/big.jpg", "https://museum.example/thumbnail.jpg"
HALS = {"type": "Person", "_label": "Frans Hals"}


def file_at(url, **more):
    return {"type": "DigitalObject", "access_point": [{"id": url, "type": "DigitalObject"}], **more}


def shown_by(*files):
    return [{"type": "VisualItem", "digitally_shown_by": list(files)}]


def manifest_at(url):
    carrier = file_at(url, conforms_to=[{"id": "http://iiif.io/api/presentation/"}])
    return [{"digitally_carried_by": [file_at("https://museum.example/page"), carrier]}]


def classed(number, **more):
    return {"classified_as": [{"id": f"{AAT}/{number}"}], **more}


@pytest.fixture
def read(entries, server):
    def serve_and_read(**record):
        (entry,) = entries(server.add_record("/object", {"type": "HumanMadeObject", **record}))
        return entry

    return serve_and_read


def test_the_title_is_the_primary_name_in_english(read):
    english = [{"id": f"{AAT}/300388277"}]
    names = [
        {"type": "Name", "content": "Study", "language": english},
        classed(300404670, type="Name", content="Bos"),
        classed(300404670, type="Name", content="Wood", language=english),
    ]
    assert read(_label="Wood by Hals", identified_by=names).subject.title == "Wood"
    assert read(_label="Wood by Hals").subject.title == "Wood by Hals"


POSSIBLY = {
    "classified_as": [{"_label": "Possibly By"}],
    "assigned": [{"type": "Production", "carried_out_by": [HALS]}],
}


@pytest.mark.parametrize(
    ("production", "attribution"),
    [
        ({"carried_out_by": [HALS], "attributed_by": [POSSIBLY]}, "Frans Hals"),
        (
            {"part": [{"carried_out_by": [HALS]}, {"carried_out_by": [{"_label": "B"}]}]},
            "Frans Hals; B",
        ),
        (
            {
                "part": [{"carried_out_by": [HALS]}],
                "referred_to_by": [classed(300435446, content="Artist: Circle of Frans Hals")],
            },
            "Circle of Frans Hals",
        ),
        (
            {"carried_out_by": [HALS], "referred_to_by": [{"content": "Made after Hals moved."}]},
            "Frans Hals",
        ),
        ({"influenced_by": [HALS]}, "after Frans Hals"),
        ({"attributed_by": [POSSIBLY]}, "Possibly By Frans Hals"),
        ({"attributed_by": [{**POSSIBLY, "technique": [{"id": f"{AAT}/300456842"}]}]}, ""),
    ],
)
def test_the_attribution_keeps_its_doubts(read, production, attribution):
    assert read(produced_by=production).subject.attributed_to == attribution


def test_a_manifest_comes_before_a_thumbnail_while_it_can_be_had(read, server):
    whole = server.add("/manifest", manifest(canvas(image(BIG), id="https://museum.example/c")))
    entry = read(representation=shown_by(file_at(SMALL)), subject_of=manifest_at(whole))
    assert (entry.image, entry.subject.canvas.id) == (Link(BIG), "https://museum.example/c")
    gone = manifest_at(f"{server.url}/gone")
    assert read(representation=shown_by(file_at(SMALL)), subject_of=gone).image == Link(SMALL)
    with pytest.raises(FetchError, match="/gone answered 404"):
        read(subject_of=gone)
    busy = manifest_at(server.add("/busy", lambda: (503, {}, b"")))
    with pytest.raises(FetchError, match="Try again later"):
        read(representation=shown_by(file_at(SMALL)), subject_of=busy)


def test_what_an_object_shows_is_followed_and_checked_again(server, export, catalog):
    def publish(seed):
        return server.add("/a.jpg", jpeg(artwork(seed)), {"ETag": f'"{seed}"'})

    file = {"id": server.add_record("/digital", file_at(publish(1))), "type": "DigitalObject"}
    shows = [{"id": server.add_record("/visual", shown_by(file)[0]), "type": "VisualItem"}]
    record = {"type": "HumanMadeObject", "shows": shows, "representation": shown_by(file_at(SMALL))}
    url = server.add("/object", record)
    source = export(("1", "", url), ("2", "", server.add_record("/negotiated", record)))
    before = [*catalog(url, out="alone"), *catalog(source)]
    publish(2)
    digests = [{row["sha256"] for row in rows} for rows in (before, catalog(source))]
    assert [len(found - {""}) for found in digests] == [1, 1] and digests[0] != digests[1]
    assert not any(row["error"] for row in before)


def test_an_image_service_is_used_and_an_x_ray_is_not(server, catalog):
    service = server.add_service("/iiif", info_json(3, 1, 1280, 960))
    offered = file_at(service, conforms_to=[{"id": "http://iiif.io/api/image"}])
    files = file_at(BIG, _label="X-ray"), file_at(SMALL, digitally_available_via=[offered])
    record = {"type": "HumanMadeObject", "representation": shown_by(*files)}
    assert catalog(server.add("/object", record))[0]["verdict"]
    assert len(server.images_asked()) == 1


def test_a_record_that_is_its_own_picture_fails_once(server, export, catalog):
    record = {"type": "HumanMadeObject", "representation": [{"id": f"{server.url}/object"}]}
    assert (
        "is not a picture" in catalog(export(("1", "", server.add("/object", record))))[0]["error"]
    )


@pytest.mark.parametrize(
    ("name", "title", "attribution", "path"),
    [
        ("getty-van-gogh-irises", "Irises", "Vincent van Gogh", "/from-manifest"),
        ("met-no-label", "[Looking from", "Georgia O'Keeffe", "/restricted"),
        ("rijksmuseum-shows", "Three Scribes", "Rembrandt van Rijn", "/from-shows"),
        ("spec-subject-of-manifest", "Jeanne (Spring)", "", "/from-manifest"),
        ("yale-thumbnail-and-manifest", "Torosaurus latus", "", "/from-manifest"),
    ],
)
def test_real_records_are_read(entries, examples, server, name, title, attribution, path):
    def linked(asked):
        picture = "https://museum.example/from-"
        if "manifest" in asked:
            return 200, {}, json.dumps(manifest(canvas(image(f"{picture}manifest")))).encode()
        return 200, {}, json.dumps(shown_by(file_at(f"{picture}shows"))[0]).encode()

    server.prefixes["/at/"] = linked
    text = (examples / "linked-art" / f"{name}.json").read_text("utf-8")
    local = re.sub(r"https://(?!linked\.art)", f"{server.url}/at/", text)
    (entry,) = entries(server.add("/object", local.encode()))
    assert entry.subject.title.startswith(title) and entry.image.url.endswith(path)
    assert entry.subject.attributed_to == attribution
