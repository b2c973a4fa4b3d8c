"""The paper's sections 4 and 5, compiled: a full validation fits the rule some 30,000 times.

A `table` has one row for each feature and one column for each work, the artist's own `split`
works first. `counts` says how often each work is present: a fold leaves it out with 0, and a
bootstrap repeats it with 2 or more.
"""

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix, Vector
from brushprint.compiling import compiled, kernel_part, summing_part

_SAME_AUC = 1e-12


@summing_part
def _moment(values: Vector, counts: Vector, origin: float, squared: bool) -> float:
    total = 0.0
    for i in range(len(values)):
        offset = values[i] - origin
        total += counts[i] * (offset * offset if squared else offset)
    return total


@kernel_part
def _scales_and_means(table: Matrix, split: int, counts: Vector) -> tuple[Vector, Vector]:
    """Each feature's standard deviation over all works, and its mean over the artist's."""
    scales, own_means = np.empty(len(table)), np.empty(len(table))
    works, own_works, present = counts.sum(), counts[:split].sum(), counts.argmax()
    for feature in range(len(table)):
        values = table[feature]
        origin = values[present]  # measured from here, a constant feature's scale is exactly 0
        mean = origin + _moment(values, counts, origin, False) / works
        scales[feature] = np.sqrt(_moment(values, counts, mean, True) / (works - 1))
        own_means[feature] = origin + _moment(values[:split], counts, origin, False) / own_works
    return scales, own_means


@kernel_part
def _add_feature(
    before: Vector, values: Vector, mean: float, scale: float, ceiling: float, after: Vector
) -> None:
    """Squared distances from the center, with one more feature (equation 5)."""
    inverse = 1 / scale if scale else 0.0
    for i in range(len(values)):
        after[i] = before[i] + (min(values[i] - mean, ceiling) * inverse) ** 2


@summing_part
def _pairs_not_below(bucket: Indices, weights: Vector, split: int, below: Vector) -> float:
    total = 0.0
    for i in range(np.uint64(split), np.uint64(len(bucket))):
        total += weights[i] * below[bucket[i] + np.uint32(1)]
    return total


@kernel_part
def _ordered_pairs(
    squares: Vector,
    split: int,
    weights: Vector,
    step: int,
    to_beat: float,
    bucket: Indices,
    below: Vector,
) -> float:
    """The weight of the pairs in which the artist's work is nearer than the rival: the AUC.

    Buckets stand in for a sort. They bound the answer from above, which dismisses most features;
    for those that may beat `to_beat`, the works that share a bucket are then compared.
    """
    last, typical = len(below) - 2, 0.7 * (step + 1)
    for i in range(len(squares)):
        bucket[i] = np.uint32(max(last - last * typical / (squares[i] + typical), 0.0))
    below[:] = 0
    for i in range(split):
        below[bucket[i] + np.uint32(1)] += weights[i]
    running = 0.0
    for i in range(len(below)):
        running += below[i]
        below[i] = running
    pairs = _pairs_not_below(bucket, weights, split, below)
    if pairs <= to_beat:
        return pairs

    first, following = np.full(len(below), -1), np.empty(split, np.int64)
    for own in range(split):
        following[own], first[bucket[own]] = first[bucket[own]], own
    for rival in range(split, len(squares)):
        own = first[bucket[rival]]
        while own >= 0:
            lost = (squares[own] > squares[rival]) + 0.5 * (squares[own] == squares[rival])
            pairs -= lost * weights[own] * weights[rival]
            own = following[own]
    return pairs


@compiled
def choose(
    table: Matrix,
    split: int,
    counts: Vector,
    weights: Vector,
    count: int,
    one_of: Mask,
    ceiling: float,
) -> Indices:
    """Add, `count` times, the feature that raises the AUC most; −1 where none is left.

    A value counts as at most `ceiling` above the artist's mean.
    """
    scales, own_means = _scales_and_means(table, split, counts)
    works = table.shape[1]
    tolerance = _SAME_AUC * weights[:split].sum() * weights[split:].sum()
    squares, trial = np.zeros(works), np.empty(works)
    bucket, below = np.empty(works, np.uint32), np.empty(works // 2 + 64)
    chosen, free, satisfied = np.full(count, -1), scales > 0, False
    for step in range(count):
        best = -np.inf
        for feature in range(len(table)):
            if free[feature] and (satisfied or step < count - 1 or one_of[feature]):
                _add_feature(
                    squares, table[feature], own_means[feature], scales[feature], ceiling, trial
                )
                pairs = _ordered_pairs(trial, split, weights, step, best, bucket, below)
                if pairs > best + tolerance:
                    best, chosen[step] = pairs, feature
        pick = chosen[step]
        if pick < 0:
            break
        free[pick] = False
        satisfied |= one_of[pick]
        _add_feature(squares, table[pick], own_means[pick], scales[pick], ceiling, squares)
    return chosen


@compiled
def place_threshold(distances: Vector, split: int, counts: Vector) -> float:
    """The largest of the most accurate midpoints between distinct neighbouring distances."""
    threshold, best, gain, previous = distances.max(), -np.inf, 0.0, np.inf
    for i in np.argsort(distances):
        if counts[i]:
            if distances[i] > previous and gain >= best:
                threshold, best = (previous + distances[i]) / 2, gain
            gain += counts[i] if i < split else -counts[i]
            previous = distances[i]
    return float(threshold)


@compiled
def judge_folds(
    table: Matrix, split: int, counts: Vector, left: Vector, folds: Indices, count: int
) -> tuple[Vector, Vector, Indices]:
    """Fit the rule without each fold, and give its works' distances and thresholds.

    `left` is how many copies of a work stay in training while it is tested. `count` features are
    chosen for each fold, and returned; with 0, the whole table is used. A work gets NaN if its
    fold is −1, or if no own work or no rival is left to train on.
    """
    works = table.shape[1]
    distances, thresholds = np.full(works, np.nan), np.full(works, np.nan)
    chosen, anything = np.full((folds.max() + 1, count), -1), np.ones(len(table), np.bool_)
    present, squares = np.empty(works), np.empty(works)
    for fold in range(len(chosen)):
        for i in range(works):
            present[i] = left[i] if folds[i] == fold else counts[i]
        if not (present[:split].sum() and present[split:].sum()):
            continue
        used = table
        if count:
            picks = choose(table, split, present, present, count, anything, np.inf)
            for step in range(count):
                chosen[fold, step] = picks[step]
            used = table[picks[picks >= 0]]
        scales, own_means = _scales_and_means(used, split, present)
        squares[:] = 0
        for feature in range(len(used)):
            _add_feature(
                squares, used[feature], own_means[feature], scales[feature], np.inf, squares
            )
        in_fold = np.sqrt(squares)
        threshold = place_threshold(in_fold, split, present)
        for i in range(works):
            if folds[i] == fold:
                distances[i], thresholds[i] = in_fold[i], threshold
    return distances, thresholds, chosen
