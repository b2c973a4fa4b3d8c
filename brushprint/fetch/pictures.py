"""From a URL to a picture, whether it names an image, an image service or a manifest."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import IO

from brushprint.errors import DataError, FetchError, UnsupportedPictureError
from brushprint.features.monochrome import single_tone
from brushprint.fetch.credentials import hiding_credentials
from brushprint.fetch.documents import Node, first_character, read_document, type_of
from brushprint.fetch.downloads import Downloads
from brushprint.fetch.fetcher import Fetcher, RefusedError
from brushprint.fetch.hosts import AllowedHosts
from brushprint.fetch.iiif.image import picture_from
from brushprint.fetch.iiif.image_info import is_image_info, read_image_info
from brushprint.fetch.iiif.presentation import first_image
from brushprint.fetch.linked_art.record import object_image
from brushprint.fetch.linked_art.terms import MEDIA_TYPE, is_object
from brushprint.fetch.links import Canvas, Caption, Link
from brushprint.images import Picture, open_picture

SECONDS_FOR_A_WAITING_CALLER = 60

_PICTURE_OR_JSON = re.compile(r"\.(jpe?g|png|tiff?|jp2|webp|json)($|\?)", re.IGNORECASE)
_WHOLE_IMAGE_REQUEST = re.compile(r"(.+)/full/(?:!|%21)?\d*(?:,|%2[Cc])\d*/0/default\.\w+")


class _WebPageError(FetchError):
    pass


@dataclass(frozen=True)
class Found:
    picture: Picture
    caption: Caption


@contextmanager
def picture_at(
    url: str, hosts: AllowedHosts, max_bytes: int, working_size: int | None
) -> Iterator[Found]:
    """Fetch one picture, which can be read until the block ends."""
    with (
        hiding_credentials(),
        closing(Fetcher(hosts)) as fetcher,
        Downloads(fetcher, max_bytes, SECONDS_FOR_A_WAITING_CALLER) as downloads,
    ):
        yield follow(url, downloads, working_size)


def follow(url: str, downloads: Downloads, working_size: int | None) -> Found:
    """The picture that a URL of unknown kind leads to; of a manifest, the first."""
    content = _content(url, downloads)
    if not (isinstance(content, dict) and is_object(content)):
        return _found(content, url, downloads, working_size)
    caption, link = object_image(content, url, downloads.document)
    if isinstance(link, DataError):
        raise link
    if caption.canvas or link.service:
        picture, canvas = linked_picture(link, caption.canvas, downloads, working_size)
    else:
        # Not through `follow`, so that a record which names itself as its picture ends here.
        found = _found(_content(link.url, downloads), link.url, downloads, working_size)
        picture, canvas = found.picture, found.caption.canvas
    return Found(picture, replace(caption, canvas=canvas))


def linked_picture(
    link: Link, canvas: Canvas | None, downloads: Downloads, working_size: int | None
) -> tuple[Picture, Canvas | None]:
    """The picture that a catalogue names, and its canvas, which is the picture itself if none."""
    if not (canvas or link.service):
        found = follow(link.url, downloads, working_size)
        return found.picture, found.caption.canvas
    picture = _canvas_picture(link, downloads, working_size)
    bare = _bare_image(link.url, picture.whole.width, picture.whole.height)
    return picture, canvas or bare.canvas


def _content(url: str, downloads: Downloads) -> Picture | Node:
    """What is at the URL. An image service's base URI and a record's id may need more asking."""
    try:
        file = downloads.get(url)
        return read_document(file, url) if first_character(file) == b"{" else _open(file, url)
    except RefusedError, _WebPageError, UnsupportedPictureError:
        # The Image API lets a server answer its base URI in any way, or not at all.
        if ("?" not in url or "iiif=" in url.lower()) and not url.endswith(".json"):
            with suppress(FetchError, DataError):
                if is_image_info(info := downloads.document(Link(url, url).info_url)):
                    return info
        if not _PICTURE_OR_JSON.search(url):
            with suppress(FetchError, DataError):
                if is_object(record := downloads.document(url, MEDIA_TYPE)):
                    return record
        raise


def _found(
    document: Picture | Node, url: str, downloads: Downloads, working_size: int | None
) -> Found:
    if isinstance(document, Picture):
        picture = _at_working_size(document, url, downloads, working_size)
        return Found(picture, _bare_image(url, document.whole.width, document.whole.height))
    if type_of(document) == "Manifest":
        caption, link = first_image(document, url)
        return Found(_canvas_picture(link, downloads, working_size), caption)
    if not is_image_info(document):
        raise DataError(
            f"{url} is not a picture, an info.json or a manifest. Give the URL of one object; "
            "`brushprint catalog` takes a whole collection."
        )
    service = read_image_info(document, url)
    picture = picture_from(service, downloads, working_size)
    return Found(picture, _bare_image(service.url, service.width, service.height))


def _at_working_size(
    picture: Picture, url: str, downloads: Downloads, working_size: int | None
) -> Picture:
    """The URL of a thumbnail from an image service also tells where the full picture is."""
    request = _WHOLE_IMAGE_REQUEST.fullmatch(url)
    if request and min(picture.whole.width, picture.whole.height) < (working_size or math.inf):
        with suppress(RefusedError, DataError):
            return _from_service(Link(url, request[1]), downloads, working_size) or picture
    return picture


def _canvas_picture(link: Link, downloads: Downloads, working_size: int | None) -> Picture:
    picture = _from_service(link, downloads, working_size) if link.service else None
    picture = picture or _open(downloads.get(link.url), link.url)
    if link.unlabelled_choice and single_tone(picture.pixels(256)) == "grey":
        raise DataError(
            "The canvas offers several images, and the likeliest is grey, as an X-ray or "
            'infrared image is. Label the ordinary photograph "Visible light".'
        )
    return picture


def _from_service(link: Link, downloads: Downloads, working_size: int | None) -> Picture | None:
    """None if the service is gone, or too old for us, and the plain image may still be there."""
    url = link.info_url
    try:
        service = read_image_info(downloads.document(url), url)
    except RefusedError, DataError:
        if link.url in ("", link.service):
            raise
        return None
    return picture_from(service, downloads, working_size)


def _open(file: IO[bytes], url: str) -> Picture:
    if first_character(file) == b"<":
        raise _WebPageError(f"{url} is a web page, perhaps a login. Give the picture's own URL.")
    return open_picture(file)


def _bare_image(url: str, width: int, height: int) -> Caption:
    return Caption(url, canvas=Canvas(url, 0.0, 0.0, float(width), float(height)))
