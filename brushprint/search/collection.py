"""Searching an index by words, by style, by example, or by any mixture of them."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path

import apsw
import numpy as np

from brushprint.arrays import Pixels, Vector
from brushprint.errors import DataError
from brushprint.features.encoder.descriptions import Encoder
from brushprint.features.view import Viewable, view_of
from brushprint.images import open_picture
from brushprint.models.style.names import find_style, style_named_in
from brushprint.search import entries
from brushprint.search.duplicates import MIN_COSINE, is_reproduction
from brushprint.search.header import Header, read_header
from brushprint.search.index_file import index_file, reading
from brushprint.search.presence import is_unchanged
from brushprint.search.query import Query
from brushprint.search.ranking import MAX_LIMIT, MAX_OFFSET, ranked
from brushprint.search.records import EntryError, Hit, Page, Record, read_record, require_entry
from brushprint.search.relative_paths import collection_roots, relative_path
from brushprint.search.vectors import read_vectors, stored_vectors

MAX_TEXT = 1000
_LOOK_ALIKES = 20
"""Results are examined as copies of the example, nearest first, until this many prove not to be."""


class Collection:
    """An index, read-only. Each call has its own connection, so threads and forks are safe.

    >>> import brushprint
    >>> changes = brushprint.update_index("scans.index", ["scans/"])
    >>> collection = brushprint.Collection("scans.index")
    >>> best = collection.search("a harbour at dusk", limit=1).results[0]
    >>> best.title
    'harbour'
    >>> page = collection.search(like="painting.jpg", style="baroque")
    >>> page.results[0].score >= page.results[-1].score
    True
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = index_file(Path(path))
        with reading(self.path) as database:
            header = read_header(database)
        self.styles = list(dict.fromkeys(header.styles))
        self.trained_styles = header.trained_styles
        self.extraction = header.extraction

    def __len__(self) -> int:
        with reading(self.path) as database:
            return int(database.execute("SELECT count(*) FROM entries").get)

    def warm_up(self) -> None:
        self.search("a painting", like=np.zeros((8, 8, 3), np.uint8), limit=1)

    def search(
        self,
        text: str | None = None,
        style: str | None = None,
        like: Viewable | None = None,
        limit: int = 20,
        offset: int = 0,
        *,
        like_id: int | None = None,
        relative_paths: bool = False,
    ) -> Page:
        """Search by words, by a style's name, by an example picture, or by several at once.

        The real matches come first, and then the nearest others. `like_id` takes an entry as the
        example, and leaves it out of the results. With `relative_paths`, results give their paths
        within the collection, and not on the disk.
        """
        text, style = (text or "").strip(), (style or "").strip()
        examples = (like is not None) + (like_id is not None)
        _check_request(text, style, examples, limit, offset)
        with reading(self.path) as database:
            header = read_header(database)
            pixels, embedding = _stored_example(database, header, like_id)
        # Encoding takes far longer than searching, so the index is not held open for it.
        if like is not None:
            view = view_of(like)
            pixels = view.pixels_for(header.extraction)
            embedding = view.encoding_for(header.extraction).embedding
        query = Query(
            style=find_style(style, header.styles, header.aliases)
            if style
            else style_named_in(text, header.trained_styles, header.aliases),
            style_is_from_text=not style,
            text=text,
            text_embedding=_embedded(text, header.extraction.encoder) if text else None,
            example=embedding,
            example_id=like_id,
        )
        with reading(self.path) as database:
            if read_header(database) != header:
                raise DataError("The index was replaced during the search. Search again.")
            ranking = ranked(database, header, query, offset + limit + 1)
            shown = ranking.results[offset : offset + limit]
            copies = set()
            if pixels is not None and embedding is not None:
                copies = _copies(database, pixels, embedding, [result.id for result in shown])
            hits = [
                Hit(
                    **vars(read_record(database, header, result.id)),
                    score=result.score,
                    match=result.match,
                    duplicate=result.id in copies,
                )
                for result in shown
            ]
            hits = _within_collection(database, hits) if relative_paths else hits
        more = len(ranking.results) > offset + limit and offset + limit <= MAX_OFFSET
        return Page(hits, limit, offset, offset + limit if more else None, ranking.matches)

    def record(self, id: int, *, relative_paths: bool = False) -> Record:
        """What the index says of the picture with this id."""
        with reading(self.path) as database:
            require_entry(database, id)
            record = read_record(database, read_header(database), id)
            return _within_collection(database, [record])[0] if relative_paths else record

    def original(self, id: int) -> Path:
        """The entry's file, provided that it can be reached and is still what was indexed."""
        with reading(self.path) as database:
            require_entry(database, id)
            path, version = entries.file_of(database, id)
        try:
            if is_unchanged(path, version):
                return path
        except OSError as error:
            raise EntryError(
                f"This picture's file cannot be read ({error.strerror}), and the index holds only "
                "a thumbnail. Make the pictures available at the paths where they were indexed."
            ) from error
        raise EntryError(
            "This picture's file has changed since it was indexed. Run `brushprint index` again."
        )

    def duplicates(self) -> Iterator[tuple[Hit, Hit]]:
        """Each pair of entries that show the same work, scored by their cosine."""
        from brushprint.search.same_works import same_works  # Searching needs none of SciPy.

        for ids in same_works(self.path):
            with reading(self.path) as database:
                header = read_header(database)
                copies = [
                    (vars(read_record(database, header, id)), vector[: header.width])
                    for id, vector in stored_vectors(database, ids).items()
                ]
            for (first, one), (second, other) in combinations(copies, 2):
                hit = partial(Hit, score=float(one @ other), match="picture", duplicate=True)
                yield hit(**first), hit(**second)

    def thumbnail(self, id: int) -> bytes | None:
        """A small JPEG of the entry's painted area."""
        with reading(self.path) as database:
            return entries.thumbnail(database, id)


def _check_request(text: str, style: str, examples: int, limit: int, offset: int) -> None:
    if not (text or style or examples):
        raise DataError("There is nothing to search for. Give words, a style or an example.")
    if examples > 1:
        raise DataError("There are two examples. Give either a picture or an entry's id.")
    if len(text) > MAX_TEXT:
        raise DataError(f"The text has {len(text):,} characters. Give at most {MAX_TEXT:,}.")
    if not 1 <= limit <= MAX_LIMIT:
        raise DataError(f"The limit is {limit}. Give one from 1 to {MAX_LIMIT:,}.")
    if not 0 <= offset <= MAX_OFFSET:
        raise DataError(f"The offset is {offset}. Give one from 0 to {MAX_OFFSET:,}.")


def _embedded(text: str, encoder: Encoder) -> Vector:
    from brushprint.features.encoder.text import embed_texts

    embedding: Vector = embed_texts([text.encode(errors="replace").decode()], encoder)[0]
    return embedding


def _stored_example(
    database: apsw.Connection, header: Header, id: int | None
) -> tuple[Pixels | None, Vector | None]:
    if id is None:
        return None, None
    require_entry(database, id)
    return _small(database, id), read_vectors(database, [id])[0, : header.width]


def _copies(
    database: apsw.Connection, example: Pixels, embedding: Vector, ids: list[int]
) -> set[int]:
    """Those of `ids` that reproduce the example."""
    cosines = {
        id: float(vector[: len(embedding)] @ embedding)
        for id, vector in stored_vectors(database, ids).items()
    }
    copies: set[int] = set()
    for examined, id in enumerate(sorted(ids, key=cosines.__getitem__, reverse=True)):
        if cosines[id] < MIN_COSINE or examined - len(copies) >= _LOOK_ALIKES:
            break
        if is_reproduction(example, _small(database, id), cosines[id]):
            copies.add(id)
    return copies


def _small(database: apsw.Connection, id: int) -> Pixels:
    return open_picture(entries.thumbnail(database, id) or b"").pixels()


def _within_collection[R: Record](database: apsw.Connection, records: list[R]) -> list[R]:
    roots = collection_roots(database)
    return [replace(record, path=relative_path(Path(record.path), roots)) for record in records]
