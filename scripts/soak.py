"""Load a service of its own at twice its capacity, kill a worker midway, and check what is left."""

import argparse
import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from itertools import cycle, islice
from pathlib import Path

import httpx2
import numpy as np

from brushprint.images import picture_files
from scripts.live_service import LiveService, running_service, wait_until

MIN_SECONDS = 30
MAX_PICTURES = 40
MAX_CLIENTS = 256
MAX_GROWTH = 1.1
LOST_WINDOW_SECONDS = 1


@dataclass(frozen=True)
class Findings:
    seconds: int
    cpu_ms_per_picture: int
    capacity_per_second: float
    sent_per_second: float
    outcomes: dict[str, int]
    resident_mib_before_the_kill: int
    resident_mib_at_the_end: int
    growth_mib_after_the_kill: int
    leftover_files: int

    def faults(self) -> list[str]:
        earlier = self.resident_mib_at_the_end - self.growth_mib_after_the_kill
        checks = {
            "an answer was wrong, or a request failed that the killed worker did not hold": bool(
                self.outcomes.keys() - {"identical", "refused", "lost with the worker"}
            ),
            "nothing was answered": "identical" not in self.outcomes,
            "memory grew": self.resident_mib_at_the_end > MAX_GROWTH * earlier,
            "files were left": self.leftover_files > 0,
        }
        return [fault for fault, found in checks.items() if found]


class Soak:
    def __init__(self, service: LiveService, pictures: list[bytes]) -> None:
        self.service = service
        self.unloaded = {
            picture: service.client.post("/v1/score", content=picture).raise_for_status().content
            for picture in pictures
        }
        self.killed_at = float("inf")

    def post(self, picture: bytes) -> str:
        began = time.monotonic()
        try:
            response = self.service.client.post("/v1/score", content=picture)
        except httpx2.TransportError as error:
            held = began - LOST_WINDOW_SECONDS < self.killed_at < time.monotonic()
            return "lost with the worker" if held else type(error).__name__
        if response.status_code == 503 and "Retry-After" in response.headers:
            return "refused"
        return "identical" if response.content == self.unloaded[picture] else "different"

    def capacity(self) -> tuple[float, float]:
        """Pictures a second and CPU seconds a picture, with eight clients that wait their turn."""
        cpu = self.service.cpu_seconds()
        pictures, began = list(islice(cycle(self.unloaded), 2 * MAX_PICTURES)), time.monotonic()
        with ThreadPoolExecutor(8) as clients:
            list(clients.map(self.post, pictures))
        rate = len(pictures) / (time.monotonic() - began)
        return rate, (self.service.cpu_seconds() - cpu) / len(pictures)

    def run(self, seconds: int) -> Findings:
        capacity, cpu_seconds = self.capacity()
        pictures = list(islice(cycle(self.unloaded), round(2 * capacity * seconds)))
        resident, posts, began = [], [], time.monotonic()
        with ThreadPoolExecutor(MAX_CLIENTS) as clients:
            for index, picture in enumerate(pictures):
                time.sleep(max(0, began + index / (2 * capacity) - time.monotonic()))
                posts.append(clients.submit(self.post, picture))
                if index % max(1, len(pictures) // 100) == 0:
                    resident.append(self.service.resident_bytes() >> 20)
                if index == len(pictures) // 5:
                    self.killed_at = time.monotonic()
                    self.service.workers()[0].kill()
        elapsed = time.monotonic() - began
        by_tenth = [round(np.median(tenth)) for tenth in np.array_split(resident, 10)]
        wait_until(lambda: self.service.metric("brushprint_jobs") == 0)
        return Findings(
            seconds=seconds,
            cpu_ms_per_picture=round(1000 * cpu_seconds),
            capacity_per_second=round(capacity, 1),
            sent_per_second=round(len(posts) / elapsed, 1),
            outcomes=dict(Counter(post.result() for post in posts)),
            resident_mib_before_the_kill=by_tenth[1],
            resident_mib_at_the_end=by_tenth[9],
            growth_mib_after_the_kill=by_tenth[9] - by_tenth[4],
            leftover_files=self.service.held_uploads() + len(list(self.service.scratch.iterdir())),
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", nargs="+", type=Path, help="files or folders")
    parser.add_argument("--seconds", type=int, default=600)
    arguments = parser.parse_args()
    if arguments.seconds < MIN_SECONDS:
        parser.error(f"a worker needs time to come back: give at least {MIN_SECONDS} seconds")
    share = max(1, MAX_PICTURES // len(arguments.pictures))
    files = [file for given in arguments.pictures for file in picture_files([given])[:share]]
    pictures = [file.read_bytes() for file in files]
    with running_service() as service:
        findings = Soak(service, pictures).run(arguments.seconds)
    print(json.dumps(asdict(findings) | {"faults": findings.faults()}, indent=2))
    return 1 if findings.faults() else 0


if __name__ == "__main__":
    raise SystemExit(main())
