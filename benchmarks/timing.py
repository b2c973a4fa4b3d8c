"""Timing rivals side by side, and printing each ratio beside its target."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

BRUSHPRINT = Path(sys.executable).with_name("brushprint")


def command(*words: str | Path, **environment: str) -> None:
    subprocess.run(
        [BRUSHPRINT, *words], env=os.environ | environment, check=True, capture_output=True
    )


def seconds(work: Callable[[], object], rest: float = 0) -> float:
    time.sleep(rest)  # Lets the threads of whatever ran before stop spinning.
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(*works: Callable[[], object], repeats: int = 9, rest: float = 0) -> list[float]:
    """Each work's median after one warm-up. They take turns, so that a slow spell hits all."""
    rounds = [[seconds(work, rest) for work in works] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


@dataclass(frozen=True)
class Comparison:
    """Our time against a rival that we must beat `at_least` so many times, or against a floor
    that we must stay `within` so many times of."""

    work: str
    ours: float
    other: str
    theirs: float
    at_least: float | None = None
    within: float | None = None

    @property
    def met(self) -> bool:
        fast_enough = self.at_least is None or self.theirs >= self.at_least * self.ours
        return fast_enough and (self.within is None or self.ours <= self.within * self.theirs)

    def row(self) -> str:
        if self.at_least:
            ratio, target = (
                f"{self.theirs / self.ours:,.2f}× as fast",
                f"at least {self.at_least:g}×",
            )
        else:
            ratio = f"{self.ours / self.theirs:.2f}× as long"
            target = f"within {self.within:g}×" if self.within else ""
        cells = [self.work, _duration(self.ours), self.other, _duration(self.theirs), ratio]
        return f"| {' | '.join(cells)} | {target}{'' if self.met else ': MISSED'} |"


def print_table(comparisons: Iterable[Comparison]) -> bool:
    """Print each row as soon as it is measured, in Markdown; say whether every target was met."""
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| work | time | beside | its time | ratio | target |\n|---|---|---|---|---|---|")
    met = True
    for comparison in comparisons:
        print(comparison.row(), flush=True)
        met &= comparison.met
    return met


def _duration(span: float) -> str:
    return f"{span:,.1f} s" if span >= 10 else f"{1000 * span:,.1f} ms"
