"""Rebuild the background and the built-in `van-gogh`, and print the figures in the docs.

python -m model_training.fusion.van_gogh DATA_FOLDER
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from brushprint.arrays import Mask
from brushprint.features.encoder.descriptions import SIGLIP2_LARGE
from brushprint.features.encoder.text import embed_texts
from brushprint.features.fusion_channels import EXTRACTION
from brushprint.models.artifact import SUFFIX
from brushprint.models.loading import BUILT_IN_FOLDER, DEFAULT_MODEL, load_authentication
from brushprint.names import first_year
from brushprint.tables import read_table
from model_training.folds import group_numbers, joined_groups
from model_training.fusion.assembling import TrainingSet, assemble, plan_folds
from model_training.fusion.background import Background
from model_training.fusion.build_background import build_background
from model_training.fusion.figures import Rates
from model_training.fusion.table import Table
from model_training.fusion.training import freeze, supplied_outcomes
from model_training.fusion.validation import NestedValidation, validate_nested
from model_training.kinds import OTHER_PAINTERS, OWN_WORKS
from model_training.options import TrainingOptions
from model_training.report import report_path
from model_training.works import Work, read_works

LARGE = replace(EXTRACTION, encoder=SIGLIP2_LARGE)
NOTES = (
    "It was trained and tested on web copies, 448 px on the short side, not on museum scans.",
    "It has seen 13 imitations painted by hand, three of which look to be forgeries of the 1920s. "
    "That is too few to learn from, and it cannot rule out a skilled forger.",
    "Artist and style labels are those of WikiArt's contributors, the Kaggle sets Best Artworks "
    "of All Time and Impressionist Classifier Data, and the Art Institute of Chicago; the "
    "photographs are PASCAL VOC 2007's. The GitHub repositories named under data.sources give the "
    "titles and mark the newer imitations, with vggallery.com's file names. The sets are offered "
    "for research, and some modern works in them are in copyright. Duplicates, media, the older "
    "imitations and how each imitation was made are model-labelled.",
)
_OILS = ("an oil painting on canvas", "a colourful oil painting", "a dark oil painting")
_PAPER = ("a pencil drawing on paper", "a pen and ink sketch", "a watercolour on paper", "a print")
_TITLES = dict.fromkeys(("group", "title", "year", "catalogue", "famous"), ())


def public_works(folder: Path) -> tuple[list[Work], set[str]]:
    """The works of `paintings/` and `more/` with their titles, and the famous ones' groups."""
    titles = [
        row
        for name in ("paintings-titles.csv", "manifest.csv")
        for row in read_table(folder / "more" / name, _TITLES).rows
    ]
    titled = {row["group"]: row for row in titles if row["title"]}

    def completed(work: Work) -> Work:
        if work.imitates:
            return replace(work, made_by=work.made_by or "machine")  # as all in `paintings/` are
        if work.title or not (row := titled.get(work.group)):
            return work
        return replace(
            work, title=row["title"], year=first_year(row["year"]), catalogue=row["catalogue"]
        )

    works = read_works([folder / name / "manifest.csv" for name in ("paintings", "more")])
    return list(map(completed, works)), {row["group"] for row in titles if row["famous"]}


def large_background(folder: Path, works: Sequence[Work]) -> Background:
    """The large encoder is slow, so it sees only the art that the base one finds nearest to him."""
    nearest = {work.digest for work in assemble(works, DEFAULT_MODEL).known}
    return build_background(folder, _imitations(works), LARGE, nearest)


def build_van_gogh(data: TrainingSet, famous: set[str], out: Path) -> dict[str, Any]:
    nested = _validated(data, data.table)
    labels = [["famous" * (work.group in famous) for work in data.works], _media(data)]
    figures = {
        "own_works_by_sort": {k: v for it in labels for k, v in Rates(nested).by_label(it).items()}
    }
    figures["smaller_sources"] = _smaller_sources(data, nested)
    figures |= _rivals_known(data)
    options = TrainingOptions(DEFAULT_MODEL, out, notes=NOTES)
    return freeze(data, nested, "k_fold", options, figures).validation


def other_artist(works: Sequence[Work], artist: str) -> dict[str, Any]:
    data = assemble(works, artist)
    nested = _validated(data, data.table)
    return supplied_outcomes(nested).figures() | Rates(nested).by_kind(data.table.as_given)


def replicas_accepted(folder: Path, works: Sequence[Work]) -> dict[str, Any]:
    """By a model of the Cézannes in `replicas/` that is given a few rivals and no imitations."""
    cezannes = read_works([folder / "replicas" / "manifest.csv"])
    rivals = [[it for it in works if it.artist == name][:10] for name in ("pissarro", "gauguin")]
    data = assemble([it for it in chain(cezannes, *rivals) if it.artist], "cezanne")
    nested = _validated(data, data.table)
    with TemporaryDirectory() as scratch:
        options = TrainingOptions("cezanne", Path(scratch) / f"cezanne{SUFFIX}")
        rates = freeze(data, nested, "k_fold", options, {}).validation["rates"]
        model = load_authentication(options.out)
    scores = [model.score(work.path) for work in cezannes if work.imitates and work.path]
    accepted = [score for score in scores if score.verdict == "consistent"]
    return {
        OWN_WORKS: rates[OWN_WORKS],
        "replicas": len(scores),
        "accepted": len(accepted),
        "accepted_without_a_known_composition": sum(it.known_work is None for it in accepted),
    }


def _imitations(works: Sequence[Work]) -> list[Work]:
    return [work for work in works if work.imitates]


def _validated(data: TrainingSet, table: Table) -> NestedValidation:
    nested: NestedValidation = validate_nested(
        table, plan_folds(table, "kfold", 0)[1], data.prompts, None
    )
    return nested


def _media(data: TrainingSet) -> list[str]:
    embeddings = np.array([file.fingerprint.embedding for file in data.files])
    media_texts = embed_texts(_OILS + _PAPER, data.extraction.encoder)
    on_paper = (embeddings @ media_texts.T).argmax(axis=1) >= len(_OILS)
    media = np.where(on_paper, "works_on_paper", "oils")
    return [str(medium) for medium in np.where(data.kinds == OWN_WORKS, media, "")]


def _rivals_known(data: TrainingSet) -> dict[str, Any]:
    """The easier test: a rival's work is left out, but others by its painter or generator stay."""
    table = data.table
    names = [work.name if work.made_by == "machine" else work.group for work in data.works]
    groups = joined_groups(group_numbers(names), data.duplicates)
    by_work = np.where(table.works >= 0, groups[table.works], len(groups) + table.groups)
    rates = Rates(_validated(data, replace(table, groups=by_work)))
    rivals = table.kinds == OTHER_PAINTERS
    return {
        "painters_known": {
            copy: rates.accepted(rivals & (table.copies == copy))
            for copy in np.unique(table.copies[rivals]).tolist()
        },
        "generators_known": rates.by_label(
            [work.group * (work.made_by == "machine") for work in data.works]
        ),
    }


def _smaller_sources(data: TrainingSet, nested: NestedValidation) -> dict[str, Any]:
    """Most of the works come from one collection, whose traces could stand in for the label."""
    table = data.table
    sources = np.array([work.columns["source"].partition("@")[0] for work in data.works])
    names, counts = np.unique(sources[data.kinds == OWN_WORKS], return_counts=True)
    main = (sources == names[counts.argmax()])[table.works] & (table.works >= 0)
    smaller = table.own & ~main

    def accepted(nested: NestedValidation, rows: Mask) -> dict[str, Any]:
        return Rates(nested).accepted(rows & nested.table.as_given)

    without_main = _validated(data, table[~main])
    kinds = without_main.table.kinds
    return {
        "trained_on_all": accepted(nested, smaller),
        "main_source_left_out": accepted(without_main, kinds == OWN_WORKS),
        "other_painters_with_main_source_left_out": accepted(without_main, kinds == OTHER_PAINTERS),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds paintings/, more/, painters/, styles/, photos/ and replicas/"
    )
    folder = parser.parse_args().data
    works, famous = public_works(folder)
    build_background(folder, _imitations(works), EXTRACTION).write()
    data = assemble(works, DEFAULT_MODEL, large_background(folder, works))
    out = BUILT_IN_FOLDER / f"{DEFAULT_MODEL}{SUFFIX}"
    figures = {DEFAULT_MODEL: build_van_gogh(data, famous, out)}
    report_path(out).unlink()
    figures |= {name: other_artist(works, name) for name in ("gauguin", "monet", "cezanne")}
    figures["replicas"] = replicas_accepted(folder, works)
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
