import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from model_training.folds import group_numbers, grouped_folds, splits


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 20)), min_size=1), st.integers(0, 9))
def test_no_group_falls_on_both_sides_and_no_fold_is_wasted(rows, seed):
    labels, groups = np.array(rows).T
    folds = grouped_folds(labels, groups, 5, seed)
    assert set(folds) == set(range(min(5, len(set(groups)))))
    for training, tested in splits(folds):
        assert not set(groups[training]) & set(groups[tested])


def test_a_rare_label_is_spread_over_all_folds():
    labels = np.arange(100) < 5
    folds = grouped_folds(labels, np.arange(100), 5, seed=3)
    assert sorted(folds[labels]) == [0, 1, 2, 3, 4]
    assert np.bincount(folds).tolist() == [20] * 5


def test_groups_that_share_a_file_are_joined():
    numbers = group_numbers(["a", "a", "b", "b", "c"], ["1", "2", "2", "3", "4"])
    assert numbers.tolist() == [0, 0, 0, 0, 1]
