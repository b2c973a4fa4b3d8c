"""The 18 filters of the geometric tight frame (Liu, Chan and Yao, section 3.1)."""

from math import sqrt

import numpy as np

# Each filter is a constant times small integers, so its coefficients can be summed exactly.
_TABLE = (
    (1 / 16, ((1, 2, 1), (2, 4, 2), (1, 2, 1)), "local brightness"),
    (1 / 16, ((1, 0, -1), (2, 0, -2), (1, 0, -1)), "vertical edges"),
    (1 / 16, ((1, 2, 1), (0, 0, 0), (-1, -2, -1)), "horizontal edges"),
    (sqrt(2) / 16, ((1, 1, 0), (1, 0, -1), (0, -1, -1)), "rising diagonal edges"),
    (sqrt(2) / 16, ((0, 1, 1), (-1, 0, 1), (-1, -1, 0)), "falling diagonal edges"),
    (sqrt(7) / 24, ((1, 0, -1), (0, 0, 0), (-1, 0, 1)), "corners and crossings"),
    (1 / 48, ((-1, 2, -1), (-2, 4, -2), (-1, 2, -1)), "long vertical lines"),
    (1 / 48, ((-1, -2, -1), (2, 4, 2), (-1, -2, -1)), "long horizontal lines"),
    (1 / 12, ((0, 0, -1), (0, 2, 0), (-1, 0, 0)), "falling diagonal lines"),
    (1 / 12, ((-1, 0, 0), (0, 2, 0), (0, 0, -1)), "rising diagonal lines"),
    (sqrt(2) / 12, ((0, 1, 0), (-1, 0, -1), (0, 1, 0)), "vertical against horizontal lines"),
    (sqrt(2) / 16, ((-1, 0, 1), (2, 0, -2), (-1, 0, 1)), "ends of horizontal lines"),
    (sqrt(2) / 16, ((-1, 2, -1), (0, 0, 0), (1, -2, 1)), "ends of vertical lines"),
    (1 / 48, ((1, -2, 1), (-2, 4, -2), (1, -2, 1)), "the finest grain"),
    (sqrt(2) / 12, ((0, 0, 0), (-1, 2, -1), (0, 0, 0)), "short vertical lines"),
    (sqrt(2) / 24, ((-1, 2, -1), (0, 0, 0), (-1, 2, -1)), "broken vertical lines"),
    (sqrt(2) / 12, ((0, -1, 0), (0, 2, 0), (0, -1, 0)), "short horizontal lines"),
    (sqrt(2) / 24, ((-1, 0, -1), (2, 0, 2), (-1, 0, -1)), "broken horizontal lines"),
)

GAINS = tuple(gain for gain, _, _ in _TABLE)
WEIGHTS = np.array([weights for _, weights, _ in _TABLE])
FILTERS = WEIGHTS * np.reshape(GAINS, (-1, 1, 1))
FILTER_DESCRIPTIONS = tuple(description for _, _, description in _TABLE)
FILTER_COUNT = len(_TABLE)

_STATISTICS = {
    "mean": "Mean response to {}",
    "std": "Spread of the response to {}",
    "tail": "Share of unusually strong responses to {}",
}
_DESCRIPTIONS = {
    f"{statistic}_{index}": phrase.format(subject)
    for statistic, phrase in _STATISTICS.items()
    for index, subject in enumerate(FILTER_DESCRIPTIONS)
}
FEATURE_NAMES = tuple(_DESCRIPTIONS)
BORDER_FEATURES = FEATURE_NAMES[1:FILTER_COUNT]
"""The means of the filters that sum to zero. Every inner pixel cancels out of them."""
_TONES = {
    "mean_0": "overall brightness",
    "std_0": "overall contrast",
    "tail_0": "how much of the picture is very light or very dark",
}
_MARKS = {"std": "the strength of {}", "tail": "how much of the surface shows {}"}


def describe(name: str) -> str:
    """A feature's meaning in the method's own terms, as cards and scores give it."""
    caveat = ", which only the border and the size decide" if name in BORDER_FEATURES else ""
    return _DESCRIPTIONS[name] + caveat


def in_plain_words(name: str) -> str:
    """What a feature says of a picture, for a reader who knows nothing of filters."""
    statistic, _, number = name.partition("_")
    marks = FILTER_DESCRIPTIONS[int(number)]
    if name in BORDER_FEATURES:
        return f"the picture's rim and size, not its brushwork (test for {marks})"
    return _TONES.get(name) or _MARKS[statistic].format(marks)
