"""Small made-up artists, told apart by the grain of their pictures, and models of them."""

import shutil

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import gaussian_filter

from brushprint.cli import main

GRAINS = {"Van Gogh": (0.6, 0.6), "monet": (1.6, 1.6), "imitations": (0.6, 2.0)}


def paint(artist, seed, shape=(240, 260)):
    generator = np.random.default_rng(seed)
    grain = np.multiply(GRAINS[artist], generator.uniform(0.95, 1.05))
    canvas = gaussian_filter(generator.normal(128, 60, shape), grain)
    return canvas.clip(0, 255).astype(np.uint8)


def fill_studio(folder, count, first_seed=0):
    """A training folder with `count` pictures in each subfolder."""
    for place, artist in enumerate(GRAINS):
        (folder / artist).mkdir(parents=True)
        for number in range(count):
            picture = paint(artist, first_seed + place * count + number)
            Image.fromarray(picture).save(folder / artist / f"{number}.bmp")
    return folder


def train_command(data, out, *options, artist="van-gogh"):
    usual = {"--artist": artist, "--out": out, "--method": "paper", "--bootstrap": 0}
    unsaid = [word for pair in usual.items() if pair[0] not in options for word in pair]
    return [*map(str, ["train", data, *unsaid, *options])]


def train(data, out, *options, artist="van-gogh"):
    """Run `brushprint train --method paper`, with a feature cache beside `out`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BRUSHPRINT_CACHE", str(out.parent / "cache"))
        return main(train_command(data, out, *options, artist=artist))


def fill_workshop(folder, holdout):
    """Training and holdout pictures, two good models, and one that takes imitations for his."""
    studio = fill_studio(folder / "studio", 6)
    fill_studio(folder / "holdout", holdout, first_seed=100)
    fooled = shutil.copytree(studio, folder / "fooled")
    (fooled / "imitations").rename(fooled / "Van Gogh" / "late")
    for name, data, seed in (("first", studio, 1), ("second", studio, 2), ("fooled", fooled, 1)):
        pinned = ["--features", "std_16" if data == studio else "std_0"]
        assert train(data, folder / f"{name}.brushprint", "--seed", seed, "--force", *pinned) == 0
    return folder
