"""The geometric tight frame of Liu, Chan and Yao, and three statistics of each of its filters."""

from brushprint.features.tight_frame.filters import (
    BORDER_FEATURES,
    FEATURE_NAMES,
    FILTER_DESCRIPTIONS,
    FILTERS,
    describe,
    in_plain_words,
)
from brushprint.features.tight_frame.transform import statistics, two_level_statistics, warm_up

__all__ = [
    "BORDER_FEATURES",
    "FEATURE_NAMES",
    "FILTERS",
    "FILTER_DESCRIPTIONS",
    "describe",
    "in_plain_words",
    "statistics",
    "two_level_statistics",
    "warm_up",
]
