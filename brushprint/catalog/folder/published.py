"""Knowing our published files by their content, in a folder that has no ledger.

Release 0.1.0 kept none, and a user may delete `.progress/` to have everything assessed anew.
"""

import re
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from brushprint.catalog.folder.progress import DAMAGE, read_json
from brushprint.catalog.subject import Subject, id_digest

_STATEMENT = re.compile(r"Machine-made assessment: .* picture SHA-256 ([0-9a-f]{64})\.", re.DOTALL)
_HEADER = re.compile(
    rb"id,title,verdict,borderline,distance,threshold,error,artist,main_feature,styles,"
    rb"object_number,model,model_id,balanced_accuracy,sha256,record"
    rb"(,not_checked,cautions,corners,evidence,known_work(,attributed_to(,catalogue_agreement)?)?)?\r\n"
)
_PAGE_MARKS = (
    b"A machine-made assessment. It measures likeness to known works, and replaces no attribution.",
    b'<ol id="works">',
    b"<footer>Brushprint ",
)
# A spreadsheet program that saves the workbook puts the time here.
_NEVER_SAVED = b">2000-01-01T00:00:00Z</dcterms:modified>"


@dataclass(frozen=True)
class PublishedRecord:
    subject: Subject
    sha256: str


def read_record(path: Path, objects: int) -> PublishedRecord | None:
    """None unless this is a Linked Art record that we wrote, under the name that we gave it."""
    record = read_json(path)
    try:
        (assignment,) = record["produced_by"]["attributed_by"]
        statement = _STATEMENT.fullmatch(assignment["referred_to_by"][0]["content"])
        identifier, *others = record["identified_by"]
        id, names = str(identifier["content"]), {it["type"]: str(it["content"]) for it in others}
        equivalent = str(record["equivalent"][0]["id"]) if "equivalent" in record else ""
    except DAMAGE:
        return None
    # Earlier objects with the same id may have failed, and left no file to be counted.
    repeats = (n for n in range(objects + 1000) if path.stem.endswith(id_digest(id, n)))
    if not statement or (repeat := next(repeats, None)) is None:
        return None
    title, number = names.get("Name", ""), names.get("Identifier", "")
    subject = Subject(id, title, number, equivalent, repeat=repeat)
    by_id = replace(subject, is_named_by_id=True)
    return PublishedRecord(by_id if number and by_id.name == path.stem else subject, statement[1])


def is_our_summary(path: Path) -> bool:
    if path.name == "results.csv":
        return bool(_HEADER.match(path.read_bytes()))
    if path.name == "index.html":
        page = path.read_bytes()
        return all(mark in page for mark in _PAGE_MARKS)
    try:
        with zipfile.ZipFile(path) as workbook:
            is_unedited = _NEVER_SAVED in workbook.read("docProps/core.xml")
            return is_unedited and b'<sheet name="Results"' in workbook.read("xl/workbook.xml")
    except zipfile.BadZipFile, KeyError:
        return False
