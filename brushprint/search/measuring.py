"""From a picture's file to its entry, on this machine or on a cluster's worker."""

import errno
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from brushprint.errors import BrushprintError, ModelError, PictureError, PictureTooLargeError
from brushprint.features.view import view_of
from brushprint.images import READING_REVISION, naming_lack_of_memory, thumbnail_jpeg
from brushprint.images.content import cannot_be_read
from brushprint.models.loading import built_in_paths, load_style
from brushprint.models.style.model import StyleModel
from brushprint.search.entries import Entry, Stamp, fingerprint_of
from brushprint.search.presence import stamp_of

THUMBNAIL_SIDE = 256


@dataclass(frozen=True)
class Job:
    path: Path
    fingerprint: bytes | None
    """Of the thumbnail that the index has for this path."""
    reading_revision: int | None = None


@dataclass(frozen=True)
class Failure:
    reason: str
    is_damaged: bool
    """The file's own bytes are at fault, and not the disk, its permissions or this machine."""


type Outcome = Entry | Stamp | Failure
"""A stamp alone says that the file still shows the picture that was indexed."""


def measurer(model: str | os.PathLike[str], model_id: str) -> Callable[[Job], Outcome]:
    # A cluster's workers load the model themselves, once, as it is too large to send each time.
    source = str(model) if model in built_in_paths() else str(Path(model).absolute())
    return partial(_attempt, source, model_id)


def _attempt(source: str, model_id: str, job: Job) -> Outcome:
    model = _loaded(source, model_id)
    try:
        with naming_lack_of_memory():
            return _measure(model, job)
    except PictureError as error:
        return Failure(str(error), _is_damage(error))
    except BrushprintError:
        raise  # The encoder's, which every other picture would meet as well.
    except OSError as error:
        return Failure(cannot_be_read(error), False)
    except Exception as error:
        return Failure(f"The picture could not be measured ({error!r}). Export it again.", False)


def _measure(model: StyleModel, job: Job) -> Entry | Stamp:
    stamp = stamp_of(job.path)
    view = view_of(job.path)
    if job.reading_revision == READING_REVISION:
        # Finding the painted area takes the encoder, and most pictures have nothing to cut.
        whole = view_of(view, view.picture.whole).pixels_for(model.extraction)
        if fingerprint_of(thumbnail_jpeg(whole, THUMBNAIL_SIDE)) == job.fingerprint:
            return stamp
    thumbnail = thumbnail_jpeg(view.pixels_for(model.extraction), THUMBNAIL_SIDE)
    if fingerprint_of(thumbnail) == job.fingerprint:
        return stamp
    scores = model.scores(view)
    styles = np.concatenate([scores.styles, scores.untrained])
    embedding = view.encoding_for(model.extraction).embedding
    return Entry(job.path, stamp, embedding, styles, thumbnail)


def _is_damage(error: PictureError) -> bool:
    cause = error.__cause__
    # Codecs raise OSError too: with no number, or for a seek to where a damaged header points.
    is_disk = isinstance(cause, OSError) and cause.errno not in (None, errno.EINVAL)
    return not (is_disk or isinstance(error, PictureTooLargeError))


@lru_cache(maxsize=1)
def _loaded(source: str, model_id: str) -> StyleModel:
    model = load_style(source)
    if model.info.id != model_id:
        raise ModelError(f"The model {source} has changed, or differs on a worker. Run it again.")
    return model
