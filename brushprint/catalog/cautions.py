"""The cautions that a catalogue adds to a score's own.

A title or a grey picture proves nothing: a sheet may be drawn on both sides, and an old
photograph is grey too.
"""

from collections.abc import Iterator

from brushprint.catalog.assessment import Assessment
from brushprint.catalog.views import is_back, is_detail
from brushprint.features.monochrome import single_tone
from brushprint.images import open_picture
from brushprint.models.authentication.cautions import (
    of_acceptance,
    of_known_work,
    of_model,
    of_monochrome,
)
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.results import Caution

NOT_CHECKED = Caution(
    "not_checked",
    "Not checked: this is an earlier result, as the picture could not be reached at the last run.",
)


def lacking(stored: Assessment, model: AuthenticationModel) -> list[Caution]:
    """Release 0.1.0 stored no cautions. These need no look at the picture."""
    if stored.model_id != model.info.id:
        return []
    due = [
        *of_model(model.card),
        *of_known_work(None, stored.sha256 in model.known_works.digests),
        *(of_acceptance(model.card, stored.evidence) if stored.verdict == "consistent" else []),
    ]
    codes = {caution.code for caution in stored.cautions}
    return [caution for caution in due if caution.code not in codes]


def of_title(title: str) -> Iterator[Caution]:
    if is_detail(title):
        yield Caution(
            "titled_detail",
            "By its title this is a detail, and the model's error rates are those of whole works.",
        )
    if is_back(title):
        yield Caution(
            "titled_back", "By its title this is the back, so the verdict is not about the front."
        )


def of_thumbnail(thumbnail: bytes, found: Assessment, model: AuthenticationModel) -> list[Caution]:
    """A method that ignores colour gives no caution for an X-ray, and a catalogue may hold any."""
    is_given = any(caution.code == "monochrome" for caution in found.cautions)
    if is_given or not single_tone(open_picture(thumbnail).pixels()):
        return []
    return list(of_monochrome(model.card))
