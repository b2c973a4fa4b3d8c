"""Whether a first answer is right as often as its probability says."""

from collections.abc import Mapping, Sequence

from model_training.evaluation.question import Table


def reliability_table(bands: Sequence[Mapping[str, float]], note: str) -> Table:
    """Of the bands that `style.metrics.reliability` gives."""
    rows = [[f"{band[name]:.0%}" for name in ("score", "right", "share")] for band in bands]
    return Table(["stated probability", "right", "share of the pictures"], rows, note)
