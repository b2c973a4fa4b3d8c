import numpy as np
import pytest

from model_training.paper.validation import bootstrap, cross_validate
from model_training.selection import resample
from tests.model_training import plain_paper


@pytest.fixture(scope="module")
def table():
    generator = np.random.default_rng(1)
    own = generator.permutation(16) < 9
    return generator.normal(size=(16, 7)) * np.where(own, 1, 1.6)[:, None], own


def test_nested_leave_one_out_agrees_with_the_plain_loop(table):
    rows, own = table
    outcomes, chosen = cross_validate(rows, own, np.arange(16), selecting=True)
    assert outcomes.correct.tolist() == plain_paper.leave_one_out(rows, own).tolist()
    assert chosen[3].tolist() == plain_paper.select(np.delete(rows, 3, 0), np.delete(own, 3))


def test_many_grouped_folds_agree_with_the_plain_loop():
    generator = np.random.default_rng(2)
    rows, own, folds = generator.normal(size=(240, 3)), np.arange(240) % 3 == 0, np.arange(240) // 2
    outcomes, _ = cross_validate(rows, own, folds, selecting=False)
    expected = [plain_paper.judge(rows, own, folds != folds[r], r, [0, 1, 2]) for r in range(240)]
    assert outcomes.correct.tolist() == expected


def test_both_readings_of_the_bootstrap_agree_with_the_plain_loop(table):
    rows, own = table
    result = bootstrap(rows, own, np.arange(16), selecting=True, samples=2, seed=7)
    for sample, seed in enumerate(np.random.SeedSequence(7).spawn(2)):
        drawn = resample(own, np.random.default_rng(seed))
        published = plain_paper.leave_one_out(rows[drawn], own[drawn])
        honest = [plain_paper.judge(rows, own, drawn[drawn != row], row) for row in drawn]
        assert result.as_published[sample] == pytest.approx(published.mean())
        assert result.copies_left_out[sample] == pytest.approx(np.mean(honest))
