"""Searching the collection that `--index` names."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from marshmallow import fields
from werkzeug.exceptions import NotFound

from brushprint.features.view import View
from brushprint.images import jpeg_uri
from brushprint.search.collection import Collection
from brushprint.search.ranking import MAX_LIMIT, MAX_OFFSET
from brushprint.search.records import Hit
from service.pictures import Task
from service.queries import Arguments, PictureQuery, Query, optional_text, whole_number
from service.routes.blueprint import PICTURE_BODY, Blueprint
from service.runtime import runtime

blueprint = Blueprint("search", "Search a collection by words, style or example.")


@dataclass(frozen=True)
class Match(Hit):
    """One picture that a search found. Its `path` is relative to the collection."""

    thumbnail: str | None
    """A `data:` URI, because an <img> cannot send a key."""


@dataclass(frozen=True)
class Matches:
    results: list[Match]
    limit: int
    offset: int
    next_offset: int | None
    matches: int | None
    """How many results, on all pages, are real matches. None if there are more than 500."""


class SearchQuery(Query):
    text = optional_text("A number, file name, title or artist, or what the pictures show.")
    style = optional_text("A style's name, such as `impressionism`.")
    limit = whole_number("Results on a page.", 20, 1, MAX_LIMIT)
    offset = whole_number("Results to skip; `next_offset` gives the next page.", 0, 0, MAX_OFFSET)
    thumbnails = fields.Boolean(
        load_default=False, metadata={"description": "Fill in each result's `thumbnail`."}
    )


class EntryQuery(SearchQuery):
    like_id = fields.Integer(
        load_default=None, metadata={"description": "A result's `id`, to find its neighbours."}
    )


class ExampleQuery(SearchQuery, PictureQuery):
    pass


@blueprint.get("/search")
@blueprint.query(EntryQuery)
@blueprint.answers(Matches)
def search(query: Arguments) -> Matches:
    """Search by words, by style, by a picture in the collection, or by several at once."""
    return runtime().queue.run(partial(find, served_collection(), None, **query))


@blueprint.post("/search")
@blueprint.query(ExampleQuery)
@blueprint.takes(PICTURE_BODY)
@blueprint.answers(Matches)
def search_by_example(query: Arguments) -> Matches:
    """Search for pictures like this one, pushed toward any words or style given."""
    collection, area = served_collection(), query.pop("region")
    work = partial(find, collection, **query)
    return Task(work, area, collection.extraction.working_size).on_upload()


def find(collection: Collection, like: View | None, thumbnails: bool, **query: Any) -> Matches:
    page = collection.search(like=like, relative_paths=True, **query)
    results = [
        Match(**vars(hit), thumbnail=thumbnail_uri(collection, hit.id) if thumbnails else None)
        for hit in page.results
    ]
    return Matches(results, page.limit, page.offset, page.next_offset, page.matches)


def thumbnail_uri(collection: Collection, id: int) -> str | None:
    jpeg = collection.thumbnail(id)
    return jpeg_uri(jpeg) if jpeg else None


def served_collection() -> Collection:
    collection = runtime().collection
    if collection is None:
        raise NotFound(
            "No collection is loaded. Make an index with `brushprint index`, "
            "and start the service with `--index PATH`."
        )
    return collection
