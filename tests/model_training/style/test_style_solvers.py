import tracemalloc

import numpy as np
import pytest
from scipy.optimize import minimize

from model_training.style import metrics, solvers
from model_training.style.blending import fit_blend, select_blend
from model_training.style.labels import Labelled
from model_training.style.metrics import Ranking
from model_training.style.solvers import Problem, Recipe, solve

LOSSES = {"logistic": lambda m: np.logaddexp(0, -m), "hinge": lambda m: np.maximum(0, 1 - m)}


def problem_of(count=300, width=12):
    random = np.random.default_rng(0)
    labels = np.eye(3, dtype=bool)[np.arange(count) % 3]
    matrix = random.standard_normal((count, width), np.float32) * 5 + 20
    matrix[:, :3] += 8 * labels
    rows = np.arange(count)
    costs = Labelled(list("abc"), labels, rows, {}).signed_costs(rows)
    return matrix, rows, costs


@pytest.mark.parametrize("solver", solvers.SOLVERS)
@pytest.mark.parametrize("loss", LOSSES)
def test_each_solver_reaches_the_papers_minimum(solver, loss):
    problem, recipe = Problem(*problem_of(width=5)), Recipe(solver, loss, l1=2e-3, l2=2e-2)
    [(rows, costs)] = problem.blocks()

    def objective(weights):
        losses = LOSSES[loss](np.sign(costs[:, 0]) * (rows @ weights))
        penalty = recipe.l1 * np.abs(weights).sum() + recipe.l2 / 2 * weights @ weights
        return penalty + np.abs(costs[:, 0]) @ losses

    least = minimize(objective, np.zeros(problem.width), method="Powell").fun
    assert objective(solvers.SOLVERS[solver](problem, recipe)[:, 0]) < least * 1.02


def test_l1_keeps_only_the_columns_that_matter():
    weights = solve(Problem(*problem_of()), Recipe(l1=0.03)).weights
    assert np.all(weights[3:] == 0) and np.all(np.diag(weights) > 0)


def test_streaming_changes_nothing(monkeypatch):
    matrix, rows, costs = problem_of()
    whole = solve(Problem(matrix, rows, costs), Recipe()).scores(matrix)
    monkeypatch.setattr(solvers, "BLOCK", 70)
    assert solve(Problem(matrix, rows, costs), Recipe()).scores(matrix) == pytest.approx(
        whole, abs=1e-3
    )


def test_adagrad_never_holds_100_000_rows(tmp_path):
    matrix, rows, costs = problem_of(100_000, 128)
    np.save(tmp_path / "rows.npy", matrix)
    on_disk = np.asarray(np.load(tmp_path / "rows.npy", mmap_mode="r"))
    tracemalloc.start()
    classifier = solve(Problem(on_disk, rows, costs), Recipe("adagrad"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < matrix.nbytes / 4
    assert np.mean(classifier.scores(matrix).argmax(axis=1) == rows % 3) > 0.75


def test_average_precision_is_balanced_and_ties_do_not_flatter():
    labels = np.eye(2, dtype=bool)[[0, 1, 0, 1]]
    scores = np.array([[4, 0], [3, 0], [2, 0], [1, 0]], float)
    assert Ranking(scores, labels).average_precisions() == pytest.approx([(1 + 2 / 3) / 2, 0.5])
    more = [0, 1, 1, 1, 2, 3, 3, 3]
    assert Ranking(scores[more], labels[more]).mean() == pytest.approx(
        Ranking(scores, labels).mean()
    )


def test_accuracy_confusion_and_correlation():
    labels = np.eye(2, dtype=bool)[[0, 0, 0, 0, 1]]
    guesses = np.eye(2)[[0, 0, 0, 1, 1]]
    assert metrics.balanced_accuracies(guesses > 0.5, labels) == pytest.approx([0.875, 0.875])
    assert metrics.confusion(guesses, labels).tolist() == [[0.75, 0.25], [0, 1]]
    expected = np.corrcoef(guesses[:, 0], labels[:, 1])[0, 1]
    assert metrics.correlations(guesses, labels)[0, 1] == pytest.approx(expected)


def test_the_blend_calibrates_and_asks_more_of_a_slow_channel():
    random = np.random.default_rng(0)
    labels = np.eye(4, dtype=bool)[np.arange(4000) % 4]

    def evidence(strength):
        return strength * labels + random.normal(size=labels.shape)

    # With unit noise, the true weight of such a score is its strength.
    strong, weak = evidence(1.5), evidence(0.2)
    assert fit_blend({"a": 10 * strong}, labels, True)[0].weights["a"] == pytest.approx(0.15, 0.1)
    scores = {"noise": evidence(0), "embedding": strong}
    assert list(select_blend(scores | {"content": weak}, labels, True).weights) == [
        "embedding",
        "content",
    ]
    assert list(select_blend(scores | {"gist": weak}, labels, True).weights) == ["embedding"]
