import numpy as np
import pytest

from brushprint.arrays import quantised
from model_training.audit.doubts import judge
from model_training.audit.pictures import Pictures

LENGTH = 200


def codes_by(painters, seed=0):
    manners = np.random.default_rng(9).normal(size=(20, LENGTH))
    values = np.random.default_rng(seed).normal(size=(len(painters), LENGTH))
    return quantised(values + 0.5 * manners[painters])


def catalogue(painters, given=None, known=()):
    """Works by `painters`, which the catalogue gives to `given`, and the model's by `known`."""
    everyone = np.r_[painters, known].astype(int)
    labels = np.r_[painters if given is None else given, known].astype(int)
    return Pictures(codes_by(everyone), labels, np.arange(len(labels)), len(painters))


TEN_PAINTERS = np.repeat(np.arange(10), 12)


def test_wrong_attributions_come_first_with_their_true_painters():
    given, wrong = TEN_PAINTERS.copy(), [0, 30, 61, 100]
    given[wrong] = [5, 0, 9, 1]
    found = judge(catalogue(TEN_PAINTERS, given))
    assert np.flatnonzero(found.doubts > 0.5).tolist() == wrong
    assert found.likelier[wrong].tolist() == TEN_PAINTERS[wrong].tolist()


def test_a_clean_catalogue_has_no_suspects():
    found = judge(catalogue(TEN_PAINTERS))
    assert found.doubts.max() < 0.05 and set(found.likelier) == {-1}


def test_a_work_by_nobody_who_was_learned_is_doubted():
    found = judge(catalogue([*TEN_PAINTERS, 15], [*TEN_PAINTERS, 0]))
    assert found.doubts.argmax() == 120 and found.doubts[120] > 0.05


def test_other_photographs_do_not_vouch_for_a_work():
    given = np.r_[5, TEN_PAINTERS[1:]]
    once = catalogue(TEN_PAINTERS, given)
    rows = np.r_[np.arange(120), [0] * 6]
    apart = judge(Pictures(once.codes[rows], given[rows], np.arange(126), 126))
    joined = judge(Pictures(once.codes[rows], given[rows], rows, 126))
    assert joined.doubts[0] > 0.9 > 0.1 > apart.doubts[0]
    assert joined.compared[0] == judge(once).compared[0] == 12


def test_the_same_work_in_the_model_is_left_out_whomever_it_is_given_to():
    pictures = catalogue([0], known=TEN_PAINTERS)
    works = np.r_[pictures.works, 0]
    for painter in (0, 5):
        codes, painters = pictures.codes[[*range(121), 0]], np.r_[pictures.painters, painter]
        found = judge(Pictures(codes, painters, works, 1))
        assert found.compared[0] == 12
        assert np.log(found.doubts) == pytest.approx(np.log(judge(pictures).doubts), abs=0.3)


def test_an_artist_needs_five_other_works_in_the_catalogue_or_the_model():
    found = judge(catalogue(np.repeat([0, 1, 2, 3], [6, 5, 1, 1]), known=[2] * 9))
    assert np.isnan(found.doubts).tolist() == [False] * 6 + [True] * 5 + [False, True]
    assert found.compared.tolist() == [5] * 6 + [4] * 5 + [9, 0]


def test_a_catalogue_of_one_artist_is_judged():
    assert np.isfinite(judge(catalogue([0] * 8)).doubts).all()


def test_a_possible_namesake_is_no_rival():
    given = np.r_[TEN_PAINTERS, [10] * 12]
    pictures = catalogue(np.r_[TEN_PAINTERS, [0] * 12], given)
    apart, masked = judge(pictures), judge(pictures, [(0, 10)])
    assert (masked.doubts[-12:] < apart.doubts[-12:]).all()
    assert set(masked.likelier) == {-1}
