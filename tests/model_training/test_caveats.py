import pytest

from model_training.caveats import caveats

TESTED = {"own_works": (29, 30), "other_painters": (1, 30)}


def said(**more):
    counts = TESTED | more
    return caveats({kind: {"accepted": n, "total": of} for kind, (n, of) in counts.items() if of})


def test_a_model_that_met_and_rejected_every_rival_needs_none():
    assert said(imitations=(2, 20), hand_made_imitations=(2, 20)) == []


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({}, "no imitations"),
        ({"repainted_copies": (0, 90)}, "no imitations"),
        ({"imitations": (0, 9), "machine_made_imitations": (0, 9)}, "skilled forger"),
        ({"other_painters": (0, 0)}, "no other painters"),
        ({"own_works": (20, 30)}, "rejected 10 of 30 own works"),
        ({"imitations": (8, 9)}, "accepted 8 of 9 imitations"),
    ],
)
def test_what_the_accuracy_hides_is_named(more, words):
    assert words in " ".join(said(**more))


def test_imitations_are_not_counted_twice():
    expected = ["In validation it accepted 9 of 13 hand-made imitations."]
    assert said(imitations=(9, 13), hand_made_imitations=(9, 13)) == expected
