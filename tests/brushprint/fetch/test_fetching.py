"""Allowed hosts, limits and manners."""

import gzip
import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from email.utils import formatdate

import pytest

from brushprint.errors import DataError, FetchError, PictureTooLargeError
from brushprint.fetch import fetcher, pictures
from brushprint.fetch.downloads import Downloads
from brushprint.fetch.hosts import AllowedHosts, HostNotAllowedError
from tests.brushprint.fetch.manifests import canvas, collection, image, manifest
from tests.brushprint.fetch.server import artwork, info_json, jpeg

PICTURE = jpeg(artwork())


def in_turn(*answers):
    """These answers one after another, and then the picture."""
    return itertools.chain(answers, itertools.repeat((200, {}, PICTURE))).__next__


def test_a_host_is_matched_whole():
    hosts = AllowedHosts.parse("IIIF.Museum.example, images.example:8182 [::1]:80")
    assert hosts.allows("iiif.museum.example", 443)
    assert hosts.allows("images.example", 8182)
    assert hosts.allows("::1", 80)
    assert not hosts.allows("images.example", 443)
    assert not hosts.allows("museum.example", 443)
    assert not hosts.allows("iiif.museum.example.other.example", 443)


@pytest.mark.parametrize("text", ["https://museum.example", "museum.example/iiif", "*", "a:b"])
def test_a_malformed_host_is_explained(text):
    with pytest.raises(DataError, match="is no host"):
        AllowedHosts.parse(text)


def test_an_empty_list_allows_nothing(server):
    url = server.add("/a.jpg", PICTURE)
    with (
        pytest.raises(HostNotAllowedError),
        pictures.picture_at(url, AllowedHosts.parse(""), 10**6, 448),
    ):
        pass
    assert server.requests == []


@pytest.mark.parametrize("way", ["direct", "redirect", "body", "service", "info", "login"])
def test_an_unlisted_host_is_never_called(server, unlisted_server, fetch, way):
    elsewhere = unlisted_server.add("/a.jpg", PICTURE)
    here = server.add("/a.jpg", PICTURE)
    url = {
        "direct": elsewhere,
        "redirect": server.add("/moved", lambda: (302, {"Location": elsewhere}, b"")),
        "body": server.add("/body", manifest(canvas(image(elsewhere)))),
        "service": server.add("/service", manifest(canvas(image(here, service=elsewhere)))),
        "info": server.add("/info.json", info_json(3, 1, 640, 480, id=elsewhere)),
        "login": f"http://{server.host}@{unlisted_server.host}/a.jpg",
    }[way]
    with pytest.raises(HostNotAllowedError):
        fetch(url)
    assert unlisted_server.requests == []


@pytest.mark.parametrize("url", ["", "http://", "http://127.0.0.1:99999/", "http://a\n"])
def test_a_malformed_url_is_explained(fetch, url):
    with pytest.raises(HostNotAllowedError, match="is no web address"):
        fetch(url)


def test_redirects_are_followed_but_not_for_ever(server, fetch):
    server.add("/a.jpg", PICTURE)
    assert len(fetch(server.add("/moved", lambda: (301, {"Location": "a.jpg"}, b"")))) == 480
    with pytest.raises(FetchError, match="redirects more than 5 times"):
        fetch(server.add("/loop", lambda: (302, {"Location": "/loop"}, b"")))


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        ({"Content-Length": 10**12}, b""),
        ({}, itertools.repeat(bytes(2**16))),
        ({"Content-Encoding": "gzip"}, gzip.compress(bytes(2 * 10**6))),
    ],
    ids=["declared", "endless", "compressed"],
)
def test_a_download_stops_at_the_byte_limit(server, fetch, headers, body):
    with pytest.raises(PictureTooLargeError, match="1,000,000 bytes"):
        fetch(server.add("/a.jpg", body, headers), max_bytes=10**6)


def test_a_trickle_is_cut_off(server, fetch, monkeypatch):
    monkeypatch.setattr(pictures, "SECONDS_FOR_A_WAITING_CALLER", 0.5)
    trickle = (time.sleep(0.01) or b"x" for _ in itertools.count())
    with pytest.raises(FetchError, match="Try again later"):
        fetch(server.add("/a.jpg", trickle))


def test_silence_is_cut_off(server, fetch, monkeypatch):
    monkeypatch.setattr(fetcher, "SILENCE_SECONDS", 0.05)
    with pytest.raises(FetchError, match="no answer in time"):
        fetch(server.add("/a.jpg", lambda: time.sleep(5)))


def test_passing_faults_are_retried(server, fetch):
    cut_short = 200, {"Content-Length": len(PICTURE)}, PICTURE[:999]
    url = server.add("/a.jpg", in_turn((503, {"Retry-After": "soon"}, b""), cut_short))
    assert len(fetch(url)) == 480
    assert len(server.requests) == 3


@pytest.mark.parametrize(("status", "requests"), [(404, 1), (401, 1), (500, 4)])
def test_retries_end(server, fetch, status, requests):
    with pytest.raises(FetchError, match=f"answered {status}"):
        fetch(server.add("/a.jpg", lambda: (status, {}, b"")))
    # A refused URL may be the base of an image service, which is asked once.
    assert server.requests == ["/a.jpg"] * requests + ["/a.jpg/info.json"] * (requests == 1)


def test_a_host_that_is_down_is_not_retried_for_every_object(server):
    url = server.add("/a.jpg", lambda: (503, {}, b""))
    with closing(fetcher.Fetcher(AllowedHosts.parse(server.host))) as shared:
        for _ in range(10):
            with Downloads(shared, 10**6, 60) as downloads, pytest.raises(FetchError, match="503"):
                downloads.get(url)
    assert len(server.requests) == 16 + 6


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(server, fetch, as_date):
    opens = int(time.time()) + 1
    busy = 429, {"Retry-After": formatdate(opens, usegmt=True) if as_date else "1"}, b""
    url = server.add("/a.jpg", lambda: busy if time.time() < opens else (200, {}, PICTURE))
    assert len(fetch(url)) == 480
    assert len(server.requests) <= 2


def test_a_long_retry_after_stops_all_requests_to_the_host(server):
    url = server.add("/a.jpg", lambda: (429, {"Retry-After": "86400"}, b""))
    with closing(fetcher.Fetcher(AllowedHosts.parse(server.host))) as shared:
        for wanted in (url, server.add("/b.jpg", PICTURE)):
            with Downloads(shared, 10**6, 60) as downloads, pytest.raises(FetchError, match="busy"):
                downloads.get(wanted)
    assert server.requests == ["/a.jpg"]


def test_a_host_gets_four_requests_at_a_time(server):
    inside, crowds = [], []

    def slowly():
        inside.append(None)
        crowds.append(len(inside))
        time.sleep(0.1)
        inside.pop()
        return 200, {}, b"x"

    def get(url):
        with Downloads(shared, 10, 60) as downloads:
            return downloads.get(url).read()

    shared = fetcher.Fetcher(AllowedHosts.parse(server.host))
    with closing(shared), ThreadPoolExecutor(12) as pool:
        assert set(pool.map(get, [server.add("/a", slowly)] * 12)) == {b"x"}
    assert 1 < max(crowds) <= 4


@pytest.mark.parametrize(
    ("answer", "error", "reason"),
    [
        (b"<!doctype html><title>Log in</title>", FetchError, "is a web page"),
        (b'{"type": ', DataError, "not valid JSON"),
        (collection(), DataError, "takes a whole collection"),
    ],
)
def test_what_is_no_picture_is_explained(server, fetch, answer, error, reason):
    with pytest.raises(error, match=reason):
        fetch(server.add("/a", answer))
