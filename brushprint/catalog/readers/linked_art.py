"""A museum's own Linked Art record as an entry."""

from dataclasses import replace

from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry, Subject
from brushprint.fetch.documents import id_of
from brushprint.fetch.linked_art.record import object_image
from brushprint.fetch.linked_art.terms import is_object


def read_linked_art(source: Source) -> list[Entry] | None:
    record = source.document
    if record is None or not is_object(record):
        return None
    caption, image = object_image(record, source.address, source.fetch)
    return [Entry(replace(Subject.of(caption), record=id_of(record)), image)]
