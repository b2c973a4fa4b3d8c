"""The page on which a curator looks over a whole catalogue."""

from dataclasses import dataclass

from brushprint.catalog.agreement import Agreement, agreement, doubt_order
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.getty import person
from brushprint.catalog.outcome import Results
from brushprint.catalog.subject import Subject
from brushprint.catalog.uris import THUMBNAILS


@dataclass(frozen=True)
class _Work:
    position: int
    subject: Subject
    assessment: Assessment
    not_checked: str

    @property
    def agreement(self) -> Agreement:
        return agreement(self.subject, self.assessment)


def contact_sheet(results: Results) -> bytes:
    from brushprint.pages import render
    from brushprint.pages.findings import everyday

    works = [
        _Work(position, outcome.subject, outcome.assessment, outcome.not_checked)
        for position, outcome in enumerate(results.outcomes)
        if outcome.assessment
    ]
    cautions = [work.assessment.cautions for work in works] or [[]]
    page = render(
        "contact_sheet.html",
        works=sorted(works, key=lambda work: doubt_order(work.subject, work.assessment)),
        failures=[outcome for outcome in results.outcomes if outcome.error],
        common_cautions=[it for it in cautions[0] if all(it in others for others in cautions)],
        everyday=everyday,
        thumbnails=THUMBNAILS,
        artist=person(results.model.artist)["_label"],
        card=results.model.describe(),
    )
    return page.encode(errors="replace")
