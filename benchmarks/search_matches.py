"""How often a search errs, either way, on where its real matches end.

    python -m benchmarks.search_matches [--index FILE]

It indexes the 240 paintings that `search_matches.toml` labels. They have no captions, so only what
the pictures show can match.
"""

import argparse
import tempfile
import tomllib
from pathlib import Path

from brushprint.search.collection import Collection
from brushprint.search.indexing import update_index

SHARED = Path(__file__).resolve().parents[2] / "shared"
LABELS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def matches(collection, **query):
    results = collection.search(**query, limit=len(collection)).results
    return {Path(hit.path).stem for hit in results if hit.match != "none"}


def report_present(collection, name, parameter):
    found, missed, wrong, empty = 0, 0, 0, []
    for query, labels in LABELS[name].items():
        shown = set(labels["shown"].split())
        marked = matches(collection, **{parameter: query}) - set(labels.get("arguable", "").split())
        found, missed = found + len(marked & shown), missed + len(shown - marked)
        wrong += len(marked - shown)
        empty += [] if marked & shown else [query]
    print(
        f"{len(LABELS[name])} {name}: {found} right pictures marked, {missed} left out, "
        f"{wrong} others marked; no right one for {empty}"
    )


def report_absent(collection, name, parameter, queries):
    counts = {query: len(matches(collection, **{parameter: query})) for query in queries}
    wrong = {query: count for query, count in counts.items() if count}
    print(f"{len(counts)} {name}: {len(wrong)} with matches, {sum(wrong.values())} in all: {wrong}")


def measure(index):
    names = set(LABELS["pictures"].split())
    folders = (SHARED / "paintings", SHARED / "more")
    update_index(index, [it for at in folders for it in at.rglob("*.jpg") if it.stem in names])
    collection = Collection(index)
    report_present(collection, "subjects", "text")
    report_absent(collection, "absent subjects", "text", LABELS["absent_subjects"])
    report_absent(collection, "nonsense texts", "text", LABELS["nonsense"])
    report_present(collection, "styles", "style")
    report_absent(collection, "absent styles", "style", LABELS["absent_styles"])
    ids = [hit.id for hit in collection.search(style="baroque", limit=len(names)).results]
    counts = sorted(collection.search(like_id=id, limit=1).matches for id in ids)
    print(f"entries as examples: {counts.count(0)} have no match; median {counts[len(ids) // 2]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--index", type=Path, help="keep the index here, for the next run")
    with tempfile.TemporaryDirectory() as scratch:
        measure(parser.parse_args().index or Path(scratch, "index"))


if __name__ == "__main__":
    main()
