"""What a worker does before it takes its first request."""

import gc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from brushprint.settings import use_threads
from service.capacity import Capacity
from service.settings import Settings

if TYPE_CHECKING:
    from flask import Flask

    from brushprint.features.encoder.descriptions import Encoder
    from brushprint.search.collection import Collection


def start(settings: Settings, capacity: Capacity, kept_models: Path | None) -> Flask:
    """The imports are in here because the master, which must stay small, imports this module."""
    # Nothing made here is garbage, and looking for some would take a tenth of the start.
    gc.disable()
    use_threads(capacity.cores)
    from brushprint import images
    from brushprint.models.kinds import AUTHENTICATION
    from service.registry import Registry, load_built_in

    with ThreadPoolExecutor(1) as background:
        # Loading the encoder is mostly native code, so all the rest fits beside it.
        built_in, encoders = {}, {}
        for model in load_built_in(settings.built_in_models):
            built_in[model.info.name] = model
            if model.encoder and model.encoder not in encoders:
                encoders[model.encoder] = background.submit(_load_encoder, model.encoder)
        from service.app import create_app
        from service.body import Scratch
        from service.model_folder import ModelFolder
        from service.runtime import Runtime
        from service.work_queue import WorkQueue

        queue = WorkQueue(capacity.cores, capacity.picture_bytes, settings.max_waiting)
        scratch = Scratch(settings.scratch_bytes)
        app = create_app()
        images.warm_up()
    for loading in encoders.values():
        loading.result()
    for model in built_in.values():
        model.warm_up()
    named = [it for it in settings.built_in_models if AUTHENTICATION.includes(built_in[it])]
    first = next(iter(named or settings.built_in_models), AUTHENTICATION.default)
    registry = Registry(built_in, settings.default_model or first)
    if settings.models and kept_models:
        ModelFolder(settings.models, kept_models, registry).follow()
    registry.require_default()
    collection = _open_index(settings.index) if settings.index else None
    app.extensions["runtime"] = Runtime(settings, registry, queue, scratch, collection)
    gc.freeze()
    gc.enable()
    return app


def _load_encoder(encoder: Encoder) -> None:
    from brushprint.features.encoder.vision import image_encoder

    image_encoder(encoder).warm_up()


def _open_index(path: Path) -> Collection:
    from brushprint.search.collection import Collection

    collection = Collection(path)
    collection.warm_up()  # On a first start, this fetches the text tower.
    return collection
