"""Rebuild the built-in `styles`, and print the figures in the docs.

python -m model_training.style.built_in DATA_FOLDER
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from brushprint.models.artifact import SUFFIX
from brushprint.models.loading import BUILT_IN_FOLDER, DEFAULT_STYLE_MODEL
from model_training.style.prompts import movement_named, wording
from model_training.style.training import StyleOptions, train_style
from model_training.works import Work, read_works

NOTES = (
    "Labels are those of WikiArt's contributors; where a work has its artist's main style, it is "
    "model-labelled.",
    "The pictures are web copies offered for research, and some modern works are in copyright.",
)
_MOST_BY_MAIN_STYLE = 70
"""Works of one painter that get his main style. There are 555 van Goghs."""


def painters_works(folder: Path, tested: Sequence[Work]) -> Iterator[Work]:
    """The works in `painters/` whose style is known, each in its painter's group."""
    main_styles = {name: style for style, names in wording("main_styles").items() for name in names}
    paths = {work.path.resolve() for work in tested if work.path}
    groups = {work.group for work in tested}
    works = read_works([folder / "painters" / "manifest.csv"])
    # One list has `pieter-bruegel`, and the other `pieter-bruegel-the-elder`.
    group_of = {
        artist: next((it for it in sorted(groups) if it.startswith(f"{artist}-")), artist)
        for artist in {work.artist for work in works} - groups
    }
    guessed = Counter[str]()
    for work in works:
        if work.path is None or work.path.resolve() in paths:
            continue
        style = _wikiart_style(work)
        if style is None and guessed[work.artist] < _MOST_BY_MAIN_STYLE:
            style = main_styles.get(work.artist)
            guessed[work.artist] += 1
        if style:
            yield replace(work, style=style, group=group_of.get(work.artist, work.artist))


def _wikiart_style(work: Work) -> str | None:
    """WikiArt's files lie in a folder for each style."""
    folder = Path(work.columns["source"].partition(":")[2]).parent.name
    return movement_named(folder.replace("_Primitivism", ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds styles/ and painters/")
    folder = parser.parse_args().data
    tested = read_works([folder / "styles" / "manifest.csv"], "style")
    options = StyleOptions(BUILT_IN_FOLDER / f"{DEFAULT_STYLE_MODEL}{SUFFIX}", notes=NOTES)
    card = train_style(tested, list(painters_works(folder, tested)), options)
    print(json.dumps(card.validation, indent=2))


if __name__ == "__main__":
    main()
