import csv
import json
from contextlib import closing

import pytest
from jsonschema import Draft4Validator, Draft7Validator, Draft202012Validator, FormatChecker
from referencing import Registry
from referencing.jsonschema import DRAFT4, DRAFT202012

from brushprint.catalog.readers import read_entries
from brushprint.catalog.readers.source import Source
from brushprint.cli import main
from brushprint.fetch.fetcher import Fetcher
from brushprint.fetch.hosts import AllowedHosts
from brushprint.models.authentication.model import AuthenticationModel
from tests.brushprint.fetch.conftest import examples, fetch, loopback_only, server
from tests.brushprint.fetch.server import artwork, jpeg

__all__ = ["examples", "fetch", "loopback_only", "server"]


@pytest.fixture
def export(tmp_path):
    """Write a CSV file beside the pictures 0.jpg, 1.jpg and 2.jpg."""
    for seed in range(3):
        (tmp_path / f"{seed}.jpg").write_bytes(jpeg(artwork(seed * 5)))

    def write(*rows, header=("Object Number", "Title", "Path"), name="export.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return tmp_path / name

    return write


@pytest.fixture
def command(server, tmp_path):
    """Run `catalog` into `tmp_path / "out"`, with the quickest model, and give its status."""

    def run(source, *options, out="out", quick=True):
        words = ["catalog", str(source), "--out", str(tmp_path / out), "--allow-host", server.host]
        model = [] if "--model" in options else ["--model", "van-gogh-paper"]
        return main([*words, *([*model, "--no-styles"] if quick else []), *options])

    return run


@pytest.fixture
def catalog(command, tmp_path):
    """Like `command`, but give the rows."""

    def run(source, *options, out="out", quick=True):
        status = command(source, *options, out=out, quick=quick)
        with (tmp_path / out / "results.csv").open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        assert status == any(row["error"] or row["not_checked"] for row in rows)
        return rows

    return run


@pytest.fixture
def refusal(command, tmp_path, capsys):
    """Like `command`, but give the message of a run that fails and changes no file."""

    def run(*words, **options):
        before = contents(tmp_path), sorted(tmp_path.rglob("*/"))
        capsys.readouterr()
        assert command(*words, **options) == 1
        assert (contents(tmp_path), sorted(tmp_path.rglob("*/"))) == before
        return capsys.readouterr().err

    return run


@pytest.fixture
def scored(monkeypatch):
    """The scores computed since the list was last cleared."""
    scores, score = [], AuthenticationModel.score

    def counted(*arguments):
        scores.append(found := score(*arguments))
        return found

    monkeypatch.setattr(AuthenticationModel, "score", counted)
    return scores


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="session")
def validate(shared):
    """Check a Linked Art record or an annotation page against the published schemas."""

    def schemas(pattern):
        paths = (shared / "museum" / "schemas").glob(pattern)
        return {path.name: json.loads(path.read_bytes()) for path in paths}

    formats = FormatChecker(["uri"])
    art = schemas("linked-art/*.json")
    art_registry = Registry().with_resources(
        (schema["$id"], DRAFT202012.create_resource(schema)) for schema in art.values()
    )
    w3c_registry = Registry().with_resources(
        (name, DRAFT4.create_resource(schema))
        for name, schema in schemas("web-annotation/definitions/*").items()
    )
    musts = schemas("web-annotation/musts/*").values()
    assert len(musts) == 54
    iiif = Draft7Validator(schemas("iiif/*")["iiif_3_0.json"], format_checker=formats)

    def as_linked_art(node, schema):
        Draft202012Validator(schema, registry=art_registry, format_checker=formats).validate(node)

    def check(document):
        if document["type"] == "AnnotationPage":
            iiif.validate(document)
            for must in musts:
                validator = Draft4Validator(must, registry=w3c_registry, format_checker=formats)
                for annotation in document["items"]:
                    assert validator.is_valid(annotation) == (must["expectedResult"] == "valid")
            return
        name = {"HumanMadeObject": "object.json", "VisualItem": "image.json"}[document["type"]]
        as_linked_art(document, art[name])
        # object.json does not look inside `produced_by.attributed_by`.
        for assignment in document.get("produced_by", {}).get("attributed_by", []):
            core = art["core.json"]["$id"]
            as_linked_art(assignment, {"$ref": f"{core}#/$defs/AttributeAssignment"})

    return check


@pytest.fixture
def entries(server):
    """Read a catalogue without assessing it. Keywords name its columns."""

    def read(address, encoding="utf-8", **columns):
        with closing(Fetcher(AllowedHosts.parse(server.host))) as fetcher:
            return read_entries(Source(str(address), fetcher, columns, encoding))

    return read
