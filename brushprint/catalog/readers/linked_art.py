"""A museum's own Linked Art record as an entry."""

from brushprint.bylines import joined
from brushprint.catalog import getty
from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry, Subject
from brushprint.errors import DataError
from brushprint.fetch.documents import Node, each, id_of, text, type_of, well_formed
from brushprint.fetch.links import Link


def read_linked_art(source: Source) -> list[Entry] | None:
    record = source.document
    if record is None or type_of(record) != "HumanMadeObject":
        return None
    with well_formed(source.address):
        uri = id_of(record)
        subject = Subject(
            uri or source.address,
            text(record.get("_label")),
            _number(record),
            uri,
            attributed_to=_attribution(record),
        )
        shown = each(record.get("representation"))
        files = [file for item in shown for file in each(item.get("digitally_shown_by"))]
        # Before version 1.0, the representation's own id was the picture's address.
        addresses = [point for file in files for point in each(file.get("access_point"))] or shown
        url = next(filter(None, map(id_of, addresses)), "")
    no_picture = DataError("The record has no `representation`. Add the URL of a picture.")
    return [Entry(subject, Link(url) if url else no_picture)]


def _number(record: Node) -> str:
    for name in each(record.get("identified_by")):
        if getty.ACCESSION_NUMBER["id"] in map(id_of, each(name.get("classified_as"))):
            return text(name.get("content"))
    return ""


def _attribution(record: Node) -> str:
    wholes = each(record.get("produced_by"))
    productions = [*wholes, *(part for whole in wholes for part in each(whole.get("part")))]
    return joined(_name(it) for each_ in productions for it in each(each_.get("carried_out_by")))


def _name(maker: Node) -> str:
    names = [it.get("content") for it in each(maker.get("identified_by")) if type_of(it) == "Name"]
    return text(maker.get("_label") or names or maker.get("notation"))
