"""The Image API."""

import json
import os
import subprocess
import time
from pathlib import Path
from shutil import which

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from brushprint.errors import DataError, FetchError, PictureTooLargeError
from brushprint.fetch.iiif.image_info import read_image_info
from brushprint.fetch.iiif.renditions import renditions
from tests.brushprint.fetch.server import artwork, info_json, jpeg

IIPSRV = Path("/usr/lib/iipimage-server/iipsrv.fcgi")
TILES = [{"width": 256, "scaleFactors": [1, 2, 4, 8]}]


def assert_shows_artwork(pixels):
    small = (160, 120)
    seen, meant = Image.fromarray(pixels).resize(small), artwork().resize(small)
    assert np.abs(np.asarray(seen, int) - np.asarray(meant)).max() < 16


@pytest.mark.parametrize(
    ("name", "first_request", "requests", "size"),
    [
        ("v2-level0-tiles-sfo-museum", "full/full", 1, (1698, 1099)),
        ("v2-level2-smithsonian", "full/896,", 1, (896, 1298)),
        ("v2-maxarea", "0,0,2560,2560/512,", 8, (972, 1783)),
        ("v2-maxwidth", "full/896,", 1, (896, 1330)),
        ("v3-level0", "full/max", 1, (1999, 1485)),
        ("v3-level1", "full/1195,896", 1, (1195, 896)),
        ("v3-max-limits-spec", "full/1344,896", 1, (1344, 896)),
    ],
)
def test_real_services_are_asked_only_for_what_is_needed(
    examples, server, fetch, name, first_request, requests, size
):
    info = json.loads((examples / "info" / f"{name}.json").read_bytes())
    pixels = fetch(server.add_service("/a", info) + "/info.json")
    assert pixels.shape[1::-1] == size
    assert (server.images_asked()[0], len(server.images_asked())) == (first_request, requests)
    assert_shows_artwork(pixels)


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("limit", [{"maxWidth": 1000}, {"maxArea": 300_000}])
def test_limits_are_kept_by_stitching(server, fetch, version, limit):
    """At 896×1344 this picture is within maxWidth, but too high for it."""
    pixels = fetch(
        server.add_service("/a", info_json(version, 1, 2000, 3000, **limit)) + "/info.json"
    )
    assert pixels.shape == (1500, 1000, 3)
    assert len(server.images_asked()) == 6
    assert_shows_artwork(pixels)


@pytest.mark.parametrize(
    ("version", "working_size", "asked"),
    [
        (2, 448, "full/1344,"),
        (2, None, "full/full"),
        (3, 448, "full/1344,896"),
        (3, None, "full/max"),
    ],
)
def test_sizes_are_canonical(server, fetch, version, working_size, asked):
    fetch(server.add_service("/a", info_json(version, 2, 1500, 1000)) + "/info.json", working_size)
    assert server.images_asked() == [asked]


@pytest.mark.parametrize(("version", "asked"), [(2, "full/1500,"), (3, "full/1500,1000")])
def test_level_0_is_asked_for_a_listed_size(server, fetch, version, asked):
    sizes = [{"width": 6000 // n, "height": 4000 // n} for n in (8, 4, 2)]
    fetch(server.add_service("/a", info_json(version, 0, 6000, 4000, sizes=sizes)) + "/info.json")
    assert server.images_asked() == [asked]


@pytest.mark.parametrize("version", [2, 3])
def test_level_0_is_stitched_from_its_listed_tiles(server, fetch, version):
    """The last column of tiles is a sliver, one pixel wide."""
    info = info_json(version, 0, 5123, 3999, tiles=TILES)
    pixels = fetch(server.add_service("/a", info) + "/info.json")
    assert pixels.shape == (1000, 1281, 3)
    assert len(server.images_asked()) == 6 * 4
    assert_shows_artwork(pixels)


def test_tiles_serve_when_level_0_lacks_its_whole_image(server, fetch):
    url = server.add_service("/a", info_json(3, 0, 700, 600, tiles=TILES))
    server.add("/a/full/max/0/default.jpg", lambda: (404, {}, b""))
    assert_shows_artwork(fetch(url + "/info.json"))


def clamped(width, height):
    scale = min(1, 600 / max(width, height))
    return round(width * scale), round(height * scale)


def squashed(width, height):
    return min(width, 1000), min(height, 1000)


@pytest.mark.parametrize("send", [clamped, squashed])
def test_a_server_that_silently_clamps_is_asked_for_tiles(server, fetch, send):
    pixels = fetch(server.add_service("/a", info_json(3, 1, 4000, 3000), send=send) + "/info.json")
    assert pixels.shape == (1000, 1333, 3)
    assert_shows_artwork(pixels)


def test_a_distorted_picture_is_never_used(server, fetch):
    url = server.add_service("/a", info_json(3, 0, 1600, 1200), send=squashed)
    with pytest.raises(FetchError, match="should be 1600×1200, but the server sent 1000×1000"):
        fetch(url + "/info.json")


def test_a_clamped_picture_serves_only_a_model_for_which_it_is_enough(server, fetch):
    url = server.add_service("/a", info_json(3, 0, 1600, 1200), send=clamped) + "/info.json"
    assert fetch(url).shape == (450, 600, 3)
    with pytest.raises(FetchError, match="sent 600×450"):
        fetch(url, working_size=None)


def test_a_service_with_only_small_copies_gives_its_largest(server, fetch):
    sizes = [{"width": 200, "height": 150}]
    info = info_json(3, 0, 4000, 3000, maxWidth=400, sizes=sizes)
    url = server.add_service("/a", info) + "/info.json"
    server.add("/a/full/max/0/default.jpg", jpeg(artwork(size=(400, 300))))
    assert fetch(url).shape == (300, 400, 3)
    with pytest.raises(FetchError, match="no copy with 3000 px"):
        fetch(url, working_size=None)


def test_a_redirect_to_a_degraded_copy_is_refused(server, fetch):
    url = server.add_service("/a", info_json(3, 1, 4000, 3000))
    degraded = server.add("/degraded.jpg", jpeg(artwork(size=(200, 150))))
    server.prefixes["/a/"] = lambda _: (302, {"Location": degraded}, b"")
    with pytest.raises(FetchError, match="sent 200×150"):
        fetch(url + "/info.json")


def test_a_listed_size_past_the_limits_is_never_asked_for(examples):
    info = json.loads((examples / "info" / "v2-maxwidth.json").read_bytes())
    offered = renditions(read_image_info(info, "info.json"), 11458)
    assert (offered[0].width, offered[0].height) == (11458, 17014)
    assert max(piece.place.height for r in offered for piece in r.pieces) <= 10000


@given(
    st.tuples(st.integers(300, 9000), st.integers(300, 9000)),
    st.integers(300, 3000),
    st.integers(10**5, 10**7),
)
def test_every_rendition_keeps_the_limits_and_covers_its_picture(size, max_width, max_area):
    info = info_json(3, 1, *size, tiles=TILES, maxWidth=max_width, maxArea=max_area)
    wanted = min(896, *size)
    offered = renditions(read_image_info(info, "info.json"), wanted)
    assert min(offered[0].width, offered[0].height) >= wanted
    for rendition in offered:
        places = [piece.place for piece in rendition.pieces]
        assert sum(p.width * p.height for p in places) == rendition.width * rendition.height
        assert all(max(p.width, p.height) <= max_width for p in places)
        assert all(p.width * p.height <= max_area for p in places)


def test_an_outage_does_not_change_which_copy_is_scored(server, fetch):
    url = server.add_service("/a", info_json(3, 1, 4000, 3000))
    server.add("/a/full/1195,896/0/default.jpg", lambda: (503, {}, b""))
    with pytest.raises(FetchError, match="503"):
        fetch(url + "/info.json")
    assert set(server.images_asked()) == {"full/1195,896"}


def test_tiles_share_one_byte_limit(server, fetch):
    url = server.add_service("/a", info_json(3, 0, 5123, 3999, tiles=TILES))
    with pytest.raises(PictureTooLargeError, match="40,000 bytes"):
        fetch(url + "/info.json", max_bytes=40_000)
    assert 1 < len(server.images_asked()) < 24


@pytest.mark.parametrize(
    ("info", "error", "reason"),
    [
        (info_json(3, 0, 10**6, 10**6, tiles=TILES), PictureTooLargeError, "pixels"),
        (info_json(3, 1, 0, 3000), DataError, "wrong form"),
        (info_json(3, 1, 4000, 3000, tiles=[{}]), DataError, "lacks 'width'"),
        (
            {"@context": "http://iiif.io/api/image/1/context.json"},
            DataError,
            "not IIIF Image API 2",
        ),
    ],
)
def test_a_hopeless_service_is_refused_before_any_image(server, fetch, info, error, reason):
    with pytest.raises(error, match=reason):
        fetch(server.add("/a/info.json", info))
    assert server.requests == ["/a/info.json"]


@pytest.mark.parametrize(
    "odd",
    [
        *({"maxArea": 1}, {"maxArea": 10**400}, {"maxWidth": 1}, {"maxWidth": [7]}),
        *({"width": 2**31 - 1, "height": 1}, {"width": float("inf")}, {"sizes": "x"}),
        *({"tiles": [{"width": 1, "scaleFactors": [2**31 - 1]}]}, {"extraFeatures": [{}]}),
    ],
)
def test_an_absurd_service_gets_a_reason(server, fetch, odd):
    with pytest.raises((DataError, FetchError, PictureTooLargeError), match="/a"):
        fetch(server.add("/a/info.json", info_json(3, 1, 4000, 3000) | odd))


@pytest.fixture
def iipimage(request, server, tmp_path, missing):
    """Debian's IIPImage server with one pyramid TIFF, behind `server` as its web front."""
    if not (IIPSRV.exists() and which("cgi-fcgi") and which("vips")):
        missing("Install iipimage-server, libfcgi-bin and libvips-tools.")
    source, socket = tmp_path / "a.jpg", tmp_path / "socket"
    source.write_bytes(jpeg(artwork().resize((2601, 1951))))
    pyramid = ["--tile", "--pyramid", "--tile-width=256", "--tile-height=256"]
    subprocess.run(["vips", "tiffsave", source, tmp_path / "a.tif", *pyramid], check=True)

    def relay(path):
        variables = {"QUERY_STRING": f"IIIF={path}", "REQUEST_URI": f"/iiif/{path}"}
        variables |= {"HTTP_HOST": server.host, "REQUEST_METHOD": "GET"}
        command = [which("cgi-fcgi"), "-bind", "-connect", socket]
        answer = subprocess.run(command, env=variables, input=b"", capture_output=True).stdout
        head, _, body = answer.partition(b"\r\n\r\n")
        return int(head.partition(b"Status: ")[2][:3] or 200), {}, body

    server.prefixes["/iiif/"] = relay
    settings = {"FILESYSTEM_PREFIX": f"{tmp_path}/", "MAX_CVT": str(request.param)}
    settings |= {"BASE_URL": f"{server.url}/iiif/", "JPEG_QUALITY": "90", "VERBOSITY": "0"}
    with subprocess.Popen([IIPSRV, "--bind", socket], env=os.environ | settings) as process:
        while not socket.exists() and process.poll() is None:
            time.sleep(0.02)
        yield f"{server.url}/iiif/a.tif"
        process.kill()


@pytest.mark.parametrize(
    ("iipimage", "stitched"), [(5000, False), (700, True)], indirect=["iipimage"]
)
def test_a_real_image_server(iipimage, server, fetch, stitched):
    pixels = fetch(iipimage + "/info.json")
    assert 896 <= len(pixels) < 1000
    assert (len(server.images_asked()) > 1) == stitched
    assert_shows_artwork(pixels)


@pytest.mark.parametrize("answer", [(404, {}, b""), (400, {}, b""), (200, {}, b"<html>")])
def test_a_bare_base_uri_leads_to_its_info_json(server, fetch, answer):
    base = server.add_service("/iiif/a.jp2", info_json(3, 1, 1280, 960))
    server.add("/iiif/a.jp2", lambda: answer)
    assert min(fetch(base).shape[:2]) >= 896


def test_a_thumbnails_url_leads_to_the_full_picture_if_there_is_a_service(server, fetch):
    base = server.add_service("/iiif", info_json(2, 1, 1280, 960))
    assert min(fetch(f"{base}/full/200,/0/default.jpg").shape[:2]) >= 896
    alone = server.add("/static/full/200,/0/default.jpg", jpeg(artwork(size=(200, 150))))
    assert fetch(alone).shape[:2] == (150, 200)
