"""Rebuild the built-in `painters`, and print the figures in the docs.

python -m model_training.painters.built_in DATA_FOLDER
"""

import argparse
import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from brushprint.arrays import Indices, Mask, Matrix
from brushprint.features.fusion_channels import EXTRACTION, SMALLEST_SIDE
from brushprint.features.view import view_of
from brushprint.images import Region
from brushprint.models.artifact import SUFFIX
from brushprint.models.kinds import PAINTERS
from brushprint.models.known_works import KnownWork
from brushprint.models.loading import BUILT_IN_FOLDER, load_painters
from brushprint.models.model import Figures
from brushprint.models.painters.coding import measure
from brushprint.names import may_be_painter
from model_training.folds import group_numbers
from model_training.fusion.non_pictures import non_picture
from model_training.fusion.table import NON_PICTURES, PHOTOGRAPHS
from model_training.fusion.van_gogh import public_works
from model_training.painters.code_space import fit_code_space
from model_training.painters.figures import figures
from model_training.painters.gallery import PAINTERS_WORKS, Gallery
from model_training.painters.labels import label_of
from model_training.painters.measuring import measure_works
from model_training.painters.training import Course, Trained, train
from model_training.provenance import describe_data, known_works
from model_training.wikiart import with_title
from model_training.works import Work, read_works

NOTES = (
    "Most of its training pictures are web thumbnails, squashed to 224×224. The rest are web "
    "copies, 448 px on the short side.",
    "Painters' names are those of WikiArt's contributors, the Kaggle sets Best Artworks of All "
    "Time and Impressionist Classifier Data, and the Art Institute of Chicago; the photographs are "
    "PASCAL VOC 2007's. The sets are offered for research, and some modern works in them are in "
    "copyright. Duplicates are model-labelled.",
)
_VAN_GOGH = "vincent-van-gogh"
_NON_PICTURES = 48
_FEWEST_THUMBNAILS = 15


def public_painters(folder: Path) -> tuple[list[Work], list[Work]]:
    """The painters' works with all van Goghs, and full-size works by painters outside them.

    Imitations are left out. They crowd round the famous works, which would then get no name.
    """
    full_size = {work.path.resolve(): work for work in public_works(folder)[0] if work.path}
    works = []
    for work in read_works([folder / "painters" / "manifest.csv"]):
        if work.path and (titled := full_size.pop(work.path.resolve(), None)):
            works.append(replace(titled, artist=work.artist))
        else:
            works.append(with_title(work))
    names = {work.artist for work in works}
    rest = [work for work in full_size.values() if work.artist]
    works += [replace(work, artist=_VAN_GOGH) for work in rest if work.artist == "van-gogh"]
    strangers = {it.artist for it in rest}
    strangers -= {it for it in strangers if any(may_be_painter(it, name) for name in names)}
    return works, [work for work in rest if work.artist in strangers]


def public_course(works: Sequence[Work], kinds: Sequence[str]) -> tuple[Course, Mask]:
    """Also which rows are thumbnails."""
    digests, values, sides = measure_works(works, EXTRACTION)
    made, made_values = _non_pictures()
    values = np.vstack([values, made_values])
    is_thumbnail = np.r_[sides <= SMALLEST_SIDE, np.zeros(len(made), bool)]
    known = known_works(works, kinds, digests) + made
    painters = {name: label_of(name) for name in sorted({it.artist for it in works} - {""})}
    groups = group_numbers([it.group for it in works] + [it.digest for it in made])
    gallery = Gallery(np.empty(0, np.int8), known, groups)
    sources = np.array([*map(_source, works), *[""] * len(made)])
    space = fit_code_space(EXTRACTION, values, gallery.columns(list(painters)), sources)
    gallery = replace(gallery, codes=space.codes(values)).with_duplicates_joined()
    directions = dict(zip(painters, space.name_directions(list(painters.values())), strict=True))
    return Course(space, gallery, painters, directions, np.ones(len(known), bool)), is_thumbnail


def _source(work: Work) -> str:
    """The set that a picture is in, or for `painters/` the repository that it came from."""
    folder = work.path.resolve().parents[1].name if work.path else ""
    if folder == "painters":
        return work.columns["source"].partition("@")[0]
    # The rest were chosen for their subjects or media, which must not be taken out.
    return folder if folder in ("paintings", "styles") else ""


def _non_pictures() -> tuple[list[KnownWork], Matrix]:
    images = [non_picture(number) for number in range(_NON_PICTURES)]
    works = [KnownWork(hashlib.sha256(it.tobytes()).hexdigest(), "", NON_PICTURES) for it in images]
    views = (view_of(image, Region(0, 0, *image.size)) for image in images)
    return works, np.array([measure(view, EXTRACTION) for view in views])


def learned_from_thumbnails(trained: Trained, is_thumbnail: Mask) -> Figures:
    """Full-size works of painters who are known from thumbnails alone, as most painters are.

    Half of the painters who have both are tested at a time. The other half keep their full-size
    works, so a model that took size for a sign of those painters would fail here.
    """
    course, groups = trained.course, trained.course.gallery.groups
    columns = course.gallery.columns(list(course.painters))
    thumbnails = np.bincount(columns[is_thumbnail & (columns >= 0)], minlength=len(course.painters))
    full_size = ~is_thumbnail & (columns >= 0)
    tested = np.intersect1d(columns[full_size], np.flatnonzero(thumbnails >= _FEWEST_THUMBNAILS))
    found: list[tuple[Matrix, Indices, Indices]] = []
    for half in (tested[::2], tested[1::2]):
        rows = full_size & np.isin(columns, half)
        learner = course.learner(~np.isin(groups, groups[rows]))
        scores, standings = (
            learner.scores(course.gallery[rows]),
            learner.standings(learner.held_out()),
        )
        found.append(
            (trained.calibration.probabilities(scores, standings), columns[rows], groups[rows])
        )
    return {"painters": len(tested), **figures(*map(np.concatenate, zip(*found, strict=True)))}


def _of_strangers(out: Path, works: Sequence[Work]) -> Figures:
    model = load_painters(out)
    values = measure_works(works, EXTRACTION)[1]
    scores = np.array([model.scores(model.coder.projection.code(each)) for each in values])
    groups = group_numbers([work.artist or work.group for work in works])
    return figures(model.probabilities(scores), np.full(len(works), -1), groups)


def build_painters(folder: Path, out: Path) -> Figures:
    works, strangers = public_painters(folder)
    kinds = [PAINTERS_WORKS] * len(works)
    photographs = read_works([folder / "photos" / "manifest.csv"])
    works += [replace(work, group=f"photograph {work.group}") for work in photographs]
    kinds += [PHOTOGRAPHS] * len(photographs)
    course, is_thumbnail = public_course(works, kinds)
    trained = train(course, seed=0)
    trials, rows = trained.trials, ~is_thumbnail[trained.trials.rows]
    harder = {
        "full_size": figures(trained.probabilities[rows], trials.truth[rows], trials.groups[rows]),
        "full_size_learned_from_thumbnails": learned_from_thumbnails(trained, is_thumbnail),
    }
    trained = replace(trained, validation=trained.validation | harder)
    trained.write(out, describe_data(works, kinds), NOTES)
    replicas = [it for it in read_works([folder / "replicas" / "manifest.csv"]) if it.imitates]
    return trained.validation | {
        "full_size_by_other_painters": _of_strangers(out, strangers),
        "imitations": _of_strangers(out, [it for it in public_works(folder)[0] if it.imitates]),
        "hand_painted_replicas": _of_strangers(out, replicas),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds painters/, photos/ and the other sets")
    out = BUILT_IN_FOLDER / f"{PAINTERS.default}{SUFFIX}"
    print(json.dumps(build_painters(parser.parse_args().data, out), indent=2))


if __name__ == "__main__":
    main()
