"""A `HumanMadeObject`'s caption, and the way to its best picture."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from brushprint.errors import DataError, FetchError
from brushprint.fetch.documents import Node, each, id_of, text, type_of, well_formed
from brushprint.fetch.fetcher import TransientError
from brushprint.fetch.iiif.lighting import is_technical
from brushprint.fetch.iiif.presentation import CanvasImage, first_image
from brushprint.fetch.linked_art.makers import attribution
from brushprint.fetch.linked_art.terms import MEDIA_TYPE, label_of, name_of
from brushprint.fetch.links import Caption, Link, is_web_address

type Fetch = Callable[[str, str], Node]
"""From a URL and an `Accept` header to the document."""

_ACCESSION_NUMBER = "http://vocab.getty.edu/aat/300312355"
_MANIFEST = re.compile(r"iiif\.io/api/presentation|IIIF.{0,20}manifest", re.IGNORECASE)
_THUMBNAIL = re.compile(r"thumb|preview|/full/!?\d{0,3},\d{0,3}/0/", re.IGNORECASE)
_TECHNICAL = "The record has only a technical image. Give a photograph in ordinary light."
_MOST_FOLLOWED = 4
"""Of each kind of reference. A well-studied painting has hundreds of pictures."""


def object_image(record: Node, source: str, fetch: Fetch) -> CanvasImage:
    """The picture from the record's manifest, or else its own, or else a thumbnail."""
    with well_formed(source):
        caption = Caption(
            id_of(record) or source,
            name_of(record),
            _number(record),
            attributed_to=attribution(record),
        )
        search = _Search(fetch)
        for url in list(_manifests(record))[:_MOST_FOLLOWED]:
            try:
                of_canvas, link = first_image(search.read(url, "*/*"), url)
                return replace(caption, canvas=of_canvas.canvas), link
            except DataError as error:
                search.unusable.append(error)
        thumbnail = None
        for link, is_thumbnail in search.pictures(record):
            if not is_thumbnail:
                return caption, link
            thumbnail = thumbnail or link
    # During an outage, a thumbnail must not replace the result from the full picture.
    outages = [error for error in search.unread if isinstance(error, TransientError)]
    if thumbnail and not outages:
        return caption, thumbnail
    if search.unread:
        raise (outages or search.unread)[0]
    nothing = "The record has no picture in `subject_of`, `representation` or `shows`. Add one."
    return caption, DataError(search.unusable[0] if search.unusable else nothing)


def _number(record: Node) -> str:
    for name in each(record.get("identified_by")):
        if _ACCESSION_NUMBER in map(id_of, each(name.get("classified_as"))):
            return text(name.get("content"))
    return ""


def _manifests(record: Node) -> Iterator[str]:
    for work in map(_as_node, each(record.get("subject_of"))):
        # Before version 1.0, the text stood for its own carrier.
        for carrier in map(_as_node, each(work.get("digitally_carried_by")) or [work]):
            kinds = [name_of(carrier), *map(label_of, each(carrier.get("classified_as")))]
            if _MANIFEST.search(" ".join([_standards(carrier), *kinds])):
                yield from _addresses(carrier)[:1]


class _Search:
    """Follows references one at a time, and only as far as the caller reads."""

    def __init__(self, fetch: Fetch) -> None:
        self._fetch = fetch
        self.unread: list[DataError | FetchError] = []
        self.unusable: list[DataError] = []

    def read(self, url: str, accept: str = MEDIA_TYPE) -> Node:
        """Empty if it cannot be had: another way may still lead to a picture."""
        try:
            return self._fetch(url, accept)
        except (DataError, FetchError) as error:
            self.unread.append(error)
            return {}

    def pictures(self, record: Node) -> Iterator[tuple[Link, bool]]:
        """Each link, and whether it is that of a thumbnail."""
        for item in map(_as_node, each(record.get("representation"))):
            # Before version 1.0, the representation's own id was the picture's address.
            yield from self._of_item(item, each(item.get("digitally_shown_by")) or [item], False)
        for item in map(_as_node, each(record.get("shows"))[:_MOST_FOLLOWED]):
            item = item if "digitally_shown_by" in item else self._whole(item)
            yield from self._of_item(item, each(item.get("digitally_shown_by")), True)

    def _of_item(self, item: Node, files: list[Node], shown: bool) -> Iterator[tuple[Link, bool]]:
        for file in map(_as_node, files[:_MOST_FOLLOWED]):
            if type_of(file) == "DigitalObject" and not _has_address(file):
                file = self._whole(file) or ({} if shown else file)
            # What an object shows is labelled with the work's title.
            labels = f"{'' if shown else label_of(item)} / {name_of(file)}"
            if is_technical(labels):
                self.unusable.append(DataError(_TECHNICAL))
            elif link := _link(file):
                kinds = " ".join(map(label_of, each(file.get("classified_as"))))
                is_small = _THUMBNAIL.search(f"{labels} {kinds} {link.url}")
                yield link, bool(is_small and not link.service)

    def _whole(self, reference: Node) -> Node:
        return self.read(id_of(reference)) if is_web_address(id_of(reference)) else {}


def _link(file: Node) -> Link | None:
    offered = [file, *map(_as_node, each(file.get("digitally_available_via")))]
    services = (it for it in offered if "iiif.io/api/image" in _standards(it))
    service = next((url for it in services for url in _addresses(it)), "")
    is_own_address = "access_point" in file or not (service or "@context" in file)
    url = next(iter(_addresses(file)), "") if is_own_address else ""
    return Link(url or service, service) if url or service else None


def _has_address(file: Node) -> bool:
    return bool(file.keys() & {"access_point", "digitally_available_via", "format"})


def _addresses(node: Node) -> list[str]:
    return [url for url in map(id_of, each(node.get("access_point")) or [node]) if url]


def _standards(node: Node) -> str:
    return " ".join([text(node.get("format")), *map(id_of, each(node.get("conforms_to")))])


def _as_node(value: Node | str) -> Node:
    return {"id": value} if isinstance(value, str) else value
