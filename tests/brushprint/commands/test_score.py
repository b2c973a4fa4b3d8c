import csv
import io
import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict, replace

import pytest

import brushprint
from brushprint.cli import main
from brushprint.images.corners import Corners
from brushprint.models.authentication.model import AuthenticationModel
from brushprint.models.authentication.paper import picture_features
from brushprint.models.authentication.results import Caution
from brushprint.pages import object_report
from tests.pictures import painting_jpeg

PAPER = ["--model", "van-gogh-paper"]


@pytest.fixture(scope="module")
def painting(tmp_path_factory):
    path = tmp_path_factory.mktemp("pictures") / "painting.jpg"
    path.write_bytes(painting_jpeg())
    return path


def test_a_bad_file_is_one_line_and_the_rest_equal_the_library(painting, tmp_path, capsys):
    (tmp_path / "a.jpg").write_bytes(painting.read_bytes()[:4000])
    shutil.copy(painting, tmp_path / "b.jpg")
    (tmp_path / "Thumbs.db").write_bytes(b"stray")
    assert main(["score", str(tmp_path), "--format", "jsonl", *PAPER]) == 1
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert set(bad) == {"path", "error"}
    expected = asdict(brushprint.load("van-gogh-paper").score(painting))
    assert good == {"path": str(tmp_path / "b.jpg"), **expected}


def test_a_file_name_stays_text(painting, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(painting, "=1+1\x1b[2J.jpg")
    assert main(["score", ".", "--format", "csv", *PAPER]) == 0
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert row["path"] == "'=1+1\x1b[2J.jpg"
    main(["score", ".", *PAPER])
    assert "\x1b" not in capsys.readouterr().out


def test_a_file_name_in_another_encoding_does_not_stop_the_csv(painting, tmp_path, capsys):
    shutil.copy(painting, tmp_path / os.fsdecode("Cézanne.jpg".encode("cp1252")))
    assert main(["score", str(tmp_path), "--format", "csv", *PAPER]) == 0
    verdict = brushprint.load("van-gogh-paper").score(painting).verdict
    assert f"C\\udce9zanne.jpg,{verdict}" in capsys.readouterr().out


def test_a_missing_file_is_named_once(capsys):
    assert main(["score", "gone.jpg", *PAPER]) == 1
    assert capsys.readouterr().out.count("gone.jpg") == 1


def test_reports_of_namesakes_do_not_overwrite_each_other(tmp_path):
    for seed, name in enumerate("ab"):
        (tmp_path / "in" / name).mkdir(parents=True)
        (tmp_path / "in" / name / "front.jpg").write_bytes(painting_jpeg(seed))
    score = ["score", str(tmp_path / "in"), *PAPER, "--report"]
    assert main([*score, str(tmp_path / "one.html")]) == 1
    assert main([*score, str(tmp_path / "out")]) == 0
    assert len(list((tmp_path / "out").glob("front-*.html"))) == 2


def test_a_region_that_makes_no_sense_is_a_message(painting, capsys):
    assert main(["score", str(painting), "--region", "left half"]) == 1
    assert "x,y,width,height" in capsys.readouterr().err


def test_features_are_printed_without_losing_digits(painting, capsys):
    assert main(["features", str(painting), "--format", "csv"]) == 0
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    expected = picture_features(painting)
    assert {name: float(row[name]) for name in expected} == expected


def test_the_table_of_features_has_a_row_for_each_filter(painting, capsys):
    assert main(["features", str(painting)]) == 0
    path, heading, *rows = capsys.readouterr().out.strip().splitlines()
    assert (path, len(rows)) == (str(painting), 18)
    shown = dict(zip(heading.split(), map(float, rows[16].split()[:4]), strict=True))
    assert shown["tail"] == pytest.approx(picture_features(painting)["tail_16"], rel=1e-3)


@pytest.mark.parametrize(("name", "works"), [("van-gogh", 1905), ("van-gogh-paper", 1456)])
def test_inspect_has_the_contract_s_fields(name, works, capsys):
    assert main(["inspect", name, "--format", "json"]) == 0
    card = json.loads(capsys.readouterr().out)
    assert len(card["features"]) == len(card["scales"]) == len(card["center"]) == 5
    assert card["validation"][card["validation"]["scheme"]]["total"] == works
    assert main(["inspect", name]) == 0
    assert f"{card['threshold']:.5g}" in capsys.readouterr().out


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "brushprint", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "train-style" in done.stdout
    assert "numpy" not in done.stderr


def test_a_report_replaces_only_an_earlier_report(painting, tmp_path, capsys):
    def score(report, picture=painting):
        return main(["score", str(picture), *PAPER, "--report", str(report)])

    assert score(tmp_path / "report.html") == score(tmp_path / "report.html") == 0
    assert score(tmp_path / "all") == 0
    [in_folder] = (tmp_path / "all").iterdir()
    for page, report in [(tmp_path / "index.html",) * 2, (in_folder, in_folder.parent)]:
        page.write_text("<p>Ours</p>")
        assert score(report) == 1
        assert page.read_text() == "<p>Ours</p>"
        assert "which Brushprint did not write" in "".join(capsys.readouterr())
    misnamed = shutil.copy(painting, tmp_path / "picture.html")
    assert score(misnamed, misnamed) == score(painting) == 1
    assert misnamed.read_bytes() == painting.read_bytes()


def test_corners_are_scored_as_the_library_scores_them(tmp_path, capsys):
    path, corners = tmp_path / "wall.jpg", "20,30,600,10,620,500,10,480"
    path.write_bytes(painting_jpeg(size=(640, 512)))
    command = ["score", str(path), *PAPER, "--format", "jsonl", "--corners", corners]
    assert main(command) == 0
    model = brushprint.load("van-gogh-paper")
    distance = json.loads(capsys.readouterr().out)["distance"]
    assert distance == model.score(path, Corners.parse(corners)).distance
    assert distance != model.score(path).distance
    with pytest.raises(SystemExit, match="2"):
        main([*command, "--region", "0,0,600,500"])


def test_photographs_of_one_object_get_one_answer_without_the_refused(tmp_path, capsys):
    paths = [tmp_path / f"{seed}.jpg" for seed in range(2)]
    for seed, path in enumerate(paths):
        path.write_bytes(painting_jpeg(seed))
    command = ["score", str(tmp_path), "gone.jpg", *PAPER, "--together", "--format"]
    assert main([*command, "jsonl"]) == 1
    refused, answer = map(json.loads, capsys.readouterr().out.splitlines())
    expected = brushprint.load("van-gogh-paper").score_together(paths)
    assert set(refused) == {"path", "error"}
    assert (answer["paths"], answer["distance"]) == (list(map(str, paths)), expected.distance)
    assert main([*command, "csv"]) == 1
    _, row = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert float(row["distance"]) == expected.distance
    assert main([*command, "table"]) == 1
    assert f"{paths[0]} + {paths[1]}" in capsys.readouterr().out


def test_cautions_are_shown_and_no_feature_leads_at_distance_0(painting, monkeypatch, capsys):
    model = brushprint.load("van-gogh-paper")
    cautions = [Caution("detail", "It is a detail."), Caution("small", "It is small.")]
    score = replace(model.score(painting), distance=0.0, cautions=cautions)
    monkeypatch.setattr(type(model), "score", lambda *_: score)
    assert main(["score", str(painting), *PAPER, "--format", "csv"]) == 0
    [row] = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (row["cautions"], row["largest_contribution"]) == ("It is a detail. It is small.", "")
    assert main(["score", str(painting), *PAPER]) == 0
    assert "\n  detail: It is a detail.\n  small: It is small.\n" in capsys.readouterr().out


def test_the_table_fits_the_terminal_and_says_each_caution_once(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("a.jpg", "b.jpg"):
        (tmp_path / name).write_bytes(painting_jpeg())
    assert main(["score", "a.jpg", "b.jpg", *PAPER]) == 0
    heading, *lines = capsys.readouterr().out.splitlines()
    assert max(map(len, [heading, *lines])) <= 80
    assert [line[heading.index("path") :] for line in lines if line[0] != " "] == ["a.jpg", "b.jpg"]
    said = " ".join(" ".join(lines).split())
    cautions = brushprint.load("van-gogh-paper").score("a.jpg").cautions
    assert cautions and all(said.count(f"{it.code}: {it.text}") == 1 for it in cautions)
    assert said.count("as above") == len(cautions)


def test_the_report_names_painters_if_no_download_is_needed(painting, tmp_path, monkeypatch):
    score = AuthenticationModel.score
    monkeypatch.setattr(
        AuthenticationModel, "score", lambda *given: replace(score(*given), verdict="inconsistent")
    )
    for model, named in (("van-gogh", True), ("van-gogh-paper", False)):
        page = tmp_path / f"{model}.html"
        assert main(["score", str(painting), "--model", model, "--report", str(page)]) == 0
        assert ("Whom it is most like" in page.read_text()) == named


def test_a_prior_needs_a_report_and_reaches_it(painting, tmp_path, monkeypatch, capsys):
    command = ["score", str(painting), *PAPER, "--prior", "0.25"]
    assert main(command) == 1
    assert "Add --report" in capsys.readouterr().err
    monkeypatch.setattr(object_report, "render_report", lambda *given: f"prior {given[4]}")
    assert main([*command, "--report", str(tmp_path / "page.html")]) == 0
    assert (tmp_path / "page.html").read_text() == "prior 0.25"
