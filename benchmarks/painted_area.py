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
from brushprint.features.finder.finding import Finding
from brushprint.features.finder.surface import is_surely_bare
from brushprint.features.view import View, view_of
from brushprint.images.corners import Corners
from brushprint.images.rectifying import UNIT_SQUARE
from brushprint.parallel import map_in_order
from model_training.finder.material import half_of, photographs
from model_training.folds import group_numbers, joined_groups
from model_training.fusion.assembling import assemble, plan_folds
from model_training.fusion.training import freeze
from model_training.fusion.validation import validate_nested
from model_training.fusion.van_gogh import LARGE, large_background, public_works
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


def look_at(source):
    """The finding, and whether the large encoder would have taken the picture for a bare work."""
    view = view_of(source)
    whole = View(view.picture, view.picture.whole)
    skipped = is_surely_bare(whole.pixels_for(LARGE), whole.encoding_for(LARGE), LARGE.encoder)
    return view.finding(), whole.corners, skipped


def findings(sources):
    """Each one's finding and whole corners. It also prints how the large encoder's shortcut did."""
    looks = list(map_in_order(look_at, sources, None))
    skipped = [(it, Finding(whole, is_one_work=True)) for it, whole, skips in looks if skips]
    missed = sum(found != assumed for found, assumed in skipped)
    print(f"  van-gogh skips the finder for {len(skipped)} of {len(looks)}; it differs on {missed}")
    return [look[:2] for look in looks]


def as_jpeg(picture):
    return saved(picture, "JPEG", quality=90)


def real(set_aside):
    overlaps, chosen = [], [it for it in photographs(SHARED) if it.is_set_aside == set_aside]
    for photograph, (finding, _) in zip(chosen, findings([it.path for it in chosen]), strict=True):
        share = overlap(finding.corners.array, photograph.corners)
        overlaps.append(0 if finding.refusal else share)
        print(f"  {photograph.path.name} {photograph.scene} {share:.3f} {finding.refusal or ''}")
    found = sum(share > FOUND for share in overlaps)
    print(f"found: {found} of {len(overlaps)}; median overlap {np.median(overlaps):.3f}")


def bare():
    for collections, step in ((("paintings", "more"), 1), (("styles",), 6), (("photos",), 1)):
        paths, outcomes = half_of(SHARED, *collections, for_testing=True)[::step], Counter()
        for path, (finding, whole) in zip(paths, findings(paths), strict=True):
            if (refusal := finding.refusal) or finding.corners != whole:
                outcomes["refused" if refusal else "cut"] += 1
                print(f"  {path.relative_to(SHARED)} {refusal or finding.corners}")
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
                    score = model.score(scene if truth is None else as_jpeg(scene))
                except PictureError:
                    outcomes[f"{kind}, refused"] += 1
                    continue
                outcomes[f"{kind}, accepted"] += score.verdict == "consistent"
                if truth is not None:
                    outcomes[f"{kind}, found"] += overlap(score.corners, truth) > FOUND
        print(f"{name}, of {count}: {dict(sorted(outcomes.items()))}")


def refusals(count=15):
    outcomes, chosen, pictures = Counter(), works(count + 1), []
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
            "Glare hides": with_glare(work, UNIT_SQUARE * work.size),
            "blurred": scene.filter(ImageFilter.GaussianBlur(5)),
        }
        pictures += [(cause, as_jpeg(picture)) for cause, picture in flawed.items()]
    causes, files = zip(*pictures, strict=True)
    for cause, (finding, _) in zip(causes, findings(files), strict=True):
        refusal = finding.refusal
        outcomes[cause, "named" if cause in (refusal or "") else refusal and refusal[:30]] += 1
    print(f"of {count} each: {dict(outcomes)}")


def studio(count=24):
    framed = enumerate(zip(works(count), cycle(FRAMES)), start=1000)
    scenes, truths = zip(*(photographed(*it, seed) for seed, it in framed), strict=True)
    found = sum(
        not finding.refusal and overlap(finding.corners, truth) > 0.9
        for (finding, _), truth in zip(findings(list(map(as_jpeg, scenes))), truths, strict=True)
    )
    print(f"found with an overlap above 0.9: {found} of {count}")


def margins(count=60):
    """Hard cases for the large encoder's shortcut: a work with a thin strip of its surroundings."""
    pictures = []
    for seed, (work, frame) in enumerate(zip(works(count), cycle(FRAMES)), start=2000):
        scene, truth = photographed(work, frame, seed)
        low, high = Corners.of(truth).array[::2]
        margin = (0.02, 0.035, 0.05)[seed % 3] * (high - low)
        pictures.append(as_jpeg(scene.crop((*(low - margin), *(high + margin)))))
    print(f"cut: {sum(it.corners != whole for it, whole in findings(pictures))} of {count}")


PARTS = {"tuned": lambda: real(False), "set-aside": lambda: real(True)}
PARTS |= {part.__name__: part for part in (bare, verdicts, refusals, studio, margins)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    for part in parser.parse_args().parts or PARTS:
        print(f"{part}:", flush=True)
        PARTS[part]()
