"""Where a model's data came from, for its card. No path of the training machine is kept."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from model_training.works import Work

_SOURCES_LISTED = 50


def describe_data(works: Sequence[Work], kinds: Iterable[str]) -> dict[str, Any]:
    """How many works there were of each kind, in each DATA, and from each stated `source`."""
    sources = Counter(_collection(work.columns.get("source", "")) for work in works)
    del sources[""]
    return {
        "works": len(works),
        "groups": len({work.group for work in works}),
        "kinds": dict(Counter(map(str, kinds)).most_common()),
        "inputs": dict(Counter(work.origin for work in works)),
        "sources": dict(sources.most_common(_SOURCES_LISTED)),
    }


def _collection(source: str) -> str:
    """A URL's host, or a `collection:path` without its path; nothing for a path alone."""
    if url := re.match(r"\w+://(?:[^/]*@)?([^/?#]*)", source):
        return url[1]
    return "" if re.match(r"[/\\~]|\w:", source) else source.partition(":")[0]
