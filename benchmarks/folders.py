"""Whole collections beside the encoder's own throughput, and training."""

import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import psutil

from benchmarks.floors import OTHERS, VERDICT
from benchmarks.pictures import SHARED, painting
from benchmarks.timing import BRUSHPRINT, Comparison, command, seconds
from brushprint import settings
from brushprint.features.encoder.vision import image_encoder
from brushprint.images import resize
from model_training.fusion.copy_counts import copies_for, repaintings_for
from model_training.kinds import OWN_WORKS, kinds_of
from model_training.works import read_works

SIZES = [int(size) for size in os.getenv("BENCHMARK_COLLECTIONS", "100,1000,10000").split(",")]
COMMANDS = os.getenv("BENCHMARK_COMMANDS", "score,style,attribute,audit,index,catalog").split(",")


def encoder_seconds(encoder):
    """For each picture, with every core kept busy."""
    squares = [resize(painting(1), *[encoder.description.side] * 2)] * 30
    with ThreadPoolExecutor(settings.threads()) as pool:
        rounds = [
            seconds(lambda: list(pool.map(image_encoder(encoder).encode, squares))) for _ in "ab"
        ]
    return min(rounds) / len(squares)


def beside_encoder(encoder, work):
    """The work's result, and the better of the encoder's times before and after it.

    A slow spell during a single timing would flatter the work.
    """
    before, result = encoder_seconds(encoder), work()
    return result, min(before, encoder_seconds(encoder))


def make_collection(folder, size):
    """Real paintings. Bytes after the end make each file unique, so that no cache can help."""
    paintings = sorted((SHARED / "paintings").glob("*/*.jpg"), key=lambda path: path.name)
    rows = ["id,path,artist"]
    for number, source in enumerate(islice(cycle(paintings), size)):
        (folder / f"{number}.jpg").write_bytes(source.read_bytes() + b"%d" % number)
        rows.append(f"{number},{number}.jpg,{source.parent.name}")
    (folder / "export.csv").write_text("\n".join(rows))


def time_and_memory(*words):
    """Seconds, and peak resident megabytes. The kernel's own peak would count this process's."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(
        [BRUSHPRINT, *words], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0, words
    return time.perf_counter() - start, peak >> 20


def _target(command, size):
    """`catalog` has none, since it runs two models. Start-up weighs more on a small folder."""
    return None if command == "catalog" else 1.15 if size >= 10_000 else 1.3


def folders():
    before = {}
    for size in SIZES:
        with tempfile.TemporaryDirectory() as pictures, tempfile.TemporaryDirectory() as out:
            make_collection(Path(pictures), size)
            for name, *words in (
                ("score", pictures),
                ("style", pictures),
                ("attribute", pictures),
                ("audit", f"{pictures}/export.csv", "--out", f"{out}/audit"),
                ("index", pictures, "--out", f"{out}/index"),
                ("catalog", f"{pictures}/export.csv", "--out", f"{out}/catalog"),
            ):
                if name not in COMMANDS:
                    continue
                extraction = VERDICT if name in ("score", "catalog") else OTHERS
                run = partial(time_and_memory, name, *words)
                (span, megabytes), each = beside_encoder(extraction.encoder, run)
                work, within = f"`{name}`, {size:,} pictures", _target(name, size)
                yield Comparison(
                    f"{work} ({megabytes} MB)", span, "the encoder", size * each, None, within
                )
                if name in before:
                    fewer, time_taken = before[name]
                    other = f"{fewer:,} pictures"
                    yield Comparison(work, span, other, time_taken, within=1.1 * size / fewer)
                before[name] = size, span


def _training_passes(works):
    """One for each work, each copy and each repainting."""
    copies = copies_for(len(works))
    own = np.flatnonzero(kinds_of(works, "van-gogh") == OWN_WORKS)
    repainted, repaintings = repaintings_for(own)
    return len(works) * (1 + len(copies.always) + copies.drawn) + len(repainted) * repaintings.drawn


def training():
    manifest = SHARED / "paintings" / "manifest.csv"
    works = read_works([manifest])
    passes = _training_passes(works)
    with tempfile.TemporaryDirectory() as cache_folder:
        # Only the features start empty: a download would time the network.
        Path(cache_folder, "encoder").symlink_to(settings.cache_folder().resolve() / "encoder")
        words = ("train", manifest, "--artist", "van-gogh", "--out", f"{cache_folder}/model")
        train = partial(command, *words, BRUSHPRINT_CACHE=cache_folder)
        span, each = beside_encoder(OTHERS.encoder, partial(seconds, train))
    work = f"`train`, {len(works):,} works, none cached"
    yield Comparison(work, span, f"the encoder, {passes:,} times", passes * each)
