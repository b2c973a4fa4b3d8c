"""`brushprint catalog`, from export to output folder."""

import json
import os
import re
import subprocess
import sys
import threading
from dataclasses import replace
from shutil import which

import openpyxl
import pytest

from brushprint.cli import main
from brushprint.models.artifact import read_artifact, write_artifact
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.results import Evidence, Recognised
from brushprint.models.loading import built_in_paths, load
from tests.brushprint.catalog.conftest import contents
from tests.brushprint.fetch.manifests import canvas, image, manifest
from tests.brushprint.fetch.server import artwork, info_json, jpeg

SCRIPT = "<script>document.title='run'</script>"


@pytest.fixture(scope="session")
def default_models():
    """Loaded before the network is shut off, because the first use may fetch the encoder."""
    models = load("van-gogh"), load("styles")
    for model in models:
        model.warm_up()
    return models


def test_the_default_models_fill_every_output(
    default_models, shared, export, catalog, validate, tmp_path
):
    (painting, *_) = sorted((shared / "originals").glob("*.jpg"))
    (row,) = catalog(export(("1", "A", painting)), "--base-uri", "https://m.example/a", quick=False)
    score, styles = (model.score(painting) for model in default_models)
    assert (row["verdict"], row["borderline"]) == (score.verdict, str(score.borderline))
    assert float(row["distance"]) == score.distance
    assert float(row["balanced_accuracy"]) == score.model.validated.balanced_accuracy
    assert row["styles"].startswith(styles.styles[0].name)
    for folder in ("linked-art", "visual-items", "annotations"):
        (path,) = (tmp_path / "out" / folder).iterdir()
        document = json.loads(path.read_bytes())
        validate(document)
        assert document["id"] == f"https://m.example/a/{folder}/{path.name}"


def test_one_failed_object_is_one_row_with_its_reason(export, catalog, server, tmp_path):
    (tmp_path / "cut.jpg").write_bytes(jpeg(artwork())[:5000])
    (tmp_path / "small.jpg").write_bytes(jpeg(artwork(size=(40, 30))))
    bad = ["gone.jpg", "cut.jpg", "small.jpg", ".", "", f"{server.url}/gone", "file:///0.jpg"]
    rows = catalog(export(*[(n, "", p) for n, p in enumerate([*bad, "0.jpg"])], ("", "", "0.jpg")))
    assert [bool(row["verdict"]) for row in rows] == [False] * 7 + [True, False]
    assert all(bool(row["error"]) != bool(row["verdict"]) for row in rows)
    assert "Line 10 has no id" in rows[-1]["error"]
    assert len(list((tmp_path / "out" / "linked-art").iterdir())) == 1


def test_a_cell_may_hold_any_kind_of_url(export, catalog, server, tmp_path):
    picture = server.add("/a.jpg", jpeg(artwork()))
    info = server.add_service("/b", info_json(2, 1, 1280, 960)) + "/info.json"
    whole = server.add("/manifest", manifest(canvas(image(picture), id="https://m.example/c")))
    source = export((1, picture), (2, info), (3, whole), header=("ID", "Image URL"))
    assert all(row["verdict"] for row in catalog(source))
    pages = sorted((tmp_path / "out" / "annotations").iterdir())
    assert [json.loads(page.read_bytes())["items"][0]["target"] for page in pages] == [
        # Inside the margin, which the paper's method leaves out.
        f"{picture}#xywh=107,107,426,266",
        f"{server.url}/b#xywh=214,214,852,532",
        "https://m.example/c#xywh=334,334,1332,832",
    ]


def test_every_output_carries_the_cautions(export, catalog, scored, tmp_path):
    (row,), (score,) = catalog(export(("1", "", "0.jpg"))), scored
    assert row["corners"] == "107,107,533,107,533,373,107,373"
    (weak,) = (caution.text for caution in score.cautions if caution.code == "weak_model")
    files = contents(tmp_path / "out")
    carriers = {path.split("/")[0] for path in files if weak.encode() in files[path]}
    assert carriers >= {"results.csv", "index.html", "linked-art", "annotations"}


def test_a_detail_a_back_and_a_grey_picture_are_pointed_out(export, catalog, tmp_path):
    artwork().convert("L").save(tmp_path / "grey.png")
    works = [("1", "Irises (detail)", "0.jpg"), ("2", "Irises – verso", "0.jpg")]
    rows = catalog(export(*works, ("3", "", "grey.png"), ("4", "Back Garden", "0.jpg")))
    found = [re.findall("is a detail|is the back|is grey", row["cautions"]) for row in rows]
    assert found == [["is a detail"], ["is the back"], ["is grey"], []]


def test_a_file_at_hand_comes_before_its_url(export, catalog, server):
    urls = [server.add(path, jpeg(artwork())) for path in ("/a.jpg", "/b.jpg")]
    rows = ("1", "0.jpg", urls[0]), ("2", "elsewhere.tif", urls[1])
    assert all(row["verdict"] for row in catalog(export(*rows, header=("ID", "File", "Image"))))
    assert server.requests == ["/b.jpg"]


def test_named_columns_win_over_common_names(export, catalog, capsys, tmp_path):
    source = export(("7", "x.jpg", "A-1", "0.jpg"), header=("ID", "Path", "Nr", "Foto"))
    (row,) = catalog(source, "--id-column", "Nr", "--image-column", "Foto")
    assert (row["id"], row["error"]) == ("A-1", "")
    words = ["catalog", str(source), "--out", str(tmp_path), "--id-column", "Missing"]
    assert main([*words, "--model", "van-gogh-paper", "--no-styles"]) == 1
    assert "Missing" in capsys.readouterr().err


def test_ids_neither_collide_nor_escape(export, catalog, tmp_path):
    ids = ["a", "a", "A", "a/b", "a_b", "../../up", "..", "C:\\x", "CON", "睡蓮", " a", "x" * 400]
    rows = catalog(export(*[(id, "", "0.jpg") for id in ids]))
    assert [row["id"] for row in rows] == ids
    records = [json.loads((tmp_path / "out" / row["record"]).read_bytes()) for row in rows]
    assert [record["identified_by"][0]["content"] for record in records] == ids
    assert len({row["record"].lower() for row in rows}) == len(ids)
    assert all(re.fullmatch(r"linked-art/[a-z0-9-]{1,70}\.json", row["record"]) for row in rows)


def test_text_stays_text_in_spreadsheets(export, catalog, tmp_path):
    cells = [("0042", "=1+1"), ("1e3", "@SUM(A1)"), ("=A1", SCRIPT), ("1-2", 'Été, "2"\n3')]
    cells.append(("{=A1}", "<r>&</r>"))
    rows = catalog(export(*[(*pair, "0.jpg") for pair in cells]))
    assert [row["id"] for row in rows] == ["0042", "1e3", "'=A1", "1-2", "{=A1}"]
    assert [row["title"] for row in rows] == ["'=1+1", "'@SUM(A1)", *(t for _, t in cells[2:])]
    header, *lines = openpyxl.load_workbook(tmp_path / "out" / "results.xlsx").active.rows
    assert [cell.value for cell in header] == list(rows[0])
    assert [(line[0].value, line[1].value) for line in lines] == cells
    assert {cell.data_type for line in lines for cell in line[:2]} == {"s"}
    assert lines[0][4].value == pytest.approx(float(rows[0]["distance"]))


def test_the_contact_sheet_in_a_browser(export, catalog, tmp_path, missing):
    from playwright.sync_api import sync_playwright

    browser = which("chromium") or missing("Install chromium.")
    works = [("10", SCRIPT, "0.jpg"), ("9", "b", "1.jpg"), ('"><i>', "a", "2.jpg")]
    rows = catalog(export(*works, ("4", SCRIPT, "gone.jpg")))
    by_doubt = sorted(rows[:3], key=lambda row: -float(row["distance"]))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page(offline=True)
        page.goto((tmp_path / "out" / "index.html").as_uri())
        titles = page.locator("#works h3").all_inner_texts
        assert titles() == [row["title"] for row in by_doubt]
        assert page.title() != "run"
        assert SCRIPT in page.inner_text("#failures")
        assert page.evaluate("Promise.all([...document.images].map(i => i.decode()))") == [None] * 3
        page.select_option("[name=order]", "id")
        assert titles() == ["a", "b", SCRIPT]
        page.fill("[name=words]", "<SCRIPT")
        assert titles() == [SCRIPT]


def test_a_second_run_redoes_only_what_failed_or_changed(export, catalog, server, tmp_path):
    def publish(name, seed):
        return server.add(f"/{name}", jpeg(artwork(seed)), {"ETag": f'"{seed}"'})

    busy = server.add("/busy", lambda: (503, {}, b""))
    works = [("kept", "", publish("kept", 1)), ("new", "", publish("new", 2)), ("busy", "", busy)]
    works += [("file", "", "0.jpg"), ("lost", "", "1.jpg")]
    catalog(export(*works, ("dropped", "", "2.jpg")))

    publish("new", 3), publish("busy", 4), server.requests.clear()
    (tmp_path / "1.jpg").replace(tmp_path / "0.jpg")
    source = export(("kept", "A new title", works[0][2]), *works[1:])
    catalog(source, "--remove-missing")
    assert sorted(server.requests) == ["/busy", "/new"]
    catalog(source, out="fresh")
    assert contents(tmp_path / "out") == contents(tmp_path / "fresh")


def test_another_models_results_are_not_reused(export, catalog, tmp_path):
    artifact = read_artifact(built_in_paths()["van-gogh-paper"])
    lenient = tmp_path / "van-gogh-paper.brushprint"
    write_artifact(lenient, {**artifact.card, "threshold": 1e6}, artifact.arrays)
    source = export(("1", "", "0.jpg"))
    catalog(source)
    assert catalog(source, "--model", str(lenient))[0]["threshold"] == "1000000.0"


def test_damaged_output_is_repaired_and_other_files_are_left(export, catalog, tmp_path):
    source, out = export(("1", "", "0.jpg"), ("2", "", "1.jpg")), tmp_path / "out"
    catalog(source)
    (out / "linked-art" / "ours.json").write_text("{}")
    before = contents(out)
    for path in [*out.glob(".progress/1-*"), *out.glob("linked-art/2-*")]:
        path.write_text("{")
    catalog(source)
    assert contents(out) == before


@pytest.mark.parametrize(
    ("count", "quick"), [(24, True), pytest.param(500, False, marks=pytest.mark.slow)]
)
def test_a_killed_run_resumes_to_the_same_files(server, catalog, tmp_path, count, quick):
    halfway, killed = threading.Event(), threading.Event()

    def picture(name):
        if int(name) >= count // 2:
            halfway.set()
            killed.wait()
        return 200, {}, jpeg(artwork(int(name)))

    server.prefixes["/pictures/"] = picture
    urls = [f"{server.url}/pictures/{number}" for number in range(count)]
    source = server.add("/manifest", manifest(*[canvas(image(url), id=url) for url in urls]))
    command = [sys.executable, "-m", "brushprint", "catalog", source, "--out", tmp_path / "out"]
    command += ["--model", "van-gogh-paper", "--no-styles"] if quick else []
    one_core = os.environ | {"BRUSHPRINT_THREADS": "1"}
    with subprocess.Popen([*command, "--allow-host", server.host], env=one_core) as process:
        halfway.wait(600)
        process.kill()
    killed.set()
    done = len(list((tmp_path / "out" / ".progress").glob("*-*.json")))
    assert count // 4 <= done <= count // 2

    assert all(row["verdict"] for row in catalog(source, quick=quick))
    fetched_once = [server.requests.count(f"/pictures/{n}") == 1 for n in range(count // 2)]
    assert sum(fetched_once) >= done
    catalog(source, out="whole", quick=quick)
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_the_evidence_and_the_known_work_are_reported(export, catalog, monkeypatch, tmp_path):
    grounds = {
        "evidence": {"other_painters": Evidence(120.0, [40.0, 400.0], "some support")},
        "known_work": Recognised("own_works", "van-gogh", "Irises", 1889, "F608", "same_object"),
    }
    score, source = AuthenticationModel.score, export(("1", "", "0.jpg"))
    with monkeypatch.context() as patch:
        patch.setattr(AuthenticationModel, "score", lambda *it: replace(score(*it), **grounds))
        (row,) = catalog(source)
    assert row["evidence"] == "some support (likelihood ratio 120, from 40 to 400)"
    assert row["known_work"] == "same_object: Irises, van Gogh, 1889, F608"
    assert catalog(source) == [row]
    assert row["evidence"] in (tmp_path / "out" / row["record"]).read_text(encoding="utf-8")


def test_a_grey_picture_gets_one_caution_from_the_default_model(
    default_models, export, catalog, tmp_path
):
    artwork().convert("L").save(tmp_path / "grey.png")
    (row,) = catalog(export(("1", "", "grey.png")), "--no-styles", quick=False)
    assert row["cautions"].count("is grey") == 1
    assert "X-ray" in row["cautions"] and "colour photograph" in row["cautions"]
