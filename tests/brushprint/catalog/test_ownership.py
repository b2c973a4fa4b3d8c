"""A run overwrites and deletes only what its own catalogue wrote."""

import json
import shutil

import openpyxl
import pytest

from brushprint.catalog.run import Output
from brushprint.catalog.subject import Subject
from brushprint.catalog.writers import WRITERS
from tests.brushprint.catalog.conftest import contents
from tests.brushprint.fetch.manifests import canvas, image, manifest
from tests.brushprint.fetch.server import artwork, jpeg

WORKS = [("1", "A", "0.jpg"), ("2", "B", "1.jpg")]
NAME = Subject("1").name


def put(path, content="mine"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


@pytest.mark.parametrize(
    "name",
    [
        *("index.html", "results.csv", "results.xlsx", "results.csv/inside", "thumbnails"),
        *(f"thumbnails/{NAME}.jpg", f"linked-art/{NAME}.json"),
    ],
)
def test_a_users_file_is_refused_by_name(export, refusal, scored, tmp_path, name):
    put(tmp_path / "out" / name)
    assert str(tmp_path / "out" / name.removesuffix("/inside")) in refusal(export(*WORKS))
    assert scored == []


@pytest.mark.parametrize("has_progress", [True, False])
def test_a_summary_that_the_user_changed_is_refused(
    export, catalog, refusal, tmp_path, has_progress
):
    source, out = export(*WORKS), tmp_path / "out"
    catalog(source)
    workbook = openpyxl.load_workbook(out / "results.xlsx")
    workbook.active["Z2"] = "Ask the conservator"
    workbook.save(out / "results.xlsx")
    put(out / "index.html")
    if not has_progress:
        shutil.rmtree(out / ".progress")
    message = refusal(source)
    assert ("results.xlsx" in message, "index.html" in message) == (True, True)
    assert "results.csv" not in message


def test_a_copy_of_another_catalogues_table_is_refused(export, catalog, refusal, tmp_path):
    catalog(export(*WORKS), out="other")
    put(tmp_path / "out" / "notes.txt")
    shutil.copy(tmp_path / "other" / "results.csv", tmp_path / "out")
    assert "results.csv" in refusal(export(*WORKS))


def test_files_that_look_like_ours_are_left(export, catalog, tmp_path):
    name, out = "my-notes-0123456789abcdef", tmp_path / "out"
    names = [f"{folder}/{name}.json" for folder in ("linked-art", "annotations", ".progress")]
    names += [f"thumbnails/{name}.jpg", ".0123456789abcdef.partial"]
    theirs = [put(out / name, "{}") for name in names]
    catalog(export(*WORKS))
    catalog(export(WORKS[0]))
    assert [path.read_text() for path in theirs] == ["{}"] * 5
    assert len(list((out / "annotations").iterdir())) == 2


def test_the_runs_own_inputs_are_refused(export, catalog, refusal, tmp_path):
    assert "which this run reads" in refusal(export(*WORKS, name="results.csv"), out=".")
    catalog(export(*WORKS))
    thumbnail = f"out/thumbnails/{NAME}.jpg"
    assert thumbnail in refusal(export(WORKS[1], ("3", "", thumbnail)))


@pytest.mark.parametrize(
    ("name", "works"),
    [
        ("other.csv", [("7", "", "2.jpg")]),
        ("other.csv", [("1", "A", "1.jpg"), ("2", "B", "2.jpg")]),
        ("other.csv", [("1", "A", "absent.jpg"), ("2", "B", "http://127.0.0.1:1/b.jpg")]),
        ("other.csv", [WORKS[0], ("7", "", "2.jpg")]),
        ("export.csv", [("7", "", "2.jpg")]),
        ("export.csv", [("1", "Irises", "2.jpg"), ("2", "Roses", "0.jpg")]),
    ],
)
def test_another_catalogue_is_refused(export, catalog, refusal, name, works):
    catalog(export(*WORKS))
    message = refusal(export(*works, name=name), "--remove-missing")
    assert "holds the records of another catalogue, read from export.csv" in message


def test_another_manifest_is_refused(catalog, refusal, server):
    picture = image(server.add("/a.jpg", jpeg(artwork())))
    one, two = (server.add(f"/{n}", manifest(canvas(picture, f"http://m/{n}"))) for n in "12")
    catalog(one)
    assert f"another catalogue, read from {one}" in refusal(two)


def test_a_list_may_be_renamed_and_a_folder_moved(export, catalog, scored, tmp_path):
    catalog(export(*WORKS))
    source = export(*WORKS, ("3", "C", "2.jpg"), name="june.csv")
    catalog(source)
    (tmp_path / "archive").mkdir()
    (tmp_path / "out").rename(tmp_path / "archive" / "out")
    assert len(catalog(export(WORKS[0], name="june.csv"), out="archive/out")) == 1
    assert len(scored) == 3


def test_deleting_the_progress_assesses_anew(export, catalog, refusal, scored, tmp_path):
    source, out = export(*WORKS), tmp_path / "out"
    catalog(source)
    before = contents(out)
    shutil.rmtree(out / ".progress")
    assert "another catalogue" in refusal(export(("7", "", "2.jpg"), name="other.csv"))
    catalog(source)
    assert (contents(out), len(scored)) == (before, 4)


@pytest.mark.parametrize("damage", ["{", "[]", '{"version": 2, "objects": 7}'])
def test_a_damaged_ledger_costs_nothing(export, catalog, scored, tmp_path, damage):
    before = catalog(export(*WORKS))
    put(tmp_path / "out" / ".progress" / "catalogue.json", damage)
    assert (catalog(export(*WORKS)), len(scored)) == (before, 2)


def test_a_newer_releases_folder_is_refused(export, refusal, tmp_path):
    put(tmp_path / "out" / ".progress" / "catalogue.json", json.dumps({"version": 3}))
    assert "newer Brushprint" in refusal(export(*WORKS))


def test_two_runs_do_not_share_a_folder(export, refusal, tmp_path):
    with Output(tmp_path / "out", WRITERS).folder.locked():
        assert "Another run is writing" in refusal(export(*WORKS))
