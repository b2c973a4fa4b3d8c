"""`brushprint features`."""

import argparse
from functools import partial
from pathlib import Path

from brushprint.features.tight_frame import FEATURE_NAMES
from brushprint.images import Region
from brushprint.models.paper import picture_features
from brushprint.output import Result, add_picture_arguments, print_results


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_picture_arguments(parser)
    parser.add_argument(
        "--region", type=Region.parse, metavar="X,Y,W,H", help="measure this part, in pixels"
    )


def run(arguments: argparse.Namespace) -> int:
    columns = {name: partial(_value, name) for name in FEATURE_NAMES}
    work = partial(_features, arguments.region)
    return print_results(arguments.paths, work, arguments.format, columns)


def _features(region: Region | None, path: Path) -> Result:
    return {"features": picture_features(path, region)}


def _value(name: str, result: Result) -> object:
    return result["features"][name]
