from pathlib import Path

import pytest

from model_training.spelling import with_one_spelling
from model_training.works import Work


@pytest.mark.parametrize(
    ("typed", "listed", "kept"),
    [
        ("Cézanne", "cezanne", "Cézanne"),
        ("cezanne", "Cézanne", "Cézanne"),
        ("Krøyer", "KROYER", "Krøyer"),
        ("Toulouse-Lautrec", "toulouse-lautrec", "Toulouse-Lautrec"),
        ("Van Gogh", "van-gogh", "van-gogh"),
        ("van-gogh", "Van Gogh", "Van Gogh"),
    ],
)
def test_the_data_s_spelling_stays_unless_the_typed_one_says_more(typed, listed, kept):
    works = [Work(name, "", name, Path(name), artist=name) for name in (listed, "monet", "")]
    name, respelled = with_one_spelling(works, typed)
    assert (name, [work.artist for work in respelled]) == (kept, [kept, "monet", ""])
