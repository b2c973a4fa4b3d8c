"""An assessment as a IIIF annotation page, for a canvas's `annotations`."""

import html

from brushprint.catalog import getty
from brushprint.catalog.assessment import Assessment
from brushprint.catalog.subject import Subject
from brushprint.catalog.uris import ANNOTATIONS, NOWHERE, as_uri, document_uri
from brushprint.fetch.documents import Node
from brushprint.fetch.links import Canvas, is_web_address
from brushprint.version import __version__

_CONTEXT = "http://iiif.io/api/presentation/3/context.json"
ANNOTATION_TYPE = f'application/ld+json;profile="{_CONTEXT}"'


def annotation_page(subject: Subject, assessment: Assessment, base_uri: str | None) -> Node:
    page = document_uri(base_uri or NOWHERE, ANNOTATIONS, subject)
    canvas = subject.canvas
    if canvas is None or not is_web_address(canvas.id):
        canvas = Canvas(f"{page}/canvas", 0, 0, assessment.width, assessment.height)

    def annotation(motivation: str, body: Node | list[Node]) -> Node:
        return {
            # With its own context, an annotation stays valid when a store takes it off the page.
            "@context": "http://www.w3.org/ns/anno.jsonld",
            "id": f"{page}#{motivation}",
            "type": "Annotation",
            "motivation": motivation,
            "creator": {"type": "Software", "name": f"Brushprint {__version__}"},
            "body": body,
            "target": _target(canvas, assessment),
        }

    items = [annotation("assessing", _text(assessment.statement))]
    if assessment.styles:
        terms = filter(None, map(getty.style_term, assessment.styles))
        tags = [{"type": "SpecificResource", "source": term["id"]} for term in terms]
        bodies = [{**tag, "purpose": "classifying"} for tag in tags]
        items.append(annotation("classifying", [_text(assessment.style_statement), *bodies]))
    items.append(annotation("commenting", _for_viewers(subject, assessment)))
    return {
        "@context": _CONTEXT,
        "id": page,
        "type": "AnnotationPage",
        "label": {"none": [subject.title or subject.id]},
        "items": items,
    }


def _for_viewers(subject: Subject, assessment: Assessment) -> list[Node]:
    """Mirador 3 and 4.0 show only comments and tags, and take any comment for HTML."""
    paragraphs = [assessment.statement]
    if subject.attributed_to:
        paragraphs.insert(0, f"The catalogue's attribution: {subject.attributed_to}")
    markup = "".join(f"<p>{html.escape(it, quote=False)}</p>" for it in paragraphs)
    tags = (f"{name} {score:.2f} (machine-made)" for name, score in assessment.styles.items())
    return [
        {**_text(markup), "format": "text/html"},
        *({**_text(tag), "purpose": "tagging"} for tag in tags),
    ]


def _text(value: str) -> Node:
    return {"type": "TextualBody", "value": value, "format": "text/plain", "language": "en"}


def _target(canvas: Canvas, assessment: Assessment) -> str:
    """The scored region in the canvas's units, which are not the picture's pixels."""
    if not (canvas.width and canvas.height):
        return as_uri(canvas.id)
    region = assessment.region
    across, down = canvas.width / assessment.width, canvas.height / assessment.height
    left, right = (round(canvas.x + x * across) for x in (region.x, region.x + region.width))
    top, bottom = (round(canvas.y + y * down) for y in (region.y, region.y + region.height))
    return f"{as_uri(canvas.id)}#xywh={left},{top},{right - left},{bottom - top}"
