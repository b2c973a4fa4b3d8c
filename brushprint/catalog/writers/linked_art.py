"""An assessment as Linked Art 1.0.

The object's production names no maker, so merging these records into a museum's own never
changes its attribution: all that we say stands inside assignments marked as machine-made.
The catalogue's own attribution is repeated in words alone.
"""

from brushprint.catalog import getty
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.subject import Subject
from brushprint.catalog.uris import OBJECTS, VISUAL_ITEMS, as_uri, record_id
from brushprint.fetch.documents import Node
from brushprint.fetch.linked_art.terms import CONTEXT
from brushprint.fetch.links import is_web_address


def human_made_object(subject: Subject, assessment: Assessment, base_uri: str | None) -> Node:
    record: Node = {
        "@context": CONTEXT,
        "id": record_id(base_uri, OBJECTS, subject, assessment.sha256),
        "type": "HumanMadeObject",
        "_label": subject.title or subject.id,
        "identified_by": _names(subject),
        "produced_by": {"type": "Production", "attributed_by": [_likeness(assessment)]},
    }
    if subject.attributed_to:
        statement = {"type": "LinguisticObject", "content": subject.attributed_to}
        kind = {**getty.CREATOR_DESCRIPTION, "classified_as": [getty.BRIEF_TEXT]}
        record["produced_by"]["referred_to_by"] = [{**statement, "classified_as": [kind]}]
    if is_web_address(subject.record):
        record["equivalent"] = [{"id": as_uri(subject.record), "type": "HumanMadeObject"}]
    if item := visual_item(subject, assessment, base_uri):
        reference = {key: item[key] for key in ("id", "type", "_label")}
        record["shows"] = [reference]
        # `shows` may hold only a reference, so this repeats the styles for a reader of one file.
        styled = {**reference, "classified_as": item["classified_as"]}
        record["attributed_by"] = [_styling(assessment, "shows", [styled])]
    return record


def visual_item(subject: Subject, assessment: Assessment, base_uri: str | None) -> Node | None:
    """What the object shows, which is where Linked Art keeps style. None if none is likely."""
    terms = [term for name in assessment.styles if (term := getty.style_term(name))]
    if not terms:
        return None
    return {
        "@context": CONTEXT,
        "id": record_id(base_uri, VISUAL_ITEMS, subject, assessment.sha256),
        "type": "VisualItem",
        "_label": f"Visual content of {subject.title or subject.id}",
        "classified_as": terms,
        "attributed_by": [_styling(assessment, "classified_as", terms)],
    }


def _names(subject: Subject) -> list[Node]:
    names: list[Node] = [{"type": "Identifier", "content": subject.id}]
    if number := subject.object_number:
        kinds = [getty.ACCESSION_NUMBER]
        names.append({"type": "Identifier", "content": number, "classified_as": kinds})
    if title := subject.title:
        names.append({"type": "Name", "content": title, "classified_as": [getty.PRIMARY_NAME]})
    return names


def _likeness(assessment: Assessment) -> Node:
    assignment = _by_machine(f"Likeness to {assessment.artist_name}", assessment.statement)
    if assessment.verdict == "inconsistent":
        return assignment
    making = {"type": "Production", "carried_out_by": [getty.person(assessment.artist)]}
    claim = {"assigned_property": "part", "assigned": [making]}
    return {**assignment, "classified_as": [getty.POSSIBLY_BY], **claim}


def _styling(assessment: Assessment, assigned_property: str, assigned: list[Node]) -> Node:
    assignment = _by_machine("Style", assessment.style_statement)
    return {**assignment, "assigned_property": assigned_property, "assigned": assigned}


def _by_machine(label: str, statement: str) -> Node:
    return {
        "type": "AttributeAssignment",
        "_label": f"{label} (machine-made)",
        "technique": [getty.ARTIFICIAL_INTELLIGENCE],
        "referred_to_by": [{"type": "LinguisticObject", "content": statement}],
    }
