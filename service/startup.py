"""What a worker does before it takes its first request."""

import gc
import os
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from brushprint.catalog.search import Collection
    from brushprint.models.loading import Model
    from service.server import Server


def start(server: "Server") -> "Flask":
    # Nothing made here is garbage, and looking for some would take a tenth of the start.
    gc.disable()
    _share_metrics(server.metrics_folder, server.seat)
    from brushprint import images
    from service.model_folder import ModelFolder
    from service.registry import Registry

    settings, capacity = server.settings, server.capacity
    registry = Registry.of_built_in(settings.built_in_models, settings.default_model)
    with ThreadPoolExecutor(1) as background:
        # Loading the encoder is mostly native code, so all the rest fits beside it.
        encoder = background.submit(_load_encoder, registry.models.values())
        from service.app import create_app
        from service.body import Scratch
        from service.runtime import Runtime
        from service.work_queue import WorkQueue

        queue = WorkQueue(capacity.cores, capacity.picture_bytes, settings.max_waiting)
        scratch = Scratch(settings.scratch_bytes)
        app = create_app()
        images.warm_up()
        encoder.result()
    for model in registry.models.values():
        model.warm_up()
    if server.models and server.kept_models:
        ModelFolder(server.models, server.kept_models, registry).follow()
    registry.require_default()
    collection = _open_index(server.index) if server.index else None
    app.extensions["runtime"] = Runtime(settings, registry, queue, scratch, collection)
    gc.freeze()
    gc.enable()
    return app


def _share_metrics(folder: Path, seat: int) -> None:
    """Name the metrics files by seat: named by process id, they pile up as workers restart."""
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    from prometheus_client import values

    values.ValueClass = values.MultiProcessValue(lambda: seat)  # type: ignore[no-untyped-call]


def _load_encoder(models: Iterable["Model"]) -> None:
    if any(model.info.method != "paper" for model in models):
        from brushprint.features.encoder.vision import image_encoder

        image_encoder()


def _open_index(path: Path) -> "Collection":
    from brushprint.catalog.search import Collection

    collection = Collection(path)
    # Only a search by words needs the text tower, so readiness does not wait for it.
    threading.Thread(target=collection.warm_up, name="warm-up", daemon=True).start()
    return collection
