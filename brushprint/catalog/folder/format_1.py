"""The progress files of release 0.1.0, which held an assessment and a digest of its inputs."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.folder.files import Folder
from brushprint.catalog.folder.progress import (
    DAMAGE,
    Progress,
    digest,
    file_digest,
    place_of,
    read_json,
)
from brushprint.catalog.subject import Entry, Subject, publishable
from brushprint.catalog.uris import ANNOTATIONS
from brushprint.fetch.documents import Node
from brushprint.fetch.links import Canvas, Link
from brushprint.models.migrations import STYLES_OF_0_1_0

_RELEASE, _READING_REVISION = "0.1.0", 1
_TARGET = re.compile(r"(.*?)(?:#xywh=(\d+),(\d+),(\d+),(\d+))?", re.DOTALL)


def upgraded(
    folder: Folder[Any], name: str, stored: Node, subject: Subject, entry: Entry | None
) -> Progress[Assessment]:
    """The progress file `name` in today's form. `entry` is that object in the catalogue."""
    assessment = msgspec.convert(stored["assessment"], Assessment)
    if not assessment.distance:
        assessment = replace(assessment, main_feature="")
    link = entry.image if entry and isinstance(entry.image, Link) else None
    pictures = {"file": repr(assessment.sha256)} | ({"link": _spelled(link)} if link else {})
    inputs = {
        _inputs(assessment, style_model, picture): (kind, style_model)
        for kind, picture in pictures.items()
        for style_model in ("", STYLES_OF_0_1_0)
    }
    unproven = "", STYLES_OF_0_1_0 if assessment.styles else ""
    kind, style_model = inputs.get(stored["inputs"], unproven)
    place = ""
    if link and kind != "file":
        place = place_of(link) if kind == "link" else _place_by_urls(stored, link)
    canvas = (
        msgspec.convert(stored["canvas"], Canvas)
        if stored["canvas"]
        else _annotated_canvas(folder, name, assessment)
    )
    part, position = (entry.part, entry.position) if entry and kind == "link" else ("", 0)
    return Progress(
        replace(subject, canvas=canvas),
        assessment,
        style_model,
        _READING_REVISION,
        thumbnail=file_digest(folder.thumbnail(name)),
        place=place,
        stamps={},
        part=part,
        position=position,
    )


def _inputs(assessment: Assessment, style_model: str, picture: str) -> str:
    models = (_RELEASE, assessment.model, assessment.model_id, style_model or None)
    return digest(f"({', '.join(map(repr, models))}, {picture})".encode())


def _spelled(link: Link) -> str:
    choice = link.unlabelled_choice
    return f"Link(url={link.url!r}, service={link.service!r}, unlabelled_choice={choice})"


def _place_by_urls(stored: Node, link: Link) -> str:
    """The link is not letter for letter the old one. It may differ only in its signature."""
    urls = [*stored["stamps"], *([stored["canvas"]["id"]] if stored["canvas"] else [])]
    public = {publishable(url).removesuffix("/info.json") for url in urls}
    if publishable(link.url).removesuffix("/info.json") in public:
        return place_of(link)
    is_signed = publishable(link.url) != link.url
    if is_signed and all(publishable(url) == url for url in urls):
        return ""
    return place_of(Link(urls[0] if urls else ""))


def _annotated_canvas(folder: Folder[Any], name: str, assessment: Assessment) -> Canvas | None:
    """A manifest's canvas was not stored, but the annotation's target gives it back."""
    page = read_json(folder.path / ANNOTATIONS / f"{name}.json")
    with suppress(*DAMAGE):
        target = _TARGET.fullmatch(page["items"][0]["target"])
        if target and target[1] != f"{page['id']}/canvas":
            x, y, width, height = (int(number or 0) for number in target.groups()[1:])
            region = assessment.region
            across, down = width / region.width, height / region.height
            corner = x - region.x * across, y - region.y * down
            return Canvas(target[1], *corner, assessment.width * across, assessment.height * down)
    return None
