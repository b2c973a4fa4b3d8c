"""An artist's models, by the paper's method, which needs no encoder."""

import shutil

import numpy as np
import pytest
from PIL import Image
from scipy.stats import binomtest, mannwhitneyu

import brushprint
from brushprint.cli import main
from tests.chromium import chromium
from tests.phone import assert_fits_a_phone
from tests.studio import fill_workshop, paint, train

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return fill_workshop(tmp_path_factory.mktemp("made"), holdout=8)


@pytest.fixture(autouse=True)
def inside(made, monkeypatch):
    monkeypatch.chdir(made)


@pytest.fixture
def holdout(made, tmp_path):
    return shutil.copytree(made / "holdout", tmp_path / "holdout")


def test_the_figures_follow_from_the_models_own_scores(made, evaluate):
    status, answer = evaluate("holdout", "--model", "fooled.brushprint")
    [found], model = answer["models"], brushprint.load("fooled.brushprint")
    assert (status, found["name"], found["id"]) == (0, "fooled", model.info.id)

    folders = {"own_works": "Van Gogh", "other_painters": "monet", "imitations": "imitations"}
    scores = {
        kind: [model.score(path) for path in sorted((made / "holdout" / name).iterdir())]
        for kind, name in folders.items()
    }
    own = [score.distance for score in scores["own_works"]]
    for kind, its in scores.items():
        accepted, distances = (
            sum(it.verdict == "consistent" for it in its),
            [it.distance for it in its],
        )
        assert found["rates"][kind] == {
            "accepted": accepted,
            "total": 8,
            "rate": accepted / 8,
            "interval": pytest.approx(list(binomtest(accepted, 8).proportion_ci())),
        }
        assert [row["distance"] for row in found["pictures"] if row["label"] == kind] == distances
        if kind != "own_works":
            assert found["auc"][kind] == pytest.approx(mannwhitneyu(distances, own).statistic / 64)

    ours, theirs = (
        np.array([score.evidence["other_painters"].likelihood_ratio for score in scores[kind]])
        for kind in ("own_works", "other_painters")
    )
    cllr = (np.log2(1 + 1 / ours).mean() + np.log2(1 + theirs).mean()) / 2
    assert found["calibration"]["other_painters"]["cllr"] == pytest.approx(cllr)
    assert evaluate("holdout", "--model", "fooled.brushprint") == (status, answer)


def test_later_models_are_compared_with_the_first(evaluate):
    _, answer = evaluate("holdout", "--model", "first.brushprint", "--model", "fooled.brushprint")
    good, fooled = answer["models"]
    by_kind = {each["kind"]: each for each in answer["comparisons"]}
    assert {(it["baseline"], it["candidate"]) for it in by_kind.values()} == {
        (good["id"], fooled["id"])
    }
    assert by_kind["imitations"]["lost"] == fooled["rates"]["imitations"]["accepted"] > 5
    assert by_kind["imitations"]["finding"] == "worse"
    assert not any(each["no_worse"] for each in by_kind.values())


def test_training_works_and_repeats_are_left_out_and_named(made, holdout, evaluate):
    own, rivals = holdout / "Van Gogh", holdout / "monet"
    shutil.copy(made / "studio/Van Gogh/0.bmp", own / "renamed.bmp")
    Image.open(made / "studio/monet/1.bmp").resize((312, 288)).save(rivals / "rescaled.jpg")
    shutil.copy(own / "1.bmp", own / "twice.bmp")
    shutil.copy(own / "2.bmp", rivals / "disputed.bmp")
    [found] = evaluate(holdout, "--model", "first.brushprint")[1]["models"]
    assert {it["path"].removeprefix(f"{holdout}/"): it["reason"] for it in found["left_out"]} == {
        "Van Gogh/renamed.bmp": "same_file",
        "monet/rescaled.jpg": "same_object",
        "Van Gogh/twice.bmp": "repeated",
        "Van Gogh/2.bmp": "labels_differ",
        "monet/disputed.bmp": "labels_differ",
    }
    assert [rate["total"] for rate in found["rates"].values()] == [7, 8, 8]
    assert found["left_out"][-1]["work"]["artist"] == "monet"


def test_a_training_work_is_known_by_its_catalogue_number(made, evaluate, tmp_path):
    rows = [
        f"{made}/studio/{artist}/{number}.bmp,{artist},F{number}"
        for artist in ("Van Gogh", "monet")
        for number in range(4)
    ]
    (tmp_path / "training.csv").write_text("\n".join(["path,artist,catalogue", *rows]))
    model = tmp_path / "numbered"
    assert train(tmp_path / "training.csv", model, "--force") == 0
    (tmp_path / "trial.csv").write_text(
        "path,artist,imitates,made_by,catalogue\n"
        f"{made}/holdout/Van Gogh/0.bmp,Vincent van Gogh,,,F 1\n"
        f"{made}/holdout/monet/0.bmp,Sisley,,,F1\n"
        f"{made}/holdout/imitations/0.bmp,,van Gogh,hand,F1\n"
    )
    [found] = evaluate(tmp_path / "trial.csv", "--model", model)[1]["models"]
    assert [it["reason"] for it in found["left_out"]] == ["same_catalogue_number"]
    assert list(found["rates"]) == ["other_painters", "imitations", "hand_made_imitations"]
    assert found["auc"] == found["calibration"] == {}


def test_with_nothing_left_it_says_so(evaluate, tmp_path):
    _, answer = evaluate("studio", "--model", "first.brushprint", "--report", tmp_path / "a.html")
    [found] = answer["models"]
    assert (found["rates"], len(found["left_out"])) == ({}, 18)
    assert "No picture is left" in found["notes"][0]


def test_a_bad_picture_does_not_stop_the_rest(holdout, evaluate):
    (holdout / "monet/torn.jpg").write_bytes(b"torn")
    status, answer = evaluate(
        holdout, "--model", "first.brushprint", "--model", "fooled.brushprint"
    )
    assert status == 1
    assert "no format" in answer["models"][0]["pictures"][-1]["error"]
    assert answer["models"][0]["rates"]["other_painters"]["total"] == 8
    assert [each["pictures"] for each in answer["comparisons"]] == [8, 8, 8]


def test_a_picture_that_one_model_refuses_counts_against_it(made, evaluate, tmp_path):
    (large := tmp_path / "large/Van Gogh").mkdir(parents=True)
    Image.fromarray(paint("Van Gogh", 200, (900, 900))).save(large / "scan.bmp")
    options = ("--force", "--working-size", 240, "--features", "std_16")
    any_size = tmp_path / "any-size"
    assert train(made / "studio", any_size, *options) == 0
    _, answer = evaluate(large.parent, "--model", any_size, "--model", "first.brushprint")
    assert "own resolution" in answer["models"][1]["pictures"][0]["error"]
    assert [(it["pictures"], it["candidate_correct"]) for it in answer["comparisons"]] == [(1, 0)]


def test_names_stay_text_in_the_table_and_the_report(holdout, evaluate, tmp_path, capsys, missing):
    (holdout / "imitations/0.bmp").rename(holdout / f"imitations/{MARKUP}\x1b[2J.bmp")
    models = ["--model", "first.brushprint", "--model", "fooled.brushprint"]
    assert main(["evaluate", str(holdout), *models, "--report", str(tmp_path / "a.html")]) == 0
    table, page = capsys.readouterr().out, (tmp_path / "a.html").read_text()
    assert f"{MARKUP}\\x1b[2J" in table and "\x1b" not in table
    assert MARKUP not in page and "&lt;img src=x" in page
    for shown in (table, page):
        assert "63.1% to 100.0%" in shown and shown.count(".bmp") >= 24
    with chromium(missing) as browser:
        assert_fits_a_phone(browser, page)


def test_the_report_replaces_no_file_of_the_users(holdout, evaluate, tmp_path):
    (notes := tmp_path / "notes.html").write_text("Mine.")
    for file in (notes, holdout / "monet/0.bmp"):
        before = file.read_bytes()
        status, complaint = evaluate(holdout, "--model", "first.brushprint", "--report", file)
        assert (status, file.read_bytes()) == (1, before) and "another name" in complaint
