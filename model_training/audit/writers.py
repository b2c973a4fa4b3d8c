"""An audit as a CSV file, a workbook and a contact sheet."""

from collections import Counter
from collections.abc import Callable, Iterator

from brushprint.catalog.uris import THUMBNAILS
from brushprint.catalog.writers.spreadsheets import Cell, csv_bytes, workbook_bytes
from brushprint.pages import render
from model_training.audit.results import DOUBTED, Audit, Row

_MOST_LISTED = 1000
"""In each list of the contact sheet, so that a browser opens it. The tables hold everything."""
_COLUMNS: dict[str, tuple[int, Callable[[Row], Cell]]] = {
    "id": (24, lambda row: row.subject.id),
    "title": (40, lambda row: row.subject.title),
    "attributed_to": (30, lambda row: row.subject.attributed_to),
    "doubt": (9, lambda row: None if row.doubt is None else round(row.doubt, 4)),
    "likelier_painter": (30, lambda row: row.likelier_painter),
    "status": (15, lambda row: row.status),
    "error": (50, lambda row: row.error),
    "artist": (30, lambda row: row.artist),
    "works_compared": (18, lambda row: row.works_compared),
    "cautions": (60, lambda row: " ".join(row.cautions)),
    "object_number": (17, lambda row: row.subject.object_number),
    "not_checked": (40, lambda row: row.not_checked),
    "sha256": (16, lambda row: row.sha256),
}
"""Each column's width in the workbook, and its cell."""


def _table(audit: Audit) -> Iterator[list[Cell]]:
    yield [*_COLUMNS, "model", "model_id"]
    for row in audit.rows:
        yield [*(cell(row) for _, cell in _COLUMNS.values()), audit.model.name, audit.model.id]


def _csv(audit: Audit) -> bytes:
    return csv_bytes(_table(audit))


def _workbook(audit: Audit) -> bytes:
    return workbook_bytes([*(width for width, _ in _COLUMNS.values()), 16, 16], _table(audit))


def _contact_sheet(audit: Audit) -> bytes:
    compared = {id(comparison.row) for comparison in audit.comparisons}
    unjudged = [row for row in audit.rows if row.doubt is None]
    page = render(
        "audit_sheet.html",
        package="model_training",
        audit=audit,
        conflicts=[row for row in audit.in_conflict if id(row) not in compared],
        others=[row for row in audit.judged[len(audit.comparisons) :] if not row.conflict],
        # A picture that failed needs mending, and must not be lost among the anonymous works.
        unjudged=sorted(unjudged, key=lambda row: row.status != "failed"),
        statuses=Counter(row.status for row in audit.rows),
        doubted_from=DOUBTED,
        most_listed=_MOST_LISTED,
        thumbnails=THUMBNAILS,
    )
    return page.encode(errors="replace")


SUMMARIES = {"results.csv": _csv, "results.xlsx": _workbook, "index.html": _contact_sheet}
