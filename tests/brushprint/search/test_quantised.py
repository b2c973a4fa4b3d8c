"""An index too large to be searched exactly, made of synthetic vectors."""

import numpy as np
import pytest

from brushprint.arrays import unit_rows
from brushprint.features.extraction import FORMAT_1
from brushprint.search import entries, vectors
from brushprint.search.captions import Caption
from brushprint.search.collection import Collection
from brushprint.search.header import Header, read_header
from brushprint.search.index_file import reading, writing
from brushprint.search.query import Query
from brushprint.search.ranking import ranked
from tests.pictures import painting_jpeg

SIZE = vectors.EXACT_UP_TO + 500


def best_ids(database, header, example, count):
    return [result.id for result in ranked(database, header, Query(example=example), count).results]


def test_a_quantised_index_finds_old_and_new_entries_but_not_removed_ones(
    synthetic, tmp_path, monkeypatch
):
    monkeypatch.setattr(vectors, "EXACT_UP_TO", 550)
    embeddings = np.random.default_rng(0).normal(size=(40, 1, 768)).repeat(15, axis=1)
    embeddings = embeddings.reshape(600, -1) + np.random.default_rng(1).normal(0, 0.3, (600, 768))
    embeddings /= np.linalg.norm(embeddings, axis=1, keepdims=True)
    for part in np.split(embeddings, [550, 551]):
        with reading(path := synthetic(part)) as database:
            header = read_header(database)
        with writing(path, header) as database:
            vectors.quantise_if_grown(database)
    with writing(path, header) as database:
        entries.remove(database, tmp_path / "0")
    with reading(path) as database:
        assert database.execute("SELECT quantised_entries FROM header").get == 551
        for number in (0, 300, 599):
            exact = np.argsort(-embeddings[1:] @ embeddings[number])[:10] + 2
            assert best_ids(database, header, embeddings[number], 10) == exact.tolist()
        assert len(best_ids(database, header, embeddings[0], 599)) == 599
        # So too in an index so large that only some of its buckets are probed.
        monkeypatch.setattr(vectors, "_ALWAYS_PROBED", 100)
        assert len(best_ids(database, header, embeddings[0], 599)) == 599


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The collection and its embeddings. A third is tagged, and each picture is there twice."""
    folder, random = tmp_path_factory.mktemp("large"), np.random.default_rng(0)
    factors = random.standard_normal((SIZE // 2, 64), np.float32)
    embeddings = unit_rows(factors @ random.standard_normal((64, 768), np.float32)).repeat(
        2, axis=0
    )
    styles = random.random((SIZE, 2)) * [1, 0.252]
    stamp, thumbnail = entries.Stamp("", ""), painting_jpeg(0, (16, 16))
    header = Header(FORMAT_1, "", ["common", "rare"], [], {})
    with writing(folder / "index", header) as database, pytest.MonkeyPatch.context() as patch:
        with database:
            for at, (embedding, scores) in enumerate(zip(embeddings, styles, strict=True)):
                entry = entries.Entry(
                    folder / f"SK-A-{at}.jpg", stamp, embedding, scores, thumbnail
                )
                entries.add(database, entry, Caption("Study", [] if at % 3 else ["loan"]))
        # A coarser quantiser is quick to train, and disorders the candidates all the more.
        patch.setattr(vectors, "_TRAINING_SAMPLE", 600)
        vectors.quantise_if_grown(database)
        assert database.execute("SELECT quantised_entries FROM header").get == SIZE
    return Collection(folder / "index"), embeddings


def all_pages(collection, **query):
    offset = 0
    while offset is not None:
        yield (page := collection.search(**query, limit=1000, offset=offset))
        offset = page.next_offset


@pytest.mark.parametrize(
    "query",
    [
        {"text": "boats on loan"},
        {"like_id": 1, "style": "common"},
        {"style": "rare"},
    ],
    ids=str,
)
def test_pages_of_a_large_index_neither_repeat_nor_skip(large, query):
    collection, _ = large
    pages = list(all_pages(collection, **query))
    hits = [hit for page in pages for hit in page.results]
    assert len({hit.id for hit in hits}) == len(hits) == 11_000
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    matches = sum(hit.match != "none" for hit in hits)
    assert {page.matches for page in pages} == {matches if matches <= 500 else None}
    for offset in (0, 490, 3990):
        assert collection.search(**query, offset=offset).results == hits[offset : offset + 20]


def test_a_large_index_gives_the_true_neighbours_and_the_exact_number(large):
    collection, embeddings = large
    found = collection.search(like_id=1, limit=99).results
    assert {hit.id for hit in found} == set(np.argsort(-embeddings @ embeddings[0])[:100] + 1) - {1}
    page = collection.search(f"sk a {SIZE - 1}")
    assert (page.results[0].id, page.results[0].match, page.matches) == (SIZE, "exact", 1)
    assert collection.search("loan").matches is None
