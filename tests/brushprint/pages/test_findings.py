from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from brushprint.features.tight_frame import BORDER_FEATURES, FEATURE_NAMES, describe
from brushprint.pages.findings import findings_of


def findings(deviations, description="brush texture, against copies"):
    parts = [SimpleNamespace(description=description, deviation=it) for it in deviations]
    return findings_of(SimpleNamespace(contributions=parts, threshold=2.0))


@given(st.lists(st.integers(-30, 30).map(lambda it: it / 10.1), min_size=1, max_size=5))
def test_the_words_never_contradict_the_verdict(deviations):
    words = {finding.words for finding in findings(deviations)}
    if np.linalg.norm(deviations) < 2:
        assert "unlike the artist" not in words
    else:
        assert words != {"typical of the artist"}


def test_the_whole_of_a_tiny_distance_is_a_tiny_departure():
    first, *rest = findings([0, 0, -0.1, 0, 0])
    assert (first.departure, first.words) == (0.05, "typical of the artist")
    assert [finding.departure for finding in rest] == [0] * 4


def test_any_description_is_taken_apart():
    [learned], [plain] = findings([0], "line, colour, against new rivals"), findings([0], "Spread")
    assert (learned.aspect, learned.rivals) == ("line, colour", "new rivals")
    assert (plain.aspect, plain.rivals) == ("Spread", "")


def test_the_papers_features_are_told_apart_in_words_that_need_no_filters():
    aspects = {name: findings([0], describe(name))[0].aspect for name in FEATURE_NAMES}
    assert len(set(aspects.values())) == 54
    assert not [words for words in aspects.values() if "response" in words]
    assert aspects["std_1"] == "the strength of vertical edges"
    assert aspects["tail_2"] == "how much of the surface shows horizontal edges"
    assert all("not its brushwork" in aspects[name] for name in BORDER_FEATURES)
