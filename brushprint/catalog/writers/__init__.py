"""Tables, records and pages out. Each key is a path within the output folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.outcome import Results
from brushprint.catalog.subject import Subject
from brushprint.catalog.uris import ANNOTATIONS, OBJECTS, VISUAL_ITEMS
from brushprint.catalog.writers.annotations import annotation_page
from brushprint.catalog.writers.contact_sheet import contact_sheet
from brushprint.catalog.writers.linked_art import human_made_object, visual_item
from brushprint.catalog.writers.spreadsheets import csv_table, workbook
from brushprint.fetch.documents import Node

type RecordWriter = Callable[[Subject, Assessment, str | None], Node | bytes | None]
"""From an object, its assessment and the base URI to JSON, other content, or no file at all."""


@dataclass(frozen=True)
class Writers:
    records: Mapping[str, RecordWriter]
    """A file for each assessed object, whose name stands in for `{}`."""
    summaries: Mapping[str, Callable[[Results], bytes]]
    """A file for the whole catalogue."""


WRITERS = Writers(
    records={
        f"{OBJECTS}/{{}}.json": human_made_object,
        f"{VISUAL_ITEMS}/{{}}.json": visual_item,
        f"{ANNOTATIONS}/{{}}.json": annotation_page,
    },
    summaries={
        "results.csv": csv_table,
        "results.xlsx": workbook,
        "index.html": contact_sheet,
    },
)
