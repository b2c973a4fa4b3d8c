from dataclasses import replace

import numpy as np
import pytest

import brushprint
from brushprint.models.model import Provenance
from brushprint.models.painters.coding import kernel
from brushprint.models.painters.scoring import OTHERS, Calibration, Standings
from model_training.painters import figures
from model_training.painters.calibrating import calibrate, unknown_share
from model_training.painters.learning import Learner, Trials
from model_training.painters.ridge import Ridge
from model_training.painters.training import train
from tests.few_painters import course_of

NAMES = ["alfred-sisley", "armand-guillaumin", "canaletto", "juan-gris"]


@pytest.fixture(scope="module")
def course():
    return course_of(NAMES, 20)


def test_leaving_a_group_out_equals_training_without_it(course):
    random, codes = np.random.default_rng(0), course.gallery.codes
    targets, noise = random.random((len(codes), 3)), random.uniform(0.05, 0.2, len(codes))
    groups = random.integers(30, size=len(codes))
    held_out = Ridge(codes, targets, noise).held_out(groups)
    for left in (groups == group for group in groups[:3]):
        weights = np.linalg.solve(
            kernel(codes[~left], codes[~left]) + np.diag(noise[~left]), targets[~left]
        )
        assert held_out[left] == pytest.approx(
            kernel(codes[left], codes[~left]) @ weights, abs=1e-3
        )


def test_a_painter_left_out_scores_as_in_a_model_that_never_knew_him():
    course = course_of(list(brushprint.load_painters().card.painters), 8)
    learner = course.learner()
    trials = learner.trials(learner.held_out())
    his = learner.columns == 0
    without = Learner(course.gallery[~his], list(course.painters)[1:], course.directions)
    expected = without.scores(course.gallery[his])[:, :OTHERS]
    assert trials[(trials.truth < 0) & his[trials.rows]].scores[:, 1:OTHERS] == pytest.approx(
        expected, abs=0.05
    )


def test_the_file_gives_the_scores_that_were_validated(course, tmp_path):
    train(course, 0).write(tmp_path / "few.brushprint", Provenance(80, 80, {}, {}, {}), [])
    model, new = brushprint.load(tmp_path / "few.brushprint"), course_of(["titian"], 5).gallery
    served = np.array([model.scores(code) for code in new.codes])
    assert served == pytest.approx(course.learner().scores(new), abs=2e-3)


def test_duplicates_cannot_make_meaningless_labels_look_learned(course):
    random, gallery = np.random.default_rng(0), course.gallery
    works = [
        replace(work, artist=str(random.choice(NAMES))) if work.artist else work
        for work in gallery.works
    ]
    once = replace(gallery, works=works)
    twice = once + replace(once, codes=(0.9 * once.codes).astype(np.int8))
    everything = np.ones(len(twice), bool)
    leaky, joined = (
        train(replace(course, gallery=each, supplied=everything), 0).validation
        for each in (twice, twice.with_duplicates_joined())
    )
    assert leaky["first"]["rate"] > 0.9
    assert joined["first"]["rate"] < 0.45 and joined["sure"]["count"] == 0


def test_calibration_finds_the_numbers_that_made_the_labels():
    random, counts = np.random.default_rng(0), np.array([10, 50, 50, 200])
    made = Calibration(16, 0.5, 8, 2, 8, 8)
    standings = Standings(counts, np.array([0.1, -0.1, 0.2, -0.2]))
    scores = random.normal(0, 0.2, (8000, 6)) * np.r_[(counts / 50) ** made.evening, 0.5, 0]
    chances = made.probabilities(scores, standings)
    truth = (chances.cumsum(axis=1) < random.random((8000, 1))).sum(axis=1)
    assert np.mean(truth == 4) == pytest.approx(unknown_share(4), abs=0.1)
    rows = np.arange(8000)
    trials = Trials(scores, rows, np.where(truth == 4, -1, truth), rows, rows >= 0)
    found = calibrate(trials, standings)
    assert (found.sharpness, found.evening) == pytest.approx((16, 0.5), rel=0.15)
    assert (found.others_weight, found.best_weight) == pytest.approx((8, 8), rel=0.2)


def test_each_figure_counts_what_its_name_says():
    probabilities = np.array(
        [
            [0.9, 0.1, 0.0, 0.0, 0.0],  # sure and right
            [0.1, 0.8, 0.0, 0.0, 0.1],  # sure and wrong
            [0.2, 0.1, 0.0, 0.0, 0.7],  # right among the painters
            [0.0, 0.0, 0.0, 0.0, 1.0],  # taken for a photograph
            [0.0, 0.0, 0.9, 0.0, 0.1],  # an unknown painter's, and named
            [0.0, 0.0, 0.1, 0.0, 0.9],
        ]
    )
    truth = np.array([0, 0, 0, 0, -1, -1])
    found = figures.figures(probabilities, truth, np.arange(6))
    assert {name: (it["count"], it["total"]) for name, it in found.items()} == {
        "first": (2, 4),
        "first_three": (3, 4),
        "sure": (2, 4),
        "sure_right": (1, 2),
        "unknown_named": (1, 2),
    }
    assert figures.confusions(probabilities, truth, "abcd") == [
        {"by": "a", "taken_for": "b", "count": 1, "total": 4}
    ]
