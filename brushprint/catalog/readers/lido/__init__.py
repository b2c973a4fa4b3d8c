"""LIDO 1.0 and 1.1 as entries: one file, or a folder of them."""

from pathlib import Path
from xml.etree.ElementTree import Element

from brushprint.catalog.readers.lido.makers import attribution
from brushprint.catalog.readers.lido.resources import picture_names
from brushprint.catalog.readers.lido.stream import elements
from brushprint.catalog.readers.lido.values import first, is_english, term_key, text
from brushprint.catalog.readers.pictures import entry_of, located
from brushprint.catalog.readers.source import Source
from brushprint.catalog.subject import Entry, Subject
from brushprint.errors import DataError
from brushprint.existence import is_file
from brushprint.fetch.documents import first_character
from brushprint.file_names import FileFinder
from brushprint.tables import is_list

_SUFFIXES = (".xml", ".lido")
_FORMER = ("former", "previous", "old", "alt", "ehemal", "lido01019")


def read_lido(source: Source) -> list[Entry] | None:
    if source.path is None or not (files := _xml_files(source.path)):
        return None
    # An XML file states its own encoding, so only another than the default overrules that.
    encoding = None if source.encoding == "utf-8" else source.encoding
    finder = FileFinder()
    entries = [
        _entry(record, f"Record {number} of {file.name}", file.parent, finder)
        for file in files
        for number, record in enumerate(elements(file, "lido", encoding), 1)
    ]
    if not entries:
        raise DataError(
            f"{source.address} holds XML, but no LIDO record. Export the catalogue as LIDO, "
            "CSV or .xlsx."
        )
    return entries


def _xml_files(path: Path) -> list[Path]:
    if path.is_dir():
        files = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in _SUFFIXES)
        return [file for file in files if not file.name.startswith(".") and is_file(file)]
    if is_list(path) or not path.is_file():
        return []
    with path.open("rb") as file:
        return [path] if path.suffix.lower() in _SUFFIXES or first_character(file) == b"<" else []


def _entry(record: Element, where: str, folder: Path, finder: FileFinder) -> Entry:
    # The whole description may be repeated in each language.
    descriptions = sorted(record.iterfind("descriptiveMetadata"), key=lambda it: not is_english(it))
    titles = (first(it, "*/titleWrap/titleSet/appellationValue") for it in descriptions)
    number = next(filter(None, map(_number, descriptions)), "")
    subject = Subject(
        number or first(record, "lidoRecID", "*/recordWrap/recordID", "objectPublishedID"),
        next(filter(None, titles), ""),
        number,
        attributed_to=next(filter(None, map(attribution, descriptions)), ""),
    )
    if not subject.id:
        return Entry(subject, DataError(f"{where} has no workID or lidoRecID. Give it one."))
    if not (names := picture_names(record)):
        reason = "The record has no photograph in ordinary light. Give one as a linkResource."
        return Entry(subject, DataError(reason))
    return entry_of(subject, [located(name, folder, finder) for name in names])


def _number(description: Element) -> str:
    """The number that the work has now, and not one from an earlier owner or inventory."""

    def current(parent: Element, path: str) -> list[Element]:
        found = parent.iterfind(path)
        return [it for it in found if not term_key(it.get("type", "")).startswith(_FORMER)]

    keepers = current(description, "*/repositoryWrap/repositorySet")
    return next(filter(None, (text(it) for kept in keepers for it in current(kept, "workID"))), "")
