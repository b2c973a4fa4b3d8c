"""What one worker's requests share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from flask import current_app

from service.body import Scratch
from service.registry import Registry
from service.settings import Settings
from service.work_queue import WorkQueue

if TYPE_CHECKING:
    from brushprint.search.collection import Collection


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    registry: Registry
    queue: WorkQueue
    scratch: Scratch
    collection: Collection | None


def runtime() -> Runtime:
    current: Runtime = current_app.extensions["runtime"]
    return current
