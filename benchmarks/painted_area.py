"""How well the painted surface is found: `python -m benchmarks.painted_area [PART...]`.

Every work comes from the half of its collection that the finder was not trained on.
"""

import argparse
import random
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import compress, cycle
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from benchmarks.pictures import SHARED
from brushprint import load
from brushprint.errors import PictureError
from brushprint.features.view import view_of
from model_training.finder.material import half_of, photographs
from model_training.folds import group_numbers, joined_groups
from model_training.fusion.assembling import assemble, plan_folds
from model_training.fusion.training import freeze
from model_training.fusion.validation import validate_nested
from model_training.fusion.van_gogh import large_background, public_works
from model_training.options import TrainingOptions
from tests.encoded import saved
from tests.scenes import FRAMES, hung, on_wall, overlap, photographed, with_glare

FOUND = 0.85
"""The least overlap that counts."""


def sampled(count, wanted=lambda path: True):
    paths = filter(wanted, half_of(SHARED, "paintings", "more", for_testing=True))
    return random.Random(1).sample(list(paths), count)


def works(count, wanted=lambda path: True):
    return [Image.open(path).convert("RGB") for path in sampled(count, wanted)]


def model_without(paths):
    """`van-gogh`, trained again without any photograph of these works."""
    public = public_works(SHARED)[0]
    background = large_background(SHARED, public)
    data = assemble(public, "van-gogh", background)
    groups = joined_groups(group_numbers([work.group for work in public]), data.duplicates)
    tested = np.isin(groups, groups[[work.path in paths for work in public]])
    # The background holds the other painters' works too.
    digests = {file.digest for file in compress(data.files, tested)}
    kept = np.array([row.digest not in digests for row in background.rows])
    codes = {channel: each[kept] for channel, each in background.codes.items()}
    background = replace(background, codes=codes, rows=list(compress(background.rows, kept)))
    data = assemble(list(compress(public, ~tested)), "van-gogh", background)
    scheme, folds = plan_folds(data.table, "kfold", 0)
    with tempfile.TemporaryDirectory() as folder:
        options = TrainingOptions("van-gogh", Path(folder, "model"), bootstrap=0)
        freeze(data, validate_nested(data.table, folds, data.prompts, None), scheme, options, {})
        return load(options.out)


def finding_of(picture):
    return view_of(saved(picture, "JPEG", quality=90)).finding()


def real(set_aside):
    overlaps = []
    for photograph in photographs(SHARED):
        if photograph.is_set_aside == set_aside:
            finding = view_of(photograph.path).finding()
            share = overlap(finding.corners.array, photograph.corners)
            overlaps.append(0 if finding.refusal else share)
            print(
                f"  {photograph.path.name} {photograph.scene} {share:.3f} {finding.refusal or ''}"
            )
    found = sum(share > FOUND for share in overlaps)
    print(f"found: {found} of {len(overlaps)}; median overlap {np.median(overlaps):.3f}")


def bare():
    for collections, step in ((("paintings", "more"), 1), (("styles",), 6), (("photos",), 1)):
        paths, outcomes = half_of(SHARED, *collections, for_testing=True)[::step], Counter()
        for path in paths:
            view = view_of(path)
            if (refusal := view.finding().refusal) or view.region != view.picture.whole:
                outcomes["refused" if refusal else "cut"] += 1
                print(f"  {path.relative_to(SHARED)} {refusal or view.corners}")
        print(f"{' and '.join(collections)}: {dict(outcomes)} of {len(paths)}")


def verdicts(count=50):
    walls = [each for each in photographs(SHARED) if each.is_set_aside and each.scene != "framed"]
    painters = {
        "van Gogh": lambda path: path.parent.name == "van-gogh",
        "other painters": lambda path: (
            path.parent.name
            not in ("van-gogh", "imitation", "hand-made", "machine-made", "raphael")
        ),
    }
    model = model_without({path for it in painters.values() for path in sampled(count, it)})
    for name, wanted in painters.items():
        outcomes = Counter()
        for seed, (work, wall) in enumerate(zip(works(count, wanted), cycle(walls))):
            scenes = {
                "bare": (work, None),
                "in a real photograph": (
                    hung(work, Image.open(wall.path), wall.corners),
                    wall.corners,
                ),
                "from one side": on_wall(work, list(FRAMES)[seed % 5], seed),
            }
            for kind, (scene, truth) in scenes.items():
                try:
                    score = model.score(
                        scene if truth is None else saved(scene, "JPEG", quality=90)
                    )
                except PictureError:
                    outcomes[f"{kind}, refused"] += 1
                    continue
                outcomes[f"{kind}, accepted"] += score.verdict == "consistent"
                if truth is not None:
                    outcomes[f"{kind}, found"] += overlap(score.corners, truth) > FOUND
        print(f"{name}, of {count}: {dict(sorted(outcomes.items()))}")


def refusals(count=15):
    outcomes, chosen = Counter(), works(count + 1)
    for seed, work in enumerate(chosen[:count]):
        frame = list(FRAMES)[seed % 5]
        scene, corners = on_wall(work, frame, seed)
        pair = Image.new("RGB", (2 * scene.width, scene.height))
        pair.paste(scene)
        pair.paste(on_wall(chosen[seed + 1], frame, seed)[0].resize(scene.size), (scene.width, 0))
        flawed = {
            "several": pair,
            "cut off": scene.crop((0, 0, corners.mean(axis=0)[0] + 50, scene.height)),
            "Glare": with_glare(scene, corners),
            "blurred": scene.filter(ImageFilter.GaussianBlur(5)),
        }
        for cause, picture in flawed.items():
            refusal = finding_of(picture).refusal
            outcomes[cause, "named" if cause in (refusal or "") else refusal and refusal[:30]] += 1
    print(f"of {count} each: {dict(outcomes)}")


def studio(count=24):
    found = 0
    for seed, (work, frame) in enumerate(zip(works(count), cycle(FRAMES)), start=1000):
        scene, truth = photographed(work, frame, seed)
        finding = finding_of(scene)
        found += not finding.refusal and overlap(finding.corners, truth) > 0.9
    print(f"found with an overlap above 0.9: {found} of {count}")


PARTS = {"tuned": lambda: real(False), "set-aside": lambda: real(True)}
PARTS |= {part.__name__: part for part in (bare, verdicts, refusals, studio)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    for part in parser.parse_args().parts or PARTS:
        print(f"{part}:", flush=True)
        PARTS[part]()
