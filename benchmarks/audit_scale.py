"""How `audit` grows, on synthetic codes: the whole command, but for decoding and the encoder.

    python -m benchmarks.audit_scale [OBJECTS...]

There is an artist for every ten objects, and a few artists have most of the works. Each size runs
in a process of its own, so that the peak memory is its own.
"""

import argparse
import csv
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from string import ascii_lowercase
from unittest.mock import patch

import numpy as np
from PIL import Image

from brushprint import cli
from brushprint.arrays import quantised
from brushprint.catalog.examiner import Examined
from brushprint.images import to_jpeg
from model_training.audit.measuring import Measured, Measurer

THUMBNAIL = to_jpeg(np.zeros((8, 8, 3), np.uint8))


def write_catalogue(folder, objects):
    """Each picture is two pixels: its painter's number, and its own."""
    random, artists = np.random.default_rng(0), objects // 10
    letters = random.choice(list(ascii_lowercase), (artists, 2, 7))
    names = [", ".join("".join(word).title() for word in name) for name in letters]
    shares = 1 / np.sqrt(np.arange(1, artists + 1))
    painters = random.choice(artists, objects, p=shares / shares.sum())
    given = np.where(random.random(objects) < 0.05, random.permutation(painters), painters)
    with (folder / "export.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "title", "artist", "path"])
        for number, (painter, artist) in enumerate(zip(painters, given, strict=True)):
            pixels = np.array([painter, number], "<u4").view(np.uint8).reshape(1, 2, 4)[..., :3]
            Image.fromarray(pixels).save(folder / f"{number}.bmp")
            table.writerow([number, f"Work {number}", names[artist], f"{number}.bmp"])


def examine(measurer, view, earlier):
    length = len(measurer.coder.projection.axes)
    manner, work = (
        np.random.default_rng([part, *pixel]).normal(size=length)
        for part, pixel in enumerate(view.picture.pixels()[0].tolist())
    )
    code = quantised(0.4 * manner + work).tobytes()
    return Examined(
        Measured(view.picture.info.sha256, measurer.coder_digest, code, False), THUMBNAIL
    )


def measure(objects, model):
    with tempfile.TemporaryDirectory() as scratch, patch.object(Measurer, "examine", examine):
        write_catalogue(Path(scratch), objects)
        started = time.process_time()
        cli.main(["audit", f"{scratch}/export.csv", "--out", f"{scratch}/out", "--model", model])
        seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts KiB.
    print(f"{objects:7,} objects: {seconds:.0f} s of CPU, {peak:.2f} GiB at the peak", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("objects", nargs="*", type=int, default=[10_000, 50_000])
    parser.add_argument("--model", default="painters")
    arguments = parser.parse_args()
    for objects in arguments.objects:
        with ProcessPoolExecutor(1) as process:
            process.submit(measure, objects, arguments.model).result()


if __name__ == "__main__":
    main()
