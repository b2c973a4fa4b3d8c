"""The pictures that the network learns from, each with the right answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from brushprint.arrays import Matrix, Pixels
from brushprint.features.finder.close_up import SIDE, close_up_matrix
from brushprint.features.finder.network import CELLS
from brushprint.images.rectifying import UNIT_SQUARE, homography, projected
from model_training.finder.camera import photographed, reflection
from model_training.finder.drawing import as_pixels, detail_of, one_of, resized, warped
from model_training.finder.material import half_of, photographs, pixels_of
from model_training.finder.scenes import Scene, Stock, generated_scene, real_scene
from model_training.finder.works import geometric_work, with_caption, with_painted_border
from model_training.fusion.non_pictures import non_picture

_STYLES_WITH_BORDERS = {"abstract-art", "color-field-painting", "minimalism", "pop-art"}
_STYLES_WITH_BORDERS |= {"ukiyo-e", "art-nouveau"}
_GENERATED, _NOT_ART = 1800, 220


@dataclass(frozen=True)
class Example:
    pixels: Pixels
    paint: Matrix
    """Shape (CELLS, CELLS), like `glare`; NaN where it is unknown."""
    glare: Matrix
    is_scene: bool


def examples(data: Path) -> list[Callable[[], Example]]:
    """What makes each example, the same every time."""
    paintings = half_of(data, "paintings", "more", for_testing=False)
    styles, rooms = (half_of(data, name, for_testing=False) for name in ("styles", "photos"))
    tuning = [each for each in photographs(data) if not each.is_set_aside]
    stock = Stock(paintings + styles[::2], rooms, tuning)
    bare = [
        path
        for index, path in enumerate(styles)
        if path.parent.name in _STYLES_WITH_BORDERS or index % 5 == 0
    ]
    return [
        *(partial(_file, path, paint=1) for path in bare + paintings[::3]),
        *(partial(_file, path, paint=0) for path in rooms),
        *(partial(_generated, stock, seed) for seed in range(_GENERATED)),
        *(partial(_not_art, rooms, seed) for seed in range(_NOT_ART)),
    ]


def _file(path: Path, paint: float) -> Example:
    return _whole(pixels_of(path), paint)


def _not_art(rooms: Sequence[Path], seed: int) -> Example:
    """A page, a screen, a pattern or part of a photograph: its rectangles are no works."""
    random = np.random.default_rng(seed)
    if random.random() < 0.55:
        return _whole(np.asarray(non_picture(seed).convert("RGB")), paint=0)
    return _whole(as_pixels(detail_of(pixels_of(one_of(rooms, random)), 0.5, random)[:, ::-1]), 0)


def _whole(pixels: Pixels, paint: float) -> Example:
    nothing = np.zeros((CELLS, CELLS), np.float32)
    return Example(pixels, nothing + paint, nothing, False)


def _generated(stock: Stock, seed: int) -> Example:
    random = np.random.default_rng(seed)
    kind = random.random()
    if kind < 0.13:
        return _taken(_bare_scene(stock, random), False, 0.25, random)
    scene = (real_scene if kind < 0.27 else generated_scene)(stock, random)
    return _taken(_closer(scene, random) if random.random() < 0.27 else scene, True, 0.14, random)


def _bare_scene(stock: Stock, random: Generator) -> Scene:
    makers: list[Callable[[], Matrix]] = [
        partial(geometric_work, random),
        partial(with_painted_border, stock.works, random),
        partial(with_caption, stock.works, random),
        *[lambda: detail_of(pixels_of(one_of(stock.works, random)), 0.4, random)] * 2,
    ]
    colours = one_of(makers, random)()
    return Scene(colours, np.ones(colours.shape[:2]), UNIT_SQUARE * colours.shape[1::-1])


def _closer(scene: Scene, random: Generator) -> Scene:
    """The finder's second look, around corners that it has placed only roughly."""
    rough = UNIT_SQUARE + random.normal(0, 0.02, (4, 2))
    rough += (UNIT_SQUARE - 0.5) * random.normal(0.03, 0.07, 2)
    to_scene = close_up_matrix(projected(homography(scene.corners), rough))
    matrix = np.diag([SIDE, SIDE, 1]) @ np.linalg.inv(to_scene)
    colours, paint = (warped(each, matrix, SIDE, SIDE) for each in (scene.colours, scene.paint))
    return Scene(colours, paint, projected(matrix, scene.corners))


def _taken(scene: Scene, is_scene: bool, glare_chance: float, random: Generator) -> Example:
    height, width = scene.paint.shape
    glare: Matrix = np.zeros((height, width), np.float32)
    if random.random() < glare_chance:
        glare = reflection(width, height, scene.corners, random)
    return Example(
        photographed(scene.colours, glare, random),
        resized(scene.paint, CELLS, CELLS).clip(0, 1),
        resized((glare > 0.55).astype(np.float32), CELLS, CELLS),
        is_scene,
    )
