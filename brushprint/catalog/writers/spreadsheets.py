"""The results as a CSV file and as an Excel workbook."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import attrgetter

from brushprint.catalog.agreement import agreement
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.outcome import Outcome, Results
from brushprint.output import spreadsheet_text

type Cell = str | float | bool | None

_COLUMNS = {
    "id": ("subject.id", 24),
    "title": ("subject.title", 40),
    "verdict": ("assessment.verdict", 13),
    "borderline": ("assessment.borderline", 13),
    "distance": ("assessment.distance", 11),
    "threshold": ("assessment.threshold", 12),
    "error": ("error", 40),
    "artist": ("assessment.artist", 12),
    "main_feature": ("assessment.main_feature", 40),
    "styles": ("assessment.style_scores", 40),
    "object_number": ("subject.object_number", 17),
    "model": ("assessment.model", 16),
    "model_id": ("assessment.model_id", 16),
    "balanced_accuracy": ("assessment.balanced_accuracy", 20),
    "sha256": ("assessment.sha256", 16),
    "record": ("record", 40),
    "not_checked": ("not_checked", 40),
    "cautions": ("assessment.caution_texts", 60),
    "corners": ("assessment.corner_numbers", 36),
    "evidence": ("assessment.evidence_words", 60),
    "known_work": ("assessment.known_work_facts", 40),
    "attributed_to": ("subject.attributed_to", 30),
    "catalogue_agreement": ("", 22),
}
"""Each column's place in an outcome, if it has one, and its width in the workbook."""


def csv_table(results: Results) -> bytes:
    return csv_bytes(_rows(results.outcomes))


def workbook(results: Results) -> bytes:
    return workbook_bytes([width for _, width in _COLUMNS.values()], _rows(results.outcomes))


def csv_bytes(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def workbook_bytes(widths: Sequence[int], rows: Iterable[Sequence[Cell]]) -> bytes:
    """The first row is the header."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        # With no clock in the file, the same results give the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet("Results")
        # The text format keeps 0042 and =1+1 as they are even when someone edits the cell.
        text = book.add_format({"num_format": "@"})
        header = book.add_format({"bold": True})
        number = book.add_format({"num_format": "0.000"})
        for y, row in enumerate(rows):
            for x, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    sheet.write_string(y, x, cell, text if y else header)
                elif isinstance(cell, float | int):
                    sheet.write(y, x, cell, number if isinstance(cell, float) else None)
        for x, width in enumerate(widths):
            sheet.set_column(x, x, width)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, y, len(widths) - 1)
        sheet.ignore_errors({"number_stored_as_text": "A:XFD"})
    return file.getvalue()


def _rows(outcomes: list[Outcome[Assessment]]) -> Iterator[list[Cell]]:
    yield [*_COLUMNS]
    for outcome in outcomes:
        yield [_cell(outcome, place) for place, _ in _COLUMNS.values()]


def _cell(outcome: Outcome[Assessment], place: str) -> Cell:
    found = outcome.assessment
    if not place:
        return agreement(outcome.subject, found) if found else None
    cell: Cell = attrgetter(place)(outcome) if found or "assessment." not in place else None
    return cell


def _csv_cell(cell: Cell) -> Cell:
    return spreadsheet_text(cell) if isinstance(cell, str) else cell
