"""How well the painted area is found: `python -m benchmarks.painted_area`."""

import random
from collections import Counter
from itertools import cycle

from PIL import Image

from benchmarks.pictures import SHARED
from brushprint.features.view import view_of
from brushprint.models.loading import load_authentication
from tests.encoded import saved
from tests.scenes import FRAMES, overlap, photographed

SCENES = 240


def count_crops(paths):
    return sum(view.region != view.picture.whole for view in map(view_of, paths))


def frame_outcomes(paths):
    """Each work's region and verdict in a generated studio scene, against the bare work's."""
    model, outcomes = load_authentication(), Counter()
    for seed, (path, frame) in enumerate(zip(paths, cycle(FRAMES)), start=1000):
        scene, truth = photographed(Image.open(path).convert("RGB"), frame, seed)
        framed = model.score(saved(scene, "JPEG", quality=90))
        outcomes["found with an overlap above 90%"] += overlap(framed.region, truth) > 0.9
        outcomes["same verdict as the bare work"] += framed.verdict == model.score(path).verdict
    return outcomes


if __name__ == "__main__":
    paintings, styles = (sorted(SHARED.glob(f"{name}/*/*.jpg")) for name in ("paintings", "styles"))
    for name, files in (("paintings", paintings), ("styles", styles)):
        print(f"{name} cropped: {count_crops(files)} of {len(files)}", flush=True)
    for outcome, count in frame_outcomes(random.Random(1).sample(paintings, SCENES)).items():
        print(f"scenes, {outcome}: {count} of {SCENES}")
