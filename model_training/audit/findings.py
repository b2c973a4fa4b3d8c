"""From a catalogue's measured pictures to the rows, comparisons and painters of its audit."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from brushprint.arrays import Indices, Pixels
from brushprint.bylines import makers_in
from brushprint.catalog.cautions import of_title
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.outcome import Outcome
from brushprint.catalog.subject import Subject
from brushprint.images import open_picture
from brushprint.models.painters.model import PaintersModel
from brushprint.names import Hand
from model_training.audit.doubts import FEWEST_OTHERS, Doubts, judge
from model_training.audit.measuring import Measured, Measurer
from model_training.audit.nearest import NearestWorks
from model_training.audit.pictures import Pictures
from model_training.audit.register import Register
from model_training.audit.results import Audit, Comparison, Painter, Row
from model_training.audit.same_works import works_shown

_COMPARED_FROM, _MOST_COMPARED = 0.2, 500
"""The doubts that the contact sheet shows beside their nearest works."""
_PLACEHOLDER_ARTISTS = 3
_MONOCHROME = (
    "The picture is grey or toned. If the work is in colour, its doubt cannot be relied on."
)
_NOT_OWN = {
    Hand.OTHER: "The catalogue gives it to another hand than the artist's, such as a workshop, a "
    "follower or a copyist.",
    Hand.UNCERTAIN: "The catalogue already marks the attribution as uncertain or shared.",
}


def findings(
    outcomes: Sequence[Outcome[Measured]],
    register: Register,
    model: PaintersModel,
    folder: Folder[Measured],
) -> Audit:
    outcomes = _without_placeholders(outcomes, register)
    found = [(outcome.subject, outcome.assessment) for outcome in outcomes if outcome.assessment]
    subjects, measured = [subject for subject, _ in found], [each for _, each in found]

    def thumbnail(row: int) -> Pixels | None:
        path = folder.thumbnail(subjects[row].name)
        return open_picture(path).pixels() if path.is_file() else None

    codes = Measurer.of(model.coder).codes(measured)
    works = works_shown(subjects, [each.sha256 for each in measured], codes, thumbnail, model)
    painters = np.array([register.places[subject.attributed_to] for subject in subjects], int)
    pictures = Pictures.joined(codes, painters, works, model)
    doubts = judge(pictures, register.namesakes)

    conflicts = _conflicts(subjects, pictures, register)
    judged = [
        _judged(outcome, row, doubts, register, conflicts.get(row, ""))
        for row, outcome in enumerate(outcome for outcome in outcomes if outcome.assessment)
    ]
    in_order = iter(judged)
    rows = [next(in_order) if it.assessment else _unmeasured(it, register) for it in outcomes]

    nearest = NearestWorks(pictures, doubts.doubts, subjects, model.known_works)
    first = np.argsort(-doubts.doubts, kind="stable")[:_MOST_COMPARED]
    comparisons = [
        Comparison(judged[row], *nearest.to(row, [painters[row], doubts.likelier[row]]))
        for row in first[doubts.doubts[first] >= _COMPARED_FROM]
    ]
    return Audit(
        sorted(rows, key=lambda row: 1 if row.doubt is None else -row.doubt),
        comparisons,
        _painters(rows, register, model),
        _to_join(register),
        model.info,
    )


def _without_placeholders(
    outcomes: Sequence[Outcome[Measured]], register: Register
) -> list[Outcome[Measured]]:
    """A server's "no image available" would otherwise head the list many times over."""
    artists, ids = defaultdict(set), defaultdict(set)
    for outcome in outcomes:
        if outcome.assessment:
            artists[outcome.assessment.sha256].add(register.places[outcome.subject.attributed_to])
            ids[outcome.assessment.sha256].add(outcome.subject.id)

    def checked(outcome: Outcome[Measured]) -> Outcome[Measured]:
        sha256 = outcome.assessment.sha256 if outcome.assessment else ""
        # One object may have a row for each of its makers.
        if min(count := len(artists[sha256]), len(ids[sha256])) < _PLACEHOLDER_ARTISTS:
            return outcome
        error = (
            f"The very same picture is given for works by {count} artists, so it is taken for a "
            "placeholder. Give the object's own picture."
        )
        return Outcome(outcome.subject, error=error)

    return [checked(outcome) for outcome in outcomes]


def _conflicts(
    subjects: Sequence[Subject], pictures: Pictures, register: Register
) -> dict[int, str]:
    """A caution for each row whose work is given to another painter elsewhere."""
    works, painters = pictures.works.tolist(), pictures.painters.tolist()
    claims: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for row, (work, painter) in enumerate(zip(works, painters, strict=True)):
        if painter >= 0:
            claims[work].setdefault(painter, row)
    cautions = {}
    for row in range(len(subjects)):
        others = (
            other for painter, other in claims[works[row]].items() if painter != painters[row]
        )
        if (other := next(others, None)) is not None:
            where = f"object {subjects[other].id}" if other < len(subjects) else "the model"
            cautions[row] = (
                f"What seems to be the same work or composition is given to "
                f"{register.painters[painters[other]]} in {where}."
            )
    return cautions


def _judged(
    outcome: Outcome[Measured], row: int, doubts: Doubts, register: Register, conflict: str
) -> Row:
    subject, measured = outcome.subject, outcome.assessment
    assert measured
    artist, others = register.painters[register.places[subject.attributed_to]], doubts.compared[row]
    cautions = [
        conflict,
        _MONOCHROME * measured.is_monochrome,
        *(it.text for it in of_title(subject.title)),
    ]
    judged = Row(
        subject,
        "judged",
        artist=artist,
        works_compared=int(others),
        conflict=conflict,
        cautions=list(filter(None, cautions)),
        sha256=measured.sha256,
        not_checked=outcome.not_checked,
        resumed=outcome.resumed,
    )
    if np.isnan(doubts.doubts[row]):
        error = (
            f"The artist has too few other works to compare it with: {others}, where "
            f"{FEWEST_OTHERS} are needed."
        )
        return replace(judged, status="too_few_works", error=error)
    likelier = register.painters[doubts.likelier[row]] if doubts.likelier[row] >= 0 else ""
    return replace(judged, doubt=float(doubts.doubts[row]), likelier_painter=likelier)


def _unmeasured(outcome: Outcome[Measured], register: Register) -> Row:
    subject = outcome.subject
    if outcome.error:
        place = register.places.get(subject.attributed_to)
        return Row(
            subject, "failed", outcome.error, "" if place is None else register.painters[place]
        )
    if reason := _NOT_OWN.get(register.named[subject.attributed_to].hand):
        return Row(subject, "not_own_hand", reason)
    return Row(subject, "no_artist", "The catalogue names no one person as its artist.")


def _to_join(register: Register) -> list[tuple[str, str]]:
    """The namesakes, but for "Rubens; Snyders" beside "Rubens", who are plainly not one person."""
    pairs = ((register.painters[a], register.painters[b]) for a, b in register.namesakes)
    return [(a, b) for a, b in pairs if len(makers_in(a)) == len(makers_in(b))]


def _painters(rows: Sequence[Row], register: Register, model: PaintersModel) -> list[Painter]:
    """Those whom the catalogue names, the one with most objects first."""
    spellings = defaultdict(list)
    for name, place in register.places.items():
        spellings[place].append(name)
    counts = Counter(row.subject.attributed_to for row in rows)
    known: Indices = np.unique(np.c_[model.painter_of_row, model.group_of_row], axis=0)
    works = Counter(known[:, 0].tolist())
    painters = (
        Painter(
            register.painters[place],
            sorted(names),
            sum(map(counts.__getitem__, names)),
            works[place],
        )
        for place, names in spellings.items()
    )
    return sorted(painters, key=lambda painter: (-painter.objects, painter.name))
