"""Where the real matches end, on vectors whose cosines are known."""

import numpy as np
import pytest

from brushprint.features.extraction import FORMAT_1
from brushprint.search import entries
from brushprint.search.captions import Caption
from brushprint.search.header import Header
from brushprint.search.index_file import writing
from brushprint.search.query import Query
from brushprint.search.ranking import ranked

HEADER = Header(FORMAT_1, "", ["cubism", "baroque"], [], {"cubism": ["cubist"]})
TEXT, EXAMPLE = np.eye(768, dtype=np.float32)[:2]
PICTURES = {
    # The cosine with the text, the cosine with the example, and the score for cubism.
    "close": (0.15, 0.5, 0.1),
    "near": (0.13, 0.8, 0.1),
    "far behind": (0.10, 0.5, 0.6),
    "Cubist boats": (-0.1, 0.5, 0.1),
    "unlike": (0.05, 0.9, 0.4),
}


@pytest.fixture
def search(tmp_path):
    with writing(tmp_path / "index", HEADER) as database:
        for title, (text, example, cubism) in PICTURES.items():
            embedding, styles = text * TEXT + example * EXAMPLE, np.array([cubism, 0.2])
            entry = entries.Entry(tmp_path / title, entries.Stamp("", ""), embedding, styles, b"")
            artists = {"close": ["Monet"], "unlike": ["Frederic Church"]}.get(title, [])
            entries.add(database, entry, Caption(title, artists, artists))

        def matches(text="", **query):
            query = Query(text, TEXT if text else None, **query)
            ranking = ranked(database, HEADER, query, 10)
            scores = [result.score for result in ranking.results]
            assert len(scores) == len(PICTURES) and scores == sorted(scores, reverse=True)
            assert all(result.match == "none" for result in ranking.results[ranking.matches :])
            found = ranking.results[: ranking.matches]
            return [([*PICTURES][result.id - 1], result.match) for result in found]

        yield matches


def test_a_caption_comes_before_the_pictures_that_are_close_to_the_best(search):
    assert search("boat") == [
        ("Cubist boats", "caption"),
        ("close", "picture"),
        ("near", "picture"),
    ]


def test_an_artist_in_the_words_rules_out_the_pictures_of_others(search):
    assert search("Monet harbour") == [("close", "picture")]
    assert search("old church") == [("close", "picture"), ("near", "picture")]


def test_no_picture_matches_an_unknown_number(search):
    assert search("SK-A-9999") == []


def test_a_style_that_the_collection_lacks_has_no_match(search):
    assert search(style="baroque") == []
    assert search(style="cubism") == [("far behind", "picture"), ("unlike", "picture")]


def test_a_match_fits_every_part_of_the_query(search):
    assert search("boat", style="cubism") == [("far behind", "picture")]
    assert search("boat", example=EXAMPLE) == [("near", "picture")]
    assert search(example=EXAMPLE, style="cubism") == [("unlike", "picture")]


def test_a_style_in_the_words_is_found_in_captions_and_in_pictures(search):
    found = search("Cubist", style="cubism", style_is_from_text=True)
    assert found == [("Cubist boats", "caption"), ("far behind", "picture"), ("unlike", "picture")]
