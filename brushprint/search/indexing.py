"""Bringing an index up to date with folders and lists."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from brushprint.errors import DataError
from brushprint.existence import exists
from brushprint.models.loading import DEFAULT_STYLE_MODEL, load_style
from brushprint.models.migrations import STYLES_OF_0_1_0
from brushprint.parallel import map_in_order
from brushprint.search.header import header_for
from brushprint.search.index_file import index_file, writing
from brushprint.search.measuring import measurer
from brushprint.search.sources import read_sources
from brushprint.search.update import Changes, Update
from brushprint.search.vectors import quantise_if_grown


def update_index(
    out: str | os.PathLike[str],
    paths: Iterable[str | os.PathLike[str]],
    model: str | os.PathLike[str] = DEFAULT_STYLE_MODEL,
    on_problem: Callable[[Path, str], None] = lambda path, reason: None,
    encoding: str = "utf-8",
    *,
    remove_missing: bool = False,
    remove_unlisted: bool = False,
) -> Changes:
    """Make the index `out`, or bring it up to date, from pictures, folders and CSV lists.

    Each picture is committed alone, so an interrupted run can be resumed. `on_problem` hears at
    once of each of the result's `problems`. The other arguments are the options of
    `brushprint index`.

    >>> import brushprint
    >>> changes = brushprint.update_index("scans.index", ["scans/"])
    >>> changes.problems
    []
    >>> brushprint.update_index("scans.index", ["scans/"]).added
    0
    """
    given = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
    file, sources = index_file(Path(out)), read_sources(given, encoding)
    problems = [f"{path}: {reason}" for source in sources for path, reason in source.problems]
    nothing = DataError(
        " ".join([f"There are no pictures in {', '.join(map(str, given))}.", *problems[:1]])
    )
    is_empty = not any(source.pictures for source in sources)
    if is_empty and not exists(file):
        raise nothing
    if remove_unlisted and (is_empty or problems):
        reason = problems[0] if problems else nothing
        raise DataError(f"{reason} Nothing is removed as unlisted until that is put right.")
    style_model = load_style(model)
    measure = measurer(model, style_model.info.id)
    # The built-in models have had the same styles and extraction, so their entries can mix.
    succeeds = [STYLES_OF_0_1_0] if model == DEFAULT_STYLE_MODEL else []
    with writing(file, header_for(style_model), succeeds) as database:
        update = Update(database, sources, on_problem)
        if is_empty and not update.concerns_the_index():
            raise nothing
        update.report_sources(remove_missing)
        update.follow_sources(remove_unlisted)
        pending = update.check_files()
        for job, outcome in zip(pending, map_in_order(measure, pending, "Indexing"), strict=True):
            update.store(job.path, outcome)
        changes = update.finish(remove_missing)
        quantise_if_grown(database)
    return changes
