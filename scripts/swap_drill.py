"""Train, promote, swap under load and roll back, across two services that share a folder.

The paintings are generated, so the drill needs no data and no download.
"""

import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from brushprint.models.loading import load_authentication
from scripts.live_service import LiveService, running_service, wait_until

NAME = "drill"
SWAP_SECONDS = 10
CLIENTS_EACH = 2
BLUR_OF_ARTIST = {"sharp": 0.7, "soft": 2.5}


def paint(folder: Path, works_each: int, seed: int) -> Path:
    random = np.random.default_rng(seed)
    for artist, blur in BLUR_OF_ARTIST.items():
        (folder / artist).mkdir(parents=True)
        for number in range(works_each):
            noise = Image.fromarray(random.integers(0, 256, (448, 448), np.uint8))
            strokes = noise.filter(ImageFilter.GaussianBlur(blur * random.uniform(0.95, 1.05)))
            strokes.save(folder / artist / f"{number}.jpg", quality=90)
    return folder


def brushprint(*words: object) -> None:
    print("$ brushprint", *words, file=sys.stderr)
    subprocess.run([sys.executable, "-m", "brushprint", *map(str, words)], check=True, stdout=2)


def train(folder: Path, seed: int) -> Path:
    out = folder / f"{NAME}.brushprint"
    options = ("--artist=sharp", "--method=paper", "--working-size=448", "--bootstrap=0")
    spreads = "--features=std_1,std_2,std_3,std_4,std_5"  # These tell blur without fail.
    brushprint("train", paint(folder / "paintings", 20, seed), *options, spreads, "--out", out)
    return out


class Traffic:
    """Clients that compare every answer with the library's, for the model that it names."""

    def __init__(self, picture: bytes, artifacts: list[Path]) -> None:
        self.picture = picture
        self.expected = [asdict(load_authentication(path).score(picture)) for path in artifacts]
        self.stop = threading.Event()

    def version_at(self, service: LiveService) -> int | None:
        """Which artifact answered, counting from 1; None for a failure or a mixed answer."""
        answer = service.client.post(f"/v1/score?model={NAME}", content=self.picture).json()
        return self.expected.index(answer) + 1 if answer in self.expected else None

    def keep_posting(self, service: LiveService) -> Counter[int | None]:
        versions: Counter[int | None] = Counter()
        while not self.stop.is_set():
            versions[self.version_at(service)] += 1
        return versions

    def seconds_until(self, version: int, services: list[LiveService]) -> float:
        began = time.monotonic()
        wait_until(lambda: all(self.version_at(one) == version for one in services), SWAP_SECONDS)
        return round(time.monotonic() - began, 1)


def drill(folder: Path) -> dict[str, Any]:
    first, second = train(folder / "first", seed=1), train(folder / "second", seed=2)
    holdout, models = paint(folder / "holdout", 80, seed=3), folder / "models"
    models.mkdir()
    brushprint("promote", first, "--models", models, "--holdout", holdout)
    traffic = Traffic((holdout / "sharp" / "0.jpg").read_bytes(), [first, second])
    with (
        running_service("--models", models, BRUSHPRINT_BUILT_IN_MODELS="van-gogh-paper") as one,
        running_service("--models", models, BRUSHPRINT_BUILT_IN_MODELS="van-gogh-paper") as other,
        ThreadPoolExecutor(2 * CLIENTS_EACH) as clients,
    ):
        services = [one, other]
        counts = clients.map(traffic.keep_posting, services * CLIENTS_EACH)
        try:
            brushprint("promote", second, "--models", models, "--holdout", holdout)
            swap = traffic.seconds_until(2, services)
            brushprint("rollback", NAME, "--models", models)
            rollback = traffic.seconds_until(1, services)
        finally:
            traffic.stop.set()
        versions = sum(counts, Counter[int | None]())
    return {
        "answered_by_first": versions[1],
        "answered_by_second": versions[2],
        "failed": versions[None],
        "seconds_to_swap": swap,
        "seconds_to_roll_back": rollback,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        findings = drill(Path(scratch))
    print(json.dumps(findings, indent=2))
    raise SystemExit(1 if findings["failed"] else 0)
