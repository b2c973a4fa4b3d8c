"""The models that know their training works by the encoder's codes."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import brushprint
from model_training.evaluation.trained_on import _outstanding
from model_training.feature_cache import file_digest

FORMAT_1 = Path(__file__).parents[2] / "format_1"


def rescaled(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    picture = Image.open(source).convert("RGB")
    picture.resize((int(1.3 * picture.width), int(1.3 * picture.height))).save(target, quality=70)


def test_a_style_model_has_its_own_measures(evaluate, tmp_path):
    labels = {
        "dabs-small": "Dabs",
        "strokes-small": "dabs; Strokes",
        "strokes-large": "dabs",
        "dabs-large": "Baroque",
    }
    rows = (f"{FORMAT_1}/pictures/{name}.jpg,{label}" for name, label in labels.items())
    (listed := tmp_path / "list.csv").write_text("\n".join(["path,style", *rows]))
    model = FORMAT_1 / "style.brushprint"
    _, answer = evaluate(
        listed, "--model", model, "--model", model, "--report", tmp_path / "a.html"
    )
    found = answer["models"][0]
    assert [row["right"] for row in found["pictures"]] == [True, True, False, None]
    assert [row["rank_of_label"] for row in found["pictures"]] == [1, 1, 2, None]
    assert (found["measures"]["first"]["count"], found["measures"]["first"]["total"]) == (2, 3)
    assert found["measures"]["mean_ap"] == pytest.approx(
        np.mean([*found["measures"]["per_style"].values()])
    )
    assert found["measures"]["per_style"]["dabs"] == pytest.approx(1)
    assert found["measures"]["interval"] is None
    assert "Baroque" in found["notes"][0]
    assert [(each["kind"], each["pictures"]) for each in answer["comparisons"]] == [
        ("first_style", 3)
    ]


def test_data_of_other_styles_is_refused(evaluate, tmp_path):
    shutil.copytree(FORMAT_1 / "pictures", tmp_path / "data/monet")
    status, complaint = evaluate(tmp_path / "data", "--model", FORMAT_1 / "style.brushprint")
    assert status == 1 and "dabs, strokes" in complaint


def test_the_built_in_models_know_their_works_in_other_photographs(shared, evaluate, tmp_path):
    data = tmp_path / "data"
    (data / "van-gogh").mkdir(parents=True)
    shutil.copy(shared / "originals/van-gogh-d7e93c11.jpg", data / "van-gogh/original.jpg")
    shutil.copy(FORMAT_1 / "pictures/dabs-large.jpg", data / "van-gogh/unseen.jpg")
    known = brushprint.load().known_works.digests  # It holds only part of the background.
    fitted = min(it for it in (shared / "styles/baroque").iterdir() if file_digest(it) in known)
    rescaled(fitted, data / "baroque/background.jpg")
    _, answer = evaluate(data, "--model", "van-gogh", "--model", "styles", "--model", "painters")
    left_out = [[Path(it["path"]).stem for it in each["left_out"]] for each in answer["models"]]
    assert left_out[0] == ["background", "original"]
    assert "background" in left_out[1] and "unseen" not in left_out[1]
    assert "original" in left_out[2] and "unseen" not in left_out[2]
    assert answer["models"][0]["id"] == brushprint.load().info.id
    assert answer["comparisons"] == []


def test_a_model_of_painters_has_its_own_measures(evaluate, tmp_path):
    model, pictures = brushprint.load_painters(), sorted((FORMAT_1 / "pictures").iterdir())
    answers = [model.score(path) for path in pictures]
    first, fifth = answers[0].painters[0], answers[1].painters[4]
    labels = [first.label, fifth.name, "Berta Unheard-Of", "Workshop of Claude Monet"]
    rows = (f"{path},{label}" for path, label in zip(pictures, labels, strict=True))
    (listed := tmp_path / "list.csv").write_text("\n".join(["path,artist", *rows]))
    twice = ["--model", "painters"] * 2
    _, answer = evaluate(listed, *twice, "--report", tmp_path / "a.html")
    found, is_named = answer["models"][0], answers[2].painters[0].probability >= 0.8
    assert [row["right"] for row in found["pictures"]] == [True, False, not is_named, None]
    assert [row.get("rank_of_label") for row in found["pictures"]] == [1, 5, None, None]
    counts = {
        name: (found["measures"][name]["count"], found["measures"][name]["total"])
        for name in ("first", "first_three", "unknown_named")
    }
    assert counts == {"first": (1, 2), "first_three": (1, 2), "unknown_named": (is_named, 1)}
    assert found["measures"]["unknown_painters"] == ["Berta Unheard-Of"]
    compared = [(each["kind"], each["pictures"]) for each in answer["comparisons"]]
    assert compared == [("known_painters", 2), ("unknown_painters", 1)]


def test_a_code_among_many_as_near_is_not_taken_for_the_same_work():
    series = np.linspace(0.9, 0.94, 30)
    assert _outstanding(series, 0.7) is None
    assert _outstanding(np.append(series, 0.99), 0.7) == 30
    assert _outstanding(np.append(series - 0.9, 0.65), 0.7) is None
