"""The pictures of a LIDO record, best first."""

import re
from xml.etree.ElementTree import Element

from brushprint.catalog.readers.lido.values import terms, text, texts
from brushprint.catalog.readers.pictures import looks_like_a_picture, name_of_file
from brushprint.catalog.views import is_other_view
from brushprint.fetch.iiif.lighting import is_technical

# The numbers are those of the LIDO terminology. Most systems write words of their own.
_SIZES = (
    re.compile(r"iiif|manifest|lido00464|provided|master|original|high|full"),
    re.compile(r"large|print"),
)
_PREVIEW = re.compile(r"lido00451|thumb|preview|vorschau|small|low|\blist\b")
_OTHER_MEDIA = re.compile(r"lido004(65|66|68|82)|audio|sound|video|3d|pdf|html|provided.text")
_OTHER_FILES = (".pdf", ".mp3", ".mp4", ".wav", ".mov", ".glb", ".htm", ".html")


def picture_names(record: Element) -> list[str]:
    """A full picture before a preview. No X-rays, and other views only if there is no front."""
    ranked = []
    for position, resource in enumerate(record.iterfind("administrativeMetadata/*/resourceSet")):
        kinds = terms(
            [*resource.iterfind("resourceType"), *resource.iterfind("resourcePerspective")]
        )
        if is_technical(" / ".join(kinds)):
            continue
        label = " / ".join([*kinds, *texts(resource, "resourceDescription")])
        order = resource.get("sortorder", "")
        place = int(order) if order.isdecimal() and len(order) < 10 else position + 1
        for representation in resource.iterfind("resourceRepresentation"):
            link = representation.find("linkResource")
            if link is None or not (name := text(link)):
                continue
            kind = f"{representation.get('type', '')} {link.get('formatResource', '')}".lower()
            if _is_picture(name, kind):
                is_other = is_other_view(f"{label} / {name_of_file(name)}")
                size = next(
                    (n for n, words in enumerate(_SIZES) if words.search(kind)), len(_SIZES)
                )
                ranked.append(((is_other, bool(_PREVIEW.search(kind)), place, size), name))
    fronts = [(rank, name) for rank, name in ranked if not rank[0]]
    return [name for _, name in sorted(fronts or ranked, key=lambda pair: pair[0])]


def _is_picture(name: str, kind: str) -> bool:
    if name_of_file(name).lower().endswith(_OTHER_FILES):
        return False
    return looks_like_a_picture(name) or not _OTHER_MEDIA.search(kind)
