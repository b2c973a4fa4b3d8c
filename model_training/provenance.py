"""Where a model's data came from, for its card. No path of the training machine is kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from brushprint.models.known_works import KnownWork
from brushprint.models.model import Provenance
from model_training.works import Work

_SOURCES_LISTED = 50


def describe_data(works: Sequence[Work], kinds: Iterable[str]) -> Provenance:
    """How many works there were of each kind, in each DATA, and from each stated `source`."""
    sources = Counter(map(collection_of, works))
    del sources[""]
    return Provenance(
        works=len(works),
        groups=len({work.group for work in works}),
        kinds=dict(Counter(map(str, kinds)).most_common()),
        inputs=dict(Counter(work.origin for work in works)),
        sources=dict(sources.most_common(_SOURCES_LISTED)),
    )


def known_works(
    works: Sequence[Work], kinds: Iterable[str], digests: Iterable[str]
) -> list[KnownWork]:
    """The works that are pictures, which alone have `digests`."""
    pictures = [(work, kind) for work, kind in zip(works, kinds, strict=True) if work.path]
    return [
        KnownWork(digest, work.artist, str(kind), work.title, work.year, work.catalogue)
        for (work, kind), digest in zip(pictures, digests, strict=True)
    ]


def collection_of(work: Work) -> str:
    """Its source: a URL's host, or a `collection:path` without its path; nothing for a path."""
    source = work.columns.get("source", "")
    if url := re.match(r"\w+://(?:[^/]*@)?([^/?#]*)", source):
        return url[1]
    return "" if re.match(r"[/\\~]|\w:", source) else source.partition(":")[0]
