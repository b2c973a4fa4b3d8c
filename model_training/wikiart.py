"""Titles of the public pictures that came from WikiArt."""

import re
from dataclasses import replace

from model_training.works import Work

_TITLE = re.compile(r"/[a-z-]+_([a-z][a-z0-9-]*?)(?:-(1\d{3}))?(?:-\d)?\.jpg$")


def with_title(work: Work) -> Work:
    """WikiArt names a file by its painter, title and year."""
    if not (found := _TITLE.search(work.columns["source"])):
        return work
    title = found[1].replace("-s-", "'s ").replace("-", " ").capitalize()
    return replace(work, title=title, year=int(found[2]) if found[2] else None)
