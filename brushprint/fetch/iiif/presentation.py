"""A manifest's canvases and their pictures (Presentation API 2.1 and 3.0)."""

import re
from dataclasses import replace

from brushprint.errors import DataError
from brushprint.fetch.documents import Node, each, id_of, text, texts, type_of, well_formed
from brushprint.fetch.iiif.lighting import is_technical, is_visible
from brushprint.fetch.iiif.metadata import attribution, object_number
from brushprint.fetch.links import Canvas, Caption, Link

type CanvasImage = tuple[Caption, Link | DataError]
"""A canvas, and where its picture is or why it has none."""

_FRAGMENT = re.compile(r"xywh=(?:pixel:)?(percent:)?([\d.]+),([\d.]+),([\d.]+),([\d.]+)")


def canvas_images(manifest: Node, source: str) -> list[CanvasImage]:
    """One for each canvas: nothing in a manifest says which of them show the same work."""
    with well_formed(source):
        sequences = each(manifest.get("sequences"))
        canvases = each(sequences[0].get("canvases") if sequences else manifest.get("items"))
        whole = Caption(
            id_of(manifest) or source,
            text(manifest.get("label")),
            object_number(manifest),
            attributed_to=attribution(manifest),
        )
        if not canvases:
            raise DataError(f"{source} has no canvas. Give a manifest with a picture.")
        return [_canvas_image(canvas, whole, alone=len(canvases) == 1) for canvas in canvases]


def first_image(manifest: Node, source: str) -> tuple[Caption, Link]:
    """Of the first canvas that can be used."""
    images = canvas_images(manifest, source)
    for caption, image in images:
        if isinstance(image, Link):
            return caption, image
    raise DataError(images[0][1])


def _canvas_image(canvas: Node, whole: Caption, alone: bool) -> CanvasImage:
    caption = whole
    try:
        with well_formed("The canvas"):
            caption = _caption(canvas, whole, alone)
            labels = [*texts(canvas.get("label")), whole.title if alone else ""]
            link, place = _painting(canvas, " / ".join(filter(None, labels)))
    except DataError as error:
        return caption, error
    return replace(caption, canvas=place), link


def _caption(canvas: Node, whole: Caption, alone: bool) -> Caption:
    label = text(canvas.get("label"))
    titles = [whole.title or label] if alone else dict.fromkeys([whole.title, label])
    return Caption(
        id=id_of(canvas) or whole.id,
        title=" – ".join(filter(None, titles)),
        object_number=object_number(canvas) or whole.object_number,
        attributed_to=attribution(canvas) or whole.attributed_to,
    )


def _painting(canvas: Node, caption: str) -> tuple[Link, Canvas]:
    pages = each(canvas.get("items"))
    annotations = each(canvas.get("images")) or [a for p in pages for a in each(p.get("items"))]
    exposures = [
        (image, annotation)
        for annotation in annotations
        for body in each(annotation.get("body") or annotation.get("resource"))
        for image in _alternatives(body)
        if type_of(image) in ("Image", "SpecificResource", "")
    ]
    if not exposures:
        raise DataError("The canvas has no still image. Only pictures can be assessed.")
    placed = [(image, _place(canvas, annotation)) for image, annotation in exposures]
    if len({place for _, place in placed}) > 1:
        # Details and overlays may lie on top of an image of the whole work.
        placed = [(image, place) for image, place in placed if place == _place(canvas, {})]
    if not placed:
        raise DataError("The canvas is pieced together from several images. Give a single one.")
    return _in_visible_light([image for image, _ in placed], caption), placed[0][1]


def _alternatives(body: Node) -> list[Node]:
    if type_of(body) != "Choice":
        return [body]
    return [image for key in ("default", "item", "items") for image in each(body.get(key))]


def _in_visible_light(images: list[Node], caption: str) -> Link:
    if len(images) == 1:
        label = _exposure(images[0])
        if is_technical(label) or (is_technical(caption) and not is_visible(label)):
            raise _only_technical(label if is_technical(label) else caption)
        return _link(images[0])
    # An exposure's label is a few words about light, so "ir" and "uv" count in any case.
    ordinary = [image for image in images if not is_technical(_exposure(image).upper())]
    if not ordinary:
        raise _only_technical(", ".join(map(_exposure, images)))
    visible = [image for image in ordinary if is_visible(_exposure(image))]
    return replace(_link((visible or ordinary)[0]), unlabelled_choice=not visible)


def _only_technical(label: str) -> DataError:
    return DataError(
        f"The canvas has only an X-ray, infrared or other technical image ({label}). "
        "Give a photograph in ordinary light."
    )


def _exposure(image: Node) -> str:
    """The label, or for want of one the name of the file."""
    name = (_service(image) or id_of(image)).rpartition("/")[2]
    return " / ".join(texts(image.get("label"))) or name.lower()


def _link(image: Node) -> Link:
    if type_of(image) == "SpecificResource":
        raise DataError("The canvas shows a cut or turned part of an image. Give a whole one.")
    if not (id_of(image) or _service(image)):
        raise DataError("The canvas's image has no address. Add its URL to the manifest.")
    return Link(id_of(image), _service(image))


def _service(image: Node) -> str:
    for service in each(image.get("service")):
        # Login and physical-dimension services stand in the same list.
        if isinstance(service, dict) and (
            type_of(service).startswith("ImageService") or "iiif.io/api/image/" in str(service)
        ):
            return id_of(service)
    return ""


def _place(canvas: Node, annotation: Node) -> Canvas:
    width, height = float(canvas.get("width") or 0), float(canvas.get("height") or 0)
    box = [0.0, 0.0, width, height]
    if match := _FRAGMENT.search(str(annotation.get("target") or annotation.get("on"))):
        units = [width / 100, height / 100] * 2 if match[1] else [1] * 4
        box = [float(part) * unit for part, unit in zip(match.groups()[1:], units, strict=True)]
    if not all(0 <= number < 1e9 for number in box):
        raise ValueError(box)
    return Canvas(id_of(canvas), *box)
