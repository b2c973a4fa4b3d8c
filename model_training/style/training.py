"""From labelled pictures' channels to a validated style artifact and its report."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from brushprint.arrays import Indices
from brushprint.blas import one_thread_in_every_blas
from brushprint.features.concepts import CONTENT, META_CLASSES
from brushprint.features.style_channels import EMBEDDING, EXTRACTION
from brushprint.models.artifact import write_artifact
from brushprint.models.known_works import KnownWorks
from brushprint.models.style import model
from brushprint.models.style.scorers import CODE, EXEMPLARS, Coder, channel_read_by
from brushprint.parallel import on_cluster
from model_training.folds import group_numbers
from model_training.provenance import collection_of, describe_data, known_works
from model_training.style import prompts
from model_training.style.experiment import Fitted, Setup, fit
from model_training.style.extraction import extract_channels
from model_training.style.known_works import exemplar_rows, fit_coder
from model_training.style.labels import Labelled, gather_labels
from model_training.style.members import blocks_of
from model_training.style.report import write_report
from model_training.style.resolution import fit_resolution
from model_training.style.splitting import Split, given_parts, given_split, rotated_splits
from model_training.style.validation import validate, with_groups_shared
from model_training.works import Work

_AXES_SAW_TESTS = "The axes of its codes come from all pictures, tested ones too, without labels."


@dataclass(frozen=True)
class StyleOptions:
    out: Path
    solver: str | None = None
    seed: int = 0
    notes: Sequence[str] = ()
    scheduler: str | None = None


def train_style(
    tested: Sequence[Work], also: Sequence[Work], options: StyleOptions
) -> model.StyleCard:
    """Write the model and its report. The works in `also` are learned from, and never tested."""
    works, styles, labels = gather_labels([*tested, *also])
    untested = len(works) - len({os.path.realpath(work.path) for work in tested if work.path})
    parts = given_parts(works, untested)
    # Beside the model, because the system's own scratch folder may be held in memory.
    with tempfile.TemporaryDirectory(prefix=".channels-", dir=options.out.parent) as scratch:
        with on_cluster(options.scheduler):
            paths = [work.path for work in works if work.path]
            digests, channels = extract_channels(paths, Path(scratch))
        groups = group_numbers([work.group for work in works], digests)
        data = Labelled(styles, labels, groups, channels, untested)
        return _train(works, digests, data, parts, options)


def _train(
    works: Sequence[Work],
    digests: Sequence[str],
    data: Labelled,
    parts: Indices | None,
    options: StyleOptions,
) -> model.StyleCard:
    """`parts` is the given split, if there is one; its test rows are never trained on."""
    if parts is None:
        splits = rotated_splits(data, data.groups, options.seed)
        others = np.setdiff1d(np.arange(len(works)), splits[0].validation)
        final = Split(others, splits[0].validation, test=others[:0])
    else:
        splits = [final := given_split(data, parts, options.seed)]

    frozen = _prompted_parts(data.styles)
    embeddings = data.channels[EMBEDDING]
    derived = {
        META_CLASSES: frozen[model.META_PART].values(embeddings),
        CONTENT: frozen[model.CONTENT_PART].values(embeddings),
    }
    medium = frozen.get(model.MEDIUM_PART)
    # Sharpness says nothing of an art movement, though it may of a photographic style.
    paths = [work.path for work in works if work.path]
    if medium and (resolution := fit_resolution(paths, embeddings)):
        frozen[model.RESOLUTION_PART] = resolution
        derived[EMBEDDING] = resolution.removed(embeddings)
    data = replace(data, channels={**data.channels, **derived})
    blocks = blocks_of(np.arange(len(works)))
    artwork = np.concatenate([model.artwork_probabilities(medium, embeddings[at]) for at in blocks])
    with one_thread_in_every_blas():
        coder = frozen[model.CODE_PART] = fit_coder(data, np.r_[final.training, final.validation])
        codes = [coder.codes({it: data.channels[it][at] for it in Coder.SHARES}) for at in blocks]
    data = replace(data, channels={**data.channels, CODE: np.vstack(codes)})
    groups = dict(zip((work.group for work in works), data.groups.tolist(), strict=True))
    named = prompts.painters_named(data.styles, groups)
    setup = Setup(data, prompts.style_prompts(data.styles), options.solver, options.seed, named)

    validation = validate(setup, splits, artwork)
    # One thread, so that the artifact does not depend on the number of cores.
    with one_thread_in_every_blas():
        fitted = fit(setup, final, setup.linear_channels)
    members = {name: fitted.members[name] for name in fitted.blend.weights}
    figures = validation.figures | {"split": _describe_split(data, parts)}
    if data.grouped and parts is None:
        linear = [name for name in members if name in fitted.recipes]
        sources = [collection_of(work) for work in works]
        figures["groups_shared"] = with_groups_shared(setup, linear, artwork, sources)

    if META_CLASSES not in members:
        del frozen[model.META_PART]
    if CODE not in map(channel_read_by, members):
        del frozen[model.CODE_PART]
    types, arrays = model.stored_parts(members | frozen)
    rarest = [data.styles[style] for style in data.rarest_styles()]
    words = prompts.wording("vocabularies")
    aliases = {style: known["names"] for style in data.styles if (known := prompts.movement(style))}
    card = model.StyleCard(
        method="style",
        styles=data.styles,
        untrained_styles=list(words["descriptions"]),
        vocabularies={name: words[name] for name in ("flickr", "ava")},
        aliases=aliases | words["aliases"],
        channels=_channels_read(fitted),
        blend=fitted.blend,
        recipes={name: asdict(recipe) for name, recipe in fitted.recipes.items()},
        extraction=EXTRACTION,
        parts=types,
        validation=figures,
        data=describe_data(works, rarest),
        limits=_limits(data) + [_AXES_SAW_TESTS] * bool(coder.axes.size and parts is None),
        notes=list(options.notes),
        seed=options.seed,
    )
    coded = exemplar_rows(data, fitted.rows).tolist() if EXEMPLARS in members else []
    learned = KnownWorks.of(known_works(works, rarest, digests), [digests[row] for row in coded])
    write_artifact(options.out, card, arrays | learned.arrays())
    write_report(options.out, works, data, validation)
    return card


def _prompted_parts(styles: Sequence[str]) -> dict[str, Any]:
    parts: dict[str, Any] = {
        model.CONTENT_PART: prompts.content_classifiers(),
        model.META_PART: prompts.meta_class_code(),
        model.UNTRAINED_PART: prompts.untrained_classifiers(),
    }
    # Photographic styles must stay open to photographs.
    if sum(prompts.movement(style) is not None for style in styles) > len(styles) / 2:
        parts[model.MEDIUM_PART] = prompts.medium_prompts(styles)
    return parts


def _channels_read(fitted: Fitted) -> list[str]:
    read = set(map(channel_read_by, fitted.blend.weights))
    return sorted(read - {CODE} | set(Coder.SHARES if CODE in read else ()))


def _describe_split(data: Labelled, parts: Indices | None) -> str:
    if parts is None:
        return "60/20/20 by group" if data.grouped else "60/20/20"
    both = np.intersect1d(data.groups[parts == 2], data.groups[parts < 2])
    return f"given, with {len(both)} groups on both sides" if len(both) else "given"


def _limits(data: Labelled) -> list[str]:
    groups = [len(np.unique(data.groups[own])) for own in data.labels.T]
    thin = [style for style, count in zip(data.styles, groups, strict=True) if count < 10]
    return [
        f"It knows {len(data.styles)} styles; a work in any other is given the nearest of them.",
        "Scores are calibrated as if all styles were equally common.",
        *([f"Learnt from fewer than 10 artists or groups: {', '.join(thin)}."] if thin else []),
        "The Flickr and AVA styles come from text prompts alone; no accuracy is claimed for them.",
        "The encoder was trained on the web, and may have seen the test pictures with captions.",
    ]
