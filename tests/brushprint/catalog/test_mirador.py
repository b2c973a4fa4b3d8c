"""Our annotations in the real viewer, which comes from npm."""

import json
import os
import subprocess
import tarfile
from dataclasses import replace
from shutil import which

import pytest
from playwright.sync_api import expect

from brushprint.catalog.writers.annotations import annotation_page
from brushprint.fetch.links import Canvas
from tests.brushprint.catalog.test_records import ASSESSMENT, SUBJECT
from tests.brushprint.fetch.manifests import canvas, image, manifest
from tests.brushprint.fetch.server import artwork, jpeg
from tests.chromium import chromium

NAME = "Circle of <b>Hals</b> & Co"
ENVIRONMENT = dict(os.environ)
"""With the proxy settings, which the tests turn off and npm may need."""


@pytest.fixture
def mirador(request, missing, tmp_path):
    npm = which("npm") or missing("Install npm.")
    command = [npm, "pack", "--silent", "--ignore-scripts", f"mirador@{request.param}"]
    subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, check=True)
    with tarfile.open(tmp_path / f"mirador-{request.param}.tgz") as package:
        return package.extractfile("package/dist/mirador.min.js").read()


@pytest.mark.slow
@pytest.mark.parametrize("mirador", ["3.4.3", "4.0.0"], indirect=True)
def test_mirador_shows_the_verdict_with_its_default_settings(mirador, server, missing):
    place = Canvas(f"{server.url}/canvas", 0, 0, 2000, 1500)
    subject = replace(SUBJECT, canvas=place, attributed_to=NAME)
    annotations = annotation_page(subject, ASSESSMENT, server.url)
    server.add(annotations["id"].removeprefix(server.url), annotations)
    painted = canvas(image(server.add("/a.jpg", jpeg(artwork()))), id=place.id)
    painted["annotations"] = [{"id": annotations["id"], "type": "AnnotationPage"}]
    context = {"@context": annotations["@context"], "id": f"{server.url}/manifest"}
    window = {
        "manifestId": server.add("/manifest", context | manifest(painted)),
        "sideBarOpen": True,
        "sideBarPanel": "annotations",
    }
    settings = {"id": "viewer", "windows": [window]}
    viewer = (
        f'<!doctype html><meta charset="utf-8"><div id="viewer"></div>'
        f'<script src="{server.add("/mirador.js", mirador)}"></script>'
        f"<script>Mirador.viewer({json.dumps(settings)})</script>"
    )
    with chromium(missing) as browser:
        page = browser.new_page()
        page.route(lambda url: not url.startswith(server.url), lambda route: route.abort())
        page.goto(server.add("/", viewer.encode(), {"Content-Type": "text/html"}))
        statement = page.get_by_text("consistent with the known works of Vincent van Gogh")
        expect(statement).to_be_visible(timeout=120_000)
        expect(page.get_by_text(f"The catalogue's attribution: {NAME}")).to_be_visible()
        expect(page.get_by_text("post-impressionism 0.60 (machine-made)")).to_be_visible()
