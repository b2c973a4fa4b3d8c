from dataclasses import replace

import numpy as np
import pytest

from brushprint.arrays import unit_rows
from brushprint.errors import DataError
from brushprint.features.fusion_channels import EXTRACTION, REVISIONS
from brushprint.models.authentication.fusion import OVERALL
from brushprint.models.authentication.likeness import Examples, Projection, joined, likeness
from model_training.fusion.prompts import Prompts
from model_training.fusion.ridge import Ridge
from model_training.fusion.scores import OVERALL_SHARES, fit_scores
from model_training.fusion.table import AS_GIVEN, Table
from model_training.fusion.validation import validate_nested

KINDS = ("own_works", "other_painters", "imitations", "photographs", "own_works", "other_art")
WITH_REPAINTINGS = (*KINDS[:2], "repaintings", *KINDS[3:])
ROWS, LENGTH = 240, 24
FOLDS = np.arange(ROWS) // 6 % 5
DIRECTIONS = np.random.default_rng(9).normal(size=(LENGTH, 3)).astype(np.float32)
PROMPTS = Prompts(DIRECTIONS[:, :2], DIRECTIONS[:, 2])


def random_table(seed, separation=0, kinds=KINDS):
    random = np.random.default_rng(seed)
    kinds = np.tile(kinds, ROWS // len(kinds))
    offsets = np.outer(kinds == "own_works", np.full(LENGTH, separation))
    codes = {
        channel: (random.integers(-60, 60, (ROWS, LENGTH)) + offsets).astype(np.int8)
        for channel in REVISIONS[EXTRACTION.channels]
    }
    rows = np.arange(ROWS)
    return Table(
        codes,
        kinds,
        np.full(ROWS, ""),
        np.full(ROWS, AS_GIVEN),
        rows,
        rows,
        rows.astype(str),
        np.ones(ROWS, bool),
    )


def test_the_closed_form_equals_training_again_without_the_rows(monkeypatch):
    monkeypatch.setattr("model_training.fusion.ridge._BLOCK", 64)
    table = random_table(0)
    units, linear = unit_rows(table.codes["texture"]), np.zeros((ROWS, 0), np.float32)
    trained, left_out = table.kinds != "imitations", FOLDS < 2
    ridges = np.where(trained, np.where(table.own, 0.1, 2), np.inf)
    rest = trained & ~left_out
    system = likeness(units[rest] @ units[rest].T).astype(float) + np.diag(ridges[rest])
    expected = likeness(units[left_out] @ units[rest].T) @ np.linalg.solve(system, table.own[rest])
    values = Ridge(units, linear, ridges, table.own * 1.0).without(np.flatnonzero(left_out))
    assert values == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("kinds", [KINDS, WITH_REPAINTINGS])
def test_the_frozen_score_is_the_one_that_was_validated(kinds):
    table = random_table(1, 15, kinds)
    table.fitted[FOLDS == 0] = False
    scores = fit_scores(table, FOLDS, PROMPTS, None)
    identity = Projection(np.zeros(LENGTH), np.eye(LENGTH, dtype=np.float32))
    comparisons = {
        channel: Examples(identity, codes[table.fitted]).compare(codes[0].astype(np.float32))
        for channel, codes in table.codes.items()
    }
    comparisons[OVERALL] = joined(
        [(comparisons[it], share) for it, share in OVERALL_SHARES.items()]
    )
    for column, candidate in enumerate(scores.candidates):
        served = comparisons[candidate.channel].value(scores.learned[candidate.name])
        assert served == pytest.approx(scores.held_out[0, 0, column], abs=0.01)


def test_a_fold_s_labels_do_not_reach_its_own_verdicts():
    table, relabelled = random_table(2, separation=15), random_table(2, separation=15)
    tested = FOLDS == 3
    relabelled.kinds[tested] = np.roll(table.kinds[tested], 1)
    first, second = (
        validate_nested(each, FOLDS, PROMPTS, None).outcomes for each in (table, relabelled)
    )
    assert first.distances[tested] == pytest.approx(second.distances[tested], abs=0.01)
    assert first.thresholds[tested] == pytest.approx(second.thresholds[tested], abs=0.01)
    assert first.distances[~tested] != pytest.approx(second.distances[~tested], abs=0.01)


def test_noise_does_not_beat_chance_and_a_real_difference_does():
    assert not validate_nested(random_table(3), FOLDS, PROMPTS, None).outcomes.beats_chance()
    assert (
        validate_nested(random_table(3, 25), FOLDS, PROMPTS, None).outcomes.figures()["auc"] > 0.95
    )


def chosen(table, pinned=None):
    nested = validate_nested(table, FOLDS, PROMPTS, pinned)
    return [nested.scores.candidates[column].name for column in nested.rule.columns], nested


def test_imitations_by_hand_and_by_machine_each_get_a_score():
    table = replace(random_table(4, 25), made_by=np.repeat(["hand", "machine"], ROWS // 2))
    names, _ = chosen(table)
    assert {"overall_vs_hand_made_imitations", "overall_vs_machine_made_imitations"} < set(names)
    assert any(name.startswith("texture") for name in names)


def test_with_no_imitations_the_repaintings_guard_against_copies():
    table = random_table(5, 25, WITH_REPAINTINGS)
    repainted = table.kinds == "repaintings"
    for codes in table.codes.values():  # Like the artist's works, but for one trait.
        codes[repainted] += 25
        codes[repainted, :2] = 100, -50
    names, guarded = chosen(table)
    _, unguarded = chosen(table, [name for name in names if "repaintings" not in name])
    assert {"overall_vs_repaintings", "texture_vs_repaintings"} < set(names)
    shares = [it.outcomes.accepted[repainted].mean() for it in (guarded, unguarded)]
    assert shares[0] < shares[1] / 2
    assert guarded.outcomes.accepted[table.own].mean() >= 0.9


def test_a_named_feature_is_learned_and_one_with_no_rivals_is_refused():
    assert chosen(random_table(6, 25), ["texture_vs_imitations"])[0] == ["texture_vs_imitations"]
    with pytest.raises(DataError, match="no rivals for texture_vs_hand_made_imitations"):
        chosen(random_table(6, 25), ["texture_vs_hand_made_imitations"])
