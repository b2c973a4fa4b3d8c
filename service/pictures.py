"""A picture's way through a worker: queue, header, memory, pixels, model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from brushprint.features.view import Area, View
from brushprint.images import Picture, naming_lack_of_memory, open_picture, preview_bytes
from brushprint.models.model import Model
from service.metrics import STAGE_SECONDS
from service.runtime import runtime
from service.uploads import needing_disk, uploaded_file


@dataclass(frozen=True)
class Task[T]:
    """What to do with a picture."""

    work: Callable[[View], T]
    area: Area | None
    short_side: int | None
    """The largest size at which `work` reads the picture; None for its own."""
    decode: Callable[[View], None] | None = None
    """The decoding that `work` would do, so that it can be timed apart."""
    preview_size: int | None = None
    """The long side of a preview that `work` makes too."""

    def on_upload(self) -> T:
        return self.on(uploaded_file())

    def on(self, source: IO[bytes] | Picture) -> T:
        return runtime().queue.run(lambda: self.in_turn(source))

    def in_turn(self, source: IO[bytes] | Picture) -> T:
        """The work itself, for a thread of the queue."""
        with STAGE_SECONDS.labels("open").time():
            picture = source if isinstance(source, Picture) else open_picture(source)
        view = View(picture, self.area)
        with (
            runtime().queue.reserving(self._memory_for(view)),
            needing_disk(),
            naming_lack_of_memory(),
        ):
            if self.decode:
                with STAGE_SECONDS.labels("decode").time():
                    self.decode(view)
            with STAGE_SECONDS.labels("model").time():
                return self.work(view)

    def _memory_for(self, view: View) -> int:
        picture, box = view.picture, view.given.region if view.given else None
        memory = picture.decoding_bytes(self.short_side, box)
        if self.preview_size:
            memory = max(memory, preview_bytes(picture, self.preview_size, box))
        is_warped = view.given and not view.given.is_upright_rectangle
        return 2 * memory if is_warped else memory  # A warp holds a second copy.


def task_for[T](model: Model, work: Callable[[View], T], area: Area | None) -> Task[T]:
    """A task that reads the picture as `model` does."""
    return Task(work, area, model.working_size, model.decode)
